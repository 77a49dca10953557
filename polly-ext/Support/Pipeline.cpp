//===- Pipeline.cpp - Which phases and steps run --------------------------===//

#include "polly-ext/Support/Pipeline.h"
#include "polly-ext/Support/Options.h"
#include <map>
#include <mutex>

namespace pollyforward {
namespace {

struct StepInfo {
  Step Id;
  StringLiteral Name;
  /// The phase of Polly that the step is part of.
  PassPhase Within;
  cl::opt<bool> Flag;
};

#define STEP(Id, Name, Within, Help)                                           \
  {Step::Id, Name, PassPhase::Within,                                          \
   cl::opt<bool>("polly-forward-" Name, cl::init(true), cl::desc(Help))}
StepInfo AllSteps[] = {
    STEP(Recover, "recover", Prepare, "Undo IR forms that hide a SCoP"),
    STEP(Tails, "tails", Prepare, "Merge equal branch tails"),
    STEP(Sizes, "sizes", ScopInfo, "Leave empty loops to the original code"),
    STEP(Shapes, "shapes", ScopInfo, "Recover the shapes of flattened arrays"),
    STEP(Phis, "phis", Optree, "Reload PHIs from array elements"),
    STEP(Homes, "homes", DeLICM, "Give scalars a home in memory"),
    STEP(Order, "order", Optimization, "Choose loop order and tiles"),
    STEP(Block, "block", Optimization, "Unroll and jam"),
    STEP(Registers, "registers", CodeGen, "Keep array elements in registers"),
    STEP(Cleanup, "cleanup", CodeGen, "Simplify the functions we changed"),
};
#undef STEP

struct PhaseFlag {
  StringLiteral Name;
  PassPhase Phase;
  /// Polly adds its passes for this flag even without -polly.
  bool StartsPolly = false;
};

constexpr PhaseFlag AddingFlags[] = {
    {"polly-print-detect", PassPhase::PrintDetect},
    {"polly-print-scops", PassPhase::PrintScopInfo},
    {"polly-print-deps", PassPhase::PrintDependences},
    {"polly-import", PassPhase::ImportJScop},
    {"polly-run-dce", PassPhase::DeadCodeElimination},
    {"polly-enable-mse", PassPhase::MaximumStaticExtension},
    {"polly-export", PassPhase::ExportJScop, true},
    {"polly-dot", PassPhase::DotScops, true},
    {"polly-dot-only", PassPhase::DotScopsOnly, true},
    {"polly-show", PassPhase::ViewScops, true},
    {"polly-show-only", PassPhase::ViewScopsOnly, true},
};

constexpr PhaseFlag RemovingFlags[] = {
    {"polly-enable-simplify", PassPhase::Simplify0},
    {"polly-enable-simplify", PassPhase::Simplify1},
    {"polly-enable-optree", PassPhase::Optree},
    {"polly-enable-delicm", PassPhase::DeLICM},
    {"polly-enable-prune-unprofitable", PassPhase::PruneUnprofitable},
};

/// What the user has said, before defaults are filled in.
struct Wishes {
  std::map<PassPhase, bool> Phases;
  std::map<Step, bool> Steps;
  bool DefaultOpts = false;
  bool End2End = false;
  PassPhase StopAfter = PassPhase::None;
};

} // namespace

/// Read once, since displaceStockPolly clears some of the flags.
static const std::map<PassPhase, bool> &phasesFromCommandLine() {
  static const std::map<PassPhase, bool> Phases = [] {
    std::map<PassPhase, bool> Found;
    for (const PhaseFlag &Flag : AddingFlags)
      if (options::pollyFlag(Flag.Name))
        Found[Flag.Phase] = true;
    for (const PhaseFlag &Flag : RemovingFlags)
      if (!options::pollyFlag(Flag.Name))
        Found[Flag.Phase] = false;
    if (options::chosen("polly-optimizer", "none"))
      Found[PassPhase::Optimization] = false;
    if (!options::chosen("polly-code-generation", "full")) {
      Found[PassPhase::AstGen] =
          options::chosen("polly-code-generation", "ast");
      Found[PassPhase::CodeGen] = false;
    }
    return Found;
  }();
  return Phases;
}

void displaceStockPolly() {
  static std::once_flag Once;
  std::call_once(Once, [] {
    phasesFromCommandLine();
    options::pollyFlag("polly") = false;
    for (const PhaseFlag &Flag : AddingFlags)
      if (Flag.StartsPolly)
        options::pollyFlag(Flag.Name) = false;
  });
}

static Error readParameter(StringRef Parameter, Wishes &W) {
  StringRef Name = Parameter;
  if (Name.consume_front("stopafter=")) {
    W.StopAfter = parsePhase(Name);
    if (W.StopAfter == PassPhase::None)
      return createStringError("unknown phase '" + Name + "' in stopafter");
    return Error::success();
  }
  bool On = !Name.consume_front("no-");
  const auto *Ours = find_if(
      AllSteps, [&](const StepInfo &Info) { return Info.Name == Name; });
  if (Ours != std::end(AllSteps))
    W.Steps[Ours->Id] = On;
  else if (Name == "default-opts")
    W.DefaultOpts = On;
  else if (Name == "end2end")
    W.End2End = On;
  else if (Name == "simplify")
    W.Phases[PassPhase::Simplify0] = W.Phases[PassPhase::Simplify1] = On;
  else if (PassPhase Phase = parsePhase(Name); Phase != PassPhase::None)
    W.Phases[Phase] = On;
  else
    return createStringError("unknown parameter '" + Parameter + "'");
  return Error::success();
}

static void enablePrerequisites(PassPhase Phase, PollyPassOptions &Phases) {
  if (Phase > PassPhase::Detection)
    Phases.setPhaseEnabled(PassPhase::Detection);
  if (Phase >= PassPhase::ScopInfo)
    Phases.setPhaseEnabled(PassPhase::ScopInfo);
  if (dependsOnDependenceInfo(Phase))
    Phases.setPhaseEnabled(PassPhase::Dependences);
  if (Phase == PassPhase::CodeGen)
    Phases.setPhaseEnabled(PassPhase::AstGen);
}

Expected<Pipeline> Pipeline::parse(StringRef Parameters, bool Custom) {
  Wishes W{phasesFromCommandLine(), {}, !Custom, !Custom};
  SmallVector<StringRef> Words;
  Parameters.split(Words, ';', -1, false);
  for (StringRef Word : Words)
    if (Error Failure = readParameter(Word, W))
      return Failure;

  Pipeline P;
  P.Custom = Custom;
  if (W.End2End)
    P.Phases.enableEnd2End();
  if (W.DefaultOpts)
    P.Phases.enableDefaultOpts();
  for (auto [Phase, On] : W.Phases)
    if (On)
      enablePrerequisites(Phase, P.Phases);
  for (auto [Id, On] : W.Steps)
    if (On)
      enablePrerequisites(AllSteps[static_cast<unsigned>(Id)].Within, P.Phases);
  for (auto [Phase, On] : W.Phases)
    P.Phases.setPhaseEnabled(Phase, On);
  if (W.StopAfter != PassPhase::None)
    P.Phases.disableAfter(W.StopAfter);
  if (Error Failure = P.Phases.checkConsistency())
    return Failure;

  for (const StepInfo &Info : AllSteps) {
    bool Default = (W.DefaultOpts || Info.Id == Step::Phis) && Info.Flag &&
                   P.runs(Info.Within) && Info.Id != Step::Cleanup;
    if (Info.Within == PassPhase::Optimization)
      Default &= !options::steersIslScheduler();
    auto Said = W.Steps.find(Info.Id);
    P.Steps[static_cast<unsigned>(Info.Id)] =
        Said == W.Steps.end() ? Default : Said->second && Info.Flag;
  }
  // Homes replace DeLICM, unless the user asks for it too.
  if (P.runs(Step::Homes) && !W.Phases.count(PassPhase::DeLICM) &&
      !options::pollyFlag("polly-print-delicm"))
    P.Phases.setPhaseEnabled(PassPhase::DeLICM, false);
  return P;
}

} // namespace pollyforward
