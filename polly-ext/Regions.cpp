//===- Regions.cpp - Finding and modelling a function's SCoPs -------------===//
//
// Polly offers the largest regions that it can detect. Where one is too large
// or cannot be modelled, the regions inside it get their own chance.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Regions.h"
#include "polly-ext/Bridge/Bridge.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Model/Trust.h"
#include "polly-ext/Prepare/FlatIndices.h"
#include "polly-ext/Prepare/Survey.h"
#include "polly-ext/ScopDriver.h"
#include "polly-ext/Shapes/Shapes.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Verify/ModelFaults.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/IR/OptBisect.h"
#include <set>

namespace pollyforward {
namespace {

/// While it lives, calls that only set errno look pure and stand-in addresses
/// are in place. The steps after modelling see the IR as it is.
class Disguise {
public:
  Disguise(ArrayRef<CallInst *> Calls, StandIns &Indices) : Indices(Indices) {
    Indices.swap();
    for (CallInst *Call : Calls) {
      Hidden.emplace_back(Call, Call->getAttributes());
      Call->setDoesNotAccessMemory();
    }
  }
  Disguise(const Disguise &) = delete;
  Disguise &operator=(const Disguise &) = delete;
  ~Disguise() {
    Indices.swap();
    for (auto [Call, Attributes] : Hidden)
      Call->setAttributes(Attributes);
  }

private:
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
  void visit(Region &R);
  std::optional<Outcome> attempt(Region &R, ArrayRef<Loop *> Loops);
  std::unique_ptr<Scop> build(Region &R, bool WholeBlocks);
  std::unique_ptr<Scop> model(Region &R, std::optional<Outcome> &WhyNot);

  Function &F;
  FunctionAnalysisManager &FAM;
  const Pipeline &Steps;
  Journal &Log;
  SmallVectorImpl<Function *> &Outlined;
  LoopInfo &LI;
  ScalarEvolution &SE;
  const TargetLibraryInfo &TLI;
  const UserSettings User = UserSettings::read();
  Modeller Polly;
  ScopDetection &Detection = Polly.Detection;
  SmallVector<CallInst *> MathCalls;
  StandIns Indices;
  Verdicts Nests;
  unsigned Modelled = 0;
  bool Everything, Generated = false;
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
      TLI(FAM.getResult<TargetLibraryAnalysis>(F)),
      // Polly hoists a load that cannot trap even where it would not have run.
      Polly(F, FAM, Steps,
            !watchesLoads(F) &&
                User.HoistsLoads.value_or(Steps.runs(Step::Recover) &&
                                          wantsInvariantLoads(LI, SE))),
      Nests(LI), Everything(Steps.Custom || User.ProcessUnprofitable) {
  if (Steps.runs(Step::Recover)) {
    MathCalls = findMathCalls(F, LI, TLI);
    FunctionState State(F, FAM, Log);
    if (Steps.runs(Step::Sizes))
      Indices = respellFlatIndices(State);
  }
}

std::unique_ptr<Scop> RegionDriver::build(Region &R, bool WholeBlocks) {
  Disguise Meanwhile(MathCalls, Indices);
  return Polly.model(R, WholeBlocks);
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
  } else if (Outcome Verdict = admitModel(*S, FAM.getResult<AAManager>(F), TLI);
             Verdict.refused()) {
    WhyNot = Verdict;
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
  if (Outcome Verdict = admitRegion(R, TLI); Verdict.refused())
    return Verdict;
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
          User.ProcessUnprofitable ||
              !Steps.runs(PassPhase::PruneUnprofitable));
  for (const ScopArrayInfo *Array : S->arrays())
    if (Array->isArrayKind() && Indices.Narrow.contains(Array->getBasePtr()))
      M.Narrow.push_back(Array);
  M.MayOverlap = findMayOverlap(*S, FAM.getResult<AAManager>(F));
  Record.Result = optimizeScop(M, Polly.Regions, TLI, TTI, Outlined);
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
    Disguise Meanwhile(MathCalls, Indices);
    Polly.detect();
    Polly.show();
  });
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
  return UserSettings::read().ProcessUnprofitable ||
         any_of(LI.getLoopsInPreorder(),
                [&](Loop *L) { return isPromising(*L, SE); });
}

void explainNests(Function &F, FunctionAnalysisManager &FAM, Journal &Log) {
  if (!Log.listening())
    return;
  LoopInfo &LI = FAM.getResult<LoopAnalysis>(F);
  SmallVector<CallInst *> MathCalls =
      findMathCalls(F, LI, FAM.getResult<TargetLibraryAnalysis>(F));
  Outcome Barred = admitFunction(F);
  Verdicts(LI).finish(Log, [&](Loop &L) {
    return Barred.refused()
               ? Barred
               : explainNest(L, FAM.getResult<ScalarEvolutionAnalysis>(F),
                             MathCalls, nullptr);
  });
}

bool optimizeRegions(Function &F, FunctionAnalysisManager &FAM,
                     const Pipeline &Steps, Journal &Log,
                     SmallVectorImpl<Function *> &Outlined) {
  return RegionDriver(F, FAM, Steps, Log, Outlined).run();
}

} // namespace pollyforward
