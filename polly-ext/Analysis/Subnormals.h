//===- Subnormals.h - Vectors that round otherwise than scalars -*- C++ -*-===//

#ifndef POLLY_EXT_ANALYSIS_SUBNORMALS_H
#define POLLY_EXT_ANALYSIS_SUBNORMALS_H

#include "polly-ext/Analysis/StatementFacts.h"

namespace pollyforward {

/// Whether vectors might change the statement's results. The NEON of 32-bit Arm
/// takes subnormal numbers for zero.
inline bool vectorsMayFlush(const StatementFacts &Facts,
                            const Machine &Target) {
  auto IsFloating = [](const Value *V) {
    return V->getType()->isFPOrFPVectorTy();
  };
  return Target.TTI.isFPVectorizationPotentiallyUnsafe() &&
         any_of(instructionsOf(*Facts.Stmt), [&](const Instruction *Inst) {
           return !isa<LoadInst, StoreInst, PHINode>(Inst) &&
                  (IsFloating(Inst) ||
                   any_of(Inst->operand_values(), IsFloating)) &&
                  !(isa<FPMathOperator>(Inst) && Inst->isFast());
         });
}

} // namespace pollyforward

#endif
