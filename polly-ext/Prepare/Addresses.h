//===- Addresses.h - Making merged addresses affine again -------*- C++ -*-===//

#ifndef POLLY_EXT_PREPARE_ADDRESSES_H
#define POLLY_EXT_PREPARE_ADDRESSES_H

#include "polly-ext/Prepare/Prepare.h"

namespace pollyforward {

/// The same as without \p Spare, but for the innermost loops that it picks.
bool splitAccesses(FunctionState &State, function_ref<bool(Loop &)> Spare);

} // namespace pollyforward

#endif
