//===- Original.cpp - The price of a nest as LLVM would compile it --------===//

#include "polly-ext/Analysis/ProgramOrder.h"
#include "polly-ext/Cost/Estimator.h"
#include "polly-ext/Model/Environment.h"

namespace pollyforward {

/// LLVM vectorises a value carried from the previous iteration only if it can
/// move the value's users behind its new definition, and it moves no store.
static bool carriesValuePastStore(const Loop &L) {
  for (PHINode &Phi : L.getHeader()->phis())
    for (Value *Incoming : Phi.incoming_values()) {
      auto *Next = dyn_cast<Instruction>(Incoming);
      if (!Next || Next->getParent() != L.getHeader())
        continue;
      SmallPtrSet<Value *, 8> Users{&Phi};
      bool Stored = false;
      for (Instruction &Inst :
           make_range(L.getHeader()->getFirstNonPHIIt(),
                      isa<PHINode>(Next) ? L.getHeader()->getFirstNonPHIIt()
                                         : std::next(Next->getIterator())))
        if (any_of(Inst.operand_values(),
                   [&](Value *V) { return Users.contains(V); })) {
          Users.insert(&Inst);
          Stored |= Inst.mayWriteToMemory();
        }
      if (Stored && !Users.contains(Next))
        return true;
    }
  return false;
}

/// A sum that is still loaded in each iteration is one that LLVM could not move
/// to a register, as another store may change it. It is no reduction then.
static bool reloadsSum(const Loop &L) {
  SmallPtrSet<Value *, 8> Loaded, Stored;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &Inst : *BB)
      if (Value *Address = getLoadStorePointerOperand(&Inst))
        (isa<LoadInst>(Inst) ? Loaded : Stored).insert(Address);
  return Stored.size() > 1 && any_of(Stored, [&](Value *Address) {
           return Loaded.contains(Address) && L.isLoopInvariant(Address);
         });
}

double cyclesAsWritten(Model &M) {
  auto Price = std::make_shared<NestPrice>();
  double Total = 0;
  MapVector<Loop *, std::vector<Site>> Bodies;
  ProgramOrder Order = M.order();
  // LLVM deletes a loop that is left without statements.
  auto IsInnermost = [&](const Loop *L) {
    return none_of(Order.statements(), [&](const ScopStmt *Stmt) {
      return Stmt->getSurroundingLoop() != L &&
             L->contains(Stmt->getSurroundingLoop());
    });
  };
  for (ScopStmt *Stmt : Order.statements()) {
    const StatementFacts &Facts = M.facts(Stmt);
    Loop *L = Stmt->getSurroundingLoop();
    if (!Facts.depth() || !IsInnermost(L)) {
      Price->Parts.emplace_back(Facts, 1).Cycles =
          cyclesOutsideInnerLoop(Facts);
      Total += Facts.Instances * Price->Parts.back().Cycles;
      continue;
    }
    Bodies[L].push_back(Site::place(Facts, variables(Facts.depth())));
    Bodies[L].back().Conditional =
        L->getLoopLatch() &&
        !M.S.getDT()->dominates(Stmt->getEntryBlock(), L->getLoopLatch());
  }
  for (auto &[L, Sites] : Bodies) {
    InnerLoop Body(M, to_vector_of<const Site *>(make_pointer_range(Sites)),
                   Sites.front().Facts->depth());
    Body.findConflicts();
    const Site &Busiest = *max_element(Sites, [](const Site &A, const Site &B) {
      return A.Facts->Instances < B.Facts->Instances;
    });
    Price->Parts.emplace_back(*Busiest.Facts, 1).Loop =
        CostEstimator::planAsWritten(Body, !carriesValuePastStore(*L) &&
                                               !reloadsSum(*L));
    Total += Body.Cycles * Body.instances();
  }
  M.Env->AsWritten = std::move(Price);
  return Total;
}

} // namespace pollyforward
