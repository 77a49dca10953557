//===- Loops.cpp - Emitting the nodes of a plan ---------------------------===//

#include "isl-utils/Expressions.h"
#include "polly-ext/CodeGen/CodeGen.h"
#include "polly-ext/CodeGen/LoopEmitter.h"
#include "polly-ext/CodeGen/Packs.h"
#include "polly-ext/CodeGen/RegisterFile.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Plan/Team.h"
#include "polly-ext/Prepare/Survey.h"
#include "polly/CodeGen/LoopGenerators.h"
#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace pollyforward {

Generator::Position Generator::Position::enter(const TreeNode &Loop,
                                               Value *Counter) const {
  Position Inside = *this;
  Inside.Loops.push_back(&Loop);
  Inside.Counters.push_back(Counter);
  return Inside;
}

SmallVector<Lane> Generator::Position::lanes() const {
  return lanesOf(Jams, Loops.size(), !Loops.empty() && Loops.back()->Innermost);
}

void Generator::bind(const Position &At, const Lane &Shift) {
  for (auto [Loop, Counter, Offset] : zip(At.Loops, At.Counters, Shift))
    IDToValue[Loop->Iterator.get()] =
        Offset ? Builder.CreateNSWAdd(Counter, Builder.getInt64(Offset))
               : Counter;
}

void Generator::emitBranch(Value *Condition, function_ref<void()> Then,
                           function_ref<void()> Else) {
  Instruction *Next = &*Builder.GetInsertPoint();
  Instruction *ThenEnd = nullptr, *ElseEnd = nullptr;
  DomTreeUpdater Updater(GenDT, DomTreeUpdater::UpdateStrategy::Eager);
  SplitBlockAndInsertIfThenElse(Condition, Next->getIterator(), &ThenEnd,
                                &ElseEnd, nullptr, &Updater, GenLI);
  Builder.SetInsertPoint(ThenEnd->getParent(), ThenEnd->getIterator());
  Then();
  Builder.SetInsertPoint(ElseEnd->getParent(), ElseEnd->getIterator());
  if (Else)
    Else();
  Builder.SetInsertPoint(Next->getParent(), Next->getIterator());
}

Metadata *LoopEmitter::hint(StringRef Name, Metadata *Operand) {
  SmallVector<Metadata *, 2> Parts{MDString::get(Builder.getContext(), Name)};
  if (Operand)
    Parts.push_back(Operand);
  return MDNode::get(Builder.getContext(), Parts);
}

/// A loop that is known to run at least once.
void LoopEmitter::emitCounted(Range Iterations, Value *Step,
                              ArrayRef<Metadata *> Hints,
                              function_ref<void(Value *)> Body) {
  Instruction *Next = &*Builder.GetInsertPoint();
  BasicBlock *Exit = nullptr;
  auto *Counter = cast<PHINode>(
      createLoop(Iterations.first, Iterations.second, Step, Builder, *G.GenLI,
                 *G.GenDT, Exit, ICmpInst::ICMP_SLE, nullptr, false, false));
  Instruction *Latch = Counter->getParent()->getTerminator();
  SmallVector<Metadata *> Parts{nullptr};
  if (DILocation *Loc = Builder.getCurrentDebugLocation())
    Parts.push_back(Loc);
  append_values(Parts, hint(DoneAttribute), hint("llvm.loop.mustprogress"));
  append_range(Parts, Hints);
  MDNode *Id = MDNode::getDistinct(Builder.getContext(), Parts);
  Id->replaceOperandWith(0, Id);
  Latch->setMetadata(LLVMContext::MD_loop, Id);
  Body(Counter);
  Builder.SetInsertPoint(Next->getParent(), Next->getIterator());
}

void LoopEmitter::forEachLane(const Position &At,
                              function_ref<void(Position &)> Body) {
  Position One = At;
  One.Jams.clear();
  if (At.Jams.empty())
    return Body(One);
  One.RolledAt = At.Loops.size();
  emitCounted({Builder.getInt64(0), Builder.getInt64(At.lanes().size() - 1)},
              Builder.getInt64(1), hint("llvm.loop.unroll.disable"),
              [&](Value *Index) {
                for (const JammedLoop &Jam : reverse(At.Jams)) {
                  Value *Factor = Builder.getInt64(Jam.Factor);
                  Value *Copy = &Jam == At.Jams.data()
                                    ? Index
                                    : Builder.CreateURem(Index, Factor);
                  Index = Builder.CreateUDiv(Index, Factor);
                  One.RolledLanes[Jam.Depth] = Copy;
                  One.Counters[Jam.Depth] =
                      Builder.CreateNSWAdd(At.Counters[Jam.Depth], Copy);
                }
                G.bind(One, Lane(One.Loops.size()));
                Body(One);
              });
}

void LoopEmitter::emitGuard(const PlanNode &Guard, const Position &At) {
  isl::ast_expr Condition =
      withFloors(Guard.Source->Ast.as<isl::ast_node_if>().cond());
  SmallVector<Lane> Lanes = At.lanes();
  Value *All = nullptr;
  for (const Lane &Shift :
       ArrayRef(Lanes).slice(Guard.FirstLane, Guard.NumLanes)) {
    G.bind(At, Shift);
    Value *Holds = G.ExprBuilder.createBool(Condition.copy());
    All = All ? Builder.CreateAnd(All, Holds) : Holds;
  }
  G.emitBranch(
      All, [&] { emit(Guard.Children.front(), At); },
      [&] {
        if (Guard.Children.size() > 1)
          emit(Guard.Children.back(), At);
      });
}

/// For the lane that was bound last.
LoopEmitter::Range LoopEmitter::boundsOf(const TreeNode &Loop) {
  Value *First = G.evaluate(Loop.Lower), *Last = G.evaluate(Loop.Upper);
  if (Loop.Exclusive)
    Last = Builder.CreateNSWSub(Last, Builder.getInt64(1));
  return Limits.contains(&Loop) ? common({First, Last}, limitsOf(Loop))
                                : Range(First, Last);
}

SmallVector<Metadata *> LoopEmitter::hintsFor(const PlanNode &Loop,
                                              MDNode *Independent) {
  auto Number = [&](unsigned Value) {
    return ConstantAsMetadata::get(Builder.getInt32(Value));
  };
  SmallVector<Metadata *> Hints;
  if (!Loop.Hints.MayUnroll)
    Hints.push_back(hint("llvm.loop.unroll.disable"));
  if (!Loop.Hints.MayVectorize)
    Hints.push_back(hint("llvm.loop.isvectorized", Number(1)));
  if (Loop.Hints.Masked)
    Hints.push_back(hint("llvm.loop.vectorize.predicate.enable",
                         ConstantAsMetadata::get(Builder.getTrue())));
  if (Loop.Hints.Interleave)
    Hints.push_back(
        hint("llvm.loop.interleave.count", Number(Loop.Hints.Interleave)));
  if (Loop.Body)
    Hints.push_back(hint(PlannedAttribute));
  if (Loop.Body && Loop.Body->Packed)
    Hints.push_back(hint(PackedAttribute, Number(Loop.Body->PackRecord)));
  if (Independent)
    Hints.push_back(hint("llvm.loop.parallel_accesses", Independent));
  return Hints;
}

void LoopEmitter::emitLoop(const PlanNode &Loop, const Position &At,
                           Range Iterations) {
  const TreeNode &Source = *Loop.Source;
  Value *First = Iterations.first, *Last = Iterations.second;
  Value *Runs = Builder.CreateICmpSLE(First, Last);
  if (Runs == Builder.getFalse())
    return;
  G.emitBranch(Runs, [&] {
    MDNode *Group = Loop.Hints.Independent
                        ? MDNode::getDistinct(Builder.getContext(), {})
                        : nullptr;
    std::optional<RegisterFile> Registers;
    if (Loop.Body)
      Registers.emplace(G, Source, *Loop.Body).seed(At, First, Last);
    SmallVector<Metadata *> Hints = hintsFor(Loop, Group);
    // Many rows would spill, where strength reduction steps from one to the
    // next, and a scalar loop has no registers to spare.
    constexpr size_t FewLanes = 4;
    if (!Loop.Body ||
        (Loop.Body->Width > 1 && Loop.Body->Lanes.size() <= FewLanes))
      Hints.push_back(hint(HideBasesAttribute));
    emitCounted(Iterations,
                Builder.getInt64(Loop.Kind == PlanNode::Blocks ? Source.Jam
                                                               : Source.Step),
                Hints, [&](Value *Counter) {
                  if (Registers)
                    Registers->beginIteration(Group);
                  emit(Loop.Children.front(), At.enter(Source, Counter));
                  if (Registers)
                    Registers->endIteration();
                });
    if (Registers)
      Registers->writeBack(At.enter(Source, First));
  });
  G.IDToValue.erase(Source.Iterator.get());
}

/// In the counter of the first lane.
LoopEmitter::Range LoopEmitter::commonRange(const PlanNode &Span,
                                            const Position &At) {
  const TreeNode &Loop = *Span.Source;
  Value *First = nullptr, *Last = nullptr;
  for (const Lane &Shift : lanesOf(At.Jams, Loop.depth() + 1, Loop.Innermost)) {
    G.bind(At, Shift);
    auto [From, To] = boundsOf(Loop);
    if (!First || Span.LowerVaries)
      First = First ? max(First, plus(From, -Shift.back())) : From;
    if (!Last || Span.UpperVaries)
      Last = Last ? min(Last, plus(To, -Shift.back())) : To;
    if (!Span.LowerVaries && !Span.UpperVaries)
      break;
  }
  return {plus(First, Span.Lead), plus(Last, -Span.Tail)};
}

/// If \p Common is empty, the two peels meet after its last iteration.
void LoopEmitter::emitPeel(const PlanNode &Peel, const Position &At,
                           Range Common) {
  const TreeNode &Loop = *Peel.Source;
  bool Before = Peel.Kind == PlanNode::PeelBefore;
  forEachLane(At, [&](Position &One) {
    G.bind(One, Lane(One.Loops.size()));
    auto [From, To] = boundsOf(Loop);
    Value *Edge = Before ? min(plus(Common.first, -1), Common.second)
                         : plus(Common.second, 1);
    for (const JammedLoop &Jam : At.Jams)
      if (Jam.Skew && Loop.Innermost)
        Edge = Builder.CreateNSWSub(
            Edge, Builder.CreateNSWMul(One.RolledLanes[Jam.Depth],
                                       Builder.getInt64(Jam.Skew)));
    emitLoop(Peel.Children.front(), One,
             Before ? Range(From, Edge) : Range(max(From, Edge), To));
    for (const PlanNode &Next : drop_begin(Peel.Children))
      emit(Next, One);
  });
}

void LoopEmitter::emitSpan(const PlanNode &Span, const Position &At) {
  const TreeNode &Loop = *Span.Source;
  auto [First, Last] = commonRange(Span, At);
  // The first iteration after the blocks. With no trips at all, it lies between
  // Last + 1 and First.
  Value *Rest = First;
  for (const PlanNode &Part : Span.Children)
    if (Part.Kind == PlanNode::Blocks) {
      Value *Factor = Builder.getInt64(Loop.Jam);
      Value *Trips = plus(Builder.CreateNSWSub(Last, First), 1);
      Value *End = plus(Last, 1);
      Rest = Builder.CreateNSWSub(End, Builder.CreateSRem(Trips, Factor));
      Position Jammed = At;
      Jammed.Jams.push_back({Loop.depth(), Loop.Jam, Loop.Skew});
      emitLoop(Part, Jammed, {First, Builder.CreateNSWSub(Rest, Factor)});
    } else if (Part.Kind == PlanNode::Loop ||
               Part.Kind == PlanNode::Remainder) {
      emitLoop(Part, At, {Rest, Last});
    } else {
      emitPeel(Part, At, {First, Last});
    }
}

void LoopEmitter::emit(const PlanNode &Node, const Position &At) {
  switch (Node.Kind) {
  case PlanNode::Sequence:
    for (const PlanNode &Child : Node.Children)
      emit(Child, At);
    return;
  case PlanNode::Statement:
    return G.emitStatement(*Node.Source, At, Node.FirstLane);
  case PlanNode::Guard:
    return emitGuard(Node, At);
  case PlanNode::EachLane:
    return forEachLane(
        At, [&](const Position &One) { emit(Node.Children.front(), One); });
  case PlanNode::Shares:
    return emitTeam(Node, At);
  case PlanNode::Span:
  case PlanNode::Threads:
  case PlanNode::Vectors:
    if (Loop *Origin = Node.Source->origin(); Origin && !G.Worker.Loop)
      Builder.SetCurrentDebugLocation(Origin->getStartLoc());
    if (Node.Kind == PlanNode::Vectors)
      return emitVectors(*Node.Source, At);
    return Node.Kind == PlanNode::Span ? emitSpan(Node, At)
                                       : G.emitParallel(Node, At);
  default:
    llvm_unreachable("the parts of a loop are emitted by its span");
  }
}

void Generator::emit(const PlanNode &Node, const Position &At) {
  LoopEmitter(*this).emit(Node, At);
}

void Generator::emit([[maybe_unused]] const TreeNode &Root,
                     const Position &At) {
  assert(&Root == Tree.Root.get());
  // For those who call generateCode with a tree of their own.
  if (!Tree.Code)
    addPeelsAndRemainders(Tree);
  emit(*Tree.Code, At);
}

} // namespace pollyforward
