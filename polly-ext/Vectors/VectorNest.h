//===- VectorNest.h - A nest whose outer loop runs in lanes -----*- C++ -*-===//
//
// A perfect nest around a fold: a loop over rows, if any, a loop over lanes and
// then the steps, which stay on one element. A block of rows by vectors keeps
// its accumulators in registers while it takes the steps, each in its own
// order.
//
// A panel is a buffer that is known to hold a term: one that the rows share,
// for a tile of lanes and steps, or one that the lanes share, for a block's
// rows. Without rows nothing is shared, but a matrix whose rows go with the
// lanes can be turned in registers, a square of lanes and steps at a time.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_VECTORS_VECTORNEST_H
#define POLLY_EXT_VECTORS_VECTORNEST_H

#include "polly-ext/Registers/LoopTree.h"
#include "polly-ext/Vectors/Fold.h"

namespace pollyforward {

/// The terms in a panel, and where each lies among the bytes of one step.
struct Panel {
  SmallMapVector<unsigned, unsigned, 2> Offsets;
  unsigned StepBytes = 0;
};

struct VectorNest {
  VectorNest(const Site &Place, Fold Body);

  /// The nest that begins at \p Top, with blocks of one vector and no panels;
  /// none if its form is another.
  static std::optional<VectorNest> at(const TreeNode &Top, const Model &M);

  const StatementFacts *Facts;
  Fold Body;
  /// For each loop around the statement; null for a tile loop.
  SmallVector<std::shared_ptr<const TripCount>, 6> Counts;
  /// Depths of the loops.
  std::optional<unsigned> Row;
  unsigned Lane = 0;
  SmallVector<unsigned, 3> Steps;
  /// Whether the steps are some of one tile's, whatever their count says.
  bool InTile = false;

  /// Lanes in a vector, and the rows and vectors of a block.
  unsigned Width = 1, Rows = 1, Vectors = 1;
  /// Steps in a tile, and blocks side by side in one of that depth.
  unsigned Depth = 1, Across = 1;
  /// With no more rows than this they run one by one, without panels.
  unsigned FewRows = 0;
  /// Steps in a tile of those.
  static constexpr unsigned FewSteps = 8;
  /// Whether a lane of a panel holds the factors of two steps, 16 bits each.
  bool Paired = false;
  /// Whether squares in registers take the place of the lanes' panel. That
  /// needs no rows, and one loop of steps.
  bool Turned = false;
  /// The reads that go through a panel. Call layOutPanels after a change.
  SmallBitVector Packed;
  Panel ForLanes, ForRows;

  void layOutPanels();
  bool hasPanels() const { return Packed.any() && !Turned; }

  bool changes(const FoldTerm &T, std::optional<unsigned> Level) const {
    return Level && (T.Accumulated || T.Loops >> *Level & 1);
  }
  bool byRow(const FoldTerm &T) const { return changes(T, Row); }
  bool byLane(const FoldTerm &T) const { return changes(T, Lane); }
  bool byStep(const FoldTerm &T) const {
    return any_of(Steps, [&](unsigned Level) { return changes(T, Level); });
  }
  /// Whether an iteration of the loop at \p Level moves the access on to the
  /// next element in memory. A scratch array is laid out to suit.
  bool isContiguous(unsigned Access, unsigned Level, const Model &M) const;
  /// Whether that holds for each read that it moves, and that \p Which selects.
  bool readsAlong(unsigned Level, const Model &M,
                  function_ref<bool(const FoldTerm &)> Which) const;
  /// Whether \p Loop is that of the lanes, and the same for all rows.
  bool hasPlainLanes(const TreeNode &Loop) const;
  bool sumsAlongLanes(const Model &M) const;
  /// How a panel is filled: from vectors along its lanes or rows, from vectors
  /// along the steps, or element by element.
  enum Fill : uint8_t { Straight, Transposed, Gathered };
  Fill fillOfLanes(const Model &M) const;
  Fill fillOfRows(const Model &M) const;
  /// Whether the steps read panels only.
  bool stepsOnPanels() const;
  /// Whether all that it does is to add, to a 32-bit sum, the product of a term
  /// from each panel, and those fit 16 bits.
  bool mayPair() const;
};

unsigned bytesOf(const FoldTerm &T);

/// Whether a vector nest of \p Tree runs the same statement as \p Site.
bool isBesideVectorNest(const TreeNode &Site, const LoopTree &Tree);

/// Whether \p Loop lies beside one, and its deepest loops all within a tile.
bool isCornerOfTile(const TreeNode &Loop, const LoopTree &Tree);

/// If \p Loop runs over the rows beyond a tile, the height of the blocks in
/// which a vector nest then takes them; else zero.
unsigned rowsBeside(const TreeNode &Loop, const LoopTree &Tree);

/// The outermost loop of the vector nest that \p Node is in; null if none.
const TreeNode *vectorNestAround(const TreeNode &Node);

} // namespace pollyforward

#endif
