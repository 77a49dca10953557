//===- InnerLoop.h - How an innermost loop is to run ------------*- C++ -*-===//
//
// Which of its streams go through registers, and whether it runs as scalars, as
// vectors along the loop or as vectors across its lanes.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_REGISTERS_INNERLOOP_H
#define POLLY_EXT_REGISTERS_INNERLOOP_H

#include "polly-ext/Forward/ActionTable.h"
#include "polly-ext/Registers/Streams.h"

namespace pollyforward {

struct PlanOptions {
  bool UseRegisters = true;
  /// Whether LLVM can vectorise what the analysis does not see.
  bool MayVectorize = true;
  /// How many chains of dependent operations are expected to overlap.
  double Overlap = 1;
  /// Whether to obey the debug counters and write the journal.
  bool Final = false;
};

class InnerLoop : public LoopStreams {
public:
  using LoopStreams::LoopStreams;

  /// Chooses between vectorising and carrying values, and sets Cycles.
  void plan(const PlanOptions &Options);

  /// Whether no iteration touches in memory what another one writes.
  bool isParallel() const;

  /// Iterations at the start and the end that must run without the plan.
  int64_t Lead = 0, Tail = 0;
  /// Iterations that are expected to run as one vector.
  unsigned Width = 1;
  /// Whether the lanes run as one vector instead.
  bool Packed = false;
  /// The journal's record of that, if it has one.
  unsigned PackRecord = 0;
  /// Whether LLVM is told that the iterations are independent.
  bool Independent = false;
  /// Estimated for one iteration of one lane.
  double Cycles = 0;

private:
  bool canPack() const;

  // RegisterPlan.cpp
  friend class RegisterPlanner;
  void assignRegisters(const PlanOptions &Options, Carrying Policy);

  // Cost/Estimator.h
  friend class CostEstimator;
};

/// Estimated for one instance of a statement in a loop that is not innermost.
double cyclesOutsideInnerLoop(const StatementFacts &Facts);

/// Estimated for the whole SCoP, as LLVM would compile it without us.
double cyclesAsWritten(Model &M);

} // namespace pollyforward

#endif
