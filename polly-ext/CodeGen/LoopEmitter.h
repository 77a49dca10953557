//===- LoopEmitter.h - Emitting the nodes of a plan -------------*- C++ -*-===//

#ifndef POLLY_EXT_CODEGEN_LOOPEMITTER_H
#define POLLY_EXT_CODEGEN_LOOPEMITTER_H

#include "polly-ext/CodeGen/Generator.h"
#include "polly-ext/Plan/Plan.h"

namespace pollyforward {

class LoopEmitter {
public:
  using Position = Generator::Position;
  /// The first and the last iteration.
  using Range = std::pair<Value *, Value *>;

  explicit LoopEmitter(Generator &G) : G(G), Builder(G.Builder) {}
  void emit(const PlanNode &Node, const Position &At);

private:
  void emitGuard(const PlanNode &Guard, const Position &At);
  void emitSpan(const PlanNode &Span, const Position &At);
  void emitPeel(const PlanNode &Peel, const Position &At, Range Common);
  void emitLoop(const PlanNode &Loop, const Position &At, Range Iterations);
  void emitVectors(const TreeNode &Top, const Position &At);
  void forEachLane(const Position &At, function_ref<void(Position &)> Body);
  Range commonRange(const PlanNode &Span, const Position &At);
  SmallVector<Metadata *> hintsFor(const PlanNode &Loop, MDNode *Independent);

  // Teams.cpp
  void emitTeam(const PlanNode &Node, const Position &At);
  void emitAroundPivot(const PlanNode &Node, const Position &At, Value *Pays,
                       function_ref<void(Range)> OnThreads);
  /// Calls \p Body for a worker, with what \p Inputs are there.
  void startTeam(const TreeNode &Top, const Position &At, Value *Shares,
                 ArrayRef<Value *> Inputs,
                 function_ref<void(const Position &, ArrayRef<Value *>)> Body);
  void emitShare(const PlanNode &Node, const Position &At, Range Whole,
                 Range Side);
  void usePrivateArrays(const TreeNode &Top, const Position &At);
  /// About how many instances the team has, up to \p Most.
  Value *workOf(const Team &Threads, int64_t Most);
  /// The least multiple of \p Unit of which \p Parts cover a positive \p Count.
  Value *lengthFor(Value *Count, Value *Parts, int64_t Unit);
  /// \p Run, without a limit where \p IsFirst or \p IsLast.
  Range opened(Range Run, Value *IsFirst, Value *IsLast);

  // Waves.cpp
  void claimPages(const TreeNode &Top, const Position &At, Value *Wanted);
  void emitWaves(const PlanNode &Node, const Position &At, Value *Shares,
                 Range Columns);
  /// For the lane that was bound last.
  Range limitsOf(const TreeNode &Loop);

protected:
  void emitCounted(Range Iterations, Value *Step, ArrayRef<Metadata *> Hints,
                   function_ref<void(Value *)> Body);
  Range boundsOf(const TreeNode &Loop);

  /// Runs of \p Length counters from \p First on go to the shares in turn.
  /// Where the worker's first one begins.
  Value *firstRun(Value *First, Value *Length);
  /// The worker's part of \p Whole, if each share has one. It may be empty.
  Range partOf(Range Whole, int64_t Unit);

  Metadata *hint(StringRef Name, Metadata *Operand = nullptr);

  Value *min(Value *A, Value *B) {
    return Builder.CreateBinaryIntrinsic(Intrinsic::smin, A, B);
  }
  Value *max(Value *A, Value *B) {
    return Builder.CreateBinaryIntrinsic(Intrinsic::smax, A, B);
  }
  Value *plus(Value *A, int64_t B) {
    return B ? Builder.CreateNSWAdd(A, Builder.getInt64(B)) : A;
  }
  Value *countOf(Range R) {
    return plus(Builder.CreateNSWSub(R.second, R.first), 1);
  }
  Range runFrom(Value *First, Value *Length) {
    return {First, plus(Builder.CreateNSWAdd(First, Length), -1)};
  }
  Value *isFilled(Range R) { return Builder.CreateICmpSLE(R.first, R.second); }
  Range common(Range A, Range B) {
    return {max(A.first, B.first), min(A.second, B.second)};
  }

  Generator &G;
  PollyIRBuilder &Builder;
  /// The loops that run only some of their iterations here. For the columns of
  /// a wave, they are those of its tile's first row.
  SmallDenseMap<const TreeNode *, Range> Limits;
};

} // namespace pollyforward

#endif
