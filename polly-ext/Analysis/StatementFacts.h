//===- StatementFacts.h - A statement as the cost model sees it -*- C++ -*-===//

#ifndef POLLY_EXT_ANALYSIS_STATEMENTFACTS_H
#define POLLY_EXT_ANALYSIS_STATEMENTFACTS_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

struct AccessFacts {
  MemoryAccess *MA;
  const ScopArrayInfo *Array;
  /// { Stmt[] -> Element[] }
  isl::map Elements;
  /// Over the statement's loops; set if it touches one element, affinely.
  std::optional<AffineList> Subscripts;
  /// What it loads or stores; null for a call.
  Type *Ty;
  /// Whether an instance of the statement may leave it out.
  bool Conditional;
};

/// The longest chain of instructions from a read to a write.
struct DataPath {
  unsigned Read, Write, Latency;
  /// Whether LLVM may reorder the chain as a reduction.
  bool Reassociable;
};

/// Instructions that depend on the same reads.
struct Work {
  /// Indices of accesses; none if the loop counters matter too.
  std::optional<SmallVector<unsigned, 4>> Reads;
  unsigned IssueSlots = 0, DividerCycles = 0;
};

/// Valid until the statement's accesses or its domain change.
struct StatementFacts {
  StatementFacts(ScopStmt &Stmt, const isl::space &Params);

  ScopStmt *Stmt;
  /// { Stmt[] }
  isl::set Domain;
  /// In the order they run; conditional ones in any order among themselves.
  SmallVector<AccessFacts, 4> Accesses;
  SmallVector<DataPath, 4> Paths;
  SmallVector<Work, 2> Arithmetic;
  /// Estimates, for each loop and for the statement.
  SmallVector<int64_t, 4> Trips;
  double Instances = 1;
  unsigned Instructions = 0;
  unsigned WidestBytes = 1;
  bool Vectorizable = true;

  unsigned depth() const { return Trips.size(); }
};

/// The instructions that code generation copies, operands first.
std::vector<Instruction *> instructionsOf(ScopStmt &Stmt);

} // namespace pollyforward

#endif
