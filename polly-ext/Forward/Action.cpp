//===- Action.cpp - One decision, as plain data ---------------------------===//

#include "polly-ext/Forward/Action.h"
#include "llvm/Support/DebugCounter.h"

namespace pollyforward {

StringRef nameOf(ActionKind Kind) {
#define X(Kind, Name, Text) Name,
  static constexpr StringLiteral Names[] = {POLLY_FORWARD_ACTIONS(X)};
#undef X
  return Names[static_cast<unsigned>(Kind)];
}

StringRef textOf(ActionKind Kind) {
#define X(Kind, Name, Text) Text,
  static constexpr StringLiteral Texts[] = {POLLY_FORWARD_ACTIONS(X)};
#undef X
  return Texts[static_cast<unsigned>(Kind)];
}

#define X(Kind, Name, Text) {"polly-forward-" Name, Text},
static DebugCounter::CounterInfo Counters[] = {POLLY_FORWARD_ACTIONS(X)};
#undef X

bool counterAllows(ActionKind Kind) {
  return DebugCounter::shouldExecute(Counters[static_cast<unsigned>(Kind)]);
}

ForwardingAction ForwardingAction::onLoop(ActionKind Kind, const Loop *L,
                                          std::string Detail) {
  ForwardingAction Action(Kind, nullptr);
  Action.OnLoop = L;
  Action.Detail = std::move(Detail);
  return Action;
}

void ForwardingAction::print(raw_ostream &OS, ModuleSlotTracker &Slots) const {
  OS << nameOf(Kind);
  if (Val && !Val->getType()->isVoidTy())
    Val->printAsOperand(OS << ' ', false, Slots);
  if (Target)
    OS << " in " << Target->getBaseName();
  if (refused()) {
    OS << ": " << nameOf(Why);
    return;
  }
  OS << ", cost " << Cost;
  for (auto [Index, Dependency] : enumerate(Dependencies))
    Dependency->printAsOperand(OS << (Index ? " " : ", after "), false, Slots);
  if (!Relation.is_null())
    OS << ", " << stringFromIslObj(Relation);
}

} // namespace pollyforward
