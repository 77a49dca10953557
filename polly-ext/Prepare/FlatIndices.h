//===- FlatIndices.h - Run-time-sized arrays that Polly misses --*- C++ -*-===//
//
// Polly finds the dimensions of a[i * n + j] only in a few spellings: not for
// bytes, for row lengths that are sums, or for indices computed in 32 bits. We
// divide the index as a polynomial and show Polly a spelling that it knows. The
// stand-in is in place only while Polly models; the original code keeps its own
// addresses.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_PREPARE_FLATINDICES_H
#define POLLY_EXT_PREPARE_FLATINDICES_H

#include "polly-ext/Prepare/Prepare.h"

namespace polly {
class Scop;
} // namespace polly

namespace pollyforward {

/// If every index into an array is below this, none has wrapped around.
constexpr int64_t MaxNarrowIndex = 1 << 30;

struct StandIns {
  /// Loads and stores, with the address to model each by.
  SmallVector<std::pair<Instruction *, Value *>> Addresses;
  /// Arrays whose stand-ins are right only for indices in [0, MaxNarrowIndex).
  SmallPtrSet<const Value *, 4> Narrow;

  /// Exchanges the stand-ins and the addresses in the IR.
  void swap();

  /// Lets \p S, modelled with the stand-ins, recognise its hoisted loads by
  /// their real addresses. False if it cannot be generated with them.
  bool restoreHoistedLoads(polly::Scop &S) const;
};

StandIns respellFlatIndices(FunctionState &State);

} // namespace pollyforward

#endif
