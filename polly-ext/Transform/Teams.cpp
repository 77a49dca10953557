//===- Teams.cpp - The move that shares a finished plan among threads -----===//
//
// Threads start at the outermost loop under which some loop of the source is
// free: no two of its iterations touch one element, one of them writing. The
// order, the jams and the registers stay what they are for one thread. A work
// array that each iteration fills anew is no obstacle: the shares get copies.
// A nest that is left without threads may get them in turns.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Analysis/Conflicts.h"
#include "polly-ext/Cost/Shares.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Plan/Team.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Transform/Crossings.h"
#include "polly-ext/Transform/Moves.h"
#include "polly-ext/Transform/PrivateArrays.h"
#include "polly-ext/Transform/Turns.h"
#include "polly-ext/Vectors/Blocks.h"

namespace pollyforward {

/// A run of a loop that is shorter than this does not repay waking threads.
constexpr double LeastCycles = 20000;
/// Of rows that threads divide. Near the end of a share, one thread's
/// prefetches take lines from the next. Where it stores to another row each
/// time, that loses on far cores unless a share has a page.
constexpr int64_t ShortestBytes = 1024, ShortestStreamBytes = 4096;
/// To fetch a byte from a far core's cache, and the size from which a matrix
/// comes from memory whoever had it last.
constexpr double HandOverCycles = 0.25;
constexpr int64_t UncachedBytes = 64 << 20;
/// Runs for each thread, where the iterations differ in their work, or their
/// range from one start of the team to the next.
constexpr int64_t UnevenParts = 16;
/// Of the work in a loop, what must be on threads that start anew in each of
/// its iterations. The rest would fetch their results from other cores.
constexpr double LeastShare = 0.7;

/// On far cores, two starts and the pivot's row take as long as so many least
/// runs would save.
constexpr int64_t PivotRuns = 10;
/// Of a wave's tile. The rows at its edges pass between cores, which takes as
/// long as the work on so many others.
constexpr unsigned TileSide = 64;

using Loops = SmallVector<const TreeNode *, 4>;

/// The loops from \p Top inward that run over \p Origin; none unless each
/// statement is in one that can be divided.
static Loops loopsOver(const TreeNode &Top, const Loop *Origin) {
  Loops Found;
  for (const TreeNode *Statement : Top.Statements) {
    auto Inside = drop_begin(Statement->Loops, Top.depth());
    const auto *Own = find_if(
        Inside, [&](const TreeNode *Loop) { return Loop->origin() == Origin; });
    if (Own == Inside.end() || (*Own)->Step != 1)
      return {};
    // Of a vector nest, only the outermost loop has bounds of its own.
    if (const TreeNode *Nest = vectorNestAround(**Own);
        Nest && Nest != *Own && !Nest->Vectors->hasPlainLanes(**Own))
      return {};
    if (!is_contained(Found, *Own))
      Found.push_back(*Own);
  }
  return Found;
}

using Arrays = SmallSetVector<const ScopArrayInfo *, 2>;

/// Fills \p Private with the arrays that need copies for that.
static bool isFree(const TreeNode &Top, ArrayRef<const TreeNode *> Divided,
                   Arrays &Private, Model &M) {
  auto Counter = [&](const TreeNode &Statement) {
    return Affine::variable(
        (*find_if(Statement.Loops, [&](const TreeNode *Loop) {
          return is_contained(Divided, Loop);
        }))->depth());
  };
  auto Statements = map_to_vector(
      Top.Statements, [](const TreeNode *Node) { return Node->Place.Facts; });
  bool Free = true;
  forEachConflict(Statements, [&](const Touch &A, const Touch &B) {
    const TreeNode &From = *Top.Statements[A.Statement];
    const TreeNode &To = *Top.Statements[B.Statement];
    const ScopArrayInfo *Array = A.Facts->Array;
    if (!Free || Private.contains(Array) ||
        (Array->isArrayKind() &&
         provedEmpty(withDistance(conflictingRuns(From.Place.elements(A.Access),
                                                  To.Place.elements(B.Access),
                                                  Top.depth()),
                                  Counter(From), Counter(To), 1, {}))))
      return;
    Free = Divided.front() == &Top && isWorkArray(Top, Array, M);
    Private.insert(Array);
  });
  return Free;
}

/// The outermost free loops that are likely to have two shares.
static Loops findDivision(const TreeNode &Top, Arrays &Private,
                          LoopTree &Tree) {
  Model &M = Tree.M;
  const TreeNode &Deepest = deepestIn(Top);
  for (const TreeNode *Loop : drop_begin(Deepest.Loops, Top.depth())) {
    SharedCount Count = countAt(Deepest.Place, Loop->depth());
    if (!Count || Count->usual() < 2 * int64_t{Loop->Jam} ||
        (Loop->Innermost && Count->Triangular &&
         !isBesideVectorNest(Deepest, Tree)))
      continue;
    if (Loops Divided = loopsOver(Top, Loop->origin());
        !Divided.empty() && isFree(Top, Divided, Private, M))
      return Divided;
    Private.clear();
  }
  return {};
}

/// Errs on the low side, for a loop that ends up in vectors and registers.
static double cyclesOfInstance(const TreeNode &Statement, const Model &M) {
  const StatementFacts &Facts = *Statement.Place.Facts;
  if (const TreeNode *Top = vectorNestAround(Statement))
    return 2 * BlockPrice(*Top->Vectors, M)({}) * Facts.Density;
  return cyclesOutsideInnerLoop(Facts) * Facts.Density * Facts.WidestBytes /
         std::max(M.Target.VectorBytes, Facts.WidestBytes);
}

/// Whether a store moves with the loop at \p Level: by its last subscript if
/// \p Along, and else by any.
static bool storeMoves(const TreeNode &Statement, unsigned Level, bool Along) {
  return any_of(enumerate(Statement.Place.Facts->Accesses), [&](auto Each) {
    std::optional<AffineList> At = Statement.Place.subscripts(Each.index());
    return Each.value().MA->isWrite() &&
           (!At || any_of(ArrayRef(*At).take_back(Along ? 1 : At->size()),
                          [&](const Affine &One) { return One.dim(Level); }));
  });
}

static void chooseShares(Team &Threads, const TreeNode &Top, const Model &M) {
  const TreeNode &Deepest = deepestIn(Top);
  int64_t Bytes = Deepest.Place.Facts->WidestBytes;
  bool Fills = all_of(seq(Top.depth(), Deepest.depth()), [&](unsigned Level) {
    return storeMoves(Deepest, Level, false);
  });
  // A new line is fetched, and written back.
  double Fastest =
      Fills ? 2 * static_cast<double>(Bytes) / Machine::StreamBytesPerCycle
            : 0.01;
  if (!M.Forced)
    Threads.Least = std::llround(
        LeastCycles / std::max(cyclesOfInstance(Deepest, M), Fastest));
  const TreeNode *Loop = Threads.loopOf(Deepest);
  const TreeNode *Nest = Loop ? vectorNestAround(*Loop) : nullptr;
  // Each run of a whole vector nest would fill its panels anew.
  if (SharedCount Count = countAt(Deepest.Place, (Loop ? *Loop : Top).depth());
      Count && Count->Triangular && !Nest)
    Threads.Parts = UnevenParts;
  if (!Loop)
    return;
  if (Nest && Nest->Vectors->Turned) {
    Threads.Unit = Threads.Shortest =
        int64_t{Nest->Vectors->Vectors} * Nest->Vectors->Width;
    return;
  }
  Threads.Unit = Threads.Shortest = Nest ? Nest->Vectors->Rows : Loop->Jam;
  if (!M.Forced &&
      (Nest ? Loop->depth() == Nest->Vectors->Lane
            : Loop->Innermost || (Threads.Parts > 1 && Top.depth() &&
                                  storeMoves(Deepest, Loop->depth(), true)))) {
    Threads.Unit = std::max<int64_t>(Machine::CacheLineBytes / Bytes, 1);
    bool Streams = !Nest && (Loop == &Top ||
                             storeMoves(Deepest, Loop->depth() - 1, false));
    Threads.Shortest = std::max<int64_t>(
        (Streams ? ShortestStreamBytes : ShortestBytes) / Bytes, 1);
  }
}

static bool mayStartAt(const TreeNode &Top, const Model &M) {
  return (Top.Vectors || !vectorNestAround(Top)) && !Top.Innermost &&
         none_of(Top.Loops,
                 [](const TreeNode *Outer) {
                   return Outer->Jam > 1 || Outer->Threads || Outer->Parallel;
                 }) &&
         all_of(Top.Statements, [&](const TreeNode *Statement) {
           return none_of(Statement->Loops, std::mem_fn(&TreeNode::Parallel)) &&
                  !setsErrno(*Statement->Place.Facts) &&
                  none_of(Statement->Place.Facts->Accesses,
                          [&](const AccessFacts &Access) {
                            return M.Env->Windows.lookup(Access.Array);
                          });
         });
}

static bool leavesLittle(const TreeNode &Outer, const SiteShares &Shares) {
  double All = 0, Shared = 0;
  for (const TreeNode *Statement : Outer.Statements) {
    All += Shares.instances(*Statement);
    if (any_of(Statement->Loops, std::mem_fn(&TreeNode::startsThreads)))
      Shared += Shares.instances(*Statement);
  }
  return Shared >= LeastShare * All;
}

static std::shared_ptr<Team> teamAtOnce(TreeNode &Top, LoopTree &Tree) {
  // A strip has too few blocks to share.
  if (Top.Vectors && Top.Vectors->Turned && Top.depth() &&
      !Top.Loops.back()->origin())
    return nullptr;
  Arrays Private;
  Loops Divided = Top.Vectors ? Loops() : findDivision(Top, Private, Tree);
  if (Divided.empty() && !Top.Vectors)
    return nullptr;
  auto Threads = std::make_shared<Team>(Top, Divided, Tree.M);
  chooseShares(*Threads, Top, Tree.M);
  return all_of(Private,
                [&](const ScopArrayInfo *Array) {
                  return Threads->makePrivate(Top, Array, Tree.M);
                })
             ? Threads
             : nullptr;
}

static std::shared_ptr<Team> teamInTurns(TreeNode &Top, LoopTree &Tree) {
  if (Top.Vectors || any_of(Top.Statements, [](const TreeNode *Statement) {
        return any_of(Statement->Loops,
                      std::mem_fn(&TreeNode::startsThreads)) ||
               any_of(Statement->Place.Facts->Accesses,
                      [](const AccessFacts &Access) {
                        return Access.MA->isWrite() &&
                               !Access.Array->isArrayKind();
                      });
      }))
    return nullptr;
  const TreeNode &Deepest = deepestIn(Top);
  auto IsEven = [&](unsigned Level) {
    SharedCount Count =
        Level < Deepest.depth() ? countAt(Deepest.Place, Level) : nullptr;
    return Count && !Count->Triangular &&
           Count->usual() >= 2 * int64_t{Deepest.Loops[Level]->Jam};
  };
  bool MayPivot = IsEven(Top.depth()) && Top.Step == 1;
  bool MaySlant = IsEven(Top.depth() + 1);
  if (!MayPivot && !MaySlant)
    return nullptr;
  std::vector<LoopTree::Carried> Edges = Tree.carriedBy(Top);
  std::shared_ptr<Team> Threads;
  auto Divide = [&](const TreeNode *Loop) {
    Threads = std::make_shared<Team>(Top, Loop, Tree.M);
    chooseShares(*Threads, Top, Tree.M);
  };
  if (const TreeNode *Pivot = MayPivot ? findPivot(Top, Edges) : nullptr) {
    Divide(&Top);
    Threads->Pivot = Pivot;
    Threads->Least *= PivotRuns;
    // So each side has some of every share.
    Threads->Parts = UnevenParts;
  } else if (auto Slant =
                 MaySlant ? findSlant(Top, Edges, Tree) : std::nullopt) {
    Divide(Top.Children.front().get());
    Threads->Slant = Slant;
    Threads->Unit = Top.Jam;
    if (Threads->Divided.front()->Innermost && !Tree.M.Forced)
      Threads->Unit = Threads->Shortest =
          static_cast<int64_t>(alignTo(TileSide, Top.Jam));
  }
  return Threads;
}

/// Withdraws the team at \p Top unless it pays beside the others.
static void review(TreeNode &Top, LoopTree &Tree, const SiteShares &Shares) {
  Model &M = Tree.M;
  Team &Threads = *Top.Threads;
  if (int64_t Bytes = M.Forced ? 0 : bytesHandedOver(Top, Tree);
      cyclesOfInstance(deepestIn(Top), M) <
      HandOverCycles * static_cast<double>(Bytes))
    Threads.Least = UncachedBytes / Bytes;
  const TreeNode *Named = Top.Vectors ? &Top : Threads.loopOf(deepestIn(Top));
  auto Action = ForwardingAction::onLoop(ActionKind::Parallel, Named->origin());
  Action.Detail = Threads.Slant             ? "as a wavefront"
                  : Threads.Pivot           ? "on each side of a pivot"
                  : Threads.Private.empty() ? ""
                                            : "with private work arrays";
  // Waves are too slow on far cores to repay a pass of one thread after them.
  const TreeNode *Around = Top.depth()     ? Top.Loops.back()
                           : Threads.Slant ? Tree.Root.get()
                                           : nullptr;
  if (Around && !M.Forced && !leavesLittle(*Around, Shares)) {
    Action.Why = Refusal::NotFaster;
    M.Log.record(Action);
  }
  if (Action.refused() || !M.Log.admit(Action))
    Top.Threads.reset();
}

Outcome moves::teams(LoopTree &Tree) {
  Model &M = Tree.M;
  if (!M.Env->Teams || !Tree.Regular)
    return {};
  for (auto *Find : {teamAtOnce, teamInTurns})
    for (TreeNode *Top : Tree.AllLoops) {
      if (!mayStartAt(*Top, M) || isCornerOfTile(*Top, Tree))
        continue;
      Budget Limit(M.S.getIslCtx(), options::stepBudget());
      if (std::shared_ptr<Team> Threads = Find(*Top, Tree);
          Threads && !Limit.exceeded() && Threads->isComplete())
        Top->Threads = Threads;
    }
  SiteShares Shares(Tree);
  for (TreeNode *Top : Tree.AllLoops)
    if (Top->Threads)
      review(*Top, Tree, Shares);
  return {};
}

} // namespace pollyforward
