//===- Estimator.h - From the plan of a loop to its price -------*- C++ -*-===//

#ifndef POLLY_EXT_COST_ESTIMATOR_H
#define POLLY_EXT_COST_ESTIMATOR_H

#include "polly-ext/Cost/Price.h"

namespace pollyforward {

/// The most elements that LLVM readily puts into a vector one by one.
constexpr unsigned MaxAssembled = 16;

/// Who generates a loop. Where it is unclear what LLVM will make of it, the
/// source gets the benefit of the doubt and our code does not.
enum class Author : uint8_t { Source, Plugin };

/// Subscripts, as memory has them.
struct Address {
  ArrayRef<Affine> Rows;
  /// In elements, of which Cell make one step of the row's own subscript.
  Affine Column;
  int64_t Cell = 1;
};

/// How a stream moves through memory, beside those that share its lines.
struct Motion {
  /// None if it is irregular, or does not move.
  std::optional<Address> Place;
  /// In elements; none if each iteration moves to another row.
  std::optional<int64_t> Stride = 0;
  /// The streams that fill the gaps of its stride, itself among them.
  int64_t Members = 1;
  /// The streams that are within a line of it, itself among them.
  unsigned Neighbours = 1;
  /// Whether each iteration takes it to a line of its own.
  bool Far = false;

  /// Whether it and its neighbours touch every element that they pass.
  bool isDense() const { return Stride && Members >= std::abs(*Stride); }
};

/// Whether a branch may depend on what \p S holds.
bool isCompared(const Stream &S, const InnerLoop &L);

/// Reads the registers that are assigned to the loop at the time of each call.
class CostEstimator {
public:
  CostEstimator(const InnerLoop &L, Author By, double Overlap = 1);

  /// The values that find no register.
  double spills(unsigned Width) const;
  LoopPrice price(unsigned Width) const;
  /// With the lanes as one vector.
  LoopPrice pricePacked() const;

  // Width.cpp
  /// The vector width that LLVM can reach.
  unsigned width() const;

  // Memory.cpp
  bool needsGathers() const;

  /// Assigns no registers, and takes the better of scalars and vectors.
  static LoopPrice planAsWritten(InnerLoop &L, bool MayVectorize);

private:
  struct Usage {
    double Loads = 0, Stores = 0, Operations = 0, Divider = 0;
    double Branches = 0, Stalls = 0, Mispredictions = 0;
  };

  /// For each site, how often the arms run that its cheapest way avoids.
  using Shares = SmallVector<double, 4>;

  void addStream(const Stream &S, unsigned Width, const Shares &Taken,
                 Usage &Total) const;
  void addArithmetic(unsigned SiteIndex, double Taken, Usage &Total) const;
  bool keepsBranch(unsigned SiteIndex) const;
  bool isSkippedAsWhole() const;
  bool isBlockOfSums() const;
  Iteration iteration(unsigned Width, bool Cheap) const;
  Iteration finish(const Usage &Total, Iteration Body) const;
  LoopPrice frame(unsigned Width) const;
  Shares allTaken() const { return Shares(L.Sites.size(), 1); }

  // Chains.cpp
  double reloadLatency(const Stream &S, int Distance, unsigned Width) const;
  Iteration chains(unsigned Width, const Shares &Taken) const;

  // Memory.cpp
  void describeMemory();
  const Motion &motionOf(const Stream &S) const {
    return Motions[&S - L.Streams.data()];
  }
  bool isGathered(const Stream &S, bool Write) const;
  /// Whether LLVM unrolls the vector loop, and reads \p S once for all its
  /// runs.
  bool isHoisted(const Stream &S, unsigned Width) const;
  /// The cycles until a run can read the row that the one before has written.
  double waitForLastRun() const;
  /// How many statements on neighbouring elements LLVM may pack into one.
  double fieldsAtOnce() const;
  Walk walkOf(const Stream &S) const;
  double streamedBytes() const;

  const InnerLoop &L;
  const Author By;
  const Machine &Target;
  const Core &Rates;
  SmallVector<Motion, 16> Motions;
  /// What does not depend on the registers.
  LoopPrice Common;
};

} // namespace pollyforward

#endif
