//===- Explain.h - Why a nest is in no SCoP ---------------------*- C++ -*-===//

#ifndef POLLY_EXT_PREPARE_EXPLAIN_H
#define POLLY_EXT_PREPARE_EXPLAIN_H

#include "polly-ext/Prepare/Survey.h"

namespace pollyforward {

/// The gate's reason if it has one, and else that of the other explainNest.
Outcome explainNest(Loop &L, ScalarEvolution &SE, const TargetLibraryInfo &TLI,
                    const ScopDetection *Detection);

} // namespace pollyforward

#endif
