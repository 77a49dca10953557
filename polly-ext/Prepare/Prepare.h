//===- Prepare.h - IR edits that come before the model ----------*- C++ -*-===//
//
// They run on a draft of the function and keep its analyses up to date.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_PREPARE_PREPARE_H
#define POLLY_EXT_PREPARE_PREPARE_H

#include "polly-ext/Report/Journal.h"
#include "llvm/IR/Dominators.h"

namespace pollyforward {

struct FunctionState {
  FunctionState(Function &F, FunctionAnalysisManager &FAM, Journal &Log);

  Function &F;
  Journal &Log;
  DominatorTree &DT;
  LoopInfo &LI;
  ScalarEvolution &SE;
  AAResults &AA;

  /// The blocks inside loops, in reverse post-order.
  SmallVector<BasicBlock *> blocksInLoops() const;

  /// \p V computed before \p At, on a path where the values in \p Known equal
  /// their replacements. Null if that takes more than copying arithmetic.
  Value *rebuild(Value *V, Instruction *At, DenseMap<Value *, Value *> &Known,
                 unsigned Depth = 0) const;

  /// What scalar evolution takes \p V to be, computed before \p At; null if
  /// that cannot be done. Unlike a copy of V, it relies on no flag that holds
  /// only on V's own path.
  Value *expand(Value *V, Instruction *At) const;

  /// Whether the loop counters and invariants alone decide \p Condition.
  bool isAffineCondition(Value *Condition, const Loop &L) const;
};

/// Replaces PHIs that partial redundancy elimination made of one expression.
bool recomputeAddresses(FunctionState &State);

/// Gives each arm its own access again where one access has a PHI or a select
/// of affine addresses.
bool splitAccesses(FunctionState &State);

/// Turns memset and memcpy inside loops back into loops over elements.
bool expandMemoryCalls(FunctionState &State);

/// Sinks equal stores, and the operations before them, out of branches on data.
bool mergeBranchTails(FunctionState &State);

} // namespace pollyforward

#endif
