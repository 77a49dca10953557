//===- Sweeps.h - Schedules across whole sweeps over arrays -----*- C++ -*-===//

#ifndef POLLY_EXT_SWEEPS_SWEEPS_H
#define POLLY_EXT_SWEEPS_SWEEPS_H

#include "polly-ext/Analysis/Model.h"

namespace pollyforward {

class LoopTree;

/// Whether the innermost loop \p L might gain together with its neighbours.
bool mayJoinSweeps(Loop &L, ScalarEvolution &SE);

/// Edits the draft so that neighbouring sweeps fit into one model. Sets
/// \p ExpandedCalls if a memset or memcpy became a loop.
bool prepareSweeps(Function &F, FunctionAnalysisManager &FAM, Journal &Log,
                   bool &ExpandedCalls);

/// Returns whether it gave the SCoP a new schedule.
bool scheduleSweeps(Model &M);

/// Sets Environment::Windows, once the loops and their lanes are final.
void foldTemporaries(LoopTree &Tree);

} // namespace pollyforward

#endif
