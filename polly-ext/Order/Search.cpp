//===- Search.cpp - Choosing the order of the loops -----------------------===//

#include "polly-ext/Order/Search.h"
#include "polly-ext/Model/Environment.h"

namespace pollyforward {
namespace order {

/// Chains that register blocking is expected to overlap.
constexpr double ExpectedOverlap = 4;

double Search::costInnermost(Group &Members, const DependenceSet *Open) {
  std::vector<Site> Sites;
  for (const Member &Each : Members)
    Sites.push_back(Actors[Each.Actor].under(Each.Dims));
  unsigned Depth = Members.front().Dims.size();
  auto Pointers = to_vector_of<const Site *>(make_pointer_range(Sites));
  InnerLoop Body(M, Pointers, Depth);
  Body.findConflicts();
  PlanOptions Options;
  Options.Overlap = Depth > 1 ? ExpectedOverlap : 1;
  Body.plan(Options);
  double Cycles = splitIfFaster(Members, Body, Options, Open);
  bool Moved = any_of(Members, [&](const Member &Each) {
    return Each.Dims.back() != Depth - 1;
  });
  return Cycles * Body.instances() * (Moved ? Machine::Margin : 1);
}

Choice Search::makeLoop(const Group &Members, const DependenceSet &Open) {
  Choice Body = arrange(Members, Open.inside(Members));
  if (Body.Nests.empty())
    return Choice::impossible();
  Nest Loop{Members, std::move(Body.Nests)};
  if (Loop.isInnermost()) {
    for (auto [Each, Statement] : zip(Loop.Members, Loop.Body))
      Each = Statement.Members.front();
    Body.Cycles = costInnermost(Loop.Members, &Open);
  }
  return {{std::move(Loop)}, Body.Cycles};
}

} // namespace order

std::vector<Nest> searchLoopOrder(Model &M, ArrayRef<Actor> Actors,
                                  const DependenceSet &Dependences) {
  order::Group All;
  for (unsigned Index = 0; Index < Actors.size(); ++Index)
    All.push_back({Index, {}, {}});
  order::Search Chooser(M, Actors);
  std::vector<Nest> Nests = Chooser.arrange(All, Dependences).Nests;
  M.Env->InLanes.clear();
  M.Env->HasOwnTiles = false;
  Chooser.noteLanes(Nests);
  return Nests;
}

} // namespace pollyforward
