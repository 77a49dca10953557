//===- Tiles.cpp - Tile loops, for the cache and for threads --------------===//
//
// A tile loop may move outward past any loop, as long as no dependence that is
// open at its new place runs backwards in the loop that it was cut from.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Model/Environment.h"
#include "polly-ext/Order/Nest.h"

namespace pollyforward {

/// Long enough that entering the innermost loop does not count.
constexpr int64_t InnerTileBytes = 8192;
/// Tile sizes are multiples of this, which every register block divides.
constexpr int64_t TileUnit = 24;
/// Iterations that reuse a tile, where other statements share their loop.
constexpr int64_t ReuseStrip = 4 * TileUnit;

static Nest loopAround(ArrayRef<Member> Members, std::vector<Nest> Body,
                       int64_t Tile = 0) {
  Nest Result{to_vector<2>(Members), std::move(Body), Tile};
  for (Member &Each : Result.Members)
    Each.Split.reset();
  return Result;
}

/// The loop \p Outer, for the statements of \p Inner alone.
static SmallVector<Member, 2> restrictTo(const Nest &Outer, const Nest &Inner) {
  return filter_to_vector<2>(Outer.Members, [&](const Member &Each) {
    return any_of(Inner.Members,
                  [&](const Member &Kept) { return Kept.Actor == Each.Actor; });
  });
}

/// \p Outer around \p Middle with tile loops outside, if each iteration of
/// \p Outer sweeps one matrix that does not fit the cache.
static std::optional<Nest> tileMatrix(Model &M, ArrayRef<Actor> Actors,
                                      const Nest &Outer, const Nest &Middle,
                                      const DependenceSet &Open) {
  if (Middle.Tile || Middle.Body.size() != 1 ||
      M.Env->InLanes.contains(
          Actors[Middle.Members.front().Actor].Facts->Stmt) ||
      !Middle.Body.front().isInnermost())
    return std::nullopt;
  const Nest &Inner = Middle.Body.front();
  int64_t RowBytes = 0, Rows = 0, Columns = 0;
  bool AnyHeight = false, AnyWidth = false;
  int64_t Budget = M.Target.TileBytes;
  for (const Member &Each : Inner.Members) {
    const Actor &A = Actors[Each.Actor];
    Site Place = A.under(Each.Dims);
    unsigned Depth = A.depth();
    for (auto [Index, Access] : enumerate(A.Facts->Accesses)) {
      AffineList Subscripts = Place.subscripts(Index).value_or(AffineList());
      auto Uses = [&](unsigned Level) {
        return any_of(Subscripts, [&](const Affine &Subscript) {
          return Subscript.dim(Level);
        });
      };
      if (Uses(Depth - 3) || !Uses(Depth - 2) || !Uses(Depth - 1))
        continue;
      const TripCount &Down = *A.Facts->Counts[Each.Dims[Depth - 2]];
      const TripCount &Across = *A.Facts->Counts[Each.Dims[Depth - 1]];
      Rows = Down.usual();
      Columns = Across.usual();
      AnyHeight = Down.mayBeHuge();
      AnyWidth = Across.mayBeHuge();
      RowBytes += Columns * Access.Array->getElemSizeInBytes();
    }
  }
  if ((Rows * RowBytes <= 4 * Budget && !(AnyHeight && AnyWidth)) ||
      Inner.Members.front().Split || !Open.keptBy(Middle.Members))
    return std::nullopt;

  Nest Result = loopAround(restrictTo(Outer, Middle), {Middle});
  int64_t Width =
      InnerTileBytes / Actors[Inner.Members.front().Actor].Facts->WidestBytes;
  if ((Columns > 2 * Width || AnyWidth) && Open.keptBy(Inner.Members)) {
    RowBytes = RowBytes / Columns * Width;
    Result = loopAround(Inner.Members, {Result}, Width);
  }
  int64_t Height =
      std::max<int64_t>(Budget / RowBytes / TileUnit, 1) * TileUnit;
  return loopAround(Middle.Members, {Result}, Height);
}

static void tileLoop(Model &M, ArrayRef<Actor> Actors, Nest &Outer,
                     const DependenceSet &Open) {
  if (Outer.Tile || all_of(Outer.Body, [](const Nest &Child) {
        return !Child.isLoop() || Child.isInnermost();
      }))
    return;
  std::vector<Nest> Parts;
  bool Tiled = false, Separable = true;
  for (auto [Index, Child] : enumerate(Outer.Body)) {
    std::optional<Nest> Tiles = tileMatrix(M, Actors, Outer, Child, Open);
    Tiled |= Tiles.has_value();
    Parts.push_back(
        Tiles.value_or(loopAround(restrictTo(Outer, Child), {Child})));
    for (const Nest &Later : drop_begin(Outer.Body, Index + 1))
      for (const Member &From : Later.Members)
        for (const Member &To : Child.Members)
          Separable &= !Open.links(From.Actor, To.Actor);
  }
  const Member &First = Outer.Members.front();
  if (Tiled && Separable &&
      M.Log.admit(ForwardingAction::onLoop(
          ActionKind::Tile, Actors[First.Actor].loop(First.Dims.back())))) {
    Outer = Parts.size() == 1 ? Parts.front()
                              : loopAround(Outer.Members, Parts, ReuseStrip);
    return;
  }
  tileForReuse(M, Actors, Outer.Body, Open.inside(Outer.Members));
}

void tileForReuse(Model &M, ArrayRef<Actor> Actors, std::vector<Nest> &Nests,
                  const DependenceSet &Dependences) {
  for (Nest &Each : Nests)
    tileLoop(M, Actors, Each, Dependences);
}

/// A source loop around all of \p Top that no open dependence crosses. It is
/// \p Top itself if that will do.
static std::optional<SmallVector<Member, 2>>
findFreeLoop(ArrayRef<Actor> Actors, const Nest &Top,
             const DependenceSet &Open) {
  if (!Open.carriedBy(Top.Members))
    return Top.Members;
  const Member &First = Top.Members.front();
  for (unsigned Dim = 0; Dim < Actors[First.Actor].depth(); ++Dim) {
    SmallVector<Member, 2> Loop = Top.Members;
    bool Shared = all_of(Loop, [&](Member &Each) {
      const Actor &A = Actors[Each.Actor];
      bool Free = Dim < A.depth() && !is_contained(Each.Dims, Dim) &&
                  A.loop(Dim) == Actors[First.Actor].loop(Dim);
      Each.Dims.push_back(Dim);
      return Free;
    });
    if (Shared && Open.keptBy(Loop) && !Open.carriedBy(Loop))
      return Loop;
  }
  return std::nullopt;
}

void tileForThreads(ArrayRef<Actor> Actors, std::vector<Nest> &Nests,
                    const DependenceSet &Dependences) {
  for (Nest &Top : Nests) {
    if (!Top.isLoop() || Top.isInnermost() || Top.InLanes)
      continue;
    auto Free = findFreeLoop(Actors, Top, Dependences);
    if (!Free) {
      if (!Top.Tile)
        tileForThreads(Actors, Top.Body, Dependences.inside(Top.Members));
      continue;
    }
    // Chunks keep the loop inside available for register blocks and vectors.
    bool Own = Free->front().Dims == Top.Members.front().Dims;
    if (!Own || !Top.Tile)
      Top =
          loopAround(*Free, {Top}, Own && !Top.Tile ? TileUnit : 4 * TileUnit);
  }
}

} // namespace pollyforward
