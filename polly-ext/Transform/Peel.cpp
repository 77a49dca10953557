//===- Peel.cpp - Spelling out peels, remainders and lanes ----------------===//
//
// Where lanes disagree about a bound or a branch, that part runs one lane
// after the other, as the schedule has it. Any mixture of that order and the
// jammed one keeps the dependences that both keep. So full blocks are free of
// bounds checks.
//
//===----------------------------------------------------------------------===//

#include "isl-utils/Expressions.h"
#include "polly-ext/Cost/Price.h"
#include "polly-ext/Plan/Team.h"
#include "polly-ext/Transform/Moves.h"
#include "polly-ext/Vectors/Blocks.h"
#include "polly-ext/Vectors/VectorNest.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace pollyforward {
namespace {

struct Surroundings {
  SmallVector<JammedLoop, 2> Jams;
  /// Whether this is in a peel or a remainder, which are not worth much code.
  bool Rare = false;
  /// In a branch that the lanes take one by one, the lane.
  std::optional<unsigned> OnlyLane;
};

class Peeler {
public:
  explicit Peeler(LoopTree &Tree) : Tree(Tree) {}

  PlanNode expand(const TreeNode &Node, const Surroundings &At);

private:
  PlanNode expandGuard(const TreeNode &If, const Surroundings &At);
  PlanNode expandSpan(const TreeNode &Loop, const Surroundings &At);
  PlanNode peel(PlanNode::NodeKind Side, const TreeNode &Loop);
  bool isMinor(const TreeNode &Loop) const;
  PlanNode iterate(PlanNode::NodeKind Kind, const TreeNode &Loop,
                   const Surroundings &At);

  LoopTree &Tree;
  const Surroundings OneByOne{{}, true, {}};
};

} // namespace

static bool inInnermost(const TreeNode &Node) {
  return Node.depth() && Node.Loops.back()->Innermost;
}

PlanNode Peeler::expandGuard(const TreeNode &If, const Surroundings &At) {
  isl::ast_expr Condition = If.Ast.as<isl::ast_node_if>().cond();
  SmallVector<Lane> Lanes = lanesOf(At.Jams, If.depth(), inInnermost(If));
  bool Uniform = At.OnlyLane || none_of(seq(If.depth()), [&](unsigned Level) {
                   return Lanes.back()[Level] &&
                          mentions(Condition, If.Loops[Level]->Iterator);
                 });
  if (!Uniform && inInnermost(If)) {
    PlanNode Each(PlanNode::Sequence, If);
    for (unsigned Index = 0; Index < Lanes.size(); ++Index)
      Each.Children.push_back(expandGuard(If, {At.Jams, At.Rare, Index}));
    return Each;
  }
  PlanNode Guard(PlanNode::Guard, If);
  Guard.FirstLane = At.OnlyLane.value_or(0);
  Guard.Children.push_back(expand(*If.Children.front(), At));
  if (!Uniform) {
    Guard.NumLanes = Lanes.size();
    Guard.Children.emplace_back(PlanNode::EachLane, If)
        .Children.push_back(expand(If, OneByOne));
  } else if (If.Children.size() > 1) {
    Guard.Children.push_back(expand(*If.Children.back(), At));
  }
  return Guard;
}

/// Whether another statement runs far more often than all in \p Loop, or it has
/// only what the tiles of a vector nest leave over.
bool Peeler::isMinor(const TreeNode &Loop) const {
  constexpr double Far = 100;
  const StatementFacts &Own = *deepestIn(Loop).Place.Facts;
  const StatementFacts &Main = *deepestIn(*Tree.Root).Place.Facts;
  return (Own.Instances * Far < Main.Instances && Own.depth() < Main.depth()) ||
         isBesideVectorNest(deepestIn(Loop), Tree);
}

/// Whether a short row leaves iterations over, which have branches on data that
/// its vectors have not. A test at run time keeps a plan from such rows, unless
/// their length is constant.
static bool leavesBranchesOver(const InnerLoop &Body) {
  LoopPrice Price = priceOf(Body);
  int64_t Trips = Price.Count->usual(), Width = Price.Width;
  return Price.Scalar[0].Mispredictions && Price.Count->isConstant() &&
         Trips > Width && Trips < FewVectors * Width && Trips % Width;
}

PlanNode Peeler::iterate(PlanNode::NodeKind Kind, const TreeNode &Loop,
                         const Surroundings &At) {
  PlanNode Result(Kind, Loop);
  Result.Children.push_back(expand(*Loop.Children.front(), At));
  Result.Hints.MayUnroll = Loop.Innermost;
  if (!Loop.Innermost || !Tree.Regular)
    return Result;
  // Lanes already overlap, and rare loops are not worth the code. No hint
  // forces vectorising, which would let LLVM reorder floating-point sums.
  Result.Body = &Tree.planOf(Loop, At.Jams);
  llvm::Loop *Origin = Loop.origin();
  bool Plain = At.Rare || isCornerOfTile(Loop, Tree) || !At.Jams.empty() ||
               (Origin && hasUnrollTransformation(Origin) & TM_Disable);
  if (Plain || Result.Body->Width > 1) {
    Result.Hints.MayUnroll = false;
    Result.Hints.Interleave = Plain ? 1 : 2;
  }
  // Masks save code, but cost time where rows are short or elements narrow.
  constexpr unsigned MaxMaskedLanes = 16;
  Result.Hints.Masked =
      Result.Body->Width > 1 &&
      any_of(Loop.Statements,
             [&](const TreeNode *Statement) {
               return Statement->Place.Facts->WidestBytes * MaxMaskedLanes >=
                      Tree.M.Target.VectorBytes;
             }) &&
      Result.Body->Independent &&
      (At.Rare || isMinor(Loop) ||
       (!At.Jams.empty() && leavesBranchesOver(*Result.Body))) &&
      hasCheapMasks(Tree.M);
  if (Result.Hints.Masked)
    Result.Hints.Interleave = 1;
  Result.Hints.MayVectorize =
      Result.Body->Width > 1 || !needsGathers(*Result.Body);
  Result.Hints.Independent = Result.Body->Independent;
  return Result;
}

PlanNode Peeler::peel(PlanNode::NodeKind Side, const TreeNode &Loop) {
  PlanNode Peel(Side, Loop);
  PlanNode &Short = Peel.Children.emplace_back(PlanNode::Loop, Loop);
  Short.Children.push_back(expand(*Loop.Children.front(), OneByOne));
  Short.Hints.MayVectorize = !Loop.Innermost;
  return Peel;
}

PlanNode Peeler::expandSpan(const TreeNode &Loop, const Surroundings &At) {
  PlanNode Span(PlanNode::Span, Loop);
  if (Loop.Innermost && Tree.Regular) {
    const InnerLoop &Body = Tree.planOf(Loop, At.Jams);
    Span.Lead = Body.Lead;
    Span.Tail = Body.Tail;
  }
  auto Varies = [&](const isl::ast_expr &Bound) {
    return any_of(At.Jams, [&](const JammedLoop &Jam) {
      return (Loop.Innermost && Jam.Skew) ||
             mentions(Bound, Loop.Loops[Jam.Depth]->Iterator);
    });
  };
  Span.LowerVaries = Varies(Loop.Lower);
  Span.UpperVaries = Varies(Loop.Upper);

  std::vector<PlanNode> &Parts = Span.Children;
  if (Span.LowerVaries || Span.Lead)
    Parts.push_back(peel(PlanNode::PeelBefore, Loop));
  if (Loop.Jam == 1 || At.Rare) {
    Parts.push_back(iterate(PlanNode::Loop, Loop, At));
  } else {
    Surroundings Jammed = At;
    Jammed.Jams.push_back({Loop.depth(), Loop.Jam, Loop.Skew});
    Parts.push_back(iterate(PlanNode::Blocks, Loop, Jammed));
    if (Loop.HasRemainder)
      Parts.push_back(iterate(PlanNode::Remainder, Loop, {At.Jams, true, {}}));
  }
  if (Span.UpperVaries || Span.Tail || Loop.partsLanes(At.Jams))
    Parts.push_back(peel(PlanNode::PeelAfter, Loop));
  if (Loop.partsLanes(At.Jams))
    for (const auto &Next : Loop.followers())
      Parts.back().Children.push_back(expand(*Next, OneByOne));
  return Span;
}

PlanNode Peeler::expand(const TreeNode &Node, const Surroundings &At) {
  PlanNode Result(PlanNode::Sequence, Node);
  switch (Node.Kind) {
  case TreeNode::If:
    return expandGuard(Node, At);
  case TreeNode::Loop:
    if (Node.Vectors || !Node.Parallel) {
      PlanNode Whole = Node.Vectors ? PlanNode(PlanNode::Vectors, Node)
                                    : expandSpan(Node, At);
      if (!Node.Threads)
        return Whole;
      Result.Kind = PlanNode::Shares;
      Result.Children.push_back(std::move(Whole));
      break;
    }
    Result.Kind = PlanNode::Threads;
    Result.Children.push_back(expand(*Node.Children.front(), At));
    break;
  case TreeNode::Block:
    for (const auto &Child : Node.Children) {
      Result.Children.push_back(expand(*Child, At));
      if (Child->partsLanes(At.Jams))
        break;
    }
    break;
  case TreeNode::Statement:
    for (unsigned Index : seq(lanesOf(At.Jams, Node.depth(), false).size()))
      if (!At.OnlyLane || At.OnlyLane == Index)
        Result.Children.emplace_back(PlanNode::Statement, Node).FirstLane =
            Index;
  }
  return Result;
}

void addPeelsAndRemainders(LoopTree &Tree) {
  Tree.Code = std::make_shared<PlanNode>(Peeler(Tree).expand(*Tree.Root, {}));
}

Outcome moves::peel(LoopTree &Tree) {
  addPeelsAndRemainders(Tree);
  return {};
}

} // namespace pollyforward
