//===- RegisterPlan.cpp - Which references can skip memory ----------------===//
//
// A stream in registers has one register for each offset, and they rotate at
// the end of an iteration. Every load and store of the stream updates its
// register, so a register is right from the first unconditional reference to
// an element until the last. The action table says which loads can use that.
// What is left to do here is seeds, peels and stores.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Registers/InnerLoop.h"
#include "polly-ext/Registers/LaneContents.h"
#include "polly-ext/Support/Options.h"

namespace pollyforward {

class RegisterPlanner {
public:
  RegisterPlanner(InnerLoop &L, const PlanOptions &Options, Carrying Policy)
      : L(L), Options(Options), Policy(Policy) {}

  void plan(Stream &S);

private:
  bool decide(ActionKind Kind, const Reference &Ref,
              Refusal Why = Refusal::None, int64_t Distance = 0);
  bool hasOneType(const Stream &S) const;
  bool canLoadEarly(const Reference &Ref) const {
    return pollyforward::canLoadEarly(L.M, L, Ref);
  }
  /// The table's action for a load, and the iterations that it spans.
  std::optional<std::pair<ForwardingAction, int64_t>>
  ask(const Reference &Load) const;
  void planInvariant(Stream &S);
  void serveLoad(Stream &S, unsigned Load);
  void dropStore(Stream &S, unsigned Store, ArrayRef<unsigned> Later);

  InnerLoop &L;
  const PlanOptions &Options;
  Carrying Policy;
};

bool RegisterPlanner::decide(ActionKind Kind, const Reference &Ref, Refusal Why,
                             int64_t Distance) {
  if (!Options.Final)
    return Why == Refusal::None;
  MemoryAccess *MA = Ref.Facts->MA;
  ForwardingAction Action(Kind,
                          MA->isOriginalArrayKind() ? MA->getAccessInstruction()
                                                    : MA->getAccessValue(),
                          MA->getStatement(), Why);
  Action.Relation = MA->getLatestAccessRelation();
  if (Distance)
    Action.Detail = formatv("(distance {0})", Distance);
  if (!Action.refused())
    return L.M.Log.admit(Action);
  L.M.Log.record(Action);
  return false;
}

/// Whether one register, through bit casts, can serve every reference.
bool RegisterPlanner::hasOneType(const Stream &S) const {
  Type *First = L.References[S.References.front()].Facts->Ty;
  return all_of(S.References, [&](unsigned Index) {
    Type *Ty = L.References[Index].Facts->Ty;
    return Ty == First || (!Ty->isVectorTy() && !First->isVectorTy() &&
                           CastInst::isBitCastable(Ty, First));
  });
}

std::optional<std::pair<ForwardingAction, int64_t>>
RegisterPlanner::ask(const Reference &Load) const {
  MemoryAccess *MA = Load.Facts->MA;
  LaneContents Contents(L.M, L, Load.SiteIndex, Load.LaneIndex);
  ForwardingAction Action = ActionTable(*MA->getStatement(), Contents, Policy)
                                .decide(MA->getAccessValue());
  // A statement that reads one value twice has one action for it.
  if (Contents.Asked != &Load || Contents.Answer.Found.empty())
    return std::nullopt;
  return std::pair(std::move(Action),
                   Contents.Answer.Found.front().Register->Distance);
}

/// One element throughout. What goes for one of its loads goes for all.
void RegisterPlanner::planInvariant(Stream &S) {
  const Reference &First = L.References[S.References.front()];
  const Reference *Load = nullptr;
  bool Written = false;
  for (unsigned Index : S.References) {
    const Reference &Ref = L.References[Index];
    Load = Ref.isWrite() || Load ? Load : &Ref;
    Written |= !Ref.Conditional && Ref.isWrite();
  }
  bool Delay = S.Writes && !S.ReadByOthers;
  if (Load) {
    auto Answer = ask(*Load);
    if (!Answer || !decide(Answer->first.Kind, First, Answer->first.Why))
      return;
  } else if (!Delay || !decide(ActionKind::Promote, First)) {
    return;
  }
  S.InRegisters = true;
  S.WriteBack = Delay;
  S.Flagged = Delay && !Written;
  if (S.Reads && (First.Conditional || !First.isWrite()))
    S.Seeds.push_back({S.References.front(), 0, 0, false});
  for (unsigned Index : S.References)
    L.References[Index].UsesMemory = L.References[Index].isWrite() && !Delay;
}

void RegisterPlanner::serveLoad(Stream &S, unsigned Load) {
  Reference &Ref = L.References[Load];
  if (auto Answer = Load == S.References.front() ? std::nullopt : ask(Ref)) {
    auto &[Action, Distance] = *Answer;
    if (decide(Action.Kind, Ref, Action.Why, Distance)) {
      S.InRegisters = true;
      Ref.UsesMemory = false;

      // A load that always runs vouches for the elements it is going to read.
      // Otherwise the source does, once it has run for Distance iterations.
      bool Sure = !Ref.Conditional || canLoadEarly(Ref);
      if (!Sure)
        L.Lead = std::max(L.Lead, Distance);
      for (int64_t Ahead = 0; Ahead < Distance; ++Ahead)
        S.Seeds.push_back({Load, Ref.Offset + Ahead, Ahead, Sure});
      return;
    }
  }
  if (Ref.Conditional && canLoadEarly(Ref) &&
      decide(ActionKind::LoadEarly, Ref))
    S.InRegisters = Ref.Early = true;
}

/// A store is dead if the element is sure to be stored again before memory is
/// read. The last iterations have no such later store, so they run unchanged,
/// and they must find in memory all that they read.
void RegisterPlanner::dropStore(Stream &S, unsigned Store,
                                ArrayRef<unsigned> Later) {
  Reference &Ref = L.References[Store];
  bool Read = false;
  for (unsigned Index : Later) {
    const Reference &Next = L.References[Index];
    int64_t Distance = Ref.Offset - Next.Offset;
    Read |= !Next.isWrite();
    if ((!Next.isWrite() && Next.UsesMemory) || (Read && Distance) ||
        Distance > options::MaxDistance)
      return;
    if (!Next.isWrite() || Next.Conditional)
      continue;
    if (decide(ActionKind::DropStore, Ref, Refusal::None, Distance)) {
      S.InRegisters = true;
      Ref.UsesMemory = false;
      L.Tail = std::max(L.Tail, Distance);
    }
    return;
  }
}

void RegisterPlanner::plan(Stream &S) {
  if (S.Local || !S.Subscripts || !hasOneType(S))
    return;
  if (S.WrittenByOthers) {
    if (!S.Moves || S.References.size() > 1)
      decide(S.Moves ? ActionKind::Carry
                     : (S.Writes ? ActionKind::Promote : ActionKind::Hoist),
             L.References[S.References.back()], Refusal::MayBeOverwritten);
    return;
  }
  if (!S.Moves)
    return planInvariant(S);
  ArrayRef<unsigned> Order = S.References;
  for (unsigned Index : Order)
    if (!L.References[Index].isWrite())
      serveLoad(S, Index);
  for (auto [Place, Index] : enumerate(Order))
    if (L.References[Index].isWrite() && !L.References[Index].Conditional &&
        !S.ReadByOthers)
      dropStore(S, Index, Order.drop_front(Place + 1));
  // Where two loads seed one register, the last must be the one whose address
  // is exact whenever either needs the value.
  stable_sort(S.Seeds, [](const Seed &A, const Seed &B) {
    return std::pair(A.Clamp, A.Ahead) > std::pair(B.Clamp, B.Ahead);
  });
}

void InnerLoop::assignRegisters(const PlanOptions &Options, Carrying Policy) {
  Lead = Tail = 0;
  for (Reference &Ref : References) {
    Ref.UsesMemory = !Streams[Ref.StreamIndex].Local;
    Ref.Early = false;
  }
  for (Stream &S : Streams) {
    S.InRegisters = S.WriteBack = S.Flagged = false;
    S.Seeds.clear();
  }
  if (!Options.UseRegisters)
    return;

  RegisterPlanner Planner(*this, Options, Policy);
  for (Stream &S : Streams)
    Planner.plan(S);
}

} // namespace pollyforward
