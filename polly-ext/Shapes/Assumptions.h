//===- Assumptions.h - All that the new code assumes ------------*- C++ -*-===//

#ifndef POLLY_EXT_SHAPES_ASSUMPTIONS_H
#define POLLY_EXT_SHAPES_ASSUMPTIONS_H

#include "polly-ext/Analysis/Model.h"

namespace pollyforward {

/// Assumes usual sizes, shapes and no overlaps, as far as the pipeline asks.
Refusal makeAssumptions(Model &M);

} // namespace pollyforward

#endif
