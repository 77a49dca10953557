//===- PrivateArrays.h - Work arrays that each thread can own ---*- C++ -*-===//

#ifndef POLLY_EXT_TRANSFORM_PRIVATEARRAYS_H
#define POLLY_EXT_TRANSFORM_PRIVATEARRAYS_H

#include "polly-ext/Plan/Team.h"

namespace pollyforward {

/// Whether each iteration of \p Top writes what it reads of \p Array, and the
/// last one writes all that any does.
bool isWorkArray(const TreeNode &Top, const ScopArrayInfo *Array, Model &M);

} // namespace pollyforward

#endif
