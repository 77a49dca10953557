//===- TripCounts.h - How often the loops of a statement run ----*- C++ -*-===//

#ifndef POLLY_EXT_ANALYSIS_TRIPCOUNTS_H
#define POLLY_EXT_ANALYSIS_TRIPCOUNTS_H

#include "polly-ext/Analysis/StatementFacts.h"

namespace pollyforward {

/// How many loop counters \p Row depends on.
size_t countersIn(const Affine &Row);

/// For each loop around \p Stmt, whose instances are \p Domain. Halves
/// \p Density for each loop whose range depends on an outer one.
SmallVector<TripCount, 4> findTripCounts(ScopStmt &Stmt, const isl::set &Domain,
                                         double &Density);

} // namespace pollyforward

#endif
