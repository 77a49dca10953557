//===- ScopDriver.h - The way of one SCoP -----------------------*- C++ -*-===//

#ifndef POLLY_EXT_SCOPDRIVER_H
#define POLLY_EXT_SCOPDRIVER_H

#include "polly-ext/Analysis/Model.h"

namespace pollyforward {

/// Runs the steps from sizes to code. The IR changes only if the outcome is no
/// refusal. Functions made for threads are added to \p Outlined.
Outcome optimizeScop(Model &M, RegionInfo &RI, const TargetLibraryInfo &TLI,
                     TargetTransformInfo &TTI,
                     SmallVectorImpl<Function *> &Outlined);

} // namespace pollyforward

#endif
