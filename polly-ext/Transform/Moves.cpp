//===- Moves.cpp - From a schedule to a finished plan ---------------------===//

#include "polly-ext/Transform/Moves.h"
#include "polly-ext/Cost/BreakEven.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Plan/Text.h"
#include "polly-ext/Sweeps/Sweeps.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace pollyforward {
namespace {

struct Move {
  /// Under which the report has its time.
  StringLiteral Step;
  Outcome (*Make)(LoopTree &);
  /// The section of a plan's text that stands for it, if any.
  StringRef Section = {};
  void (PlanReader::*Read)(LoopTree &) = nullptr;
};

} // namespace

static Outcome contract(LoopTree &Tree) {
  return layOutScratch(Tree) ? Refusal::None : Refusal::OverBudget;
}

static Outcome requireHeap(LoopTree &Tree) {
  return all_of(Tree.Layouts, std::mem_fn(&ScratchLayout::fitsStack))
             ? Outcome()
             : Tree.M.Env->Heap;
}

/// Threads and schedules from outside gain by what the estimate does not see.
static Outcome requireGain(LoopTree &Tree) {
  Model &M = Tree.M;
  const ScopRecord &Record = M.Log.current();
  bool Gains = Record.Rewritten &&
               Record.CyclesAfter * Machine::Margin < Record.CyclesBefore;
  return Gains || M.Forced || M.S.isOptimized() ||
                 any_of(Tree.AllLoops, std::mem_fn(&TreeNode::startsThreads))
             ? Refusal::None
             : Refusal::NotFaster;
}

static Outcome fold(LoopTree &Tree) {
  foldTemporaries(Tree);
  return {};
}

static Outcome breakEven(LoopTree &Tree) { return assumeWorthwhile(Tree); }

static const Move Moves[] = {
    {"vectors", moves::vectors, "vectors", &PlanReader::readVectors},
    {"parallel", moves::threads, "threads", &PlanReader::readThreads},
    {"scratch", contract},
    {"scratch", nullptr, "buffers", &PlanReader::readBuffers},
    {"scratch", requireHeap},
    {"registers", moves::jam, "jams", &PlanReader::readJams},
    {"registers", moves::registers, "registers", &PlanReader::readRegisters},
    {"windows", fold},
    {"windows", nullptr, "windows", &PlanReader::readWindows},
    {"parallel", moves::teams, "teams", &PlanReader::readTeams},
    {"estimate", requireGain},
    {"estimate", breakEven, "worthwhile", &PlanReader::readWorthwhile},
    {"peels", moves::peel},
};

/// Register blocks and vector nests would unroll an outer loop.
static bool mustStayRolled(const Scop &S) {
  return any_of(S.getLI()->getLoopsInPreorder(), [&](const Loop *L) {
    return S.contains(L) && !L->isInnermost() &&
           hasUnrollTransformation(L) & TM_Disable;
  });
}

Outcome makeMoves(LoopTree &Tree, PlanReader *Given) {
  for (const Move &Each : Moves) {
    Outcome Result = Tree.M.Log.timed(Each.Step, [&]() -> Outcome {
      if (!Given || !Each.Read || !Given->has(Each.Section))
        return Each.Make ? Each.Make(Tree) : Outcome();
      (Given->*Each.Read)(Tree);
      return Given->File.failed() ? Refusal::BadPlan : Refusal::None;
    });
    if (Result.Why == Refusal::NotFaster && mustStayRolled(Tree.M.S))
      Result.Detail = "a pragma, -O1 or -fno-unroll-loops forbids unrolling";
    if (Result.refused())
      return Result;
  }
  return {};
}

} // namespace pollyforward
