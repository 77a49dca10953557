//===- Homes.cpp - Giving a scalar an element to live in ------------------===//
//
// A variable that no value enters from an earlier iteration of its outer loops
// can live in a different place in each of those iterations. The place is an
// element that the iteration is sure to overwrite afterwards and that nothing
// touches meanwhile, so no path gains a store; or else a scratch element.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Analysis/Conflicts.h"
#include "polly-ext/Forward/ActionTable.h"
#include "polly-ext/Forward/Forward.h"
#include "polly-ext/Forward/Variables.h"
#include "polly-ext/Support/Options.h"

namespace pollyforward {

/// { Stmt[] -> Array[Subscripts] }
static isl::map relationTo(const ScopArrayInfo *Array,
                           ArrayRef<Affine> Subscripts, ScopStmt *Stmt,
                           const Model &M) {
  return toMap(Subscripts, Stmt->getDomainSpace().align_params(M.Params))
      .set_tuple_id(isl::dim::out, Array->getBasePtrId());
}

/// The subscripts of \p Store, if it ends each lifetime of \p Var.
static std::optional<AffineList>
endsLifetime(MemoryAccess *Store, const Variable &Var, const Model &M) {
  ScopStmt *Last = Store->getStatement();
  unsigned Depth = Var.PrivateDepth;
  if (!Store->isMustWrite() || !Store->isOriginalArrayKind() ||
      !Store->isAffine() || !isa<StoreInst>(Store->getAccessInstruction()) ||
      Store->getAccessValue()->getType() !=
          Var.Accesses.front()->getAccessValue()->getType())
    return std::nullopt;
  std::optional<AffineList> Subscripts =
      linearize(Store->getLatestAccessRelation(), M.Params);
  if (!Subscripts || none_of(*Subscripts, [&](const Affine &Subscript) {
        return Subscript.dim(Depth - 1);
      }))
    return std::nullopt;
  // { Last[] }
  isl::set Stored = touchedElements(Store).domain();
  for (MemoryAccess *MA : Var.Accesses) {
    ScopStmt *Stmt = MA->getStatement();
    isl::map ToStore = sameOuter(
        isl::map::from_domain_and_range(Stmt->getDomain(), Stored), Depth);
    if (MA->isWrite() &&
        (Stmt == Last || !provedSubset(Stmt->getDomain(), ToStore.domain())))
      return std::nullopt;
  }
  return Subscripts;
}

/// An access that touches the element of \p Store while \p Var lives there.
static MemoryAccess *findIntruder(MemoryAccess *Store, const Variable &Var,
                                  const ProgramOrder &Order) {
  ScopStmt *First = Var.Accesses.front()->getStatement();
  unsigned Begin = Order.position(First);
  // In an inner loop, the statements before the first access run after it too.
  while (Begin &&
         commonLoops(Order.statements()[Begin - 1], First) > Var.PrivateDepth)
    --Begin;
  unsigned End = Order.position(Store->getStatement()) + 1;
  isl::map Home = touchedElements(Store);
  for (ScopStmt *Stmt : Order.statements().slice(Begin, End - Begin)) {
    // The variable is first written at the end of this statement.
    bool Early = Stmt == First && depthOf(Stmt) == Var.PrivateDepth;
    for (MemoryAccess *MA : *Stmt)
      if (MA != Store && !(Early && MA->isRead()) &&
          MA->getLatestScopArrayInfo() == Store->getLatestScopArrayInfo() &&
          !provedEmpty(
              conflictingRuns(Home, touchedElements(MA), Var.PrivateDepth)))
        return MA;
  }
  return nullptr;
}

namespace {

struct Place {
  const ScopArrayInfo *Array = nullptr;
  AffineList Subscripts;
};

} // namespace

/// The dead element with the best stride, if any. Notes one that is live.
static Place findDeadElement(const Variable &Var, const ProgramOrder &Order,
                             Model &M, ForwardingAction &Action) {
  ScopStmt *LastUse = Var.Accesses.back()->getStatement();
  Place Best;
  std::optional<ForwardingAction> Live;
  for (ScopStmt *Stmt :
       Order.statements().drop_front(Order.position(LastUse))) {
    if (commonLoops(Stmt, LastUse) < Var.PrivateDepth)
      break;
    if (depthOf(Stmt) != Var.PrivateDepth)
      continue;
    for (MemoryAccess *Store : *Stmt) {
      Budget Limit(M.S.getIslCtx(), options::questionBudget());
      std::optional<AffineList> Subscripts = endsLifetime(Store, Var, M);
      if (!Subscripts)
        continue;
      MemoryAccess *Intruder = findIntruder(Store, Var, Order);
      unsigned Cost = reloadCost(Store->getLatestAccessRelation(), *Stmt);
      if (Limit.exceeded())
        continue;
      if (!Intruder && (!Best.Array || Cost < Action.Cost)) {
        Best = {Store->getLatestScopArrayInfo(), *Subscripts};
        Action.Cost = Cost;
        Action.Detail = "of '" + sourceName(Best.Array->getBasePtr()) + "'";
      } else if (Intruder && Intruder->isOriginalArrayKind()) {
        Live = {ActionKind::Home, Action.Val, Stmt, Refusal::ElementStillLive};
        Instruction *Use = Intruder->getAccessInstruction();
        if (DebugLoc Loc = userLocation(Use->getDebugLoc()))
          Live->Detail =
              formatv("('{0}' at line {1})", sourceName(Use), Loc.getLine());
      }
    }
  }
  if (!Best.Array && Live)
    M.Log.record(*Live);
  return Best;
}

static Place createScratch(const Variable &Var, Model &M) {
  // The sizes bound the subscripts; code generation chooses the real ones.
  std::vector<unsigned> Sizes(Var.PrivateDepth, INT32_MAX);
  Sizes.front() = 0;
  Type *Ty = Var.Accesses.front()->getAccessValue()->getType();
  ScopArrayInfo *Array = M.S.createScopArrayInfo(
      Ty, "Scratch" + std::to_string(M.Scratch.size()), Sizes);
  // A base pointer keeps Polly from allocating it.
  Array->setBasePtr(PoisonValue::get(PointerType::get(Ty->getContext(), 0)));
  M.Scratch.insert(Array);
  return {Array, variables(Var.PrivateDepth)};
}

static Refusal whyNoHome(const Variable &Var, const ProgramOrder &Order) {
  if (Var.Escapes)
    return Refusal::UsedAfterScop;
  if (!Order.isOriginal())
    return Refusal::ScheduleImported;
  if (Var.PrivateDepth)
    return Refusal::None;
  bool Recurs = any_of(Var.Accesses, [](MemoryAccess *MA) {
    return MA->isRead() && MA->isLatestPHIKind() && depthOf(MA->getStatement());
  });
  return Recurs ? Refusal::CarriedByOutermostLoop : Refusal::OutsideLoops;
}

bool giveHomes(Model &M) {
  if (!countScalarWritesInLoops(M.S))
    return false;
  ProgramOrder Order = M.order();
  bool Changed = false;
  for (const Variable &Var : findVariables(M.S, Order)) {
    MemoryAccess *First = Var.Accesses.front();
    ForwardingAction Action(ActionKind::Expand, First->getAccessValue(),
                            First->getStatement(), whyNoHome(Var, Order));
    Place Home;
    if (!Action.refused()) {
      Home = findDeadElement(Var, Order, M, Action);
      Action.Kind = Home.Array ? ActionKind::Home : ActionKind::Expand;
      if (!counterAllows(Action.Kind))
        Action.Why = Refusal::Disabled;
    }
    if (!Action.refused()) {
      Home = Home.Array ? Home : createScratch(Var, M);
      for (MemoryAccess *MA : Var.Accesses)
        MA->setNewAccessRelation(
            relationTo(Home.Array, Home.Subscripts, MA->getStatement(), M));
      Action.Relation = First->getLatestAccessRelation();
      Changed = true;
    }
    M.Log.record(Action);
  }
  return Changed;
}

} // namespace pollyforward
