//===- Distribute.cpp - The move that divides a loop among its statements -===//
//
// The components of the dependence graph may run one after the other. Those
// that the source had in one loop are fused again, unless that costs.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Order/Lanes.h"
#include "polly-ext/Order/Search.h"
#include "polly-ext/Support/Options.h"

namespace pollyforward::order {

/// What fusion may cost by the estimate, which does not see its locality.
constexpr double FusionAllowance = 1.05;
/// Rows of a vector nest whose sums wait in scratch at one time. Each strip
/// fills the panels again.
constexpr int64_t ScratchStrip = 192;

/// Whether \p N has a vector nest whose sums wait in scratch, with more than a
/// row of them for each iteration of the \p Outer loops.
bool Search::sumsInScratch(const Nest &N, unsigned Outer) const {
  if (!N.InLanes)
    return any_of(N.Body,
                  [&](const Nest &Each) { return sumsInScratch(Each, Outer); });
  return any_of(Actors[N.Members.front().Actor].Facts->Accesses,
                [&](const AccessFacts &Access) {
                  return Access.MA->isWrite() &&
                         Access.Array->getNumberOfDimensions() > Outer + 1 &&
                         M.Scratch.contains(Access.Array);
                });
}

/// Whether \p L gives the lanes of a vector nest in \p N, and their range
/// follows its rows. In a strip of those, the nest would lose its rows.
bool Search::hasTriangularLanes(const Nest &N, const Loop *L) const {
  if (!N.InLanes)
    return any_of(
        N.Body, [&](const Nest &Each) { return hasTriangularLanes(Each, L); });
  const Member &Lanes = N.Body.front().Members.front();
  auto IsTriangular = [&](unsigned Dim) {
    return Actors[Lanes.Actor].Facts->Counts[Dim]->Triangular;
  };
  return origin(Lanes) == L &&
         all_of(ArrayRef(Lanes.Dims).take_back(2), IsTriangular);
}

/// The source loop in which others may join \p Top: its own, or for a loop over
/// tiles the outermost one that is left.
Loop *Search::leadingLoop(const Nest &Top) const {
  if (!Top.isLoop())
    return nullptr;
  const Member &First = Top.Members.front();
  if (!Top.Tile)
    return origin(First);
  unsigned Dim = 0;
  while (is_contained(drop_end(First.Dims), Dim))
    ++Dim;
  return Actors[First.Actor].loop(Dim);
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
  Loop *L = leadingLoop(Main->Nests.front());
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
  if (Open.keptBy(Members)) {
    if (Choice Fused = makeLoop(Members, Open);
        Fused.Cycles <= Apart * FusionAllowance)
      return Fused;
    int64_t Rows = 0;
    for (const Choice &Part : Run)
      if (const Nest &Top = Part.Nests.front();
          (Top.InLanes || Top.Tile) && leadingLoop(Top) == L)
        Rows = std::max(Rows,
                        isTurned(Top) ? TurnedStrip
                        : Top.InPlace ? CachedStrip
                        : sumsInScratch(Top, Members.front().Dims.size() - 1) &&
                                !hasTriangularLanes(Top, L)
                            ? ScratchStrip
                            : 0);
    if (Rows && options::pollyFlag("polly-tiling")) {
      Nest Strips{Members, {}, Rows};
      for (const Choice &Part : Run)
        append_range(Strips.Body, Part.Nests);
      return {{Strips}, Apart};
    }
  }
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

} // namespace pollyforward::order
