//===- Reductions.cpp - Reductions that are exact in any order ------------===//
//
// Integer sums, products, extremes and bit operations give the same bits in any
// order. Partial results may then wrap where the source's did not, so the wrap
// flags go.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Model/Reductions.h"
#include "polly-ext/Model/Environment.h"

namespace pollyforward {

bool isExactFold(const Instruction &Inst) {
  return Inst.getType()->isIntegerTy() &&
         (isa<MinMaxIntrinsic>(Inst) || Inst.getOpcode() == Instruction::Sub ||
          (isa<BinaryOperator>(Inst) && Inst.isAssociative() &&
           Inst.isCommutative()));
}

/// Folds of one kind commute; subtracting is adding.
static unsigned kindOf(const Instruction &Fold) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&Fold))
    return Instruction::OtherOpsEnd + Call->getIntrinsicID();
  return Fold.getOpcode() == Instruction::Sub ? Instruction::Add
                                              : Fold.getOpcode();
}

/// The folds from what \p Read gives to what \p Write stores, if nothing else
/// in the statement sees the values on the way.
static SmallVector<Instruction *> findFolds(const MemoryAccess &Read,
                                            MemoryAccess &Write) {
  ScopStmt &Stmt = *Read.getStatement();
  SmallVector<Instruction *> Folds;
  Value *Partial = Read.getAccessValue();
  while (true) {
    if (any_of(Stmt, [&](MemoryAccess *MA) {
          return MA != &Write && MA->isWrite() &&
                 MA->tryGetValueStored() == Partial;
        }))
      return {};
    SmallVector<Use *> Uses;
    for (Instruction *Inst : Stmt.getInstructions())
      for (Use &Operand : Inst->operands())
        if (Operand == Partial && !isa<PHINode>(Inst) &&
            !(Write.isOriginalArrayKind() &&
              Inst == Write.getAccessInstruction() && !Operand.getOperandNo()))
          Uses.push_back(&Operand);
    if (Partial == Write.tryGetValueStored())
      return Uses.empty() ? Folds : SmallVector<Instruction *>();
    auto *Fold =
        Uses.size() == 1 ? cast<Instruction>(Uses.front()->getUser()) : nullptr;
    if (!Fold || !isExactFold(*Fold) ||
        (Fold->getOpcode() == Instruction::Sub &&
         Uses.front()->getOperandNo()) ||
        (!Folds.empty() && kindOf(*Fold) != kindOf(*Folds.front())))
      return {};
    Partial = Folds.emplace_back(Fold);
  }
}

void findExactReductions(Model &M) {
  for (ScopStmt &Stmt : M.S) {
    if (!Stmt.isBlockStmt())
      continue;
    for (MemoryAccess *Write : Stmt) {
      const ScopArrayInfo *Array = Write->getLatestScopArrayInfo();
      auto Both = filter_to_vector(Stmt, [&](MemoryAccess *MA) {
        return MA->getLatestScopArrayInfo() == Array;
      });
      if (!Write->isMustWrite() || !Array->isArrayKind() || Both.size() != 2)
        continue;
      MemoryAccess *Read = Both[Both.front() == Write];
      isl::map Element = touchedElements(Write);
      if (!Read->isRead() || !Read->isAffine() || !Write->isAffine() ||
          !Read->getAccessValue() ||
          Read->getAccessValue()->getType() != Array->getElementType())
        continue;
      SmallVector<Instruction *> Folds = findFolds(*Read, *Write);
      if (Folds.empty() || !Element.is_equal(touchedElements(Read)).is_true() ||
          !Element.is_single_valued().is_true())
        continue;
      for_each(Folds,
               std::mem_fn(&Instruction::dropPoisonGeneratingAnnotations));
      M.Env->Reorderable.insert({&Stmt, Array});
    }
  }
}

} // namespace pollyforward
