//===- Polyhedron.h - Convex sets as plain integers -------------*- C++ -*-===//
//
// A proof asks hundreds of small sets whether they are empty. In machine
// integers most answer within microseconds, and isl decides the rest.
//
// Whatever does not fit 64 bits is left out, which only adds points. So an
// answer of "empty" is always right.
//
//===----------------------------------------------------------------------===//

#ifndef ISL_UTILS_POLYHEDRON_H
#define ISL_UTILS_POLYHEDRON_H

#include "isl-utils/Affine.h"
#include <vector>

namespace islutils {

/// Values for the parameters and the coordinates of a set.
struct Point {
  llvm::SmallVector<int64_t, 4> Params;
  llvm::SmallVector<int64_t, 16> Dims;

  int64_t evaluate(const Affine &Function) const;
};

/// A convex set of integer points. Its parameters and coordinates are affine
/// functions of hidden variables, which only inequalities bind: each equality
/// is solved as it is added.
class Polyhedron {
public:
  /// All points.
  Polyhedron(unsigned NumParams, unsigned NumDims);

  /// The convex pieces of \p Set, whose parameters must all be in \p Params;
  /// none if isl fails.
  static std::optional<std::vector<Polyhedron>>
  piecesOf(const isl::set &Set, const isl::space &Params);

  unsigned dims() const { return (Values.size() / Width) - NumParams; }

  /// The coordinates of both, side by side, for the same parameters.
  Polyhedron operator*(const Polyhedron &Other) const;
  /// Projects out \p Count coordinates from \p First on.
  void forget(unsigned First, unsigned Count);

  Polyhedron &requireZero(const Affine &Function);
  Polyhedron &requireNonNegative(const Affine &Function);
  /// The \p Count coordinates from \p A on equal those from \p B on.
  Polyhedron &equate(unsigned A, unsigned B, unsigned Count = 1);
  /// The points where \p Less < \p Greater.
  Polyhedron whereLess(const Affine &Less, const Affine &Greater) const;

  /// Whether the equalities alone, or one constraint, leave no point.
  bool plainlyEmpty() const { return Empty; }
  /// False if there is a point, or if it takes isl to see that there is none.
  bool provedEmpty() const;
  /// False if a constraint was left out, so that a point may be spurious.
  bool isExact() const { return Exact; }
  /// { [Dims] }
  isl::set toSet(const isl::space &Params) const;

private:
  using Row = llvm::SmallVector<int64_t, 32>;

  Polyhedron() = default;
  std::optional<Row> rowFor(const Affine &Function);
  void solve(Row Equality);
  void addToColumn(unsigned To, unsigned From, int64_t Factor);

  /// Rows of Width entries: a constant, then a factor for each variable.
  std::vector<int64_t> Values, Inequalities;
  unsigned Width = 1, NumParams = 0;
  bool Empty = false, Exact = true;
  /// Whether Values overflowed. From then on the set stands for all points.
  bool Lost = false;
};

/// A point of \p Set, close to the origin if there is one; none if \p Set is
/// empty or isl fails. Its parameters are numbered as in \p Set.
std::optional<Point> smallPoint(const isl::set &Set);

} // namespace islutils

#endif
