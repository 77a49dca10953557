//===- Cost.cpp - Cycles for one iteration of an innermost loop -----------===//
//
// An iteration takes as long as its busiest resource, or as its longest chain
// of dependent operations, plus the cache lines that it alone touches.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Analysis/ProgramOrder.h"
#include "polly-ext/Registers/InnerLoop.h"
#include <set>

namespace pollyforward {

class CostEstimator {
public:
  CostEstimator(const InnerLoop &L, const PlanOptions &Options)
      : L(L), Options(Options), Target(L.M.Target) {}

  /// The vector width that LLVM can reach under the current plan.
  unsigned width() const;
  double cycles(unsigned Width) const;
  /// The values of the current plan that find no register.
  double spills(unsigned Width) const;
  /// With the lanes as one vector.
  double cyclesPacked() const;

private:
  struct Usage {
    double Loads = 0, Stores = 0, Operations = 0, Divider = 0;
    double Branches = 0, NewLines = 0, Entry = 0;
  };

  struct Chains {
    /// By how much the time at which values are ready grows in each iteration.
    double Recurrence = 0;
    /// The longest chain through stores within one iteration.
    double Within = 0;
  };

  int64_t trips() const;
  std::optional<int64_t> stride(const Stream &S) const;
  bool sharesLines(const Stream &A, const Stream &B) const;
  void addStream(const Stream &S, unsigned Width, Usage &Total) const;
  void addArithmetic(unsigned SiteIndex, Usage &Total) const;
  double streamedBytes() const;
  Chains latency(bool WithReductions) const;
  double combine(const Usage &Total, const Chains &Latency,
                 unsigned Width) const;

  const InnerLoop &L;
  const PlanOptions &Options;
  const Machine &Target;
};

int64_t CostEstimator::trips() const {
  for (const Site *Place : L.Sites)
    for (auto [Dim, Counter] :
         enumerate(Place->Instance.value_or(AffineList())))
      if (L.step(Counter))
        return Place->Facts->Trips[Dim];
  return Machine::UnknownTrips;
}

/// In elements; none if each iteration moves to another row.
std::optional<int64_t> CostEstimator::stride(const Stream &S) const {
  if (!S.Subscripts)
    return std::nullopt;
  // A scratch array is laid out to suit its innermost loop.
  if (L.M.Scratch.contains(S.Array))
    return 1;
  if (any_of(drop_end(*S.Subscripts),
             [&](const Affine &Subscript) { return L.step(Subscript); }))
    return std::nullopt;
  return L.step(S.Subscripts->back());
}

bool CostEstimator::sharesLines(const Stream &A, const Stream &B) const {
  if (A.Family != B.Family || !A.Subscripts || !B.Subscripts)
    return false;
  int64_t Apart = A.Subscripts->back().Constant - B.Subscripts->back().Constant;
  return std::abs(Apart) * A.Array->getElemSizeInBytes() <
             Machine::CacheLineBytes &&
         equal(drop_end(*A.Subscripts), drop_end(*B.Subscripts));
}

static bool staysInRegister(const Stream &S, unsigned Width) {
  return !S.Local && !S.Moves && (S.InRegisters || (Width > 1 && !S.Writes));
}

void CostEstimator::addStream(const Stream &S, unsigned Width,
                              Usage &Total) const {
  if (S.Local)
    return;
  if (staysInRegister(S, Width)) {
    Total.Entry += 1;
    return;
  }
  int64_t Size = S.Array->getElemSizeInBytes();
  std::optional<int64_t> Stride = S.Moves ? stride(S) : 0;
  bool Far = !Stride || std::abs(*Stride) * Size >= Machine::CacheLineBytes;
  // Pieces that one vector access is put together from.
  double Pieces = Far ? Width : std::clamp<double>(std::abs(*Stride), 1, Width);
  for (unsigned Index : S.References) {
    const Reference &Ref = L.References[Index];
    if (!Ref.UsesMemory)
      continue;
    (Ref.isWrite() ? Total.Stores : Total.Loads) += Pieces;
    if (Width > 1 && Stride != 1)
      Total.Operations += Pieces;
    if (Ref.Conditional && !Ref.Early && Width > 1)
      (Ref.isWrite() ? Total.Stores : Total.Loads) += Width / 2.0;
  }

  if (Far &&
      none_of(make_range(L.Streams.data(), &S),
              [&](const Stream &Other) { return sharesLines(S, Other); }))
    Total.NewLines += Width;
}

/// For one scalar iteration. Of each family only one access in each lane
/// counts, as the others touch rows that are near at hand. A row that every run
/// of the loop touches counts half.
double CostEstimator::streamedBytes() const {
  SmallDenseMap<unsigned, const Reference *> Leaders;
  SmallDenseSet<unsigned, 16> Counted;
  double Bytes = 0;
  for (const Reference &Ref : L.References) {
    const Stream &S = L.Streams[Ref.StreamIndex];
    if (S.Local || !S.Moves || !S.Subscripts || L.Depth < 2)
      continue;
    bool Fresh = any_of(*S.Subscripts, [&](const Affine &Subscript) {
      return Subscript.dim(L.Depth - 2);
    });
    const Reference *Leader = Leaders.try_emplace(S.Family, &Ref).first->second;
    if (Leader->Facts == Ref.Facts && Counted.insert(Ref.StreamIndex).second)
      Bytes += S.Array->getElemSizeInBytes() * (S.Writes ? 2 : 1) *
               (Fresh ? 1 : 0.5);
  }
  return Bytes;
}

void CostEstimator::addArithmetic(unsigned SiteIndex, Usage &Total) const {
  for (const Work &Part : L.Sites[SiteIndex]->Facts->Arithmetic) {
    std::set<SmallVector<std::pair<unsigned, int64_t>, 4>> Distinct;
    size_t Copies = 0;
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
    Total.Operations += static_cast<double>(Part.IssueSlots * Copies);
    Total.Divider += static_cast<double>(Part.DividerCycles * Copies);
  }
}

CostEstimator::Chains CostEstimator::latency(bool WithReductions) const {
  constexpr int Warm = 12, Measured = 12;
  Chains Result;
  if (none_of(L.Streams, [](const Stream &S) { return S.Reads && S.Writes; }))
    return Result;
  DenseMap<std::pair<unsigned, int64_t>, unsigned> Ready;
  unsigned Latest = 0, AtWarm = 0;
  for (int Iteration = 0; Iteration < Warm + Measured; ++Iteration) {
    auto Key = [&](const Reference &Ref) {
      bool Moves = L.Streams[Ref.StreamIndex].Moves;
      return std::pair(Ref.StreamIndex, Moves ? Iteration + Ref.Offset : 0);
    };
    for (auto [SiteIndex, Place] : enumerate(L.Sites))
      for (unsigned Lane = 0; Lane < L.Lanes.size(); ++Lane) {
        SmallVector<unsigned, 16> Done(Place->Facts->Accesses.size());
        for (const DataPath &Path : Place->Facts->Paths) {
          const Reference &Read = L.reference(SiteIndex, Lane, Path.Read);
          const Stream &From = L.Streams[Read.StreamIndex];
          if (!From.Writes ||
              (Path.Reassociable && !From.Moves && !WithReductions))
            continue;
          unsigned Memory = Read.UsesMemory ? Machine::StoreToLoadLatency : 0;
          Done[Path.Write] =
              std::max(Done[Path.Write],
                       Ready.lookup(Key(Read)) + Memory + Path.Latency);
        }
        for (auto [Access, Time] : enumerate(Done))
          if (const Reference &Ref = L.reference(SiteIndex, Lane, Access);
              Ref.isWrite())
            Latest = std::max(Latest, Ready[Key(Ref)] = Time);
      }
    if (Iteration == 0)
      Result.Within = Latest;
    if (Iteration == Warm - 1)
      AtWarm = Latest;
  }
  Result.Recurrence = static_cast<double>(Latest - AtWarm) / Measured;
  return Result;
}

unsigned CostEstimator::width() const {
  unsigned Widest = 1;
  for (const Site *Place : L.Sites) {
    if (!Place->Facts->Vectorizable)
      return 1;
    Widest = std::max(Widest, Place->Facts->WidestBytes);
  }
  if (L.Inseparable || !Options.MayVectorize)
    return 1;
  uint64_t Width =
      bit_floor(std::clamp<uint64_t>(Target.VectorBytes / Widest, 1, trips()));
  bool Flows = false;
  for (const Stream &S : L.Streams) {
    if (!S.Local && !S.Moves && S.Reads && S.Writes && !S.WriteBack)
      return 1;
    // A vector load must take its elements from one earlier vector store.
    for (unsigned Store : S.References)
      for (unsigned Load : S.References) {
        int64_t Distance =
            L.References[Store].Offset - L.References[Load].Offset;
        if (Distance > 0 && L.References[Store].isWrite() &&
            !L.References[Load].isWrite()) {
          Flows = true;
          if (Distance < static_cast<int64_t>(8 * Width))
            Width = MinAlign(Width, Distance);
        }
      }
  }
  return Width > 1 && !Flows && latency(false).Recurrence > 0 ? 1 : Width;
}

double CostEstimator::spills(unsigned Width) const {
  constexpr double Temporaries = 3;
  double Live = Temporaries;
  for (const Stream &S : L.Streams)
    Live += staysInRegister(S, Width) ? 1 : static_cast<double>(S.Seeds.size());
  return std::max(0.0, Live - Target.Registers);
}

double CostEstimator::cycles(unsigned Width) const {
  Usage Total;
  for (const Stream &S : L.Streams)
    addStream(S, Width, Total);
  for (unsigned SiteIndex = 0; SiteIndex < L.Sites.size(); ++SiteIndex)
    addArithmetic(SiteIndex, Total);
  // Arms that keep an access of their own stay behind a branch.
  DenseSet<std::pair<unsigned, unsigned>> Branching;
  for (const Reference &Ref : L.References)
    if (Width == 1 && Ref.Facts->Conditional && Ref.UsesMemory && !Ref.Early)
      Branching.insert({Ref.SiteIndex, Ref.LaneIndex});
  Total.Branches = Branching.size();
  Total.Loads += spills(Width);
  return combine(Total, latency(Width == 1), Width);
}

double CostEstimator::cyclesPacked() const {
  Usage Total;
  unsigned Widest = 1;
  for (auto [SiteIndex, Place] : enumerate(L.Sites)) {
    addArithmetic(SiteIndex, Total);
    Widest = std::max(Widest, Place->Facts->WidestBytes);
  }
  auto Lanes = static_cast<double>(L.Lanes.size());
  double Vectors = std::ceil(Lanes * Widest / Target.VectorBytes);
  Total.Operations *= Vectors / Lanes;
  Total.Divider *= Vectors / Lanes;
  Chains Latency = latency(true);
  bool Passes = false;
  for (const Stream &S : L.Streams)
    addStream(S, 1, Total);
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
  Latency.Recurrence += Passes ? Machine::ShuffleLatency : 0;
  return combine(Total, Latency, 1);
}

double CostEstimator::combine(const Usage &Total, const Chains &Latency,
                              unsigned Width) const {
  constexpr double LoopControl = 2;

  double Instructions =
      Total.Loads + Total.Stores + Total.Operations + LoopControl;

  double Chain = std::max(Latency.Recurrence * Width,
                          Latency.Within * Instructions /
                              (Instructions + Machine::LookAhead));
  double Busiest =
      std::max({Total.Loads / Machine::LoadsPerCycle,
                Total.Stores / Machine::StoresPerCycle,
                Total.Operations / Machine::OperationsPerCycle,
                Instructions / Machine::InstructionsPerCycle, Total.Divider});
  // Where the chain and the resources are both at their limit, each delays
  // the other.
  Busiest =
      std::cbrt(std::pow(Busiest, 3) + std::pow(Chain / Options.Overlap, 3));
  double Iteration = Busiest +
                     (streamedBytes() * Width / Machine::StreamBytesPerCycle) +
                     (Total.NewLines * Machine::NewLineCycles) +
                     (Total.Branches * Machine::BranchCycles);
  double Entry =
      (Machine::LoopEntryCycles + Total.Entry) / static_cast<double>(trips());
  return ((Iteration / Width) + Entry) / static_cast<double>(L.Lanes.size());
}

void InnerLoop::plan(const PlanOptions &Options) {
  PlanOptions Trial = Options;
  Trial.Final = false;
  CostEstimator Estimator(*this, Options);
  // A spilled window costs more than its loads. Only a value fresh from its
  // store is then worth a register, since chains run through those.
  Carrying Policy = Carrying::Everything;
  assignRegisters(Trial, Policy);
  double InLanes =
      M.Target.VectorBytes && canPack() ? Estimator.cyclesPacked() : INFINITY;
  if (Estimator.spills(1) > 0) {
    Policy = Carrying::Stored;
    assignRegisters(Trial, Policy);
  }
  Cycles = Estimator.cycles(1);
  assignRegisters(Trial, Carrying::Nothing);
  Width = Estimator.width();
  double Vector = Width > 1 ? Estimator.cycles(Width) : Cycles;
  if (Width > 1 && Vector < Cycles)
    Cycles = Vector;
  else
    Width = 1;
  Packed = InLanes * Machine::Margin < Cycles;
  if (Packed) {
    Cycles = InLanes;
    Width = 1;
    Policy = Carrying::Everything;
  }
  assignRegisters(Options, Width == 1 ? Policy : Carrying::Nothing);
  // A debug counter may have left a load in memory.
  Packed = Packed && canPack();
}

double cyclesOutsideInnerLoop(const StatementFacts &Facts) {
  auto Memory = count_if(Facts.Accesses, [](const AccessFacts &Access) {
    return Access.Array->isArrayKind();
  });
  auto Cycles = static_cast<double>(Memory);
  for (const Work &Part : Facts.Arithmetic)
    Cycles +=
        (Part.IssueSlots / Machine::OperationsPerCycle) + Part.DividerCycles;
  return Cycles;
}

/// LLVM vectorises a value carried from the previous iteration only if it can
/// move the value's users behind its new definition, and it moves no store.
static bool carriesValuePastStore(const Loop &L) {
  for (PHINode &Phi : L.getHeader()->phis())
    for (Value *Incoming : Phi.incoming_values()) {
      auto *Next = dyn_cast<Instruction>(Incoming);
      if (!Next || Next->getParent() != L.getHeader())
        continue;
      SmallPtrSet<Value *, 8> Users{&Phi};
      bool Stored = false;
      for (Instruction &Inst :
           make_range(L.getHeader()->getFirstNonPHIIt(),
                      isa<PHINode>(Next) ? L.getHeader()->getFirstNonPHIIt()
                                         : std::next(Next->getIterator())))
        if (any_of(Inst.operand_values(),
                   [&](Value *V) { return Users.contains(V); })) {
          Users.insert(&Inst);
          Stored |= Inst.mayWriteToMemory();
        }
      if (Stored && !Users.contains(Next))
        return true;
    }
  return false;
}

double cyclesAsWritten(Model &M) {
  double Total = 0;
  MapVector<Loop *, std::vector<Site>> Bodies;
  ProgramOrder Order = M.order();
  for (ScopStmt *Stmt : Order.statements()) {
    const StatementFacts &Facts = M.facts(Stmt);
    Loop *L = Stmt->getSurroundingLoop();
    if (!Facts.depth() || !L->isInnermost()) {
      Total += Facts.Instances * cyclesOutsideInnerLoop(Facts);
      continue;
    }
    Bodies[L].push_back(Site::place(Facts, variables(Facts.depth())));
    Bodies[L].back().Conditional =
        L->getLoopLatch() &&
        !M.S.getDT()->dominates(Stmt->getEntryBlock(), L->getLoopLatch());
  }
  for (auto &[L, Sites] : Bodies) {
    InnerLoop Body(M, to_vector_of<const Site *>(make_pointer_range(Sites)),
                   Sites.front().Facts->depth());
    Body.findConflicts();
    PlanOptions Options;
    Options.UseRegisters = false;
    Options.MayVectorize = !carriesValuePastStore(*L);
    Body.plan(Options);
    Total += Body.Cycles * Body.instances();
  }
  return Total;
}

} // namespace pollyforward
