//===- KnownContents.cpp - Which elements hold a value --------------------===//

#include "polly-ext/Analysis/KnownContents.h"
#include "polly-ext/Analysis/Conflicts.h"
#include "polly-ext/Support/Options.h"
#include "llvm/Analysis/ValueTracking.h"

namespace pollyforward {

/// Keeps the work linear when one value is stored many times.
constexpr unsigned MaxWitnesses = 4;

/// Whether the access touches exactly the elements that its relation names.
static bool isExact(const MemoryAccess *MA) {
  return MA->isAffine() && !MA->isMayWrite();
}

void KnownContents::index() {
  if (std::exchange(Indexed, true))
    return;
  for (ScopStmt *Stmt : Order.statements())
    for (MemoryAccess *MA : *Stmt) {
      if (!MA->isLatestArrayKind())
        continue;
      if (MA->isWrite())
        Writers[MA->getLatestScopArrayInfo()].push_back(MA);
      if (isExact(MA) &&
          (MA->isOriginalScalarKind()
               ? MA->isRead()
               : isa<LoadInst, StoreInst>(MA->getAccessInstruction())))
        Witnesses[MA->getAccessValue()].push_back(MA);
    }
}

void KnownContents::learn(MemoryAccess *Read) {
  index();
  Witnesses[Read->getAccessValue()].push_back(Read);
  Cache.erase(Read->getAccessValue());
}

/// Whether \p Write may follow \p Witness within one statement instance.
/// Scalars are read at the start of a statement and written at its end.
static bool mayFollow(MemoryAccess *Write, MemoryAccess *Witness) {
  if (Write == Witness)
    return false;
  if (Write->isOriginalScalarKind() || Witness->isOriginalScalarKind())
    return true;
  Scop &S = *Write->getStatement()->getParent();
  Instruction *Store = Write->getAccessInstruction();
  Instruction *Seen = Witness->getAccessInstruction();
  if (S.getBoxedLoops().contains(S.getLI()->getLoopFor(Store->getParent())))
    return true;
  return Store->getParent() == Seen->getParent()
             ? Seen->comesBefore(Store)
             : !S.getDT()->dominates(Store->getParent(), Seen->getParent());
}

bool KnownContents::survives(MemoryAccess *Witness, ScopStmt *Target,
                             const isl::map &ToWitness,
                             const isl::map &Elements, unsigned Level) const {
  ScopStmt *Source = Witness->getStatement();
  if (!Order.isOriginal()) {
    Level = 0;
    isl::map Forward = ToWitness.reverse();
    if (!provedSubset(Forward, Order.before(Forward, Source, Target)))
      return false;
  }
  auto Found = Writers.find(Witness->getLatestScopArrayInfo());
  if (Found == Writers.end())
    return true;
  return all_of(Found->second, [&](MemoryAccess *Write) {
    ScopStmt *Writer = Write->getStatement();
    unsigned WithTarget = commonLoops(Writer, Target);
    unsigned Place = Order.position(Writer);
    // Both ends lie in one iteration of Level loops, and so must the write.
    if (WithTarget < Level ||
        (Order.isOriginal() &&
         ((WithTarget == Level && Place >= Order.position(Target)) ||
          (commonLoops(Writer, Source) == Level &&
           Place < Order.position(Source)))))
      return true;
    // { Target[] -> Writer[] }
    isl::map Hits = conflictingRuns(Elements, touchedElements(Write), Level);
    Hits = Order.before(Hits.reverse(), Writer, Target).reverse();
    if (provedEmpty(Hits))
      return true;
    // { Source[] -> Writer[] }
    isl::map Any = sameOuter(
        isl::map::universe(Source->getDomainSpace().map_from_domain_and_range(
            Writer->getDomainSpace())),
        Level);
    isl::map Later = Order.before(Any, Source, Writer);
    if (Writer == Source && mayFollow(Write, Witness))
      Later = Later.unite(sameOuter(Any, depthOf(Source)));
    return provedEmpty(Hits.intersect(ToWitness.apply_range(Later)));
  });
}

/// Whether the last run of \p Witness before \p User saw the same dynamic
/// instance of \p V as \p User does. The definition dominates both, so it can
/// run in between only from a loop that holds the witness and not the user.
bool KnownContents::seesSameInstance(Value *V, MemoryAccess *Witness,
                                     ScopStmt *User) const {
  auto *Def = dyn_cast<Instruction>(V);
  if (!Def || !S.contains(Def))
    return true;
  ScopStmt *Source = Witness->getStatement();
  for (Loop *L = S.getLI()->getLoopFor(Def->getParent());
       L && !L->contains(User->getEntryBlock()); L = L->getParentLoop())
    if (L->contains(Source->getEntryBlock()))
      return !S.getBoxedLoops().contains(L) &&
             Source->represents(Def->getParent());
  return true;
}

Holders KnownContents::holdersVia(Value *V, ScopStmt *Target, ScopStmt *Via,
                                  const isl::map &ToVia, unsigned Level) {
  index();
  Holders Result;
  bool Direct = ToVia.is_null();
  SmallVector<MemoryAccess *> Candidates =
      filter_to_vector(Witnesses[V], [&](MemoryAccess *Witness) {
        return Order.position(Witness->getStatement()) + Direct <=
                   Order.position(Via) &&
               seesSameInstance(V, Witness, Via);
      });
  // The nearest have the fewest writes to rule out; a value's own load stays.
  if (Candidates.size() > MaxWitnesses)
    Candidates.erase(Candidates.begin() + Candidates.front()->isRead(),
                     Candidates.end() - (MaxWitnesses - 1));
  for (MemoryAccess *Witness : Candidates) {
    ScopStmt *Source = Witness->getStatement();
    Budget Limit(S.getIslCtx(), options::questionBudget());
    // { Target[] -> Source[] }
    isl::map ToWitness =
        Source == Via ? ToVia : ProgramOrder::lastInIteration(Via, Source);
    if (!Direct && Source != Via)
      ToWitness = ToVia.apply_range(ToWitness);
    isl::map Elements =
        ToWitness.apply_range(Witness->getLatestAccessRelation());
    bool Total = provedSubset(Direct ? Target->getDomain() : ToVia.domain(),
                              Elements.domain());
    bool Held = Total && survives(Witness, Target, ToWitness, Elements,
                                  std::min(Level, commonLoops(Source, Via)));
    if (Limit.exceeded())
      Result.Why = Refusal::OverBudget;
    else if (Held)
      Result.Found.push_back({Witness, Elements});
    else if (Total && Result.Why != Refusal::OverBudget)
      Result.Why = Refusal::MayBeOverwritten;
  }
  return Result;
}

const Holders &KnownContents::holders(Value *V, ScopStmt *Target) {
  static const Holders None;
  index();
  if (!Witnesses.contains(V))
    return None;
  auto [Entry, New] = Cache[V].try_emplace(Target);
  if (New)
    Entry->second = holdersVia(V, Target, Target, {}, depthOf(Target));
  return Entry->second;
}

static bool writesConstant(MemoryAccess *Write, Constant *C) {
  if (!isExact(Write) || Write->isOriginalScalarKind())
    return false;
  Instruction *Inst = Write->getAccessInstruction();
  if (auto *Fill = dyn_cast<MemSetInst>(Inst))
    return isBytewiseValue(C, Inst->getDataLayout()) == Fill->getValue();
  return isa<StoreInst>(Inst) && Write->getAccessValue() == C;
}

bool KnownContents::holdsConstant(Constant *C, ScopStmt *Target,
                                  const isl::map &Elements) {
  index();
  const ScopArrayInfo *Array =
      ScopArrayInfo::getFromId(Elements.get_tuple_id(isl::dim::out));
  return any_of(Writers.lookup(Array), [&](MemoryAccess *Write) {
    if (!writesConstant(Write, C))
      return false;
    Budget Limit(S.getIslCtx(), options::questionBudget());
    isl::map Written = touchedElements(Write);
    // { Target[] -> Writer[] }
    isl::map ToWitness = Order
                             .before(conflictingRuns(Written, Elements),
                                     Write->getStatement(), Target)
                             .reverse()
                             .lexmax();
    return provedSubset(Elements, ToWitness.apply_range(Written)) &&
           survives(Write, Target, ToWitness, Elements, 0);
  });
}

} // namespace pollyforward
