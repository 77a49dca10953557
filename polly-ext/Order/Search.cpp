//===- Search.cpp - Choosing the order of the loops -----------------------===//
//
// From the outside in: divide the statements into components that must share a
// loop, give each the legal loop that leaves its statements their cheapest
// innermost one, then fuse again what the source had fused unless that costs.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Order/Nest.h"
#include <cmath>
#include <map>

namespace pollyforward {

/// Bounds on the search: loops of one component to rank and to explore, and
/// statements among which loops of different origin are matched.
constexpr unsigned MaxRanked = 24, MaxExplored = 4, MaxMixed = 5;
/// What fusion may cost by the estimate, which does not see its locality.
constexpr double FusionAllowance = 1.05;
/// Chains that register blocking is expected to overlap.
constexpr double ExpectedOverlap = 4;

namespace {

using Group = SmallVector<Member, 2>;

struct Choice {
  std::vector<Nest> Nests;
  double Cycles = 0;

  static Choice impossible() { return {{}, INFINITY}; }
  void append(const Choice &Next) {
    append_range(Nests, Next.Nests);
    Cycles += Next.Cycles;
  }
};

class Search {
public:
  Search(Model &M, ArrayRef<Actor> Actors) : M(M), Actors(Actors) {}

  Choice arrange(ArrayRef<Member> Statements, const DependenceSet &Open);

private:
  Choice arrangeComponent(const Group &Component, const DependenceSet &Open);
  Choice fuse(ArrayRef<Choice> Parts, const DependenceSet &Open);
  Choice fuseRun(ArrayRef<Choice> Run, const Loop *L,
                 const DependenceSet &Open);
  Choice makeLoop(const Group &Members, const DependenceSet &Open);
  std::vector<Group> legalLoops(const Group &Component,
                                const DependenceSet &Open);
  void matchLoops(const Group &Component, Group &Partial,
                  const DependenceSet &Open, std::vector<Group> &Found);
  double costInnermost(Group &Members, const DependenceSet *Open);
  double bestCase(const Member &Placed);
  Loop *origin(const Member &Placed) const {
    return Actors[Placed.Actor].loop(Placed.Dims.back());
  }
  std::optional<Group> placeIn(const Choice &Part, const Loop *L) const;

  Model &M;
  ArrayRef<Actor> Actors;
  std::map<std::vector<unsigned>, Choice> Components;
  std::map<std::pair<unsigned, unsigned>, double> Alone;
};

} // namespace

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

/// Sets the members' splits, if splitting frees the loop. Without \p Open it
/// is taken to.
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
  double Cycles = Body.Cycles;

  if (std::optional<Affine> Split = findSplit(Body)) {
    Group Divided = Members;
    for (Member &Each : Divided) {
      AffineList Loops;
      for (unsigned Dim : Each.Dims)
        Loops.push_back(Actors[Each.Actor].Coordinates[Dim]);
      Each.Split = Split->substitute(Loops);
    }
    InnerLoop Free(M, Pointers, Depth);
    Free.plan(Options);
    if (Free.Cycles * Machine::Margin < Cycles &&
        (!Open || Open->onlyAtSplit(Divided))) {
      Members = Divided;
      Cycles = Free.Cycles;
    }
  }
  bool Moved = any_of(Members, [&](const Member &Each) {
    return Each.Dims.back() != Depth - 1;
  });
  return Cycles * Body.instances() * (Moved ? Machine::Margin : 1);
}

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

std::vector<Group> Search::legalLoops(const Group &Component,
                                      const DependenceSet &Open) {
  std::vector<Group> Found;
  Group Partial;
  matchLoops(Component, Partial, Open, Found);
  return Found;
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

  std::vector<std::pair<double, Group>> Ranked;
  for (Group &Loop : legalLoops(Component, Open)) {
    double Bound = 0;
    for (const Member &Each : Loop)
      Bound += bestCase(Each);
    Ranked.emplace_back(Bound, std::move(Loop));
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
  return Components[Key] = Best;
}

/// The part's statements in the source loop \p L, next below the loops that
/// they are in already; none if that loop is not left for all of them.
std::optional<Group> Search::placeIn(const Choice &Part, const Loop *L) const {
  const Nest &Top = Part.Nests.front();
  if (!Top.isLoop())
    return std::nullopt;
  Group Members = Top.Members;
  for (Member &Each : Members) {
    const Actor &A = Actors[Each.Actor];
    Each.Split.reset();
    Each.Dims.pop_back();
    unsigned Dim = 0;
    while (Dim < A.depth() && A.loop(Dim) != L)
      ++Dim;
    if (Dim == A.depth() || is_contained(Each.Dims, Dim))
      return std::nullopt;
    Each.Dims.push_back(Dim);
  }
  return Members;
}

/// The costliest part names a loop, and its neighbours join it if that pays.
Choice Search::fuse(ArrayRef<Choice> Parts, const DependenceSet &Open) {
  if (Parts.size() < 2)
    return Parts.empty() ? Choice() : Parts.front();
  const Choice *Main = max_element(Parts, [](const Choice &A, const Choice &B) {
    return A.Cycles < B.Cycles;
  });
  const Nest &Top = Main->Nests.front();
  Loop *L = Top.isLoop() ? origin(Top.Members.front()) : nullptr;
  const Choice *Begin = Main, *End = Main + 1;
  if (placeIn(*Main, L)) {
    while (Begin != Parts.begin() && placeIn(Begin[-1], L))
      --Begin;
    while (End != Parts.end() && placeIn(*End, L))
      ++End;
  }
  Choice Result = fuse({Parts.begin(), Begin}, Open);
  Result.append(fuseRun({Begin, End}, L, Open));
  Result.append(fuse({End, Parts.end()}, Open));
  return Result;
}

/// All the parts in the loop \p L if that pays, else each half by itself.
Choice Search::fuseRun(ArrayRef<Choice> Run, const Loop *L,
                       const DependenceSet &Open) {
  if (Run.size() == 1)
    return Run.front();
  Group Members;
  double Apart = 0;
  for (const Choice &Part : Run) {
    append_range(Members, placeIn(Part, L).value_or(Group()));
    Apart += Part.Cycles;
  }
  sort(Members,
       [](const Member &A, const Member &B) { return A.Actor < B.Actor; });
  if (Open.keptBy(Members))
    if (Choice Fused = makeLoop(Members, Open);
        Fused.Cycles <= Apart * FusionAllowance)
      return Fused;
  Choice Result = fuse(Run.take_front(Run.size() / 2), Open);
  Result.append(fuse(Run.drop_front(Run.size() / 2), Open));
  return Result;
}

Choice Search::arrange(ArrayRef<Member> Statements, const DependenceSet &Open) {
  std::vector<Choice> Parts;
  for (const Group &Component : Open.components(Statements))
    if (Parts.emplace_back(arrangeComponent(Component, Open)).Nests.empty())
      return Choice::impossible();
  return fuse(Parts, Open);
}

std::vector<Nest> searchLoopOrder(Model &M, ArrayRef<Actor> Actors,
                                  const DependenceSet &Dependences) {
  Group All;
  for (unsigned Index = 0; Index < Actors.size(); ++Index)
    All.push_back({Index, {}, {}});
  return Search(M, Actors).arrange(All, Dependences).Nests;
}

} // namespace pollyforward
