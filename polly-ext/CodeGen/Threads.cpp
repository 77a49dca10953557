//===- Threads.cpp - Emitting a loop that runs on several threads ---------===//
//
// Polly outlines the loop, and comes back to us for its body.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/Generator.h"
#include "polly-ext/CodeGen/Guard.h"
#include "polly-ext/Model/Library.h"
#include "polly-ext/Plan/Plan.h"
#include "polly/Support/SCEVValidator.h"

namespace pollyforward {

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

static SetVector<const ScopArrayInfo *> scalarsIn(const TreeNode &Loop) {
  SetVector<const ScopArrayInfo *> Scalars;
  for (const TreeNode *Statement : Loop.Statements)
    for (const AccessFacts &Access : Statement->Place.Facts->Accesses)
      if (!Access.Array->isArrayKind())
        Scalars.insert(Access.Array);
  return Scalars;
}

AllocaInst *Generator::copyOf(Value *Slot, Type *Ty) {
  AllocaInst *Copy = allocate(Ty, 1, "polly.private");
  Builder.CreateStore(Builder.CreateLoad(Ty, Slot), Copy);
  return Copy;
}

/// for (Share = 0; Share < Shares; ++Share)
static isl::ast_node loopOver(const isl::id &Share, const isl::id &Shares) {
  isl::map Each(Share.ctx(), "[n] -> { Share[s] -> [s] : 0 <= s < n }");
  Each = isl::manage(
      isl_map_set_dim_id(Each.release(), isl_dim_param, 0, Shares.copy()));
  return isl::manage(
             isl_ast_build_set_iterators(isl::ast_build(Share.ctx()).release(),
                                         isl_id_list_from_id(Share.copy())))
      .node_from_schedule_map(Each);
}

/// Polly gets a loop over the shares, and computes none of the plan's bounds.
void Generator::outline(const TreeNode &Loop, Value *Shares, const Position &At,
                        ShareBody Body) {
  DebugLoc Outside = Builder.getCurrentDebugLocation();
  auto Known = IDToValue;
  // Never a constant, so that it has a name.
  Shared Count = publish(Builder.Insert(new FreezeInst(Shares)));
  isl::id Share = isl::id::alloc(S.getIslCtx(), "share", this);
  // Those of earlier loops may be from a branch that does not lead here. Loops
  // of different depths may have one name.
  for (const TreeNode *Other : Tree.AllLoops)
    IDToValue.erase(Other->Iterator.get());
  bind(At, Lane(At.Loops.size()));
  // Storage that no worker sees can become a register.
  for (const ScratchLayout &Layout : Tree.Layouts)
    if (Layout.fitsStack() && isPerThread(Layout))
      IDToValue.erase(Storage[&Layout].Base.Name.get());
  MapVector<const ScopArrayInfo *, AllocaInst *> Slots;
  for (const ScopArrayInfo *Array : scalarsIn(Loop)) {
    Value *Old = BlockGen.getOrCreateAlloca(Array);
    Slots[Array] = ScalarMap[Array];
    ScalarMap[Array] = copyOf(Old, Array->getElementType());
  }
  // Polly hands a worker the operands of instructions and all of IDToValue. It
  // overlooks a value that a statement only writes to a scalar.
  SmallVector<isl::id> Names;
  for (const TreeNode *Statement : Loop.Statements)
    for (Value *Needed : writtenFromOutside(*Statement->Place.Facts->Stmt)) {
      Names.push_back(isl::id::alloc(S.getIslCtx(), "written", Needed));
      IDToValue[Names.back().get()] = Needed;
    }
  auto RunShare = [&](const Position &Inside) {
    Body(Inside, IDToValue[Share.get()], fetch(Count));
  };
  Worker = {&Loop, &At, RunShare};
  PerThread.clear();
  keepingErrno(Builder, [&] {
    createForParallel(loopOver(Share, Count.Name).release());
  });
  for (auto [Array, Slot] : Slots)
    ScalarMap[Array] = Slot;
  IDToValue = Known;
  bind(At, Lane(At.Loops.size()));
  Worker = {};
  Builder.SetCurrentDebugLocation(Outside);
}

void Generator::emitParallel(const PlanNode &Threads, const Position &At) {
  const TreeNode &Loop = *Threads.Source;
  bind(At, Lane(At.Loops.size()));
  Value *First = evaluate(Loop.Lower), *Step = Builder.getInt64(Loop.Step);
  Value *Length =
      Builder.CreateAdd(Builder.CreateSub(evaluate(Loop.Upper), First),
                        Builder.getInt64(Loop.Step - Loop.Exclusive));
  auto Known = IDToValue;
  Shared Start = publish(First);
  auto RunOne = [&](const Position &Inside, Value *Index, Value *) {
    Value *Counter =
        Builder.CreateNSWAdd(fetch(Start), Builder.CreateNSWMul(Index, Step));
    IDToValue[Loop.Iterator.get()] = Counter;
    emit(Threads.Children.front(), Inside.enter(Loop, Counter));
  };
  outline(Loop, Builder.CreateSDiv(Length, Step), At, RunOne);
  IDToValue = Known;
}

isl::union_map Generator::getScheduleForAstNode(const isl::ast_node &) {
  isl::union_map Schedule = isl::union_map::empty(S.getIslCtx());
  for (const TreeNode *Statement : Worker.Loop->Statements)
    Schedule = Schedule.unite(Statement->Build.get_schedule());
  return Schedule;
}

void Generator::resume(isl_ast_node *Node) {
  isl_ast_node_free(Node);
  Builder.SetCurrentDebugLocation({});
  Position Inside = *Worker.At;
  for (auto [Loop, Counter] : zip(Inside.Loops, Inside.Counters))
    Counter = IDToValue[Loop->Iterator.get()];
  // No thread writes a scalar, and a copy of its own can become a register.
  for (const ScopArrayInfo *Array : scalarsIn(*Worker.Loop))
    ValueMap[&*ScalarMap[Array]] =
        copyOf(BlockGen.getOrCreateAlloca(Array), Array->getElementType());
  Worker.Body(Inside);
}

} // namespace pollyforward
