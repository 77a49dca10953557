//===- Restart.cpp - Falling back to the whole original -------------------===//
//
// A function that has had no effect so far may run again from its first
// instruction.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Prepare/Restart.h"
#include "polly-ext/Prepare/Survey.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace pollyforward {

SmallVector<BasicBlock *> copyBody(Function &Original, Function &Copy) {
  ValueToValueMapTy Values;
  for (auto [Old, New] : zip(Original.args(), Copy.args()))
    Values[&Old] = &New;
  SmallVector<BasicBlock *> Blocks;
  for (BasicBlock &BB : Original)
    Values[&BB] = Blocks.emplace_back(
        CloneBasicBlock(&BB, Values, "", &Copy, nullptr, false));
  remapInstructionsInBlocks(Blocks, Values);
  // Debug records find their stores by these, in whichever function.
  DenseMap<DIAssignID *, DIAssignID *> Assignments;
  for (BasicBlock *BB : Blocks)
    for (Instruction &Inst : *BB)
      at::remapAssignID(Assignments, Inst);
  return Blocks;
}

/// The original has no locals, so those of the draft are ours.
static bool hasEffect(const Instruction &Inst) {
  const auto *Store = dyn_cast<StoreInst>(&Inst);
  return Store ? !isa<AllocaInst>(Store->getPointerOperand())
               : Inst.mayHaveSideEffects();
}

static bool mustBeUnique(const Instruction &Inst) {
  const auto *Call = dyn_cast<CallBase>(&Inst);
  return Call ? Call->cannotDuplicate() || Call->isConvergent() ||
                    Call->isInlineAsm()
              : isa<AllocaInst>(Inst);
}

bool restartIfSmaller(BranchInst &Fork, Function &Original) {
  if (any_of(instructions(Original), mustBeUnique) ||
      any_of(inverse_depth_first(Fork.getParent()),
             [](BasicBlock *BB) { return any_of(*BB, hasEffect); }))
    return false;
  Function &F = *Fork.getFunction();
  DominatorTree DT(F);
  BasicBlockEdge Old(Fork.getParent(), Fork.getSuccessor(1));
  size_t Saved = 0;
  for (BasicBlock &BB : F)
    if (DT.isReachableFromEntry(&BB) && DT.dominates(Old, &BB))
      Saved += BB.size();
  if (4 * Saved < 5 * size_t{Original.getInstructionCount()})
    return false;
  BasicBlock *Entry = copyBody(Original, F).front();
  Fork.getSuccessor(1)->removePredecessor(Fork.getParent());
  Fork.setSuccessor(1, Entry);
  DT.recalculate(F);
  LoopInfo LI(DT);
  for (Loop *L : LI.getLoopsInPreorder())
    if (DT.dominates(Entry, L->getHeader()))
      addStringMetadataToLoop(L, DoneAttribute, 1);
  removeUnreachableBlocks(F);
  return true;
}

} // namespace pollyforward
