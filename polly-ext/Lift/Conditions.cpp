//===- Conditions.cpp - A reading's part of the run-time check ------------===//
//
// First the needs, under which the model's domains and subscripts are the
// source's. Then that different subscripts are different elements: within each
// written array, and between it and everything else that the nest reads.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Lift/Conditions.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Support/Options.h"

namespace pollyforward {

/// This is part of the model, so a small -polly-forward-max-ops spares it.
unsigned long Conditions::budget() {
  constexpr unsigned long Least = 2'000'000;
  return std::max(options::stepBudget(), Least);
}

void Conditions::require(
    std::string Text, std::function<Value *(IRBuilderBase &, Bounds &)> Emit) {
  auto Checked = [this, Emit = std::move(Emit)](IRBuilderBase &Builder) {
    Budget Limit(M.S.getIslCtx(), budget());
    Bounds Known(Builder, M, Isl, R, Nest, Source.SE);
    Value *Holds = Emit(Builder, Known);
    if (Limit.exceeded())
      Failure = Refusal::OverBudget;
    else if (Known.Failed)
      Failure = {Refusal::UnsupportedCode,
                 "a check or a subscript has no bounds that are known on entry",
                 R.Top->getStartLoc()};
    else if (Holds == Builder.getFalse() && !Failure.refused())
      Failure = Refusal::NeverValid;
    return Builder.CreateAnd(Holds, Known.Compute.wasExact());
  };
  M.Env->LateConditions.push_back({std::move(Text), Checked});
}

Value *Conditions::needsHold(IRBuilderBase &Builder, Bounds &Known,
                             bool Checks) {
  Value *All = Builder.getTrue();
  for (const Need &Each : R.Needs)
    if (Each.IsCheck == Checks)
      All = Builder.CreateAnd(Known.always(Each.Holds, Each.At), All);
  return All;
}

Outcome Conditions::add() {
  if (Outcome Why = checkRowsAreRead(); Why.refused())
    return Why;
  if (!R.Pinned.empty() &&
      none_of(Arrays.Arrays, std::mem_fn(&LaidOutArray::HasRows)))
    return {Refusal::MovingBase, "", R.Top->getStartLoc()};
  require("a counter or a subscript might have wrapped around",
          [this](IRBuilderBase &Builder, Bounds &Known) {
            return needsHold(Builder, Known, false);
          });
  require("one of its checks might have failed",
          [this](IRBuilderBase &Builder, Bounds &Known) {
            return needsHold(Builder, Known, true);
          });
  require("arrays or rows overlapped",
          [this](IRBuilderBase &Builder, Bounds &Known) {
            return areApart(Builder, Known);
          });
  return {};
}

} // namespace pollyforward
