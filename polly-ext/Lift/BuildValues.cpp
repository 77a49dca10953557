//===- BuildValues.cpp - A clean nest's values and accesses ---------------===//

#include "polly-ext/Lift/Builder.h"
#include "polly-ext/Lift/Calculator.h"
#include "polly-ext/Model/Gate.h"

namespace pollyforward {

AllocaInst *CleanNest::Builder::allocate(Type *Ty, const Twine &Name) {
  BasicBlock &Entry = Nest.Code->getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Ty, nullptr, Name);
}

AllocaInst *CleanNest::Builder::slot(Value *V, unsigned Purpose) {
  AllocaInst *&Slot = ValueSlots[{V, Purpose}];
  if (!Slot)
    Slot = Slots.emplace_back(allocate(V->getType(), nameOf(V)));
  return Slot;
}

AllocaInst *CleanNest::Builder::counter(unsigned Index) {
  AllocaInst *&Slot = Counters[Index];
  if (!Slot)
    Slot = Slots.emplace_back(allocate(IR.getInt64Ty()));
  return Slot;
}

Value *CleanNest::Builder::get(Value *V) {
  auto *Inst = dyn_cast<Instruction>(V);
  if (Inst && R.Top->contains(Inst)) {
    assert(R.Live.contains(Inst));
    if (auto Found = R.Computed.find(Inst);
        Found != R.Computed.end() && !R.Symbols.varies(Found->second))
      return emitAs(Found->second, V->getType());
    AllocaInst *Sum = Sums.lookup(V);
    return IR.CreateLoad(V->getType(), Sum ? Sum : slot(V));
  }
  if (!Inst && !isa<Argument>(V))
    return V;
  Instruction *&Input = Nest.Inputs[V];
  if (!Input)
    Input = Nest.newStandIn(V->getType(), nameOf(V));
  return Input;
}

void CleanNest::Builder::set(Instruction &Inst, Value *V) {
  AllocaInst *Sum = Sums.lookup(&Inst);
  IR.CreateStore(V, Sum ? Sum : slot(&Inst));
}

Value *CleanNest::Builder::emitSymbol(unsigned Index, bool ForModel) {
  const Symbol &S = R.Symbols[Index];
  if (S.Kind == Symbol::Counter)
    return IR.CreateLoad(IR.getInt64Ty(), counter(Index));
  if (S.Kind == Symbol::Data)
    return IR.CreateSExt(get(S.V), IR.getInt64Ty());
  assert(S.Kind == Symbol::Quotient || S.Kind == Symbol::Choice);
  Value *A = emit(S.A, ForModel), *B = emit(S.B, ForModel);
  // What is divided in the nest has the need not to be negative.
  if (S.Kind == Symbol::Quotient)
    return IR.CreateSDiv(A, B);
  if (S.isMinimum() || S.isMaximum())
    return IR.CreateBinaryIntrinsic(
        S.isMinimum() ? Intrinsic::smin : Intrinsic::smax, A, B);
  return IR.CreateSelect(emit(S.When, ForModel), A, B);
}

/// The model's polynomials cannot wrap, as its parameters are bounded.
Value *CleanNest::Builder::emit(const Polynomial &P, bool ForModel) {
  Value *Total = nullptr;
  auto Add = [&](Value *Part, Value *Factor) {
    if (Factor != IR.getInt64(1))
      Part = IR.CreateMul(Part, Factor, "", false, ForModel);
    Total = Total ? IR.CreateAdd(Total, Part, "", false, ForModel) : Part;
  };
  if (ForModel) {
    Algebra::Sum Parts = R.Symbols.asSum(P);
    for (auto [Factor, Index] : Parts.Varying)
      Add(emitSymbol(Index, true), IR.getInt64(Factor));
    for (auto &[Factor, Parameter] : Parts.Parameters)
      Add(Nest.standIn(Parameter, Role::Parameter), IR.getInt64(Factor));
    if (Parts.Constant || !Total)
      Add(IR.getInt64(Parts.Constant), IR.getInt64(1));
    return Total;
  }
  Polynomial Rest = P;
  for (unsigned Index : R.Symbols.varyingIn(P))
    if (Polynomial Factor = Rest.divideBy(atom(Index)); !Factor.Terms.empty()) {
      Value *Part = emitSymbol(Index, false);
      Add(Part, emit(Factor, false));
    }
  if (Rest.degree())
    Add(Nest.standIn(Rest, Role::Number), IR.getInt64(1));
  else if (!Rest.Terms.empty() || !Total)
    Add(IR.getInt64(constantTerm(Rest)), IR.getInt64(1));
  return Total;
}

Value *CleanNest::Builder::emit(const Test &T, bool ForModel) {
  if (T.Kind == Test::NonNegative)
    return IR.CreateICmpSGE(emit(T.P, ForModel), IR.getInt64(0));
  return combineParts(IR, T,
                      [&](const Test &Part) { return emit(Part, ForModel); });
}

Value *CleanNest::Builder::emitAs(const Polynomial &P, Type *Ty) {
  if (!Ty->isPointerTy())
    return IR.CreateTrunc(emit(P, false), Ty);
  Polynomial Base = atom(*R.Symbols.baseOf(P));
  return IR.CreatePtrAdd(Nest.standIn(Base, Role::Pointer),
                         emit(P - Base, false));
}

Value *CleanNest::Builder::emitAccess(Instruction &Inst, bool InInterior) {
  auto Found = find_if(Arrays.Places, [&](const Place &Each) {
    return Each.Inst == &Inst && Each.InInterior == InInterior;
  });
  Instruction *&Touch = Nest.Touches[Found - Arrays.Places.begin()];
  Align Alignment = getLoadStoreAlignment(&Inst);
  Type *Ty = getLoadStoreType(&Inst);
  auto *Store = dyn_cast<StoreInst>(&Inst);
  Value *Stored = Store ? get(Store->getValueOperand()) : nullptr;
  if (Found->Array && Store)
    return Touch = IR.CreateAlignedStore(Stored, Nest.Bases[*Found->Array],
                                         Alignment);
  if (Found->Array)
    return Touch =
               IR.CreateAlignedLoad(Ty, Nest.Bases[*Found->Array], Alignment);

  // The others are calls until code is generated. Where nothing writes the
  // array, the callee is a pure function.
  SmallVector<Value *> Arguments{emitAs(Found->Address, IR.getPtrTy()),
                                 IR.getInt64(Alignment.value())};
  if (Store)
    Arguments.push_back(Stored);
  auto *Signature = FunctionType::get(
      Ty, map_to_vector(Arguments, std::mem_fn(&Value::getType)), false);
  Function *&Callee = Nest.Irregular[Signature];
  if (!Callee) {
    Callee = Function::Create(Signature, GlobalValue::ExternalLinkage,
                              "polly-forward.access", Nest.Code->getParent());
    Callee->setDoesNotThrow();
    Callee->setWillReturn();
    Callee->addFnAttr("polly-forward-gather");
  }
  CallInst *Call = IR.CreateCall(Callee, Arguments);
  assert(Found->KeepsOrder || !Store);
  if (Found->KeepsOrder)
    keepOrder(Call, Scattered);
  else
    Call->setDoesNotAccessMemory();
  return Touch = Call;
}

void CleanNest::Builder::emitInstruction(Instruction &Inst, bool InInterior) {
  IR.SetCurrentDebugLocation(Inst.getDebugLoc());
  if (auto Found = R.Computed.find(&Inst); Found != R.Computed.end()) {
    if (R.Symbols.varies(Found->second))
      set(Inst, emitAs(Found->second, Inst.getType()));
    return;
  }
  if (isa<PHINode>(Inst)) {
    if (!Sums.contains(&Inst))
      set(Inst, IR.CreateLoad(Inst.getType(), slot(&Inst, 1)));
    return;
  }
  Value *Copy = nullptr;
  if (isa<LoadInst, StoreInst>(Inst)) {
    Copy = emitAccess(Inst, InInterior);
  } else {
    Instruction *Clone = Inst.clone();
    for (Use &Operand : Clone->operands())
      Operand = get(Operand);
    // A frozen value must be the one that the reading takes it for.
    if (Inst.getType()->isIntOrPtrTy() && HasFreeze)
      Clone->dropPoisonGeneratingAnnotations();
    Copy = IR.Insert(Clone, nameOf(&Inst));
  }
  if (!Inst.getType()->isVoidTy())
    set(Inst, Copy);
  if (!setsErrno(Inst, TLI))
    return;
  Nest.SetsErrno = true;
  if (OrdersErrno)
    keepOrder(cast<CallInst>(Copy), Errno);
  else
    Nest.HiddenCalls.push_back(cast<CallInst>(Copy));
}

/// The model does not see what \p Call does. A store to \p Token in its
/// statement gives it a dependence on every other call with that token.
void CleanNest::Builder::keepOrder(CallInst *Call, AllocaInst *&Token) {
  if (!Token)
    Token = allocate(IR.getInt8Ty(), "order.");
  Nest.HiddenCalls.push_back(Call);
  const DataLayout &DL = Nest.Code->getDataLayout();
  Value *Bits = IR.CreateBitOrPointerCast(
      Call, IR.getIntNTy(DL.getTypeSizeInBits(Call->getType())));
  IR.CreateStore(IR.CreateZExtOrTrunc(Bits, IR.getInt8Ty()), Token);
}

} // namespace pollyforward
