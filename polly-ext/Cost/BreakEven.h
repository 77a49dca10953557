//===- BreakEven.h - The sizes from which a plan pays -----------*- C++ -*-===//

#ifndef POLLY_EXT_COST_BREAKEVEN_H
#define POLLY_EXT_COST_BREAKEVEN_H

#include "polly-ext/Registers/LoopTree.h"

namespace pollyforward {

/// Leaves to the original code the sizes at which \p Tree would lose.
void assumeWorthwhile(LoopTree &Tree);

} // namespace pollyforward

#endif
