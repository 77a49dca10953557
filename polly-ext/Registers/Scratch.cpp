//===- Scratch.cpp - Contracting scratch arrays to what is live -----------===//
//
// If all accesses to an element fall into one iteration of a loop, the next
// iteration can reuse its storage. What is left is the range of subscripts
// within one iteration of all such loops.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Registers/LoopTree.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Vectors/VectorNest.h"

namespace pollyforward {

/// For one lane. Anything larger, or of unknown size, goes on the heap.
constexpr int64_t MaxStackBytes = 4096;

bool ScratchLayout::fitsStack() const {
  return Elements && *Elements <= MaxStackBytes / Array->getElemSizeInBytes();
}

namespace {

struct ScratchUse {
  TreeNode *Node;
  unsigned Access;
};

} // namespace

/// { Scope[] -> Element[] }, for the first \p Depth loops.
static isl::map touchedPerIteration(ArrayRef<ScratchUse> Uses, unsigned Depth) {
  isl::map Result;
  for (auto [Index, Use] : enumerate(Uses)) {
    isl::map Elements = Use.Node->Place.elements(Use.Access);
    Elements = Elements.project_out(
        isl::dim::in, Depth, isl_map_dim(Elements.get(), isl_dim_in) - Depth);
    Result = Index ? Result.unite(Elements) : Elements;
  }
  return Result.coalesce();
}

/// The subscript that the lanes of a vector nest write along, or else the one
/// that the deepest use moves along.
static std::optional<unsigned> contiguousSubscript(ArrayRef<ScratchUse> Uses) {
  const ScratchUse *Main = max_element(
      Uses, [](auto &A, auto &B) { return A.Node->depth() < B.Node->depth(); });
  if (!Main->Node->depth())
    return std::nullopt;
  unsigned Level = Main->Node->depth() - 1;
  for (const ScratchUse &Use : Uses)
    if (const TreeNode *Top = vectorNestAround(*Use.Node);
        Top && Use.Node->Place.Facts->Accesses[Use.Access].MA->isWrite()) {
      Main = &Use;
      Level = Top->Vectors->Lane;
    }
  AffineList Subscripts =
      Main->Node->Place.subscripts(Main->Access).value_or(AffineList());
  for (auto [Index, Subscript] : enumerate(Subscripts))
    if (Subscript.dim(Level))
      return Index;
  return std::nullopt;
}

static void chooseAxes(ScratchLayout &Layout, ArrayRef<ScratchUse> Uses,
                       Model &M) {
  unsigned Depth = Layout.Scope.size();
  // { Scope[] -> Element[] }
  isl::map Touched = touchedPerIteration(Uses, Depth);
  // { Element[] }: differences of elements that are live together.
  isl::set Spread = Touched.reverse().apply_range(Touched).deltas();
  // { Element[] }, with the scope's counters as parameters.
  isl::map Bound = Touched;
  for (auto [Level, Loop] : enumerate(Layout.Scope))
    Bound = isl::manage(isl_map_set_dim_id(Bound.release(), isl_dim_in, Level,
                                           Loop->Iterator.copy()));
  isl::set Live =
      Bound.move_dims(isl::dim::param, 0, isl::dim::in, 0, Depth).range();
  auto Express = [](const isl::pw_aff &Value) {
    return isl::ast_build::from_context(Value.domain()).expr_from(Value);
  };

  Layout.Axes.clear();
  Layout.Elements = 1;
  for (unsigned Dim = 0; Dim < Layout.Array->getNumberOfDimensions(); ++Dim) {
    std::optional<int64_t> Width = maximum(Spread, Affine::variable(Dim));
    if (Width == 0)
      continue;
    ScratchLayout::Axis &Axis = Layout.Axes.emplace_back();
    Axis.Subscript = Dim;
    if (Width && *Width < MaxStackBytes) {
      Axis.Extent =
          isl::ast_expr::from_val(isl::val(M.S.getIslCtx(), *Width + 1));
      if (maximum(Touched.range(), Affine::variable(Dim)) != Width)
        Axis.Origin = Express(Live.dim_min(static_cast<int>(Dim)));
      if (Layout.Elements)
        Layout.Elements =
            std::min<int64_t>(*Layout.Elements * (*Width + 1), INT32_MAX);
      continue;
    }
    // Subscripts are Polly's loop counters, which start at zero.
    isl::pw_aff Last = Touched.range().dim_max(static_cast<int>(Dim));
    Axis.Extent = Express(Last.add_constant(1).coalesce());
    Layout.Elements.reset();
  }
  std::optional<unsigned> Contiguous = contiguousSubscript(Uses);
  std::stable_partition(
      Layout.Axes.begin(), Layout.Axes.end(),
      [&](const auto &Axis) { return Axis.Subscript != Contiguous; });
}

static ScratchLayout layOut(const ScopArrayInfo *Array,
                            ArrayRef<ScratchUse> Uses, LoopTree &Tree) {
  ScratchLayout Layout{Array, {}, {}, {}, {}};
  for (const ScratchUse &Use : Uses)
    Layout.Users.push_back(Use.Node);
  if (Tree.Regular)
    Layout.Scope.assign(Uses.front().Node->Loops);
  for (const ScratchUse &Use : Uses)
    Layout.Scope.erase(mismatch(Layout.Scope, Use.Node->Loops).first,
                       Layout.Scope.end());
  while (
      !Layout.Scope.empty() &&
      !touchedPerIteration(Uses, Layout.Scope.size()).is_injective().is_true())
    Layout.Scope.pop_back();
  chooseAxes(Layout, Uses, Tree.M);

  // Threads have their own stacks; on the heap each iteration gets a slice.
  auto *Threads =
      find_if(Layout.Scope, [](TreeNode *Loop) { return Loop->Parallel; });
  if (Threads != Layout.Scope.end() && !Layout.fitsStack()) {
    Layout.Scope.erase(Threads, Layout.Scope.end());
    chooseAxes(Layout, Uses, Tree.M);
  }
  return Layout;
}

/// Removes from \p Uses those that share elements with the first, directly or
/// not. Where isl has split a loop, each part then keeps its own small storage.
static SmallVector<ScratchUse> takeConnected(SmallVector<ScratchUse> &Uses) {
  auto Touched = [](const ScratchUse &Use) {
    return Use.Node->Place.elements(Use.Access).range();
  };
  SmallVector<ScratchUse> Group{Uses.front()};
  Uses.erase(Uses.begin());
  for (unsigned Next = 0; Next < Group.size(); ++Next) {
    ScratchUse Known = Group[Next];
    isl::set Elements = Touched(Known);
    erase_if(Uses, [&](const ScratchUse &Use) {
      if (Use.Node != Known.Node &&
          provedEmpty(Touched(Use).intersect(Elements)))
        return false;
      Group.push_back(Use);
      return true;
    });
  }
  return Group;
}

bool layOutScratch(LoopTree &Tree) {
  Budget Limit(Tree.M.S.getIslCtx(), options::stepBudget());
  for (const ScopArrayInfo *Array : Tree.M.Scratch) {
    SmallVector<ScratchUse> Uses;
    for (TreeNode *Node : Tree.Root->Statements)
      for (auto [Index, Access] : enumerate(Node->Place.Facts->Accesses))
        if (Access.Array == Array)
          Uses.push_back({Node, static_cast<unsigned>(Index)});
    while (!Uses.empty())
      Tree.Layouts.push_back(layOut(Array, takeConnected(Uses), Tree));
  }
  return !Limit.exceeded();
}

} // namespace pollyforward
