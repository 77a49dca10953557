//===- Lift.h - Nests that Polly cannot model as spelled --------*- C++ -*-===//
//
// The nest is read as polynomials, under conditions that are tested on entry.
// From that reading a clean nest is built, modelled and optimised like any
// other. The source's own nest stays, for when a condition fails.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_LIFT_LIFT_H
#define POLLY_EXT_LIFT_LIFT_H

#include "polly-ext/Lift/Layout.h"
#include "polly-ext/Support/Pipeline.h"

namespace pollyforward {

/// Valid until the function changes.
class Lift {
public:
  /// Reads the nest, which is cheap and changes nothing.
  Lift(Loop &Top, FunctionAnalysisManager &FAM, Journal &Log,
       bool MayGuess = true);

  /// Why the nest cannot be lifted.
  Outcome Obstacle;
  /// Whether Polly would do badly, or nothing, with the nest as it is spelled.
  bool isUnusual() const;
  /// Whether a stride was guessed, so that a version without the guess is due.
  bool hasGuessed() const { return Read.Guessed; }
  bool splitsBorder() const {
    return any_of(Arrays.Stretches, [](const Stretch &Each) {
      return Each.Interior.has_value();
    });
  }
  /// Whether its accesses leave anything to improve.
  bool mayGain();
  /// What its model is expected to cost, in the units of modellingCost.
  unsigned cost() const;

  /// Unless the outcome is a refusal, the function changes and all its analyses
  /// are invalidated. The outcome's detail then says what was done.
  Outcome run(const Pipeline &Steps, SmallVectorImpl<Function *> &Outlined);

private:
  bool isSlowedBySpelling() const;

  FunctionAnalysisManager &FAM;
  FunctionState State;
  const TargetLibraryInfo &TLI;
  Reading Read;
  Layout Arrays;
};

/// Whether lifting a nest around \p L would split an interior from its border.
bool hasBorder(Loop &L, FunctionAnalysisManager &FAM, Journal &Log);

/// Whether lifting is part of \p Steps.
bool liftsNests(const Pipeline &Steps);

} // namespace pollyforward

#endif
