//===- Trial.cpp - Asking the back end about a schedule -------------------===//

#include "polly-ext/Sweeps/Trial.h"
#include "polly-ext/Cost/BreakEven.h"
#include <numeric>

namespace pollyforward::sweeps {

Trial::Trial(Model &M) {
  ScopRecord &Record = M.Log.current();
  size_t Actions = Record.Actions.size();
  bool Rewritten = Record.Rewritten;
  std::unique_ptr<LoopTree> Tree = LoopTree::build(M);
  if (Tree && layOutScratch(*Tree)) {
    Cycles = chooseRegisterBlocks(*Tree);
    auto &Tests = M.Env->Worthwhile;
    size_t Known = Tests.size();
    Gains =
        M.S.isOptimized() ||
        (Record.Rewritten && Cycles * Machine::Margin < Record.CyclesBefore &&
         assumeWorthwhile(*Tree) == Refusal::None);
    Worthwhile.assign(Tests.begin() + Known, Tests.end());
    Tests.truncate(Known);
    for (const TreeNode *Loop : Tree->AllLoops)
      Lanes = std::lcm(Lanes, int64_t{Loop->Jam});
  }
  Record.Actions.resize(Actions);
  Record.Rewritten = Rewritten;
}

bool adoptIfFaster(Model &M, const isl::schedule &Schedule) {
  double Before = M.Forced ? INFINITY : Trial(M).Cycles;
  isl::schedule Present = M.S.getScheduleTree();
  bool Reordered = std::exchange(M.Reordered, true);
  M.S.setScheduleTree(Schedule);
  if (M.Forced || Trial(M).Cycles * Machine::Margin < Before)
    return true;
  M.S.setScheduleTree(Present);
  M.Reordered = Reordered;
  return false;
}

} // namespace pollyforward::sweeps
