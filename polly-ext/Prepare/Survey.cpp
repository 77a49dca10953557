//===- Survey.cpp - Which loops are worth a model, and why not ------------===//

#include "polly-ext/Prepare/Survey.h"
#include "polly-ext/Analysis/ProgramOrder.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Prepare/Explain.h"
#include "polly-ext/Prepare/Limits.h"
#include "polly-ext/Prepare/Pragmas.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Sweeps/Sweeps.h"
#include "polly/ScopDetectionDiagnostic.h"
#include "llvm/IR/InstIterator.h"

namespace pollyforward {

static bool isOpaqueCall(const Instruction &Inst) {
  return isa<CallBase>(Inst) && !isa<MemIntrinsic>(Inst) &&
         !isIgnoredIntrinsic(&Inst) &&
         !cast<CallBase>(Inst).onlyAccessesInaccessibleMemory() &&
         !cast<CallBase>(Inst)
              .getMemoryEffects()
              .getWithoutLoc(IRMemLocation::ErrnoMem)
              .doesNotAccessMemory();
}

/// Whether the nest's counters move \p Address by known steps, or a selection
/// between such addresses that we can undo.
static bool mayBeAffine(const SCEV *Address, const Loop &L) {
  return !SCEVExprContains(Address, [&](const SCEV *Part) {
    auto *Unknown = dyn_cast<SCEVUnknown>(Part);
    auto *Load = Unknown ? dyn_cast<LoadInst>(Unknown->getValue()) : nullptr;
    return Load && L.contains(Load) && !L.hasLoopInvariantOperands(Load) &&
           !isa<GetElementPtrInst>(Load->getPointerOperand());
  });
}

bool isPromising(Loop &L, ScalarEvolution &SE) {
  if (!L.isInnermost() || !L.getExitingBlock() || isDone(L))
    return false;
  SmallVector<Instruction *> Accesses;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &Inst : *BB) {
      if (isOpaqueCall(Inst) || Inst.isVolatile() || Inst.isAtomic())
        return false;
      if (isa<LoadInst, StoreInst>(Inst))
        Accesses.push_back(&Inst);
    }
  bool Nested = L.getParentLoop() && L.getParentLoop()->getExitingBlock() &&
                none_of(L.getParentLoop()->blocks(), [](BasicBlock *BB) {
                  return any_of(*BB, isOpaqueCall);
                });
  bool Promising = false, Moves = false;
  SmallDenseMap<const SCEV *, const SCEV *, 8> Bases;
  for (Instruction *Access : Accesses) {
    const SCEV *Address = SE.getSCEV(getLoadStorePointerOperand(Access));
    if (!mayBeAffine(Address, L))
      return false;
    Moves |= !SE.isLoopInvariant(Address, &L);
    auto *Walk = dyn_cast<SCEVAddRecExpr>(Address);
    bool Contiguous =
        Walk && Walk->getLoop() == &L &&
        Walk->getStepRecurrence(SE) ==
            SE.getStoreSizeOfExpr(SE.getEffectiveSCEVType(Walk->getType()),
                                  getLoadStoreType(Access));
    // A nest that only fills rows in order is as good as it gets.
    Promising |= Nested && (isa<LoadInst>(Access) || !Contiguous ||
                            options::pollyFlag("polly-parallel"));
    // A single loop needs two places in one array, or one place throughout.
    Promising |=
        Bases.try_emplace(SE.getPointerBase(Address), Address).first->second !=
            Address ||
        (isa<StoreInst>(Access) && SE.isLoopInvariant(Address, &L)) ||
        any_of(Access->users(), [&](User *Next) {
          return isa<PHINode>(Next) &&
                 cast<PHINode>(Next)->getParent() == L.getHeader();
        });
  }
  return Moves && (Promising || mayJoinSweeps(L, SE));
}

Outcome screenRegion(const Region &R, LoopInfo &LI, ScalarEvolution &SE,
                     bool Bounded) {
  SmallVector<BasicBlock *> Blocks = blocksInOrder(R);
  for (BasicBlock *BB : Blocks) {
    Loop *L = LI.getLoopFor(BB);
    bool InLoop = L && R.contains(L);
    if (Bounded && InLoop && L->getHeader() == BB)
      if (Outcome Why =
              isDone(*L) ? Refusal::NothingToGain : whyPragmaForbids(*L);
          Why.refused())
        return Why;
    // A memset between the nests would turn its array into one of bytes.
    for (Instruction &Inst : *BB)
      if (Bounded && !InLoop && isa<MemIntrinsic>(Inst))
        return {Refusal::UnsupportedCode,
                "it copies or fills bytes between its loops",
                Inst.getDebugLoc()};
  }
  return Bounded ? checkLimits(R, Blocks, LI, SE) : Outcome();
}

bool wantsInvariantLoads(LoopInfo &LI, ScalarEvolution &SE) {
  return any_of(LI, [&](Loop *L) {
    return any_of(controlSlice(L->getBlocks()), [&](Instruction *Inst) {
      return isa<LoadInst>(Inst) &&
             !SE.containsAddRecurrence(SE.getSCEV(Inst->getOperand(0)));
    });
  });
}

SmallVector<CallInst *> findMathCalls(Function &F, LoopInfo &LI,
                                      const TargetLibraryInfo &TLI) {
  SmallVector<CallInst *> SetDomain, SetRange;
  for (Instruction &Inst : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&Inst);
    if (!Call || !LI.getLoopFor(Call->getParent()))
      continue;
    if (CallKind Kind = classifyCall(*Call, TLI); Kind == CallKind::SetsDomain)
      SetDomain.push_back(Call);
    else if (Kind == CallKind::SetsRange)
      SetRange.push_back(Call);
  }
  return SetDomain.size() >= SetRange.size() ? SetDomain : SetRange;
}

static Refusal translate(RejectReasonKind Kind) {
  switch (Kind) {
  case RejectReasonKind::NonAffineAccess:
  case RejectReasonKind::DifferentElementSize:
    return Refusal::NonAffineAccess;
  case RejectReasonKind::NoBasePtr:
  case RejectReasonKind::VariantBasePtr:
  case RejectReasonKind::IntToPtr:
    return Refusal::MovingBase;
  case RejectReasonKind::LoopBound:
  case RejectReasonKind::LoopHasNoExit:
  case RejectReasonKind::LoopHasMultipleExits:
    return Refusal::UnknownTripCount;
  case RejectReasonKind::Alias:
    return Refusal::MayAlias;
  default:
    return Refusal::UnsupportedCode;
  }
}

/// Polly's reason for rejecting the smallest region around \p L.
static Outcome askDetection(Loop &L, const ScopDetection &Detection) {
  Region *R = Detection.getRI()->getRegionFor(L.getHeader());
  while (R && !R->contains(&L))
    R = R->getParent();
  const RejectLog *Log = R ? Detection.lookupRejectionLog(R) : nullptr;
  if (!Log || !Log->hasErrors())
    return {};
  const RejectReason &Reason = **Log->begin();
  // Calls of other kinds than these two have been named already.
  if (Reason.getKind() == RejectReasonKind::FuncCall) {
    if (any_of(L.blocks(), [](BasicBlock *BB) {
          return any_of(*BB, IsaPred<MemIntrinsic>);
        }))
      return {Refusal::UnsupportedCode,
              "the bytes that it copies or fills are not an affine range",
              Reason.getDebugLoc()};
    return {Refusal::OpaqueCall, "it may set errno; -fno-math-errno would help",
            Reason.getDebugLoc()};
  }
  Refusal Why = translate(Reason.getKind());
  return {Why,
          Why == Refusal::UnsupportedCode
              ? "Polly's reason is " + Reason.getRemarkName()
              : "",
          Reason.getDebugLoc()};
}

Outcome explainNest(Loop &L, ScalarEvolution &SE,
                    ArrayRef<CallInst *> MathCalls,
                    const ScopDetection *Detection) {
  for (BasicBlock *BB : L.blocks())
    for (Instruction &Inst : *BB) {
      if (isOpaqueCall(Inst) && !is_contained(MathCalls, &Inst))
        return {Refusal::OpaqueCall,
                "the callee is '" + calleeName(cast<CallBase>(Inst)) + "'",
                Inst.getDebugLoc()};
    }
  for (Loop *Inner : L.getLoopsInPreorder())
    if (!Inner->getExitingBlock())
      return {Refusal::UnknownTripCount, "the loop has an early exit",
              Inner->getStartLoc()};
  Outcome Rejected = Detection ? askDetection(L, *Detection) : Outcome();
  if (Rejected.refused())
    return Rejected;
  for (Loop *Inner : L.getLoopsInPreorder())
    if (!SE.hasLoopInvariantBackedgeTakenCount(Inner))
      return {Refusal::UnknownTripCount, "", Inner->getStartLoc()};
  return Refusal::NothingToGain;
}

Outcome explainNest(Loop &L, ScalarEvolution &SE, const TargetLibraryInfo &TLI,
                    const ScopDetection *Detection) {
  SmallVector<CallInst *> MathCalls;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &Inst : *BB) {
      if (Outcome Why = admitInstruction(Inst, TLI); Why.refused())
        return Why;
      if (setsErrno(Inst, TLI))
        MathCalls.push_back(cast<CallInst>(&Inst));
    }
  return explainNest(L, SE, MathCalls, Detection);
}

} // namespace pollyforward
