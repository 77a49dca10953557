//===- Trial.h - Asking the back end about a schedule -----------*- C++ -*-===//

#ifndef POLLY_EXT_SWEEPS_TRIAL_H
#define POLLY_EXT_SWEEPS_TRIAL_H

#include "polly-ext/Model/Environment.h"

namespace pollyforward::sweeps {

/// What the back end would make of the SCoP's present schedule.
struct Trial {
  explicit Trial(Model &M);

  double Cycles = INFINITY;
  /// Whether that would replace the original code,
  bool Gains = false;
  /// and from which sizes on.
  SmallVector<LeastProduct, 1> Worthwhile;
  /// A multiple of the lanes of each jammed loop.
  int64_t Lanes = 1;
};

/// Gives the SCoP \p Schedule, a legal one, if that beats the present one.
bool adoptIfFaster(Model &M, const isl::schedule &Schedule);

} // namespace pollyforward::sweeps

#endif
