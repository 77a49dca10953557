//===- Phis.cpp - Reloading a PHI from the element that holds it ----------===//
//
// Each instance of a PHI takes its value from one incoming edge. If on every
// edge some element of one array holds the incoming value until the PHI is
// reached, the PHI is a load of those elements.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Forward/ActionTable.h"
#include "polly-ext/Forward/Forward.h"
#include "polly-ext/Support/Options.h"

namespace pollyforward {
namespace {

struct Edge {
  Value *Incoming;
  ScopStmt *From;
  /// { Phi[] -> From[] }, for the instances that come over this edge.
  isl::map ToFrom;
  /// The loops in whose same iteration both ends lie.
  unsigned Level;
  Holders Known;
};

} // namespace

/// Divides the PHI's instances among its writes: the latest write wins. Back
/// edges come first, as they stand later in the text than the loop's entry.
static Refusal findEdges(MemoryAccess &Read, const ProgramOrder &Order,
                         SmallVectorImpl<Edge> &Edges) {
  ScopStmt *Target = Read.getStatement();
  Scop &S = *Target->getParent();
  SmallVector<MemoryAccess *> Writes(
      S.getPHIIncomings(Read.getOriginalScopArrayInfo()));
  sort(Writes, [&](MemoryAccess *A, MemoryAccess *B) {
    return Order.position(A->getStatement()) >
           Order.position(B->getStatement());
  });
  Budget Limit(S.getIslCtx(), options::questionBudget());
  // { Phi[] }
  isl::set Rest = Target->getDomain();
  for (MemoryAccess *Write : Writes) {
    ScopStmt *From = Write->getStatement();
    bool Back = Order.position(From) >= Order.position(Target);
    unsigned Common = commonLoops(From, Target);
    if (!Write->tryGetValueStored() || (Back && !Common))
      return Refusal::NotInMemory;
    isl::map ToFrom = ProgramOrder::lastInIteration(Target, From, Back)
                          .intersect_domain(Rest);
    if (provedEmpty(ToFrom))
      continue;
    Rest = Rest.subtract(ToFrom.domain());
    Edges.push_back(
        {Write->tryGetValueStored(), From, ToFrom, Common - Back, {}});
  }
  if (provedEmpty(Rest))
    return Refusal::None;
  return Limit.exceeded() ? Refusal::OverBudget : Refusal::NotInMemory;
}

/// The elements that serve \p E, in the array of \p Pattern and if possible by
/// its function; null if there are none.
static isl::map elementsFor(const Edge &E, const isl::map &Pattern,
                            ScopStmt *Target, KnownContents &Contents) {
  isl::map Wanted = Pattern.intersect_domain(E.ToFrom.domain());
  if (auto *C = dyn_cast<Constant>(E.Incoming))
    return provedSubset(E.ToFrom.domain(), Wanted.domain()) &&
                   Contents.holdsConstant(C, Target, Wanted)
               ? Wanted
               : isl::map();
  isl::map Other;
  for (const Holder &Candidate : E.Known.Found) {
    if (Candidate.Elements.get_tuple_id(isl::dim::out).get() !=
        Pattern.get_tuple_id(isl::dim::out).get())
      continue;
    if (Candidate.Elements.is_equal(Wanted).is_true())
      return Wanted;
    Other = Candidate.Elements;
  }
  return Other;
}

ForwardingAction planPhiReload(MemoryAccess &Read, const ProgramOrder &Order,
                               KnownContents &Contents) {
  ScopStmt *Target = Read.getStatement();
  ForwardingAction Best(ActionKind::ReloadPhi, Read.getAccessValue(), Target);
  SmallVector<Edge, 2> Edges;
  Best.Why = findEdges(Read, Order, Edges);
  if (Best.refused())
    return Best;

  const Edge *Main = nullptr;
  for (Edge &E : Edges) {
    if (isa<Constant>(E.Incoming))
      continue;
    E.Known =
        Contents.holdersVia(E.Incoming, Target, E.From, E.ToFrom, E.Level);
    if (E.Known.Found.empty()) {
      Best.Why = E.Known.Why;
      return Best;
    }
    Main = Main ? Main : &E;
  }
  Best.Why = Refusal::NotInMemory;
  if (!Main)
    return Best;

  for (const Holder &Candidate : Main->Known.Found) {
    isl::map All = Candidate.Elements;
    {
      Budget Limit(Target->getIslCtx(), options::questionBudget());
      // { Phi[] -> Element[] }: the main edge's function, on every instance.
      isl::map Pattern = All.gist_domain(All.domain());
      for (const Edge &E : Edges)
        if (&E != Main && !All.is_null()) {
          isl::map Part = elementsFor(E, Pattern, Target, Contents);
          All = Part.is_null() ? Part : All.unite(Part);
        }
      if (Limit.exceeded() || All.is_null())
        continue;
    }
    isl::map Relation = asAccessRelation(All, *Target);
    unsigned Cost = reloadCost(Relation, *Target);
    if (Best.refused() || Cost < Best.Cost) {
      Best.Why = Refusal::None;
      Best.Cost = Cost;
      Best.Relation = Relation;
    }
  }
  return Best;
}

} // namespace pollyforward
