//===- Turns.cpp - Loops that threads can share in turns ------------------===//

#include "polly-ext/Transform/Turns.h"
#include "polly-ext/Analysis/Conflicts.h"
#include "polly-ext/Plan/Team.h"

namespace pollyforward {

/// Unless the lanes lag further.
constexpr unsigned MaxSlant = 2;

/// Whether \p IsHarmless holds for each { Iteration[] -> Iteration[] } of runs
/// that meet, the second in a later iteration of \p Top.
static bool allCarried(const TreeNode &Top,
                       function_ref<bool(const isl::map &)> IsHarmless) {
  auto Statements = map_to_vector(
      Top.Statements, [](const TreeNode *Node) { return Node->Place.Facts; });
  bool All = true;
  forEachConflict(Statements, [&](const Touch &A, const Touch &B) {
    All = All && A.Facts->Array->isArrayKind() &&
          IsHarmless(withDistance(
              conflictingRuns(
                  Top.Statements[A.Statement]->Place.elements(A.Access),
                  Top.Statements[B.Statement]->Place.elements(B.Access),
                  Top.depth()),
              Top.depth(), 1, {}));
  });
  return All;
}

const TreeNode *findPivot(const TreeNode &Top) {
  Affine Own = Affine::variable(Top.depth());
  for (const TreeNode *Outer : reverse(Top.Loops)) {
    Affine Pivot = Affine::variable(Outer->depth());
    if (Outer->origin() && allCarried(Top, [&](const isl::map &Pairs) {
          return provedEmpty(withDistance(Pairs, Pivot, Own, {}, -1)) &&
                 provedEmpty(withDistance(Pairs, Own, Pivot, {}, -1));
        }))
      return Outer;
  }
  return nullptr;
}

/// At the skew of the lanes, they all reach an edge at once and need no peels.
std::optional<unsigned> findSlant(const TreeNode &Top, const LoopTree &Tree) {
  auto Least = static_cast<unsigned>(Top.Skew);
  for (unsigned Slant : seq_inclusive(Least, std::max(Least, MaxSlant))) {
    Affine Edge = Affine::variable(Top.depth() + 1) +
                  Affine::variable(Top.depth()) * Slant;
    if (hasFormOfWaves(Top, Slant, Tree) &&
        allCarried(Top, [&](const isl::map &Pairs) {
          return provedEmpty(withDistance(Pairs, Edge, Edge, {}, -1));
        }))
      return Slant;
  }
  return std::nullopt;
}

} // namespace pollyforward
