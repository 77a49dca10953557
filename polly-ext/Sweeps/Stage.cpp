//===- Stage.cpp - A schedule tree that is easy to edit -------------------===//

#include "polly-ext/Sweeps/Stage.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Order/Nest.h"
#include "isl/schedule.h"
#include "isl/schedule_node.h"

namespace pollyforward::sweeps {

Loop *Stage::origin() const {
  for (const auto &[Facts, Position] : Linear.value_or(Row()))
    if (Position.lastDim() >= 0)
      return Facts->Stmt->getLoopForDimension(Position.lastDim());
  return nullptr;
}

Stage Stage::only(function_ref<bool(const StatementFacts *)> Test) const {
  Stage Part = *this;
  erase_if(Part.Statements, std::not_fn(Test));
  assert(!Part.Statements.empty() && "a stage needs statements");
  Part.Body.clear();
  for (const Stage &Inside : Body)
    if (any_of(Inside.Statements, Test))
      Part.Body.push_back(Inside.only(Test));
  return Part;
}

static Stage around(std::vector<Stage> Body) {
  assert(!Body.empty() && "a loop needs statements");
  Stage Result;
  for (const Stage &Part : Body)
    for (const StatementFacts *Facts : Part.Statements)
      if (!Result.has(Facts))
        Result.Statements.push_back(Facts);
  Result.Body = std::move(Body);
  return Result;
}

Stage Stage::loop(const Row &Position, int64_t Size, std::vector<Stage> Body) {
  Stage Result = around(std::move(Body));
  isl::space Params = Result.Statements.front()->Domain.space().params();
  Result.Counter = isl::union_pw_aff::empty(Params);
  Row Own;
  for (const StatementFacts *Facts : Result.Statements) {
    assert(Position.contains(Facts) && "each statement needs a position");
    Own[Facts] = Position.lookup(Facts);
    isl::aff Value = toAff(Own[Facts], Facts->Domain.space());
    Result.Counter = Result.Counter.union_add(
        Value.scale_down(isl::val(Params.ctx(), Size)).floor());
  }
  if (Size == 1)
    Result.Linear = std::move(Own);
  // Beyond this, guards in the innermost loop are cheaper than its versions.
  constexpr unsigned MaxSeparated = 8;
  if (Result.isInnermost() && Result.Statements.size() <= MaxSeparated)
    Result.Type = isl_ast_loop_separate;
  return Result;
}

Stage Stage::leaf(const StatementFacts *Facts, const isl::set &Instances) {
  Stage Result;
  Result.Statements = {Facts};
  Result.Instances = Instances;
  return Result;
}

static std::optional<Row> linearRow(const Stage &Loop, const Model &M) {
  Row Result;
  isl::union_map All =
      isl::manage(isl_union_map_from_union_pw_aff(Loop.Counter.copy()));
  for (const StatementFacts *Facts : Loop.Statements) {
    isl::union_map Own =
        All.intersect_domain(isl::set::universe(Facts->Domain.space()));
    if (isl_union_map_n_map(Own.get()) != 1)
      return std::nullopt;
    auto Function = linearize(isl::map::from_union_map(Own), M.Params);
    if (!Function)
      return std::nullopt;
    Result[Facts] = Function->front();
  }
  return Result;
}

static bool read(const isl::schedule_node &Node, Model &M,
                 std::vector<Stage> &Into) {
  switch (isl_schedule_node_get_type(Node.get())) {
  case isl_schedule_node_domain:
  case isl_schedule_node_filter:
  case isl_schedule_node_sequence:
    return all_of(seq(isl_schedule_node_n_children(Node.get())),
                  [&](int At) { return read(Node.child(At), M, Into); });
  case isl_schedule_node_leaf: {
    isl::union_set Domain = Node.get_domain();
    if (isl_union_set_n_set(Domain.get()) != 1)
      return provedEmpty(Domain);
    isl::set Instances = Domain.as_set();
    auto *Stmt = static_cast<ScopStmt *>(Instances.get_tuple_id().get_user());
    Into.push_back(Stage::leaf(&M.facts(Stmt), Instances));
    return true;
  }
  case isl_schedule_node_band: {
    std::vector<Stage> Body;
    if (isl_schedule_node_band_n_member(Node.get()) != 1 ||
        !read(Node.child(0), M, Body))
      return false;
    if (Body.empty())
      return true;
    Stage &Loop = Into.emplace_back(around(std::move(Body)));
    Loop.Counter =
        isl::manage(isl_schedule_node_band_get_partial_schedule(Node.get()))
            .at(0);
    Loop.Linear = linearRow(Loop, M);
    Loop.Type = isl_schedule_node_band_member_get_ast_loop_type(Node.get(), 0);
    return true;
  }
  default:
    return false;
  }
}

std::vector<Stage> readSchedule(Model &M) {
  std::vector<Stage> Stages;
  if (!read(M.S.getScheduleTree().root(), M, Stages))
    Stages.clear();
  return Stages;
}

static isl::schedule toSchedule(const Stage &Part) {
  if (!Part.isLoop())
    return isl::schedule::from_domain(Part.Instances);
  isl::schedule_node Band =
      toSchedule(Part.Body)
          .insert_partial_schedule(isl::multi_union_pw_aff(Part.Counter))
          .root()
          .child(0);
  return isl::manage(isl_schedule_node_band_member_set_ast_loop_type(
                         Band.release(), 0, Part.Type))
      .schedule();
}

isl::schedule toSchedule(ArrayRef<Stage> Stages) {
  isl::schedule Result = toSchedule(Stages.front());
  for (const Stage &Next : Stages.drop_front())
    Result = isl::manage(
        isl_schedule_sequence(Result.release(), toSchedule(Next).release()));
  return Result;
}

ArrayRef<Edge> OpenEdges::list() {
  if (List)
    return *List;
  List.emplace();
  if (!Outer && !M.Known.is_null() &&
      M.Env->DependencesUnder.get() == M.Known.get()) {
    for (const auto &[From, To, Pairs] : M.Env->Dependences)
      List->push_back({&M.facts(From), &M.facts(To), Pairs});
    return *List;
  }
  if (!Outer) {
    ProgramOrder Order(M.S, true);
    std::vector<Actor> Actors;
    for (ScopStmt *Stmt : Order.statements())
      Actors.push_back({&M.facts(Stmt), {}, {}});
    DependenceSet All(Actors, Order);
    for (const Dependence &D : All.list())
      List->push_back({Actors[D.From].Facts, Actors[D.To].Facts, D.Pairs});
    return *List;
  }
  for (const Edge &E : Outer->list()) {
    if (!Around.contains(E.From) || !Around.contains(E.To))
      continue;
    isl::map Level = withDistance(E.Pairs, Around[E.From], Around[E.To], 0, 0);
    if (!provedEmpty(Level))
      List->push_back({E.From, E.To, Level});
  }
  return *List;
}

bool OpenEdges::join(const Stage &A, const Stage &B) {
  return any_of(list(), [&](const Edge &E) {
    return (A.has(E.From) && B.has(E.To)) || (B.has(E.From) && A.has(E.To));
  });
}

} // namespace pollyforward::sweeps
