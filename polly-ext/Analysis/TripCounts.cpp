//===- TripCounts.cpp - How often the loops of a statement run ------------===//
//
// These are estimates, from a convex hull of the domain. Only speed depends on
// them.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Analysis/TripCounts.h"
#include "polly-ext/Analysis/ProgramOrder.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Support/Evolution.h"
#include "isl/constraint.h"

namespace pollyforward {

/// The guess for the width of a window. Filters are mostly short, and odd.
constexpr int64_t WindowTrips = 31;
/// A loop may well be this short; and shorter in a deep nest, whose iterations
/// are rarely more than these.
constexpr double ShortTrips = 128, MuchWork = 1e9;
/// A bound beyond this comes from the counter's type, and says nothing.
constexpr int64_t MaxTellingBound = 1 << 24;

int64_t TripCount::usual() const {
  if (Window)
    return std::min(Most.value_or(WindowTrips), WindowTrips);
  return Most.value_or(Machine::UnknownTrips);
}

/// The constraints of \p Hull, each as a function that is at least zero.
static AffineList constraintsOf(const isl::basic_set &Hull) {
  AffineList Result;
  isl_constraint_list *Rows = isl_basic_set_get_constraint_list(Hull.get());
  for (int Index : seq(std::max(isl_constraint_list_size(Rows), 0))) {
    isl_constraint *Row = isl_constraint_list_get_at(Rows, Index);
    bool Small = true;
    auto Read = [&](isl_val *Number) {
      std::optional<int64_t> Value = toInteger(isl::manage(Number));
      Small &= Value && *Value > -MaxTellingBound && *Value < MaxTellingBound;
      return Value.value_or(0);
    };
    Affine Side = Affine::constant(Read(isl_constraint_get_constant_val(Row)));
    for (isl_dim_type Kind : {isl_dim_set, isl_dim_param})
      for (int Dim : seq(std::max(isl_constraint_dim(Row, Kind), 0))) {
        int64_t Factor =
            Read(isl_constraint_get_coefficient_val(Row, Kind, Dim));
        if (Kind == isl_dim_set)
          Side.Dims.push_back(Factor);
        else
          Side.Params.push_back(Factor);
      }
    if (Small && !isl_constraint_is_equality(Row))
      Result.push_back(Side);
    isl_constraint_free(Row);
  }
  isl_constraint_list_free(Rows);
  return Result;
}

/// The bounds that the parameters put on counter \p Dim, which starts at zero.
static SmallVector<TripCount::Limit, 1> limitsOf(const isl::basic_set &Hull,
                                                 unsigned Dim, unsigned Depth) {
  isl_basic_set *Alone = isl_basic_set_remove_dims(Hull.copy(), isl_dim_set,
                                                   Dim + 1, Depth - Dim - 1);
  Alone = isl_basic_set_remove_dims(Alone, isl_dim_set, 0, Dim);
  SmallVector<TripCount::Limit, 1> Limits;
  for (Affine Row : constraintsOf(isl::manage(Alone))) {
    int64_t Divisor = -Row.dim(0);
    Row.Dims.clear();
    if (Divisor > 0 && !Row.isConstant())
      Limits.push_back({Row + Affine::constant(Divisor), Divisor});
  }
  return Limits;
}

static bool storesAlong(const Loop &L, ScalarEvolution &SE) {
  for (BasicBlock *BB : L.blocks())
    for (Instruction &Inst : *BB)
      if (auto *Store = dyn_cast<StoreInst>(&Inst);
          Store && movesWith(SE.getSCEV(Store->getPointerOperand()), &L))
        return true;
  return false;
}

/// Whether a load moves with \p L as it does with another loop, as `x[i + k]`
/// does, and results move with that other loop only.
static bool runsOverWindow(const Loop &L, ScalarEvolution &SE) {
  if (findOptionMDForLoop(&L, WindowAttribute))
    return true;
  auto Slides = [&](const SCEV *Part) {
    const auto *Inner = dyn_cast<SCEVAddRecExpr>(Part);
    if (!Inner)
      return false;
    const SCEV *Step = Inner->getStepRecurrence(SE);
    for (const auto *Outer = dyn_cast<SCEVAddRecExpr>(Inner->getStart()); Outer;
         Outer = dyn_cast<SCEVAddRecExpr>(Outer->getStart()))
      if ((Inner->getLoop() == &L || Outer->getLoop() == &L) &&
          is_contained({Step, SE.getNegativeSCEV(Step)},
                       Outer->getStepRecurrence(SE)) &&
          storesAlong(*(Inner->getLoop() == &L ? Outer : Inner)->getLoop(), SE))
        return true;
    return false;
  };
  for (BasicBlock *BB : L.blocks())
    for (Instruction &Inst : *BB)
      if (auto *Load = dyn_cast<LoadInst>(&Inst);
          Load &&
          SCEVExprContains(SE.getSCEV(Load->getPointerOperand()), Slides))
        return !storesAlong(L, SE);
  return false;
}

size_t countersIn(const Affine &Row) {
  return count_if(Row.Dims, [](int64_t Factor) { return Factor != 0; });
}

/// Whether \p Row only cuts off a window that has an end of its own.
static bool isBorder(const Affine &Row, ArrayRef<Affine> Rows,
                     ArrayRef<TripCount> Counts) {
  return any_of(seq(Counts.size()), [&](unsigned Dim) {
    return Row.dim(Dim) && Counts[Dim].Window &&
           any_of(Rows, [&](const Affine &Own) {
             return countersIn(Own) == 1 && Own.dim(Dim) < 0;
           });
  });
}

SmallVector<TripCount, 4> findTripCounts(ScopStmt &Stmt, const isl::set &Domain,
                                         double &Density) {
  unsigned Depth = depthOf(&Stmt);
  SmallVector<TripCount, 4> Counts(Depth);
  if (!Depth)
    return Counts;
  isl::basic_set Hull = Domain.remove_divs().simple_hull();
  SmallBitVector Cut(Depth);
  for (auto [Dim, Count] : enumerate(Counts))
    Count.Window =
        !Stmt.isCopyStmt() && runsOverWindow(*Stmt.getLoopForDimension(Dim),
                                             *Stmt.getParent()->getSE());
  AffineList Rows = constraintsOf(Hull);
  for (const Affine &Row : Rows) {
    if (countersIn(Row) < 2 || isBorder(Row, Rows, Counts))
      continue;
    Cut.set(Row.lastDim());
    for (auto [Count, Factor] : zip(Counts, Row.Dims))
      Count.Triangular |= Factor != 0;
  }
  Density = std::ldexp(Density, -static_cast<int>(Cut.count()));
  for (auto [Dim, Count] : enumerate(Counts)) {
    std::optional<int64_t> Last = maximum(Domain, Affine::variable(Dim));
    if (Last && *Last < MaxTellingBound)
      Count.Most = std::max<int64_t>(*Last + 1, 1);
    Count.Short = std::min(ShortTrips, std::pow(MuchWork, 1.0 / Depth));
    Count.Limits = limitsOf(Hull, Dim, Depth);
    // A loop that runs once whatever its bound is has no bound in the hull.
    if (Count.Limits.empty() && !Count.Most)
      for (const isl::basic_set &Piece : Domain.remove_divs().basic_set_list())
        if (auto Limits = limitsOf(Piece, Dim, Depth);
            Limits.size() > Count.Limits.size())
          Count.Limits = std::move(Limits);
    Count.Window &= !Count.isConstant() && !Count.Triangular;
  }
  return Counts;
}

} // namespace pollyforward
