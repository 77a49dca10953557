//===- Interior.cpp - The move that takes a fold's interior off its border ===//
//
// A filter with a border has two statements for its taps, those inside the
// image and those outside, or it skips the latter. The points that have no tap
// outside take all their steps in one statement, and so make a vector nest. The
// others keep the order that the search found for the whole.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Model/Environment.h"
#include "polly-ext/Order/Lanes.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Vectors/Blocks.h"

namespace pollyforward::order {

/// In a strip of a single row.
constexpr int64_t StripPoints = 3072;

/// { Main[] } that a point lacks of the steps that the window has by itself.
static isl::set skippedSteps(const Actor &Main, LoopMask Points) {
  isl::set Window = Main.Facts->Domain;
  isl::set Image = Window;
  for (unsigned Dim : seq(Main.depth()))
    if (Points >> Dim & 1)
      Window = isl::manage(isl_set_drop_constraints_involving_dims(
          Window.release(), isl_dim_set, Dim, 1));
    else
      Image = Image.eliminate(isl::dim::set, Dim, 1);
  return Image.intersect(Window).subtract(Main.Facts->Domain);
}

/// { Main[] } of the points that skip no step, and at which no other statement
/// of \p Component runs.
static isl::set awayFromBorder(const Actor &Main, LoopMask Points,
                               const Group &Component, ArrayRef<Actor> Actors) {
  isl::set Inside = Main.Facts->Domain;
  for (const Member &Each : Component) {
    if (&Actors[Each.Actor] == &Main && Component.size() > 1)
      continue;
    isl::set Near = Component.size() == 1
                        ? skippedSteps(Main, Points)
                        : Actors[Each.Actor].Facts->Domain.set_tuple_id(
                              Main.Facts->Domain.get_tuple_id());
    for (unsigned Dim : seq(Main.depth()))
      if (!(Points >> Dim & 1))
        Near = Near.eliminate(isl::dim::set, Dim, 1);
    Inside = Inside.subtract(Near.coalesce()).coalesce();
  }
  return Inside;
}

/// Whether no dependence within \p Component enters or leaves \p Inside, which
/// is { Main[] }.
static bool isClosed(const isl::set &Inside, unsigned Main,
                     const Group &Component, const DependenceSet &Open) {
  auto Has = [&](unsigned Actor) {
    return any_of(Component,
                  [&](const Member &Each) { return Each.Actor == Actor; });
  };
  auto Stays = [&](const isl::map &Pairs, unsigned To) {
    isl::map From = Pairs.intersect_domain(Inside);
    return To == Main ? provedSubset(From.range(), Inside) : provedEmpty(From);
  };
  return all_of(Open.list(), [&](const Dependence &D) {
    return !Has(D.From) || !Has(D.To) ||
           ((D.From != Main || Stays(D.Pairs, D.To)) &&
            (D.To != Main || Stays(D.Pairs.reverse(), D.From)));
  });
}

Choice Search::splitInterior(const Group &Component, const Choice &Whole,
                             const DependenceSet &Open) {
  auto Inner = filter_to_vector(Component, [&](const Member &Each) {
    return !M.Env->Borders.contains(
        Actors[Each.Actor].Facts->Stmt->getEntryBlock());
  });
  if (Inner.size() != 1 || !Inner[0].Dims.empty() ||
      !options::pollyFlag("polly-tiling"))
    return Choice::impossible();
  const Actor &Main = Actors[Inner[0].Actor];
  if (!mayRunInLanes(*Main.Facts, M) ||
      (Component.size() == 1 &&
       none_of(Main.Facts->Counts,
               [](auto &Count) { return Count->Window; })) ||
      any_of(Component,
             [&](const Member &Each) {
               return Actors[Each.Actor].Facts->Stmt->getSurroundingLoop() !=
                      Main.Facts->Stmt->getSurroundingLoop();
             }) ||
      any_of(Main.Facts->Accesses, [&](const AccessFacts &Access) {
        return M.Scratch.contains(Access.Array);
      }))
    return Choice::impossible();
  std::optional<Fold> Body =
      Fold::read(Main.under(to_vector(seq(Main.depth()))));
  if (!Body)
    return Choice::impossible();
  isl::set Inside = awayFromBorder(Main, Body->Points, Component, Actors);
  if (!Inside.is_empty().is_false() ||
      (Component.size() == 1 && provedSubset(Main.Facts->Domain, Inside)))
    return Choice::impossible();
  std::optional<LaneOrder> Lanes = orderForLanes(M, Main, Inside, {});
  if (!Lanes || Lanes->Cycles * (M.Forced ? 1 : JamGain) >= Whole.Cycles)
    return Choice::impossible();

  // The strips make one loop of the two parts.
  Group Strips = Component;
  isl::union_set Rest = isl::union_set::empty(M.S.getIslCtx());
  for (Member &Each : Strips) {
    Each.Dims = {Lanes->Dims.front()};
    Rest = Rest.unite(Actors[Each.Actor].Facts->Domain);
  }
  if (!Open.keptBy(Strips) ||
      !isClosed(Inside, Inner[0].Actor, Component, Open))
    return Choice::impossible();
  Nest Middle = Lanes->nest(Inner[0].Actor, 0), Border = Whole.Nests.front();
  Middle.Only = Inside;
  Border.Only = Rest.subtract(Inside);
  int64_t Size = Lanes->Dims.front() == Lanes->Lane ? StripPoints
                 : Lanes->Top                       ? 1
                                                    : CachedStrip;
  constexpr double BorderShare = 0.05;
  return {{Nest{Strips, {Middle, Border}, Size}},
          Lanes->Cycles + (BorderShare * Whole.Cycles)};
}

} // namespace pollyforward::order
