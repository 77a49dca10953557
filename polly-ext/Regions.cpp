//===- Regions.cpp - The order of the attempts on a function --------------===//
//
// A nest whose spelling Polly cannot follow is lifted. The others are modelled
// as they are, together with their neighbours, and lifted only if that fails.
// Where both fail, the nests inside get their own chance.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Regions.h"
#include "polly-ext/Bridge/Bridge.h"
#include "polly-ext/Cost/Cold.h"
#include "polly-ext/Direct.h"
#include "polly-ext/Lift/Lift.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Prepare/Explain.h"
#include "polly-ext/Prepare/Pragmas.h"

namespace pollyforward {

/// Whether \p L has an innermost loop that touches memory and that the gate may
/// let in. Most loops of most programs do not.
static bool mayBeLifted(Loop &L, const TargetLibraryInfo &TLI) {
  return any_of(L.getLoopsInPreorder(), [&](Loop *Inner) {
    bool Touches = false;
    for (BasicBlock *BB :
         Inner->isInnermost() ? Inner->getBlocks() : ArrayRef<BasicBlock *>())
      for (Instruction &Inst : *BB) {
        if (!isa<IntrinsicInst>(Inst) && admitInstruction(Inst, TLI).refused())
          return false;
        Touches |= isa<LoadInst, StoreInst>(Inst);
      }
    return Touches && !isDone(*Inner);
  });
}

/// A single loop is lifted only at the top: inside another, its check might run
/// far more often than it pays.
static bool isWorthLifting(Lift &Nest, Loop &L, bool Everything) {
  return Everything ||
         ((!L.isInnermost() || L.isOutermost()) && Nest.mayGain());
}

/// With \p OnlyUnusual, a nest that Polly may manage as it is gets reserved.
static void liftNests(Attempts &Work, BasicBlock *Header, bool OnlyUnusual) {
  auto LoopAtHeader = [&] {
    return Work.FAM.getResult<LoopAnalysis>(Work.F).getLoopFor(Header);
  };
  Loop *L = LoopAtHeader();
  if (!L || L->getHeader() != Header || Work.Nests.isSettled(Header) ||
      !mayBeLifted(*L, Work.FAM.getResult<TargetLibraryAnalysis>(Work.F)))
    return;
  auto Children =
      map_to_vector(*L, [](Loop *Child) { return Child->getHeader(); });
  for (bool MayGuess : {true, false}) {
    Lift Nest(*LoopAtHeader(), Work.FAM, Work.Log, MayGuess);
    Outcome Result = Nest.Obstacle;
    if (!Result.refused() && OnlyUnusual && !Nest.isUnusual()) {
      Work.Reserved.insert(Header);
      return;
    }
    if (!Result.refused() &&
        !isWorthLifting(Nest, *LoopAtHeader(), Work.Everything)) {
      // Polly may yet do something with a single loop.
      if (Children.empty())
        return;
      Result = Refusal::NothingToGain;
    }
    if (!Result.refused() && !Work.Everything &&
        isCold(LoopAtHeader()->getBlocks(), Work.FAM))
      Result = Refusal::Cold;
    if (!Result.refused())
      Result = Work.admit("the nest at " + Header->getName(), Nest.cost());
    if (!Result.refused())
      Result = Nest.run(Work.Steps, Work.Outlined);
    Work.Generated |= !Result.refused();
    Work.Nests.note(Header, Result);
    if (!Nest.hasGuessed())
      break;
  }
  for (BasicBlock *Child : Children)
    liftNests(Work, Child, OnlyUnusual);
}

static bool hasUnusualNest(Loop &L, FunctionAnalysisManager &FAM,
                           Journal &Log) {
  if (!mayBeLifted(
          L, FAM.getResult<TargetLibraryAnalysis>(*L.getHeader()->getParent())))
    return false;
  Lift Nest(L, FAM, Log);
  if (!Nest.Obstacle.refused())
    return isWorthLifting(Nest, L, false);
  return any_of(L,
                [&](Loop *Child) { return hasUnusualNest(*Child, FAM, Log); });
}

bool hasCandidates(Function &F, FunctionAnalysisManager &FAM,
                   const Pipeline &Steps) {
  LoopInfo &LI = FAM.getResult<LoopAnalysis>(F);
  if (Steps.Custom || LI.empty())
    return Steps.Custom;
  ScalarEvolution &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  if (UserSettings::read().ProcessUnprofitable ||
      any_of(LI.getLoopsInPreorder(),
             [&](Loop *L) { return isPromising(*L, SE); }))
    return true;
  Journal Unused(F);
  return liftsNests(Steps) && hasWideAddresses(F) &&
         any_of(LI, [&](Loop *L) { return hasUnusualNest(*L, FAM, Unused); });
}

void explainNests(Function &F, FunctionAnalysisManager &FAM, Journal &Log) {
  if (!Log.listening())
    return;
  LoopInfo &LI = FAM.getResult<LoopAnalysis>(F);
  const TargetLibraryInfo &TLI = FAM.getResult<TargetLibraryAnalysis>(F);
  Verdicts Nests(LI, Log);
  Outcome Barred = admitFunction(F);
  for (Loop *L : LI.getLoopsInPreorder()) {
    Outcome Why = Barred;
    if (!Why.refused() && mayBeLifted(*L, TLI) && hasWideAddresses(F)) {
      Why = Lift(*L, FAM, Log).Obstacle;
      Why = Why.refused() ? Why : Refusal::NothingToGain;
    }
    Nests.suppose(L->getHeader(),
                  Why.refused()
                      ? Why
                      : explainNest(*L,
                                    FAM.getResult<ScalarEvolutionAnalysis>(F),
                                    TLI, nullptr));
  }
  Nests.finish();
}

bool optimizeRegions(Function &F, FunctionAnalysisManager &FAM,
                     const Pipeline &Steps, Journal &Log,
                     SmallVectorImpl<Function *> &Outlined) {
  LoopInfo &LI = FAM.getResult<LoopAnalysis>(F);
  Attempts Work{F,
                FAM,
                Steps,
                Log,
                Outlined,
                Verdicts(LI, Log),
                Allowance(F),
                Steps.Custom || UserSettings::read().ProcessUnprofitable,
                {}};
  if (liftsNests(Steps) && hasWideAddresses(F))
    for (BasicBlock *Header :
         map_to_vector(reverse(LI), [](Loop *L) { return L->getHeader(); }))
      liftNests(Work, Header, true);
  optimizeDirectly(Work);
  if (!Work.Reserved.empty())
    FAM.invalidate(F, PreservedAnalyses::none());
  for (BasicBlock *Header : Work.Reserved)
    liftNests(Work, Header, false);
  Work.Nests.finish();
  return Work.Generated;
}

} // namespace pollyforward
