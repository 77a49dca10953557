//===- Survey.h - Which loops are worth a model, and why not ----*- C++ -*-===//
//
// Modelling is the expensive part and takes no budget, so these look at the IR
// alone.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_PREPARE_SURVEY_H
#define POLLY_EXT_PREPARE_SURVEY_H

#include "polly-ext/Report/Journal.h"
#include "llvm/Analysis/TargetLibraryInfo.h"

namespace pollyforward {

/// On loops that we generated and, with a value, on those left as the fallback.
constexpr char DoneAttribute[] = "polly-forward.done";

/// Whether one of our steps might speed up the innermost loop \p L.
bool isPromising(Loop &L, ScalarEvolution &SE);

/// Why not to model \p R as a whole. \p Bounded applies the up-front limits.
Outcome screenRegion(const Region &R, LoopInfo &LI, ScalarEvolution &SE,
                     bool Bounded);

/// Whether a loop takes an address or a bound from a load that may be
/// invariant, as with std::vector and struct members.
bool wantsInvariantLoads(LoopInfo &LI, ScalarEvolution &SE);

/// The calls in loops whose only side effect is to set errno to one value.
/// Their order then does not matter, as long as each of them runs.
SmallVector<CallInst *> findMathCalls(Function &F, LoopInfo &LI,
                                      const TargetLibraryInfo &TLI);

/// Why the nest \p L is in no SCoP. \p Detection may be null.
Outcome explainNest(Loop &L, ScalarEvolution &SE,
                    ArrayRef<CallInst *> MathCalls,
                    const ScopDetection *Detection);

} // namespace pollyforward

#endif
