//===- CodeGen.h - From the loop tree to LLVM IR ----------------*- C++ -*-===//

#ifndef POLLY_EXT_CODEGEN_CODEGEN_H
#define POLLY_EXT_CODEGEN_CODEGEN_H

#include "polly-ext/Registers/LoopTree.h"

namespace pollyforward {

/// What must hold for the new code to run.
isl::ast_expr buildRunTimeCheck(Model &M);

/// Puts the new code beside the original, behind \p Check. The original is
/// left as it is, so it runs as fast as without us. Functions made for threads
/// are added to \p Outlined. False if the hoisted loads cannot be generated;
/// then only the original runs.
bool generateCode(LoopTree &Tree, const isl::ast_expr &Check, RegionInfo &RI,
                  SmallVectorImpl<Function *> &Outlined);

/// On the innermost loops that were generated with a register plan.
constexpr char PlannedAttribute[] = "polly-forward.planned";

/// Runs after the registers of generated loops have become values.
void turnBranchesIntoSelects(Function &F, FunctionAnalysisManager &FAM,
                             Journal &Log);

} // namespace pollyforward

#endif
