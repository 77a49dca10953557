//===- Packs.cpp - Running the lanes of a scalar loop as vectors ----------===//
//
// Each vector is equal, lane by lane, to scalars that are still there, so how
// they are grouped cannot change a result. Loads stay where they are. Stores
// move to the end of the body, in their order, past marked loads only.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/Packs.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include <map>

namespace pollyforward {

constexpr char LaneMark[] = "polly-forward.lane";

void markLane(Instruction &Access, unsigned Group, unsigned Lane,
              unsigned Lanes) {
  LLVMContext &Context = Access.getContext();
  auto Number = [&](unsigned Value) {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(Context), Value));
  };
  Access.setMetadata(
      LaneMark,
      MDNode::get(Context, {Number(Group), Number(Lane), Number(Lanes)}));
}

namespace {

/// A scalar for each lane; null where any value will do.
using Bundle = SmallVector<Value *, 8>;

class Packer {
public:
  Packer(Loop &L, ScalarEvolution &SE)
      : Body(L.getHeader()), Before(L.getLoopPredecessor()), SE(SE),
        Builder(Body->getTerminator()) {}

  /// Returns whether any operation has become a vector.
  bool pack(ArrayRef<StoreInst *> Stores);

private:
  Value *vectorOf(const Bundle &Scalars);
  Value *compute(const Bundle &Alike);
  Value *rearrange(Bundle &Missing);
  Bundle takeAlike(Bundle &Missing) const;
  Value *scalarOf(Value *V);

  BasicBlock *Body, *Before;
  ScalarEvolution &SE;
  IRBuilder<> Builder;
  MapVector<Bundle, Value *, std::map<Bundle, unsigned>> Vectors;
  /// The first vector, and its lane, that computes a scalar.
  DenseMap<Value *, std::pair<Value *, int>> Places;
  /// Vector PHIs that still lack their value from the previous iteration.
  SmallVector<std::pair<PHINode *, Bundle>> Open;
  bool AtBackEdge = false;
};

} // namespace

static Value *leaderOf(const Bundle &Scalars) {
  return *find_if(Scalars, [](Value *V) { return V != nullptr; });
}

static Type *typeOf(const Bundle &Scalars) {
  return FixedVectorType::get(leaderOf(Scalars)->getType(), Scalars.size());
}

static Bundle mapLanes(const Bundle &Scalars,
                       function_ref<Value *(Instruction *)> Step) {
  return map_to_vector<8>(
      Scalars, [&](Value *V) { return V ? Step(cast<Instruction>(V)) : V; });
}

/// A division of integers would trap on the lanes that are left undefined.
static bool hasVectorForm(const Instruction &Inst) {
  auto IsElement = [](const Value *V) {
    return V->getType()->isIntegerTy() || V->getType()->isFloatingPointTy();
  };
  if (!IsElement(&Inst))
    return false;
  if (auto *Call = dyn_cast<IntrinsicInst>(&Inst))
    return isTriviallyVectorizable(Call->getIntrinsicID()) &&
           all_of(Call->args(), [&](const Use &Argument) {
             return Argument->getType() == Inst.getType() &&
                    !isVectorIntrinsicWithScalarOpAtArg(Call->getIntrinsicID(),
                                                        Argument.getOperandNo(),
                                                        nullptr);
           });
  return isa<PHINode, BinaryOperator, UnaryOperator, CastInst, CmpInst,
             SelectInst>(Inst) &&
         !Inst.isIntDivRem() && all_of(Inst.operand_values(), IsElement);
}

/// Moves out of \p Missing the operation that more than half of the lanes do.
/// Counters stay scalars, since addresses need them.
Bundle Packer::takeAlike(Bundle &Missing) const {
  auto Candidate = [&](Value *V) {
    auto *Inst = dyn_cast_or_null<Instruction>(V);
    bool Fits =
        Inst && Inst->getParent() == Body && hasVectorForm(*Inst) &&
        !(SE.isSCEVable(V->getType()) && isa<SCEVAddRecExpr>(SE.getSCEV(V)));
    return Fits ? Inst : nullptr;
  };
  for (Value *Each : Missing) {
    Instruction *Leader = Candidate(Each);
    if (!Leader)
      continue;
    Bundle Alike = map_to_vector<8>(Missing, [&](Value *V) {
      Instruction *Inst = Candidate(V);
      bool Same = Inst && Inst->isSameOperationAs(Leader) &&
                  (!isa<CallInst>(Inst) ||
                   cast<CallInst>(Inst)->getCalledOperand() ==
                       cast<CallInst>(Leader)->getCalledOperand());
      return Same ? V : nullptr;
    });
    if (2 * static_cast<size_t>(count(Alike, nullptr)) >= Alike.size())
      continue;
    for (auto [Left, Taken] : zip(Missing, Alike))
      Left = Taken ? nullptr : Left;
    return Alike;
  }
  return {};
}

/// Moves out of \p Missing what one vector has, if that is more than half of
/// the lanes, and returns that vector, shuffled. PHIs are shuffled only at the
/// back edge, so that the chain within a lane waits for no shuffle.
Value *Packer::rearrange(Bundle &Missing) {
  Value *Source = nullptr;
  SmallVector<int, 8> Best;
  auto Unused = static_cast<ptrdiff_t>(Missing.size() + 1) / 2;
  for (const auto &[Held, Vector] : Vectors) {
    auto Mask = map_to_vector<8>(Missing, [&, &Held = Held](Value *V) {
      const auto *Lane = find(Held, V);
      return !V || Lane == Held.end() || (isa<PHINode>(V) && !AtBackEdge)
                 ? PoisonMaskElem
                 : static_cast<int>(Lane - Held.begin());
    });
    if (count(Mask, PoisonMaskElem) < Unused) {
      Unused = count(Mask, PoisonMaskElem);
      Source = Vector;
      Best = Mask;
    }
  }
  for (auto [V, Lane] : zip(Missing, Best))
    V = Lane == PoisonMaskElem ? V : nullptr;
  return Source ? Builder.CreateShuffleVector(Source, Best) : nullptr;
}

Value *Packer::compute(const Bundle &Alike) {
  auto *Leader = cast<Instruction>(leaderOf(Alike));
  Value *Result = nullptr;
  if (isa<PHINode>(Leader)) {
    auto *Phi = PHINode::Create(typeOf(Alike), 2, "lanes", Body->begin());
    Open.emplace_back(Phi, Alike);
    Result = Phi;
  } else {
    auto *Call = dyn_cast<CallInst>(Leader);
    SmallVector<Value *, 3> Operands;
    for (unsigned Index :
         seq(Call ? Call->arg_size() : Leader->getNumOperands()))
      Operands.push_back(vectorOf(mapLanes(
          Alike, [&](Instruction *Inst) { return Inst->getOperand(Index); })));
    Instruction *Wide = nullptr;
    if (Call) {
      Wide = CallInst::Create(
          Intrinsic::getOrInsertDeclaration(
              Body->getModule(), Call->getIntrinsicID(), typeOf(Alike),
              map_to_vector(Operands, std::mem_fn(&Value::getType))),
          Operands);
      Wide->copyIRFlags(Leader);
    } else {
      Wide = Leader->clone();
      Wide->mutateType(typeOf(Alike));
      Wide->dropUnknownNonDebugMetadata();
      for (auto [Index, Operand] : enumerate(Operands))
        Wide->setOperand(Index, Operand);
    }
    for (Value *Scalar : Alike)
      if (Scalar)
        Wide->andIRFlags(Scalar);
    Result = Builder.Insert(Wide);
    Wide->setDebugLoc(Leader->getDebugLoc());
  }
  for (auto [Lane, Scalar] : enumerate(Alike))
    if (Scalar)
      Places.try_emplace(Scalar, Result, Lane);
  return Result;
}

Value *Packer::scalarOf(Value *V) {
  auto [Vector, Lane] = Places.lookup(V);
  return Vector ? Builder.CreateExtractElement(Vector, Lane) : V;
}

Value *Packer::vectorOf(const Bundle &Scalars) {
  if (auto *Known = Vectors.find(Scalars); Known != Vectors.end())
    return Known->second;
  Value *Leader = leaderOf(Scalars);
  if (all_of(Scalars, [&](Value *V) { return !V || V == Leader; }))
    return Vectors[Scalars] =
               Builder.CreateVectorSplat(Scalars.size(), scalarOf(Leader));
  Bundle Missing = Scalars;
  // One more operation is cheaper than a shuffle and a lane that stays scalar.
  Bundle Rest = Scalars;
  bool Uniform =
      !isa<PHINode>(Leader) && !takeAlike(Rest).empty() &&
      none_of(Rest, identity()) &&
      !all_of(Scalars, [&](Value *V) { return !V || Places.contains(V); });
  Value *Result = Uniform ? nullptr : rearrange(Missing);
  if (!Result) {
    Bundle Alike = takeAlike(Missing);
    Result = Alike.empty() ? PoisonValue::get(typeOf(Scalars)) : compute(Alike);
  }
  for (auto [Lane, Scalar] : enumerate(Missing))
    if (Scalar)
      Result = Builder.CreateInsertElement(Result, scalarOf(Scalar), Lane);
  return Vectors[Scalars] = Result;
}

bool Packer::pack(ArrayRef<StoreInst *> Stores) {
  SmallVector<WeakTrackingVH> Scalars(make_pointer_range(*Body));
  MapVector<uint64_t, Bundle> Roots;
  for (StoreInst *Store : Stores)
    if (MDNode *Mark = Store->getMetadata(LaneMark);
        Mark && VectorType::isValidElementType(getLoadStoreType(Store))) {
      auto Field = [&](unsigned Index) {
        return mdconst::extract<ConstantInt>(Mark->getOperand(Index))
            ->getZExtValue();
      };
      Roots[Field(0)].resize(Field(2));
      Roots[Field(0)][Field(1)] = Store->getValueOperand();
    }
  for (auto &[Group, Values] : Roots)
    if (all_equal(map_range(make_filter_range(Values, identity()),
                            std::mem_fn(&Value::getType))))
      vectorOf(Values);
  AtBackEdge = true;
  for (unsigned Next = 0; Next < Open.size(); ++Next) {
    auto [Phi, Lanes] = Open[Next];
    auto From = [&, &Lanes = Lanes](BasicBlock *BB) {
      return mapLanes(Lanes, [&](Instruction *Lane) {
        return cast<PHINode>(Lane)->getIncomingValueForBlock(BB);
      });
    };
    Value *Start = PoisonValue::get(Phi->getType());
    for (auto [Lane, Scalar] : enumerate(From(Before)))
      if (Scalar)
        Start = IRBuilder<>(Before->getTerminator())
                    .CreateInsertElement(Start, Scalar, Lane);
    Phi->addIncoming(Start, Before);
    Phi->addIncoming(vectorOf(From(Body)), Body);
  }

  // What is used at the end of the body, or later, can come from a vector.
  for (StoreInst *Store : Stores)
    Store->setOperand(0, scalarOf(Store->getValueOperand()));
  for (Value *Scalar : Scalars)
    for (Use &Later : make_early_inc_range(Scalar->uses()))
      if (auto *User = cast<Instruction>(Later.getUser());
          isa<PHINode>(User) || User->getParent() != Body)
        Later = scalarOf(Scalar);
  for (StoreInst *Store : Stores)
    Store->moveBefore(Body->getTerminator()->getIterator());
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Scalars);
  return !Places.empty();
}

/// The stores of \p Body, if some are marked and all can move to its end.
static SmallVector<StoreInst *> findMovableStores(BasicBlock &Body) {
  SmallVector<StoreInst *> Stores;
  bool Marked = false;
  for (Instruction &Inst : Body) {
    if (auto *Store = dyn_cast<StoreInst>(&Inst)) {
      Stores.push_back(Store);
      Marked |= Store->hasMetadata(LaneMark);
    } else if (Inst.mayHaveSideEffects() ||
               (Inst.mayReadFromMemory() && !Stores.empty() &&
                !Inst.hasMetadata(LaneMark))) {
      return {};
    }
  }
  return Marked ? Stores : SmallVector<StoreInst *>();
}

/// What keeps \p L from being packed; null once it is.
static const char *packLoop(Loop &L, ScalarEvolution &SE) {
  if (L.getNumBlocks() != 1 || !L.getLoopPredecessor() ||
      !L.getHeader()->hasNPredecessors(2))
    return "(a branch remains in it)";
  SmallVector<StoreInst *> Stores = findMovableStores(*L.getHeader());
  if (Stores.empty())
    return "(its stores cannot move to its end)";
  bool Packed = Packer(L, SE).pack(Stores);
  SE.forgetAllLoops();
  if (!Packed)
    return "(its lanes share no operation)";
  addStringMetadataToLoop(&L, "llvm.loop.isvectorized", 1);
  return nullptr;
}

void packLanes(Function &F, FunctionAnalysisManager &FAM) {
  Journal Unread(F);
  packLanes(F, FAM, Unread);
}

void packLanes(Function &F, FunctionAnalysisManager &FAM, Journal &Log) {
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (std::optional<int> Record =
            getOptionalIntLoopAttribute(L, PackedAttribute))
      if (const char *Why =
              packLoop(*L, FAM.getResult<ScalarEvolutionAnalysis>(F)))
        Log.retract(*Record, Refusal::NotPackable, Why);
  for (Instruction &Inst : instructions(F))
    Inst.setMetadata(LaneMark, nullptr);
  FAM.invalidate(F, PreservedAnalyses::allInSet<CFGAnalyses>());
}

} // namespace pollyforward
