//===- Calculator.h - Exact arithmetic at run time --------------*- C++ -*-===//
//
// Polynomials are computed in 64 bits. Where the widths of the operands do not
// rule out an overflow, the code tests for one.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_LIFT_CALCULATOR_H
#define POLLY_EXT_LIFT_CALCULATOR_H

#include "polly-ext/Lift/Algebra.h"

namespace pollyforward {

/// The model's parameters are tested on entry to be at most 2 to this power.
constexpr unsigned ParameterBits = 40;

/// A 64-bit value whose magnitude is at most 2 to the power Bits.
struct Number {
  Value *V = nullptr;
  unsigned Bits = 63;
};

/// The conjunction or disjunction \p T, from what \p Emit gives for each part.
Value *combineParts(IRBuilderBase &Builder, const Test &T,
                    function_ref<Value *(const Test &)> Emit);

/// All that it emits must dominate what it emits later.
class Calculator {
public:
  /// \p Fetch gives an input or a content, sign-extended to 64 bits.
  Calculator(IRBuilderBase &Builder, const Algebra &Symbols,
             std::function<Value *(unsigned)> Fetch)
      : Builder(Builder), Symbols(Symbols), Fetch(std::move(Fetch)),
        Exact(Builder.getTrue()) {}

  Number constant(int64_t Value);
  Number add(Number A, Number B) { return apply(Instruction::Add, A, B); }
  Number subtract(Number A, Number B) { return apply(Instruction::Sub, A, B); }
  Number multiply(Number A, Number B) { return apply(Instruction::Mul, A, B); }
  /// Rounds down. A divisor below 1 gives no meaningful result, and no trap.
  Number divide(Number A, Number B);
  Number least(Number A, Number B);
  Number greatest(Number A, Number B);
  Number select(Value *Condition, Number A, Number B);
  Value *atMost(Number A, Number B) { return Builder.CreateICmpSLE(A.V, B.V); }

  /// These must not vary.
  Number evaluate(const Polynomial &P);
  Value *evaluate(const Test &T);
  /// Conditions come out as i1.
  Number evaluate(const isl::ast_expr &Expr,
                  function_ref<Number(isl::id)> Named);

  /// Whether nothing has overflowed since the last call.
  Value *wasExact() { return std::exchange(Exact, Builder.getTrue()); }

private:
  Number apply(Instruction::BinaryOps Opcode, Number A, Number B);
  Number symbol(unsigned Index);

  IRBuilderBase &Builder;
  const Algebra &Symbols;
  std::function<Value *(unsigned)> Fetch;
  Value *Exact;
  std::map<Polynomial, Number> Known;
};

} // namespace pollyforward

#endif
