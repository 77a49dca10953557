//===- BuildControl.cpp - A clean nest's loops and branches ---------------===//

#include "polly-ext/Lift/Builder.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace pollyforward {

/// Hands the PHIs of \p To their values, and starts its counter.
void CleanNest::Builder::leave(BasicBlock *From, BasicBlock *To) {
  if (!R.Top->contains(To))
    return;
  for (PHINode &Phi : To->phis())
    if (R.Live.contains(&Phi) && !R.Computed.contains(&Phi) &&
        !Sums.contains(&Phi))
      IR.CreateStore(get(Phi.getIncomingValueForBlock(From)), slot(&Phi, 1));
  if (Loop *L = LI.getLoopFor(To); L->getHeader() == To && !L->contains(From))
    IR.CreateStore(IR.getInt64(0), counter(R.Loops[L].Digits.front().Counter));
}

BasicBlock *CleanNest::Builder::target(BasicBlock *From, BasicBlock *To) {
  Loop *Entered = LI.getLoopFor(To);
  if (!R.Top->contains(To))
    return After;
  if (Entered->getHeader() == To && !Entered->contains(From) &&
      Wrappers.contains(Entered))
    return Wrappers[Entered].first;
  return Nest.Blocks[To];
}

/// Polly drops the runs of a loop that would not end. That is simplest where
/// the entry tests the bound, but elsewhere the test is on the model's own
/// runs.
Value *CleanNest::Builder::goesOn(Value *Now, const Digit &Each) {
  return IR.CreateICmp(R.Symbols.varies(Each.Last) ? CmpInst::ICMP_SLT
                                                   : CmpInst::ICMP_NE,
                       Now, emit(Each.Last, true));
}

void CleanNest::Builder::emitTerminator(BasicBlock *BB) {
  Instruction *Old = BB->getTerminator(), *New = nullptr;
  IR.SetCurrentDebugLocation(Old->getDebugLoc());
  Loop *L = LI.getLoopFor(BB);
  const CountedLoop &Counted = R.Loops[L];
  const Digit &Inner = Counted.Digits.back();
  SmallVector<BasicBlock *, 2> Next = R.successorsOf(BB);
  for (BasicBlock *To : Next)
    leave(BB, To);
  if (BB == Counted.Exiting) {
    bool Stays = L->contains(Next.front());
    Value *Goes = Counted.Continues
                      ? emit(*Counted.Continues, true)
                      : goesOn(emitSymbol(Inner.Counter, true), Inner);
    New = IR.CreateCondBr(Goes, target(BB, Next[!Stays]),
                          Wrappers.contains(L) ? Wrappers[L].second
                                               : target(BB, Next[Stays]));
  } else if (Next.size() == 1) {
    New = IR.CreateBr(target(BB, Next.front()));
  } else if (auto Found = R.Branches.find(BB); Found != R.Branches.end()) {
    New = IR.CreateCondBr(emit(Found->second, true), target(BB, Next[0]),
                          target(BB, Next[1]));
  } else {
    auto *OnData =
        IR.Insert(new FreezeInst(get(getConditionFromTerminator(Old))));
    OnData->setMetadata(OnDataMark, MDNode::get(IR.getContext(), {}));
    New = IR.Insert(Old->clone());
    New->setOperand(0, OnData);
    for (unsigned Index : seq(New->getNumSuccessors()))
      New->setSuccessor(Index, target(BB, Old->getSuccessor(Index)));
  }
  New->copyMetadata(*Old, LLVMContext::MD_loop);
  if (BB == L->getLoopLatch()) {
    IR.SetInsertPoint(New);
    IR.CreateStore(IR.CreateAdd(emitSymbol(Inner.Counter, true), IR.getInt64(1),
                                "", true, true),
                   counter(Inner.Counter));
  }
}

void CleanNest::Builder::emitStretch(const Stretch &Each) {
  auto Body = [&](bool InInterior) {
    for (BasicBlock *BB : Each.Blocks) {
      for (Instruction &Inst : drop_end(*BB))
        if (R.Live.contains(&Inst))
          emitInstruction(Inst, InInterior);
      if (BB != Each.Blocks.back())
        leave(BB, R.successorsOf(BB).front());
    }
  };
  IR.SetInsertPoint(Nest.Blocks[Each.Blocks.front()]);
  if (Each.Interior) {
    BasicBlock *Interior = newBlock(), *Border = newBlock(), *Join = newBlock();
    IR.CreateCondBr(emit(*Each.Interior, true), Interior, Border);
    for (BasicBlock *Part : {Interior, Border}) {
      IR.SetInsertPoint(Part);
      Body(Part == Interior);
      IR.CreateBr(Join);
    }
    Nest.Borders.push_back(Border);
    IR.SetInsertPoint(Join);
  } else {
    Body(false);
  }
  emitTerminator(Each.Blocks.back());
}

/// Builds the loops over all digits of \p L but the last.
void CleanNest::Builder::wrapInDigits(const Loop *L,
                                      const CountedLoop &Counted) {
  auto [Start, End] = Wrappers[L];
  BasicBlock *Out =
      target(Counted.Exiting,
             *find_if(successors(Counted.Exiting),
                      [&](BasicBlock *To) { return !L->contains(To); }));
  IR.SetCurrentDebugLocation(L->getStartLoc());
  for (auto [Outer, Inner] : zip(Counted.Digits, drop_begin(Counted.Digits))) {
    bool Innermost = &Inner == &Counted.Digits.back();
    BasicBlock *Inside = Innermost ? Nest.Blocks[L->getHeader()] : newBlock();
    BasicBlock *Latch = Innermost ? End : newBlock();
    IR.SetInsertPoint(Start);
    IR.CreateStore(IR.getInt64(0), counter(Inner.Counter));
    IR.CreateBr(Inside);
    IR.SetInsertPoint(Latch);
    Value *Now = emitSymbol(Outer.Counter, true);
    IR.CreateStore(IR.CreateAdd(Now, IR.getInt64(1), "", true, true),
                   counter(Outer.Counter));
    IR.CreateCondBr(goesOn(Now, Outer), Start, Out)
        ->copyMetadata(*L->getLoopLatch()->getTerminator(),
                       LLVMContext::MD_loop);
    Start = Inside;
    Out = Latch;
  }
}

void CleanNest::Builder::build() {
  BasicBlock *Entry = newBlock(), *Before = newBlock();
  IR.SetInsertPoint(Entry);
  IR.CreateBr(Before);
  for (const Stretch &Each : Arrays.Stretches) {
    BasicBlock *Head = newBlock();
    for (BasicBlock *BB : Each.Blocks)
      Nest.Blocks[BB] = Head;
  }
  for (const auto &[L, Counted] : R.Loops)
    if (Counted.Digits.size() > 1 && Nest.Blocks.contains(L->getHeader()))
      Wrappers[L] = {newBlock(), newBlock()};
  After = newBlock();
  for (const LaidOutArray &Array : Arrays.Arrays) {
    Value *Source = R.Symbols[Array.Base].V;
    std::string Name =
        nameOf(Source ? Source : Arrays.Places[Array.Places.front()].Inst);
    erase_if(Name, [](char Each) { return Each == '[' || Each == ']'; });
    // Each array has a base of its own, even where two start at one address.
    Nest.Bases.push_back(Nest.newStandIn(IR.getPtrTy(), Name));
    Nest.StandIns.push_back({Nest.Bases.back(), {Array.Start, Role::Pointer}});
  }
  Nest.Touches.resize(Arrays.Places.size());

  IR.SetInsertPoint(Before);
  BasicBlock *Header = R.Top->getHeader(),
             *Outside = R.Top->getLoopPredecessor();
  for (const Accumulator &Sum : findAccumulators(R)) {
    AllocaInst *Element = allocate(Sum.Top->getType(), nameOf(Sum.Top));
    IR.CreateStore(get(Sum.Top->getIncomingValueForBlock(Outside)), Element);
    for (Instruction *Member : Sum.Members)
      Sums[Member] = Element;
  }
  leave(Outside, Header);
  Nest.Header = target(Outside, Header);
  IR.CreateBr(Nest.Header);
  for (const Stretch &Each : Arrays.Stretches)
    emitStretch(Each);
  for (const auto &[L, Counted] : R.Loops)
    if (Wrappers.contains(L))
      wrapInDigits(L, Counted);

  IR.SetInsertPoint(After);
  for (auto &[Inst, Last] : R.Results)
    Nest.Results[Inst] = IR.Insert(
        new FreezeInst(Last ? emitAs(*Last, Inst->getType()) : get(Inst)));
  IR.CreateRetVoid();
  DominatorTree Dominators(*Nest.Code);
  PromoteMemToReg(Slots, Dominators);
}

} // namespace pollyforward
