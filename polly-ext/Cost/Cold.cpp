//===- Cold.cpp - Code that is not worth making faster --------------------===//

#include "polly-ext/Cost/Cold.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/IR/ProfDataUtils.h"

namespace pollyforward {

/// `__builtin_expect` gives odds of 2,000 to 1.
constexpr uint64_t UnlikelyOdds = 1000;

/// Whether every way to \p BB takes a branch that the source calls unlikely.
/// LLVM weighs branches of its own making too, such as the guards of loops.
static bool isUnexpected(const BasicBlock *BB, const DominatorTree &DT,
                         const LoopInfo &LI) {
  for (const DomTreeNode *Above = DT.getNode(BB)->getIDom(); Above;
       Above = Above->getIDom()) {
    const Instruction *Fork = Above->getBlock()->getTerminator();
    SmallVector<uint32_t> Weights;
    if (!hasBranchWeightOrigin(*Fork) || !extractBranchWeights(*Fork, Weights))
      continue;
    uint64_t Total = accumulate(Weights, uint64_t{0});
    // The exit of a loop is rare, and yet certain.
    const Loop *L = LI.getLoopFor(Above->getBlock());
    for (auto [Next, Weight] : zip(successors(Fork), Weights))
      if (Weight * UnlikelyOdds <= Total && (!L || L->contains(Next)) &&
          DT.dominates(BasicBlockEdge(Above->getBlock(), Next), BB))
        return true;
  }
  return false;
}

bool isCold(ArrayRef<BasicBlock *> Blocks, FunctionAnalysisManager &FAM) {
  Function &F = *Blocks.front()->getParent();
  const auto *Profile =
      FAM.getResult<ModuleAnalysisManagerFunctionProxy>(F)
          .getCachedResult<ProfileSummaryAnalysis>(*F.getParent());
  if (F.hasFnAttribute(Attribute::Hot))
    return false;
  // A partial profile has no counts for code that it did not sample.
  if (Profile && Profile->hasProfileSummary() && F.hasProfileData() &&
      !Profile->hasPartialSampleProfile()) {
    BlockFrequencyInfo &Counts = FAM.getResult<BlockFrequencyAnalysis>(F);
    return all_of(Blocks, [&](const BasicBlock *BB) {
      return Profile->isColdBlock(BB, &Counts);
    });
  }
  if (F.hasFnAttribute(Attribute::Cold))
    return true;
  const DominatorTree &DT = FAM.getResult<DominatorTreeAnalysis>(F);
  const LoopInfo &LI = FAM.getResult<LoopAnalysis>(F);
  return all_of(Blocks, [&](const BasicBlock *BB) {
    return !LI.isLoopHeader(BB) || isUnexpected(BB, DT, LI);
  });
}

} // namespace pollyforward
