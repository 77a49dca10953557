//===- Expansion.h - Which evolutions may become instructions ---*- C++ -*-===//

#ifndef POLLY_EXT_PREPARE_EXPANSION_H
#define POLLY_EXT_PREPARE_EXPANSION_H

#include "polly-ext/Support/Common.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace pollyforward {

/// Whether \p Expr may be computed on paths where the source does not. LLVM
/// accepts, and hoists, a division by what is either poison or not zero.
inline bool mayExpand(const SCEV *Expr, const SCEVExpander &Expander) {
  auto MayBePoison = [](const SCEV *Part) {
    auto *Unknown = dyn_cast<SCEVUnknown>(Part);
    return Unknown && !isGuaranteedNotToBeUndefOrPoison(Unknown->getValue());
  };
  return Expander.isSafeToExpand(Expr) &&
         !SCEVExprContains(Expr, [&](const SCEV *Part) {
           auto *Quotient = dyn_cast<SCEVUDivExpr>(Part);
           return Quotient && SCEVExprContains(Quotient->getRHS(), MayBePoison);
         });
}

} // namespace pollyforward

#endif
