//===- Turns.cpp - Loops that threads can share in turns ------------------===//

#include "polly-ext/Transform/Turns.h"
#include "polly-ext/Plan/Team.h"

namespace pollyforward {

/// Unless the lanes lag further.
constexpr unsigned MaxSlant = 2;

const TreeNode *findPivot(const TreeNode &Top,
                          ArrayRef<LoopTree::Carried> Edges) {
  Affine Own = Affine::variable(Top.depth());
  for (const TreeNode *Outer : reverse(Top.Loops)) {
    Affine Pivot = Affine::variable(Outer->depth());
    if (Outer->origin() && all_of(Edges, [&](const LoopTree::Carried &Edge) {
          return provedEmpty(withDistance(Edge.Pairs, Pivot, Own, {}, -1)) &&
                 provedEmpty(withDistance(Edge.Pairs, Own, Pivot, {}, -1));
        }))
      return Outer;
  }
  return nullptr;
}

/// At the skew of the lanes, they all reach an edge at once and need no peels.
std::optional<unsigned> findSlant(const TreeNode &Top,
                                  ArrayRef<LoopTree::Carried> Edges,
                                  const LoopTree &Tree) {
  auto Least = static_cast<unsigned>(Top.Skew);
  for (unsigned Slant : seq_inclusive(Least, std::max(Least, MaxSlant))) {
    Affine Side = Affine::variable(Top.depth() + 1) +
                  Affine::variable(Top.depth()) * Slant;
    if (hasFormOfWaves(Top, Slant, Tree) &&
        all_of(Edges, [&](const LoopTree::Carried &Edge) {
          return provedEmpty(withDistance(Edge.Pairs, Side, Side, {}, -1));
        }))
      return Slant;
  }
  return std::nullopt;
}

} // namespace pollyforward
