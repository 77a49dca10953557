//===- Lanes.h - An order of a fold's loops for vector lanes ----*- C++ -*-===//

#ifndef POLLY_EXT_ORDER_LANES_H
#define POLLY_EXT_ORDER_LANES_H

#include "polly-ext/Order/Search.h"

namespace pollyforward::order {

/// The ordinary loops are priced before they are jammed, which gains this much.
constexpr double JamGain = 1.5;

/// Rows of a vector nest without panels that run at one time: so few that its
/// neighbours find them in the cache, and whole blocks of any height.
constexpr int64_t CachedStrip = 24;
/// The same for the lanes of one that turns its matrix.
constexpr int64_t TurnedStrip = 16;

/// Whether \p Top, which begins a vector nest, has lanes but no rows, and turns
/// its matrix.
inline bool isTurned(const Nest &Top) {
  return Top.InPlace && Top.Body.front().isInnermost();
}

struct LaneOrder {
  /// All the coordinates, outermost first.
  SmallVector<unsigned, 6> Dims;
  /// Where among them the vector nest begins.
  unsigned Top;
  double Cycles;
  /// The coordinate of the lanes.
  unsigned Lane;
  bool InPlace = false;

  /// The loops inside the first \p Outer.
  Nest nest(unsigned Actor, unsigned Outer) const;
};

/// The best one for \p Instances, { Stmt[] }, in one iteration of the loops
/// over the coordinates \p Outer; none if there is no legal one.
std::optional<LaneOrder> orderForLanes(Model &M, const Actor &A,
                                       const isl::set &Instances,
                                       ArrayRef<unsigned> Outer,
                                       bool InTile = false);

} // namespace pollyforward::order

#endif
