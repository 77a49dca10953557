//===- LoopTree.h - The loops that will really run --------------*- C++ -*-===//
//
// isl's AST for the final schedule, with room for what we decide about it.
// Whoever made the schedule, it is a legal order, so two accesses depend on
// each other exactly if they meet, and this tree says which comes first.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_REGISTERS_LOOPTREE_H
#define POLLY_EXT_REGISTERS_LOOPTREE_H

#include "polly-ext/Registers/InnerLoop.h"
#include <map>

namespace pollyforward {

struct PlanNode;
struct Team;
struct VectorNest;

/// A loop that is being run several iterations at a time.
struct JammedLoop {
  unsigned Depth, Factor, Skew;
};

struct TreeNode {
  enum NodeKind : uint8_t { Block, Loop, If, Statement };

  NodeKind Kind;
  isl::ast_node Ast;
  /// For an If, the two arms or the first alone.
  std::vector<std::unique_ptr<TreeNode>> Children;
  /// The enclosing loops, outermost first.
  SmallVector<TreeNode *, 6> Loops;
  /// The statements below, or this one, in the order of the text.
  SmallVector<TreeNode *, 4> Statements;

  // Loops.
  isl::id Iterator;
  isl::ast_expr Lower, Upper;
  /// Whether Upper is one past the last iteration.
  bool Exclusive = false;
  int64_t Step = 1;
  bool Innermost = false;
  bool Parallel = false;
  /// Iterations that run as one, and by how many iterations of the innermost
  /// loop each lags behind the one before.
  unsigned Jam = 1, Skew = 0;
  /// Whether there is code for the iterations that the blocks leave over.
  bool HasRemainder = true;
  /// For a loop in the body of a jammed one: after the iterations common to all
  /// lanes, each lane finishes this loop and the rest of that body by itself.
  bool Parting = false;
  const TreeNode *Parent = nullptr;
  /// Set on the outermost loop of a nest that runs in vector lanes.
  std::shared_ptr<VectorNest> Vectors;
  /// Set on the loop at which threads start that share loops from there on.
  std::shared_ptr<Team> Threads;

  // Statements.
  Site Place;
  isl::ast_build Build;
  unsigned Number = 0;

  unsigned depth() const { return Loops.size(); }
  bool startsThreads() const { return Parallel || Threads; }
  bool partsLanes(ArrayRef<JammedLoop> Jams) const {
    return Parting && !Jams.empty() && Jams.back().Depth + 1 == depth();
  }
  /// The nodes after this one in its block.
  ArrayRef<std::unique_ptr<TreeNode>> followers() const;
  /// The source loop that this one runs over; null for a tile loop.
  llvm::Loop *origin() const;
};

/// The copies of a body under \p Jams, for \p Depth loop counters. Skews apply
/// to the last counter if \p Innermost.
SmallVector<Lane> lanesOf(ArrayRef<JammedLoop> Jams, unsigned Depth,
                          bool Innermost);

/// Where a scratch array is stored.
struct ScratchLayout {
  struct Axis {
    unsigned Subscript;
    /// Over the parameters.
    isl::ast_expr Extent;
    /// The least subscript, over the scope's counters; null for zero.
    isl::ast_expr Origin;
  };

  const ScopArrayInfo *Array;
  /// The statements that share this storage. Others touch other elements.
  SmallVector<const TreeNode *, 4> Users;
  /// Loops whose iterations all reuse the same storage.
  SmallVector<TreeNode *, 4> Scope;
  /// The subscripts that vary within one such iteration, contiguous one last.
  SmallVector<Axis, 2> Axes;
  /// For one lane; none if it depends on the parameters.
  std::optional<int64_t> Elements;

  bool fitsStack() const;
};

class LoopTree {
public:
  /// Null if isl runs out of budget.
  static std::unique_ptr<LoopTree> build(Model &M);

  /// Pairs of statements and { Iteration[] -> Iteration[] } that touch one
  /// element, one writing, from an iteration of \p Loop to a later one.
  struct Carried {
    TreeNode *From, *To;
    isl::map Pairs;
    /// Whether they may run in either order, though not at the same time.
    bool Reorderable = false;
  };
  std::vector<Carried> carriedBy(const TreeNode &Loop) const;

  /// The analysed and planned body of an innermost loop. Cached.
  const InnerLoop &planOf(const TreeNode &Loop, ArrayRef<JammedLoop> Jams,
                          bool Final = false);
  /// Makes \p Body what planOf gives for \p Loop under \p Jams.
  InnerLoop &adopt(const TreeNode &Loop, ArrayRef<JammedLoop> Jams,
                   InnerLoop &&Body);
  InnerLoop bodyOf(const TreeNode &Loop, ArrayRef<JammedLoop> Jams) const;
  PlanOptions planOptions() const;

  Model &M;
  std::unique_ptr<TreeNode> Root;
  std::vector<TreeNode *> AllLoops;
  /// Whether every statement's counters are the loops around it. If not, the
  /// tree is generated as it stands.
  bool Regular = true;
  std::vector<ScratchLayout> Layouts;
  /// The code that all this comes to; set by addPeelsAndRemainders.
  std::shared_ptr<PlanNode> Code;

private:
  explicit LoopTree(Model &M) : M(M) {}
  std::unique_ptr<TreeNode> convert(const isl::ast_node &Ast,
                                    ArrayRef<TreeNode *> Loops, bool Guarded);
  void placeStatement(TreeNode &Node, bool Guarded);

  unsigned NumStatements = 0;
  std::map<std::pair<const TreeNode *, std::vector<unsigned>>, InnerLoop> Plans;
};

/// Marks the outermost loops that carry nothing, for -polly-parallel.
bool chooseParallelLoops(LoopTree &Tree);

/// Contracts the scratch arrays to what is live. False if over budget.
bool layOutScratch(LoopTree &Tree);

/// Chooses the loops to unroll and jam, and plans the innermost loops.
/// Returns the cycles estimated for the whole tree.
double chooseRegisterBlocks(LoopTree &Tree);

/// The last move: spells out the lanes, peels and remainders as Tree.Code.
void addPeelsAndRemainders(LoopTree &Tree);

} // namespace pollyforward

#endif
