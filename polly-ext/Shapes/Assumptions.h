//===- Assumptions.h - All that the new code assumes ------------*- C++ -*-===//

#ifndef POLLY_EXT_SHAPES_ASSUMPTIONS_H
#define POLLY_EXT_SHAPES_ASSUMPTIONS_H

#include "polly-ext/Analysis/Model.h"

namespace pollyforward {

/// The check keeps the size of each parameter within 2 to this power.
constexpr unsigned MaxParameterBits = 56;

/// Lowers that limit. False if the check could then never pass.
bool assumeParametersWithin(Model &M, unsigned MaxBits);

/// Assumes usual sizes, shapes and no overlaps, as far as the pipeline asks.
Refusal makeAssumptions(Model &M);

} // namespace pollyforward

#endif
