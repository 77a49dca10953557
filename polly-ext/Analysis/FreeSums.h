//===- FreeSums.h - Sums that a pragma lets LLVM reorder --------*- C++ -*-===//
//
// LLVM runs such a sum in vectors, so the source is priced that way. A plan
// keeps its order: leave to reassociate an addition would reach into its terms
// too.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_ANALYSIS_FREESUMS_H
#define POLLY_EXT_ANALYSIS_FREESUMS_H

#include "llvm/Analysis/LoopInfo.h"

namespace pollyforward {

inline bool carriesFloat(const llvm::Loop &L) {
  return any_of(L.getHeader()->phis(), [](const llvm::PHINode &Phi) {
    return Phi.getType()->isFloatingPointTy();
  });
}

/// As under `omp simd reduction`; `vectorize(enable)` only asks for vectors.
inline bool hasFreeSum(const llvm::Loop &L) {
  return findOptionMDForLoop(&L, "llvm.loop.parallel_accesses") &&
         getOptionalBoolLoopAttribute(&L, "llvm.loop.vectorize.enable") ==
             true &&
         carriesFloat(L);
}

} // namespace pollyforward

#endif
