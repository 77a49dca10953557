//===- Jam.cpp - The move that unrolls and jams outer loops ---------------===//
//
// Jamming runs several iterations of a loop, the lanes, through its body
// together: statement by statement, and at each statement lane by lane. That
// keeps a dependence from one lane to a later one if its source does not come
// after its sink in the body. Each chain keeps its own order of operations.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Cost/Price.h"
#include "polly-ext/Cost/Shares.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Plan/Team.h"
#include "polly-ext/Registers/JamKey.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Transform/Moves.h"
#include "polly-ext/Vectors/Blocks.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace pollyforward {

/// The largest is for lanes that are packed into vectors.
constexpr unsigned PackedFactor = 16, Factors[] = {2, 3, 4, 6, 8, PackedFactor};
constexpr unsigned MaxSkew = 3;
/// Bounds on one jammed body, for the sake of compile time.
constexpr unsigned MaxReferences = 128, MaxInstructions = 320;
/// A jammed loop is at most this far outside the innermost one.
constexpr unsigned MaxReach = 2;
/// What each extra lane must gain, so that code stays small.
constexpr double LanePenalty = 1.012;

namespace {

struct Legality {
  /// The least skew with which the loop can be jammed, if any.
  std::optional<unsigned> Skew;
  /// Whether a loop inside it may be jammed as well.
  bool AllowsInner = false;
  /// The loop in its body at which the lanes must part, if any.
  TreeNode *Parting = nullptr;
};

struct Blocking {
  double Cycles = 0;
  /// The same, with penalties; what the choice goes by.
  double Score = 0;
  SmallVector<std::pair<TreeNode *, JammedLoop>, 2> Jams;

  void operator+=(const Blocking &Other) {
    Cycles += Other.Cycles;
    Score += Other.Score;
    append_range(Jams, Other.Jams);
  }
};

class BlockChooser {
public:
  explicit BlockChooser(LoopTree &Tree) : Tree(Tree), Shares(Tree) {}

  Blocking choose(TreeNode &Node, ArrayRef<JammedLoop> Jams, bool MayJam);

private:
  Blocking chooseForLoop(TreeNode &Loop, ArrayRef<JammedLoop> Jams,
                         bool MayJam);
  Blocking estimate(TreeNode &Loop, ArrayRef<JammedLoop> Jams);
  bool isCandidate(const TreeNode &Loop) const;
  const Legality &legality(const TreeNode &Loop);

  LoopTree &Tree;
  std::map<const TreeNode *, Legality> Legal;
  /// By innermost loop and lanes. The search comes to each several times.
  std::map<std::pair<const TreeNode *, std::vector<unsigned>>, Blocking>
      Estimates;
  SiteShares Shares;
};

} // namespace

/// Whether the source comes no later in the body than the sink. With
/// \p InnerJammed, no loop but the innermost can be relied on to order them.
static bool runsForward(const LoopTree::Carried &Edge, const TreeNode &Loop,
                        unsigned Skew, bool InnerJammed) {
  isl::map Pairs = Edge.Pairs;
  for (auto [Mine, Theirs] :
       drop_begin(zip(Edge.From->Loops, Edge.To->Loops), Loop.depth() + 1)) {
    if (Mine != Theirs)
      break;
    Affine Time = Affine::variable(Mine->depth());
    if (Mine->Innermost)
      Time = Time + Affine::variable(Loop.depth()) * Skew;
    if (!provedEmpty(withDistance(Pairs, Time, Time, {}, -1)))
      return false;
    if (!InnerJammed || Mine->Innermost)
      Pairs = withDistance(Pairs, Time, Time, 0, 0);
  }
  return Edge.From->Number <= Edge.To->Number || provedEmpty(Pairs);
}

/// \p Edges without what is kept anyway if the lanes part in \p Inner. A sink
/// past the end of the source's own \p Inner loop runs after the parting, and
/// so after all that an earlier lane does.
static std::optional<std::vector<LoopTree::Carried>>
beforeParting(ArrayRef<LoopTree::Carried> Edges, const TreeNode &Inner,
              const Model &M) {
  auto Iterators = map_to_vector(
      Inner.Loops, [](const TreeNode *Outer) { return Outer->Iterator; });
  std::optional<Affine> Last = linearize(Inner.Upper, Iterators, M.Params);
  if (!Last)
    return std::nullopt;
  std::vector<LoopTree::Carried> Rest;
  for (LoopTree::Carried Edge : Edges) {
    if (Edge.To->Number > Inner.Statements.back()->Number)
      continue;
    if (is_contained(Edge.To->Loops, &Inner))
      Edge.Pairs =
          withDistance(Edge.Pairs, *Last, Affine::variable(Inner.depth()), {},
                       Inner.Exclusive ? -1 : 0);
    Rest.push_back(Edge);
  }
  return Rest;
}

/// How many loops deep the body of \p Loop goes.
static unsigned reachOf(const TreeNode &Loop) {
  unsigned Depth = 0;
  for (const TreeNode *Statement : Loop.Statements)
    Depth = std::max(Depth, Statement->depth());
  return Depth - Loop.depth() - 1;
}

const Legality &BlockChooser::legality(const TreeNode &Loop) {
  auto [Entry, New] = Legal.try_emplace(&Loop);
  if (!New)
    return Entry->second;
  Budget Limit(Tree.M.S.getIslCtx(), options::stepBudget());
  std::vector<LoopTree::Carried> Edges = Tree.carriedBy(Loop);
  erase_if(Edges, std::mem_fn(&LoopTree::Carried::Reorderable));
  auto Forward = [&](ArrayRef<LoopTree::Carried> Left, unsigned Skew,
                     bool InnerJammed) {
    return all_of(Left, [&](const LoopTree::Carried &Edge) {
      return runsForward(Edge, Loop, Skew, InnerJammed);
    });
  };
  bool Flat = reachOf(Loop) == 1;
  for (unsigned Skew = 0; Skew <= (Flat ? MaxSkew : 0); ++Skew)
    if (Forward(Edges, Skew, false)) {
      Entry->second = {Skew, !Flat && Forward(Edges, 0, true)};
      break;
    }
  const TreeNode &Body = *Loop.Children.front();
  for (const auto &Child : reverse(Body.Children))
    if (!Entry->second.Skew && Body.Kind == TreeNode::Block &&
        Child->Kind == TreeNode::Loop)
      if (auto Left = beforeParting(Edges, *Child, Tree.M);
          Left && Forward(*Left, 0, false))
        Entry->second = {0, !Flat && Forward(*Left, 0, true), Child.get()};
  if (!Entry->second.Skew) {
    auto Refused = ForwardingAction::onLoop(ActionKind::Jam, Loop.origin());
    Refused.Why = Limit.exceeded() ? Refusal::OverBudget : Refusal::Dependence;
    Tree.M.Log.record(Refused);
  }
  return Entry->second;
}

bool BlockChooser::isCandidate(const TreeNode &Loop) const {
  llvm::Loop *Origin = Loop.origin();
  // The border of a vector nest is not worth the code, nor a tile's corner.
  const TreeNode &First = *Loop.Statements.front();
  if (isCornerOfTile(Loop, Tree) ||
      (isBesideVectorNest(First, Tree) &&
       any_of(First.Place.Facts->Counts, std::mem_fn(&TripCount::Window))))
    return false;
  // Lanes are shifted by whole iterations, and threads start with one lane.
  return Origin && reachOf(Loop) <= MaxReach &&
         !(hasUnrollTransformation(Origin) & TM_Disable) &&
         all_of(Loop.Statements, [&](const TreeNode *Statement) {
           return !vectorNestAround(*Statement) &&
                  none_of(drop_begin(Statement->Loops, Loop.depth()),
                          [](const TreeNode *Inner) {
                            return Inner->Parallel || Inner->Step != 1;
                          });
         });
}

Blocking BlockChooser::estimate(TreeNode &Loop, ArrayRef<JammedLoop> Jams) {
  double Instances = 0;
  unsigned Lanes = 1, References = 0, Instructions = 0;
  for (const JammedLoop &Jam : Jams)
    Lanes *= Jam.Factor;
  for (const TreeNode *Statement : Loop.Statements) {
    Instances = std::max(Instances, Shares.instances(*Statement));
    References += Statement->Place.Facts->Accesses.size() * Lanes;
    Instructions += Statement->Place.Facts->Instructions * Lanes;
  }
  const InnerLoop &Single = Tree.planOf(Loop, {});
  if (Lanes == 1)
    return {Single.Cycles * Instances, Single.Cycles * Instances, {}};
  // Each lane is likely to keep a value in a register.
  const Core &Rates = Loop.Statements.front()->Place.Facts->Rates;
  const Machine &Target = Tree.M.Target;
  bool MustPack = any_of(
      Jams, [](const JammedLoop &Jam) { return Jam.Factor == PackedFactor; });
  // LLVM packs a block of scalar sums four to a register.
  bool Sums = Single.Width == 1 && Jams.size() == 2 && Jams[0].Factor == 4 &&
              Jams[1].Factor == 4;
  if ((!Sums && Lanes + Rates.Temporaries > Target.Registers) ||
      (MustPack && Single.Width > 1) || References > MaxReferences ||
      Instructions > MaxInstructions)
    return {INFINITY, INFINITY, {}};
  InnerLoop Body = Tree.bodyOf(Loop, Jams);
  // A second jam doubles the code. One does as well unless they share rows.
  auto Rows = [](const InnerLoop &Each) {
    return count_if(Each.Streams,
                    [](const Stream &S) { return S.Moves && !S.Local; });
  };
  if (Jams.size() > 1 && Rows(Single) && Rows(Body) == Rows(Single) * Lanes)
    return {INFINITY, INFINITY, {}};
  Body.assumeConflictsOf(Single);
  Body.plan(Tree.planOptions());
  if (MustPack && !Body.Packed)
    return {INFINITY, INFINITY, {}};
  double Cycles = Body.Cycles * Instances;
  // With more registers than 16 of each kind, vector lanes crowd each other
  // less.
  double Room = Body.Width > 1 || Body.Packed
                    ? Target.Registers * Target.IntegerRegisters / 256.0
                    : 1;
  // LLVM packs the lanes of a scalar loop into vectors by twos and fours.
  bool Uneven = Body.Width == 1 && !isPowerOf2_32(Lanes);
  return {Cycles,
          Cycles * std::pow(LanePenalty, Lanes / Room) *
              (Uneven ? Machine::Margin : 1),
          {}};
}

/// The share of a loop's iterations that blocks of \p Factor leave over.
static double leftOver(const TreeNode &Loop, unsigned Factor) {
  for (const TreeNode *Statement : Loop.Statements)
    if (SharedCount Count = countAt(Statement->Place, Loop.depth()))
      return Situation().leftShare(*Count, Factor);
  return 0;
}

Blocking BlockChooser::chooseForLoop(TreeNode &Loop, ArrayRef<JammedLoop> Jams,
                                     bool MayJam) {
  TreeNode &Body = *Loop.Children.front();
  Blocking Best = choose(Body, Jams, MayJam);
  if (!MayJam || !isCandidate(Loop))
    return Best;
  Blocking Rest = choose(Body, Jams, false);
  bool Minor = isBesideVectorNest(deepestIn(Loop), Tree);
  auto Try = [&](unsigned Factor, unsigned Skew, bool Inner) {
    SmallVector<JammedLoop, 2> More(Jams);
    More.push_back({Loop.depth(), Factor, Skew});
    Blocking Result = choose(Body, More, Inner && Jams.empty() && !Minor);
    double Left = leftOver(Loop, Factor);
    Result.Cycles = (Result.Cycles * (1 - Left)) + (Rest.Cycles * Left);
    Result.Score = (Result.Score * (1 - Left)) + (Rest.Score * Left);
    // With blocks of one height, a row stays with its thread.
    if (Tree.M.Env->Teams && Factor == rowsBeside(Loop, Tree))
      Result.Score /= Machine::Margin;
    Result.Jams.emplace_back(&Loop, More.back());
    return Result;
  };
  // Ask isl only if jamming could pay at all. A skew can break a chain that
  // runs through the lanes.
  double Threshold = std::min(Best.Score, Rest.Score / Machine::Margin);
  bool Skewable = Jams.empty() && reachOf(Loop) == 1;
  if (none_of(Factors, [&](unsigned Factor) {
        return Try(Factor, 0, true).Score < Threshold ||
               (Skewable && Try(Factor, 2, false).Score < Threshold);
      }))
    return Best;
  const Legality &Allowed = legality(Loop);
  // Lanes of an outer loop would have to part as well.
  if (!Allowed.Skew || (Allowed.Parting && !Jams.empty()))
    return Best;
  if (Allowed.Parting)
    Allowed.Parting->Parting = true;
  unsigned Most =
      Skewable && !Allowed.Parting ? std::min(*Allowed.Skew + 1, MaxSkew) : 0;
  for (unsigned Skew = *Allowed.Skew; Skew <= Most; ++Skew)
    for (unsigned Factor : Factors)
      if (Blocking Result = Try(Factor, Skew, Allowed.AllowsInner);
          Result.Score < Threshold) {
        Threshold = Result.Score / LanePenalty;
        Best = std::move(Result);
      }
  return Best;
}

Blocking BlockChooser::choose(TreeNode &Node, ArrayRef<JammedLoop> Jams,
                              bool MayJam) {
  if (Node.Kind == TreeNode::Statement || Node.Vectors) {
    double Cycles = Shares.instances(*Node.Statements.front()) *
                    (Node.Vectors ? BlockPrice(*Node.Vectors, Tree.M)({})
                                  : cyclesOutsideInnerLoop(*Node.Place.Facts));
    return {Cycles, Cycles, {}};
  }
  if (Node.Innermost) {
    auto [Entry, New] = Estimates.try_emplace({&Node, keyOf(Jams)});
    return New ? Entry->second = estimate(Node, Jams) : Entry->second;
  }
  if (Node.Kind == TreeNode::Loop)
    return chooseForLoop(Node, Jams, MayJam);
  Blocking Sum;
  for (const auto &Child : Node.Children) {
    Sum += choose(*Child, Jams, MayJam);
    if (Child->partsLanes(Jams)) {
      Jams = {};
      MayJam = false;
    }
  }
  return Sum;
}

static double chooseLanes(LoopTree &Tree) {
  if (!Tree.Regular)
    return INFINITY;
  BlockChooser Chooser(Tree);
  Blocking Best =
      Chooser.choose(*Tree.Root, {}, Tree.M.Steps.runs(Step::Block));
  for (auto &[Loop, Jam] : Best.Jams) {
    std::string Detail = formatv("by {0}", Jam.Factor);
    if (Jam.Skew)
      Detail += formatv(", skewed by {0}", Jam.Skew);
    if (Tree.M.Log.admit(ForwardingAction::onLoop(ActionKind::Jam,
                                                  Loop->origin(), Detail))) {
      Loop->Jam = Jam.Factor;
      Loop->Skew = Jam.Skew;
    }
  }
  return Best.Cycles;
}

Outcome moves::jam(LoopTree &Tree) {
  Tree.M.Log.current().CyclesAfter = chooseLanes(Tree);
  return {};
}

double chooseRegisterBlocks(LoopTree &Tree) {
  double Cycles = chooseLanes(Tree);
  moves::registers(Tree);
  return Cycles;
}

} // namespace pollyforward
