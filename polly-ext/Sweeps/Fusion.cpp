//===- Fusion.cpp - Neighbouring sweeps that advance together -------------===//
//
// Nests that agree point for point become one nest. Others take turns on strips
// of rows, each lagging as far as its dependences ask; their inner loops stay
// apart and so vectorise as before.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Sweeps/Planner.h"

namespace pollyforward::sweeps {

/// The hardware prefetches about this many streams, and registers hold as many
/// addresses.
constexpr unsigned MaxMergedArrays = 10;

/// The loops of a perfect nest, outermost first; empty for any other stage.
static SmallVector<const Stage *> perfectLoops(const Stage &Top) {
  SmallVector<const Stage *> Loops;
  for (const Stage *At = &Top; At->Linear; At = &At->Body.front()) {
    Loops.push_back(At);
    if (At->isInnermost())
      return Loops;
    if (At->Body.size() != 1)
      break;
  }
  return {};
}

/// Whether all statements run in the same iterations, so that none needs a
/// guard.
static bool coincide(ArrayRef<Stage> Leaves, ArrayRef<Row> Rows) {
  // { Iteration[] }
  auto IterationsOf = [&](const Stage &Leaf) {
    const StatementFacts *Facts = Leaf.Statements.front();
    AffineList Counters;
    for (const Row &Each : Rows)
      Counters.push_back(Each.lookup(Facts));
    return Leaf.Instances.apply(toMap(Counters, Facts->Domain.space()));
  };
  isl::set Common = IterationsOf(Leaves.front());
  return all_of(Leaves.drop_front(), [&](const Stage &Leaf) {
    return IterationsOf(Leaf).is_equal(Common).is_true();
  });
}

/// Whether the dependences between the nests stay within one iteration, and the
/// innermost loop carries none.
static bool staysVectorizable(ArrayRef<Row> Rows, const Stage &First,
                              ArrayRef<Edge> Edges) {
  return all_of(Edges, [&](const Edge &E) {
    if (!Rows.front().contains(E.From) || !Rows.front().contains(E.To))
      return true;
    isl::map Pairs = E.Pairs;
    for (const Row &Each : Rows) {
      auto Apart = [&](std::optional<int64_t> Min, std::optional<int64_t> Max) {
        return withDistance(Pairs, Each.lookup(E.From), Each.lookup(E.To), Min,
                            Max);
      };
      if ((First.has(E.From) != First.has(E.To) || &Each == &Rows.back()) &&
          !(provedEmpty(Apart({}, -1)) && provedEmpty(Apart(1, {}))))
        return false;
      Pairs = Apart(0, 0);
    }
    return true;
  });
}

bool Planner::merge(Stage &First, const Stage &Second, OpenEdges &Open) {
  SmallVector<const Stage *> Mine = perfectLoops(First),
                             Theirs = perfectLoops(Second);
  std::vector<Walker> Walkers;
  if (Mine.empty() || Mine.size() != Theirs.size() ||
      !addWalkers(First, 0, Walkers) || !addWalkers(Second, 1, Walkers))
    return false;
  SmallPtrSet<const ScopArrayInfo *, 16> Arrays;
  for (const Walker &W : Walkers) {
    if (!W.Facts->Vectorizable || W.Dims.size() != Mine.size())
      return false;
    for (const AccessFacts &Access : W.Facts->Accesses)
      Arrays.insert(Access.Array);
  }
  Axis Along(Walkers, Walkers.front(), 0);
  Traffic Flow(M, Walkers, Along);
  Traffic Joining(M, ArrayRef(Walkers).take_back(Second.Statements.size()),
                  Along);
  if (Arrays.size() > MaxMergedArrays || !Flow.PassesOn ||
      Along.Positions.size() != Walkers.size() ||
      !promises(Flow, Flow.cyclesSaved() / Joining.cyclesApart()))
    return false;

  // Both loops of a pair count from zero; that keeps the order of each.
  SmallVector<Row> Rows(Mine.size());
  for (auto [Both, A, B] : zip(Rows, Mine, Theirs))
    for (const Row *Own : {&*A->Linear, &*B->Linear})
      for (const auto &[Facts, Position] : *Own)
        Both[Facts] = Position - withoutCounters(Own->front().second);
  std::vector<Stage> Body = Mine.back()->Body;
  append_range(Body, Theirs.back()->Body);
  if (!proved([&] {
        return coincide(Body, Rows) &&
               staysVectorizable(Rows, First, Open.list());
      }) ||
      !accept(Flow, ActionKind::Fuse, {First.origin(), Second.origin()}, ""))
    return false;
  for (const Row &Each : reverse(Rows))
    Body = {Stage::loop(Each, 1, std::move(Body))};
  First = std::move(Body.front());
  return true;
}

/// Whether two of the stages run parts of one statement.
static bool splitsStatement(ArrayRef<Stage> Parts) {
  SmallPtrSet<const StatementFacts *, 16> Seen;
  return any_of(Parts, [&](const Stage &Part) {
    return any_of(Part.Statements, [&](const StatementFacts *Facts) {
      return !Seen.insert(Facts).second;
    });
  });
}

static double workOf(const Stage &Part) {
  double Sum = 0;
  for (const StatementFacts *Facts : Part.Statements)
    Sum += Facts->Instances;
  return Sum;
}

/// The first stage after \p At that is not small beside it.
static unsigned nextPeer(ArrayRef<Stage> Parts, unsigned At) {
  unsigned Next = At + 1;
  while (Next < Parts.size() &&
         workOf(Parts[Next]) < SmallShare * workOf(Parts[At]))
    ++Next;
  return Next;
}

static bool passesArray(const Stage &From, const Stage &To) {
  SmallPtrSet<const ScopArrayInfo *, 8> Written;
  for (const StatementFacts *Facts : From.Statements)
    for (const AccessFacts &Access : Facts->Accesses)
      if (Access.MA->isWrite() && Access.Array->isArrayKind())
        Written.insert(Access.Array);
  return any_of(To.Statements, [&](const StatementFacts *Facts) {
    return any_of(Facts->Accesses, [&](const AccessFacts &Access) {
      return Written.contains(Access.Array);
    });
  });
}

static bool touchesArray(const StatementFacts *Facts) {
  return any_of(Facts->Accesses, [](const AccessFacts &Access) {
    return Access.Array->isArrayKind();
  });
}

/// The last loop of a SCoP also hands on the scalar results of those before it,
/// and so seems to need them complete. That part gets a loop of its own, after
/// the stage \p At.
static void shedResults(std::vector<Stage> &Parts, unsigned At,
                        OpenEdges &Open) {
  const Stage &Nest = Parts[At];
  auto Stays = [&](const StatementFacts *Facts) {
    return touchesArray(Facts) || any_of(Open.list(), [&](const Edge &E) {
             return E.From != E.To && Nest.has(E.From) && Nest.has(E.To) &&
                    (E.From == Facts || E.To == Facts);
           });
  };
  if (all_of(Nest.Statements, Stays) || none_of(Nest.Statements, Stays))
    return;
  Stage Results = Nest.only(std::not_fn(Stays));
  Parts[At] = Nest.only(Stays);
  Parts.insert(Parts.begin() + At + 1, std::move(Results));
}

/// Moves the stages between \p At and \p Next out of their way: ahead what sets
/// up the second, behind what finishes the first. Updates the two.
static void bringTogether(std::vector<Stage> &Parts, unsigned &At,
                          unsigned &Next, OpenEdges &Open) {
  auto Passes = [&](unsigned Small, unsigned From, unsigned To) {
    return none_of(seq(From, To), [&](unsigned Other) {
      return Open.join(Parts[Small], Parts[Other]);
    });
  };
  auto Place = [&](unsigned Index) { return Parts.begin() + Index; };
  for (unsigned Small = At + 1; Small < Next; ++Small)
    if (Passes(Small, At, Small))
      std::rotate(Place(At++), Place(Small), Place(Small + 1));
  for (unsigned Small = Next - 1; Small > At; --Small)
    if (Passes(Small, Small + 1, Next + 1))
      std::rotate(Place(Small), Place(Small + 1), Place(1 + Next--));
}

void Planner::mergeNests(std::vector<Stage> &Parts, OpenEdges &Open,
                         bool Outermost) {
  if (splitsStatement(Parts))
    return;
  for (unsigned At = 0; At < Parts.size(); ++At) {
    bool Grew = false;
    for (unsigned Next; (Next = nextPeer(Parts, At)) < Parts.size();) {
      if (!Parts[At].isLoop() || !passesArray(Parts[At], Parts[Next]))
        break;
      if ((Next > At + 1 || !all_of(Parts[Next].Statements, touchesArray)) &&
          proved([&] { return !Open.list().empty(); })) {
        shedResults(Parts, Next, Open);
        bringTogether(Parts, At, Next, Open);
      }
      if (Next > At + 1 || !merge(Parts[At], Parts[Next], Open))
        break;
      Parts.erase(Parts.begin() + Next);
      Grew = true;
    }
    if (Grew && Outermost)
      Merged.push_back(Parts[At]);
  }
}

/// Fuses the longest run of stages from \p First on that can be and pays.
bool Planner::fuseFrom(std::vector<Stage> &Parts, unsigned First,
                       OpenEdges &Open) {
  std::vector<Walker> All;
  SmallVector<unsigned> Ends;
  for (unsigned At = First; At < Parts.size() && addWalkers(Parts[At], At, All);
       ++At)
    Ends.push_back(All.size());
  if (Ends.size() < 2)
    return false;
  const Walker &Seed = busiest(ArrayRef(All).take_front(Ends.front()));
  if (Seed.Dims.empty())
    return false;
  Axis Along(ArrayRef(All).take_front(Ends.back()), Seed, 0);

  std::optional<std::pair<Traffic, Lags>> Best;
  unsigned Count = 0;
  for (unsigned Length = 2; Length <= Ends.size(); ++Length) {
    auto Walkers = ArrayRef(All).take_front(Ends[Length - 1]);
    if (any_of(Walkers, [&](const Walker &W) {
          return !Along.Positions.contains(W.Facts);
        }))
      break;
    Traffic Flow(M, Walkers, Along);
    // The seed must be a sweep of the grid, not a loop along its edge.
    if (!Flow.PassesOn || Flow.GridDims.size() > Seed.Dims.size() ||
        (Best && Flow.cyclesSaved() <= Best->first.cyclesSaved()) ||
        !promises(Flow, Flow.cyclesSaved() / Flow.cyclesApart()))
      continue;
    // Versions of one loop, under opposite conditions, pass nothing on.
    if (proved([&] {
          return all_of(Walkers.drop_front(Ends.front()), [&](const Walker &W) {
            return provedEmpty(W.Facts->Domain.params().intersect(
                Seed.Facts->Domain.params()));
          });
        }))
      continue;
    std::optional<Lags> Found;
    if (!proved([&] {
          Found =
              findLags(Walkers, Along, Open.list(), nullptr,
                       Flow.GridDims.size() > 1 ? MaxRowLag : MaxElementLag);
          return Found.has_value();
        })) {
      refuse(ActionKind::Fuse, Parts[First + Length - 1].origin());
      break;
    }
    Best.emplace(Flow, *Found);
    Count = Length;
  }
  if (!Best)
    return false;

  auto Begin = Parts.begin() + First, End = Begin + Count;
  int64_t Size = tileSize(Best->first, 0);
  SmallVector<Loop *> Loops;
  for (const Stage &Part : make_range(Begin, End))
    Loops.push_back(Part.origin());
  if (!accept(Best->first, ActionKind::Fuse, Loops,
              formatv("in strips of {0}", Size)))
    return false;
  HasNarrowStrips = true;
  *Begin = Stage::loop(Best->second.Positions, Size, {Begin, End});
  Parts.erase(Begin + 1, End);
  return true;
}

void Planner::fuseInStrips(std::vector<Stage> &Parts, OpenEdges &Open) {
  if (!splitsStatement(Parts))
    for (unsigned First = 0; First + 1 < Parts.size(); ++First)
      fuseFrom(Parts, First, Open);
}

} // namespace pollyforward::sweeps
