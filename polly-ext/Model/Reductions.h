//===- Reductions.h - Reductions that are exact in any order ----*- C++ -*-===//

#ifndef POLLY_EXT_MODEL_REDUCTIONS_H
#define POLLY_EXT_MODEL_REDUCTIONS_H

#include "polly-ext/Analysis/Model.h"

namespace pollyforward {

/// Whether \p Inst is an associative and commutative operation on integers.
bool isExactFold(const Instruction &Inst);

/// Fills Environment::Reorderable, once the accesses are final.
void findExactReductions(Model &M);

} // namespace pollyforward

#endif
