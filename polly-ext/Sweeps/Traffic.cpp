//===- Traffic.cpp - What sweeps move through the last cache --------------===//
//
// Each stage moves each of its arrays once, or twice if it writes it. Stages
// that advance together share the arrays that lie along their axis.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Sweeps/Traffic.h"
#include <map>

namespace pollyforward::sweeps {

/// What one core draws from memory.
constexpr double MemoryBytesPerCycle = 6;

static double computeCycles(const Model &M, const Walker &W) {
  const StatementFacts &Facts = *W.Facts;
  unsigned Lanes = Facts.Vectorizable
                       ? std::max(M.Target.VectorBytes / Facts.WidestBytes, 1U)
                       : 1;
  double Slots = static_cast<double>(Facts.Accesses.size());
  for (const Work &Each : Facts.Arithmetic)
    Slots += Each.IssueSlots + Each.DividerCycles;
  return W.instances() * Slots / Lanes / Machine::InstructionsPerCycle;
}

Traffic::Traffic(const Model &M, ArrayRef<Walker> Walkers, const Axis &Along)
    : Busiest(busiest(Walkers).Facts) {
  // For each array, the bytes that each stage moves.
  MapVector<const ScopArrayInfo *, std::map<unsigned, double>> Moved;
  SmallPtrSet<const ScopArrayInfo *, 8> Grids, Written;
  const Walker &Main = busiest(Walkers);
  for (auto [Index, Access] : enumerate(Busiest->Accesses)) {
    SmallVector<unsigned, 4> Dims = Main.countersOf(Index);
    if (Along.Arrays.contains(Access.Array) && Dims.size() > GridDims.size() &&
        Dims.size() <= Access.Array->getNumberOfDimensions())
      GridDims = Dims;
  }
  for (const Walker &W : Walkers) {
    Compute += computeCycles(M, W);
    for (auto [Index, Access] : enumerate(W.Facts->Accesses)) {
      if (!Access.Array->isArrayKind() || M.Scratch.contains(Access.Array))
        continue;
      Regular &= Access.Subscripts || W.Dims.size() < GridDims.size();
      // A window such as a[i + k] moves no more than its longest loop does.
      SmallVector<double, 4> Trips;
      for (unsigned Dim : W.countersOf(Index))
        Trips.push_back(static_cast<double>(W.Facts->Trips[Dim]));
      sort(Trips, std::greater<>());
      Trips.truncate(std::min(Trips.size(), W.subscripts(Index).size()));
      double Bytes = Access.Array->getElemSizeInBytes();
      for (double Count : Trips)
        Bytes *= Count;
      if (Access.MA->isWrite())
        Written.insert(Access.Array);
      double &Most = Moved[Access.Array][W.Part];
      Most = std::max(Most, Bytes * (Access.MA->isWrite() ? 2 : 1));
      if (Trips.size() >= GridDims.size() && Grids.insert(Access.Array).second)
        PointBytes += Access.Array->getElemSizeInBytes();
    }
  }
  for (auto &[Array, Parts] : Moved) {
    double Sum = 0, Most = 0;
    for (auto [Part, Bytes] : Parts) {
      Sum += Bytes;
      Most = std::max(Most, Bytes);
    }
    PassesOn |= Parts.size() > 1 && Written.contains(Array);
    Apart += Sum;
    Together += Along.Arrays.contains(Array) ? Most : Sum;
  }
}

double Traffic::cyclesApart() const {
  return Compute + (Apart / MemoryBytesPerCycle);
}

double Traffic::cyclesSaved(int64_t Steps) const {
  return (Apart - (Together / static_cast<double>(Steps))) /
         MemoryBytesPerCycle;
}

bool Traffic::mayExceed(int64_t Bytes) const {
  auto Most = static_cast<double>(PointBytes);
  for (unsigned Dim : GridDims) {
    std::optional<int64_t> Trips = Busiest->Counts[Dim]->Most;
    Most *= Trips ? static_cast<double>(*Trips) : INFINITY;
  }
  return Most > static_cast<double>(Bytes);
}

LeastProduct Traffic::exceeds(int64_t Bytes) const {
  LeastProduct Test{{}, Bytes / PointBytes};
  for (unsigned Dim : GridDims) {
    const TripCount &Trips = *Busiest->Counts[Dim];
    if (Trips.Limits.empty()) {
      // Only a constant or the counter's type bounds it.
      Test.Least /= Trips.Most.value_or(Bytes);
      continue;
    }
    Test.Factors.push_back(Trips.Limits.front().Count);
    Test.Least =
        SaturatingMultiply<uint32_t>(Test.Least, Trips.Limits.front().Divisor);
  }
  return Test;
}

} // namespace pollyforward::sweeps
