//===- Assumptions.cpp - All that the new code assumes --------------------===//

#include "polly-ext/Shapes/Assumptions.h"
#include "polly-ext/Shapes/Shapes.h"

namespace pollyforward {

/// Bounds and subscripts are computed in 64 bits from the parameters, and not
/// as the source computes them. So a sentinel such as LONG_MAX must not enter.
static Refusal assumeRoomToCompute(Model &M) {
  constexpr unsigned MaxBits = 56;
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
    return Refusal::None;
  if (!canHold(M, Roomy))
    return Refusal::NeverValid;
  M.Check = M.Check.intersect(Roomy).coalesce();
  return Refusal::None;
}

Refusal makeAssumptions(Model &M) {
  if (M.Steps.runs(Step::Sizes))
    if (Refusal Why = M.Log.timed("sizes", [&] { return assumeUsualSizes(M); });
        Why != Refusal::None)
      return Why;
  if (Refusal Why = assumeRoomToCompute(M); Why != Refusal::None)
    return Why;
  if (M.Steps.runs(Step::Shapes))
    M.Log.timed("shapes", [&] {
      recoverShapes(M);
      assumeInsideObjects(M);
    });
  return M.Log.timed("overlaps", [&] { return assumeNoOverlap(M); });
}

} // namespace pollyforward
