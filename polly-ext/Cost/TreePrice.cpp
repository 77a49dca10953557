//===- TreePrice.cpp - The price of a whole plan --------------------------===//

#include "polly-ext/Cost/TreePrice.h"
#include "polly-ext/Cost/Shares.h"
#include "polly-ext/Vectors/Blocks.h"

namespace pollyforward {
namespace {

class TreePricer {
public:
  explicit TreePricer(LoopTree &Tree);

  NestPrice Price;

private:
  void add(const TreeNode &Node, SmallVector<JammedLoop, 2> Jams,
           SmallVector<NestPrice::Cut, 2> Cuts, bool MayJam);

  LoopTree &Tree;
  SiteShares Shares;
};

} // namespace

TreePricer::TreePricer(LoopTree &Tree) : Tree(Tree), Shares(Tree) {
  add(*Tree.Root, {}, {}, true);
}

void TreePricer::add(const TreeNode &Node, SmallVector<JammedLoop, 2> Jams,
                     SmallVector<NestPrice::Cut, 2> Cuts, bool MayJam) {
  if (Node.Kind == TreeNode::Statement || Node.Innermost || Node.Vectors) {
    const TreeNode &Busiest = **max_element(
        Node.Statements, [&](const TreeNode *A, const TreeNode *B) {
          return Shares.of(*A) * A->Place.Facts->Instances <
                 Shares.of(*B) * B->Place.Facts->Instances;
        });
    NestPrice::Part &Part =
        Price.Parts.emplace_back(*Busiest.Place.Facts, Shares.of(Busiest));
    Part.Cuts = Cuts;
    if (Node.Vectors && Node.Vectors->Row)
      Part.Rows = Node.Vectors->Counts[*Node.Vectors->Row];
    if (Node.Vectors)
      Part.Blocks = BlockPrice(*Node.Vectors, Tree.M);
    else if (Node.Innermost)
      Part.Loop = priceOf(Tree.planOf(Node, Jams));
    else
      Part.Cycles = cyclesOutsideInnerLoop(*Node.Place.Facts);
    return;
  }
  if (Node.Jam > 1 && MayJam) {
    SharedCount Count;
    for (const TreeNode *Statement : Node.Statements)
      Count = Count ? Count : countAt(Statement->Place, Node.depth());
    if (Count) {
      Cuts.push_back({Count, Node.Jam, false});
      add(*Node.Children.front(), Jams, Cuts, false);
      Cuts.back().Full = true;
    }
    Jams.push_back({Node.depth(), Node.Jam, Node.Skew});
  }
  for (const auto &Child : Node.Children) {
    add(*Child, Jams, Cuts, MayJam);
    if (Child->partsLanes(Jams)) {
      Jams.clear();
      MayJam = false;
    }
  }
}

NestPrice priceOf(LoopTree &Tree) { return TreePricer(Tree).Price; }

} // namespace pollyforward
