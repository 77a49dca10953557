//===- Counts.h - The run-time counts of -polly-forward-count ---*- C++ -*-===//
//
// Without the option these emit nothing. With it, the program prints each count
// that is not zero to standard error when it exits.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_REPORT_COUNTS_H
#define POLLY_EXT_REPORT_COUNTS_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

bool isCounting();

/// Counts how often the nest at \p Nest finds \p Holds false.
void countFailure(IRBuilderBase &Builder, Value *Holds, const DebugLoc &Nest,
                  StringRef Failure);

/// Counts how often it finds \p Runs true.
void countRuns(IRBuilderBase &Builder, Value *Runs, const DebugLoc &Nest);

} // namespace pollyforward

#endif
