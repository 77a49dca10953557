//===- Maxima.h - Running maxima beside a recurrence ------------*- C++ -*-===//

#ifndef POLLY_EXT_SWEEPS_MAXIMA_H
#define POLLY_EXT_SWEEPS_MAXIMA_H

#include "polly-ext/Analysis/Model.h"
#include "polly-ext/Prepare/Prepare.h"

namespace pollyforward::sweeps {

/// Lets the reductions over a table's cells read them from the table.
bool separateMaxima(FunctionState &State);

/// Gives those reductions a nest of their own, if the table gains by that.
void distributeMaxima(Model &M);

} // namespace pollyforward::sweeps

#endif
