//===- StatementFacts.h - A statement as the cost model sees it -*- C++ -*-===//

#ifndef POLLY_EXT_ANALYSIS_STATEMENTFACTS_H
#define POLLY_EXT_ANALYSIS_STATEMENTFACTS_H

#include "polly-ext/Analysis/Machine.h"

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
  /// Whether the cheapest way through the statement's branches does.
  bool Avoidable = false;
};

/// The longest chain of instructions from a read to a write.
struct DataPath {
  unsigned Read, Write, Latency;
  /// Whether LLVM may reorder the chain as a reduction.
  bool Reassociable;
  /// On the cheapest way through the branches; none if that has no such chain.
  std::optional<unsigned> CheapLatency;
};

/// Instructions that depend on the same reads.
struct Work {
  /// Indices of accesses; none if the loop counters matter too.
  std::optional<SmallVector<unsigned, 4>> Reads;
  unsigned IssueSlots = 0, DividerCycles = 0, Gathers = 0;
  /// Whether the cheapest way through the statement's branches leaves it out.
  bool Avoidable = false;
};

/// How often a loop runs at most, as far as the parameters tell.
struct TripCount {
  /// Count / Divisor, rounded down.
  struct Limit {
    Affine Count;
    int64_t Divisor;
  };

  SmallVector<Limit, 1> Limits;
  /// What holds for all values of the parameters.
  std::optional<int64_t> Most;
  /// Whether its range depends on another loop's counter, or theirs on its.
  bool Triangular = false;
  /// Whether it runs over a window that another loop slides along an array.
  bool Window = false;
  /// The length at which to judge its remainders, if it is not known.
  double Short = Machine::UnknownTrips;

  bool isConstant() const { return Most && Limits.empty(); }
  bool mayBeHuge() const { return !Most && !Window; }
  /// The guess to plan by.
  int64_t usual() const;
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
  /// For each loop. Prices keep these beyond the life of the facts.
  SmallVector<std::shared_ptr<const TripCount>, 4> Counts;
  /// Estimates, for each loop and for the statement.
  SmallVector<int64_t, 4> Trips;
  double Instances = 1;
  unsigned Instructions = 0;
  unsigned WidestBytes = 1;
  bool Vectorizable = true;
  /// The part of the instances that run, where loops are triangular.
  double Density = 1;
  /// How often it leaves the cheapest way through its branches, if their
  /// weights tell.
  std::optional<double> CostlyShare;
  const Core &Rates;

  unsigned depth() const { return Trips.size(); }
};

/// The instructions that code generation copies, operands first.
std::vector<Instruction *> instructionsOf(ScopStmt &Stmt);

} // namespace pollyforward

#endif
