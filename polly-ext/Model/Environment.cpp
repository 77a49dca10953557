//===- Environment.cpp - What surrounds a model ---------------------------===//

#include "polly-ext/Model/Environment.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Model/Library.h"
#include "polly-ext/Support/Options.h"

namespace pollyforward {

static bool canMoveToThreads(Scop &S, const TargetLibraryInfo &TLI) {
  return all_of(S.blocks(), [&](BasicBlock *BB) {
    return all_of(
        *BB, [&](Instruction &Inst) { return isThreadAgnostic(Inst, TLI); });
  });
}

void surveyEnvironment(Model &M, const TargetLibraryInfo &TLI) {
  Function &F = M.S.getFunction();
  M.Env->Heap = whyNoHeap(F, TLI);
  if (!options::pollyFlag("polly-parallel"))
    return;
  M.Env->Threads = hasThreads(F, TLI) && canMoveToThreads(M.S, TLI);
  bool Force = M.Env->Threads && options::pollyFlag("polly-parallel-force");
  M.Env->Teams = M.Env->Threads && !Force;
  M.Env->Vectors = !Force;
  if (!M.Env->Threads)
    M.Log.record({ActionKind::Parallel, nullptr, nullptr,
                  hasThreads(F, TLI) ? Refusal::OpaqueCall
                                     : Refusal::UnsupportedFunction});
}

} // namespace pollyforward
