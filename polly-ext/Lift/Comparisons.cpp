//===- Comparisons.cpp - Conditions as tests of polynomials ---------------===//

#include "polly-ext/Lift/Reader.h"
#include "llvm/IR/PatternMatch.h"

namespace pollyforward {

using namespace PatternMatch;

constexpr unsigned MaxConditionDepth = 6;

std::optional<Condition> Reader::compare(ICmpInst &Compare, BasicBlock *BB,
                                         bool Plain) {
  std::optional<Term> Left = numberAt(Compare.getOperand(0), BB, true);
  std::optional<Term> Right = numberAt(Compare.getOperand(1), BB, true);
  if (!Left || !Right || widthOf(Compare.getOperand(0)) == 1)
    return std::nullopt;
  Condition Result;
  Result.add(*Left);
  Result.add(*Right);
  Polynomial X = Left->P, Y = Right->P;
  CmpInst::Predicate Order = Compare.getPredicate();
  if (Compare.isEquality()) {
    Result.Holds = Order == CmpInst::ICMP_EQ ? equality(X, Y) : !equality(X, Y);
    return Result;
  }
  // Y is to be the side that is less likely to be negative.
  if (asConstant(X) || (!Symbols.varies(X) && Symbols.varies(Y))) {
    std::swap(X, Y);
    Order = CmpInst::getSwappedPredicate(Order);
  }
  bool Negated = ICmpInst::isGT(Order) || ICmpInst::isGE(Order);
  bool Strict = ICmpInst::isLT(Order) || ICmpInst::isGE(Order);
  Test Below = atLeast(Y + -static_cast<int64_t>(Strict), X);
  if (Compare.isUnsigned() && !Compare.hasSameSign()) {
    // A negative number is a large one.
    if (asConstant(Y).value_or(0) < 0) {
      Below = either(atLeast(X), Below);
    } else if (Plain || Compare.getOperand(0)->getType()->isPointerTy()) {
      Result.need(both(atLeast(X), atLeast(Y)));
    } else {
      Result.need(atLeast(Y));
      Below = both(atLeast(X), Below);
    }
  }
  Result.Holds = Negated ? !Below : Below;
  return Result;
}

std::optional<Condition> Reader::conditionAt(Value *V, BasicBlock *BB,
                                             bool Plain, unsigned Depth) {
  Condition Result;
  if (auto *Fixed = dyn_cast<ConstantInt>(V)) {
    Result.Holds.Kind = Fixed->isOne() ? Test::All : Test::Any;
    return Result;
  }
  if (!V->getType()->isIntegerTy(1) || Depth > MaxConditionDepth)
    return std::nullopt;
  if (!isInside(V)) {
    Result.Holds = !atLeast(Symbols.input(V));
    return Result;
  }
  auto Part = [&](Value *Operand) {
    return conditionAt(Operand, BB, Plain, Depth + 1);
  };
  Value *A = nullptr, *B = nullptr;
  if (match(V, m_Freeze(m_Value(A)))) {
    // The operand may be poison, and then any answer is right.
    return Part(A);
  }
  if (match(V, m_Not(m_Value(A)))) {
    std::optional<Condition> Inner = Part(A);
    if (Inner)
      Inner->Holds = !Inner->Holds;
    return Inner;
  }
  if (match(V, m_LogicalOp(m_Value(A), m_Value(B)))) {
    std::optional<Condition> Left = Part(A), Right = Part(B);
    if (!Left || !Right)
      return std::nullopt;
    Left->Holds = match(V, m_LogicalAnd()) ? both(Left->Holds, Right->Holds)
                                           : either(Left->Holds, Right->Holds);
    Left->add(*Right);
    return Left;
  }
  if (match(V, m_Trunc(m_Value(A))) && isNumber(A)) {
    Term Bits = valueAt(A, BB);
    Result.add(Bits);
    Result.need(atLeast(Bits.P));
    Result.Holds =
        atLeast(Bits.P + -1, Symbols.quotient(Bits.P, Polynomial(2)) * 2);
  } else if (auto *Compare = dyn_cast<ICmpInst>(V)) {
    std::optional<Condition> Read = compare(*Compare, BB, Plain);
    if (!Read)
      return std::nullopt;
    Result = *Read;
  } else {
    return std::nullopt;
  }
  bool Known = Result.Holds.all(
      [&](const Polynomial &P) { return !Symbols.has(P, Symbol::Data); });
  return Known ? std::optional(Result) : std::nullopt;
}

} // namespace pollyforward
