//===- Team.cpp - Threads that share the iterations of some loops ---------===//

#include "polly-ext/Plan/Team.h"
#include "isl-utils/Expressions.h"
#include "polly-ext/Cost/Price.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Model/Library.h"
#include "polly-ext/Plan/Plan.h"
#include "polly-ext/Vectors/VectorNest.h"

namespace pollyforward {

bool hasFormOfWaves(const TreeNode &Top, unsigned Slant, const LoopTree &Tree) {
  const TreeNode &Columns = *Top.Children.front();
  auto IsPlain = [](const TreeNode &Loop) {
    return Loop.Kind == TreeNode::Loop && Loop.Step == 1 && Loop.HasRemainder;
  };
  // A slant gives each lane bounds of its own, for which skewed ones have
  // peels.
  return IsPlain(Top) && !Top.Vectors && IsPlain(Columns) &&
         (!Slant || Top.Jam == 1 || (Top.Skew && Columns.Innermost)) &&
         // Other rows run between the parts of one, and would use its buffer.
         none_of(Tree.Layouts, [&](const ScratchLayout &Buffer) {
           return is_contained(Buffer.Scope, &Top) &&
                  !is_contained(Buffer.Scope, &Columns);
         });
}

bool setsErrno(const StatementFacts &Statement) {
  return any_of(instructionsOf(*Statement.Stmt),
                [](Instruction *Inst) { return maySetErrno(*Inst); });
}

const TreeNode &deepestIn(const TreeNode &Loop) {
  auto Rank = [](const TreeNode *Node) {
    return std::tuple(Node->Place.Facts->Instances, Node->depth(),
                      vectorNestAround(*Node) != nullptr);
  };
  return **max_element(Loop.Statements, [&](TreeNode *A, TreeNode *B) {
    return Rank(A) < Rank(B);
  });
}

const TreeNode *Team::loopOf(const TreeNode &Statement) const {
  const auto *Found = find_if(Divided, [&](const TreeNode *Loop) {
    return is_contained(Statement.Loops, Loop);
  });
  return Found == Divided.end() ? nullptr : *Found;
}

/// { Scope[] -> [Counter] }: what the loop at \p Level around \p Statement runs
/// over in one run of \p Top.
static isl::map rangeIn(const TreeNode &Top, const TreeNode &Statement,
                        unsigned Level) {
  return isl::map::from_range(Statement.Place.Instances.domain().remove_divs())
      .move_dims(isl::dim::in, 0, isl::dim::out, 0, Top.depth())
      .project_out(isl::dim::out, Level - Top.depth() + 1,
                   Statement.depth() - Level - 1)
      .project_out(isl::dim::out, 0, Level - Top.depth());
}

bool canHaveCopies(const ScopArrayInfo *Array, const Model &M) {
  return Array->isArrayKind() && Array->getNumberOfDimensions() == 1 &&
         !M.Scratch.contains(Array) && !M.Env->Strided.contains(Array) &&
         !M.Env->Heap.refused() &&
         !Array->getBasePtr()->getType()->getPointerAddressSpace() &&
         M.alignmentOf(Array) <= Machine::CacheLineBytes;
}

isl::set lastIterationOf(const TreeNode &Loop, const Model &M) {
  return isl::map::from_pw_aff(
             toFunction(Loop.Upper, iteratorsOf(Loop.Loops), M.Params)
                 .add_constant(Loop.Exclusive ? -1 : 0))
      .wrap()
      .flatten();
}

bool Team::makePrivate(TreeNode &Top, const ScopArrayInfo *Array, Model &M) {
  // { Element[] }
  isl::set Touched = isl::set::empty(Array->getSpace().align_params(M.Params));
  for (const TreeNode *Statement : Top.Statements)
    for (auto [Index, Access] : enumerate(Statement->Place.Facts->Accesses))
      if (Access.Array == Array)
        Touched = Touched.unite(Statement->Place.elements(Index).range());
  isl::pw_aff Length =
      Touched.remove_divs().dim_max(0).add_constant(1).coalesce();
  if (Length.is_null() || !Length.domain().is_empty().is_false() ||
      isl_set_is_bounded(Touched.get()) != isl_bool_true)
    return false;
  isl::ast_expr Extent =
      isl::ast_build::from_context(Length.domain()).expr_from(Length);
  if (!Extent.is_null())
    Private.push_back({Array, {}, {&Top}, {{0, Extent, {}}}, std::nullopt});
  return !Extent.is_null();
}

Team::Team(const TreeNode &Top, ArrayRef<const TreeNode *> Divided, Model &M)
    : Divided(Divided) {
  constexpr int64_t Short = 1024, Many = 1 << 30;
  const TreeNode &Deepest = deepestIn(Top);
  for (unsigned Level : seq(Top.depth(), Deepest.depth())) {
    SharedCount Count = countAt(Deepest.Place, Level);
    if (!Count)
      continue;
    // A tile further out may leave it only a few of its iterations.
    isl::map Range = rangeIn(Top, Deepest, Level);
    std::optional<int64_t> Spread = maximum(
        Range.reverse().apply_range(Range).deltas(), Affine::variable(0));
    if (Spread && *Spread >= 0 && *Spread < Short &&
        *Spread + 1 < Count->Most.value_or(Short))
      Fixed = std::min(Fixed * (*Spread + 1), Many);
    else
      Counts.push_back(Count.get());
  }
  const TreeNode *Loop = loopOf(Deepest);
  if (!Loop)
    return;
  // Where the statement does not run, any value will do.
  auto Express = [&](const isl::map &Bound) {
    isl::pw_aff Known =
        Bound.align_params(M.Params).as_pw_multi_aff().at(0).coalesce();
    return Known.is_null() || provedEmpty(Known.domain())
               ? isl::ast_expr()
               : toExpression(Known.gist(Known.domain()),
                              iteratorsOf(Top.Loops));
  };
  isl::map Range = rangeIn(Top, Deepest, Loop->depth());
  First = Express(Range.lexmin());
  Last = Express(Range.lexmax());
}

} // namespace pollyforward
