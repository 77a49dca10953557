//===- FixedCalls.h - Calls to libm that a loop repeats ---------*- C++ -*-===//
//
// A call that may set errno stays in its loop, and keeps it scalar, even if its
// arguments do not change. Where all calls of a nest can set errno to one value
// only, and no array holds it, once is as good as many times.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_MODEL_FIXEDCALLS_H
#define POLLY_EXT_MODEL_FIXEDCALLS_H

#include "polly-ext/Analysis/Model.h"
#include "llvm/Analysis/TargetLibraryInfo.h"

namespace pollyforward {

/// While it lives such calls have a mark, and so do the copies made of them.
class FixedCalls {
public:
  FixedCalls(Model &M, const TargetLibraryInfo &TLI);
  FixedCalls(const FixedCalls &) = delete;
  FixedCalls &operator=(const FixedCalls &) = delete;
  ~FixedCalls();

private:
  SmallVector<Instruction *> Marked;
};

/// Takes the marked calls out of the loops in which their arguments are fixed.
void hoistFixedCalls(Function &F, FunctionAnalysisManager &FAM);

} // namespace pollyforward

#endif
