//===- Finish.cpp - Keeping LLVM's last passes to the estimate ------------===//
//
// The estimate takes the original code to be as fast as without us, and jammed
// rows to be loaded one by one. These edits, which change no operation and no
// order of accesses, make that true.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/Finish.h"
#include "polly-ext/CodeGen/Bases.h"
#include "polly-ext/CodeGen/CodeGen.h"
#include "polly-ext/CodeGen/Gathers.h"
#include "polly-ext/CodeGen/IdlePasses.h"
#include "polly-ext/CodeGen/Masks.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Prepare/Survey.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/CodeExtractor.h"

namespace pollyforward {

constexpr char StartMetadata[] = "polly-forward.start";

void markNewCode(const LoopTree &Tree, IRBuilderBase &Builder) {
  if (Tree.M.Env->Worthwhile.empty())
    return;
  Instruction *Start = Builder.CreateIntrinsic(Intrinsic::sideeffect, {});
  Start->setMetadata(StartMetadata, MDNode::get(Builder.getContext(), {}));
  noteVectorNests(Tree, *Start);
}

bool startsNewCode(const Instruction &Inst) {
  return Inst.hasMetadata(StartMetadata);
}

Instruction *findNewCode(Function &F) {
  auto Found = find_if(instructions(F), startsNewCode);
  return Found == inst_end(F) ? nullptr : &*Found;
}

/// The mark has a value on the originals.
bool isNewLoop(MDNode *Id) {
  MDNode *Done = findOptionMDForLoopID(Id, DoneAttribute);
  return Done && Done->getNumOperands() == 1;
}

bool canMove(const Instruction &Inst) {
  const auto *Call = dyn_cast<CallBase>(&Inst);
  if (!Call)
    return !isa<AllocaInst>(Inst);
  return isa<CallInst>(Call) && !Call->hasOperandBundles() &&
         !Call->isMustTailCall() && !Call->isInlineAsm() &&
         !Call->isConvergent() && !Call->cannotDuplicate() &&
         !Call->hasFnAttr(Attribute::ReturnsTwice) &&
         !is_contained({Intrinsic::stacksave, Intrinsic::stackrestore,
                        Intrinsic::returnaddress, Intrinsic::frameaddress,
                        Intrinsic::addressofreturnaddress},
                       Call->getIntrinsicID());
}

bool isReturningCall(const Instruction &Inst) {
  const auto *Call = dyn_cast<CallBase>(&Inst);
  return Call && !isa<IntrinsicInst>(Call) && !Call->doesNotReturn();
}

void dropEntryAttributes(Function &Part) {
  Part.removeFnAttr(Attribute::AlwaysInline);
  for (Attribute Each : Part.getAttributes().getFnAttrs())
    if (Each.isStringAttribute() && !isInherited(Each))
      Part.removeFnAttr(Each.getKindAsString());
}

/// Moves the code that only \p Start leads to into a function of its own. The
/// original then shares neither its frame nor its registers with it.
static void outline(Instruction &Start) {
  Function &F = *Start.getFunction();
  BasicBlock *First = Start.getParent()->splitBasicBlock(&Start);
  Start.eraseFromParent();
  DominatorTree DT(F);
  // Where the sizes have become constant, no original may be left to spare.
  if (!DT.isReachableFromEntry(First) ||
      First->getSinglePredecessor()->isEntryBlock())
    return;
  SmallVector<BasicBlock *> Blocks{First};
  for (BasicBlock &BB : F)
    if (DT.isReachableFromEntry(&BB) && DT.properlyDominates(First, &BB))
      Blocks.push_back(&BB);
  // Later passes may have copied code that follows the nest behind its loops.
  if (!all_of(Blocks, [](BasicBlock *BB) { return all_of(*BB, canMove); }))
    return;
  // The new function would not know of restrict, by which the back end moves
  // loads past stores. A single loop needs that more than it needs registers.
  if (LoopInfo LI(DT);
      any_of(F.args(), std::mem_fn(&Argument::hasNoAliasAttr)) &&
      all_of(Blocks, [&](BasicBlock *BB) {
        return LI.getLoopDepth(BB) <= LI.getLoopDepth(First) + 1;
      }))
    return;
  for (BasicBlock *BB : Blocks)
    if (isa<ReturnInst>(BB->getTerminator()))
      BB->splitBasicBlock(BB->getTerminator());
  DT.recalculate(F);
  CodeExtractor Extractor(Blocks, &DT, false, nullptr, nullptr, nullptr, false,
                          false, nullptr, "polly");
  if (!Extractor.isEligible())
    return;
  if (Function *Apart =
          Extractor.extractCodeRegion(CodeExtractorAnalysisCache(F))) {
    dropEntryAttributes(*Apart);
    Apart->addFnAttr(Attribute::NoInline);
  }
}

/// A call of a short original may take so few cycles that one jump counts.
static bool spareJump(Function &Original) {
  constexpr unsigned Short = 110;
  for (User *Each : Original.users())
    if (auto *Jump = dyn_cast<CallBase>(Each);
        Jump && Jump->hasMetadata(SmallSizesMetadata) &&
        Original.getInstructionCount() <= Short) {
      InlineFunctionInfo Unused;
      return InlineFunction(*Jump, Unused).isSuccess();
    }
  return false;
}

/// The calls of the intrinsic \p Id, in all its overloads.
static SmallVector<WeakVH> callsOf(Module &M, Intrinsic::ID Id) {
  SmallVector<WeakVH> Calls;
  for (Function &Callee : M)
    if (Callee.getIntrinsicID() == Id)
      append_range(Calls, Callee.users());
  return Calls;
}

bool finishNewCode(Module &M, ModuleAnalysisManager &MAM) {
  FunctionAnalysisManager &FAM =
      MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  bool Changed = false;
  auto InNewCode = [&](Intrinsic::ID Id,
                       function_ref<bool(IntrinsicInst &)> Edit) {
    for (Value *Each : callsOf(M, Id)) {
      auto *Call = dyn_cast_or_null<IntrinsicInst>(Each);
      Loop *L = Call ? FAM.getResult<LoopAnalysis>(*Call->getFunction())
                           .getLoopFor(Call->getParent())
                     : nullptr;
      // A planned loop of constant length may have been unrolled into another.
      Changed |= L && isNewLoop(L->getLoopID()) && Edit(*Call);
    }
  };
  InNewCode(Intrinsic::masked_gather, replaceGather);
  InNewCode(Intrinsic::masked_load, [](IntrinsicInst &Load) {
    return selectWholeMask(Load.getArgOperandUse(1));
  });
  InNewCode(Intrinsic::masked_store, [](IntrinsicInst &Store) {
    return selectWholeMask(Store.getArgOperandUse(2));
  });
  for (Function &F : M)
    if (any_of(F, [](BasicBlock &BB) {
          MDNode *Id = BB.getTerminator()->getMetadata(LLVMContext::MD_loop);
          return isNewLoop(Id) || findOptionMDForLoopID(Id, HideBasesAttribute);
        })) {
      for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
        Changed |= L->isInnermost() && isNewLoop(L->getLoopID()) &&
                   selectByMasks(*L, FAM.getResult<ScalarEvolutionAnalysis>(F));
      Changed |= hideBases(F, FAM);
    }
  for (Function &F : M)
    if (F.hasInternalLinkage())
      Changed |= spareJump(F);
  for (Value *Call : callsOf(M, Intrinsic::sideeffect))
    if (auto *Start = dyn_cast_or_null<Instruction>(Call);
        Start && startsNewCode(*Start)) {
      outline(*Start);
      Changed = true;
    }
  return Changed;
}

} // namespace pollyforward
