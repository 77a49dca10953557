//===- Allowance.cpp - How much of a function may be modelled -------------===//

#include "polly-ext/Prepare/Allowance.h"
#include "polly-ext/Support/Options.h"

namespace pollyforward {

static cl::opt<unsigned> MaxEffort(
    "polly-forward-max-effort", cl::init(100),
    cl::desc("Modelling allowed for a function, in percent of the default"));

constexpr unsigned ForAnyFunction = 1500, ForEachInstruction = 1,
                   ForEachModel = 20;

unsigned modellingCost(unsigned Depth) { return 1 + (Depth * Depth); }

unsigned modellingCost(const Region &R, const LoopInfo &LI) {
  unsigned Sum = 0;
  for (const BasicBlock *BB : R.blocks()) {
    unsigned Depth = 0;
    for (Loop *L = LI.getLoopFor(BB); L && R.contains(L);
         L = L->getParentLoop())
      ++Depth;
    Sum += modellingCost(Depth) * count_if(*BB, IsaPred<LoadInst, StoreInst>);
  }
  return Sum;
}

Allowance::Allowance(const Function &F)
    : Left((ForAnyFunction +
            uint64_t{ForEachInstruction} * F.getInstructionCount()) *
           MaxEffort / 100) {}

bool Allowance::mayRisk(uint64_t LikelyCost) const {
  constexpr uint64_t Cheap = 150, Much = 600;
  return LikelyCost * 100 <= Cheap * MaxEffort ||
         Wasted * 100 <= Much * MaxEffort;
}

Outcome Allowance::spend(unsigned Cost) {
  bool TooMany = Models >= options::MaxScops;
  if (TooMany || Cost + ForEachModel > Left) {
    const cl::opt<unsigned> &Limit = TooMany ? options::MaxScops : MaxEffort;
    return {Refusal::OverLimit, formatv("its function exceeds -{0}={1}",
                                        Limit.ArgStr, Limit.getValue())};
  }
  Left -= Cost + ForEachModel;
  ++Models;
  return {};
}

} // namespace pollyforward
