//===- Relations.cpp - Order and distance between instances ---------------===//

#include "isl-utils/Relations.h"
#include "llvm/ADT/STLExtras.h"
#include "isl/constraint.h"

using namespace llvm;

namespace islutils {

std::optional<int64_t> toInteger(const isl::val &Value) {
  constexpr long Limit = 1L << 62;
  if (!Value.is_int().is_true() || Value.cmp_si(Limit) > 0 ||
      Value.cmp_si(-Limit) < 0)
    return std::nullopt;
  return Value.num_si();
}

std::optional<int64_t> minimum(const isl::set &Set, const Affine &Function) {
  return toInteger(Set.min_val(toAff(Function, Set.space())));
}

std::optional<int64_t> maximum(const isl::set &Set, const Affine &Function) {
  return toInteger(Set.max_val(toAff(Function, Set.space())));
}

isl::set whereNonNegative(const isl::set &Set, const Affine &Function) {
  return isl::manage(isl_set_add_constraint(
      Set.copy(),
      isl_inequality_from_aff(toAff(Function, Set.space()).release())));
}

isl::map sameOuter(isl::map Pairs, unsigned Count) {
  for (int Dim = 0; Dim < static_cast<int>(Count); ++Dim)
    Pairs = Pairs.equate(isl::dim::in, Dim, isl::dim::out, Dim);
  return Pairs;
}

/// The pairs where Sign * (To(y) - From(x) - Bound) is zero, or at least zero.
static isl::map bound(const isl::map &Pairs, const Affine &From,
                      const Affine &To, int64_t Bound, int Sign, bool Equal) {
  if (Pairs.is_null())
    return Pairs;
  isl_ctx *Ctx = Pairs.ctx().get();
  isl_local_space *Space = isl_local_space_from_space(Pairs.space().release());
  isl_constraint *Row = Equal ? isl_constraint_alloc_equality(Space)
                              : isl_constraint_alloc_inequality(Space);
  auto Set = [&](isl_dim_type Type, ArrayRef<int64_t> Terms, int Factor) {
    for (auto [Index, Term] : enumerate(Terms))
      if (Term)
        Row = isl_constraint_set_coefficient_val(
            Row, Type, static_cast<int>(Index),
            isl_val_int_from_si(Ctx, Term * Factor));
  };
  Affine Difference = To - From;
  Set(isl_dim_in, From.Dims, -Sign);
  Set(isl_dim_out, To.Dims, Sign);
  Set(isl_dim_param, Difference.Params, Sign);
  Row = isl_constraint_set_constant_val(
      Row, isl_val_int_from_si(Ctx, Sign * (Difference.Constant - Bound)));
  return isl::manage(isl_map_add_constraint(Pairs.copy(), Row));
}

isl::map withDistance(const isl::map &Pairs, const Affine &From,
                      const Affine &To, std::optional<int64_t> Min,
                      std::optional<int64_t> Max) {
  if (Min && Min == Max)
    return bound(Pairs, From, To, *Min, 1, true);
  isl::map Result = Min ? bound(Pairs, From, To, *Min, 1, false) : Pairs;
  return Max ? bound(Result, From, To, *Max, -1, false) : Result;
}

isl::map withDistance(const isl::map &Pairs, unsigned Dim,
                      std::optional<int64_t> Min, std::optional<int64_t> Max) {
  Affine Variable = Affine::variable(Dim);
  return withDistance(Pairs, Variable, Variable, Min, Max);
}

isl::map lexBefore(isl::map Pairs, unsigned Count, bool OrEqual) {
  isl::map Result = isl::map::empty(Pairs.space());
  for (int Dim = 0; Dim < static_cast<int>(Count); ++Dim) {
    isl::map Level = Pairs.order_lt(isl::dim::in, Dim, isl::dim::out, Dim);
    if (!provedEmpty(Level))
      Result = Result.unite(Level);
    Pairs = Pairs.equate(isl::dim::in, Dim, isl::dim::out, Dim);
  }
  return OrEqual && !provedEmpty(Pairs) ? Result.unite(Pairs) : Result;
}

isl::map meetings(const isl::map &First, const isl::map &Second) {
  return First.apply_range(Second.reverse());
}

isl::map shiftDomain(const isl::map &Map, ArrayRef<int64_t> Offset) {
  if (all_of(Offset, [](int64_t Term) { return Term == 0; }))
    return Map;
  isl::space Domain = Map.space().domain();
  isl::multi_aff Shift =
      isl::manage(isl_multi_aff_identity_on_domain_space(Domain.copy()));
  for (auto [Dim, Term] : enumerate(Offset))
    if (Term)
      Shift = Shift.set_at(
          static_cast<int>(Dim),
          toAff(Affine::variable(Dim) + Affine::constant(Term), Domain));
  return Map.preimage_domain(Shift);
}

} // namespace islutils
