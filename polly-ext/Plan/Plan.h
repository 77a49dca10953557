//===- Plan.h - All of the code to be emitted, as data ----------*- C++ -*-===//
//
// A LoopTree holds what the moves decided: loops, lanes, threads, buffers and
// registers. Its PlanNodes spell out the code that follows, with every peel and
// remainder. The verifier proves these nodes, and the emitter only obeys them.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_PLAN_PLAN_H
#define POLLY_EXT_PLAN_PLAN_H

#include "polly-ext/Registers/LoopTree.h"

namespace pollyforward {

/// What LLVM is told about a loop.
struct LoopHints {
  bool MayUnroll = false, MayVectorize = true;
  /// Vectors in flight; zero leaves it to LLVM.
  unsigned Interleave = 0;
  /// Whether the last vector runs under a mask, in the place of two more loops.
  bool Masked = false;
  /// That no iteration touches in memory what another one writes.
  bool Independent = false;
};

struct PlanNode {
  enum NodeKind : uint8_t {
    /// The children in turn.
    Sequence,
    /// Source, for the lane FirstLane.
    Statement,
    /// The first child if the condition of Source holds in the NumLanes lanes
    /// from FirstLane on, else the second if there is one.
    Guard,
    /// The child for one lane after the other.
    EachLane,
    /// Finds the iterations of Source that all lanes have, less Lead and Tail,
    /// and runs the children: peels, and loops over those iterations.
    Span,
    /// For one lane after the other, its iterations before or after the
    /// enclosing Span, as the first child; then the other children.
    PeelBefore,
    PeelAfter,
    /// The child in each iteration of the enclosing Span or peel.
    Loop,
    /// The same for Source->Jam iterations at a time, as lanes, and for those
    /// that this leaves over.
    Blocks,
    Remainder,
    /// The child in each iteration of Source, divided among the threads.
    Threads,
    /// All of Source, as Source->Vectors says.
    Vectors,
    /// The child, which is all of Source, as Source->Threads says.
    Shares,
  };

  PlanNode(NodeKind Kind, const TreeNode &Source)
      : Kind(Kind), Source(&Source) {}

  NodeKind Kind;
  const TreeNode *Source;
  std::vector<PlanNode> Children;

  // Statements and guards.
  unsigned FirstLane = 0, NumLanes = 1;

  // Spans.
  /// Whether the lanes have different first iterations, and different last.
  bool LowerVaries = false, UpperVaries = false;
  int64_t Lead = 0, Tail = 0;

  // Loops, blocks and remainders.
  LoopHints Hints;
  /// How each access of an innermost loop is served; null if all by memory.
  const InnerLoop *Body = nullptr;
};

/// The pairs of arrays that the run-time check keeps apart.
std::vector<ArrayPair> arraysKeptApart(const Model &M);

/// The names of the counters of \p Loops in the tree's expressions.
SmallVector<isl::id> iteratorsOf(ArrayRef<TreeNode *> Loops);

} // namespace pollyforward

#endif
