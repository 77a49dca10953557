//===- Operands.cpp - What Polly's expression builder is given ------------===//
//
// isl's integers have no limit. The builder emits a constant that fills its
// last word as a negative number, and looks for overflow only in the check.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/Operands.h"
#include "polly-ext/Plan/Team.h"

namespace pollyforward {

SmallVector<isl::ast_expr>
piecewiseSubscripts(const TreeNode &Node, unsigned Access, const Model &M) {
  const AccessFacts &Facts = Node.Place.Facts->Accesses[Access];
  // { Iteration[] -> Element[] }, the first of a wide access's elements.
  isl::map Element = isl::map::from_union_map(Node.Build.get_schedule())
                         .reverse()
                         .apply_range(Facts.Elements.lexmin());
  if (provedEmpty(Element.intersect_params(M.Known)))
    return {};
  isl::pw_multi_aff Function = Element.as_pw_multi_aff();
  return map_to_vector(
      seq(static_cast<int>(Facts.Array->getNumberOfDimensions())),
      [&](int Dim) { return Node.Build.expr_from(Function.at(Dim)); });
}

SmallVector<isl::ast_expr> conditionsOfLoads(Scop &S) {
  auto Build =
      isl::ast_build::from_context(isl::set::universe(S.getParamSpace()));
  SmallVector<isl::ast_expr> Conditions;
  for (InvariantEquivClassTy &Class : S.getInvariantAccesses())
    if (!Class.InvariantAccesses.empty())
      Conditions.push_back(Build.expr_from(Class.ExecutionContext));
  return Conditions;
}

/// Whether \p Expr has no constant past 64 signed bits, and computes with none
/// past \p Room.
static bool fits(const isl::ast_expr &Expr, int64_t Room,
                 int64_t Most = INT64_MAX) {
  if (Expr.is_null())
    return true;
  if (Expr.isa<isl::ast_expr_int>().is_true()) {
    isl::val Value = Expr.as<isl::ast_expr_int>().val();
    return Value.le(Most).is_true() && Value.ge(-Most - 1).is_true();
  }
  if (!Expr.isa<isl::ast_expr_op>().is_true())
    return true;
  bool Computes = is_contained({isl_ast_expr_op_add, isl_ast_expr_op_sub,
                                isl_ast_expr_op_mul, isl_ast_expr_op_minus},
                               isl_ast_expr_op_get_type(Expr.get()));
  return all_of(seq(isl_ast_expr_op_get_n_arg(Expr.get())), [&](int Arg) {
    return fits(Expr.op_arg(Arg), Room, Computes ? Room : INT64_MAX);
  });
}

static void collect(const TreeNode &Node, const Model &M,
                    SmallVectorImpl<isl::ast_expr> &All) {
  append_values(All, Node.Lower, Node.Upper);
  if (Node.Kind == TreeNode::If)
    All.push_back(Node.Ast.as<isl::ast_node_if>().cond());
  if (Node.Threads)
    for (const ScratchLayout &Copy : Node.Threads->Private)
      All.push_back(Copy.Axes.front().Extent);
  if (Node.Kind == TreeNode::Statement)
    for (auto [Index, Access] : enumerate(Node.Place.Facts->Accesses))
      if (Access.Array->isArrayKind() && !Node.Place.subscripts(Index))
        append_range(All, piecewiseSubscripts(Node, Index, M));
  for (const auto &Child : Node.Children)
    collect(*Child, M, All);
}

bool hasSafeConstants(const LoopTree &Tree, const isl::ast_expr &Check) {
  SmallVector<isl::ast_expr> Watched = conditionsOfLoads(Tree.M.S), Unwatched;
  Watched.push_back(Check);
  collect(*Tree.Root, Tree.M, Unwatched);
  for (const ScratchLayout &Layout : Tree.Layouts)
    for (const ScratchLayout::Axis &Axis : Layout.Axes)
      append_values(Unwatched, Axis.Extent, Axis.Origin);
  // The check keeps the other terms far below this.
  constexpr int64_t Room = int64_t{1} << 62;
  return all_of(Watched, [](auto &Each) { return fits(Each, INT64_MAX); }) &&
         all_of(Unwatched, [](auto &Each) { return fits(Each, Room); });
}

} // namespace pollyforward
