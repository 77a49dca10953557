//===- Finish.h - Keeping LLVM's last passes to the estimate ----*- C++ -*-===//

#ifndef POLLY_EXT_CODEGEN_FINISH_H
#define POLLY_EXT_CODEGEN_FINISH_H

#include "polly-ext/Registers/LoopTree.h"
#include "llvm/IR/PassManager.h"

namespace pollyforward {

/// On the call of a function's original at sizes that are too small.
constexpr char SmallSizesMetadata[] = "polly-forward.small";

/// Notes that the new code starts at \p Builder's place, if small sizes are
/// going to run the original.
void markNewCode(const LoopTree &Tree, IRBuilderBase &Builder);

bool startsNewCode(const Instruction &Inst);
/// The first such note; null if there is none.
Instruction *findNewCode(Function &F);

/// Whether the loop with this \p Id, which may be null, runs a plan.
bool isNewLoop(MDNode *Id);

/// Whether \p Inst means the same in another function.
bool canMove(const Instruction &Inst);

/// Whether \p Inst calls a function that may return, and is no intrinsic.
bool isReturningCall(const Instruction &Inst);

/// Takes from \p Part of a function what is meant for the whole.
void dropEntryAttributes(Function &Part);

/// For after the vectorisers. Returns whether it changed the module.
bool finishNewCode(Module &M, ModuleAnalysisManager &MAM);

} // namespace pollyforward

#endif
