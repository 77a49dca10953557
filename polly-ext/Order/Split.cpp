//===- Split.cpp - The move that splits a loop around one iteration -------===//
//
// If every dependence that an innermost loop carries starts or ends in one
// iteration, the parts before and after it carry none.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Order/Search.h"

namespace pollyforward::order {

/// The one iteration in which a moving write reaches an element that the loop
/// otherwise leaves alone, over the loop counters; zero there.
static std::optional<Affine> findSplit(const InnerLoop &Body) {
  for (const Stream &Fixed : Body.Streams)
    for (const Stream &Moving : Body.Streams) {
      if (Fixed.Moves || Fixed.Writes || !Fixed.WrittenByOthers ||
          !Moving.Writes || Moving.Array != Fixed.Array || !Moving.Subscripts ||
          !Fixed.Subscripts)
        continue;
      for (auto [Here, There] : zip(*Moving.Subscripts, *Fixed.Subscripts))
        if (std::abs(Body.step(Here)) == 1)
          return (Here - There) * Body.step(Here);
    }
  return std::nullopt;
}

/// Sets the members' splits if that frees the loop \p Body, which without \p
/// Open it is taken to. Returns the cycles of an iteration.
double Search::splitIfFaster(Group &Members, const InnerLoop &Body,
                             const PlanOptions &Options,
                             const DependenceSet *Open) {
  std::optional<Affine> Split = findSplit(Body);
  if (!Split)
    return Body.Cycles;
  Group Divided = Members;
  for (Member &Each : Divided) {
    AffineList Loops;
    for (unsigned Dim : Each.Dims)
      Loops.push_back(Actors[Each.Actor].Coordinates[Dim]);
    Each.Split = Split->substitute(Loops);
  }
  InnerLoop Free(M, Body.Sites, Members.front().Dims.size());
  Free.plan(Options);
  if (Free.Cycles * Machine::Margin >= Body.Cycles ||
      (Open && !Open->onlyAtSplit(Divided)))
    return Body.Cycles;
  Members = Divided;
  return Free.Cycles;
}

} // namespace pollyforward::order
