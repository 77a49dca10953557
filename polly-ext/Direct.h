//===- Direct.h - Modelling a function's regions as they are ----*- C++ -*-===//

#ifndef POLLY_EXT_DIRECT_H
#define POLLY_EXT_DIRECT_H

#include "polly-ext/Prepare/Allowance.h"
#include "polly-ext/Support/Pipeline.h"
#include "polly-ext/Verdicts.h"

namespace pollyforward {

/// What the attempts on one function share.
struct Attempts {
  Function &F;
  FunctionAnalysisManager &FAM;
  const Pipeline &Steps;
  Journal &Log;
  SmallVectorImpl<Function *> &Outlined;
  Verdicts Nests;
  Allowance Effort;
  /// Whether to model also what is unlikely to gain.
  bool Everything;
  /// Nests that can be lifted if they cannot be modelled whole, so that the
  /// loops inside them are left alone until then.
  SmallSetVector<BasicBlock *, 4> Reserved;
  bool Generated = false;

  /// Why not to model one more region, named \p Name, at the price of \p Cost.
  Outcome admit(const Twine &Name, unsigned Cost);
};

/// Optimises the largest regions that Polly can model as they are spelled.
void optimizeDirectly(Attempts &Work);

} // namespace pollyforward

#endif
