//===- Tails.cpp - Merging equal branch tails -----------------------------===//
//
// If arms end in stores to one address, as scalar evolution proves it, one
// store in their join does the same on every path. Arms without such a store
// are routed around it, so no path gains one. The operations that feed the
// store follow as long as they are the same in every arm.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Prepare/Prepare.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace pollyforward {

/// How far from the end of an arm to look.
constexpr unsigned MaxTailLength = 64;

/// Whether \p Access could as well be the last instruction of its block.
static bool canSink(Instruction &Access, AAResults &AA) {
  MemoryLocation Place = MemoryLocation::get(&Access);
  unsigned Length = 0;
  return MemAccInst(Access).isSimple() &&
         all_of(make_range(std::next(Access.getIterator()),
                           Access.getParent()->getTerminator()->getIterator()),
                [&](Instruction &Later) {
                  ModRefInfo Effect = AA.getModRefInfo(&Later, Place);
                  return ++Length < MaxTailLength && !isModSet(Effect) &&
                         (isa<LoadInst>(Access) || !isRefSet(Effect)) &&
                         isGuaranteedToTransferExecutionToSuccessor(&Later);
                });
}

/// Replaces \p Copies, one in each predecessor of \p Join, with one instruction
/// at its top. Operands that differ become PHIs, but for \p Address.
static Instruction *merge(ArrayRef<Instruction *> Copies, BasicBlock *Join,
                          Instruction *Before, Value *Address) {
  Instruction *Merged = Copies.front()->clone();
  Merged->insertBefore(Before->getIterator());
  for (Use &Operand : Merged->operands()) {
    unsigned Index = Operand.getOperandNo();
    if (Address && Index + 1 == Merged->getNumOperands()) {
      Operand = Address;
    } else if (any_of(Copies, [&](Instruction *Copy) {
                 return Copy->getOperand(Index) != Operand;
               })) {
      PHINode *Phi = PHINode::Create(Operand->getType(), Copies.size(), "tail",
                                     Join->begin());
      for (Instruction *Copy : Copies)
        Phi->addIncoming(Copy->getOperand(Index), Copy->getParent());
      Operand = Phi;
    }
  }
  for (Instruction *Copy : drop_begin(Copies)) {
    Merged->andIRFlags(Copy);
    combineMetadataForCSE(Merged, Copy, true);
    Merged->applyMergedLocation(Merged->getDebugLoc(), Copy->getDebugLoc());
    if (Address)
      setLoadStoreAlignment(Merged, std::min(getLoadStoreAlignment(Merged),
                                             getLoadStoreAlignment(Copy)));
  }
  return Merged;
}

/// The incoming instructions of \p Phi, if one instruction with at most one
/// new PHI can stand for them.
static SmallVector<Instruction *> equalIncoming(PHINode &Phi,
                                                FunctionState &State) {
  SmallVector<Instruction *> Copies;
  for (auto [V, Arm] : zip(Phi.incoming_values(), Phi.blocks())) {
    auto *Copy = dyn_cast<Instruction>(V);
    if (!Copy || Copy->getParent() != Arm || !Copy->hasOneUse() ||
        !isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
             LoadInst>(Copy) ||
        (!Copies.empty() && !Copy->isSameOperationAs(Copies.front())))
      return {};
    Copies.push_back(Copy);
  }
  unsigned Differing = 0;
  for (const Use &Operand : Copies.front()->operands()) {
    auto Same = [&](Instruction *Copy) {
      Value *Other = Copy->getOperand(Operand.getOperandNo());
      if (!isa<LoadInst>(Copy))
        return Other == Operand;
      return State.SE.getSCEV(Other) == State.SE.getSCEV(Operand) &&
             canSink(*Copy, State.AA);
    };
    if (all_of(Copies, Same))
      continue;
    // A constant divisor or shift is much cheaper than a variable one.
    if (isa<LoadInst>(Copies.front()) || ++Differing > 1 ||
        (Operand.getOperandNo() == 1 &&
         (Copies.front()->isIntDivRem() || Copies.front()->isShift())))
      return {};
  }
  return Copies;
}

/// Walks backwards from the merged store through the values that reach it.
static void mergeOperands(Instruction *User, FunctionState &State) {
  BasicBlock *Join = User->getParent();
  while (true) {
    auto *Operand = find_if(User->operands(), [&](Value *V) {
      return isa<PHINode>(V) && cast<PHINode>(V)->getParent() == Join;
    });
    if (Operand == User->op_end() || !Operand->get()->hasOneUse())
      return;
    auto *Phi = cast<PHINode>(Operand->get());
    SmallVector<Instruction *> Copies = equalIncoming(*Phi, State);
    if (Copies.empty())
      return;
    Value *Address = getLoadStorePointerOperand(Copies.front());
    if (Address) {
      Address = State.expand(Address, User);
      if (!Address)
        return;
    }
    User = merge(Copies, Join, User, Address);
    Phi->replaceAllUsesWith(User);
    Phi->eraseFromParent();
    for (Instruction *Copy : Copies)
      Copy->eraseFromParent();
  }
}

/// The stores to one address at the ends of the most arms.
static SmallVector<Instruction *> findEqualStores(BasicBlock *Join,
                                                  FunctionState &State) {
  MapVector<std::pair<const SCEV *, Type *>, SmallVector<Instruction *>> Stores;
  for (BasicBlock *Arm : predecessors(Join)) {
    if (!Arm->getSingleSuccessor() || !isa<BranchInst>(Arm->getTerminator()) ||
        State.LI.getLoopFor(Arm) != State.LI.getLoopFor(Join))
      continue;
    for (Instruction &Inst : reverse(*Arm))
      if (auto *Store = dyn_cast<StoreInst>(&Inst);
          Store && canSink(*Store, State.AA))
        Stores[{State.SE.getSCEV(Store->getPointerOperand()),
                getLoadStoreType(Store)}]
            .push_back(Store);
  }
  SmallVector<Instruction *> Most;
  for (auto &[Key, Group] : Stores)
    if (Group.size() > std::max<size_t>(Most.size(), 1))
      Most = Group;
  return Most;
}

/// The model tells affine arms apart exactly; merging would only add a scalar.
static bool branchesOnData(ArrayRef<Instruction *> Stores, BasicBlock *Join,
                           FunctionState &State) {
  DomTreeNode *Top = State.DT.getNode(Join)->getIDom();
  for (Instruction *Store : Stores)
    for (DomTreeNode *Node = State.DT.getNode(Store->getParent());
         Node != Top;) {
      Node = Node->getIDom();
      Instruction *Branch = Node->getBlock()->getTerminator();
      Value *Condition = getConditionFromTerminator(Branch);
      if (Branch->getNumSuccessors() > 1 && Condition &&
          !State.isAffineCondition(Condition, *State.LI.getLoopFor(Join)))
        return true;
    }
  return false;
}

static bool mergeOneTail(BasicBlock *Join, FunctionState &State) {
  SmallVector<Instruction *> Stores = findEqualStores(Join, State);
  if (Stores.empty())
    return false;
  ForwardingAction Action(ActionKind::MergeTail, Stores.front());
  Instruction *Fork =
      State.DT.getNode(Join)->getIDom()->getBlock()->getTerminator();
  Value *Address = nullptr;
  if (branchesOnData(Stores, Join, State)) {
    Address = State.expand(Stores.front()->getOperand(1), Fork);
    Action.Why = Address ? Refusal::None : Refusal::NonAffineAccess;
  } else {
    Action.Why = Refusal::AffineBranch;
  }
  if (Action.refused())
    State.Log.record(Action);
  if (Action.refused() || !State.Log.admit(Action))
    return false;
  auto Arms = map_to_vector(
      Stores, [](Instruction *Store) { return Store->getParent(); });
  BasicBlock *Tail =
      Arms.size() == pred_size(Join)
          ? Join
          : SplitBlockPredecessors(Join, Arms, ".tail", &State.DT, &State.LI);
  Instruction *Merged =
      merge(Stores, Tail, &*Tail->getFirstInsertionPt(), Address);
  for (Instruction *Store : Stores)
    Store->eraseFromParent();
  mergeOperands(Merged, State);
  if (Tail != Join)
    while (mergeOneTail(Tail, State))
      ;
  return true;
}

bool mergeBranchTails(FunctionState &State) {
  bool Changed = false;
  for (BasicBlock *BB : State.blocksInLoops())
    while (!State.LI.isLoopHeader(BB) && BB->hasNPredecessorsOrMore(2) &&
           !BB->isEHPad() && mergeOneTail(BB, State))
      Changed = true;
  return Changed;
}

} // namespace pollyforward
