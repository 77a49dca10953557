//===- Environment.h - What surrounds a model -------------------*- C++ -*-===//
//
// What the function allows the new code to use, and what the front end knows
// beyond Polly's model. Not installed.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_MODEL_ENVIRONMENT_H
#define POLLY_EXT_MODEL_ENVIRONMENT_H

#include "polly-ext/Analysis/Model.h"

namespace pollyforward {

/// Holds if the product of the factors, which are over the parameters, is at
/// least Least. It serves speed only: nothing may rely on it.
struct LeastProduct {
  AffineList Factors;
  int64_t Least;
};

/// An array whose subscripts each have a stride of their own.
struct StridedLayout {
  /// In bytes, for each subscript; values from before the SCoP.
  SmallVector<Value *, 4> Strides;
  /// If not zero, so many subscripts lead to a pointer, and the others count
  /// from RowOffset bytes after where it points.
  unsigned TableDims = 0;
  Value *RowOffset = nullptr;
};

struct Environment {
  /// Why the new code must not allocate, if it must not.
  Outcome Heap;
  /// Whether the user asked for threads, and the nest can run on them.
  bool Threads = false;
  /// Statements that only fold a value into an element of the array with an
  /// associative and commutative integer operation. Their instances may meet
  /// there in any order, though not at the same time.
  DenseSet<std::pair<const ScopStmt *, const ScopArrayInfo *>> Reorderable;
  /// Tested before the rest of the run-time check.
  SmallVector<LeastProduct, 1> Worthwhile;
  DenseMap<const ScopArrayInfo *, StridedLayout> Strided;
};

/// Decides on the heap and on threads.
void surveyEnvironment(Model &M, const TargetLibraryInfo &TLI);

} // namespace pollyforward

#endif
