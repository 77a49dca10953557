//===- Swaps.h - Time loops that rotate their buffers -----------*- C++ -*-===//

#ifndef POLLY_EXT_SWEEPS_SWAPS_H
#define POLLY_EXT_SWEEPS_SWAPS_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

/// Unrolls such loops until each pointer is back in its place.
bool unrollSwaps(Function &F, FunctionAnalysisManager &FAM);

} // namespace pollyforward

#endif
