//===- Tables.h - From diagonals to rows ------------------------*- C++ -*-===//

#ifndef POLLY_EXT_SWEEPS_TABLES_H
#define POLLY_EXT_SWEEPS_TABLES_H

#include "polly-ext/Analysis/Model.h"

namespace pollyforward::sweeps {

/// A schedule by rows, for a SCoP that fills a table by diagonals.
class RowOrder {
public:
  /// Looks for one, while the SCoP has its original order.
  explicit RowOrder(Model &M);

  /// Puts it in the place of the schedule chosen since, if that is slower.
  bool replaceIfFaster();

private:
  Model &M;
  /// Null if there is none.
  isl::schedule Schedule;
  SmallVector<ForwardingAction, 2> Actions;
  size_t Journaled;
};

} // namespace pollyforward::sweeps

#endif
