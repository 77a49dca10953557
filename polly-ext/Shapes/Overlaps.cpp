//===- Overlaps.cpp - The check that arrays do not overlap ----------------===//
//
// Polly's own check takes one access for each pointer value and then groups
// them by domain, so it can leave out part of an array, or a whole pair. This
// one compares the ranges of all accesses, for every pair that may meet.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Bridge/Bridge.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Shapes/Shapes.h"
#include "polly-ext/Support/Options.h"
#include "llvm/Analysis/AliasAnalysis.h"

namespace pollyforward {

/// This is part of the model, so a small -polly-forward-max-ops spares it.
constexpr unsigned long LeastBudget = 2'000'000;

std::vector<ArrayPair> findMayOverlap(Scop &S, AAResults &AA) {
  if (!UserSettings::read().ChecksOverlaps)
    return {};
  SetVector<const ScopArrayInfo *> Arrays;
  DenseMap<const ScopArrayInfo *, SmallSetVector<MDNode *, 2>> TypeTags;
  DenseSet<const ScopArrayInfo *> InLoops;
  for (auto &[MA, Relation] : allAccesses(S))
    if (const ScopArrayInfo *Array = MA->getLatestScopArrayInfo();
        Array->isArrayKind()) {
      Arrays.insert(Array);
      TypeTags[Array].insert(MA->getAccessInstruction()->getAAMetadata().TBAA);
    }
  for (ScopStmt &Stmt : S)
    for (MemoryAccess *MA : Stmt)
      InLoops.insert(MA->getLatestScopArrayInfo());
  // Whole objects, since accesses of different iterations may meet too. Type
  // tags show that no store reaches a later load, which is enough for a hoisted
  // one. Other loads could move past a store that reuses their storage.
  auto MayMeet = [&](const ScopArrayInfo *A, const ScopArrayInfo *B) {
    bool Typed = !InLoops.contains(A) || !InLoops.contains(B);
    auto Object = [&](const ScopArrayInfo *Array, MDNode *Tag) {
      AAMDNodes Tags;
      Tags.TBAA = Typed ? Tag : nullptr;
      return MemoryLocation::getBeforeOrAfter(Array->getBasePtr(), Tags);
    };
    for (MDNode *Mine : TypeTags[A])
      for (MDNode *Theirs : TypeTags[B])
        if (!AA.isNoAlias(Object(A, Mine), Object(B, Theirs)))
          return true;
    return false;
  };
  std::vector<ArrayPair> Pairs;
  for (auto [Index, First] : enumerate(Arrays))
    for (const ScopArrayInfo *Second : drop_begin(Arrays, Index + 1))
      if (MayMeet(First, Second))
        Pairs.emplace_back(First, Second);
  return Pairs;
}

namespace {

struct Footprint {
  /// { Element[] }
  isl::set Elements;
  bool Written = false, Affine = true;
  /// Its first element and the one after its last; computed on demand.
  Scop::MinMaxVectorTy Range;

  bool bound();
};

} // namespace

/// Subscripts stay within their rows, so their order is that of the addresses.
bool Footprint::bound() {
  if (!Range.empty())
    return true;
  isl::set Hull = Elements.remove_divs().coalesce();
  if (!Affine || Hull.is_null())
    return false;
  if (unsignedFromIslSize(Hull.n_basic_set()) >
      options::pollyLimit("polly-rtc-max-array-disjuncts"))
    Hull = Hull.simple_hull();
  if (Hull.is_null())
    return false;
  // The time for an extreme grows exponentially with the parameters.
  auto Params =
      count_if(seq(isl_set_dim(Hull.get(), isl_dim_param)), [&](int At) {
        return Hull.involves_dims(isl::dim::param, At, 1).is_true();
      });
  if (Params > options::pollyLimit("polly-rtc-max-parameters"))
    return false;
  Range.emplace_back(Hull.lexmin_pw_multi_aff().coalesce(),
                     shiftDim(Hull, -1, 1).lexmax_pw_multi_aff().coalesce());
  return true;
}

/// Polly hoists loads before it finds that two arrays have one address.
static bool writesHoistedElement(Model &M) {
  auto Accesses = allAccesses(M.S);
  for (InvariantEquivClassTy &Class : M.S.getInvariantAccesses())
    for (MemoryAccess *Load : Class.InvariantAccesses)
      for (auto &[MA, Written] : Accesses)
        if (MA->isWrite() &&
            MA->getLatestScopArrayInfo() == Load->getLatestScopArrayInfo() &&
            canHold(M, Written.range()
                           .intersect(Load->getLatestAccessRelation().range())
                           .params()
                           .intersect(Class.ExecutionContext)))
          return true;
  return false;
}

Refusal assumeNoOverlap(Model &M) {
  unsigned long Allowed = options::stepBudget();
  Budget Limit(M.S.getIslCtx(), Allowed ? std::max(Allowed, LeastBudget) : 0);
  if (writesHoistedElement(M))
    return Refusal::NeverValid;
  DenseMap<const ScopArrayInfo *, Footprint> Used;
  for (auto &[MA, Relation] : allAccesses(M.S)) {
    Footprint &Each = Used[MA->getLatestScopArrayInfo()];
    isl::set Elements = Relation.range();
    Each.Elements =
        Each.Elements.is_null() ? Elements : Each.Elements.unite(Elements);
    Each.Written |= MA->isWrite();
    Each.Affine &= MA->isAffine();
  }
  size_t Arrays = options::pollyLimit("polly-rtc-max-arrays-per-group");
  size_t Pairs = 0;
  for (auto [First, Second] : M.MayOverlap) {
    if (!Used.contains(First) || !Used.contains(Second))
      continue;
    Footprint &A = Used[First], &B = Used[Second];
    if ((!A.Written && !B.Written) ||
        provedEmpty(A.Elements.params().intersect(B.Elements.params())))
      continue;
    bool Bounded = 2 * ++Pairs < Arrays * Arrays && A.bound() && B.bound();
    if (Limit.exceeded())
      return Refusal::OverBudget;
    if (!Bounded)
      return Refusal::MayAlias;
    M.Env->Apart.emplace_back(A.Range.front(), B.Range.front());
  }
  return Limit.exceeded() ? Refusal::OverBudget : Refusal::None;
}

} // namespace pollyforward
