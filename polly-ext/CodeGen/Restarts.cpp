//===- Restarts.cpp - Where a function may start anew ---------------------===//

#include "polly-ext/CodeGen/Restarts.h"
#include "polly-ext/CodeGen/Finish.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace pollyforward {

BasicBlock *jump(Function &From, Function &To) {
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

/// Whether to run it twice does nothing and costs little. The original has no
/// locals, so those of the draft are ours.
static bool mayRepeat(const Instruction &Inst) {
  if (const auto *Store = dyn_cast<StoreInst>(&Inst))
    return isa<AllocaInst>(Store->getPointerOperand());
  return !Inst.mayHaveSideEffects() &&
         (!isa<CallBase>(Inst) || isa<IntrinsicInst>(Inst));
}

bool Restarts::isEarly(const Instruction &Inst) const {
  const BasicBlock *BB = Inst.getParent();
  return all_of(predecessors(BB),
                [&](const BasicBlock *From) { return Early.contains(From); }) &&
         std::all_of(BB->begin(), std::next(Inst.getIterator()), mayRepeat);
}

Restarts::Restarts(Function &Draft, ArrayRef<Instruction *> Tests)
    : Draft(Draft) {
  // A loop's header comes before its latch, so it is never early.
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&Draft))
    if (isEarly(*BB->getTerminator()))
      Early.insert(BB);
  auto Starts =
      filter_to_vector(make_pointer_range(instructions(Draft)),
                       [](auto *Inst) { return startsNewCode(*Inst); });
  SmallPtrSet<BasicBlock *, 32> Useful;
  for (Instruction *Start : Starts)
    Useful.insert_range(inverse_depth_first(Start->getParent()));
  auto Add = [&](Instruction *End, unsigned Way) {
    if (!Useful.contains(End->getSuccessor(Way)))
      Edges.insert({End, Way});
  };
  for (BasicBlock &BB : Draft)
    for (unsigned Way : seq(Early.contains(&BB) ? succ_size(&BB) : 0))
      Add(BB.getTerminator(), Way);

  // The rest of a check that fails leaves no trace.
  DominatorTree DT(Draft);
  assert(Starts.size() == Tests.size());
  for (Instruction *Start : Starts) {
    BasicBlock *Last = Start->getParent()->getSinglePredecessor();
    auto *Fork = Last ? dyn_cast<BranchInst>(Last->getTerminator()) : nullptr;
    auto Before = filter_to_vector(Tests, [&](Instruction *Test) {
      return Fork && DT.dominates(Test, Fork);
    });
    if (Before.size() == 1 && isEarly(*Before.front()) &&
        Fork->isConditional() && Fork->getSuccessor(0) == Start->getParent())
      Add(Fork, 1);
    Covered &= Edges.contains({Fork, 1});
  }
}

size_t Restarts::spares() const {
  SmallSetVector<BasicBlock *, 32> Kept;
  Kept.insert(&Draft.getEntryBlock());
  for (unsigned Next = 0; Next < Kept.size(); ++Next)
    for (auto [Way, To] : enumerate(successors(Kept[Next])))
      if (!Edges.contains({Kept[Next]->getTerminator(), Way}))
        Kept.insert(To);
  size_t Count = 0;
  for (BasicBlock *BB : depth_first(&Draft))
    Count += Kept.contains(BB) ? 0 : BB->size();
  return Count;
}

void Restarts::leadTo(Function &Original) const {
  BasicBlock *Anew = jump(Draft, Original);
  for (auto [End, Way] : Edges) {
    End->getSuccessor(Way)->removePredecessor(End->getParent(), true);
    End->setSuccessor(Way, Anew);
  }
  EliminateUnreachableBlocks(Draft, nullptr, true);
}

} // namespace pollyforward
