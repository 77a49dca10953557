//===- Threads.cpp - The move that runs loops on several threads ----------===//
//
// Iterations may run at the same time if none touches what another writes.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Model/Environment.h"
#include "polly-ext/Plan/Plan.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Transform/Moves.h"
#include "polly-ext/Vectors/Blocks.h"

namespace pollyforward {

/// A run of a loop that is shorter than this does not repay waking threads.
constexpr double LeastCycles = 12000;

/// Errs on the low side, for a loop that ends up in vectors and registers.
static double cyclesOfInstance(const TreeNode &Statement, const Model &M) {
  if (const TreeNode *Top = vectorNestAround(Statement))
    return 2 * BlockPrice(*Top->Vectors, M)({});
  const StatementFacts &Facts = *Statement.Place.Facts;
  return cyclesOutsideInnerLoop(Facts) * Facts.WidestBytes /
         std::max(M.Target.VectorBytes, Facts.WidestBytes);
}

/// Whether it is inside a vector nest, or has only the few points beside one.
static bool isMinor(const TreeNode &Loop, const Model &M) {
  if (const TreeNode *Top = vectorNestAround(Loop))
    return Top != &Loop;
  return M.Env->InLanes.contains(deepestIn(Loop).Place.Facts->Stmt) &&
         none_of(Loop.Statements, [](const TreeNode *Statement) {
           return vectorNestAround(*Statement);
         });
}

bool chooseParallelLoops(LoopTree &Tree) {
  bool Force = options::pollyFlag("polly-parallel-force");
  bool Found = false;
  for (TreeNode *Loop : Tree.AllLoops) {
    if (!Tree.Regular || (Loop->Innermost && !Force) ||
        isMinor(*Loop, Tree.M) ||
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
    if (Loop->Parallel && !Tree.M.Forced && !Force)
      Tree.M.Env->LeastForThreads[Loop] = std::llround(
          LeastCycles /
          std::max(cyclesOfInstance(deepestIn(*Loop), Tree.M), 0.01));
  }
  return Found;
}

Outcome moves::threads(LoopTree &Tree) {
  if (Tree.M.Env->Threads)
    chooseParallelLoops(Tree);
  return {};
}

} // namespace pollyforward
