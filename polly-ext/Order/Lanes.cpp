//===- Lanes.cpp - The move that orders a fold's loops for vector lanes ---===//
//
// If the instances of a statement meet only in their accumulators, the loops
// that move those may go in any order, outside the steps. One of them gives the
// lanes and one the rows of a block.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Order/Lanes.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Vectors/Blocks.h"

namespace pollyforward::order {

/// Whether the range of the loops \p Own is the same in each iteration of the
/// loops \p Others. \p Points is { Iteration[] }.
static bool isIndependent(const isl::set &Points, ArrayRef<unsigned> Own,
                          ArrayRef<unsigned> Others) {
  auto Without = [&](ArrayRef<unsigned> Dims) {
    isl::set Rest = Points;
    for (unsigned Dim : Dims)
      Rest = Rest.eliminate(isl::dim::set, Dim, 1);
    return Rest;
  };
  return provedSubset(Without(Own).intersect(Without(Others)), Points);
}

static bool hasPlainSteps(const isl::set &Points, ArrayRef<unsigned> Outer,
                          ArrayRef<unsigned> Free, ArrayRef<unsigned> Steps) {
  return isl_set_n_basic_set(Points.get()) == 1 &&
         isIndependent(Points, Steps, Free) &&
         all_of(seq<size_t>(1, Steps.size()), [&](size_t Index) {
           SmallVector<unsigned> Before(Outer);
           append_range(Before, Steps.take_front(Index));
           return isIndependent(Points, Steps[Index], Before);
         });
}

std::optional<LaneOrder> orderForLanes(Model &M, const Actor &A,
                                       const isl::set &Instances,
                                       ArrayRef<unsigned> Outer, bool InTile) {
  if (A.depth() < Outer.size() + 2 || !mayRunInLanes(*A.Facts, M))
    return std::nullopt;
  Site Place = A.under(to_vector(seq(A.depth())));
  Place.Instances = Place.Instances.intersect_range(Instances);
  std::optional<Fold> Body = Fold::read(Place);
  if (!Body)
    return std::nullopt;
  VectorNest Nest(Place, *Body);
  Nest.InTile = InTile;
  SmallVector<unsigned> Free;
  for (unsigned Dim : seq(A.depth()))
    if (!is_contained(Outer, Dim))
      (Body->Points >> Dim & 1 ? static_cast<SmallVectorImpl<unsigned> &>(Free)
                               : Nest.Steps)
          .push_back(Dim);
  if (Nest.Steps.empty())
    return std::nullopt;

  std::optional<LaneOrder> Best;
  // Among equals, the loops that the source has innermost.
  for (unsigned Lane : reverse(Free))
    for (unsigned Row : reverse(Free)) {
      Nest.Lane = Lane;
      Nest.Row = Row == Lane ? std::nullopt : std::optional(Row);
      if (!Nest.sumsAlongLanes(M) || !chooseBlocks(Nest, M))
        continue;
      double Cycles = BlockPrice(Nest, M)({}) * A.Facts->Instances;
      // Sums in scratch suit any lanes. They come from, and go to, arrays that
      // most likely lie as the operands do.
      bool Straight =
          Nest.readsAlong(Lane, M, [](const FoldTerm &) { return true; });
      Cycles *= Straight ? 1 : 1.1;
      if (Best && Cycles * 1.05 >= Best->Cycles)
        continue;
      Best = {to_vector<6>(Outer), 0, Cycles, Lane};
      Best->InPlace = Nest.Turned || (Nest.Row && !Nest.hasPanels());
      for (unsigned Dim : Free)
        if (Dim != Lane && Dim != Row)
          Best->Dims.push_back(Dim);
      Best->Top = Best->Dims.size();
      if (Nest.Row)
        Best->Dims.push_back(Row);
      Best->Dims.push_back(Lane);
      append_range(Best->Dims, Nest.Steps);
    }
  if (!Best || !hasPlainSteps(Place.Instances.domain().coalesce(),
                              ArrayRef(Best->Dims).take_front(Best->Top),
                              ArrayRef(Best->Dims)
                                  .drop_front(Best->Top)
                                  .drop_back(Nest.Steps.size()),
                              Nest.Steps))
    return std::nullopt;
  return meetsOnlyInSums(Place, *Body, Outer) ? Best : std::nullopt;
}

Nest LaneOrder::nest(unsigned Actor, unsigned Outer) const {
  Member Placed{Actor, Dims, {}};
  Nest Result{{Placed}, {}};
  for (; Placed.Dims.size() > Outer; Placed.Dims.pop_back()) {
    Result = Nest{{Placed}, {Result}};
    Result.InLanes = Placed.Dims.size() == Top + 1;
    Result.InPlace = Result.InLanes && InPlace;
  }
  return Result;
}

Choice Search::arrangeInLanes(const Member &Single) {
  const Actor &A = Actors[Single.Actor];
  std::optional<LaneOrder> Found =
      orderForLanes(M, A, A.Facts->Domain, Single.Dims);
  if (!Found || Found->Cycles * (M.Forced ? 1 : JamGain) >= bestCase(Single))
    return Choice::impossible();
  return {{Found->nest(Single.Actor, Single.Dims.size())}, Found->Cycles};
}

void Search::noteLanes(ArrayRef<Nest> Nests) {
  for (const Nest &Each : Nests)
    if (Each.InLanes) {
      M.Env->InLanes.insert(Actors[Each.Members.front().Actor].Facts->Stmt);
      M.Env->HasOwnTiles |= !isTurned(Each);
    } else {
      noteLanes(Each.Body);
    }
}

} // namespace pollyforward::order
