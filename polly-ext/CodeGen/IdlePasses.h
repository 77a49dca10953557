//===- IdlePasses.h - Sparing vector nests LLVM's searches ------*- C++ -*-===//
//
// Two of LLVM's last passes study the bounds and addresses of a vector nest at
// length, and find nothing in it to pack or to forward.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_CODEGEN_IDLEPASSES_H
#define POLLY_EXT_CODEGEN_IDLEPASSES_H

#include "polly-ext/Registers/LoopTree.h"
#include "llvm/IR/PassInstrumentation.h"

namespace pollyforward {

/// Notes on the \p Start of its new code whether vector nests run all the
/// deepest statements of \p Tree.
void noteVectorNests(const LoopTree &Tree, Instruction &Start);

/// Whether the \p Draft of \p Original has no loops but those of such nests,
/// new or old, and can get none.
bool hasOnlyVectorNests(Function &Draft, Function &Original);

/// Has those passes skip \p F. Only large sizes may reach it.
void spareIdlePasses(Function &F);

void registerIdlePasses(PassInstrumentationCallbacks &Callbacks);

} // namespace pollyforward

#endif
