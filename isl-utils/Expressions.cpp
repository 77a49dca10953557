//===- Expressions.cpp - AST expressions as functions ---------------------===//

#include "isl-utils/Expressions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace islutils {

bool mentions(const isl::ast_expr &Expr, const isl::id &Id) {
  isl_ast_expr_type Type = isl_ast_expr_get_type(Expr.get());
  if (Type != isl_ast_expr_op)
    return Type == isl_ast_expr_id && Expr.get_id().get() == Id.get();
  return any_of(seq(isl_ast_expr_op_get_n_arg(Expr.get())),
                [&](int Arg) { return mentions(Expr.get_op_arg(Arg), Id); });
}

static isl_pw_aff *combine(isl_ast_expr_op_type Op, isl_pw_aff *A,
                           isl_pw_aff *B) {
  switch (Op) {
  case isl_ast_expr_op_add:
    return isl_pw_aff_add(A, B);
  case isl_ast_expr_op_sub:
    return isl_pw_aff_sub(A, B);
  case isl_ast_expr_op_mul:
    return isl_pw_aff_mul(A, B);
  case isl_ast_expr_op_min:
  case isl_ast_expr_op_and:
  case isl_ast_expr_op_and_then:
    return isl_pw_aff_min(A, B);
  case isl_ast_expr_op_max:
  case isl_ast_expr_op_or:
  case isl_ast_expr_op_or_else:
    return isl_pw_aff_max(A, B);
  case isl_ast_expr_op_div:
  case isl_ast_expr_op_fdiv_q:
  case isl_ast_expr_op_pdiv_q:
    return isl_pw_aff_floor(isl_pw_aff_div(A, B));
  case isl_ast_expr_op_pdiv_r:
  case isl_ast_expr_op_zdiv_r:
    return isl_pw_aff_tdiv_r(A, B);
  case isl_ast_expr_op_eq:
    return isl_set_indicator_function(isl_pw_aff_eq_set(A, B));
  case isl_ast_expr_op_le:
    return isl_set_indicator_function(isl_pw_aff_le_set(A, B));
  case isl_ast_expr_op_lt:
    return isl_set_indicator_function(isl_pw_aff_lt_set(A, B));
  case isl_ast_expr_op_ge:
    return isl_set_indicator_function(isl_pw_aff_ge_set(A, B));
  case isl_ast_expr_op_gt:
    return isl_set_indicator_function(isl_pw_aff_gt_set(A, B));
  default:
    isl_pw_aff_free(A);
    return isl_pw_aff_free(B);
  }
}

isl::pw_aff toFunction(const isl::ast_expr &Expr, ArrayRef<isl::id> Iterators,
                       const isl::space &Params) {
  isl::space Domain =
      Params.set_from_params().add_dims(isl::dim::set, Iterators.size());
  isl_ast_expr_type Type = isl_ast_expr_get_type(Expr.get());
  if (Type == isl_ast_expr_int)
    return isl::pw_aff(isl::set::universe(Domain), Expr.get_val());
  if (Type == isl_ast_expr_id) {
    std::optional<Affine> Variable = linearize(Expr, Iterators, Params);
    return Variable ? toAff(*Variable, Domain) : isl::pw_aff();
  }
  if (Type != isl_ast_expr_op)
    return {};
  auto Operand = [&](int Index) {
    return toFunction(Expr.get_op_arg(Index), Iterators, Params).release();
  };
  isl_ast_expr_op_type Op = isl_ast_expr_op_get_type(Expr.get());
  isl_pw_aff *Result = Operand(0);
  if (Op == isl_ast_expr_op_minus)
    return isl::manage(isl_pw_aff_neg(Result));
  if (Op == isl_ast_expr_op_cond || Op == isl_ast_expr_op_select)
    return isl::manage(isl_pw_aff_cond(Result, Operand(1), Operand(2)));
  for (int Index : seq(1, isl_ast_expr_op_get_n_arg(Expr.get())))
    Result = combine(Op, Result, Operand(Index));
  return isl::manage(Result);
}

/// \p InCondition if \p Expr is an operand of `&&` or `||`.
static isl::ast_expr withFloors(const isl::ast_expr &Expr, bool InCondition) {
  if (isl_ast_expr_get_type(Expr.get()) != isl_ast_expr_op)
    return Expr;
  isl::ast_expr Result = Expr;
  isl_ast_expr_op_type Op = isl_ast_expr_op_get_type(Expr.get());
  InCondition |= Op == isl_ast_expr_op_and || Op == isl_ast_expr_op_or;
  // isl has no constructor for this operation.
  if (Op == isl_ast_expr_op_div ||
      (InCondition && Op == isl_ast_expr_op_pdiv_q))
    Result = toExpression(
        isl::pw_aff(Expr.ctx(), "[n] -> { [] -> [(floor(n/2))] }"), {});
  for (int Arg : seq(isl_ast_expr_op_get_n_arg(Expr.get())))
    Result = isl::manage(isl_ast_expr_set_op_arg(
        Result.release(), Arg,
        withFloors(Expr.get_op_arg(Arg), InCondition).release()));
  return Result;
}

isl::ast_expr withFloors(const isl::ast_expr &Expr) {
  return withFloors(Expr, false);
}

isl::ast_expr toExpression(isl::pw_aff Function, ArrayRef<isl::id> Iterators) {
  isl_pw_aff *Named = Function.release();
  for (auto [Level, Iterator] : enumerate(Iterators))
    Named = isl_pw_aff_set_dim_id(Named, isl_dim_in, Level, Iterator.copy());
  Function =
      isl::manage(isl_pw_aff_project_domain_on_params(isl_pw_aff_move_dims(
          Named, isl_dim_param, 0, isl_dim_in, 0, Iterators.size())));
  return isl::ast_build::from_context(Function.domain()).expr_from(Function);
}

} // namespace islutils
