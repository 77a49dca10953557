//===- EntryTests.cpp - Break-even tests at a function's entry ------------===//

#include "polly-ext/CodeGen/EntryTests.h"
#include "polly-ext/CodeGen/Finish.h"
#include "polly-ext/Support/RealRange.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace pollyforward {

/// Null unless \p Phi heads a loop that has one way in.
static Value *firstValueOf(const PHINode &Phi, const LoopInfo &LI) {
  const Loop *L = LI.getLoopFor(Phi.getParent());
  BasicBlock *From = L && L->getHeader() == Phi.getParent()
                         ? L->getLoopPredecessor()
                         : nullptr;
  return From ? Phi.getIncomingValueForBlock(From) : nullptr;
}

namespace {

/// A guess at how a value changes from one iteration of a loop to the next.
/// Unknown steps and factors count as 1, and sizes as positive.
class Slopes {
public:
  Slopes(const Loop &L, const LoopInfo &LI) : L(L), LI(LI) {}

  RealRange of(Value *V) {
    if (!V || L.isLoopInvariant(V))
      return V ? RealRange() : Unknown;
    if (!Known.contains(V)) {
      RealRange Result = compute(*cast<Instruction>(V));
      Known[V] = Result;
    }
    return Known[V];
  }

private:
  RealRange compute(Instruction &Inst);
  RealRange ofCounter(PHINode &Phi);

  static constexpr RealRange Unknown{-1e9, 1e9};
  const Loop &L;
  const LoopInfo &LI;
  DenseMap<Value *, RealRange> Known;
};

} // namespace

RealRange Slopes::ofCounter(PHINode &Phi) {
  if (Phi.getParent() != L.getHeader())
    return of(firstValueOf(Phi, LI));
  BinaryOperator *Next = nullptr;
  Value *Start = nullptr, *Step = nullptr;
  if (!matchSimpleRecurrence(&Phi, Next, Start, Step) ||
      Next->getOpcode() != Instruction::Add)
    return Unknown;
  auto *Fixed = dyn_cast<ConstantInt>(Step);
  double By = Fixed ? Fixed->getValue().signedRoundToDouble() : 1;
  return {By, By};
}

RealRange Slopes::compute(Instruction &Inst) {
  using namespace PatternMatch;
  if (auto *Phi = dyn_cast<PHINode>(&Inst))
    return ofCounter(*Phi);
  if (isa<CastInst, FreezeInst, ExtractValueInst>(Inst))
    return of(Inst.getOperand(0));
  if (Inst.getNumOperands() < 2)
    return Unknown;
  unsigned First = isa<SelectInst>(Inst);
  RealRange A = of(Inst.getOperand(First)), B = of(Inst.getOperand(First + 1));
  auto *Checked = dyn_cast<WithOverflowInst>(&Inst);
  unsigned Opcode = Checked ? Checked->getBinaryOp() : Inst.getOpcode();
  const APInt *Factor = nullptr;
  if (Opcode == Instruction::Add)
    return A + B;
  if (Opcode == Instruction::Sub)
    return A - B;
  if (Opcode == Instruction::Mul && match(Inst.getOperand(1), m_APInt(Factor)))
    return A * RealRange::of({Factor->signedRoundToDouble()});
  if (Opcode == Instruction::Mul && (!A.size() || !B.size()))
    return A + B;
  if (isa<SelectInst, MinMaxIntrinsic>(Inst) || Opcode == Instruction::Mul ||
      match(&Inst, m_LogicalAnd()) ||
      match(&Inst, m_SpecificICmp(CmpInst::ICMP_SGE, m_Value(), m_Constant())))
    return A.hull(B);
  return !A.size() && !B.size() ? RealRange() : Unknown;
}

/// Whether one row of branches leads to \p BB, and the entry can repeat it.
bool EntryTests::canReach(BasicBlock *BB, Hoisted &For, const LoopInfo &LI) {
  if (BB->isEntryBlock() || !Seen.insert(BB).second)
    return true;
  BasicBlock *From = BB->getSinglePredecessor();
  auto *Branch = From ? dyn_cast<BranchInst>(From->getTerminator()) : nullptr;
  if (!Branch || !canReach(From, For, LI))
    return false;
  if (Branch->isUnconditional())
    return true;
  if (!canHoist(Branch->getCondition(), For, LI))
    return false;
  For.Gates.emplace_back(Branch->getCondition(), Branch->getSuccessor(0) == BB);
  return true;
}

/// Whether all that computes \p V may run when the function is entered.
bool EntryTests::canHoist(Value *V, Hoisted &For, const LoopInfo &LI) {
  auto *Inst = dyn_cast<Instruction>(V);
  if (!Inst || !Seen.insert(V).second)
    return true;
  if (auto *Phi = dyn_cast<PHINode>(Inst)) {
    Value *First = FirstValues[V] = firstValueOf(*Phi, LI);
    return First && LI.getLoopFor(Phi->getParent())->contains(For.Test) &&
           canHoist(First, For, LI);
  }
  bool Safe = isSafeToSpeculativelyExecute(Inst);
  if (auto *Load = dyn_cast<LoadInst>(Inst)) {
    // What an instruction says of its result holds only where it runs.
    Safe &= !isa<Instruction>(
        Load->getPointerOperand()->stripInBoundsConstantOffsets());
    Safe =
        Ways.isEarly(*Load) && (Safe || canReach(Load->getParent(), For, LI));
  }
  return Safe && all_of(Inst->operand_values(), [&](Value *Operand) {
           return canHoist(Operand, For, LI);
         });
}

EntryTests::EntryTests(Function &Draft, ArrayRef<Instruction *> Tests,
                       const Restarts &Ways)
    : Draft(Draft), Ways(Ways) {
  DominatorTree DT(Draft);
  LoopInfo LI(DT);
  for (Instruction *Test : Tests) {
    Seen.clear();
    Possible &= canHoist(Test, All.emplace_back(Hoisted{Test, {}}), LI);
    // The first run of a nest speaks for the others if none is larger.
    for (Loop *L = LI.getLoopFor(Test->getParent()); L;
         L = L->getParentLoop()) {
      Possible = Possible && Slopes(*L, LI).of(Test).Most <= 0;
      InLoops = true;
    }
  }
}

Value *EntryTests::hoist(Value *V, IRBuilderBase &Builder,
                         DenseMap<Value *, Value *> &Known) const {
  auto *Inst = dyn_cast<Instruction>(V);
  if (!Inst || Known.contains(V))
    return Inst ? Known[V] : V;
  if (Value *First = FirstValues.lookup(V))
    return hoist(First, Builder, Known);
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

/// Each conjunct has its own block, so that a small size jumps at the first.
void EntryTests::dispatch(const Versions &To) const {
  LLVMContext &Context = Draft.getContext();
  auto Before = to_vector(make_pointer_range(Draft));
  BasicBlock *Small = jump(Draft, *To.Old), *Large = jump(Draft, *To.New);
  Small->front().setMetadata(SmallSizesMetadata, MDNode::get(Context, {}));
  IRBuilder<> Builder(BasicBlock::Create(Context, "", &Draft, &Draft.front()));
  // Of two calls with arguments on the stack, x86 makes only one a jump.
  constexpr unsigned InRegisters = 6;
  if (Draft.arg_size() > InRegisters)
    cast<CallInst>(Large->front()).setTailCallKind(CallInst::TCK_NoTail);
  for (const auto &[Test, Gates] : All) {
    BasicBlock *Failed = BasicBlock::Create(Context, "", &Draft);
    DenseMap<Value *, Value *> Known;
    auto Require = [&](Value *Condition, bool Way) {
      BasicBlock *Next = BasicBlock::Create(Context, "", &Draft);
      Value *Holds = Builder.CreateFreeze(hoist(Condition, Builder, Known));
      Builder.CreateCondBr(Way ? Holds : Builder.CreateNot(Holds), Next, Failed,
                           MDBuilder(Context).createUnlikelyBranchWeights());
      Builder.SetInsertPoint(Next);
    };
    for (auto [Condition, Way] : Gates)
      Require(Condition, Way);
    for (Value *Rest = Test; isa<Instruction>(Rest);) {
      auto *Both = cast<BinaryOperator>(Rest);
      assert(Both->getOpcode() == Instruction::And);
      Rest = Both->getOperand(1);
      // A long product would need a frame; the new function has it anyway.
      constexpr unsigned FewProducts = 4;
      if (Both == Test || productsIn(Both->getOperand(0)) <= FewProducts)
        Require(Both->getOperand(0), true);
    }
    Builder.CreateBr(Large);
    Builder.SetInsertPoint(Failed);
  }
  Builder.CreateBr(Small);
  DeleteDeadBlocks(Before);
}

} // namespace pollyforward
