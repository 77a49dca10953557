//===- Gathers.cpp - Gathers for which plain loads are faster -------------===//

#include "polly-ext/CodeGen/Gathers.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace pollyforward {

/// Whether each lane of \p V can be had without going through a vector.
static bool hasScalarLanes(Value *V) {
  auto *Ty = dyn_cast<FixedVectorType>(V->getType());
  if (!Ty || all_of(seq(Ty->getNumElements()),
                    [&](unsigned Lane) { return findScalarElement(V, Lane); }))
    return true;
  return isa<BinaryOperator, GetElementPtrInst, SExtInst, ZExtInst>(V) &&
         all_of(cast<User>(V)->operand_values(), hasScalarLanes);
}

/// Computes it where the vector is computed.
static Value *scalarLane(Value *V, unsigned Lane) {
  if (!V->getType()->isVectorTy())
    return V;
  if (Value *Element = findScalarElement(V, Lane))
    return Element;
  Instruction *Copy = cast<Instruction>(V)->clone();
  Copy->mutateType(V->getType()->getScalarType());
  for (Use &Operand : Copy->operands())
    Operand = scalarLane(Operand, Lane);
  Copy->insertBefore(cast<Instruction>(V)->getIterator());
  return Copy;
}

/// The SLP vectoriser takes a gather for cheaper than the loads that it
/// replaces. For the few rows of a register block it is several times as slow.
static Value *loadEachLane(IRBuilderBase &Builder, FixedVectorType *Ty,
                           Value *Addresses, Align Known) {
  Value *Result = PoisonValue::get(Ty);
  for (unsigned Lane : seq(Ty->getNumElements()))
    Result = Builder.CreateInsertElement(
        Result,
        Builder.CreateAlignedLoad(Ty->getElementType(),
                                  scalarLane(Addresses, Lane), Known),
        Lane);
  return Result;
}

/// If no lane needs the element, a slot on the stack is read in its place.
static Value *loadOnce(IRBuilderBase &Builder, FixedVectorType *Ty,
                       Value *Address, Value *Mask, Align Known) {
  BasicBlock &Entry = Builder.GetInsertBlock()->getParent()->getEntryBlock();
  AllocaInst *Spare =
      IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Ty->getElementType());
  Spare->setAlignment(Known);
  Value *From = Builder.CreateSelect(
      Builder.CreateOrReduce(Builder.CreateFreeze(Mask)), Address, Spare);
  cast<Instruction>(From)->setMetadata(LLVMContext::MD_unpredictable,
                                       MDNode::get(Ty->getContext(), {}));
  return Builder.CreateVectorSplat(
      Ty->getNumElements(),
      Builder.CreateAlignedLoad(Ty->getElementType(), From, Known));
}

bool replaceGather(IntrinsicInst &Gather) {
  auto *Ty = dyn_cast<FixedVectorType>(Gather.getType());
  Value *Addresses = Gather.getArgOperand(0), *Mask = Gather.getArgOperand(1);
  if (!Ty)
    return false;
  IRBuilder<> Builder(&Gather);
  Align Known = Gather.getParamAlign(0).valueOrOne();
  Value *Result = nullptr;
  if (auto *Fixed = dyn_cast<Constant>(Mask)) {
    if (Fixed->isAllOnesValue() && hasScalarLanes(Addresses))
      Result = loadEachLane(Builder, Ty, Addresses, Known);
  } else if (Value *One = getSplatValue(Addresses);
             One && One->getType() == Builder.getPtrTy()) {
    Result = loadOnce(Builder, Ty, One, Mask, Known);
    if (Value *Otherwise = Gather.getArgOperand(2);
        !isa<PoisonValue>(Otherwise))
      Result = Builder.CreateSelect(Mask, Result, Otherwise);
  }
  if (!Result)
    return false;
  Gather.replaceAllUsesWith(Result);
  Gather.eraseFromParent();
  RecursivelyDeleteTriviallyDeadInstructions(Addresses);
  return true;
}

} // namespace pollyforward
