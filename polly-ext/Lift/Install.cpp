//===- Install.cpp - Moving generated code into the real function ---------===//
//
// The code on entry gives the stand-ins their values. If it, or the run-time
// check after it, fails, nothing has been stored and the source's own nest
// runs.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Lift/Calculator.h"
#include "polly-ext/Lift/CleanNest.h"
#include "polly-ext/Prepare/Lifetimes.h"
#include "polly-ext/Prepare/Survey.h"
#include "polly-ext/Report/Counts.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

namespace pollyforward {

/// Takes away what was there only for the model.
void CleanNest::finishCode(ArrayRef<Function *> Workers) {
  for (auto [Signature, Callee] : Irregular)
    for (User *Each : make_early_inc_range(Callee->users())) {
      auto *Call = cast<CallInst>(Each);
      IRBuilder<> IR(Call);
      Value *Address = Call->getArgOperand(0);
      Align Alignment(
          cast<ConstantInt>(Call->getArgOperand(1))->getZExtValue());
      Value *Result =
          Call->arg_size() == 2
              ? IR.CreateAlignedLoad(Call->getType(), Address, Alignment)
              : Call->getArgOperand(2);
      if (Call->arg_size() > 2)
        IR.CreateAlignedStore(Result, Address, Alignment);
      Call->replaceAllUsesWith(Result);
      Call->eraseFromParent();
    }
  for (Function *Each : concat<Function *const>(ArrayRef(Code), Workers))
    for (Instruction &Inst : make_early_inc_range(instructions(Each)))
      if (Inst.hasMetadata(OnDataMark)) {
        Inst.replaceAllUsesWith(Inst.getOperand(0));
        Inst.eraseFromParent();
      }
}

/// Emits into the open block \p From. Returns the open block in which all has
/// gone well; the others lead to \p Original.
BasicBlock *CleanNest::emitEntry(BasicBlock *From, BasicBlock *Original) {
  IRBuilder<> IR(From);
  DebugLoc Loc = R.Top->getStartLoc();
  IR.SetCurrentDebugLocation(Loc);
  DenseMap<unsigned, Value *> Fetched;
  // The source need not have defined what it does not use.
  auto Defined = [&](Value *V) {
    return isGuaranteedNotToBeUndefOrPoison(V) ? V : IR.CreateFreeze(V);
  };
  auto Raw = [&](unsigned Index) {
    Value *&V = Fetched[Index];
    assert((V || R.Symbols[Index].Kind == Symbol::Input) && "not loaded yet");
    return V = V ? V : Defined(R.Symbols[Index].V);
  };
  Calculator Compute(IR, R.Symbols, [&](unsigned Index) {
    return R.Symbols[Index].isPointer()
               ? IR.CreatePtrToInt(Raw(Index), IR.getInt64Ty())
               : IR.CreateSExt(Raw(Index), IR.getInt64Ty());
  });
  auto Pointer = [&](const Polynomial &P) {
    unsigned Base = *R.Symbols.baseOf(P);
    Value *Offset = Compute.evaluate(P - atom(Base)).V;
    return Offset == IR.getInt64(0) ? Raw(Base)
                                    : IR.CreatePtrAdd(Raw(Base), Offset);
  };
  Value *Passed = IR.getTrue();
  auto Branch = [&] {
    Passed = IR.CreateAnd(Passed, Compute.wasExact());
    if (Passed == IR.getTrue())
      return;
    countFailure(IR, Passed, userLocation(Loc),
                 "a size, a step or a check was not as usual");
    BasicBlock *Next =
        BasicBlock::Create(IR.getContext(), "polly.entry", &State.F, Original);
    IR.CreateCondBr(std::exchange(Passed, IR.getTrue()), Next, Original);
    IR.SetInsertPoint(Next);
  };
  for (const EntryStep &Step : R.Entry) {
    Passed = IR.CreateAnd(Compute.evaluate(Step.Holds), Passed);
    if (!Step.Load)
      continue;
    Value *Address = Pointer(Step.Address);
    if (!Step.Harmless)
      Branch();
    // Where the source might not load, it promises no alignment either.
    Type *Ty = Step.Load->getType();
    Fetched[*asMultiple(R.Symbols.content(Step.Address, Ty))] =
        Defined(IR.CreateAlignedLoad(
            Ty, Address, Step.Harmless ? Align(1) : Step.Load->getAlign()));
  }
  for (auto &[StandIn, Meaning] : StandIns) {
    auto &[P, As] = Meaning;
    if (As == Role::Pointer) {
      StandIn->replaceAllUsesWith(Pointer(P));
      continue;
    }
    Number Value = Compute.evaluate(P);
    if (As == Role::Parameter && Value.Bits > ParameterBits) {
      uint64_t Most = uint64_t{1} << ParameterBits;
      Passed = IR.CreateAnd(
          IR.CreateICmpULE(IR.CreateAdd(Value.V, IR.getInt64(Most)),
                           IR.getInt64(2 * Most)),
          Passed);
    }
    StandIn->replaceAllUsesWith(Value.V);
  }
  Branch();
  return IR.GetInsertBlock();
}

bool CleanNest::canInstall() const {
  return all_of(StandIns,
                [&](const auto &Each) {
                  return R.isAvailable(Each.second.first);
                }) &&
         R.isAvailable(R.Entry.back().Holds);
}

void CleanNest::discard(ArrayRef<Function *> Workers) {
  FAM.clear(*Code, Code->getName());
  Code->deleteBody();
  for (Function *Worker : Workers) {
    FAM.clear(*Worker, Worker->getName());
    Worker->eraseFromParent();
  }
}

void CleanNest::install(BranchInst &Fork, ArrayRef<Function *> Workers) {
  Function &Real = State.F;
  LLVMContext &Context = Real.getContext();
  Loop &Top = *R.Top;
  FAM.clear(*Code, Code->getName());
  BasicBlock *Declined = BasicBlock::Create(Context, "polly.declined", Code);
  auto *Unfinished = new UnreachableInst(Context, Declined);
  Fork.getSuccessor(1)->removePredecessor(Fork.getParent(), true);
  Fork.setSuccessor(1, Declined);
  EliminateUnreachableBlocks(*Code, nullptr, true);
  finishCode(Workers);

  removeLifetimeMarkers(Top.getBlocks());
  for (Loop *L : Top.getLoopsInPreorder())
    addStringMetadataToLoop(L, DoneAttribute, 1);
  BasicBlock *Before =
      InsertPreheaderForLoop(&Top, &State.DT, &State.LI, nullptr, false);
  BasicBlock *Original =
      Before->splitBasicBlock(Before->getTerminator(), "polly.original");
  Before->getTerminator()->eraseFromParent();
  BranchInst::Create(&Code->getEntryBlock(), emitEntry(Before, Original));
  ReplaceInstWithInst(Unfinished, BranchInst::Create(Original));

  for (auto [V, StandIn] : Inputs) {
    StandIn->replaceAllUsesWith(V);
    StandIn->eraseFromParent();
  }
  for (auto &[StandIn, Meaning] : StandIns)
    StandIn->eraseFromParent();
  for (Instruction &Inst : make_early_inc_range(Code->getEntryBlock()))
    if (isa<AllocaInst>(Inst))
      Inst.moveBefore(Real.getEntryBlock().begin());

  BasicBlock *Done = &*find_if(*Code, [](BasicBlock &BB) {
    return isa<ReturnInst>(BB.getTerminator());
  });
  ReplaceInstWithInst(Done->getTerminator(), BranchInst::Create(R.Exit));
  for (PHINode &Phi : R.Exit->phis()) {
    Value *Result =
        Phi.getIncomingValueForBlock(R.Loops.front().second.Exiting);
    Instruction *Holder = Results.lookup(dyn_cast<Instruction>(Result));
    Phi.addIncoming(Holder ? Holder->getOperand(0) : Result, Done);
  }
  Real.splice(Original->getIterator(), Code);
  for (auto [Inst, Holder] : Results) {
    SSAUpdater Either;
    Either.Initialize(Inst->getType(), Inst->getName());
    Either.AddAvailableValue(Inst->getParent(), Inst);
    Either.AddAvailableValue(Done, Holder->getOperand(0));
    for (Use &Later : make_early_inc_range(Inst->uses()))
      if (!Top.contains(cast<Instruction>(Later.getUser())))
        Either.RewriteUse(Later);
    Holder->eraseFromParent();
  }
}

} // namespace pollyforward
