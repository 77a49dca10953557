//===- Registers.cpp - The move that settles each innermost loop ----------===//
//
// The search for lanes has only tried its plans. This makes those for the full
// blocks final: they obey the debug counters and enter the journal.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Transform/Moves.h"

namespace pollyforward {

static void settle(LoopTree &Tree, const TreeNode &Node,
                   SmallVector<JammedLoop, 2> Jams) {
  if (Node.Vectors)
    return;
  if (Node.Innermost) {
    Tree.planOf(Node, Jams, true);
    return;
  }
  if (Node.Jam > 1)
    Jams.push_back({Node.depth(), Node.Jam, Node.Skew});
  for (const auto &Child : Node.Children) {
    settle(Tree, *Child, Jams);
    if (Child->partsLanes(Jams))
      break;
  }
}

Outcome moves::registers(LoopTree &Tree) {
  if (Tree.Regular)
    settle(Tree, *Tree.Root, {});
  return {};
}

} // namespace pollyforward
