//===- Limits.h - What is known to make isl explode -------------*- C++ -*-===//
//
// Polly builds its model without a budget, so these are counted on the IR.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_PREPARE_LIMITS_H
#define POLLY_EXT_PREPARE_LIMITS_H

#include "polly-ext/Report/Journal.h"

namespace pollyforward {

/// The instructions of \p Blocks that addresses and branches are computed from,
/// back to loads and PHIs.
SetVector<Instruction *> controlSlice(ArrayRef<BasicBlock *> Blocks);

/// Names the first limit that \p R, made of \p Blocks, exceeds, or the
/// subscript that isl may crash on.
Outcome checkLimits(const Region &R, ArrayRef<BasicBlock *> Blocks,
                    LoopInfo &LI, ScalarEvolution &SE);

} // namespace pollyforward

#endif
