//===- ProveOrder.cpp - A schedule against the original order -------------===//
//
// If each instance runs once, and each two accesses to an element keep their
// order unless both read, then every read sees the same write as before and
// every element ends with the same one.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Verify/Prover.h"

namespace pollyforward {
namespace {

/// The places of an access are its old time, and then its new one.
class OrderProof {
public:
  OrderProof(Prover &P, const isl::schedule &Old, const isl::schedule &New);
  void run();

private:
  Pieces instancesOf(ScopStmt &Stmt);
  void proveRunsOnce(const StatementFacts &Facts, const isl::map &Time);
  void proveKept(Polyhedron Pairs, const Runs &X, const Runs &Y);
  void proveStillBefore(Polyhedron Pairs, const Runs &X, const Runs &Y);
  void proveLastStaysLast(const Pieces &Instances, const AccessFacts &Write);

  Prover &P;
  /// { Stmt[] -> Time[] }
  isl::union_map OldTimes, NewTimes;
  /// { Stmt[] }
  isl::union_set Scheduled;
  unsigned OldDims, NewDims;
};

} // namespace

static unsigned rankOf(const isl::union_map &Times) {
  int Most = 0;
  Times.foreach_map([&](const isl::map &Time) {
    Most = std::max(Most, isl_map_dim(Time.get(), isl_dim_out));
    return isl::stat::ok();
  });
  return Most;
}

/// { Stmt[] -> Time[] }, filled up with zeros to \p Dims.
static isl::map timeOf(const isl::union_map &Times, const isl::space &Stmt,
                       unsigned Dims) {
  isl::map All = isl::map::empty(Stmt.map_from_domain_and_range(
      Stmt.params().set_from_params().add_dims(isl::dim::set, Dims)));
  Times.intersect_domain(Stmt).foreach_map([&](isl::map Time) {
    Time = isl::manage(
        isl_map_reset_tuple_id(Time.flatten_range().release(), isl_dim_out));
    for (int Dim = isl_map_dim(Time.get(), isl_dim_out);
         Dim >= 0 && Dim < static_cast<int>(Dims); ++Dim)
      Time = Time.add_dims(isl::dim::out, 1).fix_si(isl::dim::out, Dim, 0);
    All = All.unite(Time);
    return isl::stat::ok();
  });
  return All;
}

OrderProof::OrderProof(Prover &P, const isl::schedule &Old,
                       const isl::schedule &New)
    : P(P), OldTimes(Old.get_map()), NewTimes(New.get_map()),
      Scheduled(New.get_domain()), OldDims(rankOf(OldTimes)),
      NewDims(rankOf(NewTimes)) {}

void OrderProof::proveRunsOnce(const StatementFacts &Facts,
                               const isl::map &Time) {
  auto Forbid = [&](const isl::set &Instances, const char *Fault) {
    P.forbid(Instances, nullptr, [&](const Point &At) {
      return P.names().instance(Facts.Stmt, At.Dims, At.Params) + Fault;
    });
  };
  // A schedule tree makes functions, so only the domain of one can be wrong.
  isl::set Timed =
      Time.domain().intersect(Scheduled.extract_set(Facts.Domain.space()));
  if (!provedSubset(Facts.Domain, Timed))
    Forbid(Facts.Domain.subtract(Timed), " never runs");
  if (isl_map_plain_is_single_valued(Time.get()) == isl_bool_true)
    return;
  Pieces Cases = P.piecesOf(Time.intersect_domain(Facts.Domain).wrap());
  unsigned Depth = Facts.depth();
  for (const Polyhedron &First : Cases)
    for (const Polyhedron &Second : Cases) {
      Polyhedron Both = First * Second;
      Both.equate(0, First.dims(), Depth);
      for (unsigned Dim = Depth; Dim < First.dims(); ++Dim) {
        P.forbid(Both.whereLess(Affine::variable(Dim),
                                Affine::variable(First.dims() + Dim)),
                 nullptr, [&](const Point &At) {
                   return P.names().instance(Facts.Stmt, At.Dims, At.Params) +
                          " runs twice";
                 });
        Both.equate(Dim, First.dims() + Dim);
      }
    }
}

/// { [OldTime, NewTime, Stmt] }
Pieces OrderProof::instancesOf(ScopStmt &Stmt) {
  const StatementFacts &Facts = P.M.facts(&Stmt);
  isl::map New = timeOf(NewTimes, Facts.Domain.space(), NewDims);
  proveRunsOnce(Facts, New);
  Pieces Result = P.piecesOf(Facts.Domain);
  for (const isl::map &Time :
       {New, timeOf(OldTimes, Facts.Domain.space(), OldDims)}) {
    Pieces Timed, Cases = P.piecesOf(Time.wrap());
    for (const Polyhedron &Case : Cases)
      for (const Polyhedron &Known : Result) {
        Polyhedron Both = Case * Known;
        Both.equate(0, Both.dims() - Facts.depth(), Facts.depth());
        Both.forget(0, Facts.depth());
        if (Cases.size() == 1 || !Both.provedEmpty())
          Timed.push_back(std::move(Both));
      }
    Result = std::move(Timed);
  }
  return Result;
}

/// In \p Pairs, X ran before Y.
void OrderProof::proveStillBefore(Polyhedron Pairs, const Runs &X,
                                  const Runs &Y) {
  SmallVector<int64_t> Time;
  auto Forbid = [&](const Polyhedron &Bad, unsigned End, const char *When) {
    if (P.forbid(Bad, nullptr, [&](const Point &At) {
          Time.assign(&At.Dims[Y.First] + OldDims, &At.Dims[Y.First] + End);
          return P.describe(Y, At) + When + P.describe(X, At) +
                 ", but the source has them the other way round";
        }))
      P.Result.Time = Time;
  };
  for (unsigned Dim = OldDims; Dim < X.Places && !Pairs.plainlyEmpty(); ++Dim) {
    Forbid(Pairs.whereLess(Y.place(Dim), X.place(Dim)), Dim + 1, " before ");
    Pairs.equate(X.First + Dim, Y.First + Dim);
  }
  Forbid(Pairs, X.Places, " no later than ");
}

void OrderProof::proveKept(Polyhedron Pairs, const Runs &X, const Runs &Y) {
  for (unsigned Dim = 0; Dim < OldDims && !Pairs.plainlyEmpty(); ++Dim) {
    if (Polyhedron Before = Pairs.whereLess(X.place(Dim), Y.place(Dim));
        !Before.provedEmpty())
      proveStillBefore(std::move(Before), X, Y);
    Pairs.equate(X.First + Dim, Y.First + Dim);
  }
}

/// Of a scalar that only later code reads, only the last write matters.
void OrderProof::proveLastStaysLast(const Pieces &Instances,
                                    const AccessFacts &Write) {
  const StatementFacts &Facts = P.M.facts(Write.MA->getStatement());
  // { Stmt[] -> Time[] }
  isl::map Time = timeOf(OldTimes, Facts.Domain.space(), OldDims)
                      .intersect_domain(Facts.Domain);
  Pieces Last;
  for (const Polyhedron &Case : P.piecesOf(Time.range().lexmax()))
    for (const Polyhedron &Known : Instances) {
      Last.push_back((Case * Known).equate(0, OldDims, OldDims));
      Last.back().forget(0, OldDims);
    }
  P.forEachMeeting(P.trace(Instances, Write), P.trace(Last, Write), 0,
                   [&](Polyhedron &Pairs, const Runs &X, const Runs &Y) {
                     proveKept(Pairs, X, Y);
                   });
}

void OrderProof::run() {
  DenseMap<const ScopArrayInfo *, unsigned> Uses;
  DenseSet<const ScopArrayInfo *> Written;
  for (ScopStmt &Stmt : P.M.S)
    for (MemoryAccess *MA : Stmt) {
      ++Uses[MA->getLatestScopArrayInfo()];
      if (MA->isWrite())
        Written.insert(MA->getLatestScopArrayInfo());
    }
  MapVector<const ScopArrayInfo *, std::vector<Trace>> Traces;
  for (ScopStmt &Stmt : P.M.S) {
    const StatementFacts &Facts = P.M.facts(&Stmt);
    Pieces Instances = instancesOf(Stmt);
    for (unsigned Index : distinctAccesses(Facts)) {
      const AccessFacts &Access = Facts.Accesses[Index];
      if (!Written.contains(Access.Array))
        continue;
      if (!Access.Array->isArrayKind() && Uses[Access.Array] == 1 &&
          Access.MA->isMustWrite() && !Access.Conditional)
        proveLastStaysLast(Instances, Access);
      else
        Traces[Access.Array].push_back(P.trace(Instances, Access));
    }
  }
  for (auto &[Array, All] : Traces)
    for (const Trace &A : All)
      for (const Trace &B : make_range(&A, &std::as_const(All).back() + 1)) {
        MemoryAccess *First = A.Layout.Access->MA,
                     *Second = B.Layout.Access->MA;
        // Polly marks a reduction only if its flags allow any order.
        bool Reduces = First->getStatement() == Second->getStatement() &&
                       First->isReductionLike() && Second->isReductionLike();
        if ((First->isRead() && Second->isRead()) || Reduces ||
            commute(P.M, *A.Layout.Access, *B.Layout.Access))
          continue;
        P.forEachMeeting(A, B, 0,
                         [&](Polyhedron &Pairs, const Runs &X, const Runs &Y) {
                           proveKept(Pairs, X, Y);
                           if (&A != &B)
                             proveKept(Pairs, Y, X);
                         });
      }
}

Verdict proveOrder(Model &M, const Meaning &Original) {
  Prover P(M);
  OrderProof(P, Original.Order, M.S.getScheduleTree()).run();
  return P.finish();
}

} // namespace pollyforward
