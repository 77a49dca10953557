//===- Evolution.h - Questions about scalar evolutions ----------*- C++ -*-===//

#ifndef POLLY_EXT_SUPPORT_EVOLUTION_H
#define POLLY_EXT_SUPPORT_EVOLUTION_H

#include "polly-ext/Support/Common.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

namespace pollyforward {

/// Whether \p Expr follows the counter of \p L itself.
inline bool movesWith(const SCEV *Expr, const Loop *L) {
  return SCEVExprContains(Expr, [&](const SCEV *Part) {
    const auto *Walk = dyn_cast<SCEVAddRecExpr>(Part);
    return Walk && Walk->getLoop() == L;
  });
}

} // namespace pollyforward

#endif
