//===- Model.cpp - A SCoP, and what our steps know beside it --------------===//

#include "polly-ext/Analysis/Model.h"
#include "polly-ext/Model/Environment.h"

namespace pollyforward {

Model::Model(Scop &S, const Pipeline &Steps, Journal &Log,
             const TargetTransformInfo &TTI, bool Forced)
    : S(S), Steps(Steps), Log(Log), Target(TTI), Forced(Forced),
      Params(S.getFullParamSpace()), Env(std::make_shared<Environment>()),
      Check(isl::set::universe(Params)), Known(Check) {
  for (ScopStmt &Stmt : S)
    for (MemoryAccess *MA : Stmt) {
      if (!MA->isOriginalArrayKind())
        continue;
      Instruction *Inst = MA->getAccessInstruction();
      const ScopArrayInfo *Array = MA->getOriginalScopArrayInfo();
      Align Claimed = commonAlignment(isa<LoadInst, StoreInst>(Inst)
                                          ? getLoadStoreAlignment(Inst)
                                          : Align(),
                                      Array->getElemSizeInBytes());
      Align &Least = Alignments.try_emplace(Array, Claimed).first->second;
      Least = std::min(Least, Claimed);
    }
}

Align Model::alignmentOf(const ScopArrayInfo *Array) const {
  if (auto Found = Alignments.find(Array); Found != Alignments.end())
    return Found->second;
  // A new array, which may come from malloc.
  return std::min(Align(8), S.getFunction().getDataLayout().getABITypeAlign(
                                Array->getElementType()));
}

const StatementFacts &Model::facts(ScopStmt *Stmt) {
  if (auto Found = Facts.find(Stmt); Found != Facts.end())
    return *Found->second;
  auto IsBorder = [&](ScopStmt &Each) {
    return !Each.isCopyStmt() && Env->Borders.contains(Each.getEntryBlock());
  };
  auto New = std::make_unique<StatementFacts>(*Stmt, Params);
  // A border's own domain says little; it is a small part of its loops.
  for (ScopStmt &Interior : S)
    if (IsBorder(*Stmt) && !IsBorder(Interior) && !Interior.isCopyStmt() &&
        Interior.getSurroundingLoop() == Stmt->getSurroundingLoop()) {
      constexpr double BorderShare = 0.01;
      const StatementFacts &Whole = facts(&Interior);
      if (Whole.Instances * BorderShare >= New->Instances)
        continue;
      New->Counts = Whole.Counts;
      New->Trips = Whole.Trips;
      New->Instances = Whole.Instances * BorderShare;
      New->Density = Whole.Density * BorderShare;
    }
  return *(Facts[Stmt] = std::move(New));
}

} // namespace pollyforward
