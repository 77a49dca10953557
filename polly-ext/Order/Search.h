//===- Search.h - Choosing the order of the loops ---------------*- C++ -*-===//
//
// From the outside in: divide the statements into components that must share a
// loop, give each the legal loop that leaves its statements their cheapest
// innermost one, then fuse again what the source had fused unless that costs.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_ORDER_SEARCH_H
#define POLLY_EXT_ORDER_SEARCH_H

#include "polly-ext/Order/Nest.h"
#include <map>

namespace pollyforward::order {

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
  /// Tells the model which statements of the final \p Nests wait for lanes.
  void noteLanes(ArrayRef<Nest> Nests);

private:
  // Search.cpp
  Choice makeLoop(const Group &Members, const DependenceSet &Open);
  double costInnermost(Group &Members, const DependenceSet *Open);

  // Interchange.cpp
  Choice arrangeComponent(const Group &Component, const DependenceSet &Open);
  void matchLoops(const Group &Component, Group &Partial,
                  const DependenceSet &Open, std::vector<Group> &Found);
  double bestCase(const Member &Placed);

  // Distribute.cpp, with arrange
  Choice fuse(ArrayRef<Choice> Parts, const DependenceSet &Open);
  Choice fuseRun(ArrayRef<Choice> Run, const Loop *L,
                 const DependenceSet &Open);
  bool sumsInScratch(const Nest &N, unsigned Outer) const;
  bool hasTriangularLanes(const Nest &N, const Loop *L) const;
  Loop *leadingLoop(const Nest &Top) const;
  std::optional<Group> placeIn(const Choice &Part, const Loop *L) const;

  // Lanes.cpp
  /// Impossible unless it beats the best that ordinary loops could be.
  Choice arrangeInLanes(const Member &Single);

  // StepTiles.cpp
  /// \p Whole, in tiles of \p Loop, with most of each tile in vector lanes.
  Choice tileSteps(const Group &Loop, const Choice &Whole,
                   const DependenceSet &Open);
  std::optional<Nest> stepByStep(const Group &Loop, const Choice &Whole,
                                 const DependenceSet &Open,
                                 ArrayRef<unsigned> Apart);

  // Interior.cpp
  /// \p Whole, with the points away from its border in vector lanes.
  Choice splitInterior(const Group &Component, const Choice &Whole,
                       const DependenceSet &Open);

  // Split.cpp
  double splitIfFaster(Group &Members, const InnerLoop &Body,
                       const PlanOptions &Options, const DependenceSet *Open);

  Loop *origin(const Member &Placed) const {
    return Actors[Placed.Actor].loop(Placed.Dims.back());
  }

  Model &M;
  ArrayRef<Actor> Actors;
  std::map<std::vector<unsigned>, Choice> Components;
  std::map<std::pair<unsigned, unsigned>, double> Alone;
};

} // namespace pollyforward::order

#endif
