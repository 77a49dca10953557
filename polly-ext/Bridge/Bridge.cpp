//===- Bridge.cpp - Every touch of a setting of Polly's that we change ----===//

#include "polly-ext/Bridge/Bridge.h"
#include "polly-ext/Support/PollySettings.h"
#include "polly/ScopBuilder.h"
#include "polly/ScopGraphPrinter.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"

namespace pollyforward {

UserSettings UserSettings::read() {
  PollySettings Unchanged;
  UserSettings User{PollyProcessUnprofitable,
                    PollyUseRuntimeAliasChecks &&
                        !options::pollyFlag("polly-ignore-aliasing"),
                    std::nullopt};
  if (options::given("polly-invariant-load-hoisting"))
    User.HoistsLoads = PollyInvariantLoadHoisting;
  return User;
}

class Modeller::Settings : public PollySettings {
public:
  explicit Settings(const Modeller &For) {
    if (!For.Steps.Custom) {
      set(PollyProcessUnprofitable, true);
      setDefault("polly-allow-error-blocks", false);
    }
    set(PollyInvariantLoadHoisting, For.HoistLoads);
    if (For.Steps.runs(Step::Sizes))
      setDefault("polly-ignore-inbounds", true);
    for (CallInst *Call : For.HiddenCalls) {
      Hidden.emplace_back(Call, Call->getAttributes());
      Call->setDoesNotAccessMemory();
    }
  }
  Settings(const Settings &) = delete;
  Settings &operator=(const Settings &) = delete;
  ~Settings() {
    for (auto [Call, Attributes] : Hidden)
      Call->setAttributes(Attributes);
  }

private:
  SmallVector<std::pair<CallInst *, AttributeList>> Hidden;
};

Modeller::Modeller(Function &F, FunctionAnalysisManager &FAM,
                   const Pipeline &Steps, bool HoistLoads)
    : Regions(RegionInfoAnalysis().run(F, FAM)),
      Detection(FAM.getResult<DominatorTreeAnalysis>(F),
                FAM.getResult<ScalarEvolutionAnalysis>(F),
                FAM.getResult<LoopAnalysis>(F), Regions,
                FAM.getResult<AAManager>(F),
                FAM.getResult<OptimizationRemarkEmitterAnalysis>(F)),
      F(F), FAM(FAM), Steps(Steps), HoistLoads(HoistLoads) {}

void Modeller::detect() {
  Settings Locked(*this);
  Detection.detect(F);
}

void Modeller::show() {
  PollyPassOptions Shown;
  bool Any = false;
  for (PassPhase Phase :
       enum_seq_inclusive(PassPhase::PrintDetect, PassPhase::ViewScopsOnly)) {
    Shown.setPhaseEnabled(Phase, Steps.runs(Phase));
    Any |= Steps.runs(Phase);
  }
  if (!Any)
    return;
  Shown.setPhaseEnabled(PassPhase::Detection);
  Settings Locked(*this);
  Shown.ViewAll = ViewAll;
  Shown.ViewFilter = ViewFilter;
  runPollyPass(F, FAM, Shown);
}

std::unique_ptr<Scop> Modeller::model(Region &R, bool WholeBlocks) {
  Settings Locked(*this);
  cl::Option &Granularity = options::pollyOption("polly-stmt-granularity");
  WholeBlocks &= !Granularity.getNumOccurrences();
  if (WholeBlocks)
    Granularity.addOccurrence(0, Granularity.ArgStr, "bb");
  scope_exit Restore([&] {
    if (WholeBlocks)
      Granularity.reset();
  });
  // Detect it afresh: it may lie inside what was detected, or have changed
  // when code was generated next to it.
  Detection.ValidRegions.insert(&R);
  if (!Detection.isMaxRegionInScop(R, true))
    return nullptr;
  // We check for overlaps ourselves; Polly's groups are only for printing.
  Locked.set(PollyUseRuntimeAliasChecks,
             PollyUseRuntimeAliasChecks &&
                 Steps.runs(PassPhase::PrintScopInfo));
  // Polly would apply an assumption also where it does not run, and read it as
  // if nothing in it wrapped around.
  AssumptionCache None(F);
  for (Value *Each : to_vector(None.assumptions()))
    if (Each)
      None.unregisterAssumption(cast<AssumeInst>(Each));
  return ScopBuilder(&R, None, FAM.getResult<AAManager>(F), F.getDataLayout(),
                     FAM.getResult<DominatorTreeAnalysis>(F),
                     FAM.getResult<LoopAnalysis>(F), Detection,
                     FAM.getResult<ScalarEvolutionAnalysis>(F),
                     FAM.getResult<OptimizationRemarkEmitterAnalysis>(F))
      .getScop();
}

} // namespace pollyforward
