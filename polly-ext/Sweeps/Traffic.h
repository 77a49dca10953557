//===- Traffic.h - What sweeps move through the last cache ------*- C++ -*-===//

#ifndef POLLY_EXT_SWEEPS_TRAFFIC_H
#define POLLY_EXT_SWEEPS_TRAFFIC_H

#include "polly-ext/Model/Environment.h"
#include "polly-ext/Sweeps/Grid.h"

namespace pollyforward::sweeps {

/// For one run of some neighbouring stages, over arrays too large to cache.
struct Traffic {
  Traffic(const Model &M, ArrayRef<Walker> Walkers, const Axis &Along);

  /// Cycles of arithmetic.
  double Compute = 0;
  /// Bytes moved if the stages run one after the other, and if together.
  double Apart = 0, Together = 0;
  /// Whether one of the stages writes an array that another touches.
  bool PassesOn = false;
  /// Whether all subscripts in the loops over the grid are affine.
  bool Regular = true;
  /// Bytes of all the arrays for one point of the grid.
  int64_t PointBytes = 0;
  /// The loops of the busiest statement that move along the grid.
  SmallVector<unsigned, 4> GridDims;
  const StatementFacts *Busiest;

  double cyclesApart() const;
  /// If the arrays are moved once for \p Steps runs.
  double cyclesSaved(int64_t Steps = 1) const;
  /// Whether the grid may have more than \p Bytes.
  bool mayExceed(int64_t Bytes) const;
  /// The run-time test that it does.
  LeastProduct exceeds(int64_t Bytes) const;
};

} // namespace pollyforward::sweeps

#endif
