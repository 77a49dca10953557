//===- ProveTeams.cpp - Threads that share the iterations of some loops ---===//
//
// A share is some range of the divided counters. What is proved of a loop holds
// for any first and last iteration, unless it relies on having no remainder. So
// the shares may run at once if instances that meet have the same counter.
//
// The sides of a pivot keep their order, so only pairs on one side count. Waves
// keep that of two rows unless the later one lies left of the earlier one's
// edge; within a row they go from left to right.
//
// Copies of an array do as well if each iteration reads only what it has
// written, and the last one, which has the array, overwrites what any writes.
//
//===----------------------------------------------------------------------===//

#include "isl-utils/Expressions.h"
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
  if (setsErrno(*Statement.Place.Facts))
    P.refute(Statement, 0, &Threads,
             ", and may set the errno of another thread");
  for (auto [Index, Access] : enumerate(Statement.Place.Facts->Accesses))
    if (P.M.Env->Windows.lookup(Access.Array) ||
        (Access.MA->isWrite() && !Access.Array->isArrayKind()))
      P.refute(Statement, Index, &Threads,
               ", a scalar or a window, which threads cannot share");
}

/// { Reader[] } that \p Writer precedes, at the same element, within the first
/// \p Depth loops. The maps are { Iteration[] -> Element[] }.
static isl::set readsAfter(const TreeNode &Writer, const isl::map &Written,
                           const TreeNode &Reader, const isl::map &Read,
                           unsigned Depth) {
  isl::map Pairs = sameOuter(Written.apply_range(Read.reverse()), Depth);
  isl::set Found = isl::set::empty(Read.domain().space());
  for (auto [Mine, Theirs] :
       drop_begin(zip(Writer.Loops, Reader.Loops), Depth)) {
    if (Mine != Theirs)
      break;
    Found = Found.unite(withDistance(Pairs, Mine->depth(), 1, {}).range());
    Pairs = withDistance(Pairs, Mine->depth(), 0, 0);
  }
  return Writer.Number < Reader.Number ? Found.unite(Pairs.range()) : Found;
}

static void provePrivate(Prover &P, const TreeNode &Top,
                         const ScratchLayout &Copy) {
  const Team &Threads = *Top.Threads;
  if (Threads.Divided.size() != 1 || Threads.Divided.front() != &Top ||
      Threads.Pivot || !canHaveCopies(Copy.Array, P.M))
    return P.refute(&Threads, "only threads that divide the loop at which they "
                              "start can have private arrays");
  SmallVector<std::pair<const TreeNode *, unsigned>> Uses;
  for (const TreeNode *Statement : Top.Statements)
    for (auto [Index, Access] : enumerate(Statement->Place.Facts->Accesses))
      if (Access.Array == Copy.Array)
        Uses.emplace_back(Statement, Index);
  // { Element[] }
  isl::set Room =
      isl::map::from_pw_aff(
          toFunction(Copy.Axes.front().Extent, {}, P.M.Params))
          .range()
          .apply(isl::map(P.M.S.getIslCtx(), "{ [n] -> [i] : 0 <= i < n }"))
          .set_tuple_id(Copy.Array->getBasePtrId());
  isl::set Last = lastIterationOf(Top, P.M);
  unsigned Depth = Top.depth() + 1;
  for (auto [Statement, Index] : Uses) {
    const AccessFacts &Access = Statement->Place.Facts->Accesses[Index];
    auto Forbid = [&](const isl::set &Bad, const char *Fault) {
      P.forbid(Bad, &Threads, [&](const Point &) {
        return "the private array " + P.names().array(Copy.Array) + Fault;
      });
    };
    if (!Access.Subscripts)
      return P.refute(*Statement, Index, &Threads,
                      ", which is private, without a subscript");
    // { Iteration[] -> Element[] }
    isl::map Touched = Statement->Place.elements(Index);
    Forbid(Touched.range().subtract(Room), " is used outside its copy");
    // { Iteration[] } that no write has been found for.
    isl::set Open = Touched.domain();
    for (auto [Writer, Store] : Uses) {
      const AccessFacts &Write = Writer->Place.Facts->Accesses[Store];
      if (!Write.MA->isMustWrite() || Write.Conditional)
        continue;
      isl::map Written = Writer->Place.elements(Store);
      if (Access.MA->isRead()) {
        Open = Open.subtract(
            readsAfter(*Writer, Written, *Statement, Touched, Depth));
        continue;
      }
      Written = Written.intersect_domain(
          Last.add_dims(isl::dim::set, Writer->depth() - Depth));
      Open = Open.subtract(
          sameOuter(Written.apply_range(Touched.reverse()), Top.depth())
              .range());
    }
    Forbid(Open,
           Access.MA->isRead()
               ? " is read before the iteration has written it"
               : " has an element that the last iteration leaves as it is");
  }
}

/// Of \p Pairs, those in which \p Y may run at the same time as \p X or, in
/// waves, before it.
static Pieces racesOf(const TreeNode &Top, const TreeNode &From,
                      const TreeNode &To, const Polyhedron &Pairs,
                      const Runs &X, const Runs &Y) {
  const Team &Threads = *Top.Threads;
  Affine Mine = X.place(Threads.loopOf(From)->depth());
  Affine Theirs = Y.place(Threads.loopOf(To)->depth());
  if (Threads.Slant) {
    Affine Above = X.place(Top.depth()), Below = Y.place(Top.depth());
    return {Pairs.whereLess(Above, Below)
                .whereLess(Theirs + (Below - Above) * *Threads.Slant, Mine)};
  }
  Polyhedron Apart = Pairs.whereLess(Mine, Theirs);
  if (!Threads.Pivot)
    return {Apart};
  Affine Pivot = X.place(Threads.Pivot->depth());
  return {Apart.whereLess(Theirs, Pivot), Apart.whereLess(Pivot, Mine)};
}

void proveTeam(Prover &P, const LoopTree &Tree, const TreeNode &Top) {
  const Team &Threads = *Top.Threads;
  auto DividesOnly = [&](const TreeNode *Loop) {
    return Threads.Divided.size() == 1 && Threads.Divided.front() == Loop;
  };
  if (Threads.Pivot &&
      !(DividesOnly(&Top) && is_contained(Top.Loops, Threads.Pivot)))
    P.refute(&Threads, "a pivot lies around the loop at which threads start, "
                       "and they divide that one");
  if (Threads.Slant && !(DividesOnly(Top.Children.front().get()) &&
                         hasFormOfWaves(Top, *Threads.Slant, Tree)))
    P.refute(&Threads, "these loops cannot be the rows and columns of waves");
  for (const TreeNode *Statement : Top.Statements)
    proveDivisible(P, Threads, Top, *Statement);
  for (const ScratchLayout &Copy : Threads.Private)
    provePrivate(P, Top, Copy);
  // The points of a vector nest are proved to be apart with the nest.
  if (!P.open() || Threads.Divided.empty())
    return;
  P.forEachMeetingIn(Top, [&](const TreeNode &From, const TreeNode &To,
                              Polyhedron &Pairs, const Runs &X, const Runs &Y) {
    if (Threads.isPrivate(X.Access->Array))
      return;
    for (const Polyhedron &Race : racesOf(Top, From, To, Pairs, X, Y))
      P.forbid(Race, &Threads, [&](const Point &At) {
        return P.describe(Y, At) + " while, on another thread, " +
               P.describe(X, At);
      });
  });
}

} // namespace pollyforward
