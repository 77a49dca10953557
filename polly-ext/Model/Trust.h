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

/// An access with max(0, x) in its address, which Polly takes for x when it
/// finds the subscripts. The addresses must be those that were modelled.
Instruction *findClampedOffset(Scop &S);

/// The gate's second half: why the model \p S must not be used, if it must not.
Outcome admitModel(Scop &S, AAResults &AA, const TargetLibraryInfo &TLI);

} // namespace pollyforward

#endif
