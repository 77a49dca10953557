//===- Objects.cpp - The memory behind a temporary ------------------------===//
//
// Follows every use of an object's address. A use without a rule here lets the
// object escape.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Sweeps/Objects.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

namespace pollyforward::sweeps {

/// The object that \p Base is the start of. A container's may also be null.
static Instruction *allocationOf(Value *Base) {
  if (auto *Phi = dyn_cast<PHINode>(Base)) {
    auto Objects = filter_to_vector(Phi->operand_values(), [](Value *V) {
      return !isa<ConstantPointerNull>(V);
    });
    Base = !Objects.empty() && all_equal(Objects) ? Objects.front() : Base;
  }
  return isa<AllocaInst>(Base) || isNoAliasCall(Base) ? cast<Instruction>(Base)
                                                      : nullptr;
}

/// Whether \p Address, a pointer as an integer, is only used for distances
/// within \p Object. A container finds its size that way.
static bool onlyMeasures(Instruction &Address, Value *Object) {
  auto IsInside = [&](Value *Operand) {
    auto *Cast = dyn_cast<PtrToIntInst>(Operand);
    if (!Cast)
      return false;
    SmallVector<const Value *> Objects;
    getUnderlyingObjects(Cast->getPointerOperand(), Objects);
    return all_of(Objects, [&](const Value *Each) {
      return Each == Object || isa<ConstantPointerNull>(Each);
    });
  };
  return all_of(Address.users(), [&](User *Use) {
    return cast<Instruction>(Use)->getOpcode() == Instruction::Sub &&
           all_of(Use->operand_values(), IsInside);
  });
}

static SetVector<Value *> pointersInto(Instruction *Object) {
  SetVector<Value *> Pointers;
  Pointers.insert(Object);
  for (unsigned Next = 0; Next < Pointers.size(); ++Next)
    for (User *Derived : Pointers[Next]->users())
      if (isa<GetElementPtrInst, PHINode, SelectInst>(Derived))
        Pointers.insert(Derived);
  return Pointers;
}

bool isPrivate(const ScopArrayInfo *Array, Scop &S) {
  Instruction *Object = allocationOf(Array->getBasePtr());
  if (!Object || S.contains(Object))
    return false;
  Function &F = S.getFunction();
  TargetLibraryInfoImpl Library(F.getParent()->getTargetTriple());
  TargetLibraryInfo TLI(Library, &F);
  // Another allocator may keep a way to its blocks.
  if (!isa<AllocaInst>(Object) && !isAllocLikeFn(Object, &TLI))
    return false;
  for (InvariantEquivClassTy &Class : S.getInvariantAccesses())
    for (MemoryAccess *MA : Class.InvariantAccesses)
      if (MA->getLatestScopArrayInfo() == Array)
        return false;
  ScalarEvolution &SE = *S.getSE();
  const SCEV *Base = SE.getSCEV(Array->getBasePtr());
  SetVector<Value *> Pointers = pointersInto(Object);
  for (Value *Pointer : Pointers)
    for (Use &U : Pointer->uses()) {
      auto *User = cast<Instruction>(U.getUser());
      if (Pointers.contains(User))
        continue;
      auto *Call = dyn_cast<CallBase>(User);
      bool Stores =
          isa<StoreInst>(User)
              ? U.getOperandNo() == StoreInst::getPointerOperandIndex()
              : isa<MemSetInst>(User);
      bool Harmless = false;
      if (isa<PtrToIntInst>(User))
        Harmless = onlyMeasures(*User, Object);
      else if (isa<ICmpInst>(User) || User->isLifetimeStartOrEnd())
        Harmless = true;
      else if (User->isVolatile() || User->isAtomic())
        Harmless = false;
      else if (S.contains(User))
        Harmless = !Call && (Stores || isa<LoadInst>(User)) &&
                   SE.getPointerBase(SE.getSCEV(U)) == Base;
      else
        Harmless = Stores || (Call && getFreedOperand(Call, &TLI) == U);
      if (!Harmless)
        return false;
    }
  return true;
}

/// Without a limit, unlike LLVM's test, which says yes in a large function.
static bool leadsTo(BasicBlock *From, const BasicBlock *To) {
  return any_of(successors(From), [&](BasicBlock *Next) {
    return is_contained(depth_first(Next), To);
  });
}

/// \p V as it was in \p From, at the start of \p To; zero on other paths.
static Value *passOn(Value *V, BasicBlock *From, BasicBlock *To) {
  SSAUpdater Values;
  Values.Initialize(V->getType(), "polly.fill");
  Values.AddAvailableValue(&From->getParent()->getEntryBlock(),
                           Constant::getNullValue(V->getType()));
  Values.AddAvailableValue(From, V);
  return Values.GetValueInMiddleOfBlock(To);
}

/// Only the SCoP reads the object, and nothing changes it between the memset
/// and the SCoP, which both run at most once. So the function means the same
/// whether or not new code is generated.
void leaveFillToOriginal(const ScopArrayInfo *Array, Scop &S) {
  Instruction *Object = allocationOf(Array->getBasePtr());
  BasicBlock *Entry = S.getEntry();
  if (!Object || leadsTo(Entry, Entry))
    return;
  SmallSetVector<Instruction *, 4> Writers;
  for (Value *Pointer : pointersInto(Object))
    for (User *Use : Pointer->users())
      if (auto *Inst = cast<Instruction>(Use);
          Inst->mayWriteToMemory() && !S.contains(Inst) &&
          leadsTo(Inst->getParent(), Entry))
        Writers.insert(Inst);
  const auto *Found = find_if(Writers, IsaPred<MemSetInst>);
  if (Found == Writers.end())
    return;
  auto *Fill = cast<MemSetInst>(*Found);
  BasicBlock *From = Fill->getParent();
  if (!isa<Constant>(Fill->getValue()) ||
      getUnderlyingObject(Fill->getRawDest()) != Object ||
      leadsTo(From, From) || any_of(Writers, [&](Instruction *Other) {
        return Other->getParent() == From ? Fill->comesBefore(Other)
                                          : leadsTo(From, Other->getParent());
      }))
    return;
  Value *Start = passOn(Fill->getRawDest(), From, Entry);
  Value *Bytes = passOn(Fill->getLength(), From, Entry);
  IRBuilder<> Builder(Entry, Entry->getFirstInsertionPt());
  Builder.SetCurrentDebugLocation(Fill->getDebugLoc());
  Builder.CreateMemSet(Start, Fill->getValue(), Bytes, MaybeAlign());
  Fill->eraseFromParent();
}

} // namespace pollyforward::sweeps
