//===- Verify.cpp - The checks of -polly-forward-verify -------------------===//

#include "polly-ext/Verify/Verify.h"
#include "polly-ext/Analysis/ProgramOrder.h"
#include "polly-ext/Analysis/StatementFacts.h"
#include "polly/Support/VirtualInstruction.h"
#include "llvm/Analysis/ValueTracking.h"

namespace pollyforward {

/// isl operations for checking one step.
constexpr unsigned long VerifyBudget = 3'000'000;
constexpr char OverBudget[] = "isl did not settle the data flow in its budget";
/// How many copies to follow a value through.
constexpr unsigned MaxCopies = 16;

/// Names the few tuples that belong to no statement.
static const char Initial = 0, Final = 0, Tags[16] = {};

isl::id ValueFlow::nameFor(const void *Owner, const void *What) {
  isl::id &Name = Names[{Owner, What}];
  if (Name.is_null())
    Name =
        isl::id::alloc(S.getIslCtx(), "N" + std::to_string(Names.size()), this);
  return Name;
}

static isl::map rename(const isl::set &Set, const isl::id &Name) {
  return Set.identity().set_tuple_id(isl::dim::out, Name);
}

/// { Stmt[] -> Value[] }
isl::map ValueFlow::valueNode(ScopStmt &Stmt, Value *V) {
  Values.insert({&Stmt, V});
  isl::id Name = nameFor(&Stmt, V);
  Owners[Name.get()] = &Stmt;
  return rename(Stmt.getDomain(), Name);
}

/// { Stmt[] -> Value[] }. A write of no single known value is its own value.
isl::map ValueFlow::writtenNode(MemoryAccess &Write) {
  ScopStmt &Stmt = *Write.getStatement();
  Value *V = Write.tryGetValueStored();
  if (auto *Fill = dyn_cast_or_null<MemSetInst>(Write.getAccessInstruction()))
    V = Fill->getValue();
  if (!V || Write.isMayWrite() || V->getType()->isVoidTy())
    return rename(Stmt.getDomain(), nameFor(&Stmt, &Write));
  return valueNode(Stmt, V);
}

/// The parts of \p Time, { Stmt[] -> Time[] }, that stand at different places
/// of the schedule. isl's data flow sorts the writers by place, and goes wrong
/// if one has several.
static SmallVector<isl::map, 1> byPlace(const isl::map &Time) {
  SmallVector<isl::map, 1> Parts;
  for (const isl::basic_map &Piece :
       isl::manage(isl_map_make_disjoint(Time.copy())).get_basic_map_list())
    Parts.emplace_back(Piece);
  return Parts;
}

ValueFlow::Accesses ValueFlow::accesses() {
  isl::union_map Reads = isl::union_map::empty(S.getIslCtx());
  isl::union_map Writes = Reads, Times = Reads, Nodes = Reads;
  isl::union_map Schedule = S.getSchedule();
  if (Schedule.is_null())
    return {};
  unsigned Dims = getNumScatterDims(Schedule);
  // Data flow through remainders can take hours, whatever the budget.
  DenseSet<const ScopArrayInfo *> Skipped;
  for (ScopStmt &Stmt : S)
    for (MemoryAccess *MA : Stmt)
      if (!MA->getLatestAccessRelation().wrap().involves_locals().is_false())
        Skipped.insert(MA->getLatestScopArrayInfo());
  if (!Skipped.empty())
    GaveUp = "it skips arrays with a division in their subscripts";
  SmallVector<std::tuple<ScopStmt *, isl::map, const char *>> Parts;
  for (ScopStmt &Stmt : S) {
    isl::map Whole = isl::map::from_union_map(
        Schedule.intersect_domain(isl::set::universe(Stmt.getDomainSpace())));
    SmallVector<isl::map, 1> Places = byPlace(Whole);
    if (Places.size() > std::size(Tags)) {
      GaveUp = "a statement stands at too many places";
      return {};
    }
    for (auto [Part, Tag] : zip(Places, Tags))
      Parts.emplace_back(&Stmt, Part.intersect_domain(Stmt.getDomain()), &Tag);
  }
  for (auto &[Statement, Part, Tag] : Parts) {
    ScopStmt &Stmt = *Statement;
    isl::map Time = Part.flatten_range();
    Time = isl::manage(isl_map_insert_dims(Time.release(), isl_dim_out, 0, 1))
               .add_dims(isl::dim::out, 1)
               .fix_si(isl::dim::out, 0, 0);
    std::vector<Instruction *> Code = instructionsOf(Stmt);
    for (auto [Index, MA] : enumerate(Stmt)) {
      if (Skipped.contains(MA->getLatestScopArrayInfo()))
        continue;
      // Scalars are read first and written last.
      size_t Place = MA->isRead() ? 0 : (2 * Code.size()) + 2 + Index;
      if (MA->isOriginalArrayKind())
        Place = (2 * (find(Code, MA->getAccessInstruction()) - Code.begin())) +
                1 + MA->isWrite();
      // { Stmt[] -> Access[] }
      isl::map Tagged = rename(Part.domain(), nameFor(Tag, MA));
      Times = Times.unite(
          Time.fix_si(isl::dim::out, Dims + 1, static_cast<int>(Place))
              .apply_domain(Tagged));
      isl::union_map &Kind = MA->isRead() ? Reads : Writes;
      Kind = Kind.unite(MA->getLatestAccessRelation().apply_domain(Tagged));
      Nodes = Nodes.unite((MA->isRead() ? valueNode(Stmt, MA->getAccessValue())
                                        : writtenNode(*MA))
                              .apply_domain(Tagged));
    }
  }
  // What the SCoP leaves behind is read once, at the end of time.
  isl::union_map Untouched = isl::union_map::empty(S.getIslCtx());
  for (const ScopArrayInfo *Array : S.arrays()) {
    isl::set All = isl::set::universe(Array->getSpace());
    Untouched = Untouched.unite(
        rename(All, Array->isValueKind() ? nameFor(nullptr, Array->getBasePtr())
                                         : nameFor(&Initial, Array)));
    auto *Def = dyn_cast_or_null<Instruction>(Array->getBasePtr());
    if (Array->isArrayKind() ? isa_and_nonnull<PoisonValue>(Array->getBasePtr())
                             : !Array->isValueKind() || !Def ||
                                   !S.contains(Def) || !S.isEscaping(Def))
      continue;
    isl::map Read =
        rename(All, nameFor(&Final, Array))
            .reverse()
            .intersect_range(Writes.range().extract_set(All.space()));
    isl::map End =
        isl::map::from_domain(Read.domain()).add_dims(isl::dim::out, Dims + 2);
    for (unsigned Dim = 0; Dim < Dims + 2; ++Dim)
      End = End.fix_si(isl::dim::out, Dim, 1);
    Reads = Reads.unite(Read);
    Times = Times.unite(End);
    Nodes = Nodes.unite(Read.domain().identity());
  }
  return {Reads, Writes, Times, Nodes, Untouched};
}

bool ValueFlow::Accesses::equals(const Accesses &Other) const {
  return Reads.is_equal(Other.Reads).is_true() &&
         Writes.is_equal(Other.Writes).is_true() &&
         Times.is_equal(Other.Times).is_true() &&
         Nodes.is_equal(Other.Nodes).is_true();
}

isl::union_map ValueFlow::Accesses::sources() const {
  isl::union_flow Flow = isl::union_access_info(Reads)
                             .set_must_source(Writes)
                             .set_schedule_map(Times)
                             .compute_flow();
  return Flow.must_dependence()
      .reverse()
      .apply_range(Nodes)
      .unite(Flow.must_no_source().apply_range(Untouched))
      .apply_domain(Nodes);
}

/// { Value[] -> Value[] }: from a value in a statement to its definition.
isl::union_map ValueFlow::definitions() {
  isl::union_map Result = isl::union_map::empty(S.getIslCtx());
  for (unsigned Index = 0; Index < Values.size(); ++Index) {
    auto [Stmt, V] = Values[Index];
    isl::map Node = valueNode(*Stmt, V);
    auto *Def = dyn_cast<Instruction>(V);
    if (Value *Byte = isa<Constant>(V)
                          ? isBytewiseValue(V, S.getFunction().getDataLayout())
                          : nullptr)
      V = Byte;
    Loop *L = Def && S.contains(Def) ? S.getLI()->getLoopFor(Def->getParent())
                                     : nullptr;
    if (!L || L->contains(Stmt->getEntryBlock())) {
      unsigned Depth = L ? S.getRelativeLoopDepth(L) + 1 : 0;
      Result = Result.unite(
          Node.range()
              .identity()
              .project_out(isl::dim::out, Depth, depthOf(Stmt) - Depth)
              .set_tuple_id(isl::dim::out, nameFor(nullptr, V)));
    }
    ScopStmt *Source = Def ? S.getStmtFor(Def) : nullptr;
    // Polly does not forget the statements that it removes.
    if (Source == Stmt || !is_contained(make_pointer_range(S), Source))
      continue;
    auto TimeOf = [&](ScopStmt *Each) {
      return isl::map::from_union_map(
          OldSchedule.intersect_domain(Each->getDomain()));
    };
    // { Stmt[] -> Source[] }
    isl::map Last = isl::manage(isl_map_lex_gt_map(TimeOf(Stmt).release(),
                                                   TimeOf(Source).release()))
                        .lexmax();
    Result = Result.unite(
        Last.apply_domain(Node).apply_range(valueNode(*Source, Def)));
  }
  return Result;
}

ValueFlow::ValueFlow(Scop &S) : S(S), OldSchedule(S.getSchedule()) {
  Budget Limit(S.getIslCtx(), VerifyBudget);
  Recorded = accesses();
}

std::string ValueFlow::compare() {
  Budget Limit(S.getIslCtx(), VerifyBudget);
  Accesses Current = accesses();
  if (Current.equals(Recorded))
    return "";
  isl::union_map Before = Recorded.sources(), New = Current.sources();
  // { : } Elsewhere the original runs, and the model may lack writes.
  isl::set Valid = S.getContext()
                       .intersect(S.getAssumedContext())
                       .subtract(S.getInvalidContext());
  // { Value[] } whose origin has not been matched yet.
  isl::union_set Open = New.subtract(Before).domain().intersect_params(Valid);
  if (Open.is_null() && !GaveUp)
    GaveUp = OverBudget;
  if (Open.is_null() || provedEmpty(Open))
    return "";
  // Writes store what they stored before, if all that they read is unchanged.
  isl::union_map Step = Before.unite(definitions());
  isl::union_map Old = Step;
  for (unsigned Copies = 0; Copies < MaxCopies && !provedEmpty(Open);
       ++Copies) {
    Old = Old.intersect_domain(Open);
    New = New.intersect_domain(Open);
    Open = Open.subtract(Old.intersect(New).domain()).coalesce();
    Old = Old.unite(Old.apply_range(Step)).coalesce();
    New = New.unite(New.apply_range(Step)).coalesce();
  }
  if (Limit.exceeded())
    GaveUp = OverBudget;
  if (provedEmpty(Open) || Limit.exceeded())
    return "";
  for (const isl::set &Wrong : Open.set_list())
    if (auto Found = Owners.find(Wrong.get_tuple_id().get());
        Found != Owners.end())
      return formatv("a read in {0} sees another value",
                     Found->second->getBaseName());
  return "an element ends with another value";
}

/// Whether each operand is read, synthesised, or computed earlier in \p Stmt.
static bool hasAllOperands(ScopStmt &Stmt) {
  DenseSet<Value *> Computed;
  for (Instruction *Inst : instructionsOf(Stmt)) {
    bool Ready = isa<PHINode>(Inst) || Inst->isTerminator() ||
                 isIgnoredIntrinsic(Inst) ||
                 all_of(Inst->operand_values(), [&](Value *Operand) {
                   return Computed.contains(Operand) ||
                          Stmt.lookupInputAccessOf(Operand) ||
                          !VirtualUse::create(&Stmt, Stmt.getSurroundingLoop(),
                                              Operand, true)
                               .isIntra();
                 });
    // Code generation skips a store that has lost its access.
    if (!Ready && (!isa<StoreInst>(Inst) || Stmt.getArrayAccessOrNULLFor(Inst)))
      return false;
    Computed.insert(Inst);
  }
  return true;
}

std::string findBrokenInvariant(Scop &S) {
  for (ScopStmt &Stmt : S) {
    if (Stmt.isCopyStmt())
      continue;
    auto Broken = [&](StringRef What) {
      return (Stmt.getBaseName() + What).str();
    };
    if (!S.hasInvariantAccesses() && !hasAllOperands(Stmt))
      return Broken(" uses a value that it neither reads nor computes");
    for (MemoryAccess *MA : Stmt) {
      isl::map Relation = MA->getLatestAccessRelation();
      if (isl_map_dim(Relation.get(), isl_dim_out) !=
          static_cast<int>(
              MA->getLatestScopArrayInfo()->getNumberOfDimensions()))
        return Broken(" has an access with the wrong number of subscripts");
      if (MA->isRead() && MA->hasNewAccessRelation() &&
          !provedSubset(Stmt.getDomain().intersect_params(
                            S.getBestKnownDefinedBehaviorContext()),
                        Relation.domain()))
        return Broken(" has a read that is not defined on its whole domain");
    }
  }
  return "";
}

} // namespace pollyforward
