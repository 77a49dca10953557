//===- Assumptions.cpp - All that the new code assumes --------------------===//

#include "polly-ext/Shapes/Assumptions.h"
#include "polly-ext/Shapes/Shapes.h"

namespace pollyforward {

Refusal makeAssumptions(Model &M) {
  if (M.Steps.runs(Step::Sizes))
    if (Refusal Why = M.Log.timed("sizes", [&] { return assumeUsualSizes(M); });
        Why != Refusal::None)
      return Why;
  if (M.Steps.runs(Step::Shapes))
    M.Log.timed("shapes", [&] {
      recoverShapes(M);
      assumeInsideObjects(M);
    });
  return M.Log.timed("overlaps", [&] { return assumeNoOverlap(M); });
}

} // namespace pollyforward
