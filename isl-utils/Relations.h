//===- Relations.h - Order and distance between instances -------*- C++ -*-===//
//
// Every function here passes a null argument on, and every predicate is false
// unless isl proves it, so all are safe to call past the end of a Budget.
//
//===----------------------------------------------------------------------===//

#ifndef ISL_UTILS_RELATIONS_H
#define ISL_UTILS_RELATIONS_H

#include "isl-utils/Affine.h"
#include <string>

namespace islutils {

template <typename T> bool provedEmpty(const T &Object) {
  return Object.is_empty().is_true();
}

template <typename T> bool provedSubset(const T &Part, const T &Whole) {
  return Part.is_subset(Whole).is_true();
}

std::optional<int64_t> toInteger(const isl::val &Value);

/// The least and greatest value of \p Function on \p Set over all parameter
/// values; none if unbounded.
std::optional<int64_t> minimum(const isl::set &Set, const Affine &Function);
std::optional<int64_t> maximum(const isl::set &Set, const Affine &Function);

/// The points of \p Set where \p Function is at least zero.
isl::set whereNonNegative(const isl::set &Set, const Affine &Function);

/// The pairs x -> y of \p Pairs that agree in their first \p Count dimensions.
isl::map sameOuter(isl::map Pairs, unsigned Count);

/// The pairs x -> y of \p Pairs with Min <= To(y) - From(x) <= Max.
isl::map withDistance(const isl::map &Pairs, const Affine &From,
                      const Affine &To, std::optional<int64_t> Min,
                      std::optional<int64_t> Max);

/// The same for the distance in one dimension.
isl::map withDistance(const isl::map &Pairs, unsigned Dim,
                      std::optional<int64_t> Min, std::optional<int64_t> Max);

/// The pairs x -> y of \p Pairs with x lexicographically before y in their
/// first \p Count dimensions, or level there if \p OrEqual.
isl::map lexBefore(isl::map Pairs, unsigned Count, bool OrEqual);

/// { X[] -> Y[] } that touch one element, given { X[] -> Element[] } and
/// { Y[] -> Element[] }.
isl::map meetings(const isl::map &First, const isl::map &Second);

/// { x -> e : x + Offset -> e in Map }
isl::map shiftDomain(const isl::map &Map, llvm::ArrayRef<int64_t> Offset);

} // namespace islutils

#endif
