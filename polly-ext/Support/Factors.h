//===- Factors.h - What an address multiplies by ----------------*- C++ -*-===//
//
// Loops that start at the diagonal step by one more than a row, and that is all
// that their evolutions show. Either length gives the same addresses, but only
// the true one the source's subscripts. The instructions still have it.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_SUPPORT_FACTORS_H
#define POLLY_EXT_SUPPORT_FACTORS_H

#include "polly-ext/Support/Common.h"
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

} // namespace pollyforward

#endif
