//===- Blocks.h - The shape and the price of a vector nest ------*- C++ -*-===//

#ifndef POLLY_EXT_VECTORS_BLOCKS_H
#define POLLY_EXT_VECTORS_BLOCKS_H

#include "polly-ext/Cost/Price.h"
#include "polly-ext/Vectors/VectorNest.h"

namespace pollyforward {

/// Of a triangular fold. Deep enough to repay fetching the accumulators; the
/// share of the points near the tile grows with it.
constexpr int64_t TileSteps = 48;

/// Cycles for one instance of a vector nest's statement.
struct BlockPrice {
  BlockPrice(const VectorNest &Nest, const Model &M);
  double operator()(const Situation &Case) const;

private:
  SharedCount RowCount, LaneCount;
  SmallVector<SharedCount, 3> StepCounts;
  double Width, Rows, Vectors, Depth, Across, FewRows;
  /// One step of a full block, of its rows by one vector, and of one vector.
  double Wide, Narrow, Single;
  /// To fetch and put back the accumulators of one vector, and to fill one step
  /// of a panel: for one vector, and for one row.
  double Transfer, PackVector, PackRow;
  /// Of each instance, and what the first cache holds.
  double StreamedBytes = 0, NearBytes;
  bool Turned;
};

/// Whether the options, and the pragmas on the statement's loops, allow it.
bool mayRunInLanes(const StatementFacts &Facts, const Model &M);

/// Chooses the panels, the block and the tiles for the loops that \p Nest has.
/// False if the target has no room for a block.
bool chooseBlocks(VectorNest &Nest, const Model &M);

/// A target that can mask single bytes has registers for its masks.
bool hasCheapMasks(const Model &M);

} // namespace pollyforward

#endif
