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
#include "polly-ext/Sweeps/Objects.h"
#include "polly-ext/Sweeps/Sweeps.h"

namespace pollyforward {
using namespace sweeps;

/// A window of more rows saves too little.
constexpr int64_t MaxWindow = 256;

namespace {

struct Contact {
  const StatementFacts *Facts;
  const AccessFacts *Access;
};

} // namespace

static SmallVector<Contact> touchesOf(const ScopArrayInfo *Array, Model &M) {
  SmallVector<Contact> Result;
  for (ScopStmt &Stmt : M.S)
    for (const AccessFacts &Access : M.facts(&Stmt).Accesses)
      if (Access.Array == Array)
        Result.push_back({&M.facts(&Stmt), &Access});
  return Result;
}

/// Whether each access is to one whole element at or after the array's start.
static bool arePlain(ArrayRef<Contact> Touches, const DataLayout &DL) {
  return all_of(Touches, [&](const Contact &T) {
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
static bool isWrittenFirst(
    ArrayRef<Contact> Touches, Scop &S,
    function_ref<isl::map(const isl::map &, ScopStmt *, ScopStmt *)> Close) {
  ProgramOrder Order(S, true);
  return all_of(Touches, [&](const Contact &Read) {
    if (Read.Access->MA->isWrite())
      return true;
    // { Reader[] }
    isl::set Left = Read.Access->Elements.domain();
    for (const Contact &Write : Touches) {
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
static bool isLocalTo(const Stage &Nest, ArrayRef<Contact> Touches) {
  // { Iteration[] -> Element[] }
  isl::map All;
  for (const Contact &T : Touches) {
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
  for (const ScopArrayInfo *Array : M.S.arrays()) {
    if (!Array->isArrayKind() || M.Scratch.contains(Array) ||
        M.Env->Strided.contains(Array) || !isPrivate(Array, M.S))
      continue;
    SmallVector<Contact> Touches = touchesOf(Array, M);
    Budget Limit(M.S.getIslCtx(), options::stepBudget());
    if (Touches.empty() || !arePlain(Touches, F.getDataLayout()) ||
        !isWrittenFirst(Touches, M.S, [](const isl::map &Pairs, auto, auto) {
          return Pairs;
        }))
      continue;
    bool Local = any_of(
        Merged, [&](const Stage &Nest) { return isLocalTo(Nest, Touches); });
    ForwardingAction Action(ActionKind::Contract, Array->getBasePtr(),
                            Touches.front().Facts->Stmt);
    Action.Detail = "of one element";
    if (Local && M.Log.admit(Action))
      M.Scratch.insert(Array);
    else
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
liveRows(const LoopTree &Tree, ArrayRef<Contact> Touches, unsigned Level) {
  auto InOneRun = [&](const isl::map &Pairs, ScopStmt *From, ScopStmt *To) {
    return Pairs.intersect(
        meetings(scopeOf(Tree, From, Level), scopeOf(Tree, To, Level)));
  };
  if (Level && !isWrittenFirst(Touches, Tree.M.S, InOneRun))
    return std::nullopt;
  // { Scope[] -> [Row] }
  isl::map Rows;
  for (const Contact &T : Touches) {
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
  for (const ScopArrayInfo *Array : M.Scratch)
    leaveFillToOriginal(Array, M.S);
  for (auto &[Array, Window] : M.Env->Windows) {
    leaveFillToOriginal(Array, M.S);
    // A subscript that wraps around would keep its loop from vectorising.
    if (Array->getNumberOfDimensions() < 2)
      continue;
    SmallVector<Contact> Touches = touchesOf(Array, M);
    // The loops around all accesses.
    std::optional<ArrayRef<TreeNode *>> Loops;
    for (const TreeNode *Node : Tree.Root->Statements)
      if (any_of(Touches, [&](const Contact &T) {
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
