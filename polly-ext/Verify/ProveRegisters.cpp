//===- ProveRegisters.cpp - The registers of an innermost loop ------------===//
//
// Number the elements of a stream, its cells, so that in iteration i register
// r stands for cell i + r. Once the subscripts bear that out, running the loop
// on paper shows which registers hold their cell. The accesses outside the
// stream must stay away from what it reads from registers or stores late.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Verify/Prover.h"
#include <set>

namespace pollyforward {
namespace {

/// A reference, or the load that an early one does ahead of its statement.
struct Event {
  const Reference *Ref;
  const TreeNode *Statement;
  bool Writes, InMemory;
  /// Whether it happens in every iteration.
  bool Always;
  /// Whether its element may be loaded in every iteration.
  bool Loadable;
};

class RegisterProof {
public:
  RegisterProof(Prover &P, const PlanNode &Span, const PlanNode &Loop,
                ArrayRef<Lane> Lanes)
      : P(P), Span(Span), Loop(Loop), Body(*Loop.Body), Lanes(Lanes),
        Depth(Loop.Source->depth()) {}

  void run(ArrayRef<LaneOf> Order);

private:
  void addEvents(const TreeNode &Statement, unsigned LaneIndex);
  void refute(const Event &At, const Twine &Fault) {
    P.refute(*At.Statement, At.Ref->Access, At.Ref, Fault);
  }
  void proveCells(const Stream &S, ArrayRef<Event> Own);
  void proveHeld(const Stream &S, ArrayRef<Event> Own, int64_t Trips);
  void proveStored(const Stream &S, ArrayRef<Event> Own);
  void proveApart(const Event &A, const Event &B);
  void forbidInLoop(const Polyhedron &Bad, const Event &A, const Runs &X,
                    const Event &B, const Runs &Y, const void *Culprit,
                    const char *Fault);
  bool isStrided(const Event &Each) const {
    auto Element = Each.Statement->Place.subscripts(Each.Ref->Access);
    return !Element || std::abs(Element->back().dim(Depth)) > 1;
  }
  const Stream &streamOf(const Event &Each) const {
    return Body.Streams[Each.Ref->StreamIndex];
  }

  Prover &P;
  const PlanNode &Span, &Loop;
  const InnerLoop &Body;
  ArrayRef<Lane> Lanes;
  /// Of the loop; its counter is this place of an access.
  unsigned Depth;
  /// In the order of one iteration.
  std::vector<Event> Events;
  /// For two accesses, the runs that touch one element, whatever the lanes.
  std::map<std::pair<const Trace *, const Trace *>,
           std::vector<std::pair<Polyhedron, Runs>>>
      Meetings;
  /// { Iteration[] } that every lane has; computed on demand.
  std::optional<Pieces> Common;
};

} // namespace

static bool isGuarded(const TreeNode &Statement) {
  const TreeNode *Node = &Statement;
  while (Node->Kind != TreeNode::Loop && Node->Kind != TreeNode::If)
    Node = Node->Parent;
  return Node->Kind == TreeNode::If;
}

void RegisterProof::addEvents(const TreeNode &Statement, unsigned LaneIndex) {
  unsigned Index = Statement.Number - Loop.Source->Statements.front()->Number;
  ArrayRef<AccessFacts> Accesses = Statement.Place.Facts->Accesses;
  size_t Start = Events.size();
  for (auto [Access, Facts] : enumerate(Accesses)) {
    const Reference &Ref = Body.reference(Index, LaneIndex, Access);
    const Stream &S = Body.Streams[Ref.StreamIndex];
    bool Runs = !isGuarded(Statement), Always = Runs && !Facts.Conditional;
    Event Own{&Ref,
              &Statement,
              Facts.MA->isWrite(),
              !S.InRegisters || (Ref.UsesMemory && !Ref.Early),
              Always,
              Always || (Runs && P.M.Dereferenceable.contains(Facts.Array))};
    if (Ref.Facts != &Facts || Ref.LaneIndex != LaneIndex ||
        Ref.Access != Access || Ref.SiteIndex != Index ||
        S.Array != Facts.Array)
      P.refute(&Body, "the registers were planned for another loop");
    if (Ref.Early && (Own.Writes || !Own.Loadable || !S.InRegisters))
      refute(Own, " only on a condition, and it may trap if loaded early");
    if (Ref.Early)
      Events.insert(Events.begin() + static_cast<ptrdiff_t>(Start++),
                    {&Ref, &Statement, false, true, true, true});
    Events.push_back(Own);
  }
}

/// Each reference must touch the cell that its register stands for.
void RegisterProof::proveCells(const Stream &S, ArrayRef<Event> Own) {
  std::optional<AffineList> CellZero;
  Type *Ty = Own.front().Ref->Facts->Ty;
  for (const Event &Each : Own) {
    const Reference &Ref = *Each.Ref;
    std::optional<AffineList> Element =
        Each.Statement->Place.subscripts(Ref.Access);
    if (!Element || !Ty || S.Local || Loop.Source->Step != 1 ||
        (Ref.Facts->Ty != Ty && !CastInst::isBitCastable(Ref.Facts->Ty, Ty)))
      return refute(Each, ", which no register can stand for");
    bool Moves = false;
    for (Affine &Subscript : *Element) {
      Moves |= Subscript.dim(Depth) != 0;
      for (auto [Level, Shift] : enumerate(Lanes[Ref.LaneIndex]))
        Subscript.Constant += Subscript.dim(Level) * Shift;
      Subscript.Constant -= Subscript.dim(Depth) * Ref.Offset;
    }
    if (!CellZero)
      CellZero = Element;
    if (Element != CellZero || Moves != S.Moves || (!Moves && Ref.Offset))
      return refute(Each, " through a register that stands for another "
                          "element");
  }
}

/// Runs \p Trips iterations. A conditional access changes a register and its
/// cell together or not at all, so it leaves right what was right.
void RegisterProof::proveHeld(const Stream &S, ArrayRef<Event> Own,
                              int64_t Trips) {
  std::set<int64_t> Held, Rotating;
  for (const Seed &Each : S.Seeds) {
    const Reference &Ref = Body.References[Each.Reference];
    const auto *Source =
        find_if(Own, [&](const Event &Known) { return Known.Ref == &Ref; });
    if (Source == Own.end())
      return P.refute(&S, "a register is seeded from another stream");
    int64_t Ahead = Each.Clamp ? std::min(Each.Ahead, Trips - 1) : Each.Ahead;
    int64_t Cell = S.Moves ? Ref.Offset + Ahead : 0;
    if (none_of(Own, [&](const Event &User) {
          int64_t When = Cell - User.Ref->Offset;
          return User.Loadable && -Span.Lead <= When &&
                 When < Trips + Span.Tail;
        }))
      return refute(*Source,
                    formatv(", but if the loop runs {0} times, the seed of "
                            "register {1} is an element that it may not touch",
                            Trips + Span.Lead + Span.Tail, Each.Offset));
    Rotating.insert(Each.Offset);
    if (Cell == Each.Offset)
      Held.insert(Each.Offset);
    else
      Held.erase(Each.Offset);
  }
  for (int64_t Iteration = 0; Iteration < Trips; ++Iteration) {
    for (const Event &Each : Own)
      if (!Each.Writes && !Each.InMemory && !Held.count(Each.Ref->Offset))
        return refute(Each, formatv(" from register {0}, which does not hold "
                                    "its element in iteration {1} of {2}",
                                    Each.Ref->Offset, Iteration + 1, Trips));
      else if (Each.Always)
        Held.insert(Each.Ref->Offset);
    if (!S.Moves)
      continue;
    std::set<int64_t> Next;
    for (int64_t Offset : Rotating)
      if (Held.count(Offset + 1))
        Next.insert(Offset);
    Held = std::move(Next);
  }
}

/// A store that skips memory must be made up for before memory is read. A later
/// iteration may be in the tail, where every read goes to memory.
void RegisterProof::proveStored(const Stream &S, ArrayRef<Event> Own) {
  if (S.WriteBack) {
    bool Sure = S.Flagged || any_of(Own, [](const Event &Each) {
                  return Each.Writes && Each.Always;
                });
    if (S.Moves || !Sure)
      refute(Own.front(), ", but the loop need not store the one element that "
                          "is written back");
    for (const Event &Each : Own)
      if (!Each.Writes && Each.InMemory)
        refute(Each, " from memory, which is written only after the loop");
    return;
  }
  // In the order in which they reach a cell.
  SmallVector<Event> Sorted(Own);
  stable_sort(Sorted, [](const Event &A, const Event &B) {
    return A.Ref->Offset > B.Ref->Offset;
  });
  for (const Event &Store : Sorted) {
    if (!Store.Writes || Store.InMemory)
      continue;
    const Event *Next =
        std::find_if(&Store + 1, std::as_const(Sorted).end(), [&](auto &Each) {
          return Each.Writes
                     ? Each.Always
                     : Each.InMemory || Each.Ref->Offset != Store.Ref->Offset;
        });
    if (!Store.Always || Next == Sorted.end() || !Next->Writes ||
        Store.Ref->Offset - Next->Ref->Offset > Span.Tail)
      refute(Store, " only to a register, and no store is sure to follow "
                    "before memory is read");
  }
}

/// \p Bad counts only in iterations that every lane has.
void RegisterProof::forbidInLoop(const Polyhedron &Bad, const Event &A,
                                 const Runs &X, const Event &B, const Runs &Y,
                                 const void *Culprit, const char *Fault) {
  if (Bad.provedEmpty())
    return;
  if (!Common) {
    isl::set All = isl::set::universe(
        P.M.Params.set_from_params().add_dims(isl::dim::set, Depth + 1));
    for (const TreeNode *Statement : Loop.Source->Statements)
      if (!isGuarded(*Statement)) {
        All = All.intersect_params(P.M.Known);
        for (const Lane &Shift : Lanes)
          All = All.intersect(
              shiftDomain(Statement->Place.Instances, Shift).domain());
        break;
      }
    Common = P.piecesOf(All.coalesce());
  }
  for (const Polyhedron &First : *Common)
    for (const Polyhedron &Second : *Common) {
      Polyhedron Inside = Bad * First * Second;
      for (unsigned Level = 0; Level <= Depth; ++Level) {
        unsigned Dim = Bad.dims() + Level;
        Inside
            .requireZero(X.place(Level) - Affine::variable(Dim) -
                         Affine::constant(Lanes[A.Ref->LaneIndex][Level]))
            .requireZero(Y.place(Level) - Affine::variable(Dim + Depth + 1) -
                         Affine::constant(Lanes[B.Ref->LaneIndex][Level]));
      }
      P.forbid(Inside, Culprit, [&](const Point &At) {
        return formatv(Fault, P.describe(X, At), P.describe(Y, At)).str();
      });
    }
}

/// What the plan assumes of the write \p A and any other event \p B.
void RegisterProof::proveApart(const Event &A, const Event &B) {
  const Stream &Written = streamOf(A), &Other = streamOf(B);
  bool Foreign = &Written != &Other;
  bool Stale = Foreign && !B.Writes && !B.InMemory;
  bool Late = Foreign && (!A.InMemory || Written.WriteBack ||
                          (B.Writes && (!B.InMemory || Other.WriteBack)));
  // The emitter tells LLVM nothing about storage that iterations share.
  bool Told = A.InMemory && B.InMemory && !Other.Local;
  bool Independent = Told && Loop.Hints.Independent;
  bool Packed = Told && Body.Packed && !B.Writes && &A < &B;
  if (!Stale && !Late && !Independent && !Packed)
    return;

  const Trace &Stores = P.trace(*A.Statement, A.Ref->Access);
  const Trace &Touches = P.trace(*B.Statement, B.Ref->Access);
  auto [Entry, New] = Meetings.try_emplace({&Stores, &Touches});
  auto &Cases = Entry->second;
  if (New)
    P.forEachMeeting(Stores, Touches, 0,
                     [&](Polyhedron &Pairs, const Runs &, const Runs &Y) {
                       Cases.emplace_back(std::move(Pairs), Y);
                     });
  const Runs &X = Stores.Layout;
  for (const auto &Case : Cases) {
    const Runs &Y = Case.second;
    // How much later B's iteration is than A's.
    auto Later = [&](unsigned Level) {
      return Y.place(Level) - X.place(Level) +
             Affine::constant(Lanes[A.Ref->LaneIndex][Level] -
                              Lanes[B.Ref->LaneIndex][Level]);
    };
    Polyhedron Pairs = Case.first;
    for (unsigned Level = 0; Level < Depth && !Pairs.plainlyEmpty(); ++Level)
      Pairs.requireZero(Later(Level));
    if (Pairs.plainlyEmpty())
      continue;
    if (Stale)
      forbidInLoop(Pairs, A, X, B, Y, B.Ref,
                   "{1} from a register, which is not told when {0}");
    if (Late)
      forbidInLoop(Pairs, A, X, B, Y, (A.InMemory ? B : A).Ref,
                   "{0} and {1}, but one of them only in a register");
    for (int Sign : {1, -1})
      if (Independent)
        forbidInLoop(Pairs.whereLess(Later(Depth) * Sign, {}), A, X, B, Y,
                     &Body,
                     "{0} and {1}, in iterations that are called independent");
    Pairs.requireZero(Later(Depth));
    if (Independent && &A != &B && isStrided(A) && isStrided(B) &&
        !Pairs.provedEmpty() && !provedEmpty(Pairs.toSet(P.M.Params)))
      P.giveUp(&Body, "in a loop called independent, LLVM may reorder strided "
                      "accesses within one iteration");
    if (Packed)
      forbidInLoop(Pairs, A, X, B, Y, &Body,
                   "in packed lanes, {1} before {0}, but the source has them "
                   "the other way round");
  }
}

void RegisterProof::run(ArrayRef<LaneOf> Order) {
  if (!equal(Body.Lanes, Lanes))
    return P.refute(&Body, "the registers were planned for other lanes");
  for (auto [Statement, LaneIndex] : Order)
    addEvents(*Statement, LaneIndex);

  for (const Stream &S : Body.Streams) {
    auto Own = filter_to_vector<8>(
        Events, [&](const Event &Each) { return &streamOf(Each) == &S; });
    if (!S.InRegisters || Own.empty()) {
      if (!S.Seeds.empty() || S.WriteBack || S.Flagged)
        P.refute(&S, "a stream without registers is seeded or written back");
      continue;
    }
    proveCells(S, Own);
    proveStored(S, Own);
    // By then the seeds have left the registers, and the iterations repeat.
    auto Settled = static_cast<int64_t>(S.Seeds.size());
    for (const Seed &Each : S.Seeds)
      Settled = std::max(Settled, std::abs(Each.Ahead));
    for (int64_t Trips = 1; Trips <= Settled + 2 && P.open(); ++Trips)
      proveHeld(S, Own, Trips);
  }
  for (const Event &A : Events)
    for (const Event &B : Events)
      if (A.Writes && A.Ref->Facts->Array == B.Ref->Facts->Array && P.open())
        proveApart(A, B);
}

void proveRegisters(Prover &P, const PlanNode &Span, const PlanNode &Loop,
                    ArrayRef<Lane> Lanes, ArrayRef<LaneOf> Body) {
  RegisterProof(P, Span, Loop, Lanes).run(Body);
}

} // namespace pollyforward
