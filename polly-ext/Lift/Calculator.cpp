//===- Calculator.cpp - Exact arithmetic at run time ----------------------===//

#include "polly-ext/Lift/Calculator.h"

namespace pollyforward {

Value *combineParts(IRBuilderBase &Builder, const Test &T,
                    function_ref<Value *(const Test &)> Emit) {
  assert(T.Kind != Test::NonNegative);
  Value *Result = Builder.getInt1(T.Kind == Test::All);
  for (const Test &Part : T.Parts)
    Result = T.Kind == Test::All ? Builder.CreateAnd(Emit(Part), Result)
                                 : Builder.CreateOr(Emit(Part), Result);
  return Result;
}

Number Calculator::constant(int64_t Value) {
  return {Builder.getInt64(Value),
          Value ? Log2_64_Ceil(AbsoluteValue(Value)) : 0};
}

Number Calculator::apply(Instruction::BinaryOps Opcode, Number A, Number B) {
  bool Product = Opcode == Instruction::Mul;
  Value *Neutral = Builder.getInt64(Product);
  if (B.V == Neutral || (A.V == Neutral && Opcode != Instruction::Sub))
    return B.V == Neutral ? A : B;
  unsigned Bits = Product ? A.Bits + B.Bits : std::max(A.Bits, B.Bits) + 1;
  if (Bits < 63)
    return {Builder.CreateBinOp(Opcode, A.V, B.V), Bits};
  Intrinsic::ID Checked = Opcode == Instruction::Add
                              ? Intrinsic::sadd_with_overflow
                              : Intrinsic::ssub_with_overflow;
  Value *Both = Builder.CreateBinaryIntrinsic(
      Product ? Intrinsic::smul_with_overflow : Checked, A.V, B.V);
  Exact = Builder.CreateAnd(
      Builder.CreateNot(Builder.CreateExtractValue(Both, 1)), Exact);
  return {Builder.CreateExtractValue(Both, 0), 63};
}

Number Calculator::divide(Number A, Number B) {
  if (auto *Fixed = dyn_cast<ConstantInt>(B.V);
      Fixed && Fixed->getValue().isStrictlyPositive() &&
      Fixed->getValue().isPowerOf2())
    return {Builder.CreateAShr(A.V, Fixed->getValue().logBase2()), A.Bits};
  // For a negative A, that is the complement of ~A / B.
  Value *Sign = Builder.CreateAShr(A.V, 63);
  return {Builder.CreateXor(Builder.CreateUDiv(Builder.CreateXor(A.V, Sign),
                                               greatest(B, constant(1)).V),
                            Sign),
          A.Bits};
}

Number Calculator::least(Number A, Number B) {
  return A.V == B.V ? A : select(atMost(A, B), A, B);
}

Number Calculator::greatest(Number A, Number B) {
  return A.V == B.V ? A : select(atMost(A, B), B, A);
}

Number Calculator::select(Value *Condition, Number A, Number B) {
  if (isa<ConstantInt>(Condition))
    return Condition == Builder.getTrue() ? A : B;
  return {Builder.CreateSelect(Condition, A.V, B.V), std::max(A.Bits, B.Bits)};
}

Number Calculator::symbol(unsigned Index) {
  const Symbol &S = Symbols[Index];
  assert(!S.Varies);
  if (S.Kind == Symbol::Quotient) {
    Number Whole = evaluate(S.A);
    return divide(Whole, evaluate(S.B));
  }
  if (S.Kind != Symbol::Choice)
    return {Fetch(Index), S.isPointer() ? 63 : S.Ty->getIntegerBitWidth() - 1};
  Value *When = evaluate(S.When);
  Number Then = evaluate(S.A);
  return select(When, Then, evaluate(S.B));
}

Number Calculator::evaluate(const Polynomial &P) {
  if (auto Found = Known.find(P); Found != Known.end())
    return Found->second;
  if (std::optional<unsigned> Index = asMultiple(P); Index && P == atom(*Index))
    return Known[P] = symbol(*Index);
  Number Sum = constant(0);
  for (const auto &[Atoms, Factor] : P.Terms) {
    Number Part = constant(1);
    for (unsigned Index : Atoms)
      Part = multiply(Part, evaluate(atom(Index)));
    Sum = Factor == -1 ? subtract(Sum, Part)
                       : add(Sum, multiply(Part, constant(Factor)));
  }
  return Known[P] = Sum;
}

Value *Calculator::evaluate(const Test &T) {
  if (T.Kind == Test::NonNegative) {
    // As a comparison of two sums it rarely needs a test for overflow.
    Polynomial Positive;
    for (const auto &[Atoms, Factor] : T.P.Terms)
      if (Factor > 0 && !Atoms.empty())
        Positive.add(Atoms, Factor);
    if (Positive + constantTerm(T.P) != T.P && Positive.Terms.empty())
      Positive = Polynomial(constantTerm(T.P));
    Number Lower = evaluate(Positive - T.P);
    return atMost(Lower, evaluate(Positive));
  }
  return combineParts(Builder, T,
                      [&](const Test &Part) { return evaluate(Part); });
}

Number Calculator::evaluate(const isl::ast_expr &Expr,
                            function_ref<Number(isl::id)> Named) {
  isl_ast_expr_type Kind = isl_ast_expr_get_type(Expr.get());
  if (Kind == isl_ast_expr_id)
    return Named(Expr.get_id());
  if (Kind != isl_ast_expr_op) {
    std::optional<int64_t> Value = toInteger(Expr.get_val());
    Exact = Value ? Exact : Builder.getFalse();
    return constant(Value.value_or(0));
  }
  auto Args =
      map_to_vector(seq(isl_ast_expr_op_get_n_arg(Expr.get())), [&](int Index) {
        return evaluate(Expr.get_op_arg(Index), Named);
      });
  auto Truth = [&](unsigned Index) {
    Value *V = Args[Index].V;
    return V->getType()->isIntegerTy(1) ? V : Builder.CreateIsNotNull(V);
  };
  auto Compare = [&](CmpInst::Predicate Order) {
    return Number{Builder.CreateICmp(Order, Args[0].V, Args[1].V), 0};
  };
  isl_ast_expr_op_type Op = isl_ast_expr_op_get_type(Expr.get());
  switch (Op) {
  case isl_ast_expr_op_and:
  case isl_ast_expr_op_and_then:
    return {Builder.CreateAnd(Truth(0), Truth(1)), 0};
  case isl_ast_expr_op_or:
  case isl_ast_expr_op_or_else:
    return {Builder.CreateOr(Truth(0), Truth(1)), 0};
  case isl_ast_expr_op_max:
  case isl_ast_expr_op_min:
    for (Number Each : drop_begin(Args))
      Args[0] = Op == isl_ast_expr_op_max ? greatest(Args[0], Each)
                                          : least(Args[0], Each);
    return Args[0];
  case isl_ast_expr_op_minus:
    return subtract(constant(0), Args[0]);
  case isl_ast_expr_op_add:
    return add(Args[0], Args[1]);
  case isl_ast_expr_op_sub:
    return subtract(Args[0], Args[1]);
  case isl_ast_expr_op_mul:
    return multiply(Args[0], Args[1]);
  case isl_ast_expr_op_div:
  case isl_ast_expr_op_fdiv_q:
  case isl_ast_expr_op_pdiv_q:
    return divide(Args[0], Args[1]);
  case isl_ast_expr_op_pdiv_r:
  case isl_ast_expr_op_zdiv_r:
    return subtract(Args[0], multiply(divide(Args[0], Args[1]), Args[1]));
  case isl_ast_expr_op_cond:
  case isl_ast_expr_op_select:
    return select(Truth(0), Args[1], Args[2]);
  case isl_ast_expr_op_eq:
    return Compare(CmpInst::ICMP_EQ);
  case isl_ast_expr_op_le:
    return Compare(CmpInst::ICMP_SLE);
  case isl_ast_expr_op_lt:
    return Compare(CmpInst::ICMP_SLT);
  case isl_ast_expr_op_ge:
    return Compare(CmpInst::ICMP_SGE);
  case isl_ast_expr_op_gt:
    return Compare(CmpInst::ICMP_SGT);
  default:
    llvm_unreachable("sets and affine functions have no calls or accesses");
  }
}

} // namespace pollyforward
