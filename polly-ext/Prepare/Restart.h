//===- Restart.h - Falling back to the whole original -----------*- C++ -*-===//

#ifndef POLLY_EXT_PREPARE_RESTART_H
#define POLLY_EXT_PREPARE_RESTART_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

/// Appends to \p Copy the blocks of \p Original, whose type it has. Returns
/// them.
SmallVector<BasicBlock *> copyBody(Function &Original, Function &Copy);

/// \p Fork leads to the only new code in a draft of \p Original, or else to a
/// nest that preparation may have unrolled. If all of \p Original is much
/// smaller than that nest, and nothing has happened yet, it starts anew
/// instead. Returns whether it does.
bool restartIfSmaller(BranchInst &Fork, Function &Original);

} // namespace pollyforward

#endif
