//===- Prover.h - What the parts of a proof share ---------------*- C++ -*-===//

#ifndef POLLY_EXT_VERIFY_PROVER_H
#define POLLY_EXT_VERIFY_PROVER_H

#include "isl-utils/Polyhedron.h"
#include "polly-ext/Plan/Names.h"
#include "polly-ext/Verify/Proof.h"

namespace pollyforward {

using Pieces = std::vector<Polyhedron>;

/// The runs of one access, among the coordinates of a set: from First on, the
/// Places that say when it runs, then the instance, then the element.
struct Runs {
  const AccessFacts *Access;
  unsigned Places, First = 0;

  ScopStmt *statement() const { return Access->MA->getStatement(); }
  Affine place(unsigned Dim) const { return Affine::variable(First + Dim); }
  unsigned instance() const { return First + Places; }
  unsigned element() const { return instance() + depthOf(statement()); }
  unsigned rank() const { return Access->Array->getNumberOfDimensions(); }
  Affine subscript(unsigned Dim) const {
    return Affine::variable(element() + Dim);
  }
};

/// All the runs of one access.
struct Trace {
  Runs Layout;
  Pieces Cases;
};

/// A statement of the tree and one of its lanes.
using LaneOf = std::pair<const TreeNode *, unsigned>;

class Prover {
public:
  explicit Prover(Model &M);

  /// Whether no obligation has been refuted, and there is budget for more.
  bool open() const;
  Verdict finish();

  /// The obligation that \p Bad has no point for sizes that pass the check.
  /// True if this refutes the plan.
  bool forbid(const Polyhedron &Bad, const void *Culprit,
              function_ref<std::string(const Point &)> Explain);
  bool forbid(const isl::set &Bad, const void *Culprit,
              function_ref<std::string(const Point &)> Explain);
  /// A fault that \p Statement shows whenever it runs, at \p Access.
  void refute(const TreeNode &Statement, unsigned Access, const void *Culprit,
              const Twine &Fault);
  /// A fault in the form of the plan.
  void refute(const void *Culprit, const Twine &Fault);
  void giveUp(const void *Culprit, const Twine &Why);

  Pieces piecesOf(const isl::set &Set);
  /// \p Instances, whose coordinates end with an instance of the access's
  /// statement, extended by the element.
  Trace trace(const Pieces &Instances, const AccessFacts &Access);
  /// The places are the counters of the loops around \p Statement.
  const Trace &trace(const TreeNode &Statement, unsigned Access);

  using PairVisitor =
      function_ref<void(Polyhedron &, const Runs &, const Runs &)>;
  /// Visits each case of a run of \p A beside one of \p B.
  void forEachPair(const Trace &A, const Trace &B, PairVisitor Visit);
  /// The same for runs that touch one element and agree in \p Shared places.
  void forEachMeeting(const Trace &A, const Trace &B, unsigned Shared,
                      PairVisitor Visit);
  /// The same for all accesses below \p Loop, one of them a write, in one run
  /// of it. Each pair comes both ways round.
  void
  forEachMeetingIn(const TreeNode &Loop,
                   function_ref<void(const TreeNode &, const TreeNode &,
                                     Polyhedron &, const Runs &, const Runs &)>
                       Visit);

  const Names &names();
  /// "S1 (line 7) at i = 2 reads A[1]"
  std::string describe(const Runs &Access, const Point &At);

  Model &M;
  Verdict Result;

private:
  Budget Limit;
  unsigned long Questions = 0;
  /// { : } where the new code runs. Computed on demand, like the names.
  isl::set Valid;
  std::optional<Names> Words;
  std::map<const TreeNode *, Pieces> Placed;
  std::map<std::pair<const TreeNode *, unsigned>, Trace> Traces;
  std::map<const AccessFacts *, Pieces> Relations;
};

/// One access of \p Facts for each set of elements that it touches, a write if
/// there is one.
SmallVector<unsigned> distinctAccesses(const StatementFacts &Facts);

/// Whether the two accesses only fold values into an element, in any order.
bool commute(const Model &M, const AccessFacts &A, const AccessFacts &B);

// ProveLanes.cpp
void proveNodes(Prover &P, const LoopTree &Tree);

// ProveRegisters.cpp
/// \p Loop is innermost, lies in \p Span, and runs \p Body in each iteration.
void proveRegisters(Prover &P, const PlanNode &Span, const PlanNode &Loop,
                    ArrayRef<Lane> Lanes, ArrayRef<LaneOf> Body);

// ProveVectors.cpp
void proveVectors(Prover &P, const LoopTree &Tree, const TreeNode &Top);

// ProveTeams.cpp
void proveTeam(Prover &P, const LoopTree &Tree, const TreeNode &Top);

// ProveBuffers.cpp
void proveBuffers(Prover &P, const LoopTree &Tree);

// ProveWindows.cpp
void proveWindows(Prover &P, const LoopTree &Tree);

} // namespace pollyforward

#endif
