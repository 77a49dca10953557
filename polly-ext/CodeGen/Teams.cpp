//===- Teams.cpp - Emitting a loop that threads share ---------------------===//
//
// The loop is emitted twice: for a worker, and for sizes at which threads do
// not pay. Polly outlines a loop over the shares, one for each thread. As far
// as can be, an element stays with one thread from team to team: fetching it
// from another core may take longer than the work on it.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/Guard.h"
#include "polly-ext/CodeGen/LoopEmitter.h"
#include "polly-ext/Model/Library.h"
#include "polly-ext/Plan/Team.h"

namespace pollyforward {

/// No sum or product of shares and counters below Far overflows. Unlimited lies
/// beyond all counters, also if a slant has moved it.
constexpr int64_t Far = int64_t{1} << 40, Unlimited = int64_t{3} << 61;

Value *LoopEmitter::workOf(const Team &Threads, int64_t Most) {
  Value *Work = Builder.getInt64(std::min(Threads.Fixed, Most));
  for (const TripCount *Count : Threads.Counts)
    Work = min(Builder.CreateMul(Work, G.likelyTrips(Count)),
               Builder.getInt64(Most));
  return Work;
}

void LoopEmitter::usePrivateArrays(const TreeNode &Top, const Position &At) {
  for (const ScratchLayout &Copy : Top.Threads->Private) {
    G.bind(At, Lane(At.Loops.size()));
    Value *End = plus(G.evaluate(Top.Upper), Top.Exclusive ? -1 : 0);
    Value *HasLast = isFilled(common(Limits[&Top], {End, End}));
    Generator::Shared &Base = G.Arrays[Copy.Array].Base;
    Base = G.publish(Builder.CreateSelect(HasLast, G.fetch(Base),
                                          G.ownCopy(G.Storage[&Copy])));
  }
}

Value *LoopEmitter::lengthFor(Value *Count, Value *Parts, int64_t Unit) {
  Value *One = Builder.getInt64(1), *Block = Builder.getInt64(Unit);
  Value *Whole = Builder.CreateUDiv(Builder.CreateSub(Count, One),
                                    Builder.CreateMul(Parts, Block));
  return Builder.CreateMul(Builder.CreateAdd(Whole, One), Block);
}

LoopEmitter::Range LoopEmitter::partOf(Range Whole, int64_t Unit) {
  Value *Length = lengthFor(countOf(Whole), G.Worker.Shares, Unit);
  Value *First = Builder.CreateNSWAdd(
      Whole.first, Builder.CreateNSWMul(G.Worker.Share, Length));
  return {First, min(runFrom(First, Length).second, Whole.second)};
}

LoopEmitter::Range LoopEmitter::opened(Range Run, Value *IsFirst,
                                       Value *IsLast) {
  return {
      Builder.CreateSelect(IsFirst, Builder.getInt64(-Unlimited), Run.first),
      Builder.CreateSelect(IsLast, Builder.getInt64(Unlimited), Run.second)};
}

/// The turn goes by the counters, so that a run stays with its share if \p
/// First moves on by whole runs.
Value *LoopEmitter::firstRun(Value *First, Value *Length) {
  Value *Shares = G.Worker.Shares;
  Value *Turn = Builder.CreateSRem(Builder.CreateSDiv(First, Length), Shares);
  Value *Waits = Builder.CreateURem(
      Builder.CreateNSWSub(Builder.CreateNSWAdd(G.Worker.Share, Shares), Turn),
      Shares);
  return Builder.CreateNSWAdd(First, Builder.CreateNSWMul(Waits, Length));
}

/// The runs of all shares cover \p Whole, which is not empty, once. Those at
/// its ends also take what lies beyond them. Of all that, \p Side runs.
void LoopEmitter::emitShare(const PlanNode &Node, const Position &At,
                            Range Whole, Range Side) {
  const Team &Threads = *Node.Source->Threads;
  auto EmitRun = [&](Range Run) {
    Run = opened(Run, Builder.CreateICmpEQ(Run.first, Whole.first),
                 Builder.CreateICmpSGE(Run.second, Whole.second));
    Run = common(Run, Side);
    for (const TreeNode *Loop : Threads.Divided)
      Limits[Loop] = Run;
    auto Shared = G.Arrays;
    usePrivateArrays(*Node.Source, At);
    emit(Node.Children.front(), At);
    G.Arrays = std::move(Shared);
  };
  if (Threads.Divided.empty())
    return emit(Node.Children.front(), At);
  if (Threads.Parts == 1) {
    Range Own = partOf(Whole, Threads.Unit);
    return G.emitBranch(isFilled(Own), [&] { EmitRun(Own); });
  }
  // A team in a loop keeps to one length, though its range shrinks. The runs
  // still have a limit, as the range may be huge where nothing runs in it.
  constexpr int64_t MostRuns = 1024;
  Value *Runs = Builder.CreateMul(
      G.Worker.Shares,
      Builder.getInt64(Node.Source->depth() ? MostRuns : Threads.Parts));
  Value *Length = max(Builder.getInt64(alignTo(Threads.Shortest, Threads.Unit)),
                      lengthFor(countOf(Whole), Runs, Threads.Unit));
  Range Starts(firstRun(Whole.first, Length), Whole.second);
  G.emitBranch(isFilled(Starts), [&] {
    emitCounted(Starts, Builder.CreateNSWMul(G.Worker.Shares, Length),
                hint("llvm.loop.unroll.disable"),
                [&](Value *First) { EmitRun(runFrom(First, Length)); });
  });
}

void LoopEmitter::startTeam(
    const TreeNode &Top, const Position &At, Value *Shares,
    ArrayRef<Value *> Inputs,
    function_ref<void(const Position &, ArrayRef<Value *>)> Body) {
  auto Known = G.IDToValue;
  auto Passed = map_to_vector(Inputs, [&](Value *V) { return G.publish(V); });
  G.outline(Top, Shares, At,
            [&](const Position &Inside, Value *Share, Value *Count) {
              G.Worker.Share = Share;
              G.Worker.Shares = Count;
              Body(Inside,
                   map_to_vector(Passed, [&](auto &V) { return G.fetch(V); }));
            });
  giveSharesInOrder(*G.getParallelSubfunctions().back());
  G.IDToValue = Known;
  Limits.clear();
}

/// Three turns: before the pivot, at it, and after it. The code for one thread
/// takes the second, or all iterations in one turn.
void LoopEmitter::emitAroundPivot(const PlanNode &Node, const Position &At,
                                  Value *Pays,
                                  function_ref<void(Range)> OnThreads) {
  const TreeNode &Top = *Node.Source;
  Value *Pivot = At.Counters[Top.Threads->Pivot->depth()];
  Value *Ends = Builder.CreateZExt(Pays, Builder.getInt64Ty());
  Value *Alone = Builder.CreateNot(Pays);
  emitCounted({Builder.CreateNeg(Ends), Ends}, Builder.getInt64(1),
              hint("llvm.loop.unroll.disable"), [&](Value *Turn) {
                Value *Next = Builder.CreateNSWAdd(Pivot, Turn);
                G.emitBranch(
                    Builder.CreateIsNotNull(Turn),
                    [&] {
                      Value *Before = Builder.CreateIsNeg(Turn);
                      OnThreads(opened({Next, Next}, Before,
                                       Builder.CreateNot(Before)));
                    },
                    [&] {
                      Limits[&Top] = opened({Pivot, Pivot}, Alone, Alone);
                      emit(Node.Children.front(), At);
                      Limits.clear();
                    });
              });
}

void LoopEmitter::emitTeam(const PlanNode &Node, const Position &At) {
  const TreeNode &Top = *Node.Source;
  const Team &Threads = *Top.Threads;
  auto Number = [&](int64_t N) { return Builder.getInt64(N); };
  G.bind(At, Lane(At.Loops.size()));
  Value *Shares = emitMostThreads(Builder);
  Range Whole(Number(0), Number(0));
  if (!Threads.Divided.empty()) {
    auto Near = [&](const isl::ast_expr &Bound) {
      return max(min(Builder.CreateFreeze(G.evaluate(Bound)), Number(Far)),
                 Number(-Far));
    };
    Whole.first = Near(Threads.First);
    Whole.second = max(Near(Threads.Last), Whole.first);
    Shares = min(Shares,
                 Builder.CreateUDiv(countOf(Whole), Number(Threads.Shortest)));
  }
  if (Threads.Slant)
    return emitWaves(Node, At, Shares, Whole);
  auto OnThreads = [&](Range Side) {
    startTeam(Top, At, Shares,
              {Whole.first, Whole.second, Side.first, Side.second},
              [&](const Position &Inside, ArrayRef<Value *> In) {
                emitShare(Node, Inside, {In[0], In[1]}, {In[2], In[3]});
              });
  };
  Value *Pays =
      Builder.CreateAnd(Builder.CreateICmpSGT(Shares, Number(1)),
                        Builder.CreateICmpEQ(workOf(Threads, Threads.Least),
                                             Number(Threads.Least)));
  if (Threads.Pivot)
    return emitAroundPivot(Node, At, Pays, OnThreads);
  G.emitBranch(
      Pays, [&] { OnThreads({Number(-Unlimited), Number(Unlimited)}); },
      [&] { emit(Node.Children.front(), At); });
}

} // namespace pollyforward
