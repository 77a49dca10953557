//===- Prepare.cpp - What the IR edits share ------------------------------===//

#include "polly-ext/Prepare/Prepare.h"
#include "polly-ext/Prepare/Expansion.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

namespace pollyforward {

constexpr unsigned MaxRebuildDepth = 8;

FunctionState::FunctionState(Function &F, FunctionAnalysisManager &FAM,
                             Journal &Log)
    : F(F), Log(Log), DT(FAM.getResult<DominatorTreeAnalysis>(F)),
      LI(FAM.getResult<LoopAnalysis>(F)),
      SE(FAM.getResult<ScalarEvolutionAnalysis>(F)),
      AA(FAM.getResult<AAManager>(F)) {}

SmallVector<BasicBlock *> FunctionState::blocksInLoops() const {
  SmallVector<BasicBlock *> Blocks;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    if (LI.getLoopFor(BB))
      Blocks.push_back(BB);
  return Blocks;
}

Value *FunctionState::rebuild(Value *V, Instruction *At,
                              DenseMap<Value *, Value *> &Known,
                              unsigned Depth) const {
  if (auto Found = Known.find(V); Found != Known.end())
    return Found->second;
  auto *Inst = dyn_cast<Instruction>(V);
  if (!Inst)
    return V;
  Value *AsItIs = DT.dominates(Inst, At) ? V : nullptr;
  if (Depth == MaxRebuildDepth || isa<PHINode, FreezeInst>(Inst) ||
      Inst->mayReadOrWriteMemory() ||
      !isSafeToSpeculativelyExecuteWithVariableReplaced(Inst))
    return AsItIs;
  SmallVector<Value *, 4> Operands;
  for (Value *Operand : Inst->operand_values())
    Operands.push_back(rebuild(Operand, At, Known, Depth + 1));
  if (is_contained(Operands, nullptr) ||
      (AsItIs && equal(Operands, Inst->operand_values())))
    return Known[V] = AsItIs;
  Instruction *Copy = Inst->clone();
  for (auto [Index, Operand] : enumerate(Operands))
    Copy->setOperand(Index, Operand);
  Copy->dropUBImplyingAttrsAndMetadata();
  Copy->insertBefore(At->getIterator());
  return Known[V] = Copy;
}

Value *FunctionState::expand(Value *V, Instruction *At) const {
  const SCEV *Expr = SE.getSCEV(V);
  SCEVExpander Expander(SE, "polly.address", false);
  bool Available = !SCEVExprContains(Expr, [&](const SCEV *Part) {
    if (auto *Walk = dyn_cast<SCEVAddRecExpr>(Part))
      return !Walk->getLoop()->contains(At);
    auto *Unknown = dyn_cast<SCEVUnknown>(Part);
    return Unknown && !DT.dominates(Unknown->getValue(), At);
  });
  return Available && mayExpand(Expr, Expander)
             ? Expander.expandCodeFor(Expr, V->getType(), At)
             : nullptr;
}

bool FunctionState::isAffineCondition(Value *Condition, const Loop &L) const {
  using namespace PatternMatch;
  Value *Left = nullptr, *Right = nullptr;
  if (match(Condition, m_LogicalOp(m_Value(Left), m_Value(Right))))
    return isa<ICmpInst>(Right) && isAffineCondition(Right, L) &&
           isAffineCondition(Left, L);
  auto *Compare = dyn_cast<ICmpInst>(Condition);
  if (!Compare || !SE.isSCEVable(Compare->getOperand(0)->getType()))
    return false;
  return none_of(Compare->operand_values(), [&](Value *Side) {
    return SCEVExprContains(SE.getSCEV(Side), [&](const SCEV *Part) {
      return isa<SCEVUnknown>(Part) &&
             !SE.isLoopInvariant(Part, L.getOutermostLoop());
    });
  });
}

} // namespace pollyforward
