//===- Estimator.cpp - What an innermost loop asks of a core --------------===//

#include "polly-ext/Cost/Estimator.h"
#include <set>

namespace pollyforward {

/// For each element of a gather or a scatter, on the cores that are worst at
/// it.
constexpr double GatherCycles = 1.5, ScatterCycles = 4;
/// For each run: of any loop, of the tests around a vector loop, of our bounds
/// and addresses, of summing up a vector, and of a lane that runs by itself.
constexpr double LoopCycles = 2, VectorCycles = 3, SetUpCycles = 4,
                 FoldCycles = 4, LoneLaneCycles = 4;

/// To note that a conditional store has run, and to select its value.
constexpr double FlagOperations = 4;
/// What packing a block of sums gains, after putting its operands together.
constexpr double PackedSums = 2;
constexpr double Contention = 1.4;

CostEstimator::CostEstimator(const InnerLoop &L, Author By, double Overlap)
    : L(L), By(By), Target(L.M.Target), Rates(L.Sites.front()->Facts->Rates) {
  Common.Target = &Target;
  Common.Rates = &Rates;
  Common.Lanes = L.Lanes.size();
  Common.Overlap = Overlap;
  for (const Site *Place : L.Sites)
    if (!Common.Count) {
      Common.Count = countAt(*Place, L.Depth - 1);
      Common.OuterCount = L.Depth > 1 ? countAt(*Place, L.Depth - 2) : nullptr;
    }
  if (!Common.Count)
    Common.Count = std::make_shared<TripCount>();
  describeMemory();
}

static bool staysInRegister(const Stream &S, unsigned Width) {
  return !S.Local && !S.Moves && (S.InRegisters || (Width > 1 && !S.Writes));
}

void CostEstimator::addStream(const Stream &S, unsigned Width,
                              const Shares &Taken, Usage &Total) const {
  Total.Operations += S.Flagged ? FlagOperations : 0;
  // Under a mask, one element is fetched if any lane needs it.
  constexpr double AnyLaneOperations = 4;
  if (Width > 1 && By == Author::Plugin && !S.Local && !S.Moves &&
      isGathered(S, false))
    Total.Operations +=
        AnyLaneOperations * static_cast<double>(S.References.size());
  if (S.Local || staysInRegister(S, Width))
    return;
  const Motion &Path = motionOf(S);
  // LLVM often needs no shuffle for a cell whose fields are all treated alike.
  bool Whole = Width == 1 || !S.Moves ||
               std::abs(Path.Stride.value_or(0)) == 1 || isHoisted(S, Width) ||
               (By == Author::Source && Path.isDense() &&
                !L.References[S.References.front()].Conditional);
  const Reference *Masked = nullptr;
  for (unsigned Index : S.References) {
    const Reference &Ref = L.References[Index];
    if (!Ref.UsesMemory)
      continue;
    double &Port = Ref.isWrite() ? Total.Stores : Total.Loads;
    if (Whole) {
      Port += Ref.Facts->Avoidable && !Ref.Early ? Taken[Ref.SiteIndex] : 1;
    } else if (!isGathered(S, Ref.isWrite())) {
      double Stride = std::abs(static_cast<double>(Path.Stride.value_or(1)));
      Port += std::max(Stride / static_cast<double>(Path.Members), 1.0);
      Total.Operations += (2 * Stride) - 1;
    } else {
      Port += Width;
      Total.Operations += Width;
      if (By == Author::Plugin && Ref.Facts->Ty &&
          Target.TTI.isLegalMaskedGather(
              FixedVectorType::get(Ref.Facts->Ty, Width), Align(8)))
        Total.Stalls += Width * (Ref.isWrite() ? ScatterCycles : GatherCycles);
    }
    // A load cannot take its lanes from a masked store that is under way.
    if (Width > 1 && !Ref.isWrite() && Masked && Masked->Offset == Ref.Offset)
      Total.Stalls += Machine::StoreToLoadLatency;
    Masked = Ref.isWrite() && Ref.Conditional ? &Ref : nullptr;
    if (Ref.Conditional && !Ref.Early && Width > 1)
      Port += std::min(Width / 2.0, 4.0);
  }
}

void CostEstimator::addArithmetic(unsigned SiteIndex, double Taken,
                                  Usage &Total) const {
  for (const Work &Part : L.Sites[SiteIndex]->Facts->Arithmetic) {
    std::set<SmallVector<std::pair<unsigned, int64_t>, 4>> Distinct;
    double Copies = 0;
    for (unsigned Lane = 0; Lane < L.Lanes.size(); ++Lane) {
      SmallVector<std::pair<unsigned, int64_t>, 4> Inputs;
      bool Shared = Part.Reads.has_value(), Moves = false;
      for (unsigned Access : Part.Reads.value_or(SmallVector<unsigned, 4>())) {
        const Reference &Ref = L.reference(SiteIndex, Lane, Access);
        const Stream &S = L.Streams[Ref.StreamIndex];
        Inputs.emplace_back(Ref.StreamIndex, Ref.Offset);
        Shared &= !S.Writes && !S.WrittenByOthers;
        Moves |= S.Moves;
      }
      Copies += !Shared || (Moves && Distinct.insert(Inputs).second);
    }
    Copies *= Part.Avoidable ? Taken : 1;
    Total.Operations += Part.IssueSlots * Copies;
    Total.Divider += Part.DividerCycles * Copies;
    Total.Loads += Part.Gathers * Copies;
  }
}

/// Arms become selects, unless they divide or keep an access of their own.
bool CostEstimator::keepsBranch(unsigned SiteIndex) const {
  return any_of(L.Sites[SiteIndex]->Facts->Arithmetic,
                [](const Work &Part) {
                  return Part.Avoidable && Part.DividerCycles;
                }) ||
         any_of(L.References, [&](const Reference &Ref) {
           return Ref.SiteIndex == SiteIndex && Ref.Facts->Conditional &&
                  Ref.UsesMemory && !Ref.Early;
         });
}

/// Whether the branches of a site only guard a new record, as of a maximum.
/// Those soon become rare, whatever the data.
static bool guardsRecord(unsigned SiteIndex, const InnerLoop &L) {
  return any_of(L.Streams,
                [&](const Stream &S) {
                  return !S.Moves && S.Writes && isCompared(S, L);
                }) &&
         all_of(L.References, [&](const Reference &Ref) {
           return Ref.SiteIndex != SiteIndex || !Ref.Facts->Conditional ||
                  (Ref.isWrite() && !L.Streams[Ref.StreamIndex].Moves);
         });
}

/// Whether one test, the same in all iterations, leaves the loop nothing to do.
bool CostEstimator::isSkippedAsWhole() const {
  const StatementFacts &Facts = *L.Sites.front()->Facts;
  return L.Sites.size() == 1 && L.Lanes.size() == 1 &&
         Facts.Stmt->isRegionStmt() &&
         all_of(
             Facts.Arithmetic,
             [](const Work &Part) { return Part.Avoidable || Part.Reads; }) &&
         all_of(L.References, [&](const Reference &Ref) {
           const Stream &S = L.Streams[Ref.StreamIndex];
           return Ref.Facts->Avoidable ||
                  !(S.Moves || S.Writes || S.WrittenByOthers);
         });
}

/// Whether the lanes are sums over rows and columns, four by four. LLVM packs
/// each row of those into a vector, and the rows share its operands.
bool CostEstimator::isBlockOfSums() const {
  return count_if(L.Lanes.back(),
                  [](int64_t Last) { return Last > 0 && Last % 4 == 3; }) ==
             2 &&
         all_of(L.Streams, [](const Stream &S) {
           return !S.Writes || (S.WriteBack && !S.Flagged &&
                                S.Array->getElementType()->isFloatingPointTy());
         });
}

double CostEstimator::spills(unsigned Width) const {
  // Among the integers are a counter, its bound and the stack pointer.
  double Vectors = Rates.Temporaries, Integers = Rates.Temporaries + 3;
  Integers +=
      static_cast<double>(count_if(L.Streams, std::mem_fn(&Stream::Flagged)));
  for (const Stream &S : L.Streams)
    (Width == 1 && S.Array->getElementType()->isIntOrPtrTy() ? Integers
                                                             : Vectors) +=
        staysInRegister(S, Width) ? 1 : static_cast<double>(S.Seeds.size());
  return std::max(0.0, Vectors - Target.Registers) +
         std::max(0.0, Integers - Target.IntegerRegisters);
}

Iteration CostEstimator::finish(const Usage &Total, Iteration Body) const {
  // LLVM unrolls the source's loops, which spreads their counting.
  double LoopControl = By == Author::Source ? 1 : 2;
  Body.Instructions = Total.Loads + Total.Stores + Total.Operations +
                      Total.Branches + LoopControl;
  Body.Busiest = std::max(
      {Total.Loads / Rates.Loads, Total.Stores / Rates.Stores,
       Total.Operations / Rates.Operations,
       Body.Instructions / Rates.Instructions, Total.Divider, Total.Branches});
  Body.Divider = By == Author::Source ? Total.Divider : 0;
  Body.Stalls = Total.Stalls;
  Body.Mispredictions = Total.Mispredictions;
  return Body;
}

Iteration CostEstimator::iteration(unsigned Width, bool Cheap) const {
  Usage Total;
  Shares Taken = allTaken();
  auto Lanes = static_cast<double>(L.Lanes.size());
  for (auto [Index, Place] : enumerate(L.Sites)) {
    // Vectors and selects do the work of every arm.
    bool Kept = Width == 1 && keepsBranch(Index);
    std::optional<double> Known = Place->Facts->CostlyShare;
    if (Kept || (Width == 1 && By == Author::Source))
      Taken[Index] = Known.value_or(Cheap ? 0 : 1);
    addArithmetic(Index, Taken[Index], Total);
    if (!Kept)
      continue;
    Total.Branches += Lanes;
    if (Known)
      Total.Stalls +=
          Lanes * std::min(*Known, 1 - *Known) * Rates.MispredictCycles;
    else if (!guardsRecord(Index, L))
      Total.Mispredictions += Lanes * Machine::BranchCycles;
  }
  for (const Stream &S : L.Streams)
    addStream(S, Width, Taken, Total);
  Total.Loads += spills(Width);
  // A jammed loop is not unrolled, so a value waits for a late use by copies.
  for (const Stream &S : L.Streams)
    if (Width == 1 && Lanes > 1 && S.Writes && S.References.size() == 2 &&
        S.Seeds.size() > 2)
      Total.Operations += 0.5 * static_cast<double>(S.Seeds.size());
  if ((By == Author::Source || Lanes == 1) && Width == 1 && !Total.Branches)
    for (double *Each :
         {&Total.Loads, &Total.Stores, &Total.Operations, &Total.Divider})
      *Each /= fieldsAtOnce();
  if (Width == 1 && !Total.Branches && isBlockOfSums())
    Total.Operations /= PackedSums;
  Iteration Body = chains(Width, Taken);
  Body.Recurrence *= Width;
  // Sums that run side by side find their unit taken now and then.
  if (Lanes > 1 &&
      none_of(L.Streams, [](const Stream &S) { return S.Moves && S.Writes; }))
    Body.Recurrence *= Contention;
  return finish(Total, Body);
}

/// The price, but for the iterations themselves.
LoopPrice CostEstimator::frame(unsigned Width) const {
  LoopPrice Price = Common;
  bool Constant = Price.Count->isConstant() && !Price.Count->Triangular;
  bool Ours = By == Author::Plugin;
  Price.Width = Width;
  // A single lane takes two vectors at a time. LLVM follows a long step with a
  // loop of short vectors.
  Price.Step =
      Width * (Ours && Width > 1 && Price.Lanes == 1 && !Constant ? 2 : 1);
  if (Price.Step >= 16 || (!Ours && Width >= 4))
    Price.SmallStep = std::max(Price.Step / 8, 4U);
  Price.Entry = LoopCycles;
  if (Ours && Width > 1)
    Price.Shortest = waitForLastRun();
  for (const Stream &S : L.Streams)
    if (Width > 1 && isHoisted(S, Width))
      erase_if(Price.Walks, [&](const Walk &Each) {
        return Each.Down && Each.Repeats && Each.Array == S.Array;
      });
  if (!Constant)
    Price.Entry += (Width > 1 ? VectorCycles : 0) + (Ours ? SetUpCycles : 0);
  for (const Stream &S : L.Streams) {
    if (Ours && !S.Local)
      Price.Entry +=
          S.Moves ? 0.5 * static_cast<double>(1 + S.Seeds.size()) : 1;
    if (Width > 1 && S.WriteBack && S.Reads)
      Price.Entry += FoldCycles;
  }
  // Lanes share neither the iterations of their skew nor a triangle's edge.
  int64_t Lag = -L.Lanes.back().back(), Spread = 0;
  const Lane &Last = L.Lanes.back();
  for (unsigned Level = 0; Level + 1 < L.Depth; ++Level)
    if (SharedCount Count = countAt(*L.Sites.front(), Level);
        Count && Count->Triangular)
      Spread = std::max(Spread, Last[Level]);
  Price.Alone = static_cast<double>(Lag + L.Lead + L.Tail) +
                (Price.Count->Triangular ? static_cast<double>(Spread) / 2 : 0);
  if (Price.Alone)
    Price.Entry += Price.Lanes * LoneLaneCycles * (Lag ? 2 : 1);
  return Price;
}

LoopPrice CostEstimator::price(unsigned Width) const {
  LoopPrice Price = frame(Width);
  Price.Scalar.fill(iteration(1, false));
  if (By == Author::Source || any_of(L.Sites, [](const Site *Place) {
        return Place->Facts->Stmt->isRegionStmt();
      }))
    Price.Scalar[1] = iteration(1, true);
  Price.Main = Price.Scalar;
  if (Width > 1)
    Price.Main.fill(iteration(Width, false));
  if (By == Author::Plugin && isSkippedAsWhole()) {
    Price.Skips = true;
    Price.Entry += Machine::BranchCycles;
  }
  return Price;
}

LoopPrice CostEstimator::pricePacked() const {
  Usage Total;
  unsigned Widest = 1;
  for (auto [SiteIndex, Place] : enumerate(L.Sites)) {
    addArithmetic(SiteIndex, 1, Total);
    Widest = std::max(Widest, Place->Facts->WidestBytes);
  }
  auto Lanes = static_cast<double>(L.Lanes.size());
  double Vectors = std::ceil(Lanes * Widest / Target.VectorBytes);
  Total.Operations *= Vectors / Lanes;
  Total.Divider *= Vectors / Lanes;
  Iteration Body = chains(1, allTaken());
  bool Passes = false;
  for (const Stream &S : L.Streams)
    addStream(S, 1, allTaken(), Total);
  // Each access moves one element into or out of a vector, and a value from
  // another lane takes a shuffle.
  Total.Operations += Total.Loads + Total.Stores;
  for (const Stream &S : L.Streams)
    for (auto [Earlier, Later] : zip(S.References, drop_begin(S.References)))
      if (const Reference &Ref = L.References[Later];
          S.Moves && !Ref.UsesMemory &&
          Ref.LaneIndex != L.References[Earlier].LaneIndex) {
        Total.Operations += 2 * Vectors / Lanes;
        Passes |= S.Writes;
      }
  Body.Recurrence += Passes ? Machine::ShuffleLatency : 0;
  LoopPrice Price = frame(1);
  Price.Packed = true;
  Price.Main.fill(finish(Total, Body));
  Price.Scalar = Price.Main;
  return Price;
}

LoopPrice priceOf(const InnerLoop &Loop) {
  CostEstimator Estimator(Loop, Author::Plugin);
  return Loop.Packed ? Estimator.pricePacked() : Estimator.price(Loop.Width);
}

double cyclesOutsideInnerLoop(const StatementFacts &Facts) {
  auto Memory = count_if(Facts.Accesses, [](const AccessFacts &Access) {
    return Access.Array->isArrayKind();
  });
  auto Cycles = static_cast<double>(Memory);
  for (const Work &Part : Facts.Arithmetic)
    Cycles += (Part.IssueSlots / Facts.Rates.Operations) + Part.DividerCycles +
              Part.Gathers;
  return Cycles;
}

} // namespace pollyforward
