//===- Conflicts.h - Where two accesses meet --------------------*- C++ -*-===//
//
// The one dependence analysis. A conflict is two runs of accesses that touch
// one element, at least one of them writing. All such pairs count, not only the
// nearest: they allow the same orders as exact data flow does, and need no
// parametric maximum. Callers keep the pairs that their order makes relevant.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_ANALYSIS_CONFLICTS_H
#define POLLY_EXT_ANALYSIS_CONFLICTS_H

#include "polly-ext/Analysis/StatementFacts.h"

namespace pollyforward {

class Model;

/// All that one statement does to one set of elements.
struct Touch {
  /// Of the statement in the list that was given, and of the access in it.
  unsigned Statement, Access;
  const AccessFacts *Facts;
  bool Writes;
};

/// Calls \p Visit on each ordered pair of touches of \p Statements that are of
/// one array and do not both read.
void forEachConflict(ArrayRef<const StatementFacts *> Statements,
                     function_ref<void(const Touch &, const Touch &)> Visit);

/// { X[] -> Y[] } that touch one element in one iteration of their first
/// \p Shared loops, given { X[] -> Element[] } and { Y[] -> Element[] }.
isl::map conflictingRuns(const isl::map &First, const isl::map &Second,
                         unsigned Shared = 0);

/// Whether the two may run in either order, though not at the same time.
bool areReorderable(const Model &M, const Touch &A, const Touch &B);

} // namespace pollyforward

#endif
