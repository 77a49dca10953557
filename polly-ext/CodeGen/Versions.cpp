//===- Versions.cpp - The old and the new code as two functions -----------===//

#include "polly-ext/CodeGen/Versions.h"
#include "polly-ext/CodeGen/Finish.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Report/Counts.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace pollyforward {

/// Whether a call with the same arguments can take the place of \p F's body.
static bool canForward(Function &F) {
  return is_contained({CallingConv::C, CallingConv::Fast},
                      F.getCallingConv()) &&
         !F.isVarArg() && !F.hasFnAttribute("interrupt") &&
         none_of(F.args(),
                 std::mem_fn(&Argument::hasPassPointeeByValueCopyAttr)) &&
         all_of(instructions(F), canMove);
}

/// Whether to run it twice does nothing and costs little. The original has no
/// locals, so those of the draft are ours.
static bool mayRepeat(const Instruction &Inst) {
  if (const auto *Store = dyn_cast<StoreInst>(&Inst))
    return isa<AllocaInst>(Store->getPointerOperand());
  return !Inst.mayHaveSideEffects() &&
         (!isa<CallBase>(Inst) || isa<IntrinsicInst>(Inst));
}

/// The rest of a check that fails leaves no trace.
static bool mayRestartAt(Instruction &Test) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> Back;
  FindFunctionBackedges(*Test.getFunction(), Back);
  return all_of(inverse_depth_first(Test.getParent()), [&](BasicBlock *BB) {
    return !is_contained(make_second_range(Back), BB) &&
           std::all_of(BB->begin(),
                       BB == Test.getParent() ? Test.getIterator() : BB->end(),
                       mayRepeat);
  });
}

/// Whether little is compiled twice: the nest is most of \p Original.
static bool isMostOf(const Function &Original, BranchInst &Fork) {
  constexpr size_t Few = 40;
  Function &F = *Fork.getFunction();
  DominatorTree DT(F);
  BasicBlockEdge Old(Fork.getParent(), Fork.getSuccessor(1));
  size_t Nest = 0;
  for (BasicBlock &BB : F)
    if (DT.isReachableFromEntry(&BB) && DT.dominates(Old, &BB))
      Nest += BB.size();
  return Original.getInstructionCount() <= Nest + std::max(Nest / 3, Few);
}

static Function *copyOf(Function &F, const Twine &Name) {
  ValueToValueMapTy Values;
  Function *Copy = CloneFunction(&F, Values);
  Copy->setName(Name);
  Copy->setLinkage(GlobalValue::InternalLinkage);
  Copy->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  Copy->setPrefixData(nullptr);
  Copy->setPrologueData(nullptr);
  Copy->eraseMetadataIf([](unsigned Kind, MDNode *) {
    return Kind != LLVMContext::MD_dbg && Kind != LLVMContext::MD_prof;
  });
  dropEntryAttributes(*Copy);
  return Copy;
}

/// A new block of \p From that ends it with a call of \p To.
static BasicBlock *jump(Function &From, Function &To) {
  LLVMContext &Context = From.getContext();
  IRBuilder<> Builder(BasicBlock::Create(Context, "polly.jump", &From));
  if (DISubprogram *Scope = From.getSubprogram())
    Builder.SetCurrentDebugLocation(
        DILocation::get(Context, Scope->getScopeLine(), 0, Scope));
  CallInst *Call = Builder.CreateCall(
      &To, to_vector_of<Value *>(make_pointer_range(From.args())));
  Call->setCallingConv(To.getCallingConv());
  Call->setAttributes(To.getAttributes().removeFnAttributes(Context));
  Call->setTailCall();
  if (Call->getType()->isVoidTy())
    Builder.CreateRetVoid();
  else
    Builder.CreateRet(Call);
  return Call->getParent();
}

/// Whether all that computes \p V may run when the function is entered.
static bool canHoist(Value *V, SmallPtrSetImpl<Value *> &Seen) {
  auto *Inst = dyn_cast<Instruction>(V);
  if (!Inst || !Seen.insert(V).second)
    return true;
  bool Loads = isa<LoadInst>(Inst);
  return (!Loads || (mayRepeat(*Inst) && mayRestartAt(*Inst))) &&
         ((Loads && Inst->getParent()->isEntryBlock()) ||
          isSafeToSpeculativelyExecute(Inst)) &&
         all_of(Inst->operand_values(),
                [&](Value *Operand) { return canHoist(Operand, Seen); });
}

static Value *hoist(Value *V, IRBuilderBase &Builder,
                    DenseMap<Value *, Value *> &Known) {
  auto *Inst = dyn_cast<Instruction>(V);
  if (!Inst || Known.contains(V))
    return Inst ? Known[V] : V;
  Instruction *Copy = Inst->clone();
  for (Use &Operand : Copy->operands())
    Operand = hoist(Operand, Builder, Known);
  Copy->dropUBImplyingAttrsAndMetadata();
  return Known[V] = Builder.Insert(Copy);
}

/// The multiplications in \p V, each of which needs a register.
static unsigned productsIn(Value *V) {
  auto *Inst = dyn_cast<Instruction>(V);
  if (!isa_and_nonnull<ICmpInst, MulOperator>(Inst))
    return 0;
  return isa<MulOperator>(Inst) + productsIn(Inst->getOperand(0)) +
         productsIn(Inst->getOperand(1));
}

/// Makes the \p Tests all that is left of \p F. Each conjunct has its own
/// block, so that a small size jumps at the first.
static void dispatch(Function &F, ArrayRef<Instruction *> Tests,
                     const Versions &To) {
  LLVMContext &Context = F.getContext();
  auto Before = to_vector(make_pointer_range(F));
  BasicBlock *Small = jump(F, *To.Old), *Large = jump(F, *To.New);
  Small->front().setMetadata(SmallSizesMetadata, MDNode::get(Context, {}));
  IRBuilder<> Builder(BasicBlock::Create(Context, "", &F, &F.front()));
  // Of two calls with arguments on the stack, x86 makes only one a jump.
  cast<CallInst>(Large->front()).setTailCallKind(CallInst::TCK_NoTail);
  for (Instruction *Test : Tests) {
    BasicBlock *Failed = BasicBlock::Create(Context, "", &F);
    for (Value *Rest = Test; isa<Instruction>(Rest);) {
      auto *Both = cast<BinaryOperator>(Rest);
      assert(Both->getOpcode() == Instruction::And);
      Rest = Both->getOperand(1);
      // A long product would need a frame; the new function has it anyway.
      constexpr unsigned FewProducts = 4;
      if (Both != Test && productsIn(Both->getOperand(0)) > FewProducts)
        continue;
      BasicBlock *Next = BasicBlock::Create(Context, "", &F);
      DenseMap<Value *, Value *> Known;
      Builder.CreateCondBr(
          Builder.CreateFreeze(hoist(Both->getOperand(0), Builder, Known)),
          Next, Failed, MDBuilder(Context).createUnlikelyBranchWeights());
      Builder.SetInsertPoint(Next);
    }
    Builder.CreateBr(Large);
    Builder.SetInsertPoint(Failed);
  }
  Builder.CreateBr(Small);
  DeleteDeadBlocks(Before);
}

static SmallVector<Instruction *, 2> findTests(Function &F) {
  return filter_to_vector<2>(
      make_pointer_range(instructions(F)),
      [](Instruction *Inst) { return Inst->hasMetadata(BreakEvenMetadata); });
}

/// The branch at the end of the check, if the function may start anew there.
static BranchInst *findRestart(Instruction &Test, Function &Original) {
  Instruction *Start = findNewCode(*Test.getFunction());
  BasicBlock *Last =
      Start ? Start->getParent()->getSinglePredecessor() : nullptr;
  auto *Fork = Last ? dyn_cast<BranchInst>(Last->getTerminator()) : nullptr;
  return Fork && Fork->isConditional() &&
                 Fork->getSuccessor(0) == Start->getParent() &&
                 mayRestartAt(Test) && isMostOf(Original, *Fork)
             ? Fork
             : nullptr;
}

/// Whether a call of \p F may be so short that it repays compiling it twice.
static bool hasShortCalls(const Function &F) {
  constexpr unsigned Small = 140;
  return F.getInstructionCount() <= Small &&
         none_of(instructions(F), [](const Instruction &Inst) {
           return isa<CallBase>(Inst) && !isa<IntrinsicInst>(Inst);
         });
}

/// Only large sizes reach \p F, at which such loops wait for memory.
static void keepLeftOversShort(Function &F) {
  DominatorTree DT(F);
  LoopInfo LI(DT);
  for (Loop *L : LI.getLoopsInPreorder())
    if (findOptionMDForLoop(L, LeftOverAttribute)) {
      addStringMetadataToLoop(L, "llvm.loop.interleave.count", 1);
      L->setLoopAlreadyUnrolled();
    }
}

Versions separateVersions(Function &Draft, Function &Original, size_t Nests) {
  auto Tests = findTests(Draft);
  // Code that has been through here before has marks of other nests.
  if (Tests.empty() || Tests.size() != Nests || isCounting() ||
      !canForward(Original) || !findTests(Original).empty() ||
      findNewCode(Original))
    return {};
  BranchInst *Fork =
      Nests == 1 ? findRestart(*Tests.front(), Original) : nullptr;
  SmallPtrSet<Value *, 16> Seen;
  bool Hoists =
      all_of(Tests, [&](Instruction *Test) { return canHoist(Test, Seen); });
  if (!Fork && !(Hoists && hasShortCalls(Original)))
    return {};
  Versions Result{copyOf(Original, Draft.getName() + ".original")};
  if (Fork) {
    Fork->getSuccessor(1)->removePredecessor(Fork->getParent());
    Fork->setSuccessor(1, jump(Draft, *Result.Old));
    EliminateUnreachableBlocks(Draft);
    keepLeftOversShort(Draft);
  }
  if (!Hoists)
    return Result;
  if (Fork)
    findNewCode(Draft)->eraseFromParent();
  Result.New = copyOf(Draft, Draft.getName() + ".polly");
  Result.New->addFnAttr(Attribute::NoInline);
  dispatch(Draft, Tests, Result);
  return Result;
}

} // namespace pollyforward
