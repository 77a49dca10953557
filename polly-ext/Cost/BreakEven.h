//===- BreakEven.h - The sizes from which a plan pays -----------*- C++ -*-===//

#ifndef POLLY_EXT_COST_BREAKEVEN_H
#define POLLY_EXT_COST_BREAKEVEN_H

#include "polly-ext/Registers/LoopTree.h"

namespace pollyforward {

/// Leaves to the original code the sizes at which \p Tree would lose.
/// Refuses a plan that loses much in a case that no test can tell.
Refusal assumeWorthwhile(LoopTree &Tree);

} // namespace pollyforward

#endif
