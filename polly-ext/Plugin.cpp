//===- Plugin.cpp - Registration with LLVM's pass builder -----------------===//
//
//   clang-22 -O3 -fpass-plugin=PollyForward.so
//   opt-22 -load-pass-plugin=PollyForward.so -passes='polly-forward<...>'
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/Finish.h"
#include "polly-ext/CodeGen/IdlePasses.h"
#include "polly-ext/Driver.h"
#include "polly-ext/Support/Options.h"
#include "polly/Canonicalization.h"
#include "polly/Support/DumpFunctionPass.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

namespace pollyforward {
namespace {

/// Ends our part of a default pipeline.
struct FinishPass : PassInfoMixin<FinishPass> {
  std::shared_ptr<Report> Findings;
  bool LinkFollows;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &MAM) const {
    Findings->write(M);
    if (!LinkFollows && finishNewCode(M, MAM))
      return PreservedAnalyses::none();
    if (LinkFollows)
      for (Function &F : M)
        if (!F.isDeclaration())
          F.addFnAttr(SeenAttribute);
    return PreservedAnalyses::all();
  }
  static StringRef name() { return "polly-forward-finish"; }
  static bool isRequired() { return true; }
};

/// What one PassBuilder's callbacks tell each other.
struct BuilderState {
  std::shared_ptr<Report> Findings = std::make_shared<Report>();
  bool RanEarly = false;
};

} // namespace

static Pipeline parseOrExit(StringRef Pass, StringRef Parameters, bool Custom) {
  Expected<Pipeline> Steps = Pipeline::parse(Parameters, Custom);
  if (!Steps)
    reportFatalUsageError(Pass + ": " + toString(Steps.takeError()));
  return *Steps;
}

static bool parsePass(StringRef Name, FunctionPassManager &FPM,
                      ArrayRef<PassBuilder::PipelineElement>) {
  for (StringRef Pass : {"polly-forward", "polly-forward-custom"}) {
    if (!PassBuilder::checkParametrizedPassName(Name, Pass))
      continue;
    Pipeline Steps = parseOrExit(Pass, Name.drop_front(Pass.size()).trim("<>"),
                                 Pass.ends_with("custom"));
    if (options::Enabled)
      FPM.addPass(PollyForwardPass(Steps));
    return true;
  }
  return false;
}

/// Whether we take Polly's place in a default pipeline at this level.
static bool takesOver(OptimizationLevel Level) {
  if (!options::Enabled)
    return false;
  displaceStockPolly();
  return Level.isOptimizingForSpeed();
}

static FunctionPassManager
defaultPasses(const BuilderState &State,
              std::optional<FunctionPassManager> Canonicalize = {}) {
  FunctionPassManager FPM;
  if (options::pollyFlag("polly-dump-before"))
    FPM.addPass(DumpFunctionPass("-before"));
  FPM.addPass(PollyForwardPass(parseOrExit("polly-forward", "cleanup", false),
                               State.Findings, std::move(Canonicalize)));
  if (options::pollyFlag("polly-dump-after"))
    FPM.addPass(DumpFunctionPass("-after"));
  return FPM;
}

static void registerCallbacks(PassBuilder &PB) {
  PB.registerPipelineParsingCallback(parsePass);
  if (PassInstrumentationCallbacks *Callbacks =
          PB.getPassInstrumentationCallbacks())
    registerIdlePasses(*Callbacks);
  auto State = std::make_shared<BuilderState>();
  // So that -print-pipeline-passes gives a pipeline that opt can read.
  PB.registerPipelineParsingCallback(
      [State](StringRef Name, ModulePassManager &MPM,
              ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == FinishPass::name())
          MPM.addPass(FinishPass{{}, State->Findings, false});
        return Name == FinishPass::name();
      });
  PB.registerPipelineStartEPCallback(
      [State](ModulePassManager &MPM, OptimizationLevel Level) {
        State->RanEarly =
            takesOver(Level) && options::chosen("polly-position", "early");
        if (State->RanEarly)
          MPM.addPass(createModuleToFunctionPassAdaptor(defaultPasses(
              *State, buildCanonicalicationPassesForNPM(MPM, Level))));
      });
  // A link-time pipeline has no start, so there both positions end up here.
  PB.registerVectorizerStartEPCallback(
      [State](FunctionPassManager &FPM, OptimizationLevel Level) {
        if (takesOver(Level) && !State->RanEarly)
          FPM.addPass(defaultPasses(*State));
      });
  // Before a ThinLTO link no vectoriser runs. We do, so that a link without
  // the plugin loses nothing; a link with it skips what we have seen.
  PB.registerOptimizerLastEPCallback([State](ModulePassManager &MPM,
                                             OptimizationLevel Level,
                                             ThinOrFullLTOPhase Phase) {
    if (!takesOver(Level))
      return;
    bool Thin = Phase == ThinOrFullLTOPhase::ThinLTOPreLink;
    if (Thin && !State->RanEarly)
      MPM.addPass(createModuleToFunctionPassAdaptor(defaultPasses(*State)));
    MPM.addPass(
        FinishPass{{},
                   State->Findings,
                   Thin || Phase == ThinOrFullLTOPhase::FullLTOPreLink});
  });
  PB.registerFullLinkTimeOptimizationLastEPCallback(
      [State](ModulePassManager &MPM, OptimizationLevel Level) {
        if (takesOver(Level))
          MPM.addPass(FinishPass{{}, State->Findings, false});
      });
}

} // namespace pollyforward

extern "C" LLVM_ATTRIBUTE_WEAK llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "PollyForward", POLLY_FORWARD_VERSION,
          pollyforward::registerCallbacks, nullptr};
}
