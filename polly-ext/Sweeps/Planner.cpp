//===- Planner.cpp - Joining sweeps, on top of the loop order -------------===//

#include "polly-ext/Sweeps/Planner.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Sweeps/Temporaries.h"

namespace pollyforward::sweeps {

static cl::opt<unsigned>
    SweepTile("polly-forward-sweep-tile",
              cl::desc("Join sweeps over grids of any size, in tiles of this "
                       "many rows and time steps; 0 to choose"));

/// A strip of one row fills half of a first-level cache.
constexpr int64_t StripBytes = 16384;
/// Rows or planes in a strip, and rows of each plane in a tile of a solid.
constexpr int64_t StripRows = 4, PlaneRows = 24;
/// The same where threads share each step of a tile, which then lies in the
/// last cache: bytes of a column of a strip, at eight or more a point, and
/// planes and rows of a solid.
constexpr int64_t SharedColumnBytes = 2048, SharedPlanes = 32, SharedRows = 48;
/// How far the last time step of a tile lags behind the first, for grids of
/// one, two and more dimensions. So much more must stay in the cache.
constexpr int64_t TileLags[] = {256, 32, 8};
constexpr int64_t MaxSteps = 64;

/// Grids up to this size run as well from the caches without us. The tiles of a
/// solid are larger, and its rows shorter.
static int64_t cachedBytes(const Model &M, const Traffic &Flow) {
  constexpr int64_t Least = 4 << 20;
  return (Flow.GridDims.size() > 2 ? 4 : 1) *
         std::max<int64_t>(M.Target.TileBytes, Least);
}

const Trial &Planner::trial() {
  if (!Ordinary) {
    // The journal has the moves so far, but the schedule does not.
    assert(!Largest && "the trial comes before the first move");
    Ordinary.emplace(M);
  }
  return *Ordinary;
}

bool Planner::proved(function_ref<bool()> Body) {
  if (OverBudget)
    return false;
  Budget Limit(M.S.getIslCtx(), options::stepBudget());
  bool Holds = Body();
  // The dependences are kept, so a failure spoils every later answer too.
  OverBudget = Limit.exceeded();
  return Holds && !OverBudget;
}

static bool walksMatrix(Model &M) {
  return any_of(M.S, [&](ScopStmt &Stmt) {
    return any_of(M.facts(&Stmt).Accesses, [](const AccessFacts &Access) {
      return Access.Subscripts &&
             count_if(*Access.Subscripts, [](const Affine &Subscript) {
               return Subscript.lastDim() >= 0;
             }) > 1;
    });
  });
}

bool Planner::promises(const Traffic &Flow, double Share) {
  // The estimate is a rough one.
  constexpr double LeastShare = 0.13;
  if (Flow.GridDims.empty() || !Flow.PointBytes || !(Share >= LeastShare))
    return false;
  // The back end cannot tell LLVM that such a loop vectorises.
  if (!Flow.Regular)
    return false;
  // One row of a matrix stays in the cache, whatever the size of the matrix.
  if (Flow.GridDims.size() == 1 && walksMatrix(M))
    return false;
  return SweepTile || Flow.mayExceed(cachedBytes(M, Flow));
}

bool Planner::accept(const Traffic &Flow, ActionKind Kind,
                     ArrayRef<Loop *> Loops, const std::string &Detail) {
  // A size test would cost small grids what the loop order gains. Strips of
  // rows leave that gain alone, but strips of one row may not.
  if (trial().Gains && Flow.GridDims.size() == 1 && !SweepTile)
    return false;
  // Less traffic does not make up for a new loop order that is not faster.
  if (Interchanged && !trial().Gains && !SweepTile)
    return false;
  if (!counterAllows(Kind))
    return false;
  for (Loop *L : Loops)
    if (L)
      M.Log.record(ForwardingAction::onLoop(Kind, L, Detail));
  if (!Largest || Flow.Apart > Largest->Apart)
    Largest = Flow;
  return true;
}

void Planner::refuse(ActionKind Kind, Loop *L) {
  auto Refused = ForwardingAction::onLoop(Kind, L);
  Refused.Why = OverBudget ? Refusal::OverBudget : Refusal::Dependence;
  M.Log.record(Refused);
}

int64_t Planner::tileSize(const Traffic &Flow, unsigned Level, bool Shared) {
  if (SweepTile)
    return SweepTile;
  unsigned Rank = Flow.GridDims.size();
  if (Level + 1 >= Rank)
    return static_cast<int64_t>(
        PowerOf2Ceil(divideCeil(StripBytes, Flow.PointBytes)));
  int64_t Rows = Level ? PlaneRows : StripRows;
  if (Shared)
    Rows = Rank == 2 ? divideCeilSigned(SharedColumnBytes,
                                        std::max<int64_t>(Flow.PointBytes, 8))
           : Level   ? SharedRows
                     : SharedPlanes;
  // Whole register blocks.
  return static_cast<int64_t>(alignTo(Rows, trial().Lanes));
}

int64_t Planner::stepsPerTile(unsigned Rank, int64_t Skew) const {
  if (SweepTile)
    return SweepTile;
  int64_t Lag = TileLags[std::clamp(Rank, 1U, 3U) - 1];
  return std::clamp<int64_t>(Lag / std::max<int64_t>(Skew, 1), 2, MaxSteps);
}

void Planner::visit(std::vector<Stage> &Parts, OpenEdges &Open,
                    bool Outermost) {
  mergeNests(Parts, Open, Outermost);
  for (Stage &Part : Parts) {
    if (!Part.Linear || Part.isInnermost())
      continue;
    OpenEdges Inside(Open, *Part.Linear);
    mergeNests(Part.Body, Inside, false);
    if (!tileInTime(Part, Open))
      visit(Part.Body, Inside, false);
  }
  fuseInStrips(Parts, Open);
}

bool Planner::run() {
  for (ScopStmt &Stmt : M.S)
    M.facts(&Stmt);
  std::vector<Stage> Stages = readSchedule(M);
  OpenEdges Open(M);
  std::vector<ActionRecord> &Journaled = M.Log.current().Actions;
  size_t Before = Journaled.size();
  visit(Stages, Open, true);
  if (!Largest)
    return false;
  findTemporaries(M, Merged);
  // Threads take no single row and no window. Elsewhere they gain on grids of
  // any size, and more than narrow strips do.
  bool Shared = M.Env->Teams && !HasSerialTiles && M.Env->Windows.empty() &&
                Largest->GridDims.size() > 1;
  if (Shared && HasNarrowStrips) {
    Journaled.resize(Before);
    return false;
  }
  M.S.setScheduleTree(toSchedule(Stages));
  M.S.markAsOptimized();
  if (Shared)
    return true;
  if (trial().Gains)
    append_range(M.Env->Worthwhile, trial().Worthwhile);
  else if (!M.Forced && !SweepTile)
    M.Env->Worthwhile.push_back(Largest->exceeds(cachedBytes(M, *Largest)));
  return true;
}

} // namespace pollyforward::sweeps
