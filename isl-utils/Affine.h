//===- Affine.h - Affine functions as plain integers ------------*- C++ -*-===//
//
// Most subscripts and loop bounds are one affine function. As integer vectors
// they can be compared, shifted and composed without calling isl.
//
//===----------------------------------------------------------------------===//

#ifndef ISL_UTILS_AFFINE_H
#define ISL_UTILS_AFFINE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "isl/isl-noexceptions.h"
#include <cstdint>
#include <optional>

namespace islutils {

/// Dims . x + Params . p + Constant. Coefficients past the end are zero.
/// Parameters are numbered as in a parameter space that the caller keeps.
struct Affine {
  llvm::SmallVector<int64_t, 6> Dims;
  llvm::SmallVector<int64_t, 4> Params;
  int64_t Constant = 0;

  static Affine constant(int64_t Value);
  static Affine variable(unsigned Dim);

  int64_t dim(unsigned Dim) const { return Dim < Dims.size() ? Dims[Dim] : 0; }
  /// The last dimension that occurs, or -1.
  int lastDim() const;
  bool isConstant() const;

  Affine operator+(const Affine &Other) const;
  Affine operator-(const Affine &Other) const { return *this + Other * -1; }
  Affine operator*(int64_t Factor) const;
  bool operator==(const Affine &Other) const;
  /// Whether the two differ by a constant only.
  bool parallelTo(const Affine &Other) const;

  /// This function with Values[i] in the place of dimension i.
  Affine substitute(llvm::ArrayRef<Affine> Values) const;
};

using AffineList = llvm::SmallVector<Affine, 2>;

/// [x0, ..., x(Count-1)].
AffineList variables(unsigned Count);

/// The functions that \p Map computes, if it is one affine piece without
/// division and with coefficients of at most 30 bits.
std::optional<AffineList> linearize(const isl::map &Map,
                                    const isl::space &Params);

/// The same for an AST expression over \p Iterators.
std::optional<Affine> linearize(const isl::ast_expr &Expr,
                                llvm::ArrayRef<isl::id> Iterators,
                                const isl::space &Params);

/// \p Function on \p Domain, a set space that has all its parameters.
isl::aff toAff(const Affine &Function, const isl::space &Domain);

/// { Domain[x] -> [Functions(x)] }
isl::map toMap(llvm::ArrayRef<Affine> Functions, const isl::space &Domain);

} // namespace islutils

#endif
