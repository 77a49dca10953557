//===- Team.h - Threads that share the iterations of some loops -*- C++ -*-===//
//
// Each thread runs the same plan as one thread would, from a loop on, but has
// only its share of the counters of the divided loops: one run of them, or
// several. The first and the last run have no outer limit, so they cover any
// range.
//
// Of a private array, each share has a copy that starts undefined. Only the one
// with the last iteration uses the array itself.
//
// Where the iterations are not free, the team starts several times: before and
// after a pivot, or once for each wave of tiles.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_PLAN_TEAM_H
#define POLLY_EXT_PLAN_TEAM_H

#include "polly-ext/Registers/LoopTree.h"

namespace pollyforward {

struct Team {
  /// Each of its statements lies in one of \p Divided. With none, \p Top begins
  /// a vector nest, which divides its rows or its lanes. Asks isl.
  Team(const TreeNode &Top, ArrayRef<const TreeNode *> Divided, Model &M);

  /// The divided loop around \p Statement; null if none.
  const TreeNode *loopOf(const TreeNode &Statement) const;

  /// Adds \p Array to Private. False if isl finds no length for it.
  bool makePrivate(TreeNode &Top, const ScopArrayInfo *Array, Model &M);
  bool isPrivate(const ScopArrayInfo *Array) const {
    return any_of(Private, [&](auto &Copy) { return Copy.Array == Array; });
  }

  /// Whether isl has found the range.
  bool isComplete() const {
    return Divided.empty() || (!First.is_null() && !Last.is_null());
  }

  SmallVector<const TreeNode *, 4> Divided;
  /// Each has one axis, which is its only subscript. Top alone is divided then.
  std::vector<ScratchLayout> Private;
  /// A loop further out. Top alone is divided, and its iteration with the same
  /// counter runs by itself, between those before and those after.
  const TreeNode *Pivot = nullptr;
  /// For a wavefront. Top gives its rows, and its body, the divided loop, its
  /// columns. The edges of a tile lie so many columns further left in each row.
  /// Unit is then of a tile's rows, Shortest of its columns, and Least of a
  /// tile.
  std::optional<unsigned> Slant;
  /// A share has a multiple of Unit iterations, and at least Shortest.
  int64_t Unit = 1, Shortest = 1;
  /// If above one, a share is so many runs, dealt in turn. In a loop or a
  /// vector nest they are as short as may be.
  int64_t Parts = 1;
  /// With fewer instances than this, no threads start.
  int64_t Least = 0;

  // What follows from those, and serves speed only.
  /// The range of the divided counters.
  isl::ast_expr First, Last;
  /// The instances are about Fixed times the product of the counts.
  SmallVector<const TripCount *, 4> Counts;
  int64_t Fixed = 1;
};

/// Whether the heap can stand in for it: it is the program's, and a plain row.
bool canHaveCopies(const ScopArrayInfo *Array, const Model &M);

/// { [Scope, Counter] } at which the emitted loop ends.
isl::set lastIterationOf(const TreeNode &Loop, const Model &M);

/// Whether \p Top and its body can be the rows and the columns of tiles, if the
/// dependences allow.
bool hasFormOfWaves(const TreeNode &Top, unsigned Slant, const LoopTree &Tree);

/// If so, only the caller's thread may run it.
bool setsErrno(const StatementFacts &Statement);

/// The statement by which the work of \p Loop is counted.
const TreeNode &deepestIn(const TreeNode &Loop);

} // namespace pollyforward

#endif
