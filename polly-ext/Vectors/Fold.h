//===- Fold.h - A statement that updates elements in place ------*- C++ -*-===//
//
// The data flow of one statement, from its reads to the elements that it
// writes, its accumulators. Every operation has a vector form that gives each
// lane the scalar result, and that may run on lanes which hold anything.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_VECTORS_FOLD_H
#define POLLY_EXT_VECTORS_FOLD_H

#include "polly-ext/Registers/Streams.h"

namespace pollyforward {

/// A set of loops around a site, as bits by their depth.
using LoopMask = uint32_t;

struct FoldTerm {
  enum TermKind : uint8_t {
    /// A constant, a value from before the nest, or a function of the counters.
    Given,
    Read,
    /// What an accumulator holds before the statement.
    Held,
    Operation,
  };

  TermKind Kind;
  Value *Source;
  /// Of the access for a Read, and of the accumulator for Held.
  unsigned Index = 0;
  SmallVector<unsigned, 3> Operands;
  /// The loops that change it, except through an accumulator.
  LoopMask Loops = 0;
  /// Whether it depends on an accumulator.
  bool Accumulated = false;
};

struct Fold {
  /// None if the statement branches, has a side effect or an operation without
  /// a vector form, or reads no element that it writes.
  static std::optional<Fold> read(const Site &Place);

  struct Accumulator {
    /// The last access that writes it, and the term that it then holds.
    unsigned Access, Next;
  };

  /// Operands first.
  std::vector<FoldTerm> Terms;
  SmallVector<Accumulator, 2> Accumulators;
  /// The subscripts of each access, over the loops.
  SmallVector<AffineList, 4> Subscripts;
  /// The loops that move an accumulator.
  LoopMask Points = 0;
};

/// Whether, in one iteration of the loops \p Outer, each written element is
/// touched only as the accumulator of one point.
bool meetsOnlyInSums(const Site &Place, const Fold &Body,
                     ArrayRef<unsigned> Outer);

} // namespace pollyforward

#endif
