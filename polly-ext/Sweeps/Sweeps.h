//===- Sweeps.h - Schedules across whole sweeps over arrays -----*- C++ -*-===//

#ifndef POLLY_EXT_SWEEPS_SWEEPS_H
#define POLLY_EXT_SWEEPS_SWEEPS_H

#include "polly-ext/Analysis/Model.h"

namespace pollyforward {

/// Whether the innermost loop \p L might gain together with its neighbours.
bool mayJoinSweeps(Loop &L, ScalarEvolution &SE);

/// Returns whether it gave the SCoP a new schedule.
bool scheduleSweeps(Model &M);

} // namespace pollyforward

#endif
