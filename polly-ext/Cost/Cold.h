//===- Cold.h - Code that is not worth making faster ------------*- C++ -*-===//

#ifndef POLLY_EXT_COST_COLD_H
#define POLLY_EXT_COST_COLD_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

/// Whether the source or a profile says that \p Blocks rarely run. Guesses,
/// such as that a path to `exit` is cold, do not count.
bool isCold(ArrayRef<BasicBlock *> Blocks, FunctionAnalysisManager &FAM);

} // namespace pollyforward

#endif
