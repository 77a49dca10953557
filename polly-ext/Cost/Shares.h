//===- Shares.h - The sites among which a statement is divided --*- C++ -*-===//

#ifndef POLLY_EXT_COST_SHARES_H
#define POLLY_EXT_COST_SHARES_H

#include "polly-ext/Registers/LoopTree.h"

namespace pollyforward {

/// isl may give a statement several sites. The deepest ones are taken to share
/// its instances equally, and the others to run none.
class SiteShares {
public:
  explicit SiteShares(const LoopTree &Tree) {
    for (TreeNode *Node : Tree.Root->Statements) {
      auto &[Depth, Count] = Deepest[Node->Place.Facts];
      Count = Node->depth() > Depth ? 1 : Count + (Node->depth() == Depth);
      Depth = std::max(Depth, Node->depth());
    }
  }

  /// The part of \p Whole that falls to the site \p Statement.
  double of(const TreeNode &Statement, double Whole = 1) const {
    auto [Depth, Count] = Deepest.at(Statement.Place.Facts);
    return Statement.depth() == Depth ? Whole / Count : 0;
  }

  double instances(const TreeNode &Statement) const {
    return of(Statement, Statement.Place.Facts->Instances);
  }

private:
  /// For each statement, the depth of its deepest sites and their number.
  DenseMap<const StatementFacts *, std::pair<unsigned, unsigned>> Deepest;
};

} // namespace pollyforward

#endif
