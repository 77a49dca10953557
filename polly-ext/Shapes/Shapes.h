//===- Shapes.h - Sizes and shapes that the new code assumes ----*- C++ -*-===//
//
// Each function here narrows Model::Check, so what it establishes holds behind
// the run-time check and nowhere else.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_SHAPES_SHAPES_H
#define POLLY_EXT_SHAPES_SHAPES_H

#include "polly-ext/Analysis/Model.h"

namespace pollyforward {

/// Assumes that loops run, and that subscripts stay within the rows of
/// variable-length arrays. The versions of a nest that earlier passes made
/// for empty loops drop out of the model and are left to the original code.
Refusal assumeUsualSizes(Model &M);

/// Gives flattened fixed-size arrays their dimensions back.
void recoverShapes(Model &M);

/// Assumes that conditional loads stay within objects of known size.
void assumeInsideObjects(Model &M);

/// Adds \p Condition, { : }, to the run-time check and to the domains.
void assume(Model &M, const isl::set &Condition);

/// { : } Whether any parameter values pass the check with \p Condition added.
bool canHold(const Model &M, const isl::set &Condition);

} // namespace pollyforward

#endif
