//===- BreakEven.cpp - The sizes from which a plan pays -------------------===//
//
// The prices of the plan and of the source are compared at a ladder of sizes,
// in each case of what cannot be known. That gives a least value for each size,
// and a least amount of work to pay for the run-time check. Either way of the
// test leads to correct code.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Cost/BreakEven.h"
#include "polly-ext/Cost/Price.h"
#include "polly-ext/Cost/RoundRows.h"
#include "polly-ext/Cost/Shares.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Vectors/Blocks.h"

namespace pollyforward {

static cl::opt<bool> BreakEven(
    "polly-forward-break-even", cl::init(true),
    cl::desc("Run the original code at sizes where it is estimated to win"));
static cl::opt<bool>
    PrintPrices("polly-forward-print-prices",
                cl::desc("Print each plan's estimated gains and least sizes"));

/// The iterations that the loops of a size are tried with.
constexpr int64_t Ladder[] = {1,  2,  3,  4,  6,  8,   12,  16,
                              24, 32, 48, 64, 96, 128, 192, 256};
/// What a plan may lose in a case that it was not made for.
constexpr double ToleratedLoss = 1.1;
/// The gain asked for where the estimate is least sure: of register blocks, at
/// small sizes, and over a loop that LLVM vectorises, without and with blocks.
constexpr double SureMargin = 1.25, SmallMargin = 1.4, VectorMargin = 1.4,
                 VectorBlockMargin = 1.8;
/// The same where it rests on the caches alone, for an unrolled body, and where
/// the strides of a store are not known.
constexpr double MissMargin = 2, UnrolledMargin = 4, BlindMargin = 8;
/// Beside a source whose branches are all predicted, a new order or lanes take
/// this many times as long as their price says. Packed ones have half of that
/// doubt.
constexpr double LanesDoubt = 1.4;
/// And more at small sizes, if skewed: their edges and remainders do not
/// branch.
constexpr double SkewDoubt = 1.25;
/// For each run of a nest: of its check, of a pair of arrays in that, of each
/// loop's bounds, of scratch whose size is not constant, and of waking threads.
constexpr double CheckCycles = 10, PairCycles = 3, BoundsCycles = 3,
                 ScratchCycles = 30, ThreadCycles = 3000;
/// The source must take this many times as long as those.
constexpr double Repayment = 10;

namespace {

class TreePricer {
public:
  explicit TreePricer(LoopTree &Tree);

  NestPrice Price;

private:
  void add(const TreeNode &Node, SmallVector<JammedLoop, 2> Jams,
           SmallVector<NestPrice::Cut, 2> Cuts, bool MayJam);

  LoopTree &Tree;
  SiteShares Shares;
};

/// A size that the ladder is climbed for.
struct Axis {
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
  bool reaches(unsigned Rung) const {
    return Rung < std::size(Ladder) && Ladder[Rung] <= Usual;
  }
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
  SmallVector<Axis, 4> Axes;
  double Margin, CheapDoubt = 1, EdgeDoubt = 1;
};

} // namespace

TreePricer::TreePricer(LoopTree &Tree) : Tree(Tree), Shares(Tree) {
  add(*Tree.Root, {}, {}, true);
}

void TreePricer::add(const TreeNode &Node, SmallVector<JammedLoop, 2> Jams,
                     SmallVector<NestPrice::Cut, 2> Cuts, bool MayJam) {
  if (Node.Kind == TreeNode::Statement || Node.Innermost || Node.Vectors) {
    const TreeNode &Busiest = **max_element(
        Node.Statements, [&](const TreeNode *A, const TreeNode *B) {
          return Shares.of(*A) * A->Place.Facts->Instances <
                 Shares.of(*B) * B->Place.Facts->Instances;
        });
    NestPrice::Part &Part =
        Price.Parts.emplace_back(*Busiest.Place.Facts, Shares.of(Busiest));
    Part.Cuts = Cuts;
    if (Node.Vectors && Node.Vectors->Row)
      Part.Rows = Node.Vectors->Counts[*Node.Vectors->Row];
    if (Node.Vectors)
      Part.Blocks = BlockPrice(*Node.Vectors, Tree.M);
    else if (Node.Innermost)
      Part.Loop = priceOf(Tree.planOf(Node, Jams));
    else
      Part.Cycles = cyclesOutsideInnerLoop(*Node.Place.Facts);
    return;
  }
  if (Node.Jam > 1 && MayJam) {
    SharedCount Count;
    for (const TreeNode *Statement : Node.Statements)
      Count = Count ? Count : countAt(Statement->Place, Node.depth());
    if (Count) {
      Cuts.push_back({Count, Node.Jam, false});
      add(*Node.Children.front(), Jams, Cuts, false);
      Cuts.back().Full = true;
    }
    Jams.push_back({Node.depth(), Node.Jam, Node.Skew});
  }
  for (const auto &Child : Node.Children) {
    add(*Child, Jams, Cuts, MayJam);
    if (Child->partsLanes(Jams)) {
      Jams.clear();
      MayJam = false;
    }
  }
}

/// The part with the most instances.
static const NestPrice::Part &busiest(const NestPrice &Price) {
  return *max_element(Price.Parts, [](const auto &A, const auto &B) {
    return A.instances({}) < B.instances({});
  });
}

static bool restsOnPrediction(const NestPrice::Part &Part) {
  return Part.Loop &&
         (Part.Loop->Scalar[0].Mispredictions ||
          Part.Loop->Scalar[0].Recurrence > Part.Loop->Scalar[1].Recurrence);
}

static bool walksColumns(const NestPrice &Price) {
  const std::optional<LoopPrice> &Main = busiest(Price).Loop;
  return Main && any_of(Main->Walks, std::mem_fn(&Walk::Down));
}

/// Whether all that \p Plan has over \p Source is the order of its lines.
static bool onlySparesMisses(const NestPrice &Source, const NestPrice &Plan) {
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
      gain({Branches::AlwaysCheap, false, {}}) * Machine::Margin < gain({}))
    CheapDoubt = Main->Packed ? std::sqrt(LanesDoubt) : LanesDoubt;
  if (const std::optional<LoopPrice> &Main = busiest(Plan).Loop;
      Main && Main->Packed && Main->Alone && CheapDoubt > 1)
    EdgeDoubt = SkewDoubt;
  for (const NestPrice::Part &Part : Plan.Parts)
    for (const SharedCount &Count : Part.Counts)
      for (const TripCount::Limit &Limit : Count->Limits) {
        Axis *Same = find_if(Axes, [&](const Axis &Each) {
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
  auto LongWindows = map_to_vector(Axes, [](const Axis &Each) {
    return Each.Window ? std::end(Ladder)[-1] : 0;
  });
  return std::min(leastGain({}), leastGain(sizesAt(LongWindows))) *
             ToleratedLoss <
         1;
}

bool Contest::isAlwaysShort(double Overhead) const {
  const std::optional<LoopPrice> &Main = busiest(Plan).Loop;
  return Axes.empty() &&
         (Source.cycles({Branches::AlwaysCheap, false, {}}) <
              Repayment * Overhead ||
          (EdgeDoubt > 1 && Main &&
           Main->Count->usual() < std::end(Ladder)[-1] && merit({}) < 1));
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
    Axis *Best = nullptr;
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
  for (Axis &Each : Axes)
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
    if (Main->Width > 1 && walksColumns(Source))
      require(*Main->Count, FewColumns);
  }
  // A few rows share too little to beat vectors that stream along them.
  constexpr int64_t FewRows = 6;
  if (const std::optional<LoopPrice> &Main = busiest(Source).Loop;
      Main && Main->Width > 1 && !walksColumns(Source) && busiest(Plan).Rows &&
      any_of(Main->Walks, std::mem_fn(&Walk::Writes)))
    require(*busiest(Plan).Rows, FewRows);
  // Sizes that pay each by itself may not when they are small together.
  for (unsigned Long = 0; Axes.size() > 2 && Long < Axes.size(); ++Long)
    raiseCorner(Long);
}

SmallVector<LeastProduct, 4> Contest::conditions(double Overhead) const {
  SmallVector<LeastProduct, 4> Result;
  for (const Axis &Each : Axes)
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
  if (Grown)
    Result.insert(Result.begin(), Work);
  return Result;
}

static double overheadOf(const LoopTree &Tree) {
  bool Allocates = any_of(Tree.Layouts, [](const ScratchLayout &Layout) {
    return !Layout.fitsStack();
  });
  bool Tiles = any_of(Tree.AllLoops, [](const TreeNode *Loop) {
    return Loop->Vectors && Loop->Vectors->hasPanels();
  });
  return CheckCycles + (Tiles ? ScratchCycles : 0) +
         (PairCycles * static_cast<double>(Tree.M.MayOverlap.size())) +
         (BoundsCycles * static_cast<double>(Tree.AllLoops.size())) +
         (Allocates ? ScratchCycles : 0) +
         (any_of(Tree.AllLoops, std::mem_fn(&TreeNode::startsThreads))
              ? ThreadCycles
              : 0);
}

static void print(StringRef Label, const NestPrice &Price) {
  for (const NestPrice::Part &Part : Price.Parts)
    if (double Share = Part.Loop ? Part.instances({}) * Part.Loop->cycles({}) /
                                       Price.cycles({})
                                 : 0;
        Share >= 0.05)
      errs() << formatv("  {0}: {1:p0} in {2} lanes of width {3}, {4} trips of "
                        "{5:f2} cycles\n",
                        Label, Share, Part.Loop->Lanes, Part.Loop->Width,
                        Part.Loop->Count->usual(), Part.Loop->cycles({}));
}

static void print(const Model &M, const Contest &Both,
                  ArrayRef<LeastProduct> Conditions) {
  errs() << formatv("{0}: gain {1:f2}; costly arms {2:f2}, cheap arms {3:f2}, "
                    "round rows {4:f2}\n",
                    M.S.getFunction().getName(), Both.gain({}),
                    Both.gain({Branches::AlwaysCostly, false, {}}),
                    Both.gain({Branches::AlwaysCheap, false, {}}),
                    Both.gain({Branches::Erratic, true, {}}));
  auto Build = isl::ast_build::from_context(isl::set::universe(M.Params));
  for (const LeastProduct &Each : Conditions) {
    ListSeparator Times(" * ");
    errs() << "  ";
    for (const Affine &Factor : Each.Factors)
      errs() << Times << '('
             << Build
                    .expr_from(isl::manage(isl_pw_aff_project_domain_on_params(
                        isl::pw_aff(toAff(Factor, M.Params.set_from_params()))
                            .release())))
                    .to_C_str()
             << ')';
    if (Each.Period)
      errs() << ", off a multiple of " << Each.Period << ',';
    errs() << " >= " << Each.Least << '\n';
  }
}

/// Whether a store is regular, but its strides are hidden from the prices: it
/// covers several elements, or its subscripts come in cases.
static bool hasUnpricedStore(const LoopTree &Tree) {
  return any_of(Tree.Root->Statements, [](const TreeNode *Statement) {
    return Statement->depth() && any_of(Statement->Place.Facts->Accesses,
                                        [](const AccessFacts &Access) {
                                          return Access.MA->isMustWrite() &&
                                                 !Access.Subscripts;
                                        });
  });
}

/// Whether LLVM has unrolled loops of constant length into one body. What
/// it then packs into vectors is anyone's guess.
static bool hasUnrolledBody(const LoopTree &Tree) {
  constexpr size_t ManyAccesses = 16;
  SmallDenseMap<const Loop *, size_t> Accesses;
  return any_of(Tree.Root->Statements, [&](const TreeNode *Statement) {
    const StatementFacts &Facts = *Statement->Place.Facts;
    size_t &InLoop = Accesses[Facts.Stmt->getSurroundingLoop()];
    InLoop += Facts.Accesses.size();
    return InLoop >= ManyAccesses && Facts.depth() &&
           all_of(Facts.Counts, std::mem_fn(&TripCount::isConstant));
  });
}

static double neededGain(const LoopTree &Tree, const NestPrice &Plan) {
  if (hasUnpricedStore(Tree))
    return BlindMargin;
  bool Jams =
      any_of(Tree.AllLoops, [](const TreeNode *Loop) { return Loop->Jam > 1; });
  if (!Jams && !busiest(Plan).Blocks && hasUnrolledBody(Tree))
    return UnrolledMargin;
  if (onlySparesMisses(*Tree.M.Env->AsWritten, Plan))
    return SmallMargin;
  const std::optional<LoopPrice> &Main = busiest(*Tree.M.Env->AsWritten).Loop;
  if (Main && Main->Width > 1 && (Jams || busiest(Plan).Blocks))
    return VectorBlockMargin;
  // LLVM unrolls a constant count, and a loop around the nest repeats its
  // check.
  if (Main && Main->Width > 1 &&
      (Main->Count->isConstant() ||
       Tree.M.S.getLI()->getLoopFor(Tree.M.S.getExit())))
    return VectorMargin;
  return Jams || (Main && Main->Count->isConstant()) ? SureMargin
                                                     : Machine::Margin;
}

Refusal assumeWorthwhile(LoopTree &Tree) {
  Model &M = Tree.M;
  if (M.Forced || !Tree.Regular || !M.Env->AsWritten ||
      M.Env->AsWritten->Parts.empty() || M.Steps.runs(PassPhase::ImportJScop))
    return Refusal::None;
  // Threads and some schedules gain by what the prices do not describe. They
  // need only have enough work.
  bool Priced = !M.S.isOptimized() &&
                none_of(Tree.AllLoops, std::mem_fn(&TreeNode::startsThreads));
  if (!Priced && (!BreakEven || !M.Env->Worthwhile.empty()))
    return Refusal::None;
  NestPrice Plan = Priced ? TreePricer(Tree).Price : *M.Env->AsWritten;
  Contest Both(*M.Env->AsWritten, Plan);
  bool Loses = Priced && (Both.gain({}) < neededGain(Tree, Plan) ||
                          Both.losesAtAnExtreme() ||
                          (BreakEven && Both.isAlwaysShort(overheadOf(Tree))));
  SmallVector<LeastProduct, 4> Conditions;
  if (!Loses && BreakEven) {
    if (Priced)
      Both.findLeastSizes();
    Conditions = Both.conditions(overheadOf(Tree));
    if (const auto &Old = busiest(*M.Env->AsWritten).Loop,
        &New = busiest(Plan).Loop;
        Old && New)
      if (auto Uneven = avoidRoundRows(*Old, *New, Both.gain({}), M))
        Conditions.insert(Conditions.begin(), *Uneven);
  }
  if (PrintPrices) {
    print(M, Both, Conditions);
    print("source", *M.Env->AsWritten);
    print("plan", Plan);
  }
  append_range(M.Env->Worthwhile, Conditions);
  return Loses ? Refusal::NotFaster : Refusal::None;
}

} // namespace pollyforward
