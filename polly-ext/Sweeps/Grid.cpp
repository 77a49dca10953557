//===- Grid.cpp - Where statements stand on the arrays they share ---------===//

#include "polly-ext/Sweeps/Grid.h"

namespace pollyforward::sweeps {

ArrayRef<Affine> Walker::subscripts(unsigned Access) const {
  const std::optional<AffineList> &All = Facts->Accesses[Access].Subscripts;
  return All ? ArrayRef<Affine>(*All) : ArrayRef<Affine>();
}

double Walker::instances() const {
  double Count = 1;
  for (unsigned Dim : Dims)
    Count *= static_cast<double>(Facts->Trips[Dim]);
  return Count;
}

SmallVector<unsigned, 4> Walker::countersOf(unsigned Access, bool Inner) const {
  return filter_to_vector<4>(seq(Facts->depth()), [&](unsigned Dim) {
    return is_contained(Dims, Dim) == Inner &&
           any_of(subscripts(Access),
                  [&](const Affine &Each) { return Each.dim(Dim); });
  });
}

bool addWalkers(const Stage &Part, unsigned Index,
                std::vector<Walker> &Walkers) {
  for (const StatementFacts *Facts : Part.Statements) {
    Walker W{Facts, Index, {}};
    for (const Stage *At = &Part; At->isLoop();
         At = &*find_if(At->Body,
                        [&](const Stage &Next) { return Next.has(Facts); })) {
      if (!At->Linear)
        return false;
      int Dim = At->Linear->lookup(Facts).lastDim();
      if (Dim >= 0 && !is_contained(W.Dims, Dim))
        W.Dims.push_back(Dim);
    }
    Walkers.push_back(std::move(W));
  }
  return true;
}

const Walker &busiest(ArrayRef<Walker> Walkers) {
  return *max_element(Walkers, [](const Walker &A, const Walker &B) {
    return A.instances() < B.instances();
  });
}

Affine withoutCounters(Affine Function) {
  Function.Dims.clear();
  return Function;
}

void Axis::placeArrays(const Walker &W) {
  Affine Position = Positions[W.Facts];
  int Dim = Position.lastDim();
  if (Dim < 0)
    return;
  for (auto [At, Access] : enumerate(W.Facts->Accesses))
    for (auto [Index, Subscript] : enumerate(W.subscripts(At))) {
      int64_t Step = Subscript.dim(Dim);
      if (!Step || Position.dim(Dim) % Step)
        continue;
      int64_t Factor = Position.dim(Dim) / Step;
      Arrays.try_emplace(Access.Array,
                         Place{static_cast<unsigned>(Index), Factor,
                               withoutCounters(Position - Subscript * Factor)});
    }
}

/// By the access that covers most of the grid; among equals, by one that is
/// not displaced to another plane, and then by a write.
std::optional<Affine> Axis::positionOf(const Walker &W) const {
  std::optional<Affine> Best;
  std::tuple<size_t, bool, bool> BestRank;
  for (auto [Index, Access] : enumerate(W.Facts->Accesses)) {
    auto Known = Arrays.find(Access.Array);
    if (Known == Arrays.end() || !Access.Subscripts)
      continue;
    const Place &P = Known->second;
    Affine Position = W.subscripts(Index)[P.Subscript] * P.Factor + P.Offset;
    std::tuple Rank(W.countersOf(Index).size(),
                    withoutCounters(Position).isConstant() &&
                        std::abs(Position.Constant) <= MaxRowLag,
                    Access.MA->isWrite());
    if (!Best || Rank > BestRank) {
      Best = Position;
      BestRank = Rank;
    }
  }
  if (!Best)
    return std::nullopt;
  for (unsigned Dim : W.Dims)
    if (Best->dim(Dim))
      return withoutCounters(*Best) + Affine::variable(Dim) * Best->dim(Dim);
  return withoutCounters(*Best);
}

Axis::Axis(ArrayRef<Walker> Walkers, const Walker &Seed, unsigned Level) {
  Positions[Seed.Facts] = Affine::variable(Seed.Dims[Level]);
  placeArrays(Seed);
  for (bool Grew = true; std::exchange(Grew, false);)
    for (const Walker &W : Walkers) {
      std::optional<Affine> Position =
          Positions.contains(W.Facts) ? std::nullopt : positionOf(W);
      // Strips across a nest's rows would cut its innermost loop short.
      if (!Position ||
          (Level + 1 < Seed.Dims.size() && W.Dims.size() >= Seed.Dims.size() &&
           Position->dim(W.Dims.back())))
        continue;
      Positions[W.Facts] = *Position;
      placeArrays(W);
      Grew = true;
    }
  // What only works on scalars goes with the others in its loop.
  for (const Walker &W : Walkers)
    for (const Walker &Other : Walkers) {
      Affine Position = Positions.lookup(Other.Facts);
      int Dim = Position.lastDim();
      if (W.Part == Other.Part && Dim >= 0 &&
          commonLoops(W.Facts->Stmt, Other.Facts->Stmt) >
              static_cast<unsigned>(Dim))
        Positions.insert({W.Facts, Position});
    }
  // What only sets things up can run first.
  for (const Walker &W : Walkers)
    if (W.instances() < SmallShare * Seed.instances())
      Positions.insert({W.Facts, Affine()});
}

namespace {

/// Statements that shift together, so that they go on sharing their loops.
struct Unit {
  unsigned Part;
  Affine Position;
};

/// The shift of To must exceed that of From by at least Lag, less the skew if
/// the dependence crosses time steps.
struct Demand {
  unsigned From, To;
  int64_t Lag;
  bool CrossesSteps;
};

} // namespace

/// Adds what \p Pairs demand. False if no constant lag is enough.
static bool addDemand(const isl::map &Pairs, ArrayRef<Unit> Units, Demand New,
                      std::vector<Demand> &Demands) {
  if (provedEmpty(Pairs))
    return true;
  // Over { [From[] -> To[]] }
  AffineList Later;
  isl_size Sources = isl_map_dim(Pairs.get(), isl_dim_in);
  for (isl_size Dim = 0; Dim < isl_map_dim(Pairs.get(), isl_dim_out); ++Dim)
    Later.push_back(Affine::variable(Sources + Dim));
  std::optional<int64_t> Lag =
      Pairs.is_null()
          ? std::nullopt
          : maximum(Pairs.wrap(), Units[New.From].Position -
                                      Units[New.To].Position.substitute(Later));
  if (!Lag)
    return false;
  New.Lag = *Lag;
  Demands.push_back(New);
  return true;
}

/// Longest paths; none if there is a cycle that gains.
static std::optional<SmallVector<int64_t>>
leastShifts(ArrayRef<Demand> Demands, unsigned Units, int64_t Skew) {
  SmallVector<int64_t> Shifts(Units);
  for (unsigned Round = 0; Round <= Units; ++Round) {
    bool Changed = false;
    for (const Demand &D : Demands) {
      int64_t Least = Shifts[D.From] + D.Lag - (D.CrossesSteps ? Skew : 0);
      Changed |= Least > Shifts[D.To];
      Shifts[D.To] = std::max(Shifts[D.To], Least);
    }
    if (!Changed)
      return Shifts;
  }
  return std::nullopt;
}

/// A dependence over several steps gains the skew several times, so demanding
/// the lag of all of them from one step is enough.
std::optional<Lags> findLags(ArrayRef<Walker> Walkers, const Axis &Along,
                             ArrayRef<Edge> Edges, const Row *Time,
                             int64_t MaxSkew) {
  SmallVector<Unit> Units;
  DenseMap<const StatementFacts *, unsigned> UnitOf;
  for (const Walker &W : Walkers) {
    if (!Along.Positions.contains(W.Facts))
      return std::nullopt;
    Affine Position = Along.Positions.lookup(W.Facts);
    auto *Same = find_if(Units, [&](const Unit &U) {
      return U.Part == W.Part && U.Position.parallelTo(Position) &&
             (Position.lastDim() >= 0 || U.Position == Position);
    });
    UnitOf[W.Facts] = Same - Units.begin();
    if (Same == Units.end())
      Units.push_back({W.Part, Position});
  }

  std::vector<Demand> Demands;
  for (const Edge &E : Edges) {
    if (!UnitOf.contains(E.From) || !UnitOf.contains(E.To))
      continue;
    auto Add = [&](const isl::map &Pairs, bool CrossesSteps) {
      return addDemand(Pairs, Units,
                       {UnitOf[E.From], UnitOf[E.To], 0, CrossesSteps},
                       Demands);
    };
    auto Apart = [&](std::optional<int64_t> Min, std::optional<int64_t> Max) {
      return withDistance(E.Pairs, Time->lookup(E.From), Time->lookup(E.To),
                          Min, Max);
    };
    if (Time ? !(Add(Apart(0, 0), false) && Add(Apart(1, {}), true) &&
                 provedEmpty(Apart({}, -1)))
             : !Add(E.Pairs, false))
      return std::nullopt;
  }
  int64_t MaxShift = MaxSkew * static_cast<int64_t>(Units.size());
  if (any_of(Demands, [&](const Demand &D) { return D.Lag > MaxShift; }))
    return std::nullopt;

  for (int64_t Skew = 0; Skew <= (Time ? MaxSkew : 0); ++Skew) {
    auto Shifts = leastShifts(Demands, Units.size(), Skew);
    if (!Shifts)
      continue;
    Lags Result{{}, *max_element(*Shifts), Skew};
    for (const Walker &W : Walkers) {
      unsigned At = UnitOf[W.Facts];
      Result.Positions[W.Facts] =
          Units[At].Position + Affine::constant((*Shifts)[At]) +
          (Time ? Time->lookup(W.Facts) * Skew : Affine());
    }
    return Result;
  }
  return std::nullopt;
}

} // namespace pollyforward::sweeps
