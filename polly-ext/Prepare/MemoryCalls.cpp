//===- MemoryCalls.cpp - memset and memcpy as loops over elements ---------===//
//
// Polly models these calls byte by byte, which costs the array its element
// type and its shape. A loop of stores of the same bytes does not.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Prepare/MemoryCalls.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Prepare/Expansion.h"
#include "llvm/Analysis/ScalarEvolutionDivision.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace pollyforward {

/// The type in which the function's loops access the array behind \p Pointer.
static Type *elementType(Value *Pointer, FunctionState &State) {
  const SCEV *Base = State.SE.getPointerBase(State.SE.getSCEV(Pointer));
  for (Instruction &Inst : instructions(State.F))
    if (Value *Address = getLoadStorePointerOperand(&Inst))
      if (State.LI.getLoopFor(Inst.getParent()) &&
          State.SE.getPointerBase(State.SE.getSCEV(Address)) == Base)
        return getLoadStoreType(&Inst);
  return nullptr;
}

/// \p Bytes as a number of elements, in a form that Polly finds affine.
static const SCEV *countElements(const SCEV *Bytes, uint64_t Size,
                                 ScalarEvolution &SE) {
  const SCEV *Divisor = SE.getConstant(Bytes->getType(), Size);
  const SCEV *Count = nullptr, *Rest = nullptr;
  SCEVDivision::divide(SE, Bytes, Divisor, &Count, &Rest);
  if (!Rest->isZero())
    return nullptr;
  // The quotient is right only modulo the width. If Count * Size cannot wrap,
  // it is exact or else negative, and no object is as large as that.
  unsigned Room = Bytes->getType()->getIntegerBitWidth() - Log2_64(Size);
  return SE.getSignedRange(Count).getMinSignedBits() <= Room
             ? Count
             : SE.getUDivExpr(Bytes, Divisor);
}

bool expandMemoryCall(MemIntrinsic &Call, FunctionState &State) {
  auto *Fill = dyn_cast<MemSetInst>(&Call);
  auto *Copy = dyn_cast<MemCpyInst>(&Call);
  if (Call.isVolatile() || Call.isForceInlined() ||
      (Fill ? !isa<ConstantInt>(Fill->getValue()) : !Copy))
    return false;
  Type *Ty = elementType(Call.getRawDest(), State);
  if (!Ty && Copy)
    Ty = elementType(Copy->getRawSource(), State);
  const DataLayout &DL = State.F.getDataLayout();
  if (!Ty || !(Ty->isIntegerTy() || Ty->isFloatTy() || Ty->isDoubleTy()) ||
      !isExactType(Ty, State.F) ||
      Ty->getPrimitiveSizeInBits() != DL.getTypeAllocSizeInBits(Ty))
    return false;
  // A struct may hold pointers or padding, which only a byte copy preserves.
  uint64_t Size = DL.getTypeAllocSize(Ty);
  const SCEV *Bytes = State.SE.getTruncateOrZeroExtend(
      State.SE.getSCEV(Call.getLength()),
      DL.getIndexType(Call.getRawDest()->getType()));
  const SCEV *Count = countElements(Bytes, Size, State.SE);
  SCEVExpander Expander(State.SE, "polly.count");
  if (!Count ||
      (Copy && isa<SCEVConstant>(Count) &&
       !Call.hasMetadata(LLVMContext::MD_tbaa)) ||
      !mayExpand(Count, Expander) || !Expander.isSafeToExpandAt(Count, &Call) ||
      !State.Log.admit({ActionKind::ExpandCall, &Call}))
    return false;
  Value *Trips = Expander.expandCodeFor(Count, nullptr, &Call);

  // Guard -> Body (a loop) -> Rest
  BasicBlock *Guard = Call.getParent();
  BasicBlock *Body = SplitBlock(Guard, &Call, &State.DT, &State.LI);
  BasicBlock *Rest = SplitBlock(Body, &Call, &State.DT, &State.LI);
  Guard->getTerminator()->eraseFromParent();
  Body->getTerminator()->eraseFromParent();
  IRBuilder<> Builder(Guard);
  Builder.SetCurrentDebugLocation(Call.getDebugLoc());
  Value *Zero = ConstantInt::get(Trips->getType(), 0);
  Builder.CreateCondBr(Builder.CreateICmpSGT(Trips, Zero), Body, Rest);
  Builder.SetInsertPoint(Body);
  PHINode *Index = Builder.CreatePHI(Trips->getType(), 2);
  Value *Element = nullptr;
  if (Fill)
    Element = Builder.CreateBitCast(
        Builder.getInt(APInt::getSplat(
            8 * Size, cast<ConstantInt>(Fill->getValue())->getValue())),
        Ty);
  else
    Element = Builder.CreateAlignedLoad(
        Ty, Builder.CreateInBoundsGEP(Ty, Copy->getRawSource(), Index),
        commonAlignment(Copy->getSourceAlign().valueOrOne(), Size));
  Builder.CreateAlignedStore(
      Element, Builder.CreateInBoundsGEP(Ty, Call.getRawDest(), Index),
      commonAlignment(Call.getDestAlign().valueOrOne(), Size));
  Value *Next = Builder.CreateAdd(Index, ConstantInt::get(Trips->getType(), 1),
                                  "", true, true);
  Index->addIncoming(Zero, Guard);
  Index->addIncoming(Next, Body);
  Builder.CreateCondBr(Builder.CreateICmpSLT(Next, Trips), Body, Rest);
  Call.eraseFromParent();

  State.DT.changeImmediateDominator(Rest, Guard);
  Loop *New = State.LI.AllocateLoop();
  if (Loop *Outer = State.LI.getLoopFor(Guard))
    Outer->addChildLoop(New);
  else
    State.LI.addTopLevelLoop(New);
  State.LI.changeLoopFor(Body, New);
  New->addBlockEntry(Body);
  State.SE.forgetBlockAndLoopDispositions();
  return true;
}

bool expandMemoryCalls(FunctionState &State) {
  SmallVector<MemIntrinsic *> Calls;
  for (BasicBlock *BB : State.blocksInLoops())
    for (Instruction &Inst : *BB)
      if (auto *Call = dyn_cast<MemIntrinsic>(&Inst))
        Calls.push_back(Call);
  bool Changed = false;
  for (MemIntrinsic *Call : Calls)
    Changed |= expandMemoryCall(*Call, State);
  return Changed;
}

} // namespace pollyforward
