//===- Remarks.cpp - The journal as optimisation remarks ------------------===//
//
// Each loop nest gets one passed or missed remark. Single actions and their
// refusals are analysis remarks.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Report/Journal.h"
#include "polly-ext/Report/RefusalText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include <map>
#include <set>

namespace pollyforward {

static bool actsOnLoop(ActionKind Kind) {
  return is_contained(
      {ActionKind::Interchange, ActionKind::Distribute, ActionKind::SplitLoop,
       ActionKind::Tile, ActionKind::Jam, ActionKind::Pack,
       ActionKind::Parallel, ActionKind::Fuse, ActionKind::Skew,
       ActionKind::Reverse, ActionKind::TimeTile, ActionKind::SplitCounter,
       ActionKind::Import, ActionKind::Vectorize, ActionKind::Roll},
      Kind);
}

static std::string subjectOf(const ActionRecord &Action) {
  if (actsOnLoop(Action.Kind))
    return Action.Loc ? formatv("loop at line {0}", Action.Loc.getLine()).str()
                      : "a loop";
  return Action.Subject.empty() ? "a value" : "'" + Action.Subject + "'";
}

static std::string sentence(const ActionRecord &Action) {
  std::string Text = subjectOf(Action);
  if (Action.Why == Refusal::None)
    return Text + " " + textOf(Action.Kind).str() +
           (Action.Detail.empty() ? "" : " " + Action.Detail);
  if (Action.Kind == ActionKind::Expand)
    Text += " stays a scalar";
  else if (Action.Kind == ActionKind::CannotForward)
    Text += " is not forwarded";
  else
    Text += " is not " + textOf(Action.Kind).str();
  return Text + ": " + textOf(Action.Why).str() +
         (Action.Detail.empty() ? "" : " " + Action.Detail);
}

std::string summarize(const ScopRecord &Record, const Loop *Nest) {
  // Single operands are left to the analysis remarks.
  std::map<ActionKind, SetVector<std::string, std::vector<std::string>,
                                 std::set<std::string>>>
      Parts;
  for (const ActionRecord &Action : Record.Actions)
    if (Action.Why == Refusal::None && Action.Nest == Nest &&
        Action.Kind >= ActionKind::ReloadPhi)
      Parts[Action.Kind].insert(actsOnLoop(Action.Kind) ? sentence(Action)
                                                        : subjectOf(Action));
  SmallVector<std::string> Clauses;
  Clauses.reserve(Parts.size());
  for (auto &[Kind, Subjects] : Parts)
    Clauses.push_back(join(Subjects, ", ") +
                      (actsOnLoop(Kind) ? "" : " " + textOf(Kind).str()));
  return Clauses.empty() ? "regenerated" : join(Clauses, "; ");
}

std::string describeRefusal(const Outcome &Result) {
  std::string Text = textOf(Result.Why).str();
  bool OfWholeNest = is_contained(
      {Refusal::OverBudget, Refusal::Disabled, Refusal::NothingToGain,
       Refusal::NotFaster, Refusal::OverLimit, Refusal::NoHeap, Refusal::Cold,
       Refusal::BadPlan, Refusal::Refuted, Refusal::Unproved},
      Result.Why);
  if (DebugLoc Cause = userLocation(Result.Loc);
      Cause && Cause.getLine() && !OfWholeNest)
    Text += formatv(" (line {0})", Cause.getLine());
  return Result.Detail.empty() ? Text : Text + "; " + Result.Detail;
}

static std::string verdictText(const Outcome &Result) {
  return Result.refused()
             ? "loop nest left as it is: " + describeRefusal(Result)
             : "loop nest optimised: " + Result.Detail;
}

void emitRemarks(const Journal &J, Function &F) {
  OptimizationRemarkEmitter ORE(&F);
  const BasicBlock *Entry = &F.getEntryBlock();
  for (const NestVerdict &Nest : J.Nests) {
    std::string Text = verdictText(Nest.Result);
    if (Nest.Result.refused())
      ORE.emit(OptimizationRemarkMissed(RemarkPass, nameOf(Nest.Result.Why),
                                        Nest.Loc, Entry)
               << Text);
    else
      ORE.emit(OptimizationRemark(RemarkPass, "Optimised", Nest.Loc, Entry)
               << Text);
  }

  // Copies of one source statement would repeat themselves.
  std::set<std::pair<const DILocation *, std::string>> Said;
  auto Explain = [&](const ScopRecord &Record) {
    for (const ActionRecord &Action : Record.Actions) {
      bool Refused = Action.Why != Refusal::None;
      std::string Text = sentence(Action);
      if (!Refused && Record.Result.refused())
        Text += " (in the model only: the nest is left as it is)";
      if ((Refused || !textOf(Action.Kind).empty()) &&
          Said.emplace(Action.Loc.get(), Text).second)
        ORE.emit(OptimizationRemarkAnalysis(RemarkPass,
                                            Refused ? nameOf(Action.Why)
                                                    : nameOf(Action.Kind),
                                            Action.Loc, Entry)
                 << Text);
    }
  };
  Explain(J.Preparation);
  for_each(J.Scops, Explain);
}

} // namespace pollyforward
