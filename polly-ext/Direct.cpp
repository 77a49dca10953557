//===- Direct.cpp - Modelling a function's regions as they are ------------===//
//
// Polly offers the largest regions that it can detect. Where one is too large
// or cannot be modelled, the regions inside it get their own chance.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Direct.h"
#include "polly-ext/Bridge/Bridge.h"
#include "polly-ext/Cost/Cold.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Model/Trust.h"
#include "polly-ext/Plan/Files.h"
#include "polly-ext/Prepare/Explain.h"
#include "polly-ext/Prepare/FlatIndices.h"
#include "polly-ext/Prepare/Pragmas.h"
#include "polly-ext/Prepare/Survey.h"
#include "polly-ext/ScopDriver.h"
#include "polly-ext/Shapes/Shapes.h"
#include "polly-ext/Verify/ModelFaults.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/IR/OptBisect.h"

namespace pollyforward {
namespace {

class RegionDriver {
public:
  explicit RegionDriver(Attempts &Work);
  void run();

private:
  void forgetRangesOfInvariantLoads();
  void visit(Region &R);
  std::optional<Outcome> attempt(Region &R, ArrayRef<Loop *> Loops);
  Outcome whyNotModel(ArrayRef<Loop *> Loops, uint64_t Cost);
  std::unique_ptr<Scop> model(Region &R, std::optional<Outcome> &WhyNot);
  /// Runs \p Body with the stand-in addresses in place. The steps after
  /// modelling see the IR as it is.
  template <typename Callable> auto withStandIns(Callable Body) {
    Indices.swap();
    scope_exit Restore([&] { Indices.swap(); });
    return Body();
  }

  Attempts &Work;
  Function &F = Work.F;
  FunctionAnalysisManager &FAM = Work.FAM;
  const Pipeline &Steps = Work.Steps;
  Journal &Log = Work.Log;
  LoopInfo &LI = FAM.getResult<LoopAnalysis>(F);
  ScalarEvolution &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  const TargetLibraryInfo &TLI = FAM.getResult<TargetLibraryAnalysis>(F);
  const UserSettings User = UserSettings::read();
  Modeller Polly;
  ScopDetection &Detection = Polly.Detection;
  StandIns Indices;
};

} // namespace

Outcome Attempts::admit(const Twine &Name, unsigned Cost) {
  if (Outcome Spent = Steps.Custom ? Outcome() : Effort.spend(Cost);
      Spent.refused())
    return Spent;
  OptPassGate &Gate = F.getContext().getOptPassGate();
  if (Gate.isEnabled() &&
      !Gate.shouldRunPass(
          "polly-forward-scop",
          ("region (" + Name + ") in function (" + F.getName() + ")").str()))
    return Refusal::Disabled;
  return {};
}

/// The loads of one address become one parameter, whose range Polly takes from
/// any of them, even from one that never runs.
void RegionDriver::forgetRangesOfInvariantLoads() {
  for (BasicBlock &BB : F)
    for (Instruction &Inst : make_early_inc_range(BB))
      if (isa<AssumeInst>(Inst) && LI.getLoopFor(&BB)) {
        Inst.eraseFromParent();
      } else if (isa<LoadInst>(Inst) &&
                 Inst.hasMetadata(LLVMContext::MD_range) &&
                 !SE.containsAddRecurrence(SE.getSCEV(Inst.getOperand(0)))) {
        Inst.setMetadata(LLVMContext::MD_range, nullptr);
        SE.forgetValue(&Inst);
      }
  SE.forgetAllLoops();
}

// Polly hoists a load that cannot trap even where it would not have run.
RegionDriver::RegionDriver(Attempts &Work)
    : Work(Work),
      Polly(F, FAM, Steps,
            !watchesLoads(F) &&
                User.HoistsLoads.value_or(Steps.runs(Step::Recover) &&
                                          wantsInvariantLoads(LI, SE))) {
  if (Polly.hoistsLoads())
    forgetRangesOfInvariantLoads();
  if (!Steps.runs(Step::Recover))
    return;
  Polly.HiddenCalls = findMathCalls(F, LI, TLI);
  FunctionState State(F, FAM, Log);
  if (Steps.runs(Step::Sizes))
    Indices = respellFlatIndices(State);
}

/// The statements have the instructions that the stand-ins need. An access that
/// keeps its real address in the new code can only compute that afresh.
static Instruction *findLostAddress(const StandIns &Indices, Scop &S) {
  for (Instruction *Access : make_first_range(Indices.Addresses))
    if (S.contains(Access) &&
        !canSynthesize(getLoadStorePointerOperand(Access), S, S.getSE(),
                       S.getLI()->getLoopFor(Access->getParent())))
      return Access;
  return nullptr;
}

/// Null if there is no sound model. \p WhyNot stays unset for what is no SCoP.
std::unique_ptr<Scop> RegionDriver::model(Region &R,
                                          std::optional<Outcome> &WhyNot) {
  std::unique_ptr<Scop> S =
      withStandIns([&] { return modelInOrder(Polly, R); });
  if (!S) {
    if (!Detection.getDetectionContext(&R)->IsInvalid)
      WhyNot = Refusal::NeverValid;
  } else if (Outcome Verdict = admitModel(*S, FAM.getResult<AAManager>(F), TLI);
             Verdict.refused()) {
    WhyNot = Verdict;
  } else if (Instruction *Access =
                 withStandIns([&] { return findMisplacedAccess(*S); })) {
    WhyNot = {Refusal::NonAffineAccess,
              "its row and column cannot be told apart", Access->getDebugLoc()};
  } else if (Instruction *Lost = findLostAddress(Indices, *S)) {
    WhyNot = {Refusal::NonAffineAccess,
              "its flat index needs a value that the nest computes",
              Lost->getDebugLoc()};
  } else if (!Indices.restoreHoistedLoads(*S)) {
    WhyNot = {Refusal::UnsupportedCode,
              "a load with a flat index cannot be hoisted out of it"};
  }
  return WhyNot ? nullptr : std::move(S);
}

Outcome RegionDriver::whyNotModel(ArrayRef<Loop *> Loops, uint64_t Cost) {
  if (Work.Everything || hasImportedPlan(F, Log))
    return {};
  if (all_of(Loops, [](Loop *Top) {
        return all_of(Top->getLoopsInPreorder(), [](Loop *L) {
          return !L->isInnermost() || findOptionMDForLoop(L, LeftOverAttribute);
        });
      }))
    return Refusal::NotFaster;
  if (!Work.Effort.mayRisk(Cost))
    return {Refusal::NotWorthIt,
            "a higher -polly-forward-max-effort would help"};
  return {};
}

/// None if the region is no SCoP after all.
std::optional<Outcome> RegionDriver::attempt(Region &R,
                                             ArrayRef<Loop *> Loops) {
  if (!Work.Everything && none_of(Loops, [&](Loop *Top) {
        return any_of(Top->getLoopsInPreorder(),
                      [&](Loop *L) { return isPromising(*L, SE); });
      }))
    return Outcome(Refusal::NothingToGain);
  if (!Work.Everything && isCold(blocksInOrder(R), FAM))
    return Outcome(Refusal::Cold);
  if (Outcome Verdict = admitRegion(R, TLI); Verdict.refused())
    return Verdict;
  if (Outcome Screened = screenRegion(R, LI, SE, !Steps.Custom);
      Screened.refused())
    return Screened;
  if (Outcome Admitted = Work.admit(R.getNameStr(), modellingCost(R, LI));
      Admitted.refused())
    return Admitted;

  ScopRecord &Record = Log.beginScop(R);
  if (!Loops.empty())
    Record.Loc = userLocation(Loops.front()->getStartLoc());
  uint64_t Cost = likelyCost(R, LI, SE);
  // Its record stays, for the numbers in the names of plans.
  if (Record.Result = whyNotModel(Loops, Cost); Record.Result.refused())
    return Record.Result;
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
  Record.Result = optimizeScop(M, Polly.Regions, TLI, TTI, Work.Outlined);
  Work.Generated |= !Record.Result.refused();
  if (Record.Result.refused())
    Work.Effort.waste(Cost);
  return Record.Result;
}

void RegionDriver::visit(Region &R) {
  SmallVector<Loop *> Loops;
  for (BasicBlock *BB : R.blocks())
    if (Loop *L = LI.getLoopFor(BB);
        L && L->getHeader() == BB && R.contains(L) &&
        !(L->getParentLoop() && R.contains(L->getParentLoop())))
      Loops.push_back(L);
  auto IsOpen = [&](Loop *L) {
    for (Loop *Outer = L->getParentLoop(); Outer;
         Outer = Outer->getParentLoop())
      if (Work.Reserved.contains(Outer->getHeader()))
        return false;
    return !Work.Nests.isSettled(L->getHeader()) && !isDone(*L);
  };
  if (!Steps.Custom && none_of(Loops, IsOpen))
    return;
  std::optional<Outcome> Result;
  if (Steps.Custom || all_of(Loops, [&](Loop *Top) {
        return all_of(Top->getLoopsInPreorder(), [&](Loop *L) {
          return !Work.Nests.isSettled(L->getHeader()) && !isDone(*L);
        });
      }))
    Result = attempt(R, Loops);
  for (Loop *L : Result ? Loops : SmallVector<Loop *>()) {
    if (!Result->refused())
      Result->Detail = summarize(Log.current(), L->getOutermostLoop());
    // What holds against several nests together need not hold against each.
    if (Loops.size() == 1 || isFinal(*Result))
      Work.Nests.note(L->getHeader(), *Result);
    else
      Work.Nests.suppose(L->getHeader(), *Result);
  }
  if (Steps.Custom || (Result && isFinal(*Result)))
    return;
  Detection.ValidRegions.remove(&R);
  for (Region *Child :
       map_to_vector(R, [](auto &Owned) { return Owned.get(); }))
    visit(*Child);
}

void RegionDriver::run() {
  Log.timed("detect", [&] {
    withStandIns([&] {
      Polly.detect();
      Polly.show();
    });
  });
  // Explained now, while the regions are as detection saw them.
  if (Log.listening())
    for (Loop *L : LI.getLoopsInPreorder())
      Work.Nests.suppose(L->getHeader(), explainNest(*L, SE, TLI, &Detection));
  if (Steps.runs(PassPhase::ScopInfo))
    for (const Region *R : to_vector(Detection.ValidRegions))
      visit(*const_cast<Region *>(R));
}

void optimizeDirectly(Attempts &Work) { RegionDriver(Work).run(); }

} // namespace pollyforward
