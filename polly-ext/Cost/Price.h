//===- Price.h - Cycles as a function of what the run brings ----*- C++ -*-===//
//
// A price is worked out once from a loop's plan. It is then cheap to evaluate
// for any sizes, row lengths and behaviour of the branches.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_COST_PRICE_H
#define POLLY_EXT_COST_PRICE_H

#include "polly-ext/Registers/InnerLoop.h"

namespace pollyforward {

using SharedCount = std::shared_ptr<const TripCount>;

/// A sum of parameters that trip counts depend on, with a value for it.
struct Size {
  Affine Sum;
  int64_t Value;
};

/// How the branches on data go, where no weights tell.
enum class Branches : uint8_t { Erratic, AlwaysCostly, AlwaysCheap };

/// What the compiler cannot know.
struct Situation {
  Branches Data = Branches::Erratic;
  /// Whether rows of unknown length are a power of two long.
  bool RoundRows = false;
  /// Sizes that are not listed have their usual values.
  ArrayRef<Size> Sizes;

  bool gives(const TripCount &Count) const;
  double trips(const TripCount &Count) const;
  /// The iterations that blocks of \p Block leave over: exactly for a constant
  /// count, at worst for given sizes, and otherwise on average.
  double leftOver(const TripCount &Count, double Trips, double Block) const;
  /// The same as a share of all its iterations.
  double leftShare(const TripCount &Count, double Block) const;
  /// Of one run, on average.
  double tripsOfRun(const TripCount &Count) const;
};

/// One iteration of all the lanes.
struct Iteration {
  double Instructions = 0;
  /// Cycles of the busiest resource, and of the source's divider.
  double Busiest = 0, Divider = 0;
  /// Cycles of the chain through all iterations, and of the longest within one.
  double Recurrence = 0, Within = 0;
  /// Cycles that overlap with nothing, and more if branches are erratic.
  double Stalls = 0, Mispredictions = 0;
};

/// A row of fewer is too short for a predictor to learn its branches on data.
constexpr int64_t FewVectors = 4;

/// Rows collide if their pitch is within so many bytes of a round one.
constexpr int64_t NearlyRound = 16;

/// Accesses that share their cache lines.
struct Walk {
  /// The array, and the dimension whose size RowLength stands for.
  const ScopArrayInfo *Array = nullptr;
  unsigned Dim = 0;
  /// Bytes from one row to the next. With RowLength, for each of its trips.
  double Pitch = 0;
  SharedCount RowLength;
  double ElementBytes = 0;
  /// Whether each iteration goes to the next row.
  bool Down = false;
  /// Whether the next run of the loop touches the same lines.
  bool Repeats = false;
  bool Writes = false;
  /// Whether Pitch is the real one, which no test at run time can avoid.
  bool Exact = false;
  /// Whether the cheapest way through the branches leaves it out.
  bool Avoidable = false;
};

struct LoopPrice {
  const Machine *Target = nullptr;
  const Core *Rates = nullptr;
  /// Of this loop, and of the one around it if there is one.
  SharedCount Count, OuterCount;
  unsigned Lanes = 1, Width = 1;
  bool Packed = false;
  /// Whether the cheapest way through the branches goes around the loop.
  bool Skips = false;
  /// The iterations that the vector loop, and then a narrower one, take.
  unsigned Step = 1, SmallStep = 1;
  /// With all arms of the branches, and with the cheapest.
  std::array<Iteration, 2> Main, Scalar;
  /// How many chains are expected to overlap.
  double Overlap = 1;
  /// Cycles for each run, and the iterations that each lane runs by itself.
  double Entry = 0, Alone = 0;
  /// Cycles that a run takes at least.
  double Shortest = 0;
  /// For one iteration without vectors.
  double StreamedBytes = 0;
  SmallVector<Walk, 4> Walks;
  /// What else LLVM may make of a source. The cheaper one counts in each case.
  std::shared_ptr<const LoopPrice> Rival;

  /// For one iteration of one lane.
  double cycles(const Situation &Case) const;
  /// The same, as a geometric mean over what is in doubt. A plan that is best
  /// by it does not lose many times over in one case to gain a little in
  /// another.
  double expectedCycles() const;
};

/// The cycles of all the statements of a SCoP.
struct NestPrice {
  /// A loop whose iterations run in blocks, and whether a part is for the full
  /// blocks or for the rest.
  struct Cut {
    SharedCount Count;
    unsigned Factor;
    bool Full;
  };

  /// An innermost loop, or a statement outside them.
  struct Part {
    Part(const StatementFacts &Facts, double Share);

    SmallVector<SharedCount, 4> Counts;
    double Share;
    SmallVector<Cut, 2> Cuts;
    std::optional<LoopPrice> Loop;
    /// For each instance, without a loop.
    double Cycles = 0;
    /// If set, it takes the place of both.
    std::function<double(const Situation &)> Blocks;
    /// Of the rows of those blocks, if they have rows.
    SharedCount Rows;

    double instances(const Situation &Case) const;
  };

  std::vector<Part> Parts;

  double cycles(const Situation &Case) const;
};

/// For a loop that has been planned.
LoopPrice priceOf(const InnerLoop &Loop);

/// Whether vectors would have to collect their elements from apart. If such a
/// loop is planned without them, LLVM's would be slower.
bool needsGathers(const InnerLoop &Loop);

/// The count of the loop at \p Level around \p Place; null for a tile loop.
SharedCount countAt(const Site &Place, unsigned Level);

} // namespace pollyforward

#endif
