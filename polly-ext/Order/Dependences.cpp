//===- Dependences.cpp - What the new loop order must keep ----------------===//

#include "polly-ext/Analysis/Conflicts.h"
#include "polly-ext/Order/Nest.h"
#include <map>

namespace pollyforward {

/// Whether \p Write is to a scalar that only later code reads.
static bool isOnlyUse(const Touch &Write, ArrayRef<Actor> Actors) {
  const ScopArrayInfo *Array = Write.Facts->Array;
  return Array->isValueKind() && !Write.Facts->Conditional &&
         all_of(enumerate(Actors), [&](const auto &Each) {
           return Each.index() == Write.Statement ||
                  none_of(Each.value().Facts->Accesses,
                          [&](auto &Access) { return Access.Array == Array; });
         });
}

DependenceSet::DependenceSet(ArrayRef<Actor> Actors, const ProgramOrder &Order,
                             const Model *M)
    : Actors(Actors) {
  std::map<std::tuple<unsigned, unsigned, bool>, isl::map> Found;
  auto Statements = map_to_vector(Actors, std::mem_fn(&Actor::Facts));
  forEachConflict(Statements, [&](const Touch &From, const Touch &To) {
    ScopStmt *A = Statements[From.Statement]->Stmt;
    ScopStmt *B = Statements[To.Statement]->Stmt;
    if (From.Statement >= To.Statement && !commonLoops(A, B))
      return;
    // Without its divisions the set is larger, and much cheaper.
    isl::map Pairs = isl::manage(isl_map_remove_divs(
        conflictingRuns(From.Facts->Elements, To.Facts->Elements).release()));
    // Of such a result only the last write matters.
    if (isOnlyUse(From, Actors))
      Pairs = Pairs.intersect_range(B->getDomain().lexmax());
    Pairs = Order.before(Pairs, A, B);
    if (provedEmpty(Pairs))
      return;
    auto [Entry, New] = Found.try_emplace(
        {From.Statement, To.Statement, M && areReorderable(*M, From, To)},
        Pairs);
    if (!New)
      Entry->second = Entry->second.unite(Pairs);
  });
  for (auto &[Key, Pairs] : Found) {
    auto [From, To, Free] = Key;
    (Free ? Reorderable : List).push_back({From, To, Pairs});
  }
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
  for (const Dependence &D : Reorderable)
    for (const Member &Each : Loop)
      if (Each.Actor == D.From)
        Result.Reorderable.push_back(
            {D.From, D.To, atDistance(D, Each, Each, 0, 0)});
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
  for (const Dependence &D : Reorderable)
    for (const Member &Each : Loop)
      if (Each.Actor == D.From &&
          !(provedEmpty(atDistance(D, Each, Each, 1, {})) &&
            provedEmpty(atDistance(D, Each, Each, {}, -1))))
        return true;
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
