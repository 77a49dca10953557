//===- Folds.cpp - Two products in one loop -------------------------------===//

#include "polly-ext/Prepare/Folds.h"
#include "polly-ext/Support/Evolution.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/Local.h"

namespace pollyforward {

/// The instructions of its block that \p Root needs, itself included.
static SmallPtrSet<Value *, 16> treeOf(Instruction &Root) {
  SmallPtrSet<Value *, 16> Tree{&Root};
  for (Instruction &Inst : reverse(*Root.getParent()))
    if (Tree.contains(&Inst) && !isa<PHINode>(Inst))
      Tree.insert_range(Inst.operand_values());
  return Tree;
}

/// Whether \p Load gives the same element for several rows or columns of \p
/// Store. A matrix that is read only once is best read by both folds together.
static bool isReused(LoadInst &Load, StoreInst &Store, const Loop &Inner,
                     ScalarEvolution &SE) {
  for (const Loop *L = Inner.getParentLoop(); L; L = L->getParentLoop())
    if (movesWith(SE.getSCEV(Store.getPointerOperand()), L) &&
        !movesWith(SE.getSCEV(Load.getPointerOperand()), L))
      return true;
  return false;
}

/// Computes \p Sum's next value at the start of the block. All its instructions
/// run in any case, and no load passes a store that may change it.
static bool separate(PHINode &Sum, StoreInst &Store, const Loop &L,
                     FunctionState &State) {
  BasicBlock &Body = *L.getHeader();
  auto *Next = dyn_cast<Instruction>(Sum.getIncomingValueForBlock(&Body));
  if (!Next || Next->getParent() != &Body || isa<PHINode>(Next))
    return false;
  auto Summed = treeOf(*Next), Stored = treeOf(Store);
  if (!Summed.contains(&Sum) || Stored.contains(&Sum))
    return false;
  SmallVector<Instruction *> Own;
  LoadInst *Shared = nullptr;
  for (Instruction &Inst : make_range(Body.getFirstNonPHIIt(), Body.end())) {
    if (!Summed.contains(&Inst))
      continue;
    auto *Load = dyn_cast<LoadInst>(&Inst);
    if (Load ? Store.comesBefore(Load) &&
                   !State.AA.isNoAlias(MemoryLocation::get(Load),
                                       MemoryLocation::get(&Store))
             : !isSafeToSpeculativelyExecute(&Inst) || isa<FreezeInst>(Inst) ||
                   Inst.mayReadFromMemory())
      return false;
    if (Load && Stored.contains(Load) && isReused(*Load, Store, L, State.SE))
      Shared = Load;
    Own.push_back(&Inst);
  }
  if (!Shared || !State.Log.admit({ActionKind::ForwardLoad, Shared}))
    return false;
  State.SE.forgetTopmostLoop(&L);
  BasicBlock::iterator Start = Body.getFirstNonPHIIt();
  DenseMap<Value *, Value *> Copies;
  for (Instruction *Inst : Own) {
    Instruction *Copy = Inst->clone();
    for (Use &Operand : Copy->operands())
      Operand = Copies.lookup_or(Operand, Operand.get());
    Copy->insertBefore(Start);
    Copies[Inst] = Copy;
  }
  Next->replaceAllUsesWith(Copies[Next]);
  RecursivelyDeleteTriviallyDeadInstructions(Next);
  return true;
}

bool separateFolds(FunctionState &State) {
  bool Changed = false;
  for (Loop *L : State.LI.getLoopsInPreorder()) {
    if (L->getNumBlocks() != 1 || L->getLoopDepth() < 3)
      continue;
    BasicBlock &Body = *L->getHeader();
    auto Effects =
        filter_to_vector(make_pointer_range(Body), [](Instruction *Inst) {
          return Inst->mayHaveSideEffects();
        });
    auto *Store =
        Effects.size() == 1 ? dyn_cast<StoreInst>(Effects[0]) : nullptr;
    if (Store && Store->isSimple() &&
        movesWith(State.SE.getSCEV(Store->getPointerOperand()), L))
      Changed |= any_of(Body.phis(), [&](PHINode &Sum) {
        return separate(Sum, *Store, *L, State);
      });
  }
  return Changed;
}

} // namespace pollyforward
