//===- Trust.h - Whether Polly's model is the code --------------*- C++ -*-===//

#ifndef POLLY_EXT_MODEL_TRUST_H
#define POLLY_EXT_MODEL_TRUST_H

#include "polly-ext/Report/Journal.h"
#include "llvm/Analysis/TargetLibraryInfo.h"

namespace pollyforward {

/// The gate's second half: why the model \p S must not be used, if it must not.
Outcome admitModel(Scop &S, AAResults &AA, const TargetLibraryInfo &TLI);

} // namespace pollyforward

#endif
