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
  /// If not zero, a power of two. What must be at least Least is then the
  /// product's distance from the nearest positive multiple of it.
  int64_t Period = 0;
};

/// What the model has for the length of a dimension that only strides describe.
constexpr int64_t UnknownLength = INT32_MAX;

/// The length of a dimension, if it is a known constant.
std::optional<int64_t> lengthOf(const ScopArrayInfo &Array, unsigned Dim);

/// An array whose subscripts each have a stride of their own.
struct StridedLayout {
  /// In bytes, for each subscript; values from before the SCoP.
  SmallVector<Value *, 4> Strides;
  /// If not zero, so many subscripts lead to a pointer, and the others count
  /// from RowOffset bytes after where it points.
  unsigned TableDims = 0;
  Value *RowOffset = nullptr;
};

/// A condition that is no isl expression. It is tested after those that are.
struct LateCondition {
  /// What its failing means, for people.
  std::string Failure;
  /// Must not branch.
  std::function<Value *(IRBuilderBase &)> Emit;
};

/// On a loop whose rows are to begin at frozen addresses.
constexpr char HideBasesAttribute[] = "polly-forward.hide-bases";
/// On a loop that runs only a few times beside its copies, and is fast as it
/// is.
constexpr char LeftOverAttribute[] = "polly-forward.left-over";
/// On a loop over a filter's window, in a nest whose addresses do not show it.
constexpr char WindowAttribute[] = "polly-forward.window";
/// On a call that need run only once in its loop.
constexpr char FixedCallMark[] = "polly-forward.fixed";

struct NestPrice;

struct Environment {
  /// The function that the code will end up in, if not the SCoP's own.
  Function *Host = nullptr;
  /// Why the new code must not allocate, if it must not.
  Outcome Heap;
  /// Whether the user asked for threads, and the nest can run on them.
  bool Threads = false;
  /// Whether they share the plan for one thread, where the estimate says so.
  /// Otherwise the order is made for them, and every free loop gets them. Teams
  /// may also serve the part of a nest that sets no errno.
  bool Teams = false;
  /// Whether a search for the loop order has moved a loop inward.
  bool Interchanged = false;
  /// Statements that only fold a value into an element of the array with an
  /// associative and commutative integer operation. Their instances may meet
  /// there in any order, though not at the same time.
  DenseSet<std::pair<const ScopStmt *, const ScopArrayInfo *>> Reorderable;
  /// Whether to look for vector nests, and the statements whose order was
  /// chosen for one.
  bool Vectors = true;
  DenseSet<const ScopStmt *> InLanes;
  /// Whether one of them does more than to stream through a matrix.
  bool HasOwnTiles = false;
  /// { From[] -> To[] } as the search for an order found them. They hold for as
  /// long as Model::Known is DependencesUnder, and no access is redirected.
  std::vector<std::tuple<ScopStmt *, ScopStmt *, isl::map>> Dependences;
  isl::set DependencesUnder;
  /// What the nest costs as written; null until it is estimated.
  std::shared_ptr<const NestPrice> AsWritten;
  /// Tested before the rest of the run-time check.
  SmallVector<LeastProduct, 1> Worthwhile;
  DenseMap<const ScopArrayInfo *, StridedLayout> Strided;
  /// Dead temporaries that keep only so many rows, a power of two: the first
  /// subscript is taken modulo that. Zero for a candidate that stays whole.
  MapVector<const ScopArrayInfo *, int64_t> Windows;

  /// Blocks that run only at the borders of their loops.
  DenseSet<const BasicBlock *> Borders;

  /// Pairs of ranges, each from a first element to one past a last, that the
  /// run-time check keeps apart.
  std::vector<std::pair<Scop::MinMaxAccessTy, Scop::MinMaxAccessTy>> Apart;
  std::vector<LateCondition> LateConditions;
  /// Once code is generated: the branch to it, or else to the original.
  BranchInst *Fork = nullptr;
  /// The check that buildRunTimeCheck gave last, and its parts, each with what
  /// its failing means.
  isl::ast_expr WholeCheck;
  SmallVector<std::pair<StringRef, isl::ast_expr>, 3> Stages;
};

/// Decides on the heap and on threads.
void surveyEnvironment(Model &M, const TargetLibraryInfo &TLI);

} // namespace pollyforward

#endif
