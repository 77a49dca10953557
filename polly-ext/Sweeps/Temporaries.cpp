//===- Temporaries.cpp - Arrays that nothing outside the SCoP reads -------===//
//
// A temporary is a local or an allocation of this function whose address goes
// nowhere, that only the SCoP reads, and only where the SCoP has written it.
// Nobody can tell where its elements are kept. Rows that are never live
// together share a place at the start of the same object, so the rest of it is
// never touched and nothing new is allocated.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Sweeps/Temporaries.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Registers/LoopTree.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Sweeps/Sweeps.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"

namespace pollyforward {
using namespace sweeps;

/// A window of more rows saves too little.
constexpr int64_t MaxWindow = 256;

/// The object that \p Base is the start of. A container's may also be null.
static Instruction *allocationOf(Value *Base, const TargetLibraryInfo &TLI) {
  if (auto *Phi = dyn_cast<PHINode>(Base)) {
    auto Objects = filter_to_vector(Phi->operand_values(), [](Value *V) {
      return !isa<ConstantPointerNull>(V);
    });
    Base = !Objects.empty() && all_equal(Objects) ? Objects.front() : Base;
  }
  return isa<AllocaInst>(Base) ||
                 (isNoAliasCall(Base) && isAllocLikeFn(Base, &TLI))
             ? cast<Instruction>(Base)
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

/// Whether the modelled loads of \p Array are all that can read its object, and
/// its modelled stores all that write it during the SCoP.
static bool isPrivate(const ScopArrayInfo *Array, Scop &S,
                      const TargetLibraryInfo &TLI) {
  Instruction *Object = allocationOf(Array->getBasePtr(), TLI);
  if (!Object || S.contains(Object))
    return false;
  for (InvariantEquivClassTy &Class : S.getInvariantAccesses())
    for (MemoryAccess *MA : Class.InvariantAccesses)
      if (MA->getLatestScopArrayInfo() == Array)
        return false;
  ScalarEvolution &SE = *S.getSE();
  const SCEV *Base = SE.getSCEV(Array->getBasePtr());
  SetVector<Value *> Pointers;
  Pointers.insert(Object);
  for (unsigned Next = 0; Next < Pointers.size(); ++Next)
    for (User *Derived : Pointers[Next]->users())
      if (isa<GetElementPtrInst, PHINode, SelectInst>(Derived))
        Pointers.insert(Derived);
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

namespace {

struct Touch {
  const StatementFacts *Facts;
  const AccessFacts *Access;
};

} // namespace

static SmallVector<Touch> touchesOf(const ScopArrayInfo *Array, Model &M) {
  SmallVector<Touch> Result;
  for (ScopStmt &Stmt : M.S)
    for (const AccessFacts &Access : M.facts(&Stmt).Accesses)
      if (Access.Array == Array)
        Result.push_back({&M.facts(&Stmt), &Access});
  return Result;
}

/// Whether each access is to one whole element at or after the array's start.
static bool arePlain(ArrayRef<Touch> Touches, const DataLayout &DL) {
  return all_of(Touches, [&](const Touch &T) {
    const AccessFacts &Access = *T.Access;
    return Access.Subscripts && Access.Ty &&
           DL.getTypeStoreSize(Access.Ty) ==
               static_cast<uint64_t>(Access.Array->getElemSizeInBytes()) &&
           all_of(*Access.Subscripts, [&](const Affine &Subscript) {
             return provedEmpty(whereNonNegative(
                 T.Facts->Domain, Subscript * -1 - Affine::constant(1)));
           });
  });
}

/// Whether a certain write precedes each read. \p Close keeps the pairs,
/// { Writer[] -> Reader[] }, that count.
static bool
isWrittenFirst(ArrayRef<Touch> Touches, Scop &S,
               function_ref<isl::map(isl::map, ScopStmt *, ScopStmt *)> Close) {
  ProgramOrder Order(S, true);
  return all_of(Touches, [&](const Touch &Read) {
    if (Read.Access->MA->isWrite())
      return true;
    // { Reader[] }
    isl::set Left = Read.Access->Elements.domain();
    for (const Touch &Write : Touches) {
      if (!Write.Access->MA->isMustWrite() || Write.Access->Conditional)
        continue;
      ScopStmt *From = Write.Facts->Stmt, *To = Read.Facts->Stmt;
      isl::map Pairs = Order.before(
          meetings(Write.Access->Elements, Read.Access->Elements), From, To);
      Left = Left.subtract(Close(Pairs, From, To).range());
    }
    return provedEmpty(Left);
  });
}

/// Whether all accesses are in the innermost loop of \p Nest, where each
/// iteration has an element of its own.
static bool isLocalTo(const Stage &Nest, ArrayRef<Touch> Touches) {
  // { Iteration[] -> Element[] }
  isl::map All;
  for (const Touch &T : Touches) {
    if (!Nest.has(T.Facts))
      return false;
    AffineList Counters;
    for (const Stage *At = &Nest; At->Linear; At = &At->Body.front())
      Counters.push_back(At->Linear->lookup(T.Facts));
    isl::map Own = T.Access->Elements.apply_domain(
        toMap(Counters, T.Facts->Domain.space()));
    All = &T == Touches.data() ? Own : All.unite(Own);
  }
  return All.is_bijective().is_true();
}

void sweeps::findTemporaries(Model &M, ArrayRef<Stage> Merged) {
  Function &F = M.S.getFunction();
  TargetLibraryInfoImpl Library(F.getParent()->getTargetTriple());
  TargetLibraryInfo TLI(Library, &F);
  for (const ScopArrayInfo *Array : M.S.arrays()) {
    if (!Array->isArrayKind() || M.Scratch.contains(Array) ||
        M.Env->Strided.contains(Array) || !isPrivate(Array, M.S, TLI))
      continue;
    SmallVector<Touch> Touches = touchesOf(Array, M);
    Budget Limit(M.S.getIslCtx(), options::stepBudget());
    if (Touches.empty() || !arePlain(Touches, F.getDataLayout()) ||
        !isWrittenFirst(Touches, M.S,
                        [](isl::map Pairs, auto, auto) { return Pairs; }))
      continue;
    bool Local = any_of(
        Merged, [&](const Stage &Nest) { return isLocalTo(Nest, Touches); });
    ForwardingAction Action(ActionKind::Contract, Array->getBasePtr(),
                            Touches.front().Facts->Stmt);
    Action.Detail = "of one element";
    if (Local && M.Log.admit(Action))
      M.Scratch.insert(Array);
    else if (Array->getNumberOfDimensions() > 1)
      M.Env->Windows[Array] = 0;
  }
}

/// { Stmt[] -> Scope[] }, for the first \p Depth loops of the tree.
static isl::map scopeOf(const LoopTree &Tree, const ScopStmt *Stmt,
                        unsigned Depth) {
  isl::map Result;
  bool First = true;
  for (const TreeNode *Node : Tree.Root->Statements) {
    if (Node->Place.Facts->Stmt != Stmt)
      continue;
    isl::map Own = Node->Place.Instances.reverse().project_out(
        isl::dim::out, Depth, Node->depth() - Depth);
    Result = std::exchange(First, false) ? Own : Result.unite(Own);
  }
  return Result;
}

/// The most rows that are live in one iteration of the loop at \p Level, if no
/// value outlives one run of that loop. A row counts as live from the first
/// iteration that touches it to the last, so the order inside does not matter.
static std::optional<int64_t>
liveRows(const LoopTree &Tree, ArrayRef<Touch> Touches, unsigned Level) {
  auto InOneRun = [&](const isl::map &Pairs, ScopStmt *From, ScopStmt *To) {
    return Pairs.intersect(
        meetings(scopeOf(Tree, From, Level), scopeOf(Tree, To, Level)));
  };
  if (Level && !isWrittenFirst(Touches, Tree.M.S, InOneRun))
    return std::nullopt;
  // { Scope[] -> [Row] }
  isl::map Rows;
  for (const Touch &T : Touches) {
    isl::map Own = toMap(T.Access->Subscripts->front(), T.Facts->Domain.space())
                       .apply_domain(scopeOf(Tree, T.Facts->Stmt, Level + 1));
    Rows = &T == Touches.data() ? Own : Rows.unite(Own);
  }
  // Without its divisions and holes the set is larger, and much cheaper.
  Rows = isl::manage(isl_map_from_basic_map(
      isl_map_simple_hull(isl_map_remove_divs(Rows.release()))));
  // The hull is convex, so it has each row in every iteration between two that
  // touch it.
  std::optional<int64_t> Spread =
      maximum(Rows.reverse().apply_range(Rows).deltas(), Affine::variable(0));
  return Spread ? std::optional(*Spread + 1) : std::nullopt;
}

void foldTemporaries(LoopTree &Tree) {
  Model &M = Tree.M;
  if (!Tree.Regular)
    return;
  for (auto &[Array, Window] : M.Env->Windows) {
    SmallVector<Touch> Touches = touchesOf(Array, M);
    // The loops around all accesses.
    std::optional<ArrayRef<TreeNode *>> Loops;
    for (const TreeNode *Node : Tree.Root->Statements)
      if (any_of(Touches, [&](const Touch &T) {
            return T.Facts == Node->Place.Facts;
          })) {
        ArrayRef<TreeNode *> Own = Node->Loops;
        Loops = Own.take_front(mismatch(Own, Loops.value_or(Own)).first -
                               Own.begin());
      }
    Budget Limit(M.S.getIslCtx(), options::stepBudget());
    // Lanes, threads and vectors would run several iterations at once.
    for (const TreeNode *Loop : Loops.value_or(ArrayRef<TreeNode *>())) {
      if (Loop->Jam > 1 || Loop->Parallel || Loop->Innermost)
        break;
      std::optional<int64_t> Rows = liveRows(Tree, Touches, Loop->depth());
      if (!Rows || *Rows > MaxWindow || Limit.exceeded())
        continue;
      auto Size = static_cast<int64_t>(PowerOf2Ceil(*Rows));
      ForwardingAction Action(ActionKind::Contract, Array->getBasePtr(),
                              Touches.front().Facts->Stmt);
      Action.Detail = formatv("of {0} rows", Size);
      Window = M.Log.admit(Action) ? Size : 0;
      break;
    }
  }
}

} // namespace pollyforward
