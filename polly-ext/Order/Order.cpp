//===- Order.cpp - The step that chooses loop order and tiles -------------===//

#include "polly-ext/Order/Order.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Order/Nest.h"
#include "polly-ext/Shapes/Shapes.h"
#include "polly-ext/Support/Options.h"
#include "isl/schedule.h"
#include "isl/schedule_node.h"

namespace pollyforward {

/// A loop moved innermost pays only if it runs this often.
constexpr int64_t MinInnerTrips = 4;
/// Beyond this, guards in the innermost loop are cheaper than its versions.
constexpr unsigned MaxSeparated = 8;

namespace {

class ScheduleBuilder {
public:
  ScheduleBuilder(Model &M, ArrayRef<Actor> Actors) : M(M), Actors(Actors) {}

  isl::schedule build(ArrayRef<Nest> Nests);
  /// Journals how the nests differ from the source. False if a debug counter
  /// rejects that.
  bool admit(std::vector<Nest> &Nests);

  /// { : } where the loops moved innermost run long enough.
  SmallVector<isl::set> Worthwhile;

private:
  isl::schedule buildNest(const Nest &N);
  isl::schedule addLoop(const isl::schedule &Body, const Nest &N);
  isl::schedule buildSide(const Nest &N, int Side);

  Model &M;
  ArrayRef<Actor> Actors;
  DenseSet<Loop *> Seen;
  DenseSet<std::pair<Loop *, unsigned>> Reported;
};

} // namespace

static isl::schedule inSequence(isl::schedule First, isl::schedule Second) {
  return First.is_null() ? Second
                         : isl::manage(isl_schedule_sequence(First.release(),
                                                             Second.release()));
}

isl::schedule ScheduleBuilder::addLoop(const isl::schedule &Body,
                                       const Nest &N) {
  isl::union_pw_aff Counter = isl::union_pw_aff::empty(M.Params);
  for (const Member &Each : N.Members) {
    const Actor &A = Actors[Each.Actor];
    isl::aff Position =
        toAff(A.Coordinates[Each.Dims.back()], A.Facts->Domain.space());
    if (N.Tile)
      Position = Position.scale_down(isl::val(M.S.getIslCtx(), N.Tile)).floor();
    Counter = Counter.union_add(Position);
  }
  isl::schedule_node Band =
      Body.insert_partial_schedule(isl::multi_union_pw_aff(Counter))
          .root()
          .child(0);
  // One copy of each outer loop keeps the code small and scratch short-lived.
  bool Separate = N.isInnermost() && N.Members.size() <= MaxSeparated;
  return isl::manage(
             isl_schedule_node_band_member_set_ast_loop_type(
                 Band.release(), 0,
                 Separate ? isl_ast_loop_separate : isl_ast_loop_atomic))
      .schedule();
}

/// The innermost loop \p N before (-1), at (0) or after (1) its split.
isl::schedule ScheduleBuilder::buildSide(const Nest &N, int Side) {
  isl::schedule Body;
  for (const Member &Each : N.Members) {
    isl::set Part = Actors[Each.Actor].Facts->Domain;
    Affine Split = Each.Split.value_or(Affine());
    Part = Side ? whereNonNegative(Part, Split * Side - Affine::constant(1))
                : whereNonNegative(whereNonNegative(Part, Split), Split * -1);
    Body = inSequence(Body, isl::schedule::from_domain(Part));
  }
  return addLoop(Body, N);
}

isl::schedule ScheduleBuilder::buildNest(const Nest &N) {
  const Member &First = N.Members.front();
  if (!N.isLoop())
    return isl::schedule::from_domain(Actors[First.Actor].Facts->Domain);
  if (!First.Split)
    return addLoop(build(N.Body), N);
  return inSequence(inSequence(buildSide(N, -1), buildSide(N, 0)),
                    buildSide(N, 1));
}

isl::schedule ScheduleBuilder::build(ArrayRef<Nest> Nests) {
  isl::schedule Result;
  for (const Nest &N : Nests)
    Result = inSequence(Result, N.Only.is_null()
                                    ? buildNest(N)
                                    : buildNest(N).intersect_domain(N.Only));
  return Result;
}

bool ScheduleBuilder::admit(std::vector<Nest> &Nests) {
  return all_of(Nests, [&](Nest &N) {
    if (!N.isLoop())
      return true;
    auto Admit = [&](ActionKind Kind, Loop *L, const char *Detail = "") {
      return !Reported.insert({L, static_cast<unsigned>(Kind)}).second ||
             M.Log.admit(ForwardingAction::onLoop(Kind, L, Detail));
    };
    if (const Member &First = N.Members.front(); N.Tile)
      return Admit(ActionKind::Tile,
                   Actors[First.Actor].loop(First.Dims.back())) &&
             admit(N.Body);
    Loop *Origin = nullptr;
    bool Moved = false;
    for (const Member &Each : N.Members) {
      const Actor &A = Actors[Each.Actor];
      unsigned Dim = Each.Dims.back();
      Origin = A.loop(Dim);
      Moved |= Dim + 1 != Each.Dims.size();
      if (Dim + 1 >= Each.Dims.size())
        continue;
      if (!Admit(ActionKind::Interchange, Origin,
                 N.isInnermost() ? "to be the innermost" : "inward"))
        return false;
      M.Env->Interchanged = true;
      if (N.isInnermost() && A.depth() == M.S.getMaxLoopDepth() &&
          !M.Env->InLanes.contains(A.Facts->Stmt))
        Worthwhile.push_back(
            whereNonNegative(A.Facts->Domain,
                             Affine::variable(Dim) -
                                 Affine::constant(MinInnerTrips - 1))
                .params()
                .remove_divs()
                .coalesce());
    }
    if (!Seen.insert(Origin).second && !Moved &&
        !Admit(ActionKind::Distribute, Origin))
      return false;
    if (N.Members.front().Split && !Admit(ActionKind::SplitLoop, Origin))
      N.Members.front().Split.reset();
    return admit(N.Body);
  });
}

static void remember(Model &M, ArrayRef<Actor> Actors,
                     const DependenceSet &Found) {
  M.Env->DependencesUnder = M.Known;
  M.Env->Dependences.clear();
  for (const Dependence &D : Found.list())
    M.Env->Dependences.emplace_back(Actors[D.From].Facts->Stmt,
                                    Actors[D.To].Facts->Stmt, D.Pairs);
}

void chooseLoopOrder(Model &M) {
  ProgramOrder Order = M.order();
  if (!Order.isOriginal() || Order.statements().empty())
    return;
  for (ScopStmt *Stmt : Order.statements())
    M.facts(Stmt);
  std::vector<ActionRecord> &Journaled = M.Log.current().Actions;
  size_t Before = Journaled.size();
  isl::schedule Schedule;
  SmallVector<isl::set> Worthwhile;
  Refusal Why = Refusal::Dependence;
  {
    Budget Limit(M.S.getIslCtx(), options::stepBudget());
    std::vector<Actor> Actors = findActors(M, Order);
    DependenceSet Dependences(Actors, Order, &M);
    if (!Limit.exceeded() && M.Env->Reorderable.empty())
      remember(M, Actors, Dependences);
    std::vector<Nest> Nests;
    if (!Limit.exceeded())
      Nests = searchLoopOrder(M, Actors, Dependences);
    ScheduleBuilder Builder(M, Actors);
    if (!Builder.admit(Nests)) {
      Why = Refusal::Disabled;
    } else if (!Limit.exceeded()) {
      if (options::pollyFlag("polly-tiling"))
        tileForReuse(M, Actors, Nests, Dependences);
      if (M.Env->Threads && !M.Env->Teams)
        tileForThreads(Actors, Nests, Dependences);
      Schedule = Builder.build(Nests);
      Worthwhile = Builder.Worthwhile;
    }
    if (Limit.exceeded()) {
      Why = Refusal::OverBudget;
      Schedule = {};
    }
  }
  if (Schedule.is_null()) {
    Journaled.resize(Before);
    M.Log.record({ActionKind::Interchange, nullptr, nullptr, Why});
    return;
  }
  M.S.setScheduleTree(Schedule);
  M.Reordered = true;
  for (const isl::set &Condition : Worthwhile)
    if (!M.Forced && isl_set_n_basic_set(Condition.get()) == 1 &&
        canHold(M, Condition))
      assume(M, Condition);
}

} // namespace pollyforward
