//===- CleanNest.cpp - A nest built again from its reading ----------------===//
//
// Every value goes through a stack slot, so that blocks can be dropped, doubled
// or wrapped in loops freely. The slots become PHIs at the end.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Lift/CleanNest.h"
#include "polly-ext/Lift/Calculator.h"
#include "polly-ext/Model/Gate.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace pollyforward {

bool needsErrnoOrder(const Reading &R, const TargetLibraryInfo &TLI) {
  std::set<CallKind> Kinds;
  for (Instruction *Inst : R.Live)
    if (setsErrno(*Inst, TLI))
      Kinds.insert(classifyCall(*cast<CallBase>(Inst), TLI));
  return Kinds.size() > 1 || Kinds.count(CallKind::SetsEither);
}

class CleanNest::Builder {
public:
  Builder(CleanNest &Nest, const Layout &Arrays, const TargetLibraryInfo &TLI)
      : Nest(Nest), R(Nest.R), Arrays(Arrays), TLI(TLI), LI(Nest.State.LI),
        IR(Nest.Code->getContext()) {}
  void build();

private:
  BasicBlock *newBlock() {
    return BasicBlock::Create(IR.getContext(), "clean", Nest.Code);
  }
  AllocaInst *allocate(Type *Ty, const Twine &Name = "");
  /// \p Purpose tells a value's own slot from that of what enters a PHI.
  AllocaInst *slot(Value *V, unsigned Purpose = 0);
  AllocaInst *counter(unsigned Index);
  Value *get(Value *V);
  void set(Instruction &Inst, Value *V);
  Value *emit(const Polynomial &P, bool ForModel);
  Value *emitSymbol(unsigned Index, bool ForModel);
  Value *emit(const Test &T, bool ForModel);
  Value *emitAs(const Polynomial &P, Type *Ty);
  Value *emitAccess(Instruction &Inst, bool InInterior);
  void emitInstruction(Instruction &Inst, bool InInterior);
  Value *goesOn(Value *Now, const Digit &Each);
  void keepOrder(CallInst *Call, AllocaInst *&Token);
  void emitStretch(const Stretch &Each);
  void leave(BasicBlock *From, BasicBlock *To);
  BasicBlock *target(BasicBlock *From, BasicBlock *To);
  void emitTerminator(BasicBlock *BB);
  void wrapInDigits(const Loop *L, const CountedLoop &Counted);
  std::string nameOf(Value *V) const {
    // LLVM tells equal names apart by a suffix, which the dot sets off.
    return Nest.State.Log.listening() ? sourceName(V) + "." : "";
  }

  CleanNest &Nest;
  Reading &R;
  const Layout &Arrays;
  const TargetLibraryInfo &TLI;
  LoopInfo &LI;
  IRBuilder<> IR;
  const bool HasFreeze = any_of(R.Live, IsaPred<FreezeInst>);
  const bool OrdersErrno = needsErrnoOrder(R, TLI);
  BasicBlock *After = nullptr;
  SmallVector<AllocaInst *> Slots;
  DenseMap<std::pair<Value *, unsigned>, AllocaInst *> ValueSlots;
  DenseMap<unsigned, AllocaInst *> Counters;
  /// The element that holds a member of an accumulator.
  DenseMap<Value *, AllocaInst *> Sums;
  /// Written after each call that sets errno, if their order matters, and after
  /// each irregular access to an array that is written.
  AllocaInst *Errno = nullptr, *Scattered = nullptr;
  /// For a split loop, the start and the end of the loops around its last
  /// digit.
  DenseMap<const Loop *, std::pair<BasicBlock *, BasicBlock *>> Wrappers;
};

Instruction *CleanNest::newStandIn(Type *Ty, const Twine &Name) {
  BasicBlock &Entry = Code->getEntryBlock();
  auto *Load =
      new LoadInst(Ty, PoisonValue::get(PointerType::get(Ty->getContext(), 0)),
                   Name, false, Align(1), Entry.begin());
  Load->setMetadata(LLVMContext::MD_noundef, MDNode::get(Ty->getContext(), {}));
  return Load;
}

Instruction *CleanNest::standIn(const Polynomial &P, Role As) {
  assert(!R.Symbols.varies(P));
  Instruction *&Known = Named[{P, As}];
  if (Known)
    return Known;
  IRBuilder<> Types(Code->getContext());
  Known = newStandIn(As == Role::Pointer ? static_cast<Type *>(Types.getPtrTy())
                                         : Types.getInt64Ty(),
                     "");
  StandIns.push_back({Known, {P, As}});
  if (As == Role::Parameter) {
    APInt Most = APInt::getOneBitSet(64, ParameterBits);
    Known->setMetadata(
        LLVMContext::MD_range,
        MDBuilder(Code->getContext()).createRange(-Most, Most + 1));
  }
  return Known;
}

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

CleanNest::CleanNest(Reading &R, const Layout &Arrays, FunctionState &State,
                     const TargetLibraryInfo &TLI, FunctionAnalysisManager &FAM)
    : R(R), State(State), FAM(FAM) {
  Function &Real = State.F;
  LLVMContext &Context = Real.getContext();
  Code = Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                          GlobalValue::InternalLinkage, "", Real.getParent());
  for (Attribute Each : Real.getAttributes().getFnAttrs())
    if (isInherited(Each))
      Code->addFnAttr(Each);
  Code->setSubprogram(Real.getSubprogram());
  // Polly's filters go by the function's name, and remarks by those of values.
  Code->takeName(&Real);
  bool Discarded = Context.shouldDiscardValueNames();
  Context.setDiscardValueNames(Discarded && !State.Log.listening());
  Builder(*this, Arrays, TLI).build();
  Context.setDiscardValueNames(Discarded);
}

CleanNest::~CleanNest() {
  FAM.clear(*Code, Code->getName());
  State.F.takeName(Code);
  Code->eraseFromParent();
  for (auto [Signature, Callee] : Irregular)
    Callee->eraseFromParent();
}

} // namespace pollyforward
