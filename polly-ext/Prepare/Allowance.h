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
/// A closer guess for a region: Polly asks of each subscript for which values
/// of the parameters it wraps around.
uint64_t likelyCost(const Region &R, LoopInfo &LI, ScalarEvolution &SE);

class Allowance {
public:
  explicit Allowance(const Function &F);
  /// Takes \p Cost for one more model, or names the limit in the way.
  Outcome spend(unsigned Cost);
  /// Notes a model that led to nothing.
  void waste(uint64_t LikelyCost) { Wasted += LikelyCost; }
  /// After much waste only cheap models are worth their time.
  bool mayRisk(uint64_t LikelyCost) const;

private:
  uint64_t Left, Wasted = 0;
  unsigned Models = 0;
};

} // namespace pollyforward

#endif
