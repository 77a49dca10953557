//===- Stage.h - A schedule tree that is easy to edit -----------*- C++ -*-===//

#ifndef POLLY_EXT_SWEEPS_STAGE_H
#define POLLY_EXT_SWEEPS_STAGE_H

#include "polly-ext/Analysis/Model.h"

namespace pollyforward::sweeps {

/// For each statement, a function of its own counters.
using Row = MapVector<const StatementFacts *, Affine>;

/// A loop, or with no body some instances of one statement.
struct Stage {
  SmallVector<const StatementFacts *, 2> Statements;
  std::vector<Stage> Body;
  /// { Stmt[] }, if it is no loop.
  isl::set Instances;
  /// { Stmt[] -> [Iteration] }
  isl::union_pw_aff Counter;
  /// The same, unless the loop runs over tiles.
  std::optional<Row> Linear;
  isl_ast_loop_type Type = isl_ast_loop_atomic;

  bool isLoop() const { return !Body.empty(); }
  bool isInnermost() const {
    return isLoop() && none_of(Body, std::mem_fn(&Stage::isLoop));
  }
  bool has(const StatementFacts *Facts) const {
    return is_contained(Statements, Facts);
  }
  /// The source loop that it runs over, if any.
  Loop *origin() const;

  /// With just the statements that pass \p Test, of which it must have one.
  Stage only(function_ref<bool(const StatementFacts *)> Test) const;

  /// A loop over tiles of \p Size values of \p Position.
  static Stage loop(const Row &Position, int64_t Size, std::vector<Stage> Body);
  static Stage leaf(const StatementFacts *Facts, const isl::set &Instances);
};

/// The SCoP's schedule; empty if it has more than loops and sequences.
std::vector<Stage> readSchedule(Model &M);

isl::schedule toSchedule(ArrayRef<Stage> Stages);

/// Instances that touch one element, one of them writing, in the order of the
/// source.
struct Edge {
  const StatementFacts *From, *To;
  /// { From[] -> To[] }
  isl::map Pairs;
};

/// The dependences that the loops around some stages leave to them. They are
/// computed on first use, which must be under a Budget.
class OpenEdges {
public:
  explicit OpenEdges(Model &M) : M(M) {}
  /// Those of \p Outer that stay within one iteration of \p Around.
  OpenEdges(OpenEdges &Outer, Row Around)
      : M(Outer.M), Outer(&Outer), Around(std::move(Around)) {}

  ArrayRef<Edge> list();
  /// Whether any joins the two stages, either way.
  bool join(const Stage &A, const Stage &B);

private:
  Model &M;
  OpenEdges *Outer = nullptr;
  Row Around;
  std::optional<std::vector<Edge>> List;
};

} // namespace pollyforward::sweeps

#endif
