//===- Draft.cpp - A copy of a function to work on ------------------------===//

#include "polly-ext/Prepare/Draft.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace pollyforward {

static void copyBody(Function &Original, Function &Copy) {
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
}

bool Draft::canCopy(const Function &F) {
  return !F.isPresplitCoroutine() &&
         none_of(F, [](const BasicBlock &BB) { return BB.hasAddressTaken(); });
}

Draft::Draft(Function &Original, FunctionAnalysisManager &FAM)
    : Original(Original), FAM(FAM),
      Copy(Function::Create(Original.getFunctionType(), Original.getLinkage(),
                            Original.getAddressSpace(), "",
                            Original.getParent())) {
  Copy->copyAttributesFrom(&Original);
  Copy->copyMetadata(&Original, 0);
  Copy->takeName(&Original);
  for (auto [Old, New] : zip(Original.args(), Copy->args()))
    New.setName(Old.getName());
  copyBody(Original, *Copy);
}

void Draft::commit() {
  FAM.clear(Original, Copy->getName());
  FAM.clear(*Copy, Copy->getName());
  for (BasicBlock &BB : Original)
    BB.dropAllReferences();
  Original.erase(Original.begin(), Original.end());
  Original.splice(Original.end(), Copy);
  for (auto [Old, New] : zip(Original.args(), Copy->args()))
    New.replaceAllUsesWith(&Old);
  Original.setAttributes(Copy->getAttributes());
}

Draft::~Draft() {
  FAM.clear(*Copy, Copy->getName());
  Original.takeName(Copy);
  Copy->eraseFromParent();
}

} // namespace pollyforward
