//===- Price.cpp - Cycles as a function of what the run brings ------------===//

#include "polly-ext/Cost/Price.h"
#include <numeric>

namespace pollyforward {

/// For a line that the first cache still has, but no prefetcher has seen, and
/// for one from beyond the second cache.
constexpr double NearLineCycles = 0.3, FarLineCycles = 5;
/// Pages whose addresses are at hand, and the cycles to look up another.
constexpr double NearPages = 64, PageCycles = 1;
/// The end of a loop is predicted up to about this many iterations, and that of
/// a triangle's rows up to a quarter of it.
constexpr double PredictedTrips = 100;
/// The weights of the unusual cases in an expected price.
constexpr double CheapWeight = 0.25, RoundWeight = 0.05;

static const Size *findSize(ArrayRef<Size> Sizes, const Affine &Count) {
  const Size *Found = find_if(
      Sizes, [&](const Size &Each) { return Each.Sum.Params == Count.Params; });
  return Found == Sizes.end() ? nullptr : Found;
}

double Situation::trips(const TripCount &Count) const {
  int64_t Trips =
      Count.Limits.empty() ? Count.usual() : Count.Most.value_or(INT64_MAX);
  for (const TripCount::Limit &Limit : Count.Limits) {
    const Size *Given = findSize(Sizes, Limit.Count);
    Trips = std::min(Trips, Given ? (Given->Value + Limit.Count.Constant) /
                                        Limit.Divisor
                                  : Count.usual());
  }
  return static_cast<double>(std::max<int64_t>(Trips, 1));
}

bool Situation::gives(const TripCount &Count) const {
  return any_of(Count.Limits, [&](const TripCount::Limit &Limit) {
    return findSize(Sizes, Limit.Count);
  });
}

double Situation::leftOver(const TripCount &Count, double Trips,
                           double Block) const {
  if (Trips < Block || (Count.isConstant() && !Count.Triangular))
    return std::fmod(Trips, Block);
  return gives(Count) && !Count.Triangular ? std::min(Trips - Block, Block - 1)
                                           : (Block - 1) / 2;
}

double Situation::tripsOfRun(const TripCount &Count) const {
  return Count.Triangular ? (trips(Count) + 1) / 2 : trips(Count);
}

double Situation::leftShare(const TripCount &Count, double Block) const {
  double Trips = tripsOfRun(Count);
  if (Count.isConstant() || gives(Count) || Trips < Block)
    return leftOver(Count, Trips, Block) / Trips;
  // A size that is not known may well be small, and is often round.
  bool Round = isPowerOf2_64(static_cast<uint64_t>(Block)) && !Count.Triangular;
  return leftOver(Count, Trips, Block) / std::min(Trips, Count.Short) /
         (Round ? 2 : 1);
}

/// The share of its accesses that miss a cache, when \p Load times its room is
/// in use. Sets fill unevenly, so it is a ramp.
static double missing(double Load) {
  return std::clamp((2 * Load) - 1.5, 0.0, 1.0);
}

static uint64_t pitchOf(const Walk &Each, const Situation &Case) {
  if (!Each.RowLength) {
    constexpr uint64_t Page = 4096;
    auto Pitch = static_cast<uint64_t>(Each.Pitch);
    uint64_t Round = alignDown(Pitch + NearlyRound, Page);
    return Each.Exact && !Each.Down && Round && Pitch <= Round + NearlyRound
               ? Round
               : Pitch;
  }
  auto Length = static_cast<uint64_t>(Case.trips(*Each.RowLength));
  return static_cast<uint64_t>(Each.Pitch) *
         (Case.RoundRows ? bit_ceil(Length) : Length | 1);
}

/// The lines that \p Level can hold if they are \p Pitch bytes apart. They
/// crowd into few sets if that is round, but where a page lies is chance.
static double roomFor(const Cache &Level, uint64_t Pitch, uint64_t PageBytes) {
  uint64_t Period = std::min<uint64_t>(Level.Bytes / Level.Ways, PageBytes);
  return static_cast<double>(Level.Bytes) /
         static_cast<double>(std::max<uint64_t>(std::gcd(Pitch, Period),
                                                Machine::CacheLineBytes));
}

/// Cycles for the lines and pages of one scalar iteration of all lanes.
static double memoryCycles(const LoopPrice &Price, const Situation &Case,
                           double Trips, unsigned Width) {
  constexpr double Line = Machine::CacheLineBytes;
  const Machine &Target = *Price.Target;
  double Runs = Price.OuterCount ? Case.trips(*Price.OuterCount) : 1;
  // The working set between two uses of a line, over the room for it.
  double First = 0, Second = 0, Pages = 0;
  // What the walks would take from the next level, if they missed.
  double Lines = 0, RowLines = 0;
  // Rows that are walked side by side compete for one set at a time.
  double Crowd = 0;
  for (const Walk &Each : Price.Walks) {
    if (Each.Avoidable && Width == 1 && Case.Data == Branches::AlwaysCheap)
      continue;
    uint64_t Pitch = pitchOf(Each, Case);
    double FirstRoom = roomFor(Target.First, Pitch, Target.PageBytes);
    if (!Each.Down) {
      Crowd += 1 / FirstRoom;
      RowLines += std::max(1.0 / Width - (Each.ElementBytes / Line), 0.0) *
                  (Each.Exact ? 2 : 1);
      continue;
    }
    double Fresh = std::min(static_cast<double>(Pitch) / Line, 1.0);
    double Touched = Fresh * Trips * (Each.Repeats ? 1 : Runs);
    First += Touched / FirstRoom;
    Second += Touched / roomFor(Target.Second, Pitch, Target.PageBytes);
    Pages +=
        Trips * std::min(static_cast<double>(Pitch) / Target.PageBytes, 1.0);
    Lines += Fresh * (Each.Writes ? 2 : 1);
  }
  double Streamed = Price.StreamedBytes * Trips * Runs / Price.Lanes;
  // Rows arrive while vectors are divided.
  double Waiting = (missing(Streamed / Target.First.Bytes) *
                    Price.StreamedBytes / Machine::StreamBytesPerCycle) -
                   (Width > 1 ? Price.Main[0].Divider / Width : 0);
  return (Lines *
          (NearLineCycles +
           (missing(First) * (Machine::NewLineCycles - NearLineCycles)) +
           (missing(Second) * (FarLineCycles - Machine::NewLineCycles)))) +
         (Pages / Trips * missing(Pages / NearPages) * PageCycles) +
         (RowLines * missing(Crowd / 1.25) * Machine::NewLineCycles) +
         std::max(Waiting, 0.0);
}

/// An iteration takes as long as its busiest resource or its longest chain.
/// Where both are at their limit, each delays the other.
static double cyclesOf(const Iteration &Body, const Situation &Case,
                       double Overlap, double RunsAtOnce) {
  double Chain = std::max(Body.Recurrence / RunsAtOnce,
                          Body.Within * Body.Instructions /
                              (Body.Instructions + Machine::LookAhead)) /
                 Overlap;
  return std::cbrt((Body.Busiest * Body.Busiest * Body.Busiest) +
                   (Chain * Chain * Chain)) +
         Body.Stalls +
         (Case.Data == Branches::Erratic ? Body.Mispredictions : 0);
}

double LoopPrice::cycles(const Situation &Case) const {
  double Trips = Case.tripsOfRun(*Count);
  if (Skips && Case.Data == Branches::AlwaysCheap)
    return Entry / Trips;
  const Iteration &Wide = Main[Case.Data == Branches::AlwaysCheap];
  const Iteration &Narrow = Scalar[Case.Data == Branches::AlwaysCheap];
  // The core starts the next run of a short loop while this one waits.
  double RunsAtOnce =
      1 + (Rates->Window / ((Trips / Width * Wide.Instructions) + (3 * Entry)));
  double Single = cyclesOf(Narrow, Case, Overlap, RunsAtOnce);
  double Vector = cyclesOf(Wide, Case, Overlap, RunsAtOnce);

  double Apart = std::min(Alone, Trips), Shared = Trips - Apart;
  double Rest = Step > 1 ? Case.leftOver(*Count, Shared, Step) : 0;
  double Last = SmallStep > 1 ? Case.leftOver(*Count, Rest, SmallStep) : Rest;
  double Rounds = (Shared - Rest) / Width;
  // A lane by itself shares nothing with the others.
  // At worst it waits for its own stores.
  double Lone =
      std::max(2 * Single,
               (Case.gives(*Count) || Count->isConstant()) && Narrow.Recurrence
                   ? 1.0 * Lanes * Machine::StoreToLoadLatency
                   : 0);
  double Run = Entry + ((Rounds + ((Rest - Last) / SmallStep)) * Vector) +
               (Last * Single) + (Apart * Lone) +
               (Rates->MispredictCycles *
                (Count->Triangular ? std::min(2 * Trips / PredictedTrips, 0.5)
                                   : std::min(Rounds / PredictedTrips, 1.0)));
  double Own = ((std::max(Run, Shortest) / Trips) +
                memoryCycles(*this, Case, Trips, Width)) /
               Lanes;
  return Rival ? std::min(Own, Rival->cycles(Case)) : Own;
}

double LoopPrice::expectedCycles() const {
  double Usual = cycles({}), Result = Usual;
  if (Skips || Scalar[0].Mispredictions ||
      Scalar[0].Instructions > Scalar[1].Instructions ||
      Scalar[0].Recurrence > Scalar[1].Recurrence)
    Result *= std::pow(cycles({Branches::AlwaysCheap, false, {}}) / Usual,
                       CheapWeight);
  if (any_of(Walks, [](const Walk &Each) { return Each.RowLength != nullptr; }))
    Result *=
        std::pow(cycles({Branches::Erratic, true, {}}) / Usual, RoundWeight);
  return Result;
}

NestPrice::Part::Part(const StatementFacts &Facts, double Share)
    : Counts(Facts.Counts), Share(Share * Facts.Density) {}

double NestPrice::Part::instances(const Situation &Case) const {
  double Result = Share;
  for (const SharedCount &Count : Counts)
    Result *= Case.trips(*Count);
  for (const Cut &Each : Cuts) {
    double Left = Case.leftShare(*Each.Count, Each.Factor);
    Result *= Each.Full ? 1 - Left : Left;
  }
  return Result;
}

double NestPrice::cycles(const Situation &Case) const {
  double Total = 0;
  for (const Part &Each : Parts)
    if (double Instances = Each.instances(Case))
      Total += Instances * (Each.Blocks ? Each.Blocks(Case)
                            : Each.Loop ? Each.Loop->cycles(Case)
                                        : Each.Cycles);
  return Total;
}

SharedCount countAt(const Site &Place, unsigned Level) {
  if (Place.Instance)
    for (auto [Counter, Count] : zip(*Place.Instance, Place.Facts->Counts))
      if (Counter.dim(Level))
        return Count;
  return nullptr;
}

} // namespace pollyforward
