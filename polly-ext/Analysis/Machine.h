//===- Machine.h - The parameters of the cost model -------------*- C++ -*-===//
//
// Widths and sizes come from the target. The rates describe an out-of-order
// core of the last decade; only their ratios matter.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_ANALYSIS_MACHINE_H
#define POLLY_EXT_ANALYSIS_MACHINE_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

struct Machine {
  explicit Machine(const TargetTransformInfo &TTI);

  unsigned VectorBytes;
  unsigned Registers;
  /// What a tile may fill of the outer caches.
  unsigned TileBytes;

  static constexpr double LoadsPerCycle = 2;
  static constexpr double StoresPerCycle = 1;
  static constexpr double OperationsPerCycle = 3;
  static constexpr double InstructionsPerCycle = 5;
  /// Instructions beyond one iteration that the core can overlap with it.
  static constexpr double LookAhead = 100;
  static constexpr unsigned DividerCycles = 4;
  /// For rows that are new in each run of a loop; written ones count twice.
  static constexpr double StreamBytesPerCycle = 32;
  /// For an access that touches a new cache line in each iteration.
  static constexpr double NewLineCycles = 1.5;
  /// For a branch on data, averaged over right and wrong predictions.
  static constexpr double BranchCycles = 4;
  static constexpr double LoopEntryCycles = 10;
  static constexpr unsigned StoreToLoadLatency = 7;
  static constexpr unsigned ShuffleLatency = 5;
  static constexpr unsigned CacheLineBytes = 64;
  /// Assumed for a loop whose trip count has no constant bound.
  static constexpr int64_t UnknownTrips = 1000;
  /// A new form must be this many times as fast to be preferred.
  static constexpr double Margin = 1.1;
};

/// Cycles from an instruction's operands to its result.
unsigned latencyOf(const Instruction &Inst);

bool usesDivider(const Instruction &Inst);

/// Issue slots of the arithmetic units that an instruction takes.
unsigned issueCost(const Instruction &Inst);

} // namespace pollyforward

#endif
