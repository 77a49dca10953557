//===- Gathers.h - Gathers for which plain loads are faster -----*- C++ -*-===//

#ifndef POLLY_EXT_CODEGEN_GATHERS_H
#define POLLY_EXT_CODEGEN_GATHERS_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

/// Returns whether it has erased \p Gather. The new loads touch just the
/// elements that it did.
bool replaceGather(IntrinsicInst &Gather);

} // namespace pollyforward

#endif
