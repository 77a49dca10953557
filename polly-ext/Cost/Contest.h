//===- Contest.h - A plan against its source, at many sizes -----*- C++ -*-===//
//
// The prices of the plan and of the source are compared at a ladder of sizes,
// in each case of what cannot be known. That gives a least value for each size,
// and a least amount of work to pay for the run-time check.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_COST_CONTEST_H
#define POLLY_EXT_COST_CONTEST_H

#include "polly-ext/Cost/Price.h"
#include "polly-ext/Model/Environment.h"

namespace pollyforward {

/// The gain asked for at small sizes, and where it rests on the caches alone.
constexpr double SmallMargin = 1.4, MissMargin = 2;

/// The part with the most instances.
const NestPrice::Part &busiest(const NestPrice &Price);

bool walksColumns(const NestPrice &Price);

/// Whether all that \p Plan has over \p Source is the order of its lines.
bool onlySparesMisses(const NestPrice &Source, const NestPrice &Plan);

/// A size that the ladder is climbed for.
struct SizeAxis {
  /// What its shortest loop runs, and the most that it does.
  TripCount::Limit Limit;
  int64_t Usual;
  bool Window;
  /// The step of the ladder from which the plan runs.
  unsigned Least = 0;

  int64_t valueFor(int64_t Trips) const {
    return (Trips * Limit.Divisor) - Limit.Count.Constant;
  }
  bool bounds(const TripCount &Count) const {
    return any_of(Count.Limits, [&](const TripCount::Limit &Each) {
      return Each.Count.Params == Limit.Count.Params;
    });
  }
  bool reaches(unsigned Rung) const;
};

class Contest {
public:
  Contest(const NestPrice &Source, const NestPrice &Plan);

  /// The source's cycles over the plan's.
  double gain(const Situation &Case) const {
    return Source.cycles(Case) / Plan.cycles(Case);
  }
  /// The least gain over the cases that a plan is not made for.
  double leastGain(ArrayRef<Size> Sizes) const;
  bool losesAtAnExtreme() const;
  /// Whether the sizes are constant, and too small for the plan or to repay
  /// \p Overhead.
  bool isAlwaysShort(double Overhead) const;
  void findLeastSizes();
  SmallVector<LeastProduct, 4> conditions(double Overhead) const;

private:
  /// With \p Trips for each axis; zero for the usual.
  SmallVector<Size, 4> sizesAt(ArrayRef<int64_t> Trips) const;
  /// At least 1 where the plan should run.
  double merit(ArrayRef<int64_t> Trips) const;
  SmallVector<int64_t, 4> corner(std::optional<unsigned> Long) const;
  void raiseCorner(std::optional<unsigned> Long);
  int64_t leastForTriangle(const NestPrice::Part &Part) const;
  void require(const TripCount &Count, int64_t Trips);

  const NestPrice &Source, &Plan;
  SmallVector<SizeAxis, 4> Axes;
  double Margin, CheapDoubt = 1, EdgeDoubt = 1;
};

} // namespace pollyforward

#endif
