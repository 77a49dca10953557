//===- TimeTiles.cpp - Several time steps in one pass over a grid ---------===//
//
// Skewed by time, positions grow along every dependence, and so does time. Both
// can then be cut into tiles. A strip of rows goes through several steps, each
// some rows behind the one before, while it is in the cache. All stays in
// place, and no instance runs twice.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Plan/Team.h"
#include "polly-ext/Sweeps/Planner.h"

namespace pollyforward::sweeps {

/// Whether each run of the stages visits the same elements of the grid, and
/// reads some that they write.
static bool revisitsGrid(ArrayRef<Walker> Walkers, const Row &Time,
                         const Axis &Along) {
  SmallPtrSet<const ScopArrayInfo *, 8> Read, Written;
  for (const Walker &W : Walkers)
    for (auto [Index, Access] : enumerate(W.Facts->Accesses)) {
      if (W.countersOf(Index).empty())
        continue;
      // A loop along the boundary may read or record something in each step.
      if (is_contained(W.countersOf(Index, false),
                       Time.lookup(W.Facts).lastDim()) &&
          W.Dims.size() >= busiest(Walkers).Dims.size())
        return false;
      if (Along.Arrays.contains(Access.Array))
        (Access.MA->isWrite() ? Written : Read).insert(Access.Array);
    }
  return any_of(Written, [&](auto *Array) { return Read.contains(Array); });
}

/// Whether the rows of \p Seed wait for each other within a step.
static bool runsInPlace(const StatementFacts *Seed, const Row &Time,
                        const Row &Rows, ArrayRef<Edge> Edges) {
  Affine Step = Time.lookup(Seed), Position = Rows.lookup(Seed);
  return any_of(Edges, [&](const Edge &E) {
    return E.From == Seed && E.To == Seed &&
           !provedEmpty(withDistance(withDistance(E.Pairs, Step, Step, 0, 0),
                                     Position, Position, 1, {}));
  });
}

bool Planner::tileInTime(Stage &Time, OpenEdges &Open) {
  std::vector<Walker> Walkers;
  for (auto [Index, Part] : enumerate(Time.Body))
    if (!addWalkers(Part, Index, Walkers))
      return false;
  const Walker &Seed = busiest(Walkers);
  const Row Steps = *Time.Linear;
  int Counter = Steps.lookup(Seed.Facts).lastDim();
  if (Seed.Dims.empty() || Counter < 0)
    return false;
  Axis Rows(Walkers, Seed, 0);
  Traffic Flow(M, Walkers, Rows);
  unsigned Rank = Flow.GridDims.size();
  int64_t Together =
      std::min(Seed.Facts->Trips[Counter], stepsPerTile(Rank, 1));
  if (!revisitsGrid(Walkers, Steps, Rows) ||
      !promises(Flow, Flow.cyclesSaved(Together) / Flow.cyclesApart()))
    return false;

  auto LagsAlong = [&](const Axis &Along) {
    std::optional<Lags> Found;
    bool Legal = proved([&] {
      Found = findLags(Walkers, Along, Open.list(), &Steps,
                       Rank > 1 ? MaxRowLag : MaxElementLag);
      return Found.has_value();
    });
    return Legal ? Found : std::nullopt;
  };
  std::optional<Lags> Down = LagsAlong(Rows);
  if (!Down) {
    refuse(ActionKind::TimeTile, Time.origin());
    return false;
  }
  // Several planes of a solid are too much for the cache.
  std::optional<Lags> Across;
  if (Rank > 2)
    Across = LagsAlong(Axis(Walkers, Seed, 1));

  bool Shared =
      M.Env->Teams && !setsErrno(*Seed.Facts) && proved([&] {
        return !runsInPlace(Seed.Facts, Steps, Down->Positions, Open.list());
      });
  int64_t Height = stepsPerTile(Rank, Down->Skew);
  if (!accept(Flow, ActionKind::TimeTile, Time.origin(),
              formatv("by {0} steps, skewed by {1}", Height, Down->Skew)))
    return false;
  HasSerialTiles |= !Shared;
  Time = Stage::loop(Down->Positions, tileSize(Flow, 0, Shared), {Time});
  if (Across)
    Time = Stage::loop(Across->Positions, tileSize(Flow, 1, Shared), {Time});
  Time = Stage::loop(Steps, Height, {Time});
  return true;
}

} // namespace pollyforward::sweeps
