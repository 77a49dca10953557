//===- MemoryCalls.h - memset and memcpy as loops over elements -*- C++ -*-===//

#ifndef POLLY_EXT_PREPARE_MEMORYCALLS_H
#define POLLY_EXT_PREPARE_MEMORYCALLS_H

#include "polly-ext/Prepare/Prepare.h"

namespace pollyforward {

/// Replaces \p Call with a loop over elements, if it can.
bool expandMemoryCall(MemIntrinsic &Call, FunctionState &State);

} // namespace pollyforward

#endif
