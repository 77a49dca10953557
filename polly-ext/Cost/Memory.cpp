//===- Memory.cpp - The lines that an innermost loop touches --------------===//

#include "polly-ext/Cost/Estimator.h"
#include "polly-ext/Model/Environment.h"

namespace pollyforward {

/// The largest stride at which LLVM shuffles whole vectors into place.
constexpr int64_t MaxInterleaved = 8;

/// Short last dimensions are the fields of a cell, and belong to the row.
static Address addressOf(const Stream &S) {
  constexpr int64_t MaxCellBytes = int64_t{2} * Machine::CacheLineBytes;
  Address Result{ArrayRef(*S.Subscripts).drop_back(), S.Subscripts->back()};
  while (!Result.Rows.empty()) {
    int64_t Length = lengthOf(*S.Array, Result.Rows.size()).value_or(0);
    if (Length <= 0 ||
        Length > MaxCellBytes / (Result.Cell * S.Array->getElemSizeInBytes()))
      break;
    Result.Cell *= Length;
    Result.Column = Result.Column + (Result.Rows.consume_back() * Result.Cell);
  }
  return Result;
}

/// In elements, if two streams of a family are in one row.
static std::optional<int64_t> distance(const Address &A, const Address &B) {
  for (auto [Mine, Theirs] : zip(A.Rows, B.Rows))
    if (Mine.Constant != Theirs.Constant)
      return std::nullopt;
  return std::abs(A.Column.Constant - B.Column.Constant);
}

/// In elements, from one iteration of the loop at \p Level to the next; none if
/// that moves to another row.
static std::optional<int64_t> strideAt(const std::optional<Address> &Place,
                                       unsigned Level) {
  if (!Place || any_of(Place->Rows, [&](const Affine &Subscript) {
        return Subscript.dim(Level);
      }))
    return std::nullopt;
  return Place->Column.dim(Level);
}

static bool leavesLine(const Stream &S, std::optional<int64_t> Elements) {
  return !Elements || std::abs(*Elements) * S.Array->getElemSizeInBytes() >=
                          Machine::CacheLineBytes;
}

void CostEstimator::describeMemory() {
  Motions.resize(L.Streams.size());
  for (auto [S, Path] : zip(L.Streams, Motions))
    if (!S.Local && S.Moves && S.Subscripts)
      Path.Place = addressOf(S);
  for (auto [S, Path] : zip(L.Streams, Motions)) {
    if (S.Local || !S.Moves)
      continue;
    // A scratch array is laid out to suit its innermost loop.
    if (S.Subscripts && L.M.Scratch.contains(S.Array)) {
      Path.Stride = 1;
      continue;
    }
    Path.Stride = strideAt(Path.Place, L.Depth - 1);
    bool Leads = true;
    for (auto [Other, Theirs] : zip(L.Streams, Motions)) {
      if (&Other == &S || Other.Family != S.Family || !Path.Place ||
          !Theirs.Place)
        continue;
      std::optional<int64_t> Apart = distance(*Path.Place, *Theirs.Place);
      Path.Members += Apart && Path.Stride;
      Path.Neighbours += !leavesLine(S, Apart);
      Leads &= &Other > &S || leavesLine(S, Apart);
    }
    Path.Far = !Path.isDense() && leavesLine(S, Path.Stride);
    if (Leads && (Path.Far || (Path.Place && !Path.Place->Rows.empty())))
      Common.Walks.push_back(walkOf(S));
  }
  Common.StreamedBytes = streamedBytes();
}

/// A row is at least as long as the loop that runs along it.
static SharedCount rowLength(const Affine &Column, const Site &Place,
                             unsigned Depth) {
  for (unsigned Level : seq(Depth))
    if (SharedCount Count = countAt(Place, Level);
        Count && Column.dim(Level) && !Count->Window && !Count->isConstant())
      return Count;
  return std::make_shared<TripCount>();
}

Walk CostEstimator::walkOf(const Stream &S) const {
  const Motion &Path = motionOf(S);
  Walk Result;
  Result.Array = S.Array;
  Result.Down = Path.Far;
  Result.Writes = S.Writes;
  Result.Avoidable = all_of(S.References, [&](unsigned Index) {
    const Reference &Ref = L.References[Index];
    return Ref.Facts->Avoidable &&
           (By == Author::Source || !L.M.Dereferenceable.contains(S.Array)) &&
           L.Sites[Ref.SiteIndex]->Facts->CostlyShare.value_or(0) < 0.5;
  });
  Result.Pitch = Result.ElementBytes = S.Array->getElemSizeInBytes();
  // Nothing is known of an irregular access but that it is likely to jump.
  Result.Repeats = !Path.Place || L.Depth < 2 ||
                   !leavesLine(S, strideAt(Path.Place, L.Depth - 2));
  if (!Path.Place) {
    Result.Pitch = Machine::CacheLineBytes;
    return Result;
  }
  if (Path.Far && Path.Stride) {
    Result.Pitch *= static_cast<double>(std::abs(*Path.Stride));
    return Result;
  }
  Result.Pitch *= static_cast<double>(Path.Place->Cell);
  ArrayRef<Affine> Rows = Path.Place->Rows;
  for (unsigned Dim = Rows.size(); Dim; --Dim) {
    if (std::optional<int64_t> Length = lengthOf(*S.Array, Dim)) {
      Result.Pitch *= static_cast<double>(*Length);
    } else if (!Result.RowLength) {
      Result.Dim = Dim;
      Result.RowLength = rowLength(
          (*S.Subscripts)[Dim],
          *L.Sites[L.References[S.References.front()].SiteIndex], L.Depth);
    }
    if (!Path.Far || L.step(Rows[Dim - 1]))
      break;
  }
  Result.Exact = !Result.RowLength && !L.M.Env->Strided.contains(S.Array);
  Result.Pitch = std::clamp(Result.Pitch, 1.0, 0x1p30);
  return Result;
}

/// Of each family only one access in each lane counts, as the others touch
/// rows that are near at hand. A row that every run of the loop touches counts
/// half.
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
    // The other fields of a cell are bytes of their own.
    const std::optional<Address> &Mine = motionOf(S).Place,
                                 &First = Motions[Leader->StreamIndex].Place;
    bool Field = std::abs(motionOf(S).Stride.value_or(2)) > 1 && Mine &&
                 First && distance(*Mine, *First);
    if ((Leader->Facts == Ref.Facts || Field) &&
        Counted.insert(Ref.StreamIndex).second)
      Bytes += S.Array->getElemSizeInBytes() * (S.Writes ? 2 : 1) *
               (Fresh ? 1 : 0.5);
  }
  return Bytes;
}

bool CostEstimator::isGathered(const Stream &S, bool Write) const {
  const Motion &Path = motionOf(S);
  bool Conditional = L.References[S.References.front()].Conditional;
  // LLVM reads one element under a mask by a gather, and joins the stores to a
  // cell's fields only if no other lane's come between.
  if (!S.Moves)
    return Conditional && !S.InRegisters && !S.Writes;
  // It runs a loop of a few iterations under masks, and then shuffles nothing.
  constexpr int64_t FewTrips = 16;
  Conditional |= By == Author::Plugin && Common.Count->isConstant() &&
                 Common.Count->usual() < FewTrips;
  return !Path.Stride || Path.Far || std::abs(*Path.Stride) > MaxInterleaved ||
         (Write && !Path.isDense()) ||
         (std::abs(*Path.Stride) > 1 &&
          (Conditional || (Write && L.Lanes.size() > 1)));
}

static bool isSameInEachRun(const Stream &S, unsigned Depth) {
  return Depth > 1 && !S.Local && S.Moves && S.Subscripts &&
         none_of(*S.Subscripts, [&](const Affine &Subscript) {
           return Subscript.dim(Depth - 2);
         });
}

bool CostEstimator::isHoisted(const Stream &S, unsigned Width) const {
  constexpr int64_t MaxUnrolled = 40;
  return By == Author::Source && Common.Count->isConstant() &&
         !Common.Count->Triangular &&
         Common.Count->usual() <= MaxUnrolled * Width && !S.Writes &&
         L.M.MayOverlap.empty() && isSameInEachRun(S, L.Depth);
}

double CostEstimator::waitForLastRun() const {
  // How many times as long a load takes that no single whole store serves.
  constexpr double Stalled = 3;
  auto Lanes = static_cast<double>(L.Lanes.size());
  double Cycles = 0;
  for (auto [SiteIndex, Place] : enumerate(L.Sites))
    for (const DataPath &Path : Place->Facts->Paths) {
      const Reference &Read = L.reference(SiteIndex, 0, Path.Read),
                      &Write = L.reference(SiteIndex, 0, Path.Write);
      const Stream &From = L.Streams[Read.StreamIndex],
                   &To = L.Streams[Write.StreamIndex];
      bool InPlace = &From == &To && isSameInEachRun(To, L.Depth);
      bool NextRow = &From != &To && From.Family == To.Family && !To.Local &&
                     To.Moves && Read.Facts->Subscripts &&
                     Write.Facts->Subscripts;
      if (!InPlace && !NextRow)
        continue;
      // A lone lane beside jammed ones ends under a mask.
      bool Stalls = InPlace ? Lanes == 1
                            : Read.Facts->Subscripts->back().Constant !=
                                  Write.Facts->Subscripts->back().Constant;
      // Conditional lanes wait one by one.
      double Reloads = Write.Conditional ? Lanes * Stalled
                       : Stalls          ? Stalled
                                         : 1;
      Cycles = std::max(Cycles, (Lanes * Path.Latency) +
                                    (Reloads * Machine::StoreToLoadLatency));
    }
  return Cycles;
}

double CostEstimator::fieldsAtOnce() const {
  uint64_t Fields = 0;
  // An unrolled row of sums stays in registers, which LLVM packs as well.
  constexpr uint64_t FewSums = 8;
  auto Sums = filter_to_vector(make_pointer_range(L.Streams), [](auto *S) {
    return !S->Moves && S->Reads && S->Writes;
  });
  if (By == Author::Source && Sums.size() >= FewSums)
    Fields = std::min<uint64_t>(Sums.size(),
                                Target.VectorBytes /
                                    Sums.front()->Array->getElemSizeInBytes());
  for (auto [S, Path] : zip(L.Streams, Motions))
    if (S.Writes && Path.Place && (By == Author::Source || Path.isDense()))
      Fields = std::max(Fields,
                        std::min<uint64_t>(Path.Neighbours,
                                           Target.VectorBytes /
                                               S.Array->getElemSizeInBytes()));
  return static_cast<double>(std::max<uint64_t>(bit_floor(Fields), 1));
}

bool CostEstimator::needsGathers() const {
  return any_of(Motions, [](const Motion &Path) {
    return std::abs(Path.Stride.value_or(2)) > 1;
  });
}

bool needsGathers(const InnerLoop &Loop) {
  return CostEstimator(Loop, Author::Plugin).needsGathers();
}

} // namespace pollyforward
