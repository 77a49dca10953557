//===- Driver.cpp - The way of one function -------------------------------===//

#include "polly-ext/Driver.h"
#include "polly-ext/CodeGen/CodeGen.h"
#include "polly-ext/CodeGen/Packs.h"
#include "polly-ext/CodeGen/Unswitch.h"
#include "polly-ext/CodeGen/Versions.h"
#include "polly-ext/Lift/Lift.h"
#include "polly-ext/Model/FixedCalls.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Plan/Files.h"
#include "polly-ext/Prepare/Addresses.h"
#include "polly-ext/Prepare/Draft.h"
#include "polly-ext/Prepare/Folds.h"
#include "polly-ext/Prepare/Latches.h"
#include "polly-ext/Prepare/Prepare.h"
#include "polly-ext/Regions.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Sweeps/Sweeps.h"
#include "polly/CodePreparation.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/LoopIdiomRecognize.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

namespace pollyforward {

PollyForwardPass::PollyForwardPass(
    Pipeline Steps, std::shared_ptr<Report> Shared,
    std::optional<FunctionPassManager> Canonicalize)
    : Steps(std::move(Steps)), OwnsReport(!Shared),
      Findings(Shared ? std::move(Shared) : std::make_shared<Report>()),
      Canonicalize(std::move(Canonicalize)) {}

bool PollyForwardPass::prepare(Function &F, FunctionAnalysisManager &FAM,
                               Journal &Log) {
  ExpandedCalls = false;
  bool Changed = Steps.runs(Step::Recover) && Steps.runs(Step::Order) &&
                 prepareSweeps(F, FAM, Log, ExpandedCalls);
  FunctionState State(F, FAM, Log);
  if (Steps.runs(Step::Recover)) {
    Changed |= recomputeAddresses(State);
    Changed |= splitAccesses(State, [&](Loop &L) {
      return liftsNests(Steps) && hasBorder(L, FAM, Log);
    });
    Changed |= separateFolds(State);
    ExpandedCalls |= expandMemoryCalls(State);
    Changed |= ExpandedCalls;
  }
  bool Merged = Steps.runs(Step::Tails) && mergeBranchTails(State);
  if (Changed || Merged)
    FAM.invalidate(F, PreservedAnalyses::none());
  // Arms that have become empty turn into selects.
  if (Merged)
    FAM.invalidate(F, SimplifyCFGPass().run(F, FAM));
  DominatorTree &DT = FAM.getResult<DominatorTreeAnalysis>(F);
  LoopInfo &LI = FAM.getResult<LoopAnalysis>(F);
  bool Joined = Steps.runs(Step::Recover) && joinLatches(DT, LI);
  if ((Steps.runs(PassPhase::Prepare) &&
       runCodePreparation(F, &DT, &LI, nullptr)) ||
      Joined) {
    PreservedAnalyses Kept;
    Kept.preserve<DominatorTreeAnalysis>().preserve<LoopAnalysis>();
    FAM.invalidate(F, Kept);
    Changed = true;
  }
  return Changed || Merged;
}

void PollyForwardPass::cleanUp(Function &F, FunctionAnalysisManager &FAM,
                               Journal &Log) {
  FunctionPassManager Values, Passes;
  Values.addPass(SROAPass(SROAOptions::ModifyCFG));
  Values.addPass(EarlyCSEPass(true));
  Values.run(F, FAM);
  hoistFixedCalls(F, FAM);
  FAM.invalidate(F, SimplifyCFGPass().run(F, FAM));

  turnBranchesIntoSelects(F, FAM, Log);
  packLanes(F, FAM, Log);
  Passes.addPass(InstCombinePass());
  LoopPassManager Hoist;
  Hoist.addPass(LICMPass(LICMOptions()));
  Hoist.addPass(UnswitchPass());
  Passes.addPass(createFunctionToLoopPassAdaptor(std::move(Hoist), true));
  // Calls that became loops for nothing become calls again.
  if (ExpandedCalls)
    Passes.addPass(createFunctionToLoopPassAdaptor(LoopIdiomRecognizePass()));
  Passes.addPass(SimplifyCFGPass());
  Passes.run(F, FAM);
}

static bool isValid(Function *F) {
  std::string Faults;
  raw_string_ostream OS(Faults);
  bool BrokenIR = verifyFunction(*F, &OS);
  if (BrokenIR &&
      (options::Verify || options::pollyFlag("polly-codegen-verify")))
    reportFatalInternalError("polly-forward-verify: invalid IR in function '" +
                             F->getName() + "': " + Faults);
  return !BrokenIR;
}

/// Takes back every success in \p Log.
static void retract(Journal &Log) {
  Outcome Invalid(Refusal::UnsupportedCode,
                  "the code generated for its function was invalid");
  for (NestVerdict &Nest : Log.Nests)
    if (!Nest.Result.refused())
      Nest.Result = Invalid;
  for (ScopRecord &Record : Log.Scops)
    if (!Record.Result.refused())
      Record.Result = Invalid;
}

bool PollyForwardPass::transform(Function &F, FunctionAnalysisManager &FAM,
                                 Journal &Log) {
  // Before canonicalisation, all that shows is whether there is a loop.
  if (admitFunction(F).refused() || !Draft::canCopy(F) ||
      (Canonicalize ? FAM.getResult<LoopAnalysis>(F).empty()
                    : !hasCandidates(F, FAM, Steps))) {
    explainNests(F, FAM, Log);
    return false;
  }
  SmallVector<Function *> Changed;
  Versions Apart;
  bool Valid = false;
  {
    Draft Work(F, FAM);
    Function &Copy = Work.function();
    if (Canonicalize) {
      Canonicalize->run(Copy, FAM);
      if (!hasCandidates(Copy, FAM, Steps)) {
        explainNests(Copy, FAM, Log);
        return false;
      }
    }
    bool Prepared =
        Log.timed("prepare", [&] { return prepare(Copy, FAM, Log); });
    bool Generated = Steps.runs(PassPhase::Detection) &&
                     optimizeRegions(Copy, FAM, Steps, Log, Changed);
    if (!Generated && !(Prepared && Steps.Custom))
      return false;
    // Invalid IR would be miscompiled in silence; the original is still whole.
    // No pass may run on it either, so it is checked before and after ours.
    auto AllValid = [&] { return isValid(&Copy) && all_of(Changed, isValid); };
    Valid = AllValid();
    // A pass that the user has placed may be where no function can be added.
    if (Valid && !OwnsReport && !Canonicalize) {
      Apart = separateVersions(
          Copy, F, count_if(Log.Scops, [](const ScopRecord &Record) {
            return !Record.Result.refused();
          }));
      FAM.invalidate(Copy, PreservedAnalyses::none());
      if (Apart.New)
        Changed.push_back(Apart.New);
    }
    if (Valid && Steps.runs(Step::Cleanup)) {
      Log.timed("cleanup", [&] {
        for (Function *Worker : Changed)
          cleanUp(*Worker, FAM, Log);
        cleanUp(Copy, FAM, Log);
      });
      Valid = AllValid();
    }
    if (Valid)
      Work.commit();
  }
  if (Apart.Old)
    Changed.push_back(Apart.Old);
  for (Function *Added : Changed)
    Added->addFnAttr(SeenAttribute);
  if (!Valid) {
    for (Function *Added : Changed) {
      FAM.clear(*Added, Added->getName());
      Added->dropAllReferences();
    }
    for (Function *Added : Changed)
      Added->eraseFromParent();
    retract(Log);
    return false;
  }
  return true;
}

PreservedAnalyses PollyForwardPass::run(Function &F,
                                        FunctionAnalysisManager &FAM) {
  if (F.hasOptNone() || F.hasFnAttribute(PollySkipFnAttr) ||
      F.hasFnAttribute(SeenAttribute))
    return PreservedAnalyses::all();
  Journal Log(F);
  bool Changed = transform(F, FAM, Log);
  reportUnusedPlans(F, Log);
  if (!Log.Nests.empty() || !Log.Scops.empty()) {
    emitRemarks(Log, F);
    Findings->add(Log, F);
  }
  if (OwnsReport)
    Findings->write(*F.getParent());
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

} // namespace pollyforward
