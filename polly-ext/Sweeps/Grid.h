//===- Grid.h - Where statements stand on the arrays they share -*- C++ -*-===//
//
// A sweep is a nest that visits a grid in order. Its statements have a position
// along each axis of the grid, which their subscripts give away. Positions are
// guesses: only the lags, which come from the dependences, make them legal.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_SWEEPS_GRID_H
#define POLLY_EXT_SWEEPS_GRID_H

#include "polly-ext/Sweeps/Stage.h"

namespace pollyforward::sweeps {

/// What runs less often than this beside a sweep is no sweep itself.
constexpr double SmallShare = 1.0 / 16;

/// The most rows, or elements of a single row, that one sweep or time step may
/// lag behind the one before.
constexpr int64_t MaxRowLag = 8, MaxElementLag = 64;

/// A statement in one of several neighbouring stages.
struct Walker {
  const StatementFacts *Facts;
  unsigned Part;
  /// Its counters that the loops of that stage run over, outermost first.
  SmallVector<unsigned, 4> Dims;

  /// Empty if they are not affine.
  ArrayRef<Affine> subscripts(unsigned Access) const;
  /// Estimated for one run of the stage.
  double instances() const;
  /// Its counters that the access moves with, among Dims or else outside them.
  SmallVector<unsigned, 4> countersOf(unsigned Access, bool Inner = true) const;
};

/// False if the stage is tiled already.
bool addWalkers(const Stage &Part, unsigned Index,
                std::vector<Walker> &Walkers);

/// The statement that runs most often.
const Walker &busiest(ArrayRef<Walker> Walkers);

/// The part over the parameters, and the constant.
Affine withoutCounters(Affine Function);

/// One direction through a grid.
struct Axis {
  /// Along the loop \p Level of \p Seed.
  Axis(ArrayRef<Walker> Walkers, const Walker &Seed, unsigned Level);

  /// Leaves out the statements that have no place on it.
  Row Positions;
  /// The position of an element is Factor * subscript + Offset.
  struct Place {
    unsigned Subscript;
    int64_t Factor;
    Affine Offset;
  };
  DenseMap<const ScopArrayInfo *, Place> Arrays;

private:
  void placeArrays(const Walker &W);
  std::optional<Affine> positionOf(const Walker &W) const;
};

/// Positions that no dependence runs backwards in.
struct Lags {
  Row Positions;
  /// The largest shift, and the further one with each time step.
  int64_t Shift = 0, Skew = 0;
};

/// The least shifts for \p Walkers along \p Along, and with \p Time the least
/// skew. None if they would exceed \p MaxSkew for one step or sweep.
std::optional<Lags> findLags(ArrayRef<Walker> Walkers, const Axis &Along,
                             ArrayRef<Edge> Edges, const Row *Time,
                             int64_t MaxSkew);

} // namespace pollyforward::sweeps

#endif
