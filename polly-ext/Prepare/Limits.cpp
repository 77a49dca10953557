//===- Limits.cpp - What is known to make isl explode ---------------------===//

#include "polly-ext/Prepare/Limits.h"
#include "polly-ext/Analysis/ProgramOrder.h"
#include "polly-ext/Prepare/Allowance.h"
#include "polly-ext/Support/Options.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include <set>

namespace pollyforward {

static SetVector<Instruction *> sliceOf(ArrayRef<BasicBlock *> Blocks,
                                        bool WithBranches) {
  SmallPtrSet<BasicBlock *, 16> Inside(from_range, Blocks);
  SetVector<Instruction *> Slice;
  auto Add = [&](Value *V) {
    if (auto *Inst = dyn_cast_or_null<Instruction>(V))
      if (Inside.contains(Inst->getParent()))
        Slice.insert(Inst);
  };
  for (BasicBlock *BB : Blocks) {
    if (WithBranches)
      Add(getConditionFromTerminator(BB->getTerminator()));
    for (Instruction &Inst : *BB) {
      Add(getLoadStorePointerOperand(&Inst));
      if (auto *Call = dyn_cast<MemIntrinsic>(&Inst)) {
        Add(Call->getRawDest());
        Add(Call->getLength());
      }
      if (auto *Copy = dyn_cast<MemTransferInst>(&Inst))
        Add(Copy->getRawSource());
    }
  }
  for (unsigned Next = 0; Next < Slice.size(); ++Next)
    if (!isa<LoadInst, PHINode, FCmpInst>(Slice[Next]))
      for_each(Slice[Next]->operand_values(), Add);
  return Slice;
}

SetVector<Instruction *> controlSlice(ArrayRef<BasicBlock *> Blocks) {
  return sliceOf(Blocks, true);
}

static bool dividesCounter(Instruction &Inst, ScalarEvolution &SE) {
  bool Divides = Inst.isIntDivRem() || Inst.getOpcode() == Instruction::And ||
                 Inst.getOpcode() == Instruction::LShr ||
                 Inst.getOpcode() == Instruction::AShr;
  return Divides && isa<ConstantInt>(Inst.getOperand(1)) &&
         SE.isSCEVable(Inst.getType()) &&
         SE.containsAddRecurrence(SE.getSCEV(Inst.getOperand(0)));
}

/// Whether \p V comes from dividing a counter with an offset that may wrap.
static bool dividesWrappingSum(Value *V, ScalarEvolution &SE,
                               unsigned Depth = 4) {
  if (!Depth || !isa<BinaryOperator, CastInst>(V))
    return false;
  auto &Inst = *cast<Instruction>(V);
  if (!dividesCounter(Inst, SE))
    return any_of(Inst.operand_values(), [&](Value *Operand) {
      return dividesWrappingSum(Operand, SE, Depth - 1);
    });
  return SCEVExprContains(SE.getSCEV(Inst.getOperand(0)), [](const SCEV *Part) {
    const auto *Walk = dyn_cast<SCEVAddRecExpr>(Part);
    return Walk && !Walk->hasNoSignedWrap() &&
           !isa<SCEVConstant, SCEVAddRecExpr>(Walk->getStart());
  });
}

/// Each of these adds a variable to every isl set that it touches. Polly can
/// take minutes to find where a test between two of them wraps around.
static unsigned countDivisions(ArrayRef<BasicBlock *> Blocks,
                               ScalarEvolution &SE) {
  constexpr unsigned WrappingTest = 3;
  unsigned Count = 0;
  for (Instruction *Inst : controlSlice(Blocks))
    if (!isa<ICmpInst>(Inst))
      Count += dividesCounter(*Inst, SE);
    else if (all_of(Inst->operand_values(),
                    [&](Value *Side) { return dividesWrappingSum(Side, SE); }))
      Count += WrappingTest;
  return Count;
}

/// The walks in \p Expr over loops of \p R, one for each loop.
static SmallVector<const SCEVAddRecExpr *> walksIn(const SCEV *Expr,
                                                   const Region &R) {
  SmallVector<const SCEVAddRecExpr *> Walks;
  SCEVExprContains(Expr, [&](const SCEV *Part) {
    const auto *Walk = dyn_cast<SCEVAddRecExpr>(Part);
    if (Walk && R.contains(Walk->getLoop()) &&
        none_of(Walks, [&](const SCEVAddRecExpr *Other) {
          return Other->getLoop() == Walk->getLoop();
        }))
      Walks.push_back(Walk);
    return false;
  });
  return Walks;
}

/// Whether \p Test may bound a multiple of a counter: by itself, or once the
/// other counter in it is projected out.
static bool isSlanted(Instruction &Test, const Region &R, ScalarEvolution &SE) {
  if (!isa<ICmpInst, SwitchInst>(Test) ||
      !Test.getOperand(0)->getType()->isIntegerTy())
    return false;
  const SCEV *Tested = SE.getSCEV(Test.getOperand(0));
  if (isa<ICmpInst>(Test))
    Tested = SE.getMinusSCEV(Tested, SE.getSCEV(Test.getOperand(1)));
  auto Walks = walksIn(Tested, R);
  if (Walks.size() != 1)
    return !Walks.empty();
  const SCEV *Step = Walks.front()->getStepRecurrence(SE);
  return !Step->isOne() && !Step->isAllOnesValue() &&
         Walks.front()->getLoop()->getLatchCmpInst() != &Test;
}

/// Polly asks isl for the parameters at which a subscript wraps around. With a
/// quotient in the subscript and a slanted edge to the domain, the answer has a
/// variable that isl cannot name. Simplifying that, isl may write past the end
/// of a tableau.
static Instruction *findRiskyQuotient(const Region &R,
                                      ArrayRef<BasicBlock *> Blocks,
                                      ScalarEvolution &SE) {
  SetVector<Instruction *> Tests = controlSlice(Blocks);
  for (BasicBlock *BB : Blocks)
    Tests.insert(BB->getTerminator());
  if (none_of(Tests,
              [&](Instruction *Test) { return isSlanted(*Test, R, SE); }))
    return nullptr;
  for (Instruction *Inst : sliceOf(Blocks, false))
    if (dividesCounter(*Inst, SE) &&
        !walksIn(SE.getSCEV(Inst->getOperand(0)), R).empty())
      return Inst;
  return nullptr;
}

namespace {

/// The values that the model of a region will have as its parameters.
class Parameters {
public:
  Parameters(const Region &R, ArrayRef<BasicBlock *> Blocks, LoopInfo &LI,
             ScalarEvolution &SE);

  size_t count() const { return All.size(); }
  /// The tests on parameters that are independent of each other. Each can
  /// double the pieces of every set. Sizes are assumed to be large instead.
  size_t cases() const;

private:
  using Set = std::set<const SCEV *>;
  std::optional<Set> findIn(ArrayRef<const SCEV *> Exprs) const;
  void addTest(Value *Condition);

  const Region &R;
  ScalarEvolution &SE;
  Set All, Sizes;
  std::set<Set> Tests;
  SmallPtrSet<Value *, 16> Seen;
};

} // namespace

/// None if an expression depends on data.
std::optional<Parameters::Set>
Parameters::findIn(ArrayRef<const SCEV *> Exprs) const {
  Set Found;
  auto Varies = [&](const SCEV *Part) {
    auto *Unknown = dyn_cast<SCEVUnknown>(Part);
    if (!Unknown)
      return false;
    auto *Inst = dyn_cast<Instruction>(Unknown->getValue());
    auto *Load = Inst && R.contains(Inst) ? dyn_cast<LoadInst>(Inst) : nullptr;
    // Hoisted loads of one address are one parameter.
    const SCEV *Name = Load ? SE.getSCEV(Load->getPointerOperand()) : Part;
    Found.insert(Name);
    if (!Load)
      return Inst && R.contains(Inst);
    return SCEVExprContains(Name, [&](const SCEV *Step) {
      auto *Walk = dyn_cast<SCEVAddRecExpr>(Step);
      return Walk && R.contains(Walk->getLoop());
    });
  };
  for (const SCEV *Expr : Exprs)
    if (isa<SCEVCouldNotCompute>(Expr) || SCEVExprContains(Expr, Varies))
      return std::nullopt;
  return Found;
}

void Parameters::addTest(Value *Condition) {
  using namespace PatternMatch;
  if (!Condition || !Seen.insert(Condition).second)
    return;
  Value *Left = Condition, *Right = Condition;
  if (match(Condition, m_LogicalOp(m_Value(Left), m_Value(Right)))) {
    addTest(Left);
    addTest(Right);
    return;
  }
  Left = Right = Condition;
  if (isa<ICmpInst, MinMaxIntrinsic>(Condition)) {
    Left = cast<Instruction>(Condition)->getOperand(0);
    Right = cast<Instruction>(Condition)->getOperand(1);
  }
  if (SE.isSCEVable(Left->getType()))
    if (std::optional<Set> Used =
            findIn({SE.getSCEV(Left), SE.getSCEV(Right)})) {
      set_union(All, *Used);
      Tests.insert(*Used);
    }
}

Parameters::Parameters(const Region &R, ArrayRef<BasicBlock *> Blocks,
                       LoopInfo &LI, ScalarEvolution &SE)
    : R(R), SE(SE) {
  for (Instruction *Inst : controlSlice(Blocks))
    if (isa<MinMaxIntrinsic>(Inst))
      addTest(Inst);
  for (BasicBlock *BB : Blocks) {
    addTest(getConditionFromTerminator(BB->getTerminator()));
    if (LI.isLoopHeader(BB))
      if (auto Used = findIn(SE.getBackedgeTakenCount(LI.getLoopFor(BB)));
          Used && Used->size() == 1)
        set_union(Sizes, *Used);
    for (Instruction &Inst : *BB)
      if (Value *Address = getLoadStorePointerOperand(&Inst))
        set_union(
            All,
            findIn(SE.removePointerBase(SE.getSCEV(Address))).value_or(Set()));
  }
}

size_t Parameters::cases() const {
  std::set<Set> Distinct;
  for (Set Test : Tests) {
    set_subtract(Test, Sizes);
    if (!Test.empty())
      Distinct.insert(std::move(Test));
  }
  return Distinct.size();
}

uint64_t likelyCost(const Region &R, LoopInfo &LI, ScalarEvolution &SE) {
  uint64_t Count = Parameters(R, blocksInOrder(R), LI, SE).count();
  return modellingCost(R, LI) * Count * Count / 4;
}

Outcome checkLimits(const Region &R, ArrayRef<BasicBlock *> Blocks,
                    LoopInfo &LI, ScalarEvolution &SE) {
  unsigned Accesses = 0, Instructions = 0, Depth = 0;
  for (BasicBlock *BB : Blocks) {
    Instructions += BB->size();
    Accesses += count_if(*BB, [&](Instruction &Inst) {
      return Inst.mayReadOrWriteMemory() ||
             (isa<PHINode>(Inst) && !(SE.isSCEVable(Inst.getType()) &&
                                      isa<SCEVAddRecExpr>(SE.getSCEV(&Inst))));
    });
    unsigned Around = 0;
    for (Loop *L = LI.getLoopFor(BB); L && R.contains(L);
         L = L->getParentLoop())
      Depth = std::max(Depth, ++Around);
  }
  Parameters Unknowns(R, Blocks, LI, SE);
  const std::pair<size_t, cl::opt<unsigned> *> Limits[] = {
      {Blocks.size(), &options::MaxBlocks},
      {Instructions, &options::MaxInstructions},
      {Accesses, &options::MaxAccesses},
      {Depth, &options::MaxDepth},
      {countDivisions(Blocks, SE), &options::MaxDivisions},
      {Unknowns.count(), &options::MaxParameters},
      {Unknowns.cases(), &options::MaxCases}};
  for (auto [Count, Limit] : Limits)
    if (Count > *Limit)
      return {Refusal::OverLimit, formatv("{0} exceeds -{1}={2}", Count,
                                          Limit->ArgStr, Limit->getValue())};
  if (Instruction *Quotient = findRiskyQuotient(R, Blocks, SE))
    return {Refusal::UnsupportedCode,
            "a subscript divides a counter, and the nest is not rectangular",
            Quotient->getDebugLoc()};
  return {};
}

} // namespace pollyforward
