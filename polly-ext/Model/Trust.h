//===- Trust.h - Whether Polly's model is the code --------------*- C++ -*-===//

#ifndef POLLY_EXT_MODEL_TRUST_H
#define POLLY_EXT_MODEL_TRUST_H

#include "polly-ext/Report/Journal.h"
#include "llvm/Analysis/TargetLibraryInfo.h"

namespace pollyforward {

class Modeller;

/// The model of \p R, with whole blocks as its statements if Polly's finer ones
/// would reorder accesses. May be null.
std::unique_ptr<Scop> modelInOrder(Modeller &Polly, Region &R);

/// An access whose subscripts do not add up to its address, as where Polly
/// takes max(0, x) for x or n / 4 * 4 for zero. The addresses must be those
/// that were modelled.
Instruction *findMisplacedAccess(Scop &S);

/// Refuses \p S if a block may run in iterations that its domain lacks.
Outcome admitJoins(Scop &S);

/// The gate's second half: why the model \p S must not be used, if it must not.
Outcome admitModel(Scop &S, AAResults &AA, const TargetLibraryInfo &TLI);

} // namespace pollyforward

#endif
