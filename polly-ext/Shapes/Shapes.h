//===- Shapes.h - Sizes and shapes that the new code assumes ----*- C++ -*-===//
//
// What is assumed here joins the run-time check, and holds nowhere else.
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

/// The pairs of arrays that alias analysis cannot tell apart.
std::vector<ArrayPair> findMayOverlap(Scop &S, AAResults &AA);

/// Assumes that of each pair in Model::MayOverlap, neither array is written
/// where the other lies.
Refusal assumeNoOverlap(Model &M);

/// The accesses of the statements, and the loads hoisted out of them, each as
/// { Instance[] -> Element[] }.
SmallVector<std::pair<MemoryAccess *, isl::map>> allAccesses(Scop &S);

/// Adds \p Condition, { : }, to the run-time check and to the domains.
void assume(Model &M, const isl::set &Condition);

/// { : } Whether any parameter values pass the check with \p Condition added.
bool canHold(const Model &M, const isl::set &Condition);

} // namespace pollyforward

#endif
