//===- Blocks.cpp - The shape and the price of a vector nest --------------===//

#include "polly-ext/Vectors/Blocks.h"
#include "polly-ext/Analysis/Subnormals.h"
#include "polly-ext/Model/Environment.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace pollyforward {

static cl::opt<bool>
    VectorLanes("polly-forward-vectors", cl::init(true),
                cl::desc("Run outer loops in vector lanes, through panels"));

/// Each row that is read in place needs an integer register.
constexpr unsigned RowChoices[] = {8, 6, 4, 3, 2, 1}, MaxVectors = 8;
/// Vector operations in one step of a block, for the sake of compile time.
constexpr unsigned MaxOperations = 160;
/// Blocks that read the same rows in turn, from the first cache.
constexpr unsigned BlocksAcross = 8;
/// For the bounds and addresses of a nest, and of a block.
constexpr double NestCycles = 120, BlockCycles = 25;
/// For the address of each lane's row, and the wait for the first square.
constexpr double TurnedBlockCycles = 60;
/// A vector comes from the second cache, or crosses a line.
constexpr double VectorLoadSlots = 2;

namespace {

/// What one step of a block takes.
struct Demand {
  Demand(const VectorNest &Nest, const Model &M, unsigned Rows,
         unsigned Vectors, bool Panels);
  double cycles(const Core &Rates) const {
    return std::max({Slots / Rates.Operations, Loads / Rates.Loads, Divider,
                     (Slots + Loads + 2) / Rates.Instructions, Latency});
  }

  double Slots = 0, Loads = 0, Divider = 0, Latency = 0;
  unsigned Operations = 0, Registers = 0;
};

} // namespace

/// Contraction leaves one in a difference of products, which takes it for free.
static bool isNegation(const FoldTerm &T) {
  return T.Kind == FoldTerm::Operation && isa<UnaryOperator>(T.Source);
}

/// For one vector of a square. Half of the ports can shuffle.
static double turnSlots(const VectorNest &Nest) {
  return 2 * std::log2(Nest.Width);
}

Demand::Demand(const VectorNest &Nest, const Model &M, unsigned Rows,
               unsigned Vectors, bool Panels) {
  const Core &Rates = Nest.Facts->Rates;
  const std::vector<FoldTerm> &Terms = Nest.Body.Terms;
  // Each term on the way of an accumulator is made for the whole block before
  // the next. What it takes from the lanes alone stays live meanwhile.
  SmallVector<unsigned> Stage(Terms.size()), Shared(Terms.size() + 1);
  SmallVector<double> Path(Terms.size());
  for (const Fold::Accumulator &Each : Nest.Body.Accumulators)
    Stage[Each.Next] = Each.Next + 1;
  bool Products = false;
  for (unsigned Index : reverse(seq(Terms.size()))) {
    const FoldTerm &T = Terms[Index];
    if (!Stage[Index])
      continue;
    bool ByRow = Nest.byRow(T), ByLane = Nest.byLane(T);
    unsigned Copies = (ByRow ? Rows : 1) * (ByLane ? Vectors : 1);
    if (!Nest.byStep(T)) {
      Registers += isa<Constant>(T.Source) ? 0 : Copies;
      continue;
    }
    bool InPanel = Panels && (Nest.ForLanes.Offsets.contains(Index) ||
                              Nest.ForRows.Offsets.contains(Index));
    if (InPanel || T.Kind == FoldTerm::Read || T.Kind == FoldTerm::Given) {
      bool Whole = InPanel || (T.Kind == FoldTerm::Read &&
                               Nest.isContiguous(T.Index, Nest.Lane, M));
      Loads += Copies * (!ByLane ? 1 : Whole ? VectorLoadSlots : Nest.Width);
      Slots += InPanel && Nest.Turned ? Copies * turnSlots(Nest) : 0;
      Slots += ByLane && !Whole ? Copies * Nest.Width : 0;
      Operations += ByLane && !Whole ? Copies * Nest.Width : 0;
      Shared[Stage[Index]] += ByLane && !ByRow && Rows > 1 ? Vectors : 0;
    } else if (isNegation(T) && !T.Accumulated) {
      Stage[T.Operands.front()] = Stage[Index];
    } else if (T.Kind == FoldTerm::Operation) {
      const auto &Inst = *cast<Instruction>(T.Source);
      bool Divides = usesDivider(Inst);
      Slots += Copies * (Divides ? 1 : issueCost(Inst));
      Divider += Divides ? Copies * Rates.DividerCycles : 0;
      Operations += Copies;
      Products |= !T.Accumulated && ByRow && ByLane;
      if (T.Accumulated && !Inst.getType()->isIntegerTy(1))
        Stage[Index] = Index + 1;
      for (unsigned Operand : T.Operands)
        Stage[Operand] = Stage[Index];
    }
  }
  for (auto [T, Cycles] : zip(Terms, Path))
    if (T.Accumulated && T.Kind == FoldTerm::Operation) {
      for (unsigned Operand : T.Operands)
        Cycles = std::max(Cycles, Path[Operand]);
      Cycles += Rates.latencyOf(*cast<Instruction>(T.Source));
      Latency = std::max(Latency, Cycles);
    }
  // One for a value of the row, and those that the instruction set costs.
  Registers += (Nest.Body.Accumulators.size() * Rows * Vectors) +
               *max_element(Shared) + 1 + Products + Rates.Temporaries -
               Core().Temporaries;
}

/// Whether the steps take a read from one line to the next, or stay in it.
static bool walksRow(const VectorNest &Nest, const FoldTerm &Read) {
  const AffineList &Subscripts = Nest.Body.Subscripts[Read.Index];
  const ScopArrayInfo &Array = *Nest.Facts->Accesses[Read.Index].Array;
  int64_t Pitch = bytesOf(Read), Bytes = 0;
  for (unsigned Dim : reverse(seq(Subscripts.size()))) {
    int64_t Step = Subscripts[Dim].dim(Nest.Steps.back());
    Bytes += Pitch * std::abs(Step);
    constexpr int64_t Far = 1 << 16;
    Pitch = std::min(
        Pitch * std::clamp<int64_t>(lengthOf(Array, Dim).value_or(Far), 0, Far),
        Far);
  }
  return Bytes <= Machine::CacheLineBytes;
}

static void choosePanels(VectorNest &Nest, const Model &M) {
  Nest.Packed.reset();
  Nest.Turned = false;
  if (!Nest.Row || M.Env->Heap.refused())
    return;
  SmallBitVector OfRows(Nest.Packed.size());
  SmallPtrSet<const ScopArrayInfo *, 2> Arrays;
  bool Awkward = Nest.Steps.size() > 1;
  for (const FoldTerm &T : Nest.Body.Terms) {
    if (T.Accumulated || !Nest.byStep(T))
      continue;
    if (Nest.byLane(T)) {
      if (T.Kind == FoldTerm::Read && !Nest.byRow(T))
        Nest.Packed.set(T.Index);
    } else if (Nest.byRow(T) && T.Kind == FoldTerm::Read) {
      OfRows.set(T.Index);
      Arrays.insert(Nest.Facts->Accesses[T.Index].Array);
      Awkward |= !walksRow(Nest, T);
    } else if (Nest.byRow(T) && !isNegation(T)) {
      Awkward = true;
    }
  }
  if (Awkward || Arrays.size() > 1)
    Nest.Packed |= OfRows;
}

/// Whether the steps take an operand that no panel holds across the lanes, or
/// far down a column. Jammed loops read it row by row, which is faster.
static bool readsMatrixOnce(const VectorNest &Nest, const Model &M) {
  constexpr int64_t FewLines = 32;
  const TripCount *Steps = Nest.Counts[Nest.Steps.back()].get();
  bool Short = Nest.InTile || (Steps && Steps->usual() <= FewLines);
  return any_of(Nest.Body.Terms, [&](const FoldTerm &T) {
    return T.Kind == FoldTerm::Read && !Nest.Packed[T.Index] &&
           Nest.byLane(T) && Nest.byStep(T) &&
           (!Nest.isContiguous(T.Index, Nest.Lane, M) ||
            !(walksRow(Nest, T) || Short));
  });
}

/// Turns the matrices that are read once, if their rows lie along the steps.
static bool turnMatrices(VectorNest &Nest, const Model &M) {
  // More rows at once would evict each other where they are a page apart.
  // Narrower vectors gain too little on jammed loops.
  constexpr unsigned Streams = 16, LeastWidth = 8, MostReads = 2;
  auto IsMatrix = [&](const FoldTerm &T) {
    return T.Kind == FoldTerm::Read && Nest.byLane(T) && Nest.byStep(T);
  };
  if (Nest.Row || Nest.Steps.size() > 1 || Nest.Width < LeastWidth)
    return false;
  for (const FoldTerm &T : make_filter_range(Nest.Body.Terms, IsMatrix))
    Nest.Packed.set(T.Index);
  const TripCount *Steps = Nest.Counts[Nest.Steps.back()].get();
  if (Nest.Packed.count() > MostReads || !Steps ||
      Steps->usual() < Nest.Width ||
      Nest.fillOfLanes(M) != VectorNest::Transposed)
    return false;
  Nest.Turned = true;
  Nest.Paired = false;
  Nest.FewRows = 0;
  Nest.Rows = Nest.Depth = Nest.Across = 1;
  Nest.Vectors =
      std::max<unsigned>(Streams / Nest.Width / Nest.Packed.count(), 1);
  Nest.layOutPanels();
  size_t Shuffles =
      Nest.ForLanes.Offsets.size() * Nest.Vectors * Log2_32(Nest.Width);
  return (Demand(Nest, M, 1, Nest.Vectors, true).Operations + Shuffles) *
             Nest.Width <=
         MaxOperations;
}

BlockPrice::BlockPrice(const VectorNest &Nest, const Model &M)
    : RowCount(Nest.Row ? Nest.Counts[*Nest.Row] : nullptr),
      LaneCount(Nest.Counts[Nest.Lane]), Width(Nest.Width), Rows(Nest.Rows),
      Vectors(Nest.Vectors), Depth(Nest.Depth), Across(Nest.Across),
      FewRows(Nest.FewRows) {
  const Core &Rates = Nest.Facts->Rates;
  for (unsigned Level : Nest.Steps)
    StepCounts.push_back(Nest.Counts[Level]);
  Wide = Demand(Nest, M, Nest.Rows, Nest.Vectors, true).cycles(Rates);
  Narrow = Demand(Nest, M, Nest.Rows, 1, true).cycles(Rates);
  if (Nest.Paired) {
    Wide /= 2;
    Narrow /= 2;
  }
  Demand One(Nest, M, 1, 1, false);
  Single = (One.Slots + One.Loads + 3) / Rates.Instructions;
  Transfer = 4.0 * static_cast<double>(Nest.Body.Accumulators.size());
  VectorNest::Fill How = Nest.fillOfLanes(M);
  // A gathered lane is clamped to the matrix and loaded by itself.
  constexpr double GatheredLaneCycles = 3;
  double Each = How == VectorNest::Gathered     ? GatheredLaneCycles * Width
                : How == VectorNest::Transposed ? 2 + std::log2(Width)
                                                : 2;
  PackVector = Each * static_cast<double>(Nest.ForLanes.Offsets.size());
  PackRow = static_cast<double>(Nest.ForRows.Offsets.size());
  for (const FoldTerm &T : Nest.Body.Terms)
    if (!Nest.Row && Nest.Facts->depth() == 2 && T.Kind == FoldTerm::Read &&
        Nest.byLane(T) && Nest.byStep(T) && (Nest.Turned || !walksRow(Nest, T)))
      StreamedBytes += bytesOf(T);
  NearBytes = M.Target.First.Bytes;
  Turned = Nest.Turned;
}

double BlockPrice::operator()(const Situation &Case) const {
  auto Trips = [&](const SharedCount &Count) {
    return Count ? Case.trips(*Count) : 1;
  };
  double Height = Trips(RowCount), Steps = 1;
  double Lanes = LaneCount ? Case.tripsOfRun(*LaneCount) : 1;
  // The rows of a triangle's block all take the vectors of the longest.
  double Overhang = LaneCount && LaneCount->Triangular ? Rows / 2 : 0;
  for (const SharedCount &Count : StepCounts)
    Steps *= Trips(Count);
  double Columns = std::ceil((Lanes + Overhang) / Width), Total = NestCycles;
  if (Turned) {
    // The last block takes as long as a whole one.
    double Rest = std::fmod(Steps, Width);
    Total += std::ceil(Columns / Vectors) *
             (((Steps - Rest) * Wide) + (Rest * Vectors * Single) +
              TurnedBlockCycles);
  } else if (Height <= FewRows) {
    Total += Height * Columns *
             ((Steps * Single) +
              (std::ceil(Steps / VectorNest::FewSteps) * Transfer));
  } else {
    double Full = std::floor(Lanes / Width / Vectors);
    double Edge = Columns - (Full * Vectors);
    double Strip =
        (Steps * ((Full * Wide) + (Edge * Narrow) +
                  (std::ceil(Columns / Vectors / Across) * Rows * PackRow))) +
        (std::ceil(Steps / Depth) *
         ((Columns * Rows * Transfer) + ((Full + Edge + 1) * BlockCycles)));
    // Sizes between those that are given may have a block of one row.
    double Strips = RowCount && Case.gives(*RowCount) && Height >= Rows
                        ? (Height + Rows - 1) / Rows
                        : std::ceil(Height / Rows);
    Total += (Strips * Strip) + (Steps * Columns * PackVector);
  }
  // Rows that are read once come no faster than to the source.
  double Waiting = StreamedBytes * Lanes * Steps > NearBytes
                       ? StreamedBytes / Machine::StreamBytesPerCycle
                       : 0;
  return (Total / (Height * Lanes * Steps)) + Waiting;
}

bool hasCheapMasks(const Model &M) {
  return M.Target.TTI.isLegalMaskedStore(
      FixedVectorType::get(Type::getInt8Ty(M.S.getFunction().getContext()),
                           M.Target.VectorBytes),
      Align(1), 0);
}

bool mayRunInLanes(const StatementFacts &Facts, const Model &M) {
  return VectorLanes && M.Steps.runs(Step::Block) &&
         M.Steps.runs(Step::Registers) && M.Target.VectorBytes &&
         M.Env->Vectors && !vectorsMayFlush(Facts, M.Target) &&
         none_of(seq(Facts.depth()), [&](unsigned Dim) {
           return hasUnrollTransformation(
                      Facts.Stmt->getLoopForDimension(Dim)) &
                  TM_Disable;
         });
}

bool chooseBlocks(VectorNest &Nest, const Model &M) {
  unsigned Widest = 1;
  for (const FoldTerm &T : Nest.Body.Terms)
    if (Nest.byLane(T))
      Widest = std::max(Widest, bytesOf(T));
  Nest.Width = M.Target.VectorBytes / Widest;
  if (Nest.Width < 2)
    return false;
  choosePanels(Nest, M);
  if (readsMatrixOnce(Nest, M))
    return turnMatrices(Nest, M);
  Nest.Across = BlocksAcross;
  auto Shape = [&](unsigned Rows, unsigned Vectors) {
    Nest.Rows = Rows;
    Nest.Vectors = Vectors;
    Nest.layOutPanels();
    // Only x86 multiplies and adds neighbours in one instruction.
    Nest.Paired = M.S.getFunction().getParent()->getTargetTriple().isX86() &&
                  Nest.mayPair();
    // The rows of a block take half of the first cache, at eight bytes a step.
    Nest.Depth = std::max<unsigned>(
        M.Target.First.Bytes / 2 / RowChoices[0] / 8 /
            std::max<unsigned>(Nest.ForLanes.Offsets.size(), 1),
        1);
  };
  double Least = INFINITY;
  std::pair<unsigned, unsigned> Best;
  for (unsigned Rows :
       ArrayRef(RowChoices).take_back(Nest.Row ? std::size(RowChoices) : 1))
    for (unsigned Vectors = 1; Vectors <= MaxVectors; ++Vectors) {
      Shape(Rows, Vectors);
      Demand Need(Nest, M, Rows, Vectors, true);
      // Where each sum loads its own operand, more of them share nothing.
      bool Unshared = Need.Loads >= VectorLoadSlots * Rows * Vectors;
      if (Need.Registers > M.Target.Registers ||
          (Unshared && 2 * Rows * Vectors > M.Target.Registers) ||
          Need.Operations > MaxOperations)
        break;
      // Among blocks that keep the arithmetic busy, fewer loads win.
      double Score = BlockPrice(Nest, M)({}) +
                     (Need.Loads / (4 * Rows * Vectors * Nest.Width));
      if (Score * 1.02 < Least) {
        Least = Score;
        Best = {Rows, Vectors};
      }
    }
  if (std::isinf(Least))
    return false;
  Shape(Best.first, Best.second);
  Type *Sum = Nest.Body.Terms[Nest.Body.Accumulators[0].Next].Source->getType();
  bool Masks = M.Target.TTI.isLegalMaskedStore(
      FixedVectorType::get(Sum, Nest.Width), Align(1), 0);
  // A triangle has few rows only where it has few instances.
  bool Triangular = any_of(Nest.Counts, [](const SharedCount &Count) {
    return Count && Count->Triangular;
  });
  Nest.FewRows = Masks && Nest.hasPanels() && !Triangular &&
                         Nest.Steps.size() == 1 &&
                         Nest.readsAlong(Nest.Lane, M,
                                         [](const FoldTerm &) { return true; })
                     ? Nest.Rows / 2
                     : 0;
  return true;
}

} // namespace pollyforward
