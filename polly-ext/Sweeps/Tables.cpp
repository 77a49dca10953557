//===- Tables.cpp - From diagonals to rows --------------------------------===//
//
// An interval table is filled by rising span, so that each cell finds its parts
// done. The row and the column of a cell are just as good a pair of counters,
// each running up or down, and they follow the memory. Any change of basis is
// sound; the search for a loop order takes only loops that keep the
// dependences.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Sweeps/Tables.h"
#include "polly-ext/Order/Nest.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Sweeps/Stage.h"
#include "polly-ext/Sweeps/Trial.h"

namespace pollyforward::sweeps {
namespace {

/// Two loops, one in the other, whose inner one walks a diagonal of a table.
struct Diagonal {
  ScopStmt *Writer;
  /// The level of the outer one.
  unsigned Dim;
  Affine Row, Column;

  int64_t determinant() const {
    return (Row.dim(Dim) * Column.dim(Dim + 1)) -
           (Row.dim(Dim + 1) * Column.dim(Dim));
  }
};

} // namespace

static std::optional<Diagonal> findDiagonal(Model &M) {
  for (ScopStmt &Stmt : M.S)
    for (const AccessFacts &Access : M.facts(&Stmt).Accesses) {
      if (!Access.MA->isWrite() || M.Scratch.contains(Access.Array) ||
          !Access.Subscripts || Access.Subscripts->size() < 2)
        continue;
      const Affine &Row = Access.Subscripts->end()[-2];
      const Affine &Column = Access.Subscripts->back();
      if (Row.lastDim() < 1 || Row.lastDim() != Column.lastDim())
        continue;
      Diagonal Found{&Stmt, static_cast<unsigned>(Row.lastDim() - 1), Row,
                     Column};
      if (std::abs(Found.determinant()) == 1)
        return Found;
    }
  return std::nullopt;
}

/// Gives \p A the row and the column of \p Walk as two of its coordinates.
static void rebase(Actor &A, const Diagonal &Walk) {
  unsigned Dim = Walk.Dim;
  A.Coordinates[Dim] = Walk.Row;
  A.Coordinates[Dim + 1] = Walk.Column;
  // Each coordinate, less the part that the outer counters give.
  auto Own = [&](unsigned At) {
    Affine Rest = A.Coordinates[At];
    Rest.Dims.resize(Dim);
    return Affine::variable(At) - Rest.substitute(A.Counters);
  };
  Affine Row = Own(Dim), Column = Own(Dim + 1);
  int64_t Sign = Walk.determinant();
  A.Counters[Dim] =
      (Row * Walk.Column.dim(Dim + 1) - Column * Walk.Row.dim(Dim + 1)) * Sign;
  A.Counters[Dim + 1] =
      (Column * Walk.Row.dim(Dim) - Row * Walk.Column.dim(Dim)) * Sign;
  for (unsigned At = Dim + 2; At < A.depth(); ++At)
    A.Counters[At] =
        Affine::variable(At) -
        (A.Coordinates[At] - Affine::variable(At)).substitute(A.Counters);
  assert(all_of(seq(A.depth()),
                [&](unsigned At) {
                  return A.Coordinates[At].substitute(A.Counters) ==
                         Affine::variable(At);
                }) &&
         "the counters must be the inverse of the coordinates");
}

static std::vector<Stage> toStages(ArrayRef<Nest> Nests,
                                   ArrayRef<Actor> Actors) {
  std::vector<Stage> Result;
  for (const Nest &Each : Nests) {
    const StatementFacts *First = Actors[Each.Members.front().Actor].Facts;
    if (!Each.isLoop()) {
      Result.push_back(Stage::leaf(First, First->Domain));
      continue;
    }
    Row Position;
    for (const Member &Inside : Each.Members) {
      const Actor &A = Actors[Inside.Actor];
      Position[A.Facts] = A.Coordinates[Inside.Dims.back()];
    }
    Result.push_back(Stage::loop(Position, 1, toStages(Each.Body, Actors)));
  }
  return Result;
}

RowOrder::RowOrder(Model &M) : M(M), Journaled(M.Log.current().Actions.size()) {
  std::optional<Diagonal> Walk = findDiagonal(M);
  if (!Walk)
    return;
  ProgramOrder Order = M.order();
  for (ScopStmt *Stmt : Order.statements()) {
    M.facts(Stmt);
    // What runs once for each diagonal has no row.
    if (commonLoops(Stmt, Walk->Writer) == Walk->Dim + 1)
      return;
  }
  Loop *Outer = Walk->Writer->getLoopForDimension(Walk->Dim);
  Loop *Inner = Walk->Writer->getLoopForDimension(Walk->Dim + 1);
  Budget Limit(M.S.getIslCtx(), options::stepBudget());
  const std::vector<Actor> Plain = findActors(M, Order);
  std::vector<Actor> Actors = Plain;
  DependenceSet Dependences(Actors, Order);
  for (auto [Down, Across] : {std::pair{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
    Diagonal Signed{Walk->Writer, Walk->Dim, Walk->Row * Down,
                    Walk->Column * Across};
    for (auto [A, Original] : zip(Actors, Plain))
      if (commonLoops(A.Facts->Stmt, Walk->Writer) > Walk->Dim)
        rebase(A = Original, Signed);
    std::vector<Nest> Nests;
    if (!Limit.exceeded())
      Nests = searchLoopOrder(M, Actors, Dependences);
    if (Nests.empty())
      continue;
    Schedule = toSchedule(toStages(Nests, Actors));
    Actions.push_back(ForwardingAction::onLoop(ActionKind::Skew, Outer,
                                               "from diagonals to rows"));
    if (Down < 0 || Across < 0)
      Actions.push_back(ForwardingAction::onLoop(ActionKind::Reverse, Inner));
    break;
  }
  if (Limit.exceeded())
    Schedule = {};
  if (!Schedule.is_null())
    return;
  auto Refused = ForwardingAction::onLoop(ActionKind::Skew, Outer);
  Refused.Why = Limit.exceeded() ? Refusal::OverBudget : Refusal::Dependence;
  M.Log.record(Refused);
}

bool RowOrder::replaceIfFaster() {
  if (Schedule.is_null() || !all_of(Actions, [](const ForwardingAction &Each) {
        return counterAllows(Each.Kind);
      }))
    return false;
  if (!adoptIfFaster(M, Schedule))
    return false;
  M.Log.current().Actions.resize(Journaled);
  for (const ForwardingAction &Each : Actions)
    M.Log.record(Each);
  return true;
}

} // namespace pollyforward::sweeps
