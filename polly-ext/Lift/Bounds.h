//===- Bounds.h - What holds over all runs of a block -----------*- C++ -*-===//
//
// isl gives the extremes of affine parts over a block's domain, as expressions
// in the parameters. Intervals combine them into bounds on any polynomial.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_LIFT_BOUNDS_H
#define POLLY_EXT_LIFT_BOUNDS_H

#include "polly-ext/Analysis/Model.h"
#include "polly-ext/Lift/Calculator.h"
#include "polly-ext/Lift/CleanNest.h"

namespace pollyforward {

/// A reading's polynomials as isl objects, over the model of its clean nest.
class Sets {
public:
  /// Gives the arrays of \p S their subscripts. Call it before any step.
  Sets(Scop &S, Reading &R, const Layout &Arrays, CleanNest &Nest);

  /// { [Counters] } in which the source's block \p BB may run; with \p Copy, in
  /// which that copy of an instruction of it may.
  isl::set domain(BasicBlock *BB, Instruction *Copy = nullptr) const;
  /// { [Counters] -> [P] }, for an affine \p P in \p BB.
  isl::pw_aff function(const Polynomial &P, BasicBlock *BB);
  /// { [Counters] } where the affine \p T holds.
  isl::set where(const Test &T, BasicBlock *BB);

  /// What a parameter stands for, and whether the model has it too.
  std::optional<std::pair<Polynomial, bool>> meaningOf(const isl::id &Id) const;

private:
  isl::set universe(BasicBlock *BB) const;
  isl::id nameFor(const Polynomial &Parameter);
  void addParameters(const Polynomial &P, ParameterSetTy &Into);
  void giveSubscripts(const LaidOutArray &Array, const Layout &Arrays);

  Scop &S;
  Reading &R;
  CleanNest &Nest;
  DenseMap<BasicBlock *, isl::set> Domains;
  std::map<Polynomial, isl::id> Names;
  DenseMap<isl_id *, std::pair<Polynomial, bool>> Meanings;
};

struct Interval {
  Number Least, Most;
};

/// Emits code that is right where the model's own check has passed.
class Bounds {
public:
  Bounds(IRBuilderBase &Builder, Model &M, Sets &Isl, Reading &R,
         CleanNest &Nest, ScalarEvolution &SourceSE);

  /// Whether \p Domain, { [Counters] }, has a point.
  Value *hasPoints(const isl::set &Domain);
  /// Means nothing if the domain has no points.
  Interval over(const Polynomial &P, BasicBlock *BB,
                Instruction *Copy = nullptr);
  /// Whether \p T holds whenever \p BB runs.
  Value *always(const Test &T, BasicBlock *BB);

  Calculator Compute;
  /// Whether the bounds of an affine polynomial must be values that it takes.
  bool Exactly = false;
  /// Set if something could not be bounded; the code is then useless.
  bool Failed = false;

private:
  Number evaluate(const isl::ast_expr &Expr);
  Interval extremes(const Polynomial &Affine, BasicBlock *BB,
                    Instruction *Copy);
  Interval overSymbol(unsigned Index, BasicBlock *BB, Instruction *Copy);
  Interval product(const Interval &A, const Interval &B);

  IRBuilderBase &Builder;
  Sets &Isl;
  Reading &R;
  ScalarEvolution &SourceSE;
  /// { : } What the model's check has shown.
  isl::set Context;
  std::map<std::tuple<isl_set *, Polynomial, bool>, Interval> Known;
  std::vector<std::pair<isl::set, Value *>> Inhabited;
};

} // namespace pollyforward

#endif
