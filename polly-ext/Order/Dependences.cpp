//===- Dependences.cpp - What the new loop order must keep ----------------===//
//
// All pairs that touch one element count, not only the nearest. They allow the
// same orders as exact data flow does, and need no parametric maximum.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Order/Nest.h"
#include <map>

namespace pollyforward {
namespace {

/// What one statement does to one array, without repeats.
struct Footprint {
  unsigned Actor;
  const AccessFacts *Access;
  bool Writes;
};

} // namespace

static MapVector<const ScopArrayInfo *, SmallVector<Footprint>>
footprintsOf(ArrayRef<Actor> Actors) {
  MapVector<const ScopArrayInfo *, SmallVector<Footprint>> Result;
  for (unsigned Index = 0; Index < Actors.size(); ++Index)
    for (const AccessFacts &Access : Actors[Index].Facts->Accesses) {
      SmallVector<Footprint> &List = Result[Access.Array];
      auto *Same = find_if(List, [&](const Footprint &Known) {
        return Known.Actor == Index && Access.Subscripts &&
               !Known.Access->Conditional &&
               Known.Access->Subscripts == Access.Subscripts;
      });
      if (Same == List.end())
        List.push_back({Index, &Access, Access.MA->isWrite()});
      else
        Same->Writes |= Access.MA->isWrite();
    }
  return Result;
}

DependenceSet::DependenceSet(ArrayRef<Actor> Actors, const ProgramOrder &Order)
    : Actors(Actors) {
  std::map<std::pair<unsigned, unsigned>, isl::map> Found;
  for (auto &[Array, Uses] : footprintsOf(Actors)) {
    // Of a result that only later code reads, only the last write matters.
    bool OnlyLast = !Array->isArrayKind() && Uses.size() == 1 &&
                    Array->isValueKind() && !Uses.front().Access->Conditional;
    for (const Footprint &From : Uses)
      for (const Footprint &To : Uses) {
        ScopStmt *A = Actors[From.Actor].Facts->Stmt;
        ScopStmt *B = Actors[To.Actor].Facts->Stmt;
        if ((!From.Writes && !To.Writes) ||
            (From.Actor >= To.Actor && !commonLoops(A, B)))
          continue;
        // Without its divisions the set is larger, and much cheaper.
        isl::map Pairs = isl::manage(isl_map_remove_divs(
            meetings(From.Access->Elements, To.Access->Elements).release()));
        if (OnlyLast)
          Pairs = Pairs.intersect_range(B->getDomain().lexmax());
        Pairs = Order.before(Pairs, A, B);
        if (provedEmpty(Pairs))
          continue;
        auto [Entry, New] = Found.try_emplace({From.Actor, To.Actor}, Pairs);
        if (!New)
          Entry->second = Entry->second.unite(Pairs);
      }
  }
  for (auto &[Ends, Pairs] : Found)
    List.push_back({Ends.first, Ends.second, Pairs});
}

isl::map DependenceSet::atDistance(const Dependence &D, const Member &From,
                                   const Member &To, std::optional<int64_t> Min,
                                   std::optional<int64_t> Max) const {
  return withDistance(D.Pairs, Actors[D.From].Coordinates[From.Dims.back()],
                      Actors[D.To].Coordinates[To.Dims.back()], Min, Max);
}

bool DependenceSet::all(
    ArrayRef<Member> Loop,
    function_ref<bool(const Dependence &, const Member &, const Member &)> Test)
    const {
  SmallDenseMap<unsigned, const Member *, 8> ByActor;
  for (const Member &Each : Loop)
    ByActor[Each.Actor] = &Each;
  return all_of(List, [&](const Dependence &D) {
    const Member *From = ByActor.lookup(D.From), *To = ByActor.lookup(D.To);
    return !From || !To || Test(D, *From, *To);
  });
}

DependenceSet DependenceSet::inside(ArrayRef<Member> Loop) const {
  DependenceSet Result(Actors);
  all(Loop, [&](const Dependence &D, const Member &From, const Member &To) {
    isl::map Level = atDistance(D, From, To, 0, 0);
    if (!provedEmpty(Level))
      Result.List.push_back({D.From, D.To, Level});
    return true;
  });
  return Result;
}

bool DependenceSet::keptBy(ArrayRef<Member> Loop) const {
  return all(Loop,
             [&](const Dependence &D, const Member &From, const Member &To) {
               return provedEmpty(atDistance(D, From, To, {}, -1));
             });
}

bool DependenceSet::keptBy(const Member &A, const Member &B) const {
  return all({A, B},
             [&](const Dependence &D, const Member &From, const Member &To) {
               return (D.From == D.To) != (A.Actor == B.Actor) ||
                      provedEmpty(atDistance(D, From, To, {}, -1));
             });
}

bool DependenceSet::carriedBy(ArrayRef<Member> Loop) const {
  return !all(Loop,
              [&](const Dependence &D, const Member &From, const Member &To) {
                return provedEmpty(atDistance(D, From, To, 1, {}));
              });
}

bool DependenceSet::onlyAtSplit(ArrayRef<Member> Loop) const {
  return all(
      Loop, [&](const Dependence &D, const Member &From, const Member &To) {
        if (!From.Split || !To.Split)
          return false;
        isl::map Carried = atDistance(D, From, To, 1, {});
        // Both ends before the split, or both after it.
        return provedEmpty(withDistance(Carried, {}, *To.Split, {}, -1)) &&
               provedEmpty(withDistance(Carried, *From.Split, {}, {}, -1));
      });
}

bool DependenceSet::links(unsigned From, unsigned To) const {
  return any_of(
      List, [&](const Dependence &D) { return D.From == From && D.To == To; });
}

std::vector<SmallVector<Member, 2>>
DependenceSet::components(ArrayRef<Member> Group) const {
  unsigned Size = Group.size();
  std::vector<BitVector> Reaches(Size, BitVector(Size));
  for (unsigned Index = 0; Index < Size; ++Index)
    Reaches[Index].set(Index);
  all(Group, [&](const Dependence &, const Member &From, const Member &To) {
    Reaches[&From - Group.data()].set(&To - Group.data());
    return true;
  });
  for (unsigned Via = 0; Via < Size; ++Via)
    for (BitVector &Row : Reaches)
      if (Row[Via])
        Row |= Reaches[Via];

  std::vector<SmallVector<Member, 2>> Result;
  BitVector Left(Size, true);
  while (Left.any()) {
    unsigned Next = *find_if(Left.set_bits(), [&](unsigned Candidate) {
      return all_of(Left.set_bits(), [&](unsigned Other) {
        return !Reaches[Other][Candidate] || Reaches[Candidate][Other];
      });
    });
    Result.emplace_back();
    for (unsigned Other = 0; Other < Size; ++Other)
      if (Reaches[Next][Other] && Reaches[Other][Next]) {
        Result.back().push_back(Group[Other]);
        Left.reset(Other);
      }
  }
  return Result;
}

} // namespace pollyforward
