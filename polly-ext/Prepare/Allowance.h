//===- Allowance.h - How much of a function may be modelled -----*- C++ -*-===//
//
// Polly builds its model without a budget, and the time grows with the accesses
// and their depth. So each function may spend a deterministic estimate of that,
// in proportion to its size.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_PREPARE_ALLOWANCE_H
#define POLLY_EXT_PREPARE_ALLOWANCE_H

#include "polly-ext/Report/Journal.h"

namespace pollyforward {

/// For one access inside \p Depth modelled loops.
unsigned modellingCost(unsigned Depth);
unsigned modellingCost(const Region &R, const LoopInfo &LI);

class Allowance {
public:
  explicit Allowance(const Function &F);
  /// Takes \p Cost for one more model, or names the limit in the way.
  Outcome spend(unsigned Cost);

private:
  uint64_t Left;
  unsigned Models = 0;
};

} // namespace pollyforward

#endif
