//===- Prover.cpp - What the parts of a proof share -----------------------===//

#include "polly-ext/Verify/Prover.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Support/Options.h"

namespace pollyforward {

/// No plan is emitted without a proof, so a small -polly-forward-max-ops spares
/// it this many isl operations.
constexpr unsigned long LeastBudget = 2'000'000;
/// What a question about a polyhedron is worth in isl operations.
constexpr unsigned long OperationsPerQuestion = 10;

static unsigned long budget() {
  unsigned long Allowed = options::stepBudget();
  return Allowed ? std::max(Allowed, LeastBudget) : ULONG_MAX;
}

StringRef Verdict::name() const {
  if (Answer == Proved)
    return "proved";
  return Answer == Refuted ? "refuted" : "unknown";
}

/// The facts must be complete before a budget begins.
static isl::ctx withFacts(Model &M) {
  for (ScopStmt &Stmt : M.S)
    M.facts(&Stmt);
  return M.S.getIslCtx();
}

Prover::Prover(Model &M) : M(M), Limit(withFacts(M), budget()) {}

bool Prover::open() const {
  return Result.Answer != Verdict::Refuted && !Limit.exceeded() &&
         Questions < budget() / OperationsPerQuestion;
}

Verdict Prover::finish() {
  if (!open())
    giveUp(nullptr, "the proof would exceed -polly-forward-max-ops");
  return Result;
}

void Prover::giveUp(const void *Culprit, const Twine &Why) {
  if (Result.proved())
    Result = {Verdict::Unknown, Why.str(), Culprit, {}};
}

void Prover::refute(const void *Culprit, const Twine &Fault) {
  if (open())
    Result = {Verdict::Refuted, Fault.str(), Culprit, {}};
}

bool Prover::forbid(const isl::set &Bad, const void *Culprit,
                    function_ref<std::string(const Point &)> Explain) {
  if (!open() || provedEmpty(Bad))
    return false;
  if (Valid.is_null())
    Valid = M.Check.intersect(M.S.getContext())
                .intersect(M.S.getAssumedContext())
                .subtract(M.S.getInvalidContext());
  isl::set Real = Bad.intersect_params(Valid).align_params(M.Params);
  if (provedEmpty(Real))
    return false;
  std::optional<Point> Example = smallPoint(Real);
  if (!Example) {
    if (open())
      giveUp(Culprit, "it can fail only beyond 64 bits");
    return false;
  }
  std::string Text = Explain(*Example);
  if (!Example->Params.empty())
    Text += " (when " + names().sizes(Example->Params) + ")";
  refute(Culprit, Text);
  return Result.Answer == Verdict::Refuted;
}

bool Prover::forbid(const Polyhedron &Bad, const void *Culprit,
                    function_ref<std::string(const Point &)> Explain) {
  ++Questions;
  if (!open() || Bad.provedEmpty() ||
      !forbid(Bad.toSet(M.Params), Culprit, Explain))
    return false;
  if (!Bad.isExact())
    Result = {Verdict::Unknown, "its constraints exceed 64 bits", Culprit, {}};
  return Bad.isExact();
}

void Prover::refute(const TreeNode &Statement, unsigned Access,
                    const void *Culprit, const Twine &Fault) {
  if (Access < Statement.Place.Facts->Accesses.size()) {
    const Trace &All = trace(Statement, Access);
    for (const Polyhedron &Case : All.Cases)
      forbid(Case, Culprit, [&](const Point &At) {
        return (describe(All.Layout, At) + Fault).str();
      });
  }
  refute(Culprit, names().statement(Statement.Place.Facts->Stmt) + Fault);
}

Pieces Prover::piecesOf(const isl::set &Set) {
  std::optional<Pieces> Found = Polyhedron::piecesOf(Set, M.Params);
  if (!Found && open())
    giveUp(nullptr, "it has an expression that is not affine");
  return Found.value_or(Pieces());
}

Trace Prover::trace(const Pieces &Instances, const AccessFacts &Access) {
  auto [Relation, New] = Relations.try_emplace(&Access);
  if (New)
    Relation->second = piecesOf(Access.MA->getLatestAccessRelation().wrap());
  unsigned Depth = depthOf(Access.MA->getStatement());
  Trace All{{&Access, 0}, {}};
  for (const Polyhedron &Instance : Instances)
    for (const Polyhedron &Element : Relation->second) {
      All.Layout.Places = Instance.dims() - Depth;
      Polyhedron Case = Instance * Element;
      Case.equate(All.Layout.Places, Instance.dims(), Depth);
      Case.forget(Instance.dims(), Depth);
      if (Relation->second.size() == 1 || !Case.provedEmpty())
        All.Cases.push_back(std::move(Case));
    }
  return All;
}

const Trace &Prover::trace(const TreeNode &Statement, unsigned Access) {
  if (auto Known = Traces.find({&Statement, Access}); Known != Traces.end())
    return Known->second;
  auto [Instances, New] = Placed.try_emplace(&Statement);
  if (New)
    Instances->second = piecesOf(Statement.Place.Instances.wrap());
  return Traces[{&Statement, Access}] =
             trace(Instances->second, Statement.Place.Facts->Accesses[Access]);
}

void Prover::forEachPair(const Trace &A, const Trace &B, PairVisitor Visit) {
  for (const Polyhedron &Left : A.Cases)
    for (const Polyhedron &Right : B.Cases) {
      ++Questions;
      if (!open())
        return;
      Polyhedron Pair = Left * Right;
      Visit(Pair, A.Layout, {B.Layout.Access, B.Layout.Places, Left.dims()});
    }
}

void Prover::forEachMeeting(const Trace &A, const Trace &B, unsigned Shared,
                            PairVisitor Visit) {
  if (A.Layout.Access->Array == B.Layout.Access->Array)
    forEachPair(A, B, [&](Polyhedron &Pair, const Runs &X, const Runs &Y) {
      Pair.equate(X.First, Y.First, Shared)
          .equate(X.element(), Y.element(), X.rank());
      if (!Pair.plainlyEmpty())
        Visit(Pair, X, Y);
    });
}

void Prover::forEachMeetingIn(
    const TreeNode &Loop,
    function_ref<void(const TreeNode &, const TreeNode &, Polyhedron &,
                      const Runs &, const Runs &)>
        Visit) {
  SmallVector<std::pair<const TreeNode *, unsigned>> All;
  for (const TreeNode *Statement : Loop.Statements)
    for (unsigned Access : distinctAccesses(*Statement->Place.Facts))
      All.emplace_back(Statement, Access);
  for (size_t Index = 0; Index < All.size(); ++Index)
    for (size_t Other = Index; Other < All.size(); ++Other) {
      const TreeNode &From = *All[Index].first, &To = *All[Other].first;
      const AccessFacts &A = From.Place.Facts->Accesses[All[Index].second];
      const AccessFacts &B = To.Place.Facts->Accesses[All[Other].second];
      if (A.Array != B.Array || (A.MA->isRead() && B.MA->isRead()))
        continue;
      forEachMeeting(trace(From, All[Index].second),
                     trace(To, All[Other].second), Loop.depth(),
                     [&](Polyhedron &Pair, const Runs &X, const Runs &Y) {
                       Polyhedron Copy = Pair;
                       Visit(From, To, Copy, X, Y);
                       if (Index != Other)
                         Visit(To, From, Pair, Y, X);
                     });
    }
}

const Names &Prover::names() { return Words ? *Words : Words.emplace(M); }

std::string Prover::describe(const Runs &Access, const Point &At) {
  ArrayRef<int64_t> Dims = At.Dims;
  ScopStmt *Stmt = Access.statement();
  return names().instance(Stmt, Dims.slice(Access.instance(), depthOf(Stmt)),
                          At.Params) +
         (Access.Access->MA->isRead() ? " reads " : " writes ") +
         names().element(Access.Access->Array,
                         Dims.slice(Access.element(), Access.rank()));
}

SmallVector<unsigned> distinctAccesses(const StatementFacts &Facts) {
  SmallVector<unsigned> Found;
  for (unsigned Index = 0; Index < Facts.Accesses.size(); ++Index) {
    const AccessFacts &Access = Facts.Accesses[Index];
    auto *Same = find_if(Found, [&](unsigned Known) {
      const AccessFacts &Other = Facts.Accesses[Known];
      return Other.Array == Access.Array &&
             Other.Subscripts == Access.Subscripts &&
             Other.MA->isReductionLike() == Access.MA->isReductionLike() &&
             isl_map_plain_is_equal(Other.Elements.get(),
                                    Access.Elements.get()) == isl_bool_true;
    });
    if (Same == Found.end())
      Found.push_back(Index);
    else if (Access.MA->isWrite())
      *Same = Index;
  }
  return Found;
}

bool commute(const Model &M, const AccessFacts &A, const AccessFacts &B) {
  ScopStmt *Stmt = A.MA->getStatement();
  return Stmt == B.MA->getStatement() &&
         M.Env->Reorderable.contains({Stmt, A.Array});
}

} // namespace pollyforward
