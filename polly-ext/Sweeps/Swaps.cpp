//===- Swaps.cpp - Time loops that rotate their buffers -------------------===//
//
// An array whose address changes with each step cannot be modelled. After a
// whole turn of the rotation it has not changed, so in a loop unrolled by that
// many steps each sweep has its fixed arrays.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Sweeps/Swaps.h"
#include "polly-ext/Prepare/Survey.h"
#include "polly-ext/Support/Options.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

namespace pollyforward {

/// Previous, present and next, as in the wave equation.
constexpr unsigned MaxBuffers = 3;

/// After how many iterations the pointers that \p L rotates are all back; zero
/// if there are none, or no such number.
static unsigned periodOf(const Loop &L) {
  unsigned Period = 0;
  for (PHINode &Start : L.getHeader()->phis()) {
    if (!Start.getType()->isPointerTy())
      continue;
    PHINode *At = &Start;
    for (unsigned Steps = 1; Steps <= MaxBuffers; ++Steps) {
      At = dyn_cast<PHINode>(At->getIncomingValueForBlock(L.getLoopLatch()));
      if (!At || At->getParent() != L.getHeader())
        break;
      if (At != &Start)
        continue;
      if (Period && Period != Steps)
        return 0;
      Period = Steps;
      break;
    }
  }
  return Period;
}

/// Whether \p Copies of the body could be one SCoP.
static bool mayBeModelled(Loop &L, unsigned Copies, ScalarEvolution &SE) {
  unsigned Accesses = 0;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &Inst : *BB) {
      if (Inst.isVolatile() || Inst.isAtomic() ||
          (isa<CallBase>(Inst) && !isa<IntrinsicInst>(Inst) &&
           Inst.mayWriteToMemory()))
        return false;
      Accesses += Inst.mayReadOrWriteMemory();
    }
  // The steps left over make one more copy.
  return Accesses * (Copies + 1) <= options::MaxAccesses &&
         L.getNumBlocks() * (Copies + 1) <= options::MaxBlocks &&
         !(hasUnrollTransformation(&L) & TM_Force) &&
         all_of(L.getLoopsInPreorder(), [&](Loop *Each) {
           return SE.hasLoopInvariantBackedgeTakenCount(Each) &&
                  Each->getExitingBlock() &&
                  (!Each->isInnermost() || isPromising(*Each, SE));
         });
}

bool unrollSwaps(Function &F, FunctionAnalysisManager &FAM) {
  LoopInfo &LI = FAM.getResult<LoopAnalysis>(F);
  ScalarEvolution &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  DominatorTree &DT = FAM.getResult<DominatorTreeAnalysis>(F);
  SmallVector<std::pair<Loop *, unsigned>> Rotating;
  for (Loop *L : LI.getLoopsInPreorder()) {
    if (L->isInnermost() || !L->getLoopLatch() ||
        (!Rotating.empty() && Rotating.back().first->contains(L)))
      continue;
    if (unsigned Period = periodOf(*L);
        Period > 1 && mayBeModelled(*L, Period, SE))
      Rotating.emplace_back(L, Period);
  }
  if (Rotating.empty())
    return false;
  AssumptionCache &AC = FAM.getResult<AssumptionAnalysis>(F);
  for (auto [L, Period] : Rotating) {
    simplifyLoop(L->getOutermostLoop(), &DT, &LI, &SE, &AC, nullptr, false);
    formLCSSARecursively(*L->getOutermostLoop(), DT, &LI, &SE);
    UnrollLoopOptions Options{};
    Options.Count = Period;
    Options.Runtime = Options.AllowExpensiveTripCount = true;
    Options.SCEVExpansionBudget = SCEVCheapExpansionBudget;
    UnrollLoop(L, Options, &LI, &SE, &DT, &AC,
               &FAM.getResult<TargetIRAnalysis>(F), nullptr, true);
  }
  FAM.invalidate(F, PreservedAnalyses::none());
  return true;
}

} // namespace pollyforward
