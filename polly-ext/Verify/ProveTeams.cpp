//===- ProveTeams.cpp - Threads that share the iterations of some loops ---===//
//
// A share is some range of the divided counters. What is proved of a loop holds
// for any first and last iteration, unless it relies on having no remainder. So
// the shares may run at once if instances that meet have the same counter.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Model/Environment.h"
#include "polly-ext/Plan/Team.h"
#include "polly-ext/Vectors/VectorNest.h"
#include "polly-ext/Verify/Prover.h"

namespace pollyforward {

static void proveDivisible(Prover &P, const Team &Threads, const TreeNode &Top,
                           const TreeNode &Statement) {
  unsigned Found = 0;
  for (const TreeNode *Loop : Statement.Loops) {
    if (Loop->Parallel || (Loop->Threads && Loop != &Top))
      P.refute(&Threads, "threads cannot start in other threads");
    if (!is_contained(Threads.Divided, Loop))
      continue;
    ++Found;
    const TreeNode *Nest = vectorNestAround(*Loop);
    if (Loop->depth() < Top.depth() || Loop->Step != 1 || !Loop->HasRemainder ||
        (Nest && Nest != Loop && !Nest->Vectors->hasPlainLanes(*Loop)))
      P.refute(&Threads, "a divided loop cannot begin and end just anywhere");
  }
  if (Found != 1 && !(Top.Vectors && Threads.Divided.empty()))
    P.refute(Statement, 0, &Threads, ", but not in one divided loop");
  if (setsErrno(Statement))
    P.refute(Statement, 0, &Threads,
             ", and may set the errno of another thread");
  for (auto [Index, Access] : enumerate(Statement.Place.Facts->Accesses))
    if (P.M.Env->Windows.lookup(Access.Array) ||
        (Access.MA->isWrite() && !Access.Array->isArrayKind()))
      P.refute(Statement, Index, &Threads,
               ", a scalar or a window, which threads cannot share");
}

void proveTeam(Prover &P, const TreeNode &Top) {
  const Team &Threads = *Top.Threads;
  for (const TreeNode *Statement : Top.Statements)
    proveDivisible(P, Threads, Top, *Statement);
  // The points of a vector nest are proved to be apart with the nest.
  if (!P.open() || Threads.Divided.empty())
    return;
  P.forEachMeetingIn(Top, [&](const TreeNode &From, const TreeNode &To,
                              Polyhedron &Pairs, const Runs &X, const Runs &Y) {
    P.forbid(Pairs.whereLess(X.place(Threads.loopOf(From)->depth()),
                             Y.place(Threads.loopOf(To)->depth())),
             &Threads, [&](const Point &At) {
               return P.describe(Y, At) + " while, on another thread, " +
                      P.describe(X, At);
             });
  });
}

} // namespace pollyforward
