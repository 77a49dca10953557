//===- Lifetimes.h - Locals whose markers the new code lacks ----*- C++ -*-===//

#ifndef POLLY_EXT_PREPARE_LIFETIMES_H
#define POLLY_EXT_PREPARE_LIFETIMES_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

/// Takes every lifetime marker from the locals that have one in \p Blocks. The
/// new code has none, and any that is left lets LLVM take the local for dead.
inline void removeLifetimeMarkers(ArrayRef<BasicBlock *> Blocks) {
  SmallSetVector<Value *, 4> Locals;
  for (BasicBlock *BB : Blocks)
    for (Instruction &Inst : *BB)
      if (Inst.isLifetimeStartOrEnd() && isa<AllocaInst>(Inst.getOperand(0)))
        Locals.insert(Inst.getOperand(0));
  for (Value *Local : Locals)
    for (User *Marker : make_early_inc_range(Local->users()))
      if (cast<Instruction>(Marker)->isLifetimeStartOrEnd())
        cast<Instruction>(Marker)->eraseFromParent();
}

} // namespace pollyforward

#endif
