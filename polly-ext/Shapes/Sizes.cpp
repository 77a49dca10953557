//===- Sizes.cpp - Assumptions about run-time sizes -----------------------===//

#include "polly-ext/Analysis/ProgramOrder.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Shapes/Shapes.h"
#include "polly-ext/Support/Options.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "isl/constraint.h"

namespace pollyforward {

/// A larger lower bound on a size selects a case rather than guarding a loop.
constexpr int64_t MaxGuardedSize = 8;

bool canHold(const Model &M, const isl::set &Condition) {
  return M.Check.intersect(Condition)
      .intersect(M.S.getContext())
      .intersect(M.S.getAssumedContext())
      .is_subset(M.S.getInvalidContext())
      .is_false();
}

/// Restricts the domains to \p Simple, and drops from them what follows from
/// \p Facts. Outside the run-time check they no longer mean anything.
static void narrowDomains(Model &M, const isl::set &Facts,
                          const isl::set &Simple) {
  M.Known = M.Known.intersect(Simple);
  // isl's gist reads freed memory if it has to discover an equality itself.
  for (ScopStmt &Stmt : M.S)
    Stmt.restrictDomain(Stmt.getDomain()
                            .intersect_params(Facts)
                            .detect_equalities()
                            .gist_params(Facts)
                            .intersect_params(M.Known)
                            .coalesce());
  M.S.removeStmts([](ScopStmt &Stmt) { return provedEmpty(Stmt.getDomain()); });
  M.forgetFacts();
}

void assume(Model &M, const isl::set &Condition) {
  if (provedSubset(M.Known, Condition))
    return;
  M.Check = M.Check.intersect(Condition).coalesce();
  isl::set Hull = M.Known.intersect(Condition).remove_divs().simple_hull();
  narrowDomains(M, Hull, Hull);
}

/// The parameters that let some loop run longer as they grow.
static SmallBitVector findSizes(Model &M) {
  SmallBitVector Sizes(M.S.getNumParams());
  for (ScopStmt &Stmt : M.S) {
    isl::set Domain = Stmt.getDomain().align_params(M.Params).remove_divs();
    for (const isl::basic_set &Piece : Domain.basic_set_list()) {
      isl_constraint_list *Rows =
          isl_basic_set_get_constraint_list(Piece.get());
      for (int I = 0, E = isl_constraint_list_size(Rows); I < E; ++I) {
        isl_constraint *Row = isl_constraint_list_get_at(Rows, I);
        unsigned Dim = depthOf(&Stmt);
        while (Dim &&
               !isl_constraint_involves_dims(Row, isl_dim_set, Dim - 1, 1))
          --Dim;
        if (Dim && !isl_constraint_is_equality(Row) &&
            isl_constraint_is_upper_bound(Row, isl_dim_set, Dim - 1))
          for (unsigned Param = 0; Param < Sizes.size(); ++Param)
            if (isl_constraint_is_lower_bound(Row, isl_dim_param, Param))
              Sizes.set(Param);
        isl_constraint_free(Row);
      }
      isl_constraint_list_free(Rows);
    }
  }
  return Sizes;
}

static void assumeLoopsRun(Model &M) {
  isl::set Lower = isl::set::universe(M.Params), Upper = Lower;
  SmallBitVector Sizes = findSizes(M);
  for (unsigned Param : Sizes.set_bits()) {
    Affine Size;
    Size.Params.resize(Param + 1);
    Size.Params[Param] = 1;
    int64_t Least = 1;
    for (ScopStmt &Stmt : M.S) {
      isl::set Domain = Stmt.getDomain().align_params(M.Params);
      std::optional<int64_t> Needed =
          minimum(whereNonNegative(Domain, Size), Size);
      if (depthOf(&Stmt) && Needed && *Needed <= MaxGuardedSize)
        Least = std::max(Least, *Needed);
    }
    // Far from the type's limit, most of Polly's overflow checks fall away.
    Type *Ty = (*std::next(M.S.parameters().begin(), Param))->getType();
    int64_t Most = int64_t{1} << (Ty->getScalarSizeInBits() > 32 ? 40 : 30);
    isl::set From = whereNonNegative(Lower, Size - Affine::constant(Least));
    isl::set To = whereNonNegative(Upper, Affine::constant(Most) - Size);
    // Sizes that exclude each other, as in two arms of a test, stay free.
    bool KeepsDeepest = any_of(M.S, [&](ScopStmt &Stmt) {
      return depthOf(&Stmt) == M.S.getMaxLoopDepth() &&
             !provedEmpty(Stmt.getDomain().intersect_params(From));
    });
    if (KeepsDeepest && canHold(M, From.intersect(To))) {
      Lower = From;
      Upper = To;
    }
  }
  M.Check = M.Check.intersect(Lower).intersect(Upper);
  narrowDomains(M, M.Check, Lower);
}

SmallVector<std::pair<MemoryAccess *, isl::map>> allAccesses(Scop &S) {
  SmallVector<std::pair<MemoryAccess *, isl::map>> Result;
  for (ScopStmt &Stmt : S)
    for (MemoryAccess *MA : Stmt)
      Result.emplace_back(MA, touchedElements(MA));
  for (InvariantEquivClassTy &Class : S.getInvariantAccesses())
    for (MemoryAccess *MA : Class.InvariantAccesses)
      Result.emplace_back(MA, MA->getLatestAccessRelation().intersect_params(
                                  Class.ExecutionContext));
  return Result;
}

/// { : } where a subscript \p Dim in \p Elements is outside [0, Size).
static isl::set whereOutside(const isl::set &Elements, unsigned Dim,
                             const isl::pw_aff &Size) {
  isl::pw_aff Subscript = toAff(Affine::variable(Dim), Elements.space());
  isl::pw_aff Bound =
      Size.add_dims(isl::dim::in, isl_set_dim(Elements.get(), isl_dim_set))
          .set_tuple_id(isl::dim::in, Elements.get_tuple_id());
  return Elements
      .upper_bound_val(isl::dim::set, Dim, isl::val::negone(Elements.ctx()))
      .unite(Elements.intersect(Bound.le_set(Subscript)))
      .params();
}

/// Polly's own assumption covers versions that never run and is too coarse, so
/// that real calls fail it. We model without it and make this exact one.
static Refusal assumeInsideRows(Model &M) {
  isl::set Valid = M.Known;
  {
    Budget Limit(M.S.getIslCtx(), options::stepBudget());
    for (auto &[MA, Relation] : allAccesses(M.S)) {
      const ScopArrayInfo *Array = MA->getLatestScopArrayInfo();
      if (M.Env->Strided.contains(Array))
        continue;
      for (unsigned Dim = 1; Dim < Array->getNumberOfDimensions(); ++Dim) {
        isl::set Outside =
            whereOutside(Relation.range(), Dim, Array->getDimensionSizePw(Dim));
        if (!provedEmpty(Outside))
          Valid = Valid.subtract(Outside.remove_divs()).coalesce();
      }
    }
    for (const ScopArrayInfo *Array : M.Narrow) {
      // { Element[] }
      isl::set Used = isl::set::empty(Array->getSpace());
      for (auto &[MA, Relation] : allAccesses(M.S))
        if (MA->getLatestScopArrayInfo() == Array)
          Used = Used.unite(Relation.range());
      Valid = Valid.subtract(
          Used.upper_bound_val(isl::dim::set, 0, isl::val::negone(Used.ctx()))
              .params());
      M.LastRows.push_back(Used.coalesce().dim_max(0));
    }
    bool Holds = canHold(M, Valid);
    if (Limit.exceeded())
      return Refusal::OverBudget;
    if (!Holds)
      return Refusal::NeverValid;
  }
  assume(M, Valid);
  return Refusal::None;
}

Refusal assumeUsualSizes(Model &M) {
  assumeLoopsRun(M);
  return assumeInsideRows(M);
}

void assumeInsideObjects(Model &M) {
  if (watchesLoads(M.S.getFunction()))
    return;
  SetVector<const ScopArrayInfo *> Wanted;
  for (ScopStmt &Stmt : M.S)
    for (MemoryAccess *MA : Stmt)
      if (Stmt.isRegionStmt() && MA->isRead() && MA->isOriginalArrayKind() &&
          MA->getAccessInstruction()->getParent() != Stmt.getEntryBlock())
        Wanted.insert(MA->getLatestScopArrayInfo());

  const DataLayout &DL = M.S.getFunction().getDataLayout();
  for (const ScopArrayInfo *Array : Wanted) {
    Value *Base = Array->getBasePtr();
    bool CanBeNull = false, CanBeFreed = false;
    uint64_t Rows =
        Base->getPointerDereferenceableBytes(DL, CanBeNull, CanBeFreed) /
        Array->getElemSizeInBytes();
    for (unsigned Dim = 1; Dim < Array->getNumberOfDimensions(); ++Dim) {
      auto *Size = dyn_cast<SCEVConstant>(Array->getDimensionSize(Dim));
      Rows =
          Size && !Size->isZero() ? Rows / Size->getAPInt().getZExtValue() : 0;
    }
    // A local with lifetime markers loses them if the new code is generated.
    if (!Rows || CanBeNull || !isa<GlobalVariable, AllocaInst>(Base) ||
        Base->getPointerAlignment(DL) < M.alignmentOf(Array))
      continue;
    isl::set Valid = M.Known;
    {
      Budget Limit(M.S.getIslCtx(), options::questionBudget());
      isl::pw_aff Size = toAff(Affine::constant(static_cast<int64_t>(Rows)),
                               M.Params.set_from_params());
      for (auto &[MA, Relation] : allAccesses(M.S))
        if (MA->getLatestScopArrayInfo() == Array)
          Valid = Valid.subtract(whereOutside(Relation.range(), 0, Size));
      Valid = Valid.coalesce();
      if (isl_set_n_basic_set(Valid.get()) != 1 || !canHold(M, Valid))
        continue;
    }
    assume(M, Valid);
    M.Dereferenceable.insert(Array);
  }
}

} // namespace pollyforward
