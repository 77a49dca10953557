//===- ProveVectors.cpp - Nests that run in vector lanes ------------------===//
//
// Blocks, tiles and threads run the points of rows and lanes in any order, and
// the steps of each point in theirs. A register stands for an accumulator, and
// a panel is read long after it was filled. All that is sound if, in one run of
// the nest, a written element is touched only as one point's accumulator.
//
//===----------------------------------------------------------------------===//

#include "isl-utils/Expressions.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Vectors/VectorNest.h"
#include "polly-ext/Verify/Prover.h"

namespace pollyforward {

static void proveSumsApart(Prover &P, const TreeNode &Top) {
  const VectorNest &Nest = *Top.Vectors;
  P.forEachMeetingIn(Top, [&](const TreeNode &, const TreeNode &,
                              Polyhedron &Pairs, const Runs &X, const Runs &Y) {
    auto Forbid = [&](const Polyhedron &Bad, const char *Fault) {
      P.forbid(Bad, &Top, [&](const Point &At) {
        return P.describe(X, At) + " and " + P.describe(Y, At) + Fault;
      });
    };
    auto Over = [&](const Runs &Own) {
      return Nest.Body.Subscripts[Own.Access - Nest.Facts->Accesses.data()];
    };
    if (Over(X) != Over(Y))
      return Forbid(Pairs, ", but a vector register holds that element");
    for (unsigned Level = Top.depth(); Level <= Nest.Lane; ++Level)
      Forbid(Pairs.whereLess(X.place(Level), Y.place(Level)),
             ", in different rows or lanes of a vector nest");
  });
}

/// A block reads what its rows share whenever the nest has a lane, so each row
/// must have one.
static void proveRowsHaveLanes(Prover &P, const TreeNode &Top) {
  const TreeNode &Statement = *Top.Statements.front();
  const TreeNode &Lanes = *Statement.Loops[Top.Vectors->Lane];
  if (Top.Vectors->hasPlainLanes(Lanes))
    return;
  // Each is over { Iteration[] } of the loops around the lanes.
  auto Bound = [&](const isl::ast_expr &Expr, bool Exclusive = false) {
    return toFunction(Expr, iteratorsOf(Lanes.Loops), P.M.Params)
        .add_constant(-Exclusive);
  };
  isl::pw_aff Row =
      Bound(isl::manage(isl_ast_expr_from_id(Top.Iterator.copy())));
  isl::set Empty =
      Row.ge_set(Bound(Top.Lower))
          .intersect(Row.le_set(Bound(Top.Upper, Top.Exclusive)))
          .intersect(
              Bound(Lanes.Lower).gt_set(Bound(Lanes.Upper, Lanes.Exclusive)));
  Pieces Instances = P.piecesOf(Statement.Place.Instances.wrap());
  for (const Polyhedron &Case : P.piecesOf(Empty))
    for (const Polyhedron &Runs : Instances)
      P.forbid((Case * Runs).equate(0, Case.dims(), Top.depth()), &Top,
               [](const Point &) {
                 return "a row of a vector nest may have no lane";
               });
}

static void proveStorage(Prover &P, const LoopTree &Tree, const TreeNode &Top) {
  const VectorNest &Nest = *Top.Vectors;
  const TreeNode &Statement = *Top.Statements.front();
  for (auto [Index, Access] : enumerate(Nest.Facts->Accesses)) {
    auto Moves = [&, Index = Index](std::optional<unsigned> Level) {
      return Level &&
             any_of(Nest.Body.Subscripts[Index],
                    [&](const Affine &Each) { return Each.dim(*Level); });
    };
    if (Nest.Packed[Index] &&
        (Access.MA->isWrite() || (Moves(Nest.Row) && Moves(Nest.Lane))))
      P.refute(Statement, Index, &Top,
               ", which neither the rows nor the lanes share, through a panel");
    if (P.M.Env->Windows.lookup(Access.Array))
      P.refute(Statement, Index, &Top, " in a window, and in vector lanes");
    for (const ScratchLayout &Buffer : Tree.Layouts) {
      if (Buffer.Array != Access.Array ||
          !is_contained(Buffer.Users, &Statement))
        continue;
      auto FollowsLanes = [&, Index = Index](const ScratchLayout::Axis &Axis) {
        return Nest.Body.Subscripts[Index][Axis.Subscript].dim(Nest.Lane) != 0;
      };
      // An axis that the buffer lacks has one value, and so one lane.
      if (Buffer.Scope.size() > Top.depth() ||
          (Access.MA->isWrite() && !Buffer.Axes.empty() &&
           any_of(drop_end(Buffer.Axes), FollowsLanes)))
        P.refute(Statement, Index, &Buffer,
                 " in a buffer that does not keep the lanes side by side");
    }
  }
}

void proveVectors(Prover &P, const LoopTree &Tree, const TreeNode &Top) {
  for (const TreeNode *Loop : Top.Statements.front()->Loops)
    if (Loop->Jam > 1 || (Loop->Parallel && Loop->depth() >= Top.depth()) ||
        (Loop->Threads && Loop->depth() > Top.depth()))
      return P.refute(Loop, "no loop of a vector nest, or around one, is "
                            "jammed, and no threads start inside it");
  if (Top.Vectors->hasPanels() &&
      any_of(Top.Loops, std::mem_fn(&TreeNode::Parallel)))
    return P.refute(&Top, "only a team has a panel for each of its threads");
  proveSumsApart(P, Top);
  proveRowsHaveLanes(P, Top);
  proveStorage(P, Tree, Top);
}

} // namespace pollyforward
