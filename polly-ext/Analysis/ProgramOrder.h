//===- ProgramOrder.h - Which statement instance runs first -----*- C++ -*-===//
//
// While a SCoP has its original schedule, two instances are ordered by their
// common loops and then by their place in the text. That needs no schedule
// space, so the sets stay as small as the two statements.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_ANALYSIS_PROGRAMORDER_H
#define POLLY_EXT_ANALYSIS_PROGRAMORDER_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

/// Valid until statements are added or the schedule is replaced.
class ProgramOrder {
public:
  /// Unless \p Original, the order is that of the SCoP's current schedule.
  ProgramOrder(Scop &S, bool Original);

  bool isOriginal() const { return Original; }
  /// All statements, in the order of the original text.
  ArrayRef<ScopStmt *> statements() const { return Statements; }
  unsigned position(const ScopStmt *Stmt) const { return Positions.at(Stmt); }

  /// The pairs of \p Pairs, { A[] -> B[] }, in which A runs before B.
  isl::map before(const isl::map &Pairs, ScopStmt *A, ScopStmt *B) const;

  /// { User[] -> Source[] }: the last Source in the same iteration of their
  /// common loops or, with \p Previous, in the iteration before.
  static isl::map lastInIteration(ScopStmt *User, ScopStmt *Source,
                                  bool Previous = false);

private:
  std::vector<ScopStmt *> Statements;
  DenseMap<const ScopStmt *, unsigned> Positions;
  bool Original;
};

/// The number of the SCoP's loops around the statement, and around both.
unsigned depthOf(const ScopStmt *Stmt);
unsigned commonLoops(const ScopStmt *A, const ScopStmt *B);

/// In reverse post-order.
SmallVector<BasicBlock *> blocksInOrder(const Region &R);

/// { Stmt[] -> Element[] } for the instances that run.
isl::map touchedElements(const MemoryAccess *MA);

/// Writes to scalars inside loops.
unsigned countScalarWritesInLoops(Scop &S);

} // namespace pollyforward

#endif
