//===- Bases.cpp - Hiding how a new loop's invariants come about ----------===//
//
// The rows of a tiled or jammed loop begin at long sums of products, minima and
// maxima. Strength reduction tries each way to regroup those, which can take
// longer than all the rest of the back end. Behind a freeze, a row's start is
// one term. Starts that differ by a constant keep sharing a register. The
// counters of outer loops are frozen too, which spares several passes a search
// for their ranges.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/Bases.h"
#include "polly-ext/CodeGen/Finish.h"
#include "polly-ext/Model/Environment.h"

namespace pollyforward {
namespace {

using Edit = std::pair<Use *, Value *>;

class BaseHider {
public:
  BaseHider(const Loop &L, ScalarEvolution &SE, DenseSet<Value *> &Shared)
      : L(L), SE(SE), Shared(Shared),
        Builder(L.getLoopPredecessor()->getTerminator()) {}

  /// The edits wait in \p Edits, so that no answer of SE rests on another's.
  void run(std::vector<Edit> &Edits);

private:
  Value *hide(Value *V);

  const Loop &L;
  ScalarEvolution &SE;
  /// The starts from which others follow.
  DenseSet<Value *> &Shared;
  IRBuilder<> Builder;
  /// For each sum less its constant: the frozen value, and the constant in it.
  DenseMap<const SCEV *, std::pair<Value *, APInt>> Frozen;
};

} // namespace

/// \p Sum without its constant term, which is added to \p Constant.
static const SCEV *takeConstant(const SCEV *Sum, APInt &Constant,
                                ScalarEvolution &SE) {
  if (const auto *Number = dyn_cast<SCEVConstant>(Sum)) {
    Constant += Number->getAPInt();
    return SE.getZero(Sum->getType());
  }
  if (!isa<SCEVAddExpr, SCEVAddRecExpr>(Sum))
    return Sum;
  SmallVector<const SCEV *> Parts(Sum->operands());
  Parts.front() = takeConstant(Parts.front(), Constant, SE);
  const auto *Walk = dyn_cast<SCEVAddRecExpr>(Sum);
  return Walk ? SE.getAddRecExpr(Parts, Walk->getLoop(), SCEV::FlagAnyWrap)
              : SE.getAddExpr(Parts);
}

/// Another start is to follow from \p Start, even where nothing uses that.
static void dropPoison(Value *Start) {
  SmallSetVector<Value *, 16> Slice;
  Slice.insert(Start);
  for (unsigned Next = 0; Next < Slice.size(); ++Next)
    if (isa<GetElementPtrInst, BinaryOperator, CastInst, PHINode, SelectInst,
            MinMaxIntrinsic>(Slice[Next])) {
      auto *Part = cast<Instruction>(Slice[Next]);
      Part->dropPoisonGeneratingFlags();
      Slice.insert_range(Part->operand_values());
    }
}

/// Null if \p V is plain enough.
Value *BaseHider::hide(Value *V) {
  auto *Inst = dyn_cast<Instruction>(V);
  if (!Inst || L.contains(Inst) || Inst->isTerminator() ||
      !V->getType()->isPointerTy() || isa<SCEVUnknown>(SE.getSCEV(V)))
    return nullptr;
  APInt Constant(SE.getTypeSizeInBits(V->getType()), 0);
  auto [Entry, New] =
      Frozen.try_emplace(takeConstant(SE.getSCEV(V), Constant, SE));
  auto &[Base, Own] = Entry->second;
  if (New) {
    Base = Builder.CreateFreeze(V);
    Own = Constant;
  } else if (Value *First = cast<FreezeInst>(Base)->getOperand(0); First != V) {
    Shared.insert(First);
  }
  return Constant == Own
             ? Base
             : Builder.CreatePtrAdd(Base, Builder.getInt(Constant - Own));
}

void BaseHider::run(std::vector<Edit> &Edits) {
  for (BasicBlock *BB : L.blocks())
    for (Instruction &Inst : *BB)
      if (auto *Address = dyn_cast<GetElementPtrInst>(&Inst))
        if (Value *Hidden = hide(Address->getPointerOperand()))
          Edits.emplace_back(&Address->getOperandUse(0), Hidden);
}

/// Whether a loop inside has so many rows that it needs strength reduction to
/// relate them.
static bool hasManyRows(const Loop &Outer) {
  return any_of(Outer.getLoopsInPreorder(), [](const Loop *L) {
    return L->isInnermost() && !findOptionMDForLoop(L, HideBasesAttribute);
  });
}

static bool hideCounters(const Loop &L) {
  BasicBlock *Header = L.getHeader();
  IRBuilder<> Builder(Header, Header->getFirstInsertionPt());
  bool Changed = false;
  for (PHINode &Counter : Header->phis()) {
    if (!Counter.getType()->isIntegerTy())
      continue;
    // The back end would move a freeze of the counter itself out of the loop.
    Value *Same =
        Builder.CreateAdd(&Counter, Constant::getNullValue(Counter.getType()));
    Counter.replaceUsesWithIf(Builder.CreateFreeze(Same), [&](Use &Each) {
      return Each.getUser() != Same;
    });
    Changed = true;
  }
  return Changed;
}

bool hideBases(Function &F, FunctionAnalysisManager &FAM) {
  auto Loops = FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder();
  bool Changed = false;
  for (Loop *L : Loops)
    if (!L->isInnermost() && isNewLoop(L->getLoopID()) && !hasManyRows(*L))
      Changed |= hideCounters(*L);
  ScalarEvolution &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  SE.forgetAllLoops();
  std::vector<Edit> Edits;
  DenseSet<Value *> Shared;
  for (Loop *L : Loops)
    if (L->isInnermost() && L->getLoopPredecessor() &&
        findOptionMDForLoop(L, HideBasesAttribute) &&
        findOptionMDForLoop(L, "llvm.loop.isvectorized"))
      BaseHider(*L, SE, Shared).run(Edits);
  for_each(Shared, dropPoison);
  for (auto [Operand, Hidden] : Edits)
    Operand->set(Hidden);
  return Changed || !Edits.empty();
}

} // namespace pollyforward
