//===- Sweeps.cpp - Schedules across whole sweeps over arrays -------------===//

#include "polly-ext/Sweeps/Sweeps.h"

namespace pollyforward {

bool mayJoinSweeps(Loop &, ScalarEvolution &) { return false; }

bool scheduleSweeps(Model &) { return false; }

} // namespace pollyforward
