//===- Actors.cpp - Coordinates that follow the subscripts ----------------===//
//
// Each coordinate is its loop's counter plus outer counters, parameters and a
// constant. That is a change of basis, whatever the choice; a good choice lets
// loops of different statements line up and keeps reused rows invariant.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Order/Nest.h"

namespace pollyforward {

Site Actor::under(ArrayRef<unsigned> Dims) const {
  AffineList Loops(Dims.size());
  for (auto [Level, Dim] : enumerate(Dims))
    Loops[Dim] = Affine::variable(Level);
  AffineList Instance;
  for (const Affine &Counter : Counters)
    Instance.push_back(Counter.substitute(Loops));
  return Site::place(*Facts, Instance);
}

/// Whether the range of loop \p Dim follows an outer loop. A window that has
/// two bounds of its own, and is only cut off at the borders, does not.
static bool isTriangular(const StatementFacts &Facts, unsigned Dim) {
  isl::set Outer =
      Facts.Domain.project_out(isl::dim::set, Dim + 1, Facts.depth() - Dim - 1);
  isl::set Own = isl::manage(isl_set_drop_constraints_involving_dims(
      isl_set_remove_redundancies(Outer.copy()), isl_dim_set, 0, Dim));
  if (isl_set_dim_is_bounded(Own.get(), isl_dim_set, Dim) == isl_bool_true)
    return false;
  isl::set Box = Outer.eliminate(isl::dim::set, Dim, 1)
                     .intersect(Outer.eliminate(isl::dim::set, 0, Dim));
  return !provedSubset(Box, Outer);
}

/// The best subscript to name loop \p Dim by: one without outer loops, if
/// there is one, and a written one before a read one.
static Affine chooseCoordinate(Model &M,
                               ArrayRef<const StatementFacts *> Inside,
                               unsigned Dim) {
  std::optional<Affine> Best;
  const StatementFacts *Owner = nullptr;
  std::pair<int64_t, bool> BestRank;
  for (const StatementFacts *Facts : Inside)
    for (const AccessFacts &Access : Facts->Accesses)
      for (const Affine &Subscript : Access.Subscripts.value_or(AffineList())) {
        if (Subscript.lastDim() != static_cast<int>(Dim) ||
            std::abs(Subscript.dim(Dim)) != 1 ||
            M.Scratch.contains(Access.Array))
          continue;
        std::pair<int64_t, bool> Rank{0, Access.MA->isRead()};
        for (int64_t Term : Subscript.Dims)
          Rank.first += std::abs(Term);
        if (Rank.first <= Dim + 1 && (!Best || Rank < BestRank)) {
          Best = Subscript * Subscript.dim(Dim);
          BestRank = Rank;
          Owner = Facts;
        }
      }
  if (!Best || (BestRank.first > 1 && !isTriangular(*Owner, Dim)))
    return Affine::variable(Dim);
  return *Best;
}

std::vector<Actor> findActors(Model &M, const ProgramOrder &Order) {
  std::vector<Actor> Actors;
  DenseMap<Loop *, SmallVector<const StatementFacts *>> Inside;
  for (ScopStmt *Stmt : Order.statements()) {
    const Actor &A = Actors.emplace_back(Actor{&M.facts(Stmt), {}, {}});
    for (unsigned Dim = 0; Dim < A.depth(); ++Dim)
      Inside[A.loop(Dim)].push_back(A.Facts);
  }
  DenseMap<Loop *, Affine> Chosen;
  for (Actor &A : Actors)
    for (unsigned Dim = 0; Dim < A.depth(); ++Dim) {
      auto [Entry, New] = Chosen.try_emplace(A.loop(Dim));
      if (New)
        Entry->second = chooseCoordinate(M, Inside[A.loop(Dim)], Dim);
      Affine Own = Affine::variable(Dim);
      A.Coordinates.push_back(Entry->second);
      A.Counters.push_back(Own - (Entry->second - Own).substitute(A.Counters));
    }
  return Actors;
}

} // namespace pollyforward
