//===- Threads.cpp - The move that runs loops on several threads ----------===//
//
// Iterations may run at the same time if none touches what another writes.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Model/Environment.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Transform/Moves.h"
#include "polly-ext/Vectors/VectorNest.h"

namespace pollyforward {

bool chooseParallelLoops(LoopTree &Tree) {
  bool Force = options::pollyFlag("polly-parallel-force");
  bool Found = false;
  for (TreeNode *Loop : Tree.AllLoops) {
    if (!Tree.Regular || (Loop->Innermost && !Force) ||
        vectorNestAround(*Loop) ||
        any_of(Loop->Loops, [](TreeNode *Outer) { return Outer->Parallel; }))
      continue;
    Budget Limit(Tree.M.S.getIslCtx(), options::stepBudget());
    // A loop over chunks goes by the name of the nest.
    ScopStmt *First = Loop->Statements.back()->Place.Facts->Stmt;
    auto Action = ForwardingAction::onLoop(
        ActionKind::Parallel,
        Loop->origin() ? Loop->origin() : First->getLoopForDimension(0));
    // Polly passes a scalar to the threads as one shared location.
    bool WritesScalar = any_of(Loop->Statements, [](TreeNode *Node) {
      return any_of(Node->Place.Facts->Accesses, [](const AccessFacts &Access) {
        return Access.MA->isWrite() && !Access.Array->isArrayKind();
      });
    });
    Found |= Loop->Parallel = !WritesScalar && Tree.carriedBy(*Loop).empty() &&
                              Tree.M.Log.admit(Action);
  }
  return Found;
}

Outcome moves::threads(LoopTree &Tree) {
  if (Tree.M.Env->Threads && !Tree.M.Env->Teams)
    chooseParallelLoops(Tree);
  return {};
}

} // namespace pollyforward
