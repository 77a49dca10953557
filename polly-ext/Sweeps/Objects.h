//===- Objects.h - The memory behind a temporary ----------------*- C++ -*-===//

#ifndef POLLY_EXT_SWEEPS_OBJECTS_H
#define POLLY_EXT_SWEEPS_OBJECTS_H

#include "polly-ext/Support/Common.h"

namespace pollyforward::sweeps {

/// Whether the modelled loads of \p Array are all that can read its object, and
/// its modelled stores all that write it during the SCoP.
bool isPrivate(const ScopArrayInfo *Array, Scop &S);

/// Moves a memset of the private \p Array, which the new code does not read,
/// into the original code.
void leaveFillToOriginal(const ScopArrayInfo *Array, Scop &S);

} // namespace pollyforward::sweeps

#endif
