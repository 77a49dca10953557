//===- Pragmas.cpp - What loop pragmas allow ------------------------------===//

#include "polly-ext/Prepare/Pragmas.h"
#include "polly-ext/Analysis/FreeSums.h"
#include "polly-ext/Prepare/Survey.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace pollyforward {

bool isDone(const Loop &L) {
  return findOptionMDForLoop(&L, DoneAttribute) ||
         findOptionMDForLoop(&L, "llvm.loop.isvectorized");
}

/// A pragma against unrolling is kept by the step that unrolls; clang also puts
/// it on every loop at -O1.
Outcome whyPragmaForbids(const Loop &L) {
  auto Is = [&](StringRef Name, int Value) {
    return getOptionalIntLoopAttribute(&L, ("llvm.loop." + Name).str()) ==
           Value;
  };
  auto Says = [&](StringRef Name) {
    return getOptionalBoolLoopAttribute(&L, ("llvm.loop." + Name).str());
  };
  if (Is("vectorize.width", 1) || Is("interleave.count", 1) ||
      Says("vectorize.enable") == false || Says("distribute.enable") == false ||
      Says("unroll_and_jam.disable") == true || Says("licm.disable") == true ||
      hasDisableAllTransformsHint(&L))
    return {Refusal::UserPragma, "it forbids a transformation",
            L.getStartLoc()};
  // LLVM then reorders the sum, and we would give other bits than it does.
  // A reduction of OpenMP may have any order.
  bool Vectorizes = Says("vectorize.enable") == true ||
                    findOptionMDForLoop(&L, "llvm.loop.vectorize.width");
  if (Vectorizes && carriesFloat(L) && !hasFreeSum(L))
    return {Refusal::UserPragma, "it lets LLVM reorder a floating-point sum",
            L.getStartLoc()};
  return {};
}

} // namespace pollyforward
