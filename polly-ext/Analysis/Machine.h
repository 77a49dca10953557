//===- Machine.h - The parameters of the cost model -------------*- C++ -*-===//
//
// Widths, registers and caches come from the target, and rates from the
// scheduling model of the processor that the function is tuned for. The
// constants describe an out-of-order core of the last decade, and stand in
// where the target does not say.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_ANALYSIS_MACHINE_H
#define POLLY_EXT_ANALYSIS_MACHINE_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

struct Cache {
  unsigned Bytes, Ways;
};

struct Machine {
  explicit Machine(const TargetTransformInfo &TTI);

  const TargetTransformInfo &TTI;
  unsigned VectorBytes;
  unsigned Registers, IntegerRegisters;
  Cache First, Second;
  unsigned PageBytes;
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
  /// For an access that takes its line from the second cache.
  static constexpr double NewLineCycles = 1.5;
  /// For a branch on data, averaged over right and wrong predictions.
  static constexpr double BranchCycles = 4;
  /// For a wrong prediction, as at the end of a long loop.
  static constexpr double LoopEntryCycles = 10;
  static constexpr unsigned StoreToLoadLatency = 7;
  static constexpr unsigned ShuffleLatency = 5;
  static constexpr unsigned CacheLineBytes = 64;
  /// The guess for a loop whose trip count has no constant bound. Whether it
  /// has one is for TripCount to say.
  static constexpr int64_t UnknownTrips = 1000;
  /// A new form must be this many times as fast to be preferred.
  static constexpr double Margin = 1.1;
};

/// The rates of a processor's core.
struct Core {
  /// Lives as long as the plugin.
  static const Core &of(const Function &F);

  /// In one cycle.
  double Loads = Machine::LoadsPerCycle, Stores = Machine::StoresPerCycle;
  double Operations = Machine::OperationsPerCycle;
  double Instructions = Machine::InstructionsPerCycle;
  /// Instructions that can wait for their operands at one time.
  double Window = Machine::LookAhead;
  double MispredictCycles = Machine::LoopEntryCycles;
  unsigned FloatLatency = 4, DivideLatency = 14;
  unsigned DividerCycles = Machine::DividerCycles;
  /// Vector registers that a loop needs for values on their way.
  unsigned Temporaries = 3;
  /// Whether the backend turns a minimum on a long chain into a branch.
  bool BranchesForMinMax = false;

  /// Cycles from an instruction's operands to its result.
  unsigned latencyOf(const Instruction &Inst) const;
};

/// On a core that is not known.
unsigned latencyOf(const Instruction &Inst);

bool usesDivider(const Instruction &Inst);

/// Whether it is a call that stands for a load from a computed address.
bool isGather(const Instruction &Inst);

/// Issue slots of the arithmetic units that an instruction takes.
unsigned issueCost(const Instruction &Inst);

} // namespace pollyforward

#endif
