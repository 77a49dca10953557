//===- Masks.cpp - Masks that the back end would build bit by bit ---------===//

#include "polly-ext/CodeGen/Masks.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace pollyforward {

bool selectWholeMask(Use &Mask) {
  auto *Old = dyn_cast<Instruction>(Mask);
  auto *Ty = dyn_cast<FixedVectorType>(Mask->getType());
  if (!Old || !Ty)
    return false;
  IRBuilder<> Builder(cast<Instruction>(Mask.getUser()));
  Value *Condition = nullptr;
  SmallVector<Constant *, 16> Lanes;
  for (unsigned Lane : seq(Ty->getNumElements())) {
    Value *Bit = findScalarElement(Old, Lane);
    bool Used = Bit != Builder.getFalse();
    if (!Bit || (Used && Condition && Bit != Condition))
      return false;
    Condition = Used ? Bit : Condition;
    Lanes.push_back(Builder.getInt1(Used));
  }
  if (!Condition || all_equal(Lanes))
    return false;
  // Frozen, so that the false lanes do not become poison with it.
  Mask = Builder.CreateSelect(Builder.CreateFreeze(Condition),
                              ConstantVector::get(Lanes),
                              Constant::getNullValue(Ty));
  RecursivelyDeleteTriviallyDeadInstructions(Old);
  return true;
}

bool selectByMasks(Loop &L, ScalarEvolution &SE) {
  // A longer loop repays a wrong prediction, and then skips what is not chosen.
  constexpr unsigned MostTrips = 4;
  SmallVector<SelectInst *> Choices;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &Inst : *BB)
      if (auto *Choice = dyn_cast<SelectInst>(&Inst);
          Choice && isa<FixedVectorType>(Inst.getType()) &&
          !Inst.getType()->isIntOrIntVectorTy(1) &&
          Choice->getCondition()->getType()->isIntegerTy() &&
          L.isLoopInvariant(Choice->getCondition()))
        Choices.push_back(Choice);
  // Another terminator may itself yield a condition.
  BasicBlock *Before = L.getLoopPredecessor();
  if (Choices.empty() || !Before || !isa<BranchInst>(Before->getTerminator()))
    return false;
  if (unsigned Trips = SE.getSmallConstantTripCount(&L);
      !Trips || Trips > MostTrips)
    return false;
  IRBuilder<> Builder(Before->getTerminator());
  // Frozen, so that all lanes choose alike even if it is undefined.
  for (SelectInst *Choice : Choices)
    Choice->setCondition(Builder.CreateVectorSplat(
        cast<VectorType>(Choice->getType())->getElementCount(),
        Builder.CreateFreeze(Choice->getCondition())));
  return true;
}

} // namespace pollyforward
