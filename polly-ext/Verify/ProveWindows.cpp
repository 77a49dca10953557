//===- ProveWindows.cpp - Temporaries that keep only some rows ------------===//
//
// Take a loop around all the accesses whose iterations run strictly in turn.
// Rows may share a place if no value outlives one run of that loop, and if in
// one run the iterations that use one of them are over before the next begins.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Model/Environment.h"
#include "polly-ext/Verify/Prover.h"

namespace pollyforward {
namespace {

class WindowProof {
public:
  WindowProof(Prover &P, const LoopTree &Tree, const ScopArrayInfo *Array,
              int64_t Rows);
  void run();

private:
  struct Use {
    const TreeNode *Statement;
    unsigned Access;

    const AccessFacts &facts() const {
      return Statement->Place.Facts->Accesses[Access];
    }
  };

  /// Visits two uses of rows that share a place, the higher row's not after the
  /// lower's if \p Direction is 1 and not before it if -1.
  void forEachClash(unsigned Level, int Direction, Prover::PairVisitor Visit);
  bool isOneWay(unsigned Level);
  bool isWrittenFirst(unsigned Level) const;

  Prover &P;
  int64_t Rows;
  SmallVector<Use> Uses;
  /// One for each statement and row.
  SmallVector<Use> RowUses;
};

} // namespace

WindowProof::WindowProof(Prover &P, const LoopTree &Tree,
                         const ScopArrayInfo *Array, int64_t Rows)
    : P(P), Rows(Rows) {
  for (const TreeNode *Statement : Tree.Root->Statements)
    for (auto [Index, Access] : enumerate(Statement->Place.Facts->Accesses)) {
      if (Access.Array != Array)
        continue;
      const Use &New =
          Uses.emplace_back(Use{Statement, static_cast<unsigned>(Index)});
      if (none_of(RowUses, [&](const Use &Known) {
            const AccessFacts &A = Known.facts(), &B = New.facts();
            return Known.Statement == Statement && !A.Conditional &&
                   A.Subscripts && B.Subscripts &&
                   A.Subscripts->front() == B.Subscripts->front();
          }))
        RowUses.push_back(New);
    }
}

void WindowProof::forEachClash(unsigned Level, int Direction,
                               Prover::PairVisitor Visit) {
  Polyhedron Turns(isl_space_dim(P.M.Params.get(), isl_dim_param), 1);
  Turns.requireNonNegative(Affine::variable(0) - Affine::constant(1));
  for (const Use &Low : RowUses)
    for (const Use &High : RowUses)
      P.forEachPair(P.trace(*Low.Statement, Low.Access),
                    P.trace(*High.Statement, High.Access),
                    [&](Polyhedron &Pair, const Runs &X, const Runs &Y) {
                      Polyhedron Clash = Pair * Turns;
                      Clash.equate(X.First, Y.First, Level)
                          .requireZero(Y.subscript(0) - X.subscript(0) -
                                       Affine::variable(Pair.dims()) * Rows)
                          .requireNonNegative(
                              (X.place(Level) - Y.place(Level)) * Direction);
                      Visit(Clash, X, Y);
                    });
}

bool WindowProof::isOneWay(unsigned Level) {
  return any_of(ArrayRef{1, -1}, [&](int Direction) {
    bool Clear = true;
    forEachClash(
        Level, Direction, [&](Polyhedron &Clash, const Runs &, const Runs &) {
          Clear = Clear &&
                  (Clash.provedEmpty() || provedEmpty(Clash.toSet(P.M.Params)));
        });
    return Clear;
  });
}

/// Whether each read follows a sure write of its element in the same iteration
/// of the \p Level outer loops.
bool WindowProof::isWrittenFirst(unsigned Level) const {
  return all_of(Uses, [&](const Use &Read) {
    if (Read.facts().MA->isWrite())
      return true;
    // { Iteration[] -> Element[] } that no write is known to precede.
    isl::map Left = Read.Statement->Place.elements(Read.Access);
    for (const Use &Write : Uses) {
      if (!Write.facts().MA->isMustWrite() || Write.facts().Conditional)
        continue;
      const TreeNode &From = *Write.Statement, &To = *Read.Statement;
      // { Iteration[] -> Iteration[] }
      isl::map Pairs = sameOuter(
          From.Place.elements(Write.Access).apply_range(Left.reverse()), Level);
      if (provedEmpty(Pairs))
        continue;
      Pairs = lexBefore(
          Pairs, mismatch(From.Loops, To.Loops).first - From.Loops.begin(),
          std::pair(From.Number, Write.Access) <
              std::pair(To.Number, Read.Access));
      Left = isl::manage(
          isl_map_subtract_domain(Left.release(), Pairs.range().release()));
      if (provedEmpty(Left))
        return true;
    }
    return provedEmpty(Left);
  });
}

void WindowProof::run() {
  const void *Culprit = &P.M.Env->Windows;
  if (Uses.empty())
    return;
  if (any_of(Uses, [](const Use &Each) { return !Each.facts().Subscripts; }))
    return P.giveUp(Culprit, "a window needs affine subscripts");
  std::optional<unsigned> Deepest;
  for (const TreeNode *Loop : Uses.front().Statement->Loops) {
    if (Loop->Jam > 1 || Loop->Parallel || Loop->Innermost ||
        any_of(Uses, [&](const Use &Each) {
          return !is_contained(Each.Statement->Loops, Loop);
        }))
      break;
    if (!isOneWay(Loop->depth()))
      Deepest = Loop->depth();
    else if (isWrittenFirst(Loop->depth()))
      return;
  }
  if (Deepest)
    forEachClash(
        *Deepest, 1, [&](Polyhedron &Clash, const Runs &X, const Runs &Y) {
          P.forbid(Clash, Culprit, [&](const Point &At) {
            return P.describe(X, At) + ", and by then " + P.describe(Y, At) +
                   ", whose row has the same place in the window";
          });
        });
  P.refute(*Uses.back().Statement, Uses.back().Access, Culprit,
           ", and no serial loop keeps the rows of its window apart");
}

void proveWindows(Prover &P, const LoopTree &Tree) {
  for (auto [Array, Rows] : P.M.Env->Windows)
    if (Rows && !Tree.Regular)
      P.giveUp(&P.M.Env->Windows, "a window needs regular loops");
    else if (Rows)
      WindowProof(P, Tree, Array, Rows).run();
}

} // namespace pollyforward
