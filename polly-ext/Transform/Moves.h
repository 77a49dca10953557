//===- Moves.h - From a schedule to a finished plan -------------*- C++ -*-===//
//
// A move takes the plan so far, and improves it or refuses the nest. It answers
// for speed only: the verifier checks what comes out.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_TRANSFORM_MOVES_H
#define POLLY_EXT_TRANSFORM_MOVES_H

#include "polly-ext/Plan/Plan.h"

namespace pollyforward {

class PlanReader;

/// Makes each move in turn, or takes its result from \p Given if that has it.
/// Stops at a refusal, or at an error in \p Given.
Outcome makeMoves(LoopTree &Tree, PlanReader *Given);

namespace moves {

Outcome vectors(LoopTree &Tree);
Outcome threads(LoopTree &Tree);
/// Also estimates the plan's cycles, for the journal.
Outcome jam(LoopTree &Tree);
Outcome registers(LoopTree &Tree);
Outcome teams(LoopTree &Tree);
Outcome peel(LoopTree &Tree);

} // namespace moves
} // namespace pollyforward

#endif
