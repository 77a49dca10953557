//===- Regions.h - Finding and modelling a function's SCoPs -----*- C++ -*-===//

#ifndef POLLY_EXT_REGIONS_H
#define POLLY_EXT_REGIONS_H

#include "polly-ext/Report/Journal.h"
#include "polly-ext/Support/Pipeline.h"

namespace pollyforward {

/// Whether any loop of \p F is worth Polly's detection.
bool hasCandidates(Function &F, FunctionAnalysisManager &FAM,
                   const Pipeline &Steps);

/// Gives every loop nest its verdict, for a function without candidates.
void explainNests(Function &F, FunctionAnalysisManager &FAM, Journal &Log);

/// Optimises each SCoP and gives every loop nest its verdict. Returns whether
/// any code was generated.
bool optimizeRegions(Function &F, FunctionAnalysisManager &FAM,
                     const Pipeline &Steps, Journal &Log,
                     SmallVectorImpl<Function *> &Outlined);

} // namespace pollyforward

#endif
