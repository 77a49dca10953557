//===- Swaps.cpp - Time loops that change their buffers -------------------===//
//
// An array whose address changes with each step cannot be modelled. After a
// whole turn of the rotation it has not changed, so in a loop unrolled by that
// many steps each sweep has its fixed arrays; likewise for `u[t % 2]`. A buffer
// that each step allocates afresh, as Fortran does for an array expression, can
// be the same one in all.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Sweeps/Swaps.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Prepare/Survey.h"
#include "polly-ext/Support/Options.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

namespace pollyforward::sweeps {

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

/// Whether an address in \p L depends on the parity of its counter, or on an
/// index that it flips.
static bool alternates(const Loop &L, ScalarEvolution &SE) {
  using namespace PatternMatch;
  auto Flips = [&](const SCEV *Part) {
    if (auto *Walk = dyn_cast<SCEVAddRecExpr>(Part))
      return Walk->getLoop() == &L && Walk->getType()->isIntegerTy(1);
    auto *Unknown = dyn_cast<SCEVUnknown>(Part);
    auto *Phi = Unknown ? dyn_cast<PHINode>(Unknown->getValue()) : nullptr;
    return Phi && Phi->getParent() == L.getHeader() &&
           match(Phi->getIncomingValueForBlock(L.getLoopLatch()),
                 m_CombineOr(m_Xor(m_Specific(Phi), m_ConstantInt()),
                             m_Sub(m_ConstantInt(), m_Specific(Phi))));
  };
  return any_of(L.blocks(), [&](BasicBlock *BB) {
    return any_of(*BB, [&](Instruction &Inst) {
      Value *Pointer = getLoadStorePointerOperand(&Inst);
      return Pointer && SCEVExprContains(SE.getSCEV(Pointer), Flips);
    });
  });
}

/// Puts in the parities that unrolling has fixed.
static void foldParities(Loop &L, ScalarEvolution &SE) {
  SE.forgetLoop(&L);
  for (BasicBlock *BB : L.blocks())
    for (Instruction &Inst : make_early_inc_range(*BB))
      if (isa<BinaryOperator>(Inst) && SE.isSCEVable(Inst.getType()))
        if (auto *Fixed = dyn_cast<SCEVConstant>(SE.getSCEV(&Inst))) {
          Inst.replaceAllUsesWith(Fixed->getValue());
          Inst.eraseFromParent();
        }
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

/// Whether LLVM's vectors leave little to gain within one step.
static bool streamsRows(Loop &L, ScalarEvolution &SE) {
  for (BasicBlock *BB : L.blocks())
    for (Instruction &Inst : *BB) {
      Value *Pointer = getLoadStorePointerOperand(&Inst);
      if (!Pointer)
        continue;
      const auto *Walk = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Pointer));
      if (!Walk || Walk->getLoop() != &L ||
          Walk->getStepRecurrence(SE) != SE.getElementSize(&Inst))
        return false;
    }
  return L.getNumBlocks() == 1 && hasSingleElement(L.getHeader()->phis());
}

/// Marks the copies of \p Unrolled's inner loops that run the steps left over.
static void markLeftOver(const Loop &Unrolled, const LoopInfo &LI,
                         ScalarEvolution &SE,
                         const DenseSet<const Loop *> &Old) {
  for (Loop *Copy : LI.getLoopsInPreorder())
    if (Copy->isInnermost() && !Old.contains(Copy) &&
        !Unrolled.contains(Copy) && streamsRows(*Copy, SE))
      addStringMetadataToLoop(Copy, LeftOverAttribute, 1);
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
    unsigned Period = periodOf(*L);
    // Two rows that take turns stay in the cache, and gain from other moves.
    if (!Period && any_of(*L, [](Loop *Sub) { return !Sub->isInnermost(); }) &&
        alternates(*L, SE))
      Period = 2;
    if (Period > 1 && mayBeModelled(*L, Period, SE))
      Rotating.emplace_back(L, Period);
  }
  if (Rotating.empty())
    return false;
  AssumptionCache &AC = FAM.getResult<AssumptionAnalysis>(F);
  for (auto [L, Period] : Rotating) {
    simplifyLoop(L->getOutermostLoop(), &DT, &LI, &SE, &AC, nullptr, false);
    formLCSSARecursively(*L->getOutermostLoop(), DT, &LI, &SE);
    for (Loop *Inner : L->getLoopsInPreorder())
      if (Inner->isInnermost())
        addStringMetadataToLoop(Inner, HideBasesAttribute, 1);
    UnrollLoopOptions Options{};
    Options.Count = Period;
    Options.Runtime = Options.AllowExpensiveTripCount = true;
    Options.SCEVExpansionBudget = SCEVCheapExpansionBudget;
    DenseSet<const Loop *> Old(from_range, LI.getLoopsInPreorder());
    if (UnrollLoop(L, Options, &LI, &SE, &DT, &AC,
                   &FAM.getResult<TargetIRAnalysis>(F), nullptr,
                   true) == LoopUnrollResult::PartiallyUnrolled) {
      foldParities(*L, SE);
      markLeftOver(*L, LI, SE, Old);
    }
  }
  FAM.invalidate(F, PreservedAnalyses::none());
  return true;
}

/// The one call that frees \p Buffer, if all else only accesses it, within \p
/// L.
static CallInst *onlyRelease(CallInst &Buffer, const Loop &L,
                             const TargetLibraryInfo &TLI) {
  CallInst *Release = nullptr;
  SmallVector<Value *> Pointers{&Buffer};
  while (!Pointers.empty())
    for (Use &U : Pointers.pop_back_val()->uses()) {
      auto *User = cast<Instruction>(U.getUser());
      auto *Call = dyn_cast<CallInst>(User);
      if (!L.contains(User))
        return nullptr;
      if (isa<GetElementPtrInst>(User))
        Pointers.push_back(User);
      else if (Call && !Release && U == &Buffer && Call->arg_size() == 1 &&
               getFreedOperand(Call, &TLI) == &Buffer)
        Release = Call;
      else if (!isa<LoadInst, MemIntrinsic>(User) &&
               !(isa<StoreInst>(User) &&
                 U.getOperandNo() == StoreInst::getPointerOperandIndex()))
        return nullptr;
    }
  return Release;
}

/// Each step allocates and frees it, and finds nothing defined in it.
static bool hoistBuffer(Loop &L, CallInst &Buffer, FunctionState &State,
                        const TargetLibraryInfo &TLI) {
  LibFunc Callee = NotLibFunc;
  if (!TLI.getLibFunc(Buffer, Callee) || Callee != LibFunc_malloc ||
      !TLI.has(Callee) || !L.hasLoopInvariantOperands(&Buffer))
    return false;
  CallInst *Release = onlyRelease(Buffer, L, TLI);
  if (!Release || State.LI.getLoopFor(Release->getParent()) != &L ||
      !State.DT.dominates(Release->getParent(), L.getLoopLatch()))
    return false;
  // No step may leave the loop in between, and the result must be a SCoP.
  for (BasicBlock *BB : L.blocks())
    for (Instruction &Inst : *BB)
      if (isa<CallBase>(Inst) && !isa<IntrinsicInst>(Inst) &&
          &Inst != &Buffer && &Inst != Release && Inst.mayHaveSideEffects())
        return false;
  simplifyLoop(&L, &State.DT, &State.LI, &State.SE, nullptr, nullptr, false);
  if (!L.isLoopSimplifyForm())
    return false;
  Buffer.moveBefore(L.getLoopPreheader()->getTerminator()->getIterator());
  Release->moveBefore(L.getExitBlock()->getFirstInsertionPt());
  // Polly's regions are made of whole blocks.
  SplitBlock(Buffer.getParent(), Buffer.getNextNode(), &State.DT, &State.LI);
  return true;
}

bool hoistBuffers(Function &F, FunctionAnalysisManager &FAM, Journal &Log) {
  FunctionState State(F, FAM, Log);
  bool Changed = false;
  for (Loop *L : State.LI.getLoopsInPreorder()) {
    if (L->getSubLoops().size() < 2 || !L->getLoopLatch() ||
        L->getExitingBlock() != L->getLoopLatch() || !L->getExitBlock())
      continue;
    auto Buffer = find_if(*L->getHeader(), [](Instruction &Inst) {
      return isa<CallInst>(Inst) && isNoAliasCall(&Inst);
    });
    Changed |= Buffer != L->getHeader()->end() &&
               hoistBuffer(*L, cast<CallInst>(*Buffer), State,
                           FAM.getResult<TargetLibraryAnalysis>(F));
  }
  if (Changed)
    FAM.invalidate(F, PreservedAnalyses::none());
  return Changed;
}

} // namespace pollyforward::sweeps
