//===- Addresses.cpp - Making merged addresses affine again ---------------===//
//
// Earlier passes leave PHIs in addresses in two ways. Where one arm had already
// computed i * n, the join gets phi(i * n, 0) because i is 0 on the other; that
// is i * n. And where two arms loaded from different places, one load of a PHI
// remains; that is the two loads again, each on its own path as before.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Prepare/Addresses.h"
#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace pollyforward {

constexpr unsigned MaxEdges = 4, MaxGuardsSearched = 8;

namespace {

/// Replaces one part of an expression. Unlike LLVM's rewriters it passes on no
/// wrap flags, which would hold for the result everywhere in the function.
struct Substitution : SCEVRewriteVisitor<Substitution> {
  Substitution(ScalarEvolution &SE, const SCEV *Unknown, const SCEV *Number,
               const Loop *First)
      : SCEVRewriteVisitor(SE), Unknown(Unknown), Number(Number), First(First) {
  }

  const SCEV *visitUnknown(const SCEVUnknown *Expr) {
    return Expr == Unknown ? Number : Expr;
  }
  const SCEV *visitAddRecExpr(const SCEVAddRecExpr *Walk) {
    if (Walk->getLoop() == First)
      return visit(Walk->getStart());
    auto Operands = map_to_vector(
        Walk->operands(), [&](const SCEV *Operand) { return visit(Operand); });
    return SE.getAddRecExpr(Operands, Walk->getLoop(), SCEV::FlagAnyWrap);
  }

  const SCEV *Unknown, *Number;
  /// The loop that is in its first iteration.
  const Loop *First;
};

} // namespace

/// \p Expr where \p Variable is known to equal \p Fixed.
static const SCEV *assuming(const SCEV *Expr, Value *Variable,
                            ConstantInt *Fixed, ScalarEvolution &SE) {
  const SCEV *Known = SE.getSCEV(Variable), *Number = SE.getSCEV(Fixed);
  if (isa<SCEVUnknown>(Known))
    return Substitution(SE, Known, Number, nullptr).visit(Expr);
  auto *Counter = dyn_cast<SCEVAddRecExpr>(Known);
  if (!Counter || !Counter->isAffine() || !Counter->hasNoSelfWrap() ||
      Counter->getStart() != Number ||
      !SE.isKnownNonZero(Counter->getStepRecurrence(SE)))
    return Expr;
  return Substitution(SE, nullptr, nullptr, Counter->getLoop()).visit(Expr);
}

/// Whether \p Candidate equals what \p Phi receives from \p From, and is poison
/// only where that is; 0 * n may be, and 0 is not.
static bool equalOnEdge(Value *Candidate, PHINode &Phi, BasicBlock *From,
                        FunctionState &State) {
  using namespace PatternMatch;
  ScalarEvolution &SE = State.SE;
  const SCEV *Mine = SE.getSCEV(Candidate);
  const SCEV *Theirs = SE.getSCEV(Phi.getIncomingValueForBlock(From));
  if (Mine == Theirs)
    return true;
  // Poison in these is in the PHI already, or has made a branch undefined.
  SmallPtrSet<const Value *, 8> Harmless;
  SE.getPoisonGeneratingValues(Harmless, Theirs);
  const Use &Edge = Phi.getOperandUse(Phi.getBasicBlockIndex(From));
  DomTreeNode *Guard = State.DT.getNode(From);
  for (unsigned Step = 0; Mine != Theirs && Guard && Step < MaxGuardsSearched;
       ++Step, Guard = Guard->getIDom()) {
    CmpPredicate Test;
    Value *Variable = nullptr;
    ConstantInt *Fixed = nullptr;
    BasicBlock *Then = nullptr, *Else = nullptr;
    // Every way from the variable to the edge passes a guard that dominates it,
    // so the guard has seen the present value.
    if (match(Guard->getBlock()->getTerminator(),
              m_Br(m_ICmp(Test, m_Value(Variable), m_ConstantInt(Fixed)), Then,
                   Else)) &&
        Then != Else && ICmpInst::isEquality(Test) &&
        State.DT.dominates(
            BasicBlockEdge(Guard->getBlock(),
                           Test == ICmpInst::ICMP_EQ ? Then : Else),
            Edge)) {
      Mine = assuming(Mine, Variable, Fixed, SE);
      Theirs = assuming(Theirs, Variable, Fixed, SE);
      Harmless.insert(Variable);
    }
  }
  return Mine == Theirs &&
         !SCEVExprContains(SE.getSCEV(Candidate), [&](const SCEV *Part) {
           auto *Unknown = dyn_cast<SCEVUnknown>(Part);
           return Unknown && !Harmless.contains(Unknown->getValue()) &&
                  !isGuaranteedNotToBeUndefOrPoison(Unknown->getValue(),
                                                    nullptr, &Phi, &State.DT);
         });
}

bool recomputeAddresses(FunctionState &State) {
  bool Changed = false;
  for (BasicBlock *BB : State.blocksInLoops()) {
    if (State.LI.isLoopHeader(BB) || BB->isEHPad())
      continue;
    for (PHINode &Phi : make_early_inc_range(BB->phis())) {
      if (!State.SE.isSCEVable(Phi.getType()) ||
          Phi.getNumIncomingValues() < 2 ||
          Phi.getNumIncomingValues() > MaxEdges)
        continue;
      for (Value *Candidate : Phi.incoming_values()) {
        if (!all_of(Phi.blocks(), [&](BasicBlock *From) {
              return equalOnEdge(Candidate, Phi, From, State);
            }))
          continue;
        // Or else the expander would find the PHI itself.
        State.SE.forgetValue(&Phi);
        Value *Rebuilt = State.expand(Candidate, &*BB->getFirstInsertionPt());
        if (!Rebuilt || Rebuilt == &Phi ||
            !State.Log.admit({ActionKind::Recompute, &Phi}))
          continue;
        State.SE.forgetValue(&Phi);
        Phi.replaceAllUsesWith(Rebuilt);
        Phi.eraseFromParent();
        Changed = true;
        break;
      }
    }
  }
  return Changed;
}

/// The PHI or select that the address of \p Access varies with. A select on
/// data stays, since a branch in its place might be slower.
static Instruction *findSelector(Instruction &Access, FunctionState &State) {
  BasicBlock *BB = Access.getParent();
  Loop &L = *State.LI.getLoopFor(BB);
  Instruction *Found = nullptr;
  SCEVExprContains(
      State.SE.getSCEV(getLoadStorePointerOperand(&Access)),
      [&](const SCEV *Part) {
        auto *Unknown = dyn_cast<SCEVUnknown>(Part);
        auto *Inst =
            Unknown ? dyn_cast<Instruction>(Unknown->getValue()) : nullptr;
        auto *Select = dyn_cast_or_null<SelectInst>(Inst);
        // Rows that were loaded in the arms are no more affine there.
        if (isa_and_nonnull<PHINode>(Inst) && Inst->getType()->isPointerTy() &&
            all_of(Inst->operand_values(), [&](Value *V) {
              return isa<LoadInst>(V) &&
                     !L.getOutermostLoop()->isLoopInvariant(V);
            }))
          return false;
        if (Select
                ? L.getOutermostLoop()->contains(Select) &&
                      State.isAffineCondition(Select->getCondition(), L)
                : isa_and_nonnull<PHINode>(Inst) && Inst->getParent() == BB &&
                      BB != L.getHeader() && !BB->isEHPad())
          Found = Inst;
        return Found != nullptr;
      });
  return Found;
}

namespace {

struct Arm {
  Instruction *End = nullptr;
  /// What the selector, and the PHIs beside it, are on this arm.
  DenseMap<Value *, Value *> Known;
};

} // namespace

static SmallVector<Arm, 2> armsOfSelect(SelectInst &Select, Instruction &Access,
                                        FunctionState &State) {
  Instruction *Then = nullptr, *Else = nullptr;
  DomTreeUpdater Updater(State.DT, DomTreeUpdater::UpdateStrategy::Eager);
  SplitBlockAndInsertIfThenElse(Select.getCondition(), Access.getIterator(),
                                &Then, &Else, nullptr, &Updater, &State.LI);
  return {{Then, {{&Select, Select.getTrueValue()}}},
          {Else, {{&Select, Select.getFalseValue()}}}};
}

/// None if the access cannot move to the top of its block.
static SmallVector<Arm, 2> armsOfJoin(Instruction &Access,
                                      FunctionState &State) {
  BasicBlock *Join = Access.getParent();
  for (Instruction &Before : make_range(Join->begin(), Access.getIterator()))
    if (Before.mayHaveSideEffects() ||
        (isa<StoreInst>(Access) && Before.mayReadFromMemory()))
      return {};
  SmallSetVector<BasicBlock *, 4> Preds(pred_begin(Join), pred_end(Join));
  if (Preds.size() != pred_size(Join) || any_of(Preds, [](BasicBlock *Pred) {
        return !isa<BranchInst>(Pred->getTerminator());
      }))
    return {};
  SmallVector<Arm, 2> Arms;
  for (BasicBlock *Pred : Preds) {
    if (!Pred->getSingleSuccessor())
      Pred = SplitBlockPredecessors(Join, Pred, ".arm", &State.DT, &State.LI);
    Arm &New = Arms.emplace_back();
    New.End = Pred->getTerminator();
    for (PHINode &Phi : Join->phis())
      New.Known[&Phi] = Phi.getIncomingValueForBlock(Pred);
  }
  return Arms;
}

static void splitAccess(Instruction &Access, MutableArrayRef<Arm> Arms,
                        FunctionState &State) {
  SmallVector<SmallVector<Value *, 2>> Operands;
  for (Arm &Each : Arms)
    Operands.push_back(map_to_vector<2>(Access.operand_values(), [&](Value *V) {
      return State.rebuild(V, Each.End, Each.Known);
    }));
  ForwardingAction Action(ActionKind::SplitAccess, &Access);
  if (Arms.empty() || any_of(Operands, [](auto &List) {
        return is_contained(List, nullptr);
      })) {
    Action.Why = Refusal::MemoryInTheWay;
    State.Log.record(Action);
    return;
  }
  if (!State.Log.admit(Action))
    return;
  PHINode *Result = nullptr;
  if (isa<LoadInst>(Access))
    Result = PHINode::Create(Access.getType(), Arms.size(), Access.getName(),
                             Access.getParent()->begin());
  for (auto [Each, List] : zip(Arms, Operands)) {
    Instruction *Copy = Access.clone();
    for (auto [Index, Operand] : enumerate(List))
      Copy->setOperand(Index, Operand);
    Copy->insertBefore(Each.End->getIterator());
    if (Result)
      Result->addIncoming(Copy, Copy->getParent());
  }
  if (Result)
    Access.replaceAllUsesWith(Result);
  Value *Address = getLoadStorePointerOperand(&Access);
  Access.eraseFromParent();
  RecursivelyDeleteTriviallyDeadInstructions(Address);
}

bool splitAccesses(FunctionState &State) {
  return splitAccesses(State, [](Loop &) { return false; });
}

bool splitAccesses(FunctionState &State, function_ref<bool(Loop &)> Spare) {
  SmallVector<WeakVH> Accesses;
  DenseMap<Loop *, bool> Spared;
  for (BasicBlock *BB : State.blocksInLoops())
    for (Instruction &Inst : *BB)
      if (isa<LoadInst, StoreInst>(Inst) && MemAccInst(Inst).isSimple() &&
          findSelector(Inst, State)) {
        Loop *L = State.LI.getLoopFor(BB);
        auto [Entry, New] = Spared.try_emplace(L);
        Entry->second = New ? Spare(*L) : Entry->second;
        if (!Entry->second)
          Accesses.emplace_back(&Inst);
      }
  bool Changed = false;
  for (Value *V : Accesses) {
    auto *Access = cast_or_null<Instruction>(V);
    Instruction *Selector = Access ? findSelector(*Access, State) : nullptr;
    if (!Selector)
      continue;
    auto *Select = dyn_cast<SelectInst>(Selector);
    SmallVector<Arm, 2> Arms = Select ? armsOfSelect(*Select, *Access, State)
                                      : armsOfJoin(*Access, State);
    splitAccess(*Access, Arms, State);
    State.SE.forgetBlockAndLoopDispositions();
    Changed = true;
  }
  return Changed;
}

} // namespace pollyforward
