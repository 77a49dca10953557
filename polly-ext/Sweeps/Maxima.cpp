//===- Maxima.cpp - Running maxima beside a recurrence --------------------===//
//
// The best score of an alignment passes through every cell in turn, so no two
// rows can run together. If it loads each cell right after its store, it is a
// statement of its own, which can follow the table in a nest of its own. No
// operation changes its operands or its turn.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Sweeps/Maxima.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Sweeps/Stage.h"
#include "polly-ext/Sweeps/Trial.h"

namespace pollyforward::sweeps {

/// The instructions of \p Body that its stores and its branch need, in this
/// iteration or a later one.
static SetVector<Instruction *> fillingSlice(BasicBlock &Body) {
  SetVector<Instruction *> Slice;
  for (Instruction &Inst : Body)
    if (Inst.mayReadOrWriteMemory() || Inst.mayHaveSideEffects() ||
        Inst.isTerminator())
      Slice.insert(&Inst);
  for (unsigned Next = 0; Next < Slice.size(); ++Next)
    for (Value *Operand : Slice[Next]->operand_values())
      if (auto *Def = dyn_cast<Instruction>(Operand);
          Def && Def->getParent() == &Body)
        Slice.insert(Def);
  return Slice;
}

/// Whether a cell needs the one before it, from a register or from memory.
static bool recurs(const Loop &L, ArrayRef<Instruction *> Slice,
                   ScalarEvolution &SE) {
  return any_of(Slice, [&](Instruction *Inst) {
    if (isa<PHINode>(Inst))
      return !SE.isSCEVable(Inst->getType()) ||
             !isa<SCEVAddRecExpr>(SE.getSCEV(Inst));
    auto *Walk = isa<LoadInst>(Inst)
                     ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Inst->getOperand(0)))
                     : nullptr;
    return Walk && Walk->getLoop() == &L &&
           any_of(Slice, [&](Instruction *Store) {
             return isa<StoreInst>(Store) && SE.getSCEV(Store->getOperand(1)) ==
                                                 Walk->getPostIncExpr(SE);
           });
  });
}

static bool separate(Loop &L, ScalarEvolution &SE) {
  BasicBlock &Body = *L.getHeader();
  SetVector<Instruction *> Slice = fillingSlice(Body);
  auto Rest =
      filter_to_vector(make_pointer_range(Body), [&](Instruction *Inst) {
        return !Slice.contains(Inst);
      });
  if (none_of(Rest, IsaPred<PHINode>) || !recurs(L, Slice.getArrayRef(), SE))
    return false;
  erase_if(Rest, IsaPred<PHINode>);
  auto Feeds = [&](Use &U) { return is_contained(Rest, U.getUser()); };
  auto Found = find_if(Body, [&](Instruction &Inst) {
    auto *Store = dyn_cast<StoreInst>(&Inst);
    return Store && Store->isSimple() &&
           isa<Instruction>(Store->getValueOperand()) &&
           Store->getValueOperand()->getType()->isIntegerTy() &&
           any_of(Store->getValueOperand()->uses(), Feeds);
  });
  if (Found == Body.end())
    return false;
  auto *Store = cast<StoreInst>(&*Found);
  Value *Cell = Store->getValueOperand();
  IRBuilder<> Builder(Store->getNextNode());
  Builder.SetCurrentDebugLocation(Store->getDebugLoc());
  LoadInst *Reloaded = Builder.CreateAlignedLoad(
      Cell->getType(), Store->getPointerOperand(), Store->getAlign());
  Reloaded->setAAMetadata(Store->getAAMetadata());
  Cell->replaceUsesWithIf(Reloaded, Feeds);
  for (Instruction *Inst : Rest)
    Inst->moveBefore(Body.getTerminator()->getIterator());
  SE.forgetLoop(&L);
  return true;
}

bool separateMaxima(FunctionState &State) {
  bool Changed = false;
  for (Loop *L : State.LI.getLoopsInPreorder())
    if (L->getNumBlocks() == 1 && !L->isOutermost())
      Changed |= separate(*L, State.SE);
  return Changed;
}

/// Whether the statement writes an array that it reads elsewhere.
static bool fillsTable(const StatementFacts *Facts) {
  return Facts->depth() > 1 && any_of(Facts->Paths, [&](const DataPath &Path) {
           const AccessFacts &Read = Facts->Accesses[Path.Read];
           const AccessFacts &Write = Facts->Accesses[Path.Write];
           return Read.Array == Write.Array &&
                  Read.Subscripts != Write.Subscripts;
         });
}

void distributeMaxima(Model &M) {
  auto WritesScalar = [](const StatementFacts *Facts) {
    return Facts->depth() && any_of(Facts->Accesses, [](const AccessFacts &A) {
             return A.MA->isWrite() && !A.Array->isArrayKind();
           });
  };
  if (!countScalarWritesInLoops(M.S) ||
      none_of(M.S, [&](ScopStmt &Stmt) { return fillsTable(&M.facts(&Stmt)); }))
    return;
  for (ScopStmt &Stmt : M.S)
    M.facts(&Stmt);
  std::vector<Stage> Stages;
  SmallVector<Loop *> Divided;
  {
    Budget Limit(M.S.getIslCtx(), options::stepBudget());
    OpenEdges Open(M);
    for (const Stage &Nest : readSchedule(M)) {
      // With all that depends on them, so that no dependence runs backwards.
      SetVector<const StatementFacts *> Later;
      Later.insert_range(make_filter_range(Nest.Statements, WritesScalar));
      for (unsigned Next = 0; Next < Later.size(); ++Next)
        for (const Edge &E : Open.list())
          if (E.From == Later[Next] && Nest.has(E.To))
            Later.insert(E.To);
      auto Follows = [&](const StatementFacts *F) { return Later.contains(F); };
      if (Later.empty() || none_of(Nest.Statements, [&](auto *Facts) {
            return fillsTable(Facts) && !Follows(Facts);
          })) {
        Stages.push_back(Nest);
        continue;
      }
      Stages.push_back(Nest.only(std::not_fn(Follows)));
      Stages.push_back(Nest.only(Follows));
      Divided.push_back(Nest.origin());
    }
    if (Limit.exceeded())
      return;
  }
  if (!Divided.empty() && counterAllows(ActionKind::Distribute) &&
      adoptIfFaster(M, toSchedule(Stages)))
    for (Loop *L : Divided)
      M.Log.record(ForwardingAction::onLoop(ActionKind::Distribute, L));
}

} // namespace pollyforward::sweeps
