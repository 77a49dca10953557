//===- Draft.cpp - A copy of a function to work on ------------------------===//

#include "polly-ext/Prepare/Draft.h"
#include "polly-ext/Prepare/Restart.h"

namespace pollyforward {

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
