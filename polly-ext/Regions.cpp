//===- Regions.cpp - Finding and modelling a function's SCoPs -------------===//
//
// Polly offers the largest regions that it can detect. Where one is too large
// or cannot be modelled, the regions inside it get their own chance.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Regions.h"
#include "polly-ext/Prepare/FlatIndices.h"
#include "polly-ext/Prepare/Survey.h"
#include "polly-ext/ScopDriver.h"
#include "polly-ext/Shapes/Shapes.h"
#include "polly-ext/Support/PollySettings.h"
#include "polly-ext/Verify/ModelFaults.h"
#include "polly/ScopBuilder.h"
#include "polly/ScopGraphPrinter.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/OptBisect.h"
#include "llvm/Support/SaveAndRestore.h"
#include <set>

namespace pollyforward {
namespace {

/// Polly's settings for detection and modelling. Calls that only set errno
/// look pure meanwhile and stand-in addresses are in place; the steps after see
/// the IR as it is.
class Modelling {
public:
  Modelling(const Pipeline &Steps, bool HoistLoads, ArrayRef<CallInst *> Calls,
            StandIns &Indices)
      : Indices(Indices) {
    Indices.swap();
    if (!Steps.Custom) {
      Settings.set(PollyProcessUnprofitable, true);
      Settings.setDefault("polly-allow-error-blocks", false);
    }
    if (HoistLoads && !options::given("polly-invariant-load-hoisting"))
      Settings.set(PollyInvariantLoadHoisting, true);
    if (Steps.runs(Step::Sizes))
      Settings.setDefault("polly-ignore-inbounds", true);
    for (CallInst *Call : Calls) {
      Hidden.emplace_back(Call, Call->getAttributes());
      Call->setDoesNotAccessMemory();
    }
  }
  Modelling(const Modelling &) = delete;
  Modelling &operator=(const Modelling &) = delete;
  ~Modelling() {
    Indices.swap();
    for (auto [Call, Attributes] : Hidden)
      Call->setAttributes(Attributes);
  }

private:
  PollySettings Settings;
  StandIns &Indices;
  SmallVector<std::pair<CallInst *, AttributeList>> Hidden;
};

/// One verdict for each loop nest of the source.
class Verdicts {
public:
  explicit Verdicts(LoopInfo &LI) {
    for (Loop *L : LI.getLoopsInPreorder())
      if (L->isOutermost())
        Nests[L].Loc = userLocation(L->getStartLoc());
  }

  /// \p Result is that of a SCoP in which \p L is an outermost loop.
  void note(Loop &L, Outcome Result);
  void finish(Journal &Log, function_ref<Outcome(Loop &)> Explain);

private:
  struct Entry {
    DebugLoc Loc;
    std::optional<Outcome> Whole;
    SetVector<std::string, std::vector<std::string>, std::set<std::string>>
        Parts;
  };
  MapVector<Loop *, Entry> Nests;
};

class RegionDriver {
public:
  RegionDriver(Function &F, FunctionAnalysisManager &FAM, const Pipeline &Steps,
               Journal &Log, SmallVectorImpl<Function *> &Outlined);
  bool run();

private:
  void showDetection();
  void visit(Region &R);
  std::optional<Outcome> attempt(Region &R, ArrayRef<Loop *> Loops);
  std::unique_ptr<Scop> build(Region &R, bool WholeBlocks);
  std::unique_ptr<Scop> model(Region &R, std::optional<Outcome> &WhyNot);
  bool mayReachErrno(Scop &S) const;

  Function &F;
  FunctionAnalysisManager &FAM;
  const Pipeline &Steps;
  Journal &Log;
  SmallVectorImpl<Function *> &Outlined;
  LoopInfo &LI;
  ScalarEvolution &SE;
  RegionInfo RI;
  ScopDetection Detection;
  SmallVector<CallInst *> MathCalls;
  StandIns Indices;
  Verdicts Nests;
  unsigned Modelled = 0;
  bool HoistLoads = false, Everything, Generated = false;
};

} // namespace

void Verdicts::note(Loop &L, Outcome Result) {
  Entry &Nest = Nests[L.getOutermostLoop()];
  DebugLoc Loc = userLocation(L.getStartLoc());
  if (L.isOutermost())
    Nest.Whole = std::move(Result);
  else if (!Result.refused())
    Nest.Parts.insert(formatv("in the loop at line {0}, {1}",
                              Loc ? Loc.getLine() : 0, Result.Detail));
}

void Verdicts::finish(Journal &Log, function_ref<Outcome(Loop &)> Explain) {
  if (!Log.listening())
    return;
  // Unswitching leaves copies of a nest; the one that we got furthest with
  // speaks for them.
  auto Rank = [](const Outcome &Result) {
    return std::tuple(!Result.refused(), Result.Why != Refusal::NothingToGain,
                      Result.Detail.size());
  };
  for (auto &[L, Nest] : Nests) {
    Outcome Result = Nest.Whole ? *Nest.Whole : Explain(*L);
    if (!Nest.Parts.empty())
      Result = {Refusal::None, join(Nest.Parts, "; ")};
    auto Same = find_if(Log.Nests, [&Loc = Nest.Loc](const NestVerdict &Known) {
      return Loc && Known.Loc && Loc.getLine() == Known.Loc.getLine() &&
             Loc.getCol() == Known.Loc.getCol() &&
             Loc->getFile() == Known.Loc->getFile();
    });
    if (Same == Log.Nests.end())
      Log.Nests.push_back({Nest.Loc, Result});
    else if (Rank(Result) > Rank(Same->Result))
      Same->Result = Result;
  }
}

RegionDriver::RegionDriver(Function &F, FunctionAnalysisManager &FAM,
                           const Pipeline &Steps, Journal &Log,
                           SmallVectorImpl<Function *> &Outlined)
    : F(F), FAM(FAM), Steps(Steps), Log(Log), Outlined(Outlined),
      LI(FAM.getResult<LoopAnalysis>(F)),
      SE(FAM.getResult<ScalarEvolutionAnalysis>(F)),
      RI(RegionInfoAnalysis().run(F, FAM)),
      Detection(FAM.getResult<DominatorTreeAnalysis>(F), SE, LI, RI,
                FAM.getResult<AAManager>(F),
                FAM.getResult<OptimizationRemarkEmitterAnalysis>(F)),
      Nests(LI),
      Everything(Steps.Custom || PollySettings::processUnprofitable()) {
  if (Steps.runs(Step::Recover)) {
    MathCalls = findMathCalls(F, LI, FAM.getResult<TargetLibraryAnalysis>(F));
    HoistLoads = wantsInvariantLoads(LI, SE);
    FunctionState State(F, FAM, Log);
    if (Steps.runs(Step::Sizes))
      Indices = respellFlatIndices(State);
  }
}

void RegionDriver::showDetection() {
  if (Steps.runs(PassPhase::PrintDetect)) {
    outs() << "Detected Scops in Function " << F.getName() << '\n';
    for (const Region *R : Detection)
      outs() << "Valid Region for Scop: " << R->getNameStr() << '\n';
    outs() << '\n';
  }
  if (Steps.runs(PassPhase::DotScops))
    printGraphForFunction(F, &Detection, "scops", false);
  if (Steps.runs(PassPhase::DotScopsOnly))
    printGraphForFunction(F, &Detection, "scopsonly", true);
  if (!F.getName().contains(ViewFilter) ||
      (!ViewAll && Detection.ValidRegions.empty()))
    return;
  if (Steps.runs(PassPhase::ViewScops))
    viewGraphForFunction(F, &Detection, "scops", false);
  if (Steps.runs(PassPhase::ViewScopsOnly))
    viewGraphForFunction(F, &Detection, "scopsonly", true);
}

std::unique_ptr<Scop> RegionDriver::build(Region &R, bool WholeBlocks) {
  Modelling Settings(Steps, HoistLoads, MathCalls, Indices);
  auto [Granularity, Blocks] =
      options::pollyChoice("polly-stmt-granularity", "bb");
  SaveAndRestore Coarse(Granularity, WholeBlocks ? Blocks : Granularity);
  // Detect it afresh: it may lie inside what was detected, or have changed
  // when code was generated next to it.
  Detection.ValidRegions.insert(&R);
  if (!Detection.isMaxRegionInScop(R, true))
    return nullptr;
  // We check for overlaps ourselves; Polly's groups are only for printing.
  SaveAndRestore Groups(PollyUseRuntimeAliasChecks,
                        PollyUseRuntimeAliasChecks &&
                            Steps.runs(PassPhase::PrintScopInfo));
  return ScopBuilder(&R, FAM.getResult<AssumptionAnalysis>(F),
                     FAM.getResult<AAManager>(F), F.getDataLayout(),
                     FAM.getResult<DominatorTreeAnalysis>(F), LI, Detection, SE,
                     FAM.getResult<OptimizationRemarkEmitterAnalysis>(F))
      .getScop();
}

/// The model does not know that the math calls write errno.
bool RegionDriver::mayReachErrno(Scop &S) const {
  if (none_of(MathCalls, [&](CallInst *Call) { return S.contains(Call); }))
    return false;
  return any_of(S.arrays(), [](const ScopArrayInfo *Array) {
    Value *Base = Array->getBasePtr();
    return Array->isArrayKind() && Array->getElementType()->isIntegerTy() &&
           Array->getElemSizeInBytes() <= 4 &&
           (!isIdentifiedObject(Base) ||
            (isa<GlobalVariable>(Base) &&
             cast<GlobalVariable>(Base)->isThreadLocal()));
  });
}

/// Null if there is no sound model. \p WhyNot stays unset for what is no SCoP.
std::unique_ptr<Scop> RegionDriver::model(Region &R,
                                          std::optional<Outcome> &WhyNot) {
  std::unique_ptr<Scop> S = build(R, false);
  if (S && !keepsAccessOrder(*S))
    S = build(R, true);
  if (!S) {
    if (!Detection.getDetectionContext(&R)->IsInvalid)
      WhyNot = Refusal::NeverValid;
  } else if (mayReachErrno(*S)) {
    WhyNot = {Refusal::OpaqueCall,
              "an array might be errno; -fno-math-errno would help"};
  } else if (!keepsAddresses(*S)) {
    WhyNot = {
        Refusal::UnsupportedCode,
        "a subscript reaches back from a row whose predecessor is skipped"};
  } else if (!Indices.restoreHoistedLoads(*S)) {
    WhyNot = {Refusal::UnsupportedCode,
              "a load with a flat index cannot be hoisted out of it"};
  }
  return WhyNot ? nullptr : std::move(S);
}

/// None if the region is no SCoP after all.
std::optional<Outcome> RegionDriver::attempt(Region &R,
                                             ArrayRef<Loop *> Loops) {
  if (!Everything && none_of(Loops, [&](Loop *Top) {
        return any_of(Top->getLoopsInPreorder(),
                      [&](Loop *L) { return isPromising(*L, SE); });
      }))
    return Outcome(Refusal::NothingToGain);
  if (Outcome Screened = screenRegion(R, LI, SE, !Steps.Custom);
      Screened.refused())
    return Screened;
  if (!Steps.Custom && ++Modelled > options::MaxScops)
    return Outcome(Refusal::OverLimit, formatv("its function exceeds -{0}={1}",
                                               options::MaxScops.ArgStr,
                                               options::MaxScops.getValue()));
  OptPassGate &Gate = F.getContext().getOptPassGate();
  if (Gate.isEnabled() &&
      !Gate.shouldRunPass("polly-forward-scop", "region (" + R.getNameStr() +
                                                    ") in function (" +
                                                    F.getName().str() + ")"))
    return Outcome(Refusal::Disabled);

  ScopRecord &Record = Log.beginScop(R);
  if (!Loops.empty())
    Record.Loc = userLocation(Loops.front()->getStartLoc());
  std::optional<Outcome> WhyNot;
  std::unique_ptr<Scop> S =
      Log.timed("model", [&] { return model(R, WhyNot); });
  if (!S) {
    Log.Scops.pop_back();
    return WhyNot;
  }
  if (Steps.runs(PassPhase::PrintScopInfo))
    outs() << "Printing analysis 'Polly - Create polyhedral description of "
              "Scops' for region: '"
           << R.getNameStr() << "' in function '" << F.getName() << "':\n"
           << *S;
  TargetTransformInfo &TTI = FAM.getResult<TargetIRAnalysis>(F);
  Model M(*S, Steps, Log, TTI,
          PollySettings::processUnprofitable() ||
              !Steps.runs(PassPhase::PruneUnprofitable));
  for (const ScopArrayInfo *Array : S->arrays())
    if (Array->isArrayKind() && Indices.Narrow.contains(Array->getBasePtr()))
      M.Narrow.push_back(Array);
  M.MayOverlap = findMayOverlap(*S, FAM.getResult<AAManager>(F));
  Record.Result = optimizeScop(M, RI, FAM.getResult<TargetLibraryAnalysis>(F),
                               TTI, Outlined);
  Generated |= !Record.Result.refused();
  return Record.Result;
}

void RegionDriver::visit(Region &R) {
  SmallVector<Loop *> Loops;
  for (BasicBlock *BB : R.blocks())
    if (Loop *L = LI.getLoopFor(BB);
        L && L->getHeader() == BB && R.contains(L) &&
        !(L->getParentLoop() && R.contains(L->getParentLoop())))
      Loops.push_back(L);
  if (Loops.empty() && !Steps.Custom)
    return;
  std::optional<Outcome> Result = attempt(R, Loops);
  if (Result)
    for (Loop *L : Loops) {
      if (!Result->refused())
        Result->Detail = summarize(Log.current(), L->getOutermostLoop());
      Nests.note(*L, *Result);
    }
  static constexpr Refusal Final[] = {Refusal::None, Refusal::NothingToGain,
                                      Refusal::NotFaster, Refusal::Disabled};
  if (Steps.Custom || (Result && is_contained(Final, Result->Why)))
    return;
  Detection.ValidRegions.remove(&R);
  for (Region *Child :
       map_to_vector(R, [](auto &Owned) { return Owned.get(); }))
    visit(*Child);
}

bool RegionDriver::run() {
  Log.timed("detect", [&] {
    Modelling Settings(Steps, HoistLoads, MathCalls, Indices);
    Detection.detect(F);
  });
  showDetection();
  // Explained now, while the regions are as detection saw them.
  DenseMap<Loop *, Outcome> Reasons;
  if (Log.listening())
    for (Loop *L : LI)
      Reasons[L] = explainNest(*L, SE, MathCalls, &Detection);
  if (Steps.runs(PassPhase::ScopInfo))
    for (const Region *R : to_vector(Detection.ValidRegions))
      visit(*const_cast<Region *>(R));
  Nests.finish(Log, [&](Loop &L) { return Reasons.lookup(&L); });
  return Generated;
}

bool hasCandidates(Function &F, FunctionAnalysisManager &FAM,
                   const Pipeline &Steps) {
  LoopInfo &LI = FAM.getResult<LoopAnalysis>(F);
  if (Steps.Custom || LI.empty())
    return Steps.Custom;
  ScalarEvolution &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  return PollySettings::processUnprofitable() ||
         any_of(LI.getLoopsInPreorder(),
                [&](Loop *L) { return isPromising(*L, SE); });
}

void explainNests(Function &F, FunctionAnalysisManager &FAM, Journal &Log) {
  if (!Log.listening())
    return;
  LoopInfo &LI = FAM.getResult<LoopAnalysis>(F);
  SmallVector<CallInst *> MathCalls =
      findMathCalls(F, LI, FAM.getResult<TargetLibraryAnalysis>(F));
  Verdicts(LI).finish(Log, [&](Loop &L) {
    return explainNest(L, FAM.getResult<ScalarEvolutionAnalysis>(F), MathCalls,
                       nullptr);
  });
}

bool optimizeRegions(Function &F, FunctionAnalysisManager &FAM,
                     const Pipeline &Steps, Journal &Log,
                     SmallVectorImpl<Function *> &Outlined) {
  return RegionDriver(F, FAM, Steps, Log, Outlined).run();
}

} // namespace pollyforward
