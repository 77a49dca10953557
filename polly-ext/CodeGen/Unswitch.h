//===- Unswitch.h - A branch that a new order has made fixed ----*- C++ -*-===//
//
// An interchange can leave a test on data the same throughout the innermost
// loop. LLVM moves such tests out only before we run.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_CODEGEN_UNSWITCH_H
#define POLLY_EXT_CODEGEN_UNSWITCH_H

#include "polly-ext/CodeGen/CodeGen.h"
#include "llvm/Transforms/Scalar/SimpleLoopUnswitch.h"

namespace pollyforward {

/// Copies only loops of ours that have one such branch, and so only once.
struct UnswitchPass : PassInfoMixin<UnswitchPass> {
  static PreservedAnalyses run(Loop &L, LoopAnalysisManager &LAM,
                               LoopStandardAnalysisResults &Results,
                               LPMUpdater &Updater) {
    auto IsFixed = [&](BasicBlock *BB) {
      auto *Fork = dyn_cast<BranchInst>(BB->getTerminator());
      return Fork && Fork->isConditional() &&
             !isa<Constant>(Fork->getCondition()) &&
             L.isLoopInvariant(Fork->getCondition());
    };
    if (!L.isInnermost() || !findOptionMDForLoop(&L, PlannedAttribute) ||
        !IsFixed(L.getHeader()) || count_if(L.blocks(), IsFixed) != 1)
      return PreservedAnalyses::all();
    return SimpleLoopUnswitchPass(true).run(L, LAM, Results, Updater);
  }
};

} // namespace pollyforward

#endif
