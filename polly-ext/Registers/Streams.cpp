//===- Streams.cpp - What an innermost loop does to memory ----------------===//

#include "polly-ext/Registers/Streams.h"
#include "polly-ext/Analysis/Conflicts.h"
#include "polly-ext/Support/Options.h"

namespace pollyforward {

Site Site::place(const StatementFacts &Facts, const AffineList &Instance) {
  Site Result;
  Result.Facts = &Facts;
  Result.Instance = Instance;
  isl::space Iterations = Facts.Domain.reset_tuple_id().space();
  Result.Instances = toMap(Instance, Iterations)
                         .set_tuple_id(isl::dim::out, Facts.Stmt->getDomainId())
                         .intersect_range(Facts.Domain);
  return Result;
}

isl::map Site::elements(unsigned Access) const {
  Elements.resize(Facts->Accesses.size());
  if (Elements[Access].is_null())
    Elements[Access] = Instances.apply_range(Facts->Accesses[Access].Elements);
  return Elements[Access];
}

std::optional<AffineList> Site::subscripts(unsigned Access) const {
  std::optional<AffineList> Result = Facts->Accesses[Access].Subscripts;
  if (!Result || (!Instance && !Result->empty()))
    return std::nullopt;
  for (Affine &Subscript : *Result)
    Subscript = Subscript.substitute(Instance.value_or(AffineList()));
  return Result;
}

LoopStreams::LoopStreams(Model &M, ArrayRef<const Site *> Body, unsigned Depth,
                         ArrayRef<Lane> Copies,
                         const DenseSet<const ScopArrayInfo *> &LocalArrays)
    : Sites(Body), Lanes(Copies), M(M), Depth(Depth) {
  if (Lanes.empty())
    Lanes.emplace_back(Depth);
  std::vector<std::pair<const ScopArrayInfo *, std::optional<AffineList>>>
      Families;
  for (auto [SiteIndex, Place] : enumerate(Sites)) {
    FirstReference.push_back(References.size());
    std::vector<std::pair<std::optional<AffineList>, unsigned>> Shapes;
    for (auto [Access, Facts] : enumerate(Place->Facts->Accesses)) {
      std::optional<AffineList> Subscripts = Place->subscripts(Access);
      auto Same = find_if(Families, [&, Array = Facts.Array](auto &Known) {
        return Known.first == Array && Subscripts && Known.second &&
               all_of_zip(*Subscripts, *Known.second,
                          std::mem_fn(&Affine::parallelTo));
      });
      Shapes.emplace_back(Subscripts, Same - Families.begin());
      if (Same == Families.end())
        Families.emplace_back(Facts.Array, Subscripts);
    }
    for (unsigned LaneIndex = 0; LaneIndex < Lanes.size(); ++LaneIndex)
      for (auto [Access, Facts] : enumerate(Place->Facts->Accesses))
        addReference({static_cast<unsigned>(SiteIndex), LaneIndex,
                      static_cast<unsigned>(Access), 0, &Facts, 0,
                      Place->Conditional || Facts.Conditional},
                     Shapes[Access].first, Shapes[Access].second,
                     !Facts.Array->isArrayKind() ||
                         LocalArrays.contains(Facts.Array));
  }
  for (Stream &S : Streams)
    stable_sort(S.References, [&](unsigned A, unsigned B) {
      return References[A].Offset > References[B].Offset;
    });
}

void LoopStreams::addReference(Reference Ref,
                               std::optional<AffineList> Subscripts,
                               unsigned Family, bool Local) {
  if (Subscripts)
    for (Affine &Subscript : *Subscripts)
      for (auto [Dim, Shift] : enumerate(Lanes[Ref.LaneIndex]))
        Subscript.Constant += Subscript.dim(Dim) * Shift;

  auto Joins = [&](const Stream &S) {
    if (S.Family != Family || !Subscripts || !S.Subscripts)
      return false;
    Ref.Offset = 0;
    for (auto [Mine, Base] : zip(*Subscripts, *S.Subscripts))
      if (step(Base))
        Ref.Offset = (Mine.Constant - Base.Constant) / step(Base);
    return all_of_zip(*Subscripts, *S.Subscripts, [&](auto &Mine, auto &Base) {
      return Mine.Constant == Base.Constant + Ref.Offset * step(Base);
    });
  };
  Ref.StreamIndex = find_if(Streams, Joins) - Streams.begin();
  if (Ref.StreamIndex == Streams.size()) {
    Ref.Offset = 0;
    Stream &New = Streams.emplace_back();
    New.Array = Ref.Facts->Array;
    New.Family = Family;
    New.Local = Local;
    New.Moves =
        !Subscripts || any_of(*Subscripts, [&](const Affine &Subscript) {
          return step(Subscript) != 0;
        });
    New.Subscripts = std::move(Subscripts);
  }
  Stream &S = Streams[Ref.StreamIndex];
  (Ref.isWrite() ? S.Writes : S.Reads) = true;
  S.References.push_back(References.size());
  References.push_back(Ref);
}

const Reference &LoopStreams::reference(unsigned SiteIndex, unsigned LaneIndex,
                                        unsigned Access) const {
  size_t PerLane = Sites[SiteIndex]->Facts->Accesses.size();
  return References[FirstReference[SiteIndex] + (LaneIndex * PerLane) + Access];
}

double LoopStreams::instances() const {
  double Most = 0;
  for (const Site *Place : Sites)
    Most = std::max(Most, Place->Facts->Instances);
  return Most;
}

/// Whether two streams move in step, at a distance that the parameters give.
static bool areParameterApart(const Stream &A, const Stream &B) {
  if (!A.Subscripts || !B.Subscripts || !A.Moves || !B.Moves)
    return false;
  auto IsZero = [](int64_t Factor) { return Factor == 0; };
  Affine Apart = A.Subscripts->back() - B.Subscripts->back();
  return all_of(Apart.Dims, IsZero) && !all_of(Apart.Params, IsZero) &&
         equal(drop_end(*A.Subscripts), drop_end(*B.Subscripts));
}

void LoopStreams::noteConflicts(
    Stream &Written, Stream &Other,
    function_ref<isl::map(const Reference &)> ElementsOf) {
  // Within a stream, references of one site at one offset touch the same.
  auto Distinct = [&](const Stream &S, bool WritesOnly) {
    SmallVector<const Reference *> Found;
    for (unsigned Index : S.References) {
      const Reference &Ref = References[Index];
      if ((Ref.isWrite() || !WritesOnly) && none_of(Found, [&](auto *Seen) {
            return Seen->Offset == Ref.Offset && !Seen->Conditional;
          }))
        Found.push_back(&Ref);
    }
    return Found;
  };
  for (const Reference *Write : Distinct(Written, true))
    for (const Reference *Ref : Distinct(Other, false)) {
      // { Iteration[] -> Iteration[] }
      isl::map Meet =
          conflictingRuns(ElementsOf(*Write), ElementsOf(*Ref), Depth - 1);
      if (provedEmpty(Meet))
        continue;
      Other.WrittenByOthers = true;
      Written.ReadByOthers = true;
      if (Inseparable || (provedEmpty(withDistance(Meet, Depth - 1, 1, {})) &&
                          provedEmpty(withDistance(Meet, Depth - 1, {}, -1))))
        continue;
      Entangled = true;
      Inseparable = !areParameterApart(Written, Other);
    }
}

void LoopStreams::findConflicts() {
  Budget Limit(M.S.getIslCtx(), options::stepBudget());
  // { Iteration[] } in which every lane runs; computed on demand.
  std::optional<isl::set> Steady;
  DenseMap<const Reference *, isl::map> Cache;
  auto ElementsOf = [&](const Reference &Ref) {
    isl::map &Elements = Cache[&Ref];
    if (!Elements.is_null())
      return Elements;
    Elements = shiftDomain(Sites[Ref.SiteIndex]->elements(Ref.Access),
                           Lanes[Ref.LaneIndex]);
    const auto *Sure =
        find_if(Sites, [](const Site *Place) { return !Place->Conditional; });
    if (Lanes.size() == 1 || Sure == Sites.end())
      return Elements;
    if (!Steady) {
      Steady = (*Sure)->Instances.domain();
      for (const Lane &Shift : drop_begin(Lanes))
        Steady =
            Steady->intersect(shiftDomain((*Sure)->Instances, Shift).domain());
      Steady = Steady->coalesce();
    }
    return Elements = Elements.intersect_domain(*Steady);
  };
  for (Stream &Written : Streams)
    for (Stream &Other : Streams)
      if (Written.Writes && !Written.Local && Written.Array == Other.Array &&
          (Written.Family != Other.Family || !Written.Subscripts))
        noteConflicts(Written, Other, ElementsOf);
}

void LoopStreams::assumeConflictsOf(const LoopStreams &Single) {
  Entangled = Single.Entangled;
  Inseparable = Single.Inseparable;
  for (const Reference &Ref : References) {
    const Stream &Model =
        Single.Streams[Single.reference(Ref.SiteIndex, 0, Ref.Access)
                           .StreamIndex];
    Streams[Ref.StreamIndex].WrittenByOthers |= Model.WrittenByOthers;
    Streams[Ref.StreamIndex].ReadByOthers |= Model.ReadByOthers;
  }
}

} // namespace pollyforward
