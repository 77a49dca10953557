//===- ProveLanes.cpp - Lanes, peels, remainders and threads --------------===//
//
// The nodes must run each statement once in each lane and iteration. They may
// do so with the lanes together or one by one, part by part. In every such
// mixture, an access of one lane precedes an access of a later lane if it is no
// later in any loop that holds both, nor in the text. Two accesses to one
// element must be ordered like that.
//
//===----------------------------------------------------------------------===//

#include "isl-utils/Expressions.h"
#include "polly-ext/Verify/Prover.h"

namespace pollyforward {
namespace {

using Executed = SmallVector<LaneOf, 16>;
using Jams = ArrayRef<JammedLoop>;

class NodeProof {
public:
  NodeProof(Prover &P, const LoopTree &Tree) : P(P), Tree(Tree) {}

  /// Proves that \p Node runs \p Statements in all lanes.
  Executed proveRuns(const PlanNode &Node, ArrayRef<TreeNode *> Statements,
                     Jams Around);

private:
  Executed visit(const PlanNode &Node, Jams Around);
  Executed visitGuard(const PlanNode &Guard, Jams Around);
  Executed visitSpan(const PlanNode &Span, Jams Around);
  void requireAll(ArrayRef<LaneOf> Found, ArrayRef<TreeNode *> Statements,
                  Jams Around, const TreeNode &Culprit);
  void proveNothingLeftOver(const PlanNode &Span, Jams Around);
  void requireSharedStorageKnown(const TreeNode &Loop, const InnerLoop &Body);
  void proveJam(const TreeNode &Loop, Jams Around);
  void proveLanesInOrder(const TreeNode &Loop, const TreeNode &From,
                         const TreeNode &To, Polyhedron &Pairs, const Runs &X,
                         const Runs &Y);
  void proveThreads(const TreeNode &Loop, Jams Around);

  Prover &P;
  const LoopTree &Tree;
  DenseSet<const TreeNode *> Jammed;
};

} // namespace

static unsigned countLanes(Jams Around) {
  unsigned Lanes = 1;
  for (const JammedLoop &Jam : Around)
    Lanes *= Jam.Factor;
  return Lanes;
}

static Executed inEachLane(ArrayRef<TreeNode *> Statements, Jams Around) {
  Executed Result;
  for (unsigned Lane = 0; Lane < countLanes(Around); ++Lane)
    for (const TreeNode *Statement : Statements)
      Result.emplace_back(Statement, Lane);
  return Result;
}

/// Whether \p Expr, which stands at \p Node, may differ between the lanes.
static bool differs(const isl::ast_expr &Expr, const TreeNode &Node,
                    Jams Around) {
  const TreeNode *Skewed = Node.Innermost ? &Node : nullptr;
  if (Node.depth() && Node.Loops.back()->Innermost)
    Skewed = Node.Loops.back();
  return any_of(Around, [&](const JammedLoop &Jam) {
    return mentions(Expr, Node.Loops[Jam.Depth]->Iterator) ||
           (Jam.Skew && Skewed &&
            (Skewed == &Node || mentions(Expr, Skewed->Iterator)));
  });
}

/// Each lane must run the statements in turn, and never ahead of the lane
/// before it.
void NodeProof::requireAll(ArrayRef<LaneOf> Found,
                           ArrayRef<TreeNode *> Statements, Jams Around,
                           const TreeNode &Culprit) {
  SmallVector<unsigned, 12> Next(countLanes(Around));
  for (auto [Statement, Lane] : Found) {
    if (Lane >= Next.size() || Next[Lane] == Statements.size() ||
        Statements[Next[Lane]] != Statement ||
        (Lane && Next[Lane - 1] <= Next[Lane]))
      return P.refute(*Statement, 0, &Culprit, " out of turn");
    ++Next[Lane];
  }
  if (Next.back() != Statements.size())
    P.refute(*Statements[Next.back()], 0, &Culprit,
             " in the source, but not in every lane");
}

Executed NodeProof::proveRuns(const PlanNode &Node,
                              ArrayRef<TreeNode *> Statements, Jams Around) {
  Executed Found = visit(Node, Around);
  requireAll(Found, Statements, Around, *Node.Source);
  return Found;
}

Executed NodeProof::visitGuard(const PlanNode &Guard, Jams Around) {
  const TreeNode &If = *Guard.Source;
  if (Guard.NumLanes > 1) {
    if (Guard.FirstLane || Guard.NumLanes != countLanes(Around) ||
        Guard.Children.size() != 2 ||
        Guard.Children.back().Kind != PlanNode::EachLane ||
        If.Loops.back()->Innermost)
      P.refute(&If, "a branch is not tested in every lane");
    proveRuns(Guard.Children.front(), If.Children.front()->Statements, Around);
    return proveRuns(Guard.Children.back(), If.Statements, Around);
  }
  bool Differs = differs(If.Ast.as<isl::ast_node_if>().cond(), If, Around);
  Executed Found;
  for (auto [Arm, Source] : zip(Guard.Children, If.Children))
    for (LaneOf Each : visit(Arm, Around)) {
      if ((Differs && Each.second != Guard.FirstLane) ||
          !is_contained(Source->Statements, Each.first))
        P.refute(*Each.first, 0, &If, " under a condition that is not its own");
      Found.push_back(Each);
    }
  return Found;
}

/// A jammed loop has no remainder, so its factor must divide its trips.
void NodeProof::proveNothingLeftOver(const PlanNode &Span, Jams Around) {
  const TreeNode &Loop = *Span.Source;
  if (differs(Loop.Lower, Loop, Around) || differs(Loop.Upper, Loop, Around))
    return P.giveUp(&Loop, "a loop whose lanes differ needs its remainder");
  SmallVector<isl::id> Outer = iteratorsOf(Loop.Loops);
  // { Outer[] -> [Counter] }
  isl::pw_aff End = toFunction(Loop.Upper, Outer, P.M.Params)
                        .add_constant(Loop.Exclusive ? 0 : 1);
  isl::pw_aff Rest = End.sub(End.sub(toFunction(Loop.Lower, Outer, P.M.Params))
                                 .mod(isl::val(End.ctx(), Loop.Jam)));
  Pieces Starts = P.piecesOf(isl::map::from_pw_aff(Rest).wrap());
  unsigned Depth = Loop.depth();
  for (const TreeNode *Statement : Loop.Statements)
    for (const Polyhedron &Case : P.piecesOf(Statement->Place.Instances.wrap()))
      for (const Polyhedron &Start : Starts) {
        Polyhedron Left = Case * Start;
        Left.equate(0, Case.dims(), Depth)
            .requireNonNegative(Affine::variable(Depth) -
                                Affine::variable(Case.dims() + Depth));
        P.forbid(Left, &Loop, [&](const Point &At) {
          return P.names().instance(
                     Statement->Place.Facts->Stmt,
                     ArrayRef(At.Dims).drop_front(Statement->depth()),
                     At.Params) +
                 " is left over by the blocks, and never runs";
        });
      }
}

/// Different elements of a buffer that each iteration reuses have one address,
/// so neither registers nor hints may tell them apart.
void NodeProof::requireSharedStorageKnown(const TreeNode &Loop,
                                          const InnerLoop &Body) {
  for (const ScratchLayout &Buffer : Tree.Layouts)
    for (const Stream &S : Body.Streams)
      if (S.Array == Buffer.Array && !S.Local &&
          is_contained(Buffer.Scope, &Loop))
        P.refute(&Body, "the registers were planned for other buffers");
}

Executed NodeProof::visitSpan(const PlanNode &Span, Jams Around) {
  const TreeNode &Loop = *Span.Source;
  SmallVector<TreeNode *, 4> Statements(Loop.Statements);
  ArrayRef<PlanNode> Parts = Span.Children;
  auto Take = [&](PlanNode::NodeKind Kind) {
    return !Parts.empty() && Parts.front().Kind == Kind &&
                   Parts.front().Source == &Loop
               ? &Parts.consume_front()
               : nullptr;
  };
  const PlanNode *Before = Take(PlanNode::PeelBefore);
  const PlanNode *Blocks = Take(PlanNode::Blocks);
  const PlanNode *Singles = Take(Blocks ? PlanNode::Remainder : PlanNode::Loop);
  const PlanNode *After = Take(PlanNode::PeelAfter);
  bool Peeled = Before || After;
  if (!Parts.empty() || (!Blocks && !Singles) || Span.Lead < 0 ||
      Span.Tail < 0 || (Peeled && Loop.Step != 1) ||
      (!Span.LowerVaries && differs(Loop.Lower, Loop, Around)) ||
      (!Span.UpperVaries && differs(Loop.Upper, Loop, Around)) ||
      (!Before && (Span.LowerVaries || Span.Lead)) ||
      (!After && (Span.UpperVaries || Span.Tail || Loop.partsLanes(Around))))
    P.refute(*Statements.front(), 0, &Loop,
             " in a loop whose parts do not add up to its iterations");

  for (const PlanNode *Peel : {Before, After})
    if (Peel) {
      const PlanNode &Short = Peel->Children.front();
      if (Short.Kind != PlanNode::Loop || Short.Body || Short.Hints.Independent)
        P.refute(&Loop, "a peel is not a plain loop");
      proveRuns(Short.Children.front(), Loop.Statements, {});
      SmallVector<TreeNode *> Followers;
      if (Peel == After && Loop.partsLanes(Around))
        for (const auto &Next : Loop.followers())
          append_range(Followers, Next->Statements);
      Executed Found;
      for (const PlanNode &Next : drop_begin(Peel->Children))
        append_range(Found, visit(Next, {}));
      requireAll(Found, Followers, {}, Loop);
      append_range(Statements, Followers);
    }
  if (Blocks) {
    proveJam(Loop, Around);
    SmallVector<JammedLoop, 2> More(Around);
    More.push_back({Loop.depth(), Loop.Jam, Loop.Skew});
    if (P.open())
      proveRuns(Blocks->Children.front(), Loop.Statements, More);
    if (!Singles)
      proveNothingLeftOver(Span, Around);
  }
  if (Singles) {
    Executed Body =
        proveRuns(Singles->Children.front(), Loop.Statements, Around);
    if (Singles->Body)
      requireSharedStorageKnown(Loop, *Singles->Body);
    if (Singles->Body && Loop.Innermost && P.open())
      proveRegisters(P, Span, *Singles, lanesOf(Around, Loop.depth() + 1, true),
                     Body);
    else if (Singles->Body || Singles->Hints.Independent)
      P.refute(&Loop, "only an innermost loop has registers");
  }
  return inEachLane(Statements, Around);
}

Executed NodeProof::visit(const PlanNode &Node, Jams Around) {
  const TreeNode &Source = *Node.Source;
  Executed Found;
  switch (Node.Kind) {
  case PlanNode::Statement:
    return {{&Source, Node.FirstLane}};
  case PlanNode::Sequence:
    for (const PlanNode &Child : Node.Children)
      append_range(Found, visit(Child, Around));
    return Found;
  case PlanNode::Guard:
    return visitGuard(Node, Around);
  case PlanNode::Span:
    return visitSpan(Node, Around);
  case PlanNode::Vectors:
    proveVectors(P, Tree, Source);
    return inEachLane(Source.Statements, Around);
  case PlanNode::Shares:
    if (!Tree.Regular || any_of(Source.Loops, [](const TreeNode *Outer) {
          return Outer->Jam > 1;
        }))
      P.refute(Source.Threads.get(), "threads cannot start in lanes");
    proveTeam(P, Tree, Source);
    return visit(Node.Children.front(), Around);
  case PlanNode::Threads:
    proveThreads(Source, Around);
    [[fallthrough]];
  case PlanNode::EachLane:
    proveRuns(Node.Children.front(), Source.Statements, {});
    return inEachLane(Source.Statements, Around);
  default:
    P.refute(&Source, "a part of a loop stands outside its span");
    return Found;
  }
}

/// The loop in the body of \p Loop from whose end on the lanes run one by one.
static const TreeNode *partingIn(const TreeNode &Loop) {
  const TreeNode &Body = *Loop.Children.front();
  if (Body.Kind == TreeNode::Block)
    for (const auto &Child : Body.Children)
      if (Child->Parting)
        return Child.get();
  return nullptr;
}

void NodeProof::proveLanesInOrder(const TreeNode &Loop, const TreeNode &From,
                                  const TreeNode &To, Polyhedron &Pairs,
                                  const Runs &X, const Runs &Y) {
  unsigned Depth = Loop.depth();
  Affine Apart = Y.place(Depth) - X.place(Depth);
  Pairs.requireNonNegative(Apart - Affine::constant(1))
      .requireNonNegative(Affine::constant(Loop.Jam - 1) - Apart);
  // What Y does after the parting follows all that X's lane does.
  if (const TreeNode *Parting = partingIn(Loop)) {
    if (To.Number > Parting->Statements.back()->Number)
      return;
    std::optional<Affine> Upper =
        linearize(Parting->Upper, iteratorsOf(Parting->Loops), P.M.Params);
    auto Outer = map_to_vector(seq(Depth + 1),
                               [&](unsigned Level) { return X.place(Level); });
    if (Upper && is_contained(To.Loops, Parting))
      Pairs.requireNonNegative(Upper->substitute(Outer) - Y.place(Depth + 1) -
                               Affine::constant(Parting->Exclusive));
  }
  auto Explain = [&](const Point &At) {
    return "as lanes of one block, " + P.describe(Y, At) + " before " +
           P.describe(X, At) + ", but the source has them the other way round";
  };
  for (auto [Inner, Theirs] :
       drop_begin(zip(From.Loops, To.Loops), Depth + 1)) {
    if (Inner != Theirs)
      break;
    Affine Later = Y.place(Inner->depth()) - X.place(Inner->depth());
    if (Inner->Innermost)
      Later = Later + Apart * Loop.Skew;
    P.forbid(Pairs.whereLess(Later, {}), &Loop, Explain);
    // Iterations in one block of an inner loop are not ordered by it.
    if (Inner->Jam > 1)
      Pairs = Pairs.whereLess(Later, Affine::constant(Inner->Jam))
                  .requireNonNegative(Later);
    else
      Pairs.requireZero(Later);
  }
  if (From.Number > To.Number)
    P.forbid(Pairs, &Loop, Explain);
}

void NodeProof::proveJam(const TreeNode &Loop, Jams Around) {
  if (!Tree.Regular || Loop.Innermost || Loop.Step != 1)
    P.refute(&Loop, "only an outer loop with steps of one can be jammed");
  if (Loop.Skew && !Around.empty())
    P.refute(&Loop, "only the outermost jammed loop can be skewed");
  if (!P.open() || !Jammed.insert(&Loop).second)
    return;
  P.forEachMeetingIn(Loop,
                     [&](const TreeNode &From, const TreeNode &To,
                         Polyhedron &Pairs, const Runs &X, const Runs &Y) {
                       if (!commute(P.M, *X.Access, *Y.Access))
                         proveLanesInOrder(Loop, From, To, Pairs, X, Y);
                     });
}

void NodeProof::proveThreads(const TreeNode &Loop, Jams Around) {
  if (!Tree.Regular || !Around.empty() || Loop.Jam > 1 ||
      any_of(Loop.Loops, std::mem_fn(&TreeNode::Parallel)))
    return P.refute(&Loop, "threads cannot start in lanes or in other threads");
  for (const TreeNode *Statement : Loop.Statements)
    for (auto [Index, Access] : enumerate(Statement->Place.Facts->Accesses))
      if (Access.MA->isWrite() && !Access.Array->isArrayKind())
        P.refute(*Statement, Index, &Loop,
                 ", a scalar of which each thread has a copy");
  P.forEachMeetingIn(Loop, [&](const TreeNode &, const TreeNode &,
                               Polyhedron &Pairs, const Runs &X,
                               const Runs &Y) {
    P.forbid(Pairs.whereLess(X.place(Loop.depth()), Y.place(Loop.depth())),
             &Loop, [&](const Point &At) {
               return P.describe(Y, At) + " while, on another thread, " +
                      P.describe(X, At);
             });
  });
}

void proveNodes(Prover &P, const LoopTree &Tree) {
  NodeProof(P, Tree).proveRuns(*Tree.Code, Tree.Root->Statements, {});
}

} // namespace pollyforward
