//===- Model.h - A SCoP, and what our steps know beside it ------*- C++ -*-===//

#ifndef POLLY_EXT_ANALYSIS_MODEL_H
#define POLLY_EXT_ANALYSIS_MODEL_H

#include "polly-ext/Analysis/Machine.h"
#include "polly-ext/Analysis/ProgramOrder.h"
#include "polly-ext/Analysis/StatementFacts.h"
#include "polly-ext/Report/Journal.h"
#include "polly-ext/Support/Pipeline.h"

namespace pollyforward {

using ArrayPair = std::pair<const ScopArrayInfo *, const ScopArrayInfo *>;

struct Environment;

class Model {
public:
  Model(Scop &S, const Pipeline &Steps, Journal &Log,
        const TargetTransformInfo &TTI, bool Forced);

  Scop &S;
  const Pipeline &Steps;
  Journal &Log;
  const Machine Target;
  /// Whether to generate code whatever the estimate says.
  const bool Forced;
  /// The space that numbers the parameters of every Affine.
  const isl::space Params;

  /// Private to the plugin; never null.
  std::shared_ptr<Environment> Env;

  /// { : } What the run-time check adds to Polly's assumptions.
  isl::set Check;
  /// { : } A simple superset of Check, which the statements' domains obey.
  isl::set Known;

  /// Arrays of ours. They have no storage until code is generated.
  SetVector<const ScopArrayInfo *> Scratch;
  /// Arrays whose model is right only for indices in [0, MaxNarrowIndex), and
  /// the largest first subscript of each, over the parameters.
  SmallVector<const ScopArrayInfo *> Narrow;
  SmallVector<isl::pw_aff> LastRows;
  /// What the run-time check must keep apart.
  std::vector<ArrayPair> MayOverlap;
  /// Arrays in which every modelled access is known not to trap.
  DenseSet<const ScopArrayInfo *> Dereferenceable;

  /// Whether the schedule has been replaced.
  bool Reordered = false;
  ProgramOrder order() const { return {S, !Reordered}; }

  /// What every element of the array that the program touches is aligned to.
  Align alignmentOf(const ScopArrayInfo *Array) const;

  /// Cached until forgetFacts. Call it outside any isl budget.
  const StatementFacts &facts(ScopStmt *Stmt);
  void forgetFacts() { Facts.clear(); }

private:
  DenseMap<const ScopArrayInfo *, Align> Alignments;
  DenseMap<ScopStmt *, std::unique_ptr<StatementFacts>> Facts;
};

} // namespace pollyforward

#endif
