//===- Shares.h - The sites among which a statement is divided --*- C++ -*-===//

#ifndef POLLY_EXT_COST_SHARES_H
#define POLLY_EXT_COST_SHARES_H

#include "polly-ext/Vectors/VectorNest.h"

namespace pollyforward {

/// isl may give a statement several sites. The deepest ones are taken to share
/// its instances equally, and the others to run none. Beside a vector nest,
/// they have only what lies near its tiles.
class SiteShares {
public:
  explicit SiteShares(const LoopTree &Tree) {
    for (TreeNode *Node : Tree.Root->Statements) {
      auto &[Depth, Sum] = Deepest[Node->Place.Facts];
      if (Node->depth() >= Depth)
        Sum = (Node->depth() > Depth ? 0 : Sum) + weightOf(*Node);
      Depth = std::max(Depth, Node->depth());
    }
  }

  /// The part of \p Whole that falls to the site \p Statement.
  double of(const TreeNode &Statement, double Whole = 1) const {
    auto [Depth, Sum] = Deepest.at(Statement.Place.Facts);
    return Statement.depth() == Depth ? Whole * weightOf(Statement) / Sum : 0;
  }

  double instances(const TreeNode &Statement) const {
    return of(Statement, Statement.Place.Facts->Instances);
  }

private:
  static unsigned weightOf(const TreeNode &Statement) {
    return vectorNestAround(Statement) ? 12 : 1;
  }

  /// For each statement, the depth of its deepest sites and their weight.
  DenseMap<const StatementFacts *, std::pair<unsigned, unsigned>> Deepest;
};

} // namespace pollyforward

#endif
