//===- Swaps.h - Time loops that change their buffers -----------*- C++ -*-===//

#ifndef POLLY_EXT_SWEEPS_SWAPS_H
#define POLLY_EXT_SWEEPS_SWAPS_H

#include "polly-ext/Prepare/Prepare.h"

namespace pollyforward::sweeps {

/// Unrolls time loops until each pointer is back in its place.
bool unrollSwaps(Function &F, FunctionAnalysisManager &FAM);

/// Takes out of time loops a buffer that each step allocates and frees.
bool hoistBuffers(Function &F, FunctionAnalysisManager &FAM, Journal &Log);

} // namespace pollyforward::sweeps

#endif
