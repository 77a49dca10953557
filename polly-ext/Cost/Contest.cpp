//===- Contest.cpp - A plan against its source, at many sizes -------------===//

#include "polly-ext/Cost/Contest.h"
#include "polly-ext/Vectors/Blocks.h"

namespace pollyforward {

/// The iterations that the loops of a size are tried with.
constexpr int64_t Ladder[] = {1,  2,  3,  4,  6,  8,   12,  16,
                              24, 32, 48, 64, 96, 128, 192, 256};
/// What a plan may lose in a case that it was not made for.
constexpr double ToleratedLoss = 1.1;
/// Beside a source whose branches are all predicted, a new order or lanes take
/// this many times as long as their price says. Packed ones have half of that
/// doubt.
constexpr double LanesDoubt = 1.4;
/// And more at small sizes, if skewed: their edges and remainders do not
/// branch.
constexpr double SkewDoubt = 1.25;
/// The source must take this many times as long as the check.
constexpr double Repayment = 10;

bool SizeAxis::reaches(unsigned Rung) const {
  return Rung < std::size(Ladder) && Ladder[Rung] <= Usual;
}

const NestPrice::Part &busiest(const NestPrice &Price) {
  return *max_element(Price.Parts, [](const auto &A, const auto &B) {
    return A.instances({}) < B.instances({});
  });
}

static bool restsOnPrediction(const NestPrice::Part &Part) {
  return Part.Loop &&
         (Part.Loop->Scalar[0].Mispredictions ||
          Part.Loop->Scalar[0].Recurrence > Part.Loop->Scalar[1].Recurrence);
}

bool walksColumns(const NestPrice &Price) {
  const std::optional<LoopPrice> &Main = busiest(Price).Loop;
  return Main && any_of(Main->Walks, std::mem_fn(&Walk::Down));
}

bool onlySparesMisses(const NestPrice &Source, const NestPrice &Plan) {
  const std::optional<LoopPrice> &Main = busiest(Plan).Loop;
  return Main && Main->Width == 1 && Main->Lanes == 1 && walksColumns(Source);
}

Contest::Contest(const NestPrice &Source, const NestPrice &Plan)
    : Source(Source), Plan(Plan),
      Margin(onlySparesMisses(Source, Plan)
                 ? std::min(MissMargin, gain({}) / Machine::Margin)
                 : std::min(SmallMargin, std::sqrt(gain({})))) {
  if (const std::optional<LoopPrice> &Main = busiest(Plan).Loop;
      Main && (Main->Width > 1 || Main->Lanes > 1 || walksColumns(Source)) &&
      !Main->Skips && restsOnPrediction(busiest(Source)) &&
      gain({Branches::AlwaysCheap, false, {}}) * Machine::Margin < gain({})) {
    CheapDoubt = Main->Packed ? std::sqrt(LanesDoubt) : LanesDoubt;
    EdgeDoubt = Main->Packed && Main->Alone ? SkewDoubt : 1;
  }
  for (const NestPrice::Part &Part : Plan.Parts)
    for (const SharedCount &Count : Part.Counts)
      for (const TripCount::Limit &Limit : Count->Limits) {
        SizeAxis *Same = find_if(Axes, [&](const SizeAxis &Each) {
          return Each.Limit.Count.Params == Limit.Count.Params;
        });
        if (Same == Axes.end())
          Axes.push_back({Limit, Count->usual(), Count->Window});
        else if (Limit.Count.Constant < Same->Limit.Count.Constant)
          Same->Limit = Limit;
      }
}

SmallVector<Size, 4> Contest::sizesAt(ArrayRef<int64_t> Trips) const {
  SmallVector<Size, 4> Sizes;
  for (auto [Each, Count] : zip(Axes, Trips))
    if (Count)
      Sizes.push_back({Each.Limit.Count, Each.valueFor(Count)});
  return Sizes;
}

double Contest::leastGain(ArrayRef<Size> Sizes) const {
  return std::min({gain({Branches::AlwaysCostly, false, Sizes}),
                   gain({Branches::AlwaysCheap, false, Sizes}) / CheapDoubt,
                   gain({Branches::Erratic, true, Sizes})});
}

bool Contest::losesAtAnExtreme() const {
  auto LongWindows = map_to_vector(Axes, [](const SizeAxis &Each) {
    return Each.Window ? std::end(Ladder)[-1] : 0;
  });
  return std::min(leastGain({}), leastGain(sizesAt(LongWindows))) *
             ToleratedLoss <
         1;
}

bool Contest::isAlwaysShort(double Overhead) const {
  return Axes.empty() && (Source.cycles({Branches::AlwaysCheap, false, {}}) <
                              Repayment * Overhead ||
                          (EdgeDoubt > 1 && merit({}) < 1));
}

double Contest::merit(ArrayRef<int64_t> Trips) const {
  SmallVector<Size, 4> Sizes = sizesAt(Trips);
  return std::min(gain({Branches::Erratic, false, Sizes}) / Margin,
                  leastGain(Sizes) * ToleratedLoss / EdgeDoubt);
}

/// Every size at its least, but for the axis \p Long.
SmallVector<int64_t, 4> Contest::corner(std::optional<unsigned> Long) const {
  return map_to_vector<4>(seq<unsigned>(Axes.size()), [&](unsigned Index) {
    return Index == Long ? 0 : Ladder[Axes[Index].Least];
  });
}

/// Raises the sizes that help most, until the plan wins in the corner.
void Contest::raiseCorner(std::optional<unsigned> Long) {
  for (double Now = 0; (Now = merit(corner(Long))) < 1;) {
    // A size may help only from some rungs on, as for the first full block.
    constexpr unsigned Reach = 4;
    SizeAxis *Best = nullptr;
    double Steepest = -INFINITY;
    for (auto [Index, Each] : enumerate(Axes))
      for (unsigned Rungs = 1;
           Index != Long && Rungs <= Reach && Each.reaches(Each.Least + Rungs);
           ++Rungs) {
        SmallVector<int64_t, 4> Trips = corner(Long);
        Trips[Index] = Ladder[Each.Least + Rungs];
        double Slope = (merit(Trips) - Now) / Rungs;
        // Most windows are narrow, so each step for one shuts out many runs.
        constexpr double WindowWeight = 16;
        Slope /= Each.Window && Slope > 0 ? WindowWeight : 1;
        if (Slope > Steepest) {
          Steepest = Slope;
          Best = &Each;
        }
      }
    if (!Best)
      return;
    ++Best->Least;
  }
}

void Contest::require(const TripCount &Count, int64_t Trips) {
  for (SizeAxis &Each : Axes)
    while (Each.bounds(Count) && Ladder[Each.Least] < Trips &&
           Each.reaches(Each.Least + 1))
      ++Each.Least;
}

/// The prices take a triangle for a rectangle of half its width. But its edge
/// is several blocks wide, and a vector nest begins only beyond a tile of
/// steps.
int64_t Contest::leastForTriangle(const NestPrice::Part &Part) const {
  constexpr int64_t EdgeBlocks = 6;
  if (!Part.Loop || !Part.Loop->Count->Triangular || !Part.Share)
    return 0;
  if (any_of(Plan.Parts, [&](const NestPrice::Part &Far) {
        return Far.Blocks && Far.Counts == Part.Counts;
      }))
    return Part.Loop->Width > 1 ? TileSteps : 2 * TileSteps;
  bool Deep = count_if(Part.Counts, [](const SharedCount &Count) {
                return Count->Triangular;
              }) > 2;
  return Deep && Part.Loop->Lanes > 1 ? EdgeBlocks * Part.Loop->Lanes : 0;
}

void Contest::findLeastSizes() {
  for (auto [Index, Each] : enumerate(Axes)) {
    SmallVector<int64_t, 4> Trips(Axes.size());
    for (unsigned Rung = 0; Each.reaches(Rung + 1); ++Rung) {
      Trips[Index] = Ladder[Rung];
      if (merit(Trips) < 1)
        Each.Least = Rung + 1;
    }
  }
  for (const NestPrice::Part &Part : Plan.Parts)
    if (int64_t Trips = leastForTriangle(Part))
      for (const SharedCount &Count : Part.Counts)
        if (Count->Triangular)
          require(*Count, Trips);
  // Skewed lanes run by themselves at both ends of each row. A core overlaps
  // the walks down a few columns.
  constexpr int64_t RowToLag = 6, FewColumns = 6;
  if (const std::optional<LoopPrice> &Main = busiest(Plan).Loop) {
    if (Main->Packed)
      require(*Main->Count, std::lround(RowToLag * Main->Alone));
    // It also overlaps short rows of a short chain, as packing would.
    constexpr int64_t ShortRow = 48, ShortChain = 4;
    if (const std::optional<LoopPrice> &Old = busiest(Source).Loop;
        Main->Packed && Old && Old->Scalar[0].Recurrence < ShortChain)
      require(*Main->Count, ShortRow);
    if (Main->Width > 1 && walksColumns(Source))
      require(*Main->Count, FewColumns);
    // What the vectors leave over has a branch in each of many lanes, or in
    // stores that the next run waits for.
    constexpr unsigned ManyLanes = 8;
    if ((Main->Lanes > ManyLanes || Main->Shortest) &&
        Main->Scalar[0].Mispredictions)
      require(*Main->Count, FewVectors * Main->Width);
  }
  // Prefetchers follow the loads down a narrow or a low matrix.
  constexpr int64_t LargeSide = 128;
  if (const auto &Old = busiest(Source).Loop, &New = busiest(Plan).Loop;
      onlySparesMisses(Source, Plan) &&
      none_of(Old->Walks, std::mem_fn(&Walk::Writes))) {
    require(*Old->Count, LargeSide);
    require(*New->Count, LargeSide);
  }
  // A few rows share too little to beat vectors that stream along them.
  constexpr int64_t FewRows = 6;
  if (const std::optional<LoopPrice> &Main = busiest(Source).Loop;
      Main && Main->Width > 1 && !walksColumns(Source) && busiest(Plan).Rows)
    require(*busiest(Plan).Rows, FewRows);
  // Sizes that pay each by itself may not when they are small together.
  for (unsigned Long = 0; Axes.size() > 2 && Long < Axes.size(); ++Long)
    raiseCorner(Long);
}

SmallVector<LeastProduct, 4> Contest::conditions(double Overhead) const {
  SmallVector<LeastProduct, 4> Result;
  for (const SizeAxis &Each : Axes)
    if (Each.Least)
      Result.push_back(
          {{Each.Limit.Count}, Ladder[Each.Least] * Each.Limit.Divisor});

  // From the least sizes, the shortest loop grows until the work repays the
  // overhead. The product of the busiest loops' counts stands for the work.
  SmallVector<int64_t, 4> Trips = corner(std::nullopt);
  SmallVector<unsigned, 4> Factors;
  for (const SharedCount &Count : busiest(Source).Counts)
    for (auto [Index, Each] : enumerate(Axes))
      if (!Count->Limits.empty() &&
          Each.Limit.Count.Params == Count->Limits.front().Count.Params)
        Factors.push_back(Index);
  bool Grown = false;
  while (!Factors.empty()) {
    double Cycles =
        Source.cycles({Branches::AlwaysCheap, false, sizesAt(Trips)});
    int64_t &Shortest = Trips[*min_element(
        Factors, [&](unsigned A, unsigned B) { return Trips[A] < Trips[B]; })];
    if ((Cycles >= Repayment * Overhead && merit(Trips) >= 1) ||
        Shortest >= std::end(Ladder)[-1])
      break;
    Shortest += 1 + (Shortest / 4);
    Grown = true;
  }
  LeastProduct Work{{}, 1};
  for (unsigned Index : Factors) {
    constexpr int64_t MaxWork = 1 << 16;
    Work.Factors.push_back(Axes[Index].Limit.Count);
    Work.Least = std::min(Work.Least * Trips[Index] * Axes[Index].Limit.Divisor,
                          MaxWork);
  }
  // The shortest calls would feel even the product.
  if (Result.empty() && Grown && Factors.size() > 1)
    Result.push_back(
        {{Work.Factors.front()}, 3 * Axes[Factors.front()].Limit.Divisor});
  if (Grown)
    Result.insert(Result.begin(), Work);
  return Result;
}

} // namespace pollyforward
