//===- StepTiles.cpp - The move that tiles the steps of a triangular fold -===//
//
// In a factorisation or a triangular solve, a fold's steps end at its own row
// or column, and read what other points have finished. Within a tile of steps,
// the points that lie beyond the tile take all its steps and wait for none of
// each other, so they make a vector nest. The few points near the tile keep the
// order that the search found for the whole, but for those in its corner.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Model/Environment.h"
#include "polly-ext/Order/Lanes.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Vectors/Blocks.h"

namespace pollyforward::order {

namespace {

/// A coordinate that is never below the step's, or never above it.
struct Tie {
  unsigned Dim;
  bool Above;
  /// -1 if that holds for its negative, as one of the two loops counts down.
  int Sign;
};

/// A statement in the loop over tiles.
struct Divided {
  const Actor *A;
  Member InLoop;
  SmallVector<Tie, 2> Ties;
  /// Of its far points; none if it has only near ones.
  std::optional<LaneOrder> Far;
  /// Without far points, all of it is in the first phase.
  unsigned FarPhase = 0;
  /// Whether all its near points are in the first phase.
  bool Joined = false;

  isl::aff coordinate(unsigned Dim) const {
    return toAff(A->Coordinates[Dim], A->Facts->Domain.space());
  }
  isl::aff coordinate(Tie T) const {
    return toAff(A->Coordinates[T.Dim] * T.Sign, A->Facts->Domain.space());
  }
  /// The first step of an instance's own tile.
  isl::aff ownStart() const;
  /// The same for one tile that is not known, as a new parameter.
  isl::aff anyStart() const;
  /// Each is { Stmt[] } in the tile that begins at \p Start.
  isl::set inTile(const isl::aff &Start) const;
  isl::set beyond(ArrayRef<Tie> Some, const isl::aff &Start) const;
  /// Phase N has the points that are beyond the tile by the first N ties only.
  isl::set inPhase(unsigned Phase, const isl::aff &Start) const;
  bool holds(Tie T) const;
  void findTies(LoopMask Points);
};

} // namespace

isl::aff Divided::ownStart() const {
  isl::aff Step = coordinate(InLoop.Dims.back());
  isl::val Size(Step.ctx(), TileSteps);
  return Step.scale_down(Size).floor().scale(Size);
}

isl::aff Divided::anyStart() const {
  isl::space Space = A->Facts->Domain.space();
  isl::id Name = isl::id::alloc(Space.ctx(), "tile start", nullptr);
  return isl::manage(isl_aff_param_on_domain_space_id(
      Space.add_param(Name).release(), Name.copy()));
}

/// { Stmt[] } where \p Position - \p Start is at least \p Least.
static isl::set from(const isl::aff &Position, const isl::aff &Start,
                     int Least) {
  return isl::pw_aff(Position).ge_set(Start.add_constant_si(Least));
}

isl::set Divided::inTile(const isl::aff &Start) const {
  isl::aff Step = coordinate(InLoop.Dims.back());
  return A->Facts->Domain.intersect(from(Step, Start, 0))
      .intersect(from(Start, Step, 1 - TileSteps));
}

isl::set Divided::beyond(ArrayRef<Tie> Some, const isl::aff &Start) const {
  isl::set Points = inTile(Start);
  for (Tie T : Some)
    Points = Points.intersect(T.Above ? from(coordinate(T), Start, TileSteps)
                                      : from(Start, coordinate(T), 1));
  return Points;
}

isl::set Divided::inPhase(unsigned Phase, const isl::aff &Start) const {
  if (Phase == FarPhase)
    return beyond(Ties, Start);
  if (Phase >= (Joined ? 1 : Ties.size()))
    return isl::set::empty(A->Facts->Domain.space());
  if (Joined)
    return inTile(Start).subtract(beyond(Ties, Start)).coalesce();
  Tie T = Ties[Phase];
  return beyond(ArrayRef(Ties).take_front(Phase), Start)
      .intersect(T.Above ? from(Start, coordinate(T), 1 - TileSteps)
                         : from(coordinate(T), Start, 0));
}

bool Divided::holds(Tie T) const {
  int Side = T.Above ? 1 : -1;
  const isl::set &Domain = A->Facts->Domain;
  // { [Coordinate, Step] }
  isl::set Pairs = Domain.apply(toMap(
      {A->Coordinates[T.Dim] * T.Sign, A->Coordinates[InLoop.Dims.back()]},
      Domain.space()));
  auto AreOnSide = [&](const isl::set &Some) {
    Affine Distance = Affine::variable(0) - Affine::variable(1);
    return provedSubset(Some, whereNonNegative(Some, Distance * Side));
  };
  // Ranges that merely lie side by side are no triangle.
  return AreOnSide(Pairs) &&
         !AreOnSide(Pairs.eliminate(isl::dim::set, 0, 1)
                        .intersect(Pairs.eliminate(isl::dim::set, 1, 1)));
}

void Divided::findTies(LoopMask Points) {
  for (unsigned Dim : reverse(seq(A->depth()))) {
    if (!(Points >> Dim & 1) || is_contained(InLoop.Dims, Dim))
      continue;
    Tie Ways[] = {
        {Dim, true, 1}, {Dim, false, 1}, {Dim, true, -1}, {Dim, false, -1}};
    if (Tie *Found = find_if(Ways, [&](Tie T) { return holds(T); });
        Found != std::end(Ways))
      Ties.push_back(*Found);
  }
}

static Divided divide(Model &M, const Actor &A, const Member &InLoop) {
  Divided Result{&A, InLoop, {}, {}};
  unsigned Step = InLoop.Dims.back();
  if (A.depth() < InLoop.Dims.size() + 2 ||
      !A.Facts->Counts[Step]->Triangular || !mayRunInLanes(*A.Facts, M))
    return Result;
  std::optional<Fold> Body = Fold::read(A.under(to_vector(seq(A.depth()))));
  if (!Body || Body->Points >> Step & 1)
    return Result;
  Result.findTies(Body->Points);
  if (!Result.Ties.empty())
    Result.Far =
        orderForLanes(M, A, Result.beyond(Result.Ties, Result.anyStart()),
                      ArrayRef(InLoop.Dims).drop_back());
  if (!Result.Far)
    Result.Ties.clear();
  return Result;
}

static const Divided *partOf(ArrayRef<Divided> Parts, unsigned Actor) {
  return find_if(
      Parts, [&](const Divided &Each) { return Each.InLoop.Actor == Actor; });
}

/// Whether, within a tile, no dependence leads to one of the \p Phases from a
/// later one.
static bool mayRunInTurn(ArrayRef<Divided> Parts, ArrayRef<unsigned> Phases,
                         const DependenceSet &Open) {
  return all_of(Open.list(), [&](const Dependence &D) {
    const Divided *From = partOf(Parts, D.From), *To = partOf(Parts, D.To);
    if (From == Parts.end() || To == Parts.end())
      return true;
    for (auto [Index, Late] : enumerate(Phases))
      for (unsigned Early : Phases.take_front(Index))
        if (!provedEmpty(
                D.Pairs.intersect_domain(From->inPhase(Late, From->anyStart()))
                    .intersect_range(To->inPhase(Early, To->anyStart()))))
          return false;
    return true;
  });
}

/// Finds a legal order of the \p Phases, whose first \p Near are the near ones.
static bool orderPhases(MutableArrayRef<Divided> Parts,
                        MutableArrayRef<unsigned> Phases, unsigned Near,
                        const DependenceSet &Open) {
  if (mayRunInTurn(Parts, Phases, Open))
    return true;
  // A product in place reads, far from the tile, what is overwritten near it.
  std::rotate(Phases.begin(), Phases.begin() + Near, Phases.end());
  if (mayRunInTurn(Parts, Phases, Open))
    return true;
  // The statements that finish a sum run in the first phase. If they need the
  // near points of a later one, all near points stay together.
  for (Divided &Each : Parts)
    Each.Joined = Each.Far.has_value();
  sort(Phases);
  return Near > 1 && mayRunInTurn(Parts, Phases, Open);
}

/// Whether a tile has a corner, and bounds that both ways. Sums in scratch
/// would get strips, which widen it.
static bool hasSmallCorner(ArrayRef<Divided> Parts, const Model &M) {
  return M.Scratch.empty() && all_of(Parts, [](const Divided &Each) {
           return !Each.Far || (Each.Ties.size() > 1 &&
                                all_of(Each.Ties, std::mem_fn(&Tie::Above)));
         });
}

/// The points of \p Phase row by row, each row a vector nest. That stores to a
/// row once, so threads that share it do not keep taking a line from each
/// other.
static std::optional<Nest> rowByRow(const Divided &Part, unsigned Phase,
                                    Model &M, const DependenceSet &Open) {
  Member InRow = Part.InLoop;
  InRow.Dims.back() = Part.Ties[Phase].Dim;
  if (!Open.keptBy(InRow))
    return std::nullopt;
  std::optional<LaneOrder> Order = orderForLanes(
      M, *Part.A, Part.inPhase(Phase, Part.anyStart()), InRow.Dims, true);
  if (!Order)
    return std::nullopt;
  return Order->nest(InRow.Actor, InRow.Dims.size() - 1);
}

/// A corner lies in the first cache. Taken step by step, its rows do not wait
/// for their own divisions, which is worth a worse price. Each of the actors in
/// \p Apart ends a pass over the rows.
std::optional<Nest> Search::stepByStep(const Group &Loop, const Choice &Whole,
                                       const DependenceSet &Open,
                                       ArrayRef<unsigned> Apart) {
  constexpr double CornerDoubt = 3;
  DependenceSet Inside = Open.inside(Loop);
  Choice Passes;
  Group Pass;
  auto EndPass = [&] {
    sort(Pass,
         [](const Member &A, const Member &B) { return A.Actor < B.Actor; });
    Passes.append(arrange(Pass, Inside));
    Pass.clear();
  };
  for (const Group &Component : Inside.components(Loop)) {
    append_range(Pass, Component);
    if (is_contained(Apart, Component.front().Actor))
      EndPass();
  }
  EndPass();
  if (Passes.Cycles >= CornerDoubt * Whole.Cycles)
    return std::nullopt;
  return Nest{Loop, std::move(Passes.Nests)};
}

Choice Search::tileSteps(const Group &Loop, const Choice &Whole,
                         const DependenceSet &Open) {
  if (!options::pollyFlag("polly-tiling"))
    return Choice::impossible();
  std::vector<Divided> Parts;
  double All = 0, InLanes = 0, Cycles = 0, Near = 0;
  unsigned NearPhases = 0;
  for (const Member &Each : Loop) {
    const Actor &A = Actors[Each.Actor];
    const Divided &Part = Parts.emplace_back(divide(M, A, Each));
    All += A.Facts->Instances;
    if (!Part.Far)
      continue;
    InLanes += A.Facts->Instances;
    Cycles += Part.Far->Cycles;
    NearPhases = std::max<unsigned>(NearPhases, Part.Ties.size());
    Near = std::max(Near, 1.5 * TileSteps /
                              static_cast<double>(
                                  A.Facts->Counts[Each.Dims.back()]->usual()));
  }
  if (InLanes < 0.9 * All || Near > 0.5 ||
      Cycles * (M.Forced ? 1 : JamGain) >= Whole.Cycles)
    return Choice::impossible();

  auto Phases = to_vector(seq(NearPhases));
  for (Divided &Each : Parts)
    if (Each.Far)
      Phases.push_back(Each.FarPhase = Phases.size());
  if (!orderPhases(Parts, Phases, NearPhases, Open))
    return Choice::impossible();

  bool Masks = hasCheapMasks(M);
  // In one short row, a fold would wait for the masked store of the one before.
  SmallVector<unsigned, 2> Apart;
  for (const Divided &Each : Parts)
    if (Masks && Each.Far)
      Apart.push_back(Each.InLoop.Actor);
  if (!Apart.empty())
    Apart.pop_back();
  std::optional<Nest> ByStep;
  if (hasSmallCorner(Parts, M))
    ByStep = stepByStep(Loop, Whole, Open, Apart);

  Nest Tiles{Loop, {}, TileSteps};
  for (unsigned Phase : Phases) {
    Nest Piece = Whole.Nests.front();
    isl::union_set Only = isl::union_set::empty(M.S.getIslCtx());
    SmallVector<const Divided *, 2> Running;
    for (const Divided &Each : Parts)
      if (isl::set Own = Each.inPhase(Phase, Each.ownStart());
          !Own.is_empty().is_true()) {
        Only = Only.unite(Own);
        Running.push_back(&Each);
      }
    if (Running.empty())
      continue;
    if (const Divided &First = *Running.front();
        First.Far && First.FarPhase == Phase)
      Piece = First.Far->nest(First.InLoop.Actor, First.InLoop.Dims.size() - 1);
    else if (Phase && Running.size() == 1 && Masks && M.Env->Teams)
      Piece = rowByRow(First, Phase, M, Open).value_or(Piece);
    // After those in the tile's own rows, the near points make a rectangle,
    // which jams without peels and which threads can share.
    if (!Phase && !Piece.Tile) {
      isl::union_set Early = isl::union_set::empty(M.S.getIslCtx());
      for (const Member &Placed : Piece.Members) {
        const Divided &Each = *partOf(Parts, Placed.Actor);
        Early = Early.unite(from(Each.ownStart(),
                                 Each.coordinate(Placed.Dims.back()),
                                 1 - TileSteps));
      }
      Nest Corner = ByStep.value_or(Piece);
      Corner.Only = Only.intersect(Early);
      Tiles.Body.push_back(std::move(Corner));
      Only = Only.subtract(Early);
    }
    Piece.Only = Only;
    Tiles.Body.push_back(std::move(Piece));
  }
  return {{std::move(Tiles)}, (Near * Whole.Cycles) + ((1 - Near) * Cycles)};
}

} // namespace pollyforward::order
