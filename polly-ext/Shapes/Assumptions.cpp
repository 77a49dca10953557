//===- Assumptions.cpp - All that the new code assumes --------------------===//

#include "polly-ext/Shapes/Assumptions.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Shapes/Shapes.h"
#include "isl/constraint.h"

namespace pollyforward {

/// The bits of the largest factor or divisor in any statement's domain.
static unsigned bitsOfFactors(Scop &S) {
  uint64_t Largest = 1;
  for (ScopStmt &Stmt : S)
    for (const isl::basic_set &Piece : Stmt.getDomain().basic_set_list()) {
      isl::basic_set Plain = isl::manage(isl_basic_set_lift(Piece.copy()));
      isl_constraint_list *Rows =
          isl_basic_set_get_constraint_list(Plain.get());
      for (int Index : seq(isl_constraint_list_size(Rows))) {
        isl_constraint *Row = isl_constraint_list_get_at(Rows, Index);
        for (isl_dim_type Kind : {isl_dim_param, isl_dim_set})
          for (int Dim : seq(isl_constraint_dim(Row, Kind)))
            Largest = std::max<uint64_t>(
                Largest,
                toInteger(isl::manage(isl_constraint_get_coefficient_val(
                                          Row, Kind, Dim))
                              .abs())
                    .value_or(INT64_MAX));
        isl_constraint_free(Row);
      }
      isl_constraint_list_free(Rows);
    }
  return Log2_64_Ceil(Largest);
}

/// Whether a loop of \p S ends on a value that is narrow or has been converted.
static bool endsOnNarrowValue(Scop &S) {
  ScalarEvolution &SE = *S.getSE();
  auto MayWrap = [&](Value *V) {
    return SE.isSCEVable(V->getType()) &&
           SCEVExprContains(SE.getSCEV(V), [&](const SCEV *Part) {
             auto *Walk = dyn_cast<SCEVAddRecExpr>(Part);
             return Walk ? S.contains(Walk->getLoop()) &&
                               !Walk->hasNoSignedWrap() &&
                               SE.getTypeSizeInBits(Walk->getType()) < 64
                         : isa<SCEVTruncateExpr, SCEVZeroExtendExpr>(Part) ||
                               (isa<SCEVSignExtendExpr, SCEVUDivExpr>(Part) &&
                                SE.containsAddRecurrence(Part));
           });
  };
  return any_of(S.blocks(), [&](BasicBlock *BB) {
    Loop *L = S.getLI()->getLoopFor(BB);
    auto *Exit = dyn_cast_or_null<Instruction>(
        getConditionFromTerminator(BB->getTerminator()));
    return L && L->isLoopExiting(BB) && Exit &&
           (!isa<ICmpInst>(Exit) || any_of(Exit->operand_values(), MayWrap));
  });
}

/// A loop whose counter or bound wraps around has no end in the model. Polly
/// takes such runs for undefined if any counter of the loop must not wrap, and
/// drops them without a check.
static Refusal assumeLoopsEnd(Model &M) {
  // The loops of a clean nest end whatever happens.
  if (M.Env->Host)
    return Refusal::None;
  // { : }
  isl::set Defined = M.S.getDefinedBehaviorContext();
  if (Defined.is_null())
    return endsOnNarrowValue(M.S) ? Refusal::OverBudget : Refusal::None;
  if (provedSubset(M.S.getContext()
                       .intersect(M.Check)
                       .intersect(M.S.getAssumedContext())
                       .subtract(M.S.getInvalidContext()),
                   Defined))
    return Refusal::None;
  Defined = Defined.gist(M.S.getContext().intersect(M.Check));
  if (!canHold(M, Defined))
    return Refusal::NeverValid;
  M.Check = M.Check.intersect(Defined).coalesce();
  return Refusal::None;
}

bool assumeParametersWithin(Model &M, unsigned MaxBits) {
  ScalarEvolution &SE = *M.S.getSE();
  isl::set Roomy = isl::set::universe(M.Params);
  for (auto [Index, Parameter] : enumerate(M.S.parameters())) {
    if (SE.getSignedRange(Parameter).getMinSignedBits() <= MaxBits)
      continue;
    Affine Value, Most = Affine::constant(int64_t{1} << MaxBits);
    Value.Params.resize(Index + 1);
    Value.Params[Index] = 1;
    Roomy =
        whereNonNegative(whereNonNegative(Roomy, Most - Value), Most + Value);
  }
  if (isl_set_plain_is_universe(Roomy.get()) == isl_bool_true)
    return true;
  if (!canHold(M, Roomy))
    return false;
  M.Check = M.Check.intersect(Roomy).coalesce();
  return true;
}

Refusal makeAssumptions(Model &M) {
  if (M.Steps.runs(Step::Sizes))
    if (Refusal Why = M.Log.timed("sizes", [&] { return assumeUsualSizes(M); });
        Why != Refusal::None)
      return Why;
  // Bounds and subscripts are computed in 64 bits from the parameters, and not
  // as the source computes them. So a sentinel such as LONG_MAX must not enter.
  if (!assumeParametersWithin(
          M, MaxParameterBits -
                 std::min(2 * bitsOfFactors(M.S), MaxParameterBits)))
    return Refusal::NeverValid;
  if (Refusal Why = assumeLoopsEnd(M); Why != Refusal::None)
    return Why;
  if (M.Steps.runs(Step::Shapes))
    M.Log.timed("shapes", [&] {
      recoverShapes(M);
      assumeInsideObjects(M);
    });
  return M.Log.timed("overlaps", [&] { return assumeNoOverlap(M); });
}

} // namespace pollyforward
