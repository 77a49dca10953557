//===- Latches.h - One back edge for each loop ------------------*- C++ -*-===//

#ifndef POLLY_EXT_PREPARE_LATCHES_H
#define POLLY_EXT_PREPARE_LATCHES_H

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace pollyforward {

/// Leads all back edges of a loop through one block. Polly takes the exit of a
/// region to run whenever its entry does, which a second back edge can make
/// false. Keeps the loops and the dominators up to date, and nothing else.
inline bool joinLatches(DominatorTree &DT, LoopInfo &LI) {
  bool Changed = false;
  for (Loop *L : LI.getLoopsInPreorder()) {
    SmallVector<BasicBlock *> Edges;
    L->getLoopLatches(Edges);
    SmallSetVector<BasicBlock *, 4> Latches(from_range, Edges);
    if (Latches.size() < 2 || !L->getHeader()->canSplitPredecessors() ||
        L->getHeader()->isEHPad() || !all_of(Latches, [](BasicBlock *BB) {
          return isa<BranchInst, SwitchInst>(BB->getTerminator());
        }))
      continue;
    // The back edge of a `continue` may lack the loop's pragmas.
    MDNode *Id = nullptr;
    for (BasicBlock *BB : Latches)
      if (Instruction *End = BB->getTerminator(); LI.getLoopFor(BB) == L) {
        Id = Id ? Id : End->getMetadata(LLVMContext::MD_loop);
        End->setMetadata(LLVMContext::MD_loop, nullptr);
      }
    SplitBlockPredecessors(L->getHeader(), Latches.getArrayRef(), ".latch", &DT,
                           &LI);
    L->setLoopID(Id);
    Changed = true;
  }
  return Changed;
}

} // namespace pollyforward

#endif
