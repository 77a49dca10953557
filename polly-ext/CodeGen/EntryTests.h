//===- EntryTests.h - Break-even tests at a function's entry ----*- C++ -*-===//
//
// Either outcome of these tests leads to a whole and correct function. So they
// need only be safe to compute; their values are a matter of speed.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_CODEGEN_ENTRYTESTS_H
#define POLLY_EXT_CODEGEN_ENTRYTESTS_H

#include "polly-ext/CodeGen/Restarts.h"
#include "polly-ext/CodeGen/Versions.h"
#include "llvm/Analysis/LoopInfo.h"

namespace pollyforward {

class EntryTests {
public:
  EntryTests(Function &Draft, ArrayRef<Instruction *> Tests,
             const Restarts &Ways);

  bool possible() const { return Possible; }
  bool areInLoops() const { return InLoops; }
  /// Makes the tests all that is left of the draft.
  void dispatch(const Versions &To) const;

private:
  /// A branch, and the way that it must go for a load to be safe.
  using Gate = std::pair<Value *, bool>;

  struct Hoisted {
    Instruction *Test;
    /// From the entry on.
    SmallVector<Gate, 2> Gates;
  };

  bool canHoist(Value *V, Hoisted &For, const LoopInfo &LI);
  bool canReach(BasicBlock *BB, Hoisted &For, const LoopInfo &LI);
  Value *hoist(Value *V, IRBuilderBase &Builder,
               DenseMap<Value *, Value *> &Known) const;

  Function &Draft;
  const Restarts &Ways;
  SmallVector<Hoisted, 2> All;
  /// A test in a loop is taken at its first iteration.
  DenseMap<Value *, Value *> FirstValues;
  SmallPtrSet<Value *, 16> Seen;
  bool Possible = true, InLoops = false;
};

} // namespace pollyforward

#endif
