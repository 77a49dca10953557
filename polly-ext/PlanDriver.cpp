//===- PlanDriver.cpp - The way of one plan -------------------------------===//

#include "polly-ext/PlanDriver.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Transform/Moves.h"

namespace pollyforward {

PlanDriver::PlanDriver(Model &M)
    : M(M), Original(M), Files(M), Given(Files.import()) {
  // A text that says how its loops run, and not that it is in vector lanes, has
  // the check of a search that looks for none.
  bool OwnThreads = Given && Given->has("threads") && !Given->has("teams");
  if (Given && !Given->has("vectors") &&
      (Given->has("jams") || Given->has("registers") ||
       (OwnThreads && M.Env->Threads)))
    M.Env->Vectors = false;
  M.Env->Teams &= !OwnThreads;
}

Outcome PlanDriver::judge(function_ref<Verdict()> Prove) {
  Verdict Answer = M.Log.timed("proof", Prove);
  ScopRecord &Record = M.Log.current();
  if (Record.ProofDetail.empty()) {
    Record.Proof = Answer.name();
    Record.ProofDetail = Answer.Why;
  }
  if (Answer.proved() || (Given && PlanFiles::trusted()))
    return {};
  bool Refuted = Answer.Answer == Verdict::Refuted;
  if (Given) {
    Given->File.fail(Given->lineOf(Answer.Culprit, Answer.Time),
                     (Refuted ? "refuted: " : "not proved: ") + Answer.Why);
    return Files.reject();
  }
  if (Refuted && options::Verify)
    M.S.getFunction().getContext().emitError(
        formatv("polly-forward-verify: the plan in function '{0}' is refuted: "
                "{1}",
                M.S.getFunction().getName(), Answer.Why)
            .str());
  return {Refuted ? Refusal::Refuted : Refusal::Unproved, Answer.Why};
}

/// A plan that the user gave is never dropped in silence.
Outcome PlanDriver::rejectIfGiven(const Outcome &Refused) {
  if (!Given)
    return Refused;
  Given->File.fail(Given->lineOf(nullptr),
                   "the plan cannot be used: " + textOf(Refused.Why));
  return Files.reject();
}

static bool ordersLoops(const ActionRecord &Action) {
  return is_contained({ActionKind::Interchange, ActionKind::Distribute,
                       ActionKind::SplitLoop, ActionKind::Tile,
                       ActionKind::Fuse, ActionKind::Skew, ActionKind::Reverse,
                       ActionKind::TimeTile},
                      Action.Kind);
}

Outcome PlanDriver::settleOrder() {
  Original.requireCheckOf(M);
  if (!Given)
    return {};
  Given->readOrder();
  if (Given->File.failed())
    return Files.reject();
  M.S.markAsOptimized();
  if (Given->has("order"))
    erase_if(M.Log.current().Actions, ordersLoops);
  SetVector<Loop *> Nests;
  for (ScopStmt &Stmt : M.S)
    if (depthOf(&Stmt) && !Stmt.isCopyStmt())
      Nests.insert(Stmt.getLoopForDimension(0));
  for (Loop *Nest : Nests)
    M.Log.record(ForwardingAction::onLoop(ActionKind::Import, Nest));
  // The rest of the text means nothing under an illegal order.
  return judge([&] { return proveOrder(M, Original); });
}

Outcome PlanDriver::finish() {
  Tree = M.Log.timed("ast", [&] { return LoopTree::build(M); });
  if (!Tree)
    return rejectIfGiven(Refusal::OverBudget);
  if (Outcome Moved = makeMoves(*Tree, Given); Moved.refused())
    return rejectIfGiven(Moved);
  Outcome Proof;
  if (!Given)
    Proof = judge([&] { return proveOrder(M, Original); });
  if (!Proof.refused())
    Proof = judge([&] { return proveCode(*Tree, Original); });
  if (!Proof.refused())
    Files.write(*Tree);
  return Proof;
}

} // namespace pollyforward
