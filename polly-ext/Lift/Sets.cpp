//===- Sets.cpp - A reading's polynomials as isl objects ------------------===//

#include "polly-ext/Lift/Bounds.h"
#include "polly-ext/Model/Environment.h"

namespace pollyforward {

using Role = CleanNest::Role;

void Sets::addParameters(const Polynomial &P, ParameterSetTy &Into) {
  Algebra::Sum Parts = R.Symbols.asSum(P);
  for (auto &[Factor, Parameter] : Parts.Parameters)
    Into.insert(S.getSE()->getSCEV(Nest.standIn(Parameter, Role::Parameter)));
  for (auto [Factor, Index] : Parts.Varying) {
    const Symbol &Inner = R.Symbols[Index];
    auto Add = [&](const Polynomial &Part) {
      addParameters(Part, Into);
      return true;
    };
    Add(Inner.A), Add(Inner.B), Inner.When.all(Add);
  }
}

/// The length of a dimension, where it is simple. Addresses do not use it.
static std::optional<Polynomial> lengthOf(const LaidOutArray &Array,
                                          unsigned Dim) {
  std::optional<Polynomial> Length =
      divideExactly(Array.Strides[Dim - 1], Array.Strides[Dim]);
  if (!Length || (Array.HasRows && Dim == 1) || !asMultiple(*Length))
    return std::nullopt;
  return atom(*asMultiple(*Length)) == *Length ? Length : std::nullopt;
}

Sets::Sets(Scop &S, Reading &R, const Layout &Arrays, CleanNest &Nest)
    : S(S), R(R), Nest(Nest) {
  ParameterSetTy Parameters;
  for (const Place &Each : Arrays.Places)
    for (const Polynomial &Subscript : Each.Subscripts)
      addParameters(Subscript, Parameters);
  size_t Before = S.getNumParams();
  S.addParams(Parameters);
  if (S.getNumParams() != Before)
    S.realignParams();
  for (auto &[StandIn, Meaning] : Nest.StandIns)
    if (Meaning.second == Role::Parameter)
      if (isl::id Id = S.getIdForParam(S.getSE()->getSCEV(StandIn));
          !Id.is_null()) {
        Names[Meaning.first] = Id;
        Meanings[Id.get()] = {Meaning.first, true};
      }
  for (BasicBlock *BB : S.blocks())
    Domains[BB] = S.getDomainConditions(BB).reset_tuple_id();
  for (const LaidOutArray &Array : Arrays.Arrays)
    giveSubscripts(Array, Arrays);
}

void Sets::giveSubscripts(const LaidOutArray &Array, const Layout &Arrays) {
  ScalarEvolution &SE = *S.getSE();
  SmallVector<const SCEV *> Sizes{nullptr};
  for (unsigned Dim = 1; Dim < Array.Strides.size(); ++Dim) {
    std::optional<Polynomial> Length = lengthOf(Array, Dim);
    Sizes.push_back(Length && Names.count(*Length)
                        ? SE.getSCEV(Nest.standIn(*Length, Role::Parameter))
                        : SE.getConstant(APInt(64, UnknownLength)));
  }
  for (unsigned Index : Array.Places) {
    const Place &Each = Arrays.Places[Index];
    Instruction *Copy = Nest.Touches[Index];
    // Polly does not forget the statements that it removes.
    ScopStmt *Stmt = S.getStmtFor(Copy);
    MemoryAccess *MA = is_contained(make_pointer_range(S), Stmt)
                           ? Stmt->getArrayAccessOrNULLFor(Copy)
                           : nullptr;
    if (!MA)
      continue;
    auto *Info = const_cast<ScopArrayInfo *>(MA->getOriginalScopArrayInfo());
    if (Info->getNumberOfDimensions() != Sizes.size())
      Info->updateSizes(Sizes, false);
    // { [Counters] -> [Subscripts] }
    isl::map Relation = isl::map::from_domain(universe(Each.Inst->getParent()));
    for (const Polynomial &Subscript : Each.Subscripts)
      Relation = Relation.flat_range_product(
          function(Subscript, Each.Inst->getParent()).as_map());
    Relation = Relation.set_tuple_id(isl::dim::in, Stmt->getDomainId())
                   .set_tuple_id(isl::dim::out, Info->getBasePtrId())
                   .align_params(S.getFullParamSpace());
    MA->setAccessRelation(Relation);
    // Polly took all accesses of the array for one element.
    MA->markAsReductionLike(MemoryAccess::RT_NONE);
    // Code generation computes an irregular address only if it is redirected.
    if (!linearize(Relation, S.getFullParamSpace()))
      MA->setNewAccessRelation(Relation);
  }
}

isl::set Sets::universe(BasicBlock *BB) const {
  return isl::set::universe(
      isl::space(S.getIslCtx(), 0, R.countersAt(BB).size()));
}

isl::set Sets::domain(BasicBlock *BB, Instruction *Copy) const {
  return Domains.lookup(Copy ? Copy->getParent() : Nest.Blocks.lookup(BB));
}

isl::id Sets::nameFor(const Polynomial &Parameter) {
  isl::id &Name = Names[Parameter];
  if (Name.is_null()) {
    Name = isl::id::alloc(S.getIslCtx(), "q" + std::to_string(Names.size()),
                          nullptr);
    Meanings[Name.get()] = {Parameter, false};
  }
  return Name;
}

std::optional<std::pair<Polynomial, bool>>
Sets::meaningOf(const isl::id &Id) const {
  auto Found = Meanings.find(Id.get());
  return Found == Meanings.end() ? std::nullopt : std::optional(Found->second);
}

isl::pw_aff Sets::function(const Polynomial &P, BasicBlock *BB) {
  isl::set All = universe(BB);
  auto Value = [&](int64_t Number) { return isl::val(S.getIslCtx(), Number); };
  Algebra::Sum Parts = R.Symbols.asSum(P);
  isl::pw_aff Sum(All, Value(Parts.Constant));
  for (auto &[Factor, Parameter] : Parts.Parameters)
    Sum = Sum.add(isl::manage(isl_pw_aff_param_on_domain_id(
                                  All.copy(), nameFor(Parameter).release()))
                      .scale(Value(Factor)));
  SmallVector<unsigned> Counters = R.countersAt(BB);
  for (auto [Factor, Index] : Parts.Varying) {
    const Symbol &Inner = R.Symbols[Index];
    isl::pw_aff Part;
    if (Inner.Kind == Symbol::Counter) {
      assert(is_contained(Counters, Index) && "a counter outside its loop");
      Part = toAff(Affine::variable(find(Counters, Index) - Counters.begin()),
                   All.space());
    } else if (Inner.Kind == Symbol::Quotient) {
      Part = function(Inner.A, BB)
                 .scale_down(Value(constantTerm(Inner.B)))
                 .floor();
    } else {
      isl::set When = where(Inner.When, BB);
      Part = function(Inner.A, BB)
                 .intersect_domain(When)
                 .union_add(function(Inner.B, BB).subtract_domain(When));
    }
    Sum = Sum.add(Part.scale(Value(Factor)));
  }
  return Sum;
}

isl::set Sets::where(const Test &T, BasicBlock *BB) {
  if (T.Kind == Test::NonNegative)
    return isl::manage(isl_pw_aff_nonneg_set(function(T.P, BB).release()));
  isl::set Result = T.Kind == Test::All ? universe(BB)
                                        : isl::set::empty(universe(BB).space());
  for (const Test &Part : T.Parts)
    Result = T.Kind == Test::All ? Result.intersect(where(Part, BB))
                                 : Result.unite(where(Part, BB));
  return Result;
}

} // namespace pollyforward
