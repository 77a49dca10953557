//===- RoundRows.cpp - Row lengths at which many lanes collide ------------===//
//
// Rows that are a multiple of a page apart share one set of the first cache.
// Scalar lanes that outnumber its ways then miss at every access.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Cost/RoundRows.h"

namespace pollyforward {

/// In bytes, over the parameters; none if it is constant or not known.
static std::optional<Affine> pitchOf(const Walk &Row, const Model &M) {
  if (!Row.RowLength)
    return std::nullopt;
  auto Unit = static_cast<int64_t>(Row.Pitch);
  if (!M.Env->Strided.contains(Row.Array))
    if (std::optional<AffineList> Length = linearize(
            isl::map::from_pw_aff(Row.Array->getDimensionSizePw(Row.Dim)),
            M.Params))
      return Length->front() * Unit;
  if (Row.RowLength->Limits.empty())
    return std::nullopt;
  return Row.RowLength->Limits.front().Count * Unit;
}

std::optional<LeastProduct> avoidRoundRows(const LoopPrice &Source,
                                           const LoopPrice &Plan, double Gain,
                                           const Model &M) {
  auto IsAlong = [](const Walk &Each) { return !Each.Down; };
  auto Rows = filter_to_vector(Plan.Walks, IsAlong);
  unsigned Ways = M.Target.First.Ways;
  // A line of narrow elements is fetched again dozens of times, and a walk down
  // a column passes through the same set.
  bool Narrow =
      Rows.size() < Plan.Walks.size() && Rows.size() >= Ways &&
      all_of(Rows, [](const Walk &Each) { return Each.ElementBytes <= 2; });
  if (Plan.Width > 1 || (!Narrow && Rows.size() < size_t{2} * Ways))
    return std::nullopt;
  const Walk &Row = *max_element(
      Rows, [](const Walk &A, const Walk &B) { return A.Writes < B.Writes; });
  std::optional<Affine> Pitch = pitchOf(Row, M);
  auto Element = static_cast<int64_t>(Row.ElementBytes);
  bool Overfull = Plan.Lanes > Ways;
  int64_t Page = M.Target.PageBytes;
  if (!Pitch)
    return std::nullopt;
  if (Narrow)
    return LeastProduct{{*Pitch}, NearlyRound + 1, Page / 4};
  // A walk down the columns is slower still, but not at the one length that a
  // skew makes round.
  if (!all_of(Source.Walks, IsAlong)) {
    if (!Overfull || !Plan.Alone)
      return std::nullopt;
    return LeastProduct{{*Pitch - Affine::constant(Element)}, 1, Page};
  }
  // Fewer lanes of wide elements suffer less, and only where the second cache
  // is crowded too.
  Overfull |= Element <= 2;
  constexpr double OverfullLoss = 8, FullLoss = 2.2;
  if (Gain >= (Overfull ? OverfullLoss : FullLoss))
    return std::nullopt;
  // So many rows overfill two sets as well.
  bool Many = Rows.size() >= size_t{4} * Ways;
  return LeastProduct{{*Pitch},
                      NearlyRound + 1,
                      !Overfull ? 4 * Page
                      : Many    ? Page / 2
                                : Page};
}

} // namespace pollyforward
