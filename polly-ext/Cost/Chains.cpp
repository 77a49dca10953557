//===- Chains.cpp - How long an iteration waits for earlier ones ----------===//

#include "polly-ext/Analysis/FreeSums.h"
#include "polly-ext/Cost/Estimator.h"

namespace pollyforward {

/// LLVM itself carries a scalar or a vector from a store to the next iteration,
/// and within an unrolled body from any, unless it packs several loads into
/// one. Not so in our jammed loops.
double CostEstimator::reloadLatency(const Stream &S, int Distance,
                                    unsigned Width) const {
  constexpr double Unrolled = 8;
  if (By == Author::Plugin)
    return Machine::StoreToLoadLatency;
  if (Distance <= static_cast<int>(Width))
    return 0;
  if (S.References.size() > 2)
    return Machine::StoreToLoadLatency;
  return Machine::StoreToLoadLatency * std::min((Distance - 1) / Unrolled, 1.0);
}

/// Follows the times at which values are ready, until they grow steadily.
/// Vectors leave out the reductions.
Iteration CostEstimator::chains(unsigned Width, const Shares &Taken) const {
  constexpr int Warm = 12, Measured = 12;
  Iteration Result;
  if (none_of(L.Streams, [](const Stream &S) { return S.Reads && S.Writes; }))
    return Result;
  struct Written {
    double Time = 0;
    int Round = SHRT_MIN;
  };
  DenseMap<std::pair<unsigned, int64_t>, Written> Ready;
  bool FreeSums =
      By == Author::Source &&
      hasFreeSum(*L.Sites.front()->Facts->Stmt->getSurroundingLoop());
  double Latest = 0, AtWarm = 0;
  for (int Round = 0; Round < Warm + Measured; ++Round) {
    auto Key = [&](const Reference &Ref) {
      bool Moves = L.Streams[Ref.StreamIndex].Moves;
      return std::pair(Ref.StreamIndex, Moves ? Round + Ref.Offset : 0);
    };
    for (auto [SiteIndex, Place] : enumerate(L.Sites))
      for (unsigned Lane = 0; Lane < L.Lanes.size(); ++Lane) {
        SmallVector<double, 16> Done(Place->Facts->Accesses.size());
        for (const DataPath &Path : Place->Facts->Paths) {
          const Reference &Read = L.reference(SiteIndex, Lane, Path.Read);
          const Stream &From = L.Streams[Read.StreamIndex];
          if (!From.Writes || (!Path.CheapLatency && Taken[SiteIndex] < 0.5) ||
              ((Path.Reassociable || FreeSums) && !From.Moves && Width > 1))
            continue;
          Written Source = Ready.lookup(Key(Read));
          // LLVM keeps an integer that stays in one element, even behind a
          // test.
          bool Kept = By == Author::Source && !From.Moves &&
                      From.Array->getElementType()->isIntegerTy();
          double Reload =
              !Read.UsesMemory || Kept ? 0
              : Read.Conditional
                  ? Machine::StoreToLoadLatency
                  : reloadLatency(From, Round - Source.Round, Width);
          double Cheap = Path.CheapLatency.value_or(Path.Latency);
          Done[Path.Write] =
              std::max(Done[Path.Write],
                       Source.Time + Reload + Cheap +
                           (Taken[SiteIndex] * (Path.Latency - Cheap)));
        }
        for (auto [Access, Time] : enumerate(Done))
          if (const Reference &Ref = L.reference(SiteIndex, Lane, Access);
              Ref.isWrite()) {
            Ready[Key(Ref)] = {Time, Round};
            Latest = std::max(Latest, Time);
          }
      }
    if (Round == 0)
      Result.Within = Latest;
    if (Round == Warm - 1)
      AtWarm = Latest;
  }
  Result.Recurrence = (Latest - AtWarm) / Measured;
  return Result;
}

} // namespace pollyforward
