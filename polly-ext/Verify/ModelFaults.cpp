//===- ModelFaults.cpp - Where Polly's model is not the code --------------===//

#include "polly-ext/Verify/ModelFaults.h"
#include "polly-ext/Shapes/Shapes.h"

namespace pollyforward {

bool keepsAccessOrder(Scop &S) {
  struct Latest {
    Instruction *Access = nullptr, *Write = nullptr;
  };
  DenseMap<std::pair<BasicBlock *, const ScopArrayInfo *>, Latest> Seen;
  for (ScopStmt &Stmt : S)
    for (MemoryAccess *MA : Stmt) {
      if (!Stmt.isBlockStmt() || !MA->isOriginalArrayKind())
        continue;
      Instruction *Inst = MA->getAccessInstruction();
      Latest &Last = Seen[{Inst->getParent(), MA->getOriginalScopArrayInfo()}];
      auto Precedes = [&](Instruction *Other) {
        return Other && Inst->comesBefore(Other);
      };
      if (Precedes(MA->isWrite() ? Last.Access : Last.Write))
        return false;
      if (!Precedes(Last.Access))
        Last.Access = Inst;
      if (MA->isWrite())
        Last.Write = Inst;
    }
  return true;
}

bool keepsAddresses(Scop &S) {
  for (auto &[MA, Relation] : allAccesses(S)) {
    const ScopArrayInfo *Array = MA->getLatestScopArrayInfo();
    unsigned Dims = Array->getNumberOfDimensions();
    auto *Row = Dims > 1
                    ? dyn_cast<SCEVMulExpr>(Array->getDimensionSize(Dims - 1))
                    : nullptr;
    if (!Row || !isa<SCEVConstant>(Row->getOperand(0)) || !MA->isAffine() ||
        MA->getNumSubscripts() < 2)
      continue;
    const SCEV *Column = MA->getSubscript(MA->getNumSubscripts() - 1);
    // { Stmt[] }
    isl::set Negative = isl::manage(isl_pw_aff_pos_set(
        S.getPwAffOnly(Column, MA->getAccessInstruction()->getParent())
            .neg()
            .release()));
    isl::set Runs = Relation.domain().reset_tuple_id();
    if (!Negative.space().has_equal_tuples(Runs.space()).is_true() ||
        !provedEmpty(Negative.intersect(Runs)))
      return false;
  }
  return true;
}

} // namespace pollyforward
