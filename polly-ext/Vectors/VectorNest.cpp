//===- VectorNest.cpp - A nest whose outer loop runs in lanes -------------===//

#include "polly-ext/Vectors/VectorNest.h"
#include "isl-utils/Expressions.h"
#include "polly-ext/Analysis/Subnormals.h"
#include "polly-ext/Cost/Price.h"
#include "llvm/Analysis/ValueTracking.h"

namespace pollyforward {

unsigned bytesOf(const FoldTerm &T) {
  return divideCeil(T.Source->getType()->getScalarSizeInBits(), 8);
}

const TreeNode *vectorNestAround(const TreeNode &Node) {
  if (Node.Vectors)
    return &Node;
  const auto *Top = find_if(Node.Loops, [](const TreeNode *Loop) {
    return Loop->Vectors != nullptr;
  });
  return Top == Node.Loops.end() ? nullptr : *Top;
}

bool isBesideVectorNest(const TreeNode &Site, const LoopTree &Tree) {
  return any_of(Tree.AllLoops, [&](const TreeNode *Loop) {
    return Loop->Vectors && Loop->Vectors->Facts == Site.Place.Facts;
  });
}

static bool followsAtBothEnds(const TreeNode &Loop) {
  auto Follows = [&](const isl::ast_expr &Bound) {
    return any_of(Loop.Loops, [&](const TreeNode *Outer) {
      return mentions(Bound, Outer->Iterator);
    });
  };
  return Follows(Loop.Lower) && Follows(Loop.Upper);
}

bool isCornerOfTile(const TreeNode &Loop, const LoopTree &Tree) {
  auto IsShort = [](const TreeNode *Each) {
    return !Each->origin() || followsAtBothEnds(*Each);
  };
  auto Beside = filter_to_vector(Loop.Statements, [&](const TreeNode *Site) {
    return isBesideVectorNest(*Site, Tree);
  });
  return !Beside.empty() && all_of(Beside, [&](const TreeNode *Site) {
    // A strip of a long loop is no tile of steps.
    return all_of(Site->Loops, IsShort) &&
           count_if(Site->Loops,
                    [](const TreeNode *Each) { return !Each->origin(); }) == 1;
  });
}

unsigned rowsBeside(const TreeNode &Loop, const LoopTree &Tree) {
  if (followsAtBothEnds(Loop))
    return 0;
  for (const TreeNode *Top : Tree.AllLoops)
    if (Top->Vectors && Top->Vectors->Row && Top->origin() == Loop.origin() &&
        any_of(Loop.Statements, [&](const TreeNode *Site) {
          return Site->Place.Facts == Top->Vectors->Facts;
        }))
      return Top->Vectors->Rows;
  return 0;
}

VectorNest::VectorNest(const Site &Place, Fold Body)
    : Facts(Place.Facts), Body(std::move(Body)),
      Packed(Facts->Accesses.size()) {
  for (int Level : seq(isl_map_dim(Place.Instances.get(), isl_dim_in)))
    Counts.push_back(countAt(Place, Level));
}

bool VectorNest::isContiguous(unsigned Access, unsigned Level,
                              const Model &M) const {
  const AffineList &Subscripts = Body.Subscripts[Access];
  auto Moves = [&](const Affine &Subscript) { return Subscript.dim(Level); };
  const Affine *Moved = find_if(Subscripts, Moves);
  if (count_if(Subscripts, Moves) != 1 || Moves(*Moved) != 1)
    return false;
  // Of scratch arrays, the layout follows an accumulator only.
  const AccessFacts &Touch = Facts->Accesses[Access];
  return M.Scratch.contains(Touch.Array) ? Touch.MA->isWrite()
                                         : Moved == &Subscripts.back();
}

bool VectorNest::readsAlong(unsigned Level, const Model &M,
                            function_ref<bool(const FoldTerm &)> Which) const {
  return all_of(Body.Terms, [&](const FoldTerm &T) {
    return (T.Kind != FoldTerm::Read && T.Kind != FoldTerm::Given) ||
           !changes(T, Level) || !Which(T) ||
           (T.Kind == FoldTerm::Read && isContiguous(T.Index, Level, M));
  });
}

bool VectorNest::hasPlainLanes(const TreeNode &Loop) const {
  return Loop.depth() == Lane &&
         (!Row || !(mentions(Loop.Lower, Loop.Loops[*Row]->Iterator) ||
                    mentions(Loop.Upper, Loop.Loops[*Row]->Iterator)));
}

bool VectorNest::sumsAlongLanes(const Model &M) const {
  return all_of(Body.Accumulators, [&](const Fold::Accumulator &Each) {
    return isContiguous(Each.Access, Lane, M);
  });
}

/// The shuffles of a wider square are too much code.
constexpr unsigned MaxSquare = 16;

VectorNest::Fill VectorNest::fillOfLanes(const Model &M) const {
  auto IsPacked = [&](const FoldTerm &T) {
    return T.Kind == FoldTerm::Read && Packed[T.Index] && byLane(T);
  };
  if (readsAlong(Lane, M, IsPacked))
    return Straight;
  return Width <= MaxSquare && readsAlong(Steps.back(), M, IsPacked)
             ? Transposed
             : Gathered;
}

VectorNest::Fill VectorNest::fillOfRows(const Model &M) const {
  auto IsPacked = [&](const FoldTerm &T) {
    return T.Kind == FoldTerm::Read && Packed[T.Index] && !byLane(T);
  };
  if (Rows < 4)
    return Gathered;
  if (readsAlong(*Row, M, IsPacked))
    return Straight;
  // Without masks, a vector along the steps would be loaded lane by lane.
  bool Masks = all_of(make_filter_range(Body.Terms, IsPacked), [&](auto &T) {
    return M.Target.TTI.isLegalMaskedLoad(
        FixedVectorType::get(T.Source->getType(), Width), Align(1), 0);
  });
  const TripCount *Inner = Counts[Steps.back()].get();
  return Masks && Width <= MaxSquare && (!Inner || Inner->usual() >= Width) &&
                 readsAlong(Steps.back(), M, IsPacked)
             ? Transposed
             : Gathered;
}

/// Calls \p Visit once on each term that the accumulators need, and on the
/// operands of those for which it says so.
static void visitTerms(const Fold &Body, function_ref<bool(unsigned)> Visit) {
  SmallBitVector Needed(Body.Terms.size());
  for (const Fold::Accumulator &Each : Body.Accumulators)
    Needed.set(Each.Next);
  for (unsigned Index : reverse(seq(Body.Terms.size())))
    if (Needed[Index] && Visit(Index))
      for (unsigned Operand : Body.Terms[Index].Operands)
        Needed.set(Operand);
}

/// A panel takes over as much of the work as its rows or its lanes share.
void VectorNest::layOutPanels() {
  SmallBitVector HasPacked(Body.Terms.size()), HasDirect(Body.Terms.size());
  for (auto [Index, T] : enumerate(Body.Terms)) {
    if (T.Kind == FoldTerm::Read) {
      HasPacked[Index] = Packed[T.Index];
      HasDirect[Index] = !Packed[T.Index] && byStep(T);
    }
    for (unsigned Operand : T.Operands) {
      HasPacked[Index] = HasPacked[Index] || HasPacked[Operand];
      HasDirect[Index] = HasDirect[Index] || HasDirect[Operand];
    }
  }
  SmallVector<unsigned> Held;
  visitTerms(Body, [&](unsigned Index) {
    const FoldTerm &T = Body.Terms[Index];
    if (!HasPacked[Index] || HasDirect[Index] || T.Accumulated ||
        (byRow(T) && byLane(T)) || T.Source->getType()->isIntegerTy(1))
      return true;
    Held.push_back(Index);
    return false;
  });
  ForLanes = ForRows = {};
  for (unsigned Index : reverse(Held)) {
    const FoldTerm &T = Body.Terms[Index];
    Panel &Into = byLane(T) ? ForLanes : ForRows;
    Into.Offsets[Index] = Into.StepBytes;
    Into.StepBytes += bytesOf(T) * (byLane(T) ? Vectors * Width : Rows);
  }
}

bool VectorNest::stepsOnPanels() const {
  bool Only = true;
  visitTerms(Body, [&](unsigned Index) {
    const FoldTerm &T = Body.Terms[Index];
    if (ForLanes.Offsets.contains(Index) || ForRows.Offsets.contains(Index))
      return false;
    Only &= T.Accumulated || !T.Operands.empty() || !byStep(T);
    return true;
  });
  return Only;
}

bool VectorNest::mayPair() const {
  if (Body.Accumulators.size() != 1 || ForLanes.Offsets.size() != 1 ||
      ForRows.Offsets.size() != 1)
    return false;
  auto Is = [](const FoldTerm &T, unsigned Opcode) {
    return T.Kind == FoldTerm::Operation &&
           T.Source->getType()->isIntegerTy(32) &&
           cast<Instruction>(T.Source)->getOpcode() == Opcode;
  };
  const FoldTerm &Sum = Body.Terms[Body.Accumulators.front().Next];
  if (!Is(Sum, Instruction::Add))
    return false;
  bool HeldFirst = Body.Terms[Sum.Operands[0]].Kind == FoldTerm::Held;
  const FoldTerm &Product = Body.Terms[Sum.Operands[HeldFirst]];
  const DataLayout &Layout =
      Facts->Stmt->getParent()->getFunction().getDataLayout();
  return Body.Terms[Sum.Operands[!HeldFirst]].Kind == FoldTerm::Held &&
         Is(Product, Instruction::Mul) &&
         all_of(std::array{&ForLanes, &ForRows}, [&](const Panel *Each) {
           unsigned Factor = Each->Offsets.front().first;
           return is_contained(Product.Operands, Factor) &&
                  ComputeMaxSignificantBits(Body.Terms[Factor].Source,
                                            Layout) <= 16;
         });
}

std::optional<VectorNest> VectorNest::at(const TreeNode &Top, const Model &M) {
  if (Top.Kind != TreeNode::Loop || Top.Statements.size() != 1)
    return std::nullopt;
  const TreeNode &Statement = *Top.Statements.front();
  ArrayRef<TreeNode *> Loops =
      ArrayRef(Statement.Loops).drop_front(Top.depth());
  std::optional<Fold> Body = Fold::read(Statement.Place);
  if (!Body || vectorsMayFlush(*Statement.Place.Facts, M.Target))
    return std::nullopt;
  VectorNest Nest(Statement.Place, std::move(*Body));
  Nest.Lane = bit_width(Nest.Body.Points) - 1;
  if (Nest.Lane == Top.depth() + 1 && Nest.Body.Points >> Top.depth() & 1)
    Nest.Row = Top.depth();
  else if (Nest.Lane != Top.depth())
    return std::nullopt;
  append_range(Nest.Steps, seq(Nest.Lane + 1, Statement.depth()));

  // The lanes may follow the rows one for one. The steps follow nothing, and
  // all but the first have a number that the parameters give.
  auto Iterators = map_to_vector(
      Statement.Loops, [](const TreeNode *Loop) { return Loop->Iterator; });
  auto Suits = [&](const TreeNode &Loop, const isl::ast_expr &Bound) {
    unsigned Free = Loop.depth() > Nest.Lane + 1 ? 0 : Top.depth();
    if (none_of(drop_begin(Iterators, Free),
                [&](const isl::id &Id) { return mentions(Bound, Id); }))
      return true;
    std::optional<Affine> Line = linearize(Bound, Iterators, M.Params);
    return Loop.depth() == Nest.Lane && Line &&
           std::abs(Line->dim(Top.depth())) <= 1;
  };
  for (const TreeNode *Loop : Loops)
    if (Loop->Step != 1 || !Suits(*Loop, Loop->Lower) ||
        !Suits(*Loop, Loop->Upper) ||
        Loop->Children.front()->Kind !=
            (Loop == Loops.back() ? TreeNode::Statement : TreeNode::Loop))
      return std::nullopt;
  if (Nest.Steps.empty() || !Nest.sumsAlongLanes(M))
    return std::nullopt;
  Nest.InTile = followsAtBothEnds(*Loops.back());
  return Nest;
}

} // namespace pollyforward
