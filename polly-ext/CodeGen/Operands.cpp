//===- Operands.cpp - What Polly's expression builder is given ------------===//
//
// isl's integers have no limit. The builder emits a constant that fills its
// last word as a negative number, and looks for overflow only in the check.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/Operands.h"
#include "polly-ext/Plan/Team.h"
#include "polly-ext/Shapes/Assumptions.h"
#include "polly-ext/Support/RealRange.h"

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

/// What Polly tests around a write that only some instances of \p Node make.
/// Null for any other access.
static isl::ast_expr conditionOfWrite(const TreeNode &Node,
                                      const AccessFacts &Access) {
  if (!Access.Conditional || !Access.MA->isWrite())
    return {};
  ScopStmt &Stmt = *Access.MA->getStatement();
  // { Stmt[] }
  isl::set Writers = Access.MA->getLatestAccessRelation().domain();
  if (provedSubset(
          Stmt.getDomain().intersect_params(Stmt.getParent()->getContext()),
          Writers))
    return {};
  // { Stmt[] -> Iteration[] }
  isl::map When = isl::map::from_union_map(Node.Build.get_schedule())
                      .intersect_domain(Stmt.getDomain());
  return Node.Build.restrict(When.range()).expr_from(Writers.apply(When));
}

namespace {

/// Follows the ranges of the parameters through the bounds of the loops.
/// Rounding is far below the room that is left.
class OverflowFinder {
public:
  /// Unless \p Precise, it asks isl nothing.
  OverflowFinder(const LoopTree &Tree, bool Precise);

  bool Found = false;

private:
  void visit(const TreeNode &Node);
  RealRange rangeOf(const isl::ast_expr &Expr);
  RealRange combine(isl_ast_expr_op_type Op, ArrayRef<RealRange> Args);

  /// A builder may add a step, a lane or a divisor to what stays below this.
  static constexpr double Room = 0x1p62;
  const Model &M;
  /// For a counter: in its present loop, and in all that have its name.
  DenseMap<isl_id *, RealRange> Ranges, Widest;
};

} // namespace

bool fitsWord(const isl::ast_expr &Expr) {
  if (Expr.isa<isl::ast_expr_int>().is_true()) {
    isl::val Value = Expr.as<isl::ast_expr_int>().val();
    return Value.le(INT64_MAX).is_true() && Value.ge(INT64_MIN).is_true();
  }
  return !Expr.isa<isl::ast_expr_op>().is_true() ||
         all_of(seq(isl_ast_expr_op_get_n_arg(Expr.get())),
                [&](int Arg) { return fitsWord(Expr.op_arg(Arg)); });
}

RealRange OverflowFinder::combine(isl_ast_expr_op_type Op,
                                  ArrayRef<RealRange> Args) {
  RealRange A = Args.front(), B = Args.back();
  switch (Op) {
  case isl_ast_expr_op_min:
    for (RealRange Each : Args)
      A = {std::min(A.Least, Each.Least), std::min(A.Most, Each.Most)};
    return A;
  case isl_ast_expr_op_max:
    for (RealRange Each : Args)
      A = {std::max(A.Least, Each.Least), std::max(A.Most, Each.Most)};
    return A;
  case isl_ast_expr_op_cond:
  case isl_ast_expr_op_select:
    return Args[1].hull(B);
  case isl_ast_expr_op_minus:
    A = -A;
    break;
  case isl_ast_expr_op_add:
    A = A + B;
    break;
  case isl_ast_expr_op_sub:
    A = A - B;
    break;
  case isl_ast_expr_op_mul:
    A = A * B;
    break;
  // isl divides by positive constants only.
  case isl_ast_expr_op_div:
  case isl_ast_expr_op_fdiv_q:
  case isl_ast_expr_op_pdiv_q:
    Found |= A.size() + B.size() > Room;
    return {std::floor(A.Least / B.Most), std::ceil(A.Most / B.Most)};
  case isl_ast_expr_op_pdiv_r:
  case isl_ast_expr_op_zdiv_r:
    return RealRange::around(B.size());
  default:
    return {0, 1};
  }
  Found |= A.size() > Room;
  return A;
}

RealRange OverflowFinder::rangeOf(const isl::ast_expr &Expr) {
  if (Expr.is_null())
    return {0, 0};
  if (Expr.isa<isl::ast_expr_id>().is_true())
    return Ranges.lookup_or(Expr.get_id().get(), RealRange::around(Room));
  if (Expr.isa<isl::ast_expr_int>().is_true()) {
    if (fitsWord(Expr))
      return RealRange::of({static_cast<double>(Expr.get_val().get_num_si())});
    Found = true;
    return RealRange::of({Room});
  }
  return combine(
      isl_ast_expr_op_get_type(Expr.get()),
      map_to_vector(seq(isl_ast_expr_op_get_n_arg(Expr.get())),
                    [&](int Arg) { return rangeOf(Expr.op_arg(Arg)); }));
}

void OverflowFinder::visit(const TreeNode &Node) {
  if (Node.Kind == TreeNode::Loop) {
    RealRange Counter =
        RealRange::of({rangeOf(Node.Lower).Least, rangeOf(Node.Upper).Most});
    Found |= Counter.size() > Room;
    Ranges[Node.Iterator.get()] = Counter;
    RealRange Before = Widest.lookup_or(Node.Iterator.get(), Counter);
    Widest[Node.Iterator.get()] = Before.hull(Counter);
  }
  if (Node.Kind == TreeNode::If)
    rangeOf(Node.Ast.as<isl::ast_node_if>().cond());
  if (Node.Threads)
    for (const ScratchLayout &Copy : Node.Threads->Private)
      rangeOf(Copy.Axes.front().Extent);
  if (Node.Kind == TreeNode::Statement) {
    // The source's counters, as functions of the new ones.
    rangeOf(Node.Ast.as<isl::ast_node_user>().expr());
    for (auto [Index, Access] : enumerate(Node.Place.Facts->Accesses)) {
      rangeOf(conditionOfWrite(Node, Access));
      if (Access.Array->isArrayKind() && !Node.Place.subscripts(Index))
        for (const isl::ast_expr &Each : piecewiseSubscripts(Node, Index, M))
          rangeOf(Each);
    }
  }
  for (const auto &Child : Node.Children)
    visit(*Child);
}

OverflowFinder::OverflowFinder(const LoopTree &Tree, bool Precise) : M(Tree.M) {
  // { : }
  isl::set Passes = Precise ? M.Check.intersect(M.S.getContext()) : isl::set();
  for (const SCEV *Parameter : M.S.parameters()) {
    isl::id Id = M.S.getIdForParam(Parameter);
    unsigned Bits = M.S.getSE()->getSignedRange(Parameter).getMinSignedBits();
    RealRange Range = RealRange::around(
        std::ldexp(1, static_cast<int>(std::min(Bits, MaxParameterBits))));
    if (Precise) {
      isl::aff Value = isl::manage(isl_aff_param_on_domain_space_id(
          Passes.space().release(), Id.copy()));
      if (std::optional<int64_t> Least = toInteger(Passes.min_val(Value)))
        Range.Least = static_cast<double>(*Least);
      if (std::optional<int64_t> Most = toInteger(Passes.max_val(Value)))
        Range.Most = static_cast<double>(*Most);
    }
    Ranges[Id.get()] = Range;
  }
  visit(*Tree.Root);
  for (auto [Id, Range] : Widest)
    Ranges[Id] = Range;
  for (const ScratchLayout &Layout : Tree.Layouts)
    for (const ScratchLayout::Axis &Axis : Layout.Axes) {
      rangeOf(Axis.Extent);
      rangeOf(Axis.Origin);
    }
}

bool canAddressLoads(Scop &S) {
  auto Build =
      isl::ast_build::from_context(isl::set::universe(S.getParamSpace()));
  return all_of(S.getInvariantAccesses(), [&](InvariantEquivClassTy &Class) {
    if (Class.InvariantAccesses.empty())
      return true;
    // { Element[] }, as Polly will simplify it.
    isl::set Element = Class.InvariantAccesses.front()
                           ->getAddressFunction()
                           .range()
                           .gist_params(S.getContext());
    return Element.is_singleton().is_true() &&
           (provedEmpty(Element) ||
            fitsWord(Build.access_from(Element.as_pw_multi_aff())));
  });
}

bool keepWithin64Bits(const LoopTree &Tree) {
  auto Fits = [&](bool Precise) {
    return !OverflowFinder(Tree, Precise).Found;
  };
  if (!all_of(conditionsOfLoads(Tree.M.S), fitsWord))
    return false;
  // Addresses still pass.
  constexpr unsigned FewerBits = 48;
  return Fits(false) || Fits(true) ||
         (assumeParametersWithin(Tree.M, FewerBits) && Fits(true));
}

} // namespace pollyforward
