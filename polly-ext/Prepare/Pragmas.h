//===- Pragmas.h - What loop pragmas allow ----------------------*- C++ -*-===//

#ifndef POLLY_EXT_PREPARE_PRAGMAS_H
#define POLLY_EXT_PREPARE_PRAGMAS_H

#include "polly-ext/Report/Journal.h"

namespace pollyforward {

/// A pragma that asks for speed is a hint, and one that forbids is obeyed.
Outcome whyPragmaForbids(const Loop &L);

/// Whether we, or LLVM's vectoriser, have dealt with \p L already.
bool isDone(const Loop &L);

} // namespace pollyforward

#endif
