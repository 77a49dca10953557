//===- Interchange.cpp - The move that picks the next loop ----------------===//
//
// Statements that must share a loop may each give it any coordinate that they
// have left, if no open dependence then runs backwards.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Order/Search.h"

namespace pollyforward::order {

/// Bounds on the search: loops of one component to rank and to explore, and
/// statements among which loops of different origin are matched.
constexpr unsigned MaxRanked = 24, MaxExplored = 4, MaxMixed = 5;

/// The statement's cost if it gets the best innermost loop that is left.
double Search::bestCase(const Member &Placed) {
  unsigned Depth = Actors[Placed.Actor].depth();
  double Best = INFINITY;
  for (unsigned Dim = 0; Dim < Depth; ++Dim) {
    if (Placed.Dims.size() == Depth ? Dim != Placed.Dims.back()
                                    : is_contained(Placed.Dims, Dim))
      continue;
    auto [Entry, New] = Alone.try_emplace({Placed.Actor, Dim});
    if (New) {
      Group Single{{Placed.Actor, to_vector<6>(seq(Depth)), {}}};
      erase(Single.front().Dims, Dim);
      Single.front().Dims.push_back(Dim);
      Entry->second = costInnermost(Single, nullptr);
    }
    Best = std::min(Best, Entry->second);
  }
  return Best;
}

void Search::matchLoops(const Group &Component, Group &Partial,
                        const DependenceSet &Open, std::vector<Group> &Found) {
  if (Partial.size() == Component.size()) {
    Found.push_back(Partial);
    return;
  }
  const Member &Next = Component[Partial.size()];
  for (unsigned Dim = 0; Dim < Actors[Next.Actor].depth(); ++Dim) {
    if (is_contained(Next.Dims, Dim) || Found.size() == MaxRanked)
      continue;
    Member Placed = Next;
    Placed.Dims.push_back(Dim);
    if (Component.size() > MaxMixed && !Partial.empty() &&
        origin(Placed) != origin(Partial.front()))
      continue;
    Partial.push_back(Placed);
    if (all_of(Partial,
               [&](const Member &Other) { return Open.keptBy(Other, Placed); }))
      matchLoops(Component, Partial, Open, Found);
    Partial.pop_back();
  }
}

Choice Search::arrangeComponent(const Group &Component,
                                const DependenceSet &Open) {
  const Member &First = Component.front();
  const StatementFacts &Facts = *Actors[First.Actor].Facts;
  if (Component.size() == 1 && First.Dims.size() == Facts.depth())
    return {{Nest{Component, {}}},
            Facts.Instances * cyclesOutsideInnerLoop(Facts)};

  std::vector<unsigned> Key;
  for (const Member &Each : Component) {
    Key.push_back(Each.Actor);
    append_range(Key, Each.Dims);
    Key.push_back(~0U);
  }
  if (auto Known = Components.find(Key); Known != Components.end())
    return Known->second;

  if (Component.size() == 1)
    if (Choice Lanes = arrangeInLanes(First); !Lanes.Nests.empty())
      return Components[Key] = Lanes;

  std::vector<Group> Legal;
  Group Partial;
  matchLoops(Component, Partial, Open, Legal);
  std::vector<std::pair<double, Group>> Ranked;
  for (const Group &Loop : Legal) {
    double Bound = 0;
    for (const Member &Each : Loop)
      Bound += bestCase(Each);
    Ranked.emplace_back(Bound, Loop);
  }
  // Among equals the outermost loop of the source comes first.
  stable_sort(Ranked, less_first());
  Choice Best = Choice::impossible();
  unsigned Explored = 0;
  for (auto &[Bound, Loop] : Ranked) {
    if (Bound * Machine::Margin >= Best.Cycles ||
        (Explored++ >= MaxExplored && !Best.Nests.empty()))
      break;
    Choice Candidate = makeLoop(Loop, Open);
    if (Candidate.Cycles * Machine::Margin < Best.Cycles)
      Best = std::move(Candidate);
  }
  if (Best.Nests.empty())
    return Components[Key] = Best;
  if (Choice Split = splitInterior(Component, Best, Open); !Split.Nests.empty())
    return Components[Key] = Split;
  // Inner loops first: a sum that could wait for its own tile then goes along
  // with the steps, beside those of other rows.
  for (const Group &Loop : reverse(Legal))
    if (Choice Tiled = tileSteps(Loop, Best, Open); !Tiled.Nests.empty())
      return Components[Key] = Tiled;
  return Components[Key] = Best;
}

} // namespace pollyforward::order
