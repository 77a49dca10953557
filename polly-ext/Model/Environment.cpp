//===- Environment.cpp - What surrounds a model ---------------------------===//

#include "polly-ext/Model/Environment.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Model/Library.h"
#include "polly-ext/Support/Options.h"

namespace pollyforward {

static bool canMoveToThreads(Scop &S, const TargetLibraryInfo &TLI,
                             bool ButForErrno) {
  return all_of(S.blocks(), [&](BasicBlock *BB) {
    return all_of(*BB, [&](Instruction &Inst) {
      return isThreadAgnostic(Inst, TLI) || (ButForErrno && maySetErrno(Inst));
    });
  });
}

void surveyEnvironment(Model &M, const TargetLibraryInfo &TLI) {
  Function &F = M.S.getFunction();
  M.Env->Heap = whyNoHeap(F, TLI);
  if (!options::pollyFlag("polly-parallel"))
    return;
  bool Force = options::pollyFlag("polly-parallel-force");
  M.Env->Threads = hasThreads(F, TLI) && canMoveToThreads(M.S, TLI, false);
  M.Env->Teams =
      !Force && hasThreads(F, TLI) && canMoveToThreads(M.S, TLI, true);
  M.Env->Vectors = !(Force && M.Env->Threads);
  if (!M.Env->Threads)
    M.Log.record({ActionKind::Parallel, nullptr, nullptr,
                  hasThreads(F, TLI) ? Refusal::OpaqueCall
                                     : Refusal::UnsupportedFunction});
}

std::optional<int64_t> lengthOf(const ScopArrayInfo &Array, unsigned Dim) {
  const auto *Length =
      dyn_cast_or_null<SCEVConstant>(Array.getDimensionSize(Dim));
  return Length && Length->getAPInt() != UnknownLength
             ? Length->getAPInt().trySExtValue()
             : std::nullopt;
}

} // namespace pollyforward
