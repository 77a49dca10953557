//===- Loops.cpp - Emitting loops, lanes and branches ---------------------===//
//
// Where lanes disagree about a bound or a branch, that part runs one lane
// after the other, as the schedule has it. Any mixture of that order and the
// jammed one keeps the dependences that both keep. So full blocks are free of
// bounds checks.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/Generator.h"
#include "polly-ext/Prepare/Survey.h"
#include "polly/CodeGen/LoopGenerators.h"
#include "polly/Support/SCEVValidator.h"
#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace pollyforward {

static bool mentions(const isl::ast_expr &Expr, const isl::id &Id) {
  isl_ast_expr_type Type = isl_ast_expr_get_type(Expr.get());
  if (Type != isl_ast_expr_op)
    return Type == isl_ast_expr_id && Expr.get_id().get() == Id.get();
  return any_of(seq(isl_ast_expr_op_get_n_arg(Expr.get())),
                [&](int Arg) { return mentions(Expr.get_op_arg(Arg), Id); });
}

Metadata *Generator::hint(StringRef Name, Metadata *Operand) {
  SmallVector<Metadata *, 2> Parts{MDString::get(Builder.getContext(), Name)};
  if (Operand)
    Parts.push_back(Operand);
  return MDNode::get(Builder.getContext(), Parts);
}

Generator::Position Generator::enter(Position At, const TreeNode &Loop,
                                     Value *Counter) {
  At.Loops.push_back(&Loop);
  At.Counters.push_back(Counter);
  return At;
}

SmallVector<Lane> Generator::lanesAt(const Position &At) const {
  return lanesOf(At.Jams, At.Loops.size(),
                 !At.Loops.empty() && At.Loops.back()->Innermost);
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

/// A loop that is known to run at least once.
void Generator::emitCounted(Value *First, Value *Last, int64_t Step,
                            ArrayRef<Metadata *> Hints,
                            function_ref<void(Value *)> Body) {
  Instruction *Next = &*Builder.GetInsertPoint();
  BasicBlock *Exit = nullptr;
  auto *Counter = cast<PHINode>(
      createLoop(First, Last, Builder.getInt64(Step), Builder, *GenLI, *GenDT,
                 Exit, ICmpInst::ICMP_SLE, nullptr, false, false));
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

void Generator::forEachLane(const Position &At,
                            function_ref<void(Position)> Body) {
  Position One = At;
  One.Jams.clear();
  One.MayJam = false;
  One.Rare = true;
  if (At.Jams.empty())
    return Body(One);
  One.RolledAt = At.Loops.size();
  auto Count = static_cast<int64_t>(lanesAt(At).size());
  emitCounted(Builder.getInt64(0), Builder.getInt64(Count - 1), 1,
              hint("llvm.loop.unroll.disable"), [&](Value *Index) {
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
                bind(One, Lane(One.Loops.size()));
                Body(One);
              });
}

void Generator::emitIf(const TreeNode &Node, const Position &At,
                       std::optional<unsigned> OnlyLane) {
  isl::ast_expr Condition = Node.Ast.as<isl::ast_node_if>().cond();
  SmallVector<Lane> Lanes = lanesAt(At);
  bool Uniform = OnlyLane || none_of(seq(Node.depth()), [&](unsigned Level) {
                   return Lanes.back()[Level] &&
                          mentions(Condition, At.Loops[Level]->Iterator);
                 });
  if (!Uniform && At.Loops.back()->Innermost) {
    for (unsigned Index = 0; Index < Lanes.size(); ++Index)
      emitIf(Node, At, Index);
    return;
  }
  Value *All = nullptr;
  for (const Lane &Shift : ArrayRef(Lanes).slice(OnlyLane.value_or(0),
                                                 Uniform ? 1 : Lanes.size())) {
    bind(At, Shift);
    Value *Holds = ExprBuilder.createBool(Condition.copy());
    All = All ? Builder.CreateAnd(All, Holds) : Holds;
  }
  emitBranch(
      All, [&] { emit(*Node.Children.front(), At, OnlyLane); },
      [&] {
        if (!Uniform)
          forEachLane(At, [&](const Position &One) { emit(Node, One); });
        else if (Node.Children.size() > 1)
          emit(*Node.Children.back(), At, OnlyLane);
      });
}

std::pair<Value *, Value *> Generator::boundsOf(const TreeNode &Loop) {
  Value *First = evaluate(Loop.Lower), *Last = evaluate(Loop.Upper);
  return {First, Loop.Exclusive
                     ? Builder.CreateNSWSub(Last, Builder.getInt64(1))
                     : Last};
}

/// The iterations from \p First to \p Last, which every lane has.
void Generator::emitRange(const TreeNode &Loop, const Position &At,
                          Value *First, Value *Last) {
  auto Run = [&](Value *From, Value *To, int64_t Step, const Position &Inside) {
    Value *Runs = Builder.CreateICmpSLE(From, To);
    if (Runs == Builder.getFalse())
      return;
    emitBranch(Runs, [&] {
      if (Loop.Innermost)
        return emitInnermost(Loop, Inside, From, To);
      emitCounted(From, To, Step, hint("llvm.loop.unroll.disable"),
                  [&](Value *Counter) {
                    emit(*Loop.Children.front(), enter(Inside, Loop, Counter));
                  });
    });
    IDToValue.erase(Loop.Iterator.get());
  };
  if (Loop.Jam == 1 || !At.MayJam)
    return Run(First, Last, Loop.Step, At);

  Value *Factor = Builder.getInt64(Loop.Jam), *One = Builder.getInt64(1);
  Value *Trips = Builder.CreateNSWAdd(Builder.CreateNSWSub(Last, First), One);
  // With no trips at all, Rest lies between Last + 1 and First.
  Value *Rest = Builder.CreateNSWSub(Builder.CreateNSWAdd(Last, One),
                                     Builder.CreateSRem(Trips, Factor));
  Position Blocks = At, Left = At;
  Blocks.Jams.push_back({Loop.depth(), Loop.Jam, Loop.Skew});
  Left.MayJam = false;
  Left.Rare = true;
  Run(First, Builder.CreateNSWSub(Rest, Factor), Loop.Jam, Blocks);
  Run(Rest, Last, 1, Left);
}

void Generator::emitLoop(const TreeNode &Loop, const Position &At) {
  if (llvm::Loop *Origin = Loop.origin(); Origin && !Outlining.first)
    Builder.SetCurrentDebugLocation(Origin->getStartLoc());
  if (Loop.Parallel)
    return emitParallel(Loop, At);
  int64_t Lead = 0, Tail = 0;
  if (Loop.Innermost && Tree.Regular && !At.Short) {
    const InnerLoop &Plan = Tree.planOf(Loop, At.Jams);
    Lead = Plan.Lead;
    Tail = Plan.Tail;
  }
  unsigned Skew = Loop.Innermost && !At.Jams.empty() ? At.Jams.front().Skew : 0;
  auto Varies = [&](const isl::ast_expr &Bound) {
    return Skew || any_of(At.Jams, [&](const JammedLoop &Jam) {
             return mentions(Bound, At.Loops[Jam.Depth]->Iterator);
           });
  };
  auto Min = [&](Value *A, Value *B) {
    return Builder.CreateBinaryIntrinsic(Intrinsic::smin, A, B);
  };
  auto Max = [&](Value *A, Value *B) {
    return Builder.CreateBinaryIntrinsic(Intrinsic::smax, A, B);
  };
  auto Plus = [&](Value *A, int64_t B) {
    return B ? Builder.CreateNSWAdd(A, Builder.getInt64(B)) : A;
  };

  // The range common to all lanes, in the counter of the first.
  Value *First = nullptr, *Last = nullptr;
  bool VariesFirst = Varies(Loop.Lower), VariesLast = Varies(Loop.Upper);
  for (const Lane &Shift : lanesOf(At.Jams, Loop.depth() + 1, Loop.Innermost)) {
    bind(At, Shift);
    auto [From, To] = boundsOf(Loop);
    if (!First || VariesFirst)
      First = First ? Max(First, Plus(From, -Shift.back())) : From;
    if (!Last || VariesLast)
      Last = Last ? Min(Last, Plus(To, -Shift.back())) : To;
    if (!VariesFirst && !VariesLast)
      break;
  }
  First = Plus(First, Lead);
  Last = Plus(Last, -Tail);

  auto EmitEdge = [&](bool Before) {
    forEachLane(At, [&](Position One) {
      One.Short = Loop.Innermost;
      bind(One, Lane(One.Loops.size()));
      auto [From, To] = boundsOf(Loop);
      Value *Edge = Before ? Min(Plus(First, -1), Last) : Plus(Last, 1);
      if (Skew)
        Edge = Builder.CreateNSWSub(
            Edge, Builder.CreateNSWMul(One.RolledLanes[At.Jams.front().Depth],
                                       Builder.getInt64(Skew)));
      emitRange(Loop, One, Before ? From : Max(From, Edge), Before ? Edge : To);
      One.Short = false;
      if (!Before && Loop.partsLanes(At.Jams))
        for (const auto &Next : Loop.followers())
          emit(*Next, One);
    });
  };
  if (VariesFirst || Lead)
    EmitEdge(true);
  emitRange(Loop, At, First, Last);
  if (VariesLast || Tail || Loop.partsLanes(At.Jams))
    EmitEdge(false);
}

/// The values from before the SCoP that the scalar writes of \p Stmt need.
SmallVector<Value *> Generator::writtenFromOutside(ScopStmt &Stmt) {
  SetVector<Value *> Written;
  for (MemoryAccess *MA : Stmt)
    if (MA->isWrite() && MA->isOriginalAnyPHIKind())
      Written.insert_range(make_second_range(MA->getIncoming()));
    else if (MA->isWrite() && MA->isOriginalValueKind())
      Written.insert(MA->getAccessValue());
  for (Value *Each : to_vector(Written))
    if (SE.isSCEVable(Each->getType()))
      findValues(SE.getSCEVAtScope(Each, Stmt.getSurroundingLoop()), SE,
                 Written);
  SmallVector<Value *> Result;
  for (Value *Each : Written) {
    auto *Inst = dyn_cast<Instruction>(Each);
    if (Value *Copy = ValueMap.lookup(Each))
      Result.push_back(Copy);
    else if (Inst ? !S.contains(Inst) : isa<Argument>(Each))
      Result.push_back(Each);
  }
  return Result;
}

void Generator::emitParallel(const TreeNode &Loop, const Position &At) {
  bind(At, Lane(At.Loops.size()));
  DebugLoc Outside = Builder.getCurrentDebugLocation();
  // Polly hands a worker the operands of instructions and all of IDToValue. It
  // overlooks a value that a statement only writes to a scalar.
  auto Known = IDToValue;
  SmallVector<isl::id> Names;
  for (const TreeNode *Statement : Loop.Statements)
    for (Value *Needed : writtenFromOutside(*Statement->Place.Facts->Stmt)) {
      Names.push_back(isl::id::alloc(S.getIslCtx(), "written", Needed));
      IDToValue[Names.back().get()] = Needed;
    }
  Outlining = {&Loop, &At};
  createForParallel(Loop.Ast.copy());
  IDToValue = Known;
  Outlining = {};
  Builder.SetCurrentDebugLocation(Outside);
}

isl::union_map Generator::getScheduleForAstNode(const isl::ast_node &) {
  isl::union_map Schedule = isl::union_map::empty(S.getIslCtx());
  for (const TreeNode *Statement : Outlining.first->Statements)
    Schedule = Schedule.unite(Statement->Build.get_schedule());
  return Schedule;
}

void Generator::resume(isl_ast_node *Node) {
  isl_ast_node_free(Node);
  Builder.SetCurrentDebugLocation({});
  Position Inside = enter(*Outlining.second, *Outlining.first, nullptr);
  for (auto [Loop, Counter] : zip(Inside.Loops, Inside.Counters))
    Counter = IDToValue[Loop->Iterator.get()];
  // No thread writes a scalar, and a copy of its own can become a register.
  for (const TreeNode *Statement : Outlining.first->Statements)
    for (const AccessFacts &Access : Statement->Place.Facts->Accesses)
      if (!Access.Array->isArrayKind()) {
        Type *Ty = Access.Array->getElementType();
        AllocaInst *Own = allocate(Ty, 1, "polly.private");
        Builder.CreateStore(
            Builder.CreateLoad(Ty, BlockGen.getOrCreateAlloca(Access.Array)),
            Own);
        ValueMap[&*ScalarMap[Access.Array]] = Own;
      }
  emit(*Outlining.first->Children.front(), Inside);
}

void Generator::emit(const TreeNode &Node, const Position &At,
                     std::optional<unsigned> OnlyLane) {
  switch (Node.Kind) {
  case TreeNode::Block:
    for (const auto &Child : Node.Children) {
      emit(*Child, At, OnlyLane);
      if (Child->partsLanes(At.Jams))
        break;
    }
    return;
  case TreeNode::If:
    return emitIf(Node, At, OnlyLane);
  case TreeNode::Loop:
    return emitLoop(Node, At);
  case TreeNode::Statement:
    for (unsigned Index = 0, Count = lanesAt(At).size(); Index < Count; ++Index)
      if (!OnlyLane || OnlyLane == Index)
        emitStatement(Node, At, Index);
  }
}

} // namespace pollyforward
