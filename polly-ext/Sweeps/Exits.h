//===- Exits.h - One way out of a run of nests ------------------*- C++ -*-===//

#ifndef POLLY_EXT_SWEEPS_EXITS_H
#define POLLY_EXT_SWEEPS_EXITS_H

#include "polly-ext/Support/Common.h"

namespace pollyforward::sweeps {

/// Gives neighbouring nests that pass an array on a common exit block.
bool gatherExits(Function &F, FunctionAnalysisManager &FAM);

} // namespace pollyforward::sweeps

#endif
