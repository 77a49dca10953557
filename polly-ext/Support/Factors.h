//===- Factors.h - What an address multiplies by ----------------*- C++ -*-===//
//
// Loops that start at the diagonal step by one more than a row, and that is all
// that their evolutions show. Either length gives the same addresses, but only
// the true one the source's subscripts. The instructions still have it. Outside
// a triangle the longer row is the safer guess, as the columns need not move.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_SUPPORT_FACTORS_H
#define POLLY_EXT_SUPPORT_FACTORS_H

#include "polly-ext/Support/Common.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Instructions.h"

namespace pollyforward {

inline Value *withoutCast(Value *V) {
  return isa<CastInst>(V) ? cast<CastInst>(V)->getOperand(0) : V;
}

/// Whether \p Address multiplies a counter by something that passes \p Test.
inline bool hasFactor(Value *Address, function_ref<bool(Value *)> Test,
                      unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 5;
  auto *Inst = dyn_cast_or_null<Instruction>(Address);
  if (!isa_and_nonnull<GetElementPtrInst, CastInst, BinaryOperator>(Inst) ||
      Depth == MaxDepth)
    return false;
  if (Inst->getOpcode() != Instruction::Mul)
    return any_of(Inst->operand_values(), [&](Value *Operand) {
      return hasFactor(Operand, Test, Depth + 1);
    });
  return any_of(seq(2), [&](unsigned Side) {
    return isa<PHINode>(withoutCast(Inst->getOperand(Side))) &&
           Test(withoutCast(Inst->getOperand(1 - Side)));
  });
}

/// Whether \p Access lies in a triangle of loops, and multiplies a counter by
/// a row length that passes \p Test.
inline bool showsRow(Instruction &Access, const LoopInfo &LI,
                     ScalarEvolution &SE, function_ref<bool(Value *)> Test) {
  if (!hasFactor(getLoadStorePointerOperand(&Access), Test))
    return false;
  for (Loop *L = LI.getLoopFor(Access.getParent()); L; L = L->getParentLoop())
    if (BasicBlock *Latch = L->getLoopLatch())
      if (const SCEV *Trips = SE.getExitCount(L, Latch);
          !isa<SCEVCouldNotCompute>(Trips) && SE.containsAddRecurrence(Trips))
        return true;
  return false;
}

} // namespace pollyforward

#endif
