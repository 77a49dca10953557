//===- Environment.cpp - What surrounds a model ---------------------------===//

#include "polly-ext/Model/Environment.h"
#include "polly-ext/Support/Options.h"
#include "llvm/Analysis/TargetLibraryInfo.h"

namespace pollyforward {

void surveyEnvironment(Model &M, const TargetLibraryInfo &TLI) {
  M.Env->Threads = options::pollyFlag("polly-parallel");
  if (!TLI.has(LibFunc_malloc) || !TLI.has(LibFunc_free))
    M.Env->Heap = Refusal::NoHeap;
}

} // namespace pollyforward
