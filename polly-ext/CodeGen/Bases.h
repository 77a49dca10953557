//===- Bases.h - Hiding how a new loop's invariants come about --*- C++ -*-===//

#ifndef POLLY_EXT_CODEGEN_BASES_H
#define POLLY_EXT_CODEGEN_BASES_H

#include "llvm/IR/PassManager.h"

namespace pollyforward {

/// For after the last pass that folds a freeze. Returns whether it changed
/// \p F.
bool hideBases(llvm::Function &F, llvm::FunctionAnalysisManager &FAM);

} // namespace pollyforward

#endif
