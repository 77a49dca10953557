//===- PlanDriver.h - The way of one plan -----------------------*- C++ -*-===//

#ifndef POLLY_EXT_PLANDRIVER_H
#define POLLY_EXT_PLANDRIVER_H

#include "polly-ext/Plan/Files.h"
#include "polly-ext/Verify/Proof.h"

namespace pollyforward {

/// Takes a SCoP from the start of scheduling to a plan that is proved.
class PlanDriver {
public:
  /// \p M is now what the plan must compute.
  explicit PlanDriver(Model &M);

  /// For a step that has made a new model, and answers for it.
  void restart() { Original = Meaning(M); }
  /// Once the SCoP has its schedule. The user's plan, if any, replaces it.
  Outcome settleOrder();
  /// Unless refused, sets Tree.
  Outcome finish();

  std::unique_ptr<LoopTree> Tree;

private:
  Outcome judge(function_ref<Verdict()> Prove);
  Outcome rejectIfGiven(const Outcome &Refused);

  Model &M;
  Meaning Original;
  PlanFiles Files;
  PlanReader *Given;
};

} // namespace pollyforward

#endif
