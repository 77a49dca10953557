//===- Sweeps.cpp - Schedules across whole sweeps over arrays -------------===//

#include "polly-ext/Sweeps/Sweeps.h"

namespace pollyforward {

bool mayJoinSweeps(Loop &, ScalarEvolution &) { return false; }

bool prepareSweeps(Function &, FunctionAnalysisManager &, Journal &, bool &) {
  return false;
}

void foldTemporaries(LoopTree &) {}

bool scheduleSweeps(Model &) { return false; }

} // namespace pollyforward
