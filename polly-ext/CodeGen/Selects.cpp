//===- Selects.cpp - Turning short branches on data into selects ----------===//
//
// Once its loads and stores are in registers, an arm is plain arithmetic that
// can run whatever the condition; the select hides any poison that it yields.
// Lanes overlap only without branches between them, and SimplifyCFG leaves
// those that meet in a join of more than two arms.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/CodeGen.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"

#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace pollyforward {

/// The issue slots in which the core could have taken an average branch.
constexpr double MaxArmCost =
    Machine::BranchCycles * Machine::OperationsPerCycle;

/// Whether \p BB is entered from one block, leads to one, and is cheap and safe
/// to run for nothing.
static bool isPlainArm(BasicBlock *BB) {
  unsigned Cost = 0;
  return BB->getSinglePredecessor() && BB->getSingleSuccessor() &&
         isa<BranchInst>(BB->getTerminator()) &&
         all_of(drop_end(*BB), [&](Instruction &Inst) {
           Cost += issueCost(Inst);
           return Cost <= MaxArmCost && !isa<PHINode>(Inst) &&
                  !Inst.mayReadOrWriteMemory() &&
                  isSafeToSpeculativelyExecute(&Inst);
         });
}

static void flatten(BranchInst &Fork, Journal &Log) {
  BasicBlock *Head = Fork.getParent();
  // The last block on each side, and the block that it leads to.
  std::array<BasicBlock *, 2> Ends{}, Joins{};
  for (unsigned Side : {0, 1}) {
    BasicBlock *Next = Fork.getSuccessor(Side);
    Ends[Side] = isPlainArm(Next) ? Next : Head;
    Joins[Side] = isPlainArm(Next) ? Next->getSingleSuccessor() : Next;
  }
  BasicBlock *Join = Joins[0];
  if (Join != Joins[1] || Ends[0] == Ends[1] ||
      !counterAllows(ActionKind::Select))
    return;
  Log.record({ActionKind::Select, Fork.getCondition()}, Log.Preparation);
  for (BasicBlock *Arm : Ends)
    if (Arm != Head)
      hoistAllInstructionsInto(Head, &Fork, Arm);
  IRBuilder<> Builder(&Fork);
  for (PHINode &Phi : Join->phis()) {
    Value *Then = Phi.removeIncomingValue(Ends[0], false);
    Value *Else = Phi.removeIncomingValue(Ends[1], false);
    Phi.addIncoming(Builder.CreateSelect(Fork.getCondition(), Then, Else),
                    Head);
  }
  Builder.CreateBr(Join);
  Fork.eraseFromParent();
  for (BasicBlock *Arm : Ends)
    if (Arm != Head)
      Arm->eraseFromParent();
  MergeBlockIntoPredecessor(Join);
}

void turnBranchesIntoSelects(Function &F, FunctionAnalysisManager &FAM,
                             Journal &Log) {
  LoopInfo &LI = FAM.getResult<LoopAnalysis>(F);

  SmallVector<Loop *> Generated =
      filter_to_vector(LI.getLoopsInPreorder(), [](Loop *L) {
        return L->isInnermost() && findOptionMDForLoop(L, PlannedAttribute);
      });
  // Inner branches come first, and leave arms for the outer ones.
  SmallVector<BranchInst *> Forks;
  for (BasicBlock *BB : post_order(&F))
    if (auto *Fork = dyn_cast<BranchInst>(BB->getTerminator());
        Fork && Fork->isConditional() &&
        is_contained(Generated, LI.getLoopFor(BB)) &&
        !LI.getLoopFor(BB)->isLoopExiting(BB))
      Forks.push_back(Fork);
  for (BranchInst *Fork : Forks)
    flatten(*Fork, Log);
  FAM.invalidate(F, PreservedAnalyses::none());
}

} // namespace pollyforward
