//===- Planner.h - Joining sweeps, on top of the loop order -----*- C++ -*-===//
//
// The loop order is chosen first, for each nest by itself. The moves here put
// new loops around its result, and leave the order inside them as it is. A new
// loop is legal if no open dependence runs backwards in it.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_SWEEPS_PLANNER_H
#define POLLY_EXT_SWEEPS_PLANNER_H

#include "polly-ext/Sweeps/Traffic.h"
#include "polly-ext/Sweeps/Trial.h"

namespace pollyforward::sweeps {

class Planner {
public:
  Planner(Model &M, bool Interchanged) : M(M), Interchanged(Interchanged) {}

  /// Returns whether it changed the SCoP's schedule.
  bool run();

private:
  void visit(std::vector<Stage> &Parts, OpenEdges &Open, bool Outermost);
  /// Runs \p Body under a budget; false if that ran out.
  bool proved(function_ref<bool()> Body);
  const Trial &trial();
  /// Whether a move that saves this \p Share of the time is worth a look at the
  /// dependences.
  bool promises(const Traffic &Flow, double Share);
  /// Whether to make a legal move. If so, journals it on \p Loops.
  bool accept(const Traffic &Flow, ActionKind Kind, ArrayRef<Loop *> Loops,
              const std::string &Detail);
  void refuse(ActionKind Kind, Loop *L);
  /// The size of a tile along the axis \p Level, for \p Flow. Threads divide it
  /// if \p Shared.
  int64_t tileSize(const Traffic &Flow, unsigned Level, bool Shared = false);
  int64_t stepsPerTile(unsigned Rank, int64_t Skew) const;

  // Fusion.cpp
  void mergeNests(std::vector<Stage> &Parts, OpenEdges &Open, bool Outermost);
  bool merge(Stage &First, const Stage &Second, OpenEdges &Open);
  void fuseInStrips(std::vector<Stage> &Parts, OpenEdges &Open);
  bool fuseFrom(std::vector<Stage> &Parts, unsigned First, OpenEdges &Open);

  // TimeTiles.cpp
  bool tileInTime(Stage &Time, OpenEdges &Open);

  Model &M;
  bool Interchanged;
  std::optional<Trial> Ordinary;
  /// The move with the most traffic, whose grid the run-time check measures.
  std::optional<Traffic> Largest;
  /// Nests outside all loops whose innermost loops have become one.
  std::vector<Stage> Merged;
  bool HasNarrowStrips = false, HasSerialTiles = false, OverBudget = false;
};

} // namespace pollyforward::sweeps

#endif
