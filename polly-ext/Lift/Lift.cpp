//===- Lift.cpp - Nests that Polly cannot model as spelled ----------------===//

#include "polly-ext/Lift/Lift.h"
#include "polly-ext/Bridge/Bridge.h"
#include "polly-ext/Lift/Conditions.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Model/Reductions.h"
#include "polly-ext/Model/Trust.h"
#include "polly-ext/Plan/Files.h"
#include "polly-ext/Prepare/Allowance.h"
#include "polly-ext/Prepare/Limits.h"
#include "polly-ext/Prepare/Pragmas.h"
#include "polly-ext/ScopDriver.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Sweeps/Sweeps.h"
#include "polly-ext/Verify/ModelFaults.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace pollyforward {

static cl::opt<bool>
    Enabled("polly-forward-lift", cl::init(true),
            cl::desc("Rebuild nests that Polly cannot model as spelled"));

bool liftsNests(const Pipeline &Steps) {
  return Enabled && !Steps.Custom && Steps.runs(Step::Recover) &&
         Steps.runs(Step::Sizes) && Steps.runs(PassPhase::CodeGen);
}

/// Whether the branches before the nest rule out \p Holds, as in the copy that
/// unswitching makes for a step of zero.
static bool failsOnEntry(const Test &Holds, const Reading &Read,
                         ScalarEvolution &SE) {
  if (Holds.Kind == Test::All)
    return any_of(Holds.Parts, [&](const Test &Part) {
      return failsOnEntry(Part, Read, SE);
    });
  int64_t Least = -constantTerm(Holds.P);
  std::optional<unsigned> Only = asMultiple(Holds.P + Least);
  if (Holds.Kind != Test::NonNegative || !Only ||
      Holds.P + Least != atom(*Only))
    return false;
  const Symbol &Size = Read.Symbols[*Only];
  return Size.Kind == Symbol::Input && Size.V->getType()->isIntegerTy() &&
         isIntN(Size.V->getType()->getIntegerBitWidth(), Least) &&
         SE.isLoopEntryGuardedByCond(
             Read.Top, ICmpInst::ICMP_SLT, SE.getSCEV(Size.V),
             SE.getConstant(Size.V->getType(), Least, true));
}

Lift::Lift(Loop &Top, FunctionAnalysisManager &FAM, Journal &Log, bool MayGuess)
    : FAM(FAM), State(*Top.getHeader()->getParent(), FAM, Log),
      TLI(FAM.getResult<TargetLibraryAnalysis>(State.F)) {
  size_t Size = 0;
  for (BasicBlock *BB : Top.blocks())
    Size += BB->size();
  // Checks and their blocks go away, so the limits apply to the clean nest.
  bool TooLong = Size > 2 * size_t{options::MaxInstructions};
  if (TooLong || Top.getNumBlocks() > 4 * options::MaxBlocks) {
    const cl::opt<unsigned> &Limit =
        TooLong ? options::MaxInstructions : options::MaxBlocks;
    Obstacle = {Refusal::OverLimit, formatv("{0} exceeds -{1}={2}",
                                            TooLong ? Size : Top.getNumBlocks(),
                                            Limit.ArgStr, Limit.getValue())};
    return;
  }
  for (Loop *L : Top.getLoopsInPreorder())
    if (Obstacle = whyPragmaForbids(*L); Obstacle.refused())
      return;
  Obstacle = readNest(Top, State, TLI, MayGuess, Read);
  if (!Obstacle.refused())
    Obstacle = layOut(Read, State, Arrays);
  if (Obstacle.refused())
    return;
  std::vector<Accumulator> Sums = findAccumulators(Read);
  for (const Accumulator &Sum : Sums)
    Read.Actions.emplace_back(ActionKind::Reorder, Sum.Top);
  // Polly's model has no errno, so it serves only if no array can be that.
  bool SetsErrno = any_of(
      Read.Live, [&](Instruction *Inst) { return setsErrno(*Inst, TLI); });
  Read.Unusual |= needsErrnoOrder(Read, TLI) ||
                  (SetsErrno && Read.mayTouchErrno()) ||
                  (!Sums.empty() &&
                   none_of(Arrays.Arrays, std::mem_fn(&LaidOutArray::Written)));
}

bool hasBorder(Loop &L, FunctionAnalysisManager &FAM, Journal &Log) {
  if (!L.getParentLoop() || !hasWideAddresses(*L.getHeader()->getParent()))
    return false;
  Lift Nest(*L.getParentLoop(), FAM, Log);
  return !Nest.Obstacle.refused() && Nest.splitsBorder();
}

/// Whether LLVM leaves an innermost loop scalar only for how it is spelled. The
/// estimate sees the clean nest, so it does not know.
bool Lift::isSlowedBySpelling() const {
  auto StaysScalar = [&](Instruction *Inst) {
    Loop *L = State.LI.getLoopFor(Inst->getParent());
    if (!L->isInnermost() || Read.Computed.contains(Inst))
      return false;
    if (isa<PHINode>(Inst) && L->getHeader() == Inst->getParent())
      return !Inst->hasOneUse() || !isExactFold(*Inst->user_back()) ||
             !is_contained(Inst->operand_values(), Inst->user_back());
    return isa<CallBase>(Inst) && !isa<IntrinsicInst>(Inst);
  };
  auto IsScattered = [&](const Place &Each) {
    BasicBlock *BB = Each.Inst->getParent();
    bool OnBorder =
        !Each.InInterior && any_of(Arrays.Stretches, [&](const Stretch &Part) {
          return Part.Interior && is_contained(Part.Blocks, BB);
        });
    return State.LI.getLoopFor(BB)->isInnermost() && !OnBorder &&
           (!Each.Array ||
            (isa<StoreInst>(Each.Inst) &&
             factorOf(Each.Address, Read.countersAt(BB).back()).Terms.empty()));
  };
  return Read.Hindered && none_of(Read.Live, StaysScalar) &&
         none_of(Arrays.Places, IsScattered);
}

bool Lift::isUnusual() const {
  // Polly's model of strides may hold, and only it can join the neighbours.
  return Read.Unusual ||
         (Read.Strided && none_of(Read.Top->getLoopsInPreorder(), [&](Loop *L) {
            return L->isInnermost() && mayJoinSweeps(*L, State.SE);
          }));
}

bool Lift::mayGain() {
  if (Arrays.Arrays.empty())
    return false;
  if (isSlowedBySpelling())
    return true;
  for (const LaidOutArray &Array : Arrays.Arrays)
    for (unsigned Index : Array.Places) {
      const Place &Each = Arrays.Places[Index];
      BasicBlock *BB = Each.Inst->getParent();
      Loop *L = State.LI.getLoopFor(BB);
      if (!L->isInnermost())
        continue;
      SmallVector<unsigned> Counters = Read.countersAt(BB);
      auto Follows = [&](const Polynomial &P, unsigned Counter) {
        return Read.Symbols.mentions(
            P, [&](unsigned Other) { return Other == Counter; });
      };
      bool Moves = Follows(Each.Address, Counters.back());
      // A value that could stay in a register.
      if (Moves
              ? any_of(Array.Places,
                       [&](unsigned Other) {
                         return Arrays.Places[Other].Address != Each.Address &&
                                Arrays.Places[Other].InInterior ==
                                    Each.InInterior &&
                                (Array.Written || Counters.size() > 1);
                       })
              : isa<StoreInst>(Each.Inst))
        return true;
      if (!Moves || Counters.size() < 2)
        continue;
      // A better innermost loop, a row that is reused, or a chain to overlap.
      std::optional<int64_t> Step =
          asConstant(factorOf(Each.Address, Counters.back()));
      if (std::abs(Step.value_or(0)) != Array.ElementBytes ||
          !all_of(Counters,
                  [&](unsigned Counter) {
                    return Follows(Each.Address, Counter);
                  }) ||
          any_of(L->getHeader()->phis(),
                 [&](PHINode &Phi) {
                   return Read.Live.contains(&Phi) &&
                          !Read.Computed.contains(&Phi);
                 }) ||
          options::pollyFlag("polly-parallel"))
        return true;
    }
  return false;
}

/// Whether \p Phi steps by arithmetic on itself alone, and not as a counter
/// does.
static bool generatesNumbers(PHINode &Phi, const Loop &L, ScalarEvolution &SE) {
  if (!Phi.getType()->isIntegerTy() || !L.getLoopLatch() ||
      !isa<SCEVUnknown>(SE.getSCEV(&Phi)))
    return false;
  SmallSetVector<Value *, 8> Slice;
  Slice.insert(Phi.getIncomingValueForBlock(L.getLoopLatch()));
  for (unsigned Next = 0; Next < Slice.size(); ++Next)
    if (auto *Step = dyn_cast<BinaryOperator>(Slice[Next]))
      Slice.insert_range(Step->operand_values());
    else if (Slice[Next] != &Phi && !isa<ConstantInt>(Slice[Next]))
      return false;
  return Slice.contains(&Phi) && any_of(Slice, [](Value *V) {
           return isa<MulOperator, ShlOperator>(V);
         });
}

/// A loop that draws pseudo-random numbers keeps its order and stays scalar.
static bool drawsNumbers(Loop &L, ScalarEvolution &SE) {
  return L.isInnermost() && any_of(L.getHeader()->phis(), [&](PHINode &Phi) {
           return generatesNumbers(Phi, L, SE);
         });
}

unsigned Lift::cost() const {
  unsigned Sum = 0;
  for (const Place &Each : Arrays.Places)
    Sum += modellingCost(Read.countersAt(Each.Inst->getParent()).size());
  return Sum;
}

/// The model of the clean nest, or why there is none.
static Outcome modelCleanNest(CleanNest &Nest, Modeller &Polly,
                              FunctionAnalysisManager &FAM,
                              std::unique_ptr<Scop> &S) {
  Function &Code = *Nest.Code;
  assert(all_of(Code, [](BasicBlock &BB) { return BB.getTerminator(); }));
  LoopInfo &LI = FAM.getResult<LoopAnalysis>(Code);
  Region *R = Polly.Regions.getRegionFor(Nest.Header);
  while (!R->contains(LI.getLoopFor(Nest.Header)))
    R = R->getParent();
  if (Outcome Limited =
          checkLimits(*R, blocksInOrder(*R), LI,
                      FAM.getResult<ScalarEvolutionAnalysis>(Code));
      Limited.refused())
    return Limited;
  Polly.HiddenCalls = Nest.HiddenCalls;
  Polly.detect();
  // Polly's filters may leave the function out.
  if (Polly.Detection.ValidRegions.empty() && options::given("polly-only-func"))
    return Refusal::Disabled;
  S = modelInOrder(Polly, *R);
  if (!S || !keepsAccessOrder(*S))
    return {Refusal::UnsupportedCode, "its branches are too intricate"};
  return admitJoins(*S);
}

static void describeStrides(Model &M, const Layout &Arrays, CleanNest &Nest) {
  for (auto [Array, Base] : zip(Arrays.Arrays, Nest.Bases)) {
    const ScopArrayInfo *Info =
        M.S.getScopArrayInfoOrNull(Base, MemoryKind::Array);
    if (!Info || Array.Strides.size() == 1)
      continue;
    auto Value = [&](const Polynomial &P) -> llvm::Value * {
      if (std::optional<int64_t> Fixed = asConstant(P))
        return ConstantInt::getSigned(Type::getInt64Ty(Nest.Code->getContext()),
                                      *Fixed);
      return Nest.standIn(P, CleanNest::Role::Number);
    };
    M.Env->Strided[Info] = {map_to_vector<4>(Array.Strides, Value),
                            Array.HasRows, Value(Array.RowStart)};
  }
}

/// Whether a load moves with \p L as it does with a loop around it, and results
/// move with that other loop only.
static bool runsOverWindow(Loop &L, Reading &Read, const Layout &Arrays) {
  SmallVector<unsigned> Counters = Read.countersAt(L.getHeader());
  auto IsStoredAlong = [&](unsigned Counter) {
    return any_of(Arrays.Places, [&](const Place &Each) {
      return isa<StoreInst>(Each.Inst) &&
             !factorOf(Each.Address, Counter).Terms.empty();
    });
  };
  return !IsStoredAlong(Counters.back()) &&
         any_of(Arrays.Places, [&](const Place &Each) {
           Polynomial Step = factorOf(Each.Address, Counters.back());
           return !Step.Terms.empty() &&
                  any_of(drop_end(Counters), [&](unsigned Outer) {
                    Polynomial Slide = factorOf(Each.Address, Outer);
                    return (Slide == Step || (Slide + Step).Terms.empty()) &&
                           IsStoredAlong(Outer);
                  });
         });
}

/// Takes the clean nest's suffixes off the names in \p Action.
static void speakOfSource(ActionRecord &Action) {
  static const Regex Suffix("\\.[.0-9]*(\\[\\]|'|$)");
  Action.Subject = Suffix.sub("\\1", Action.Subject);
  Action.Detail = Suffix.sub("\\1", Action.Detail);
  if (Action.Subject == "[]")
    Action.Subject.clear();
  Action.Nest = nullptr;
}

Outcome Lift::run(const Pipeline &Steps,
                  SmallVectorImpl<Function *> &Outlined) {
  assert(!Obstacle.refused());
  Journal &Log = State.Log;
  Function &Real = State.F;
  DebugLoc Loc = userLocation(Read.Top->getStartLoc());
  size_t Workers = Outlined.size();
  if (any_of(Read.Entry, [&](const EntryStep &Step) {
        return failsOnEntry(Step.Holds, Read, State.SE);
      }))
    return Refusal::NeverValid;
  Outcome Result;
  {
    CleanNest Nest(Read, Arrays, State, TLI, FAM);
    BranchInst *Fork = nullptr;
    {
      Modeller Polly(*Nest.Code, FAM, Steps, false);
      ScopRecord &Record = Log.beginScop(*Polly.Regions.getTopLevelRegion());
      Record.Loc = Loc;
      std::unique_ptr<Scop> S;
      bool Forced = UserSettings::read().ProcessUnprofitable ||
                    !Steps.runs(PassPhase::PruneUnprofitable);
      // Its record stays, for the numbers in the names of plans.
      if (!Forced && drawsNumbers(*Read.Top, State.SE) &&
          !hasImportedPlan(*Nest.Code, Log))
        return Record.Result = Refusal::NotFaster;
      Result = Log.timed("model",
                         [&] { return modelCleanNest(Nest, Polly, FAM, S); });
      if (Result.refused()) {
        Log.Scops.pop_back();
        return Result;
      }
      for (Loop *L : Read.Top->getLoopsInPreorder())
        if (BasicBlock *Header = Nest.Blocks.lookup(L->getHeader());
            Header && S->getLI()->getLoopFor(Header) &&
            runsOverWindow(*L, Read, Arrays))
          addStringMetadataToLoop(S->getLI()->getLoopFor(Header),
                                  WindowAttribute, 1);
      Sets Isl(*S, Read, Arrays, Nest);
      TargetTransformInfo &TTI = FAM.getResult<TargetIRAnalysis>(*Nest.Code);
      Model M(*S, Steps, Log, TTI, Forced);
      M.Env->Host = &Real;
      M.Env->Borders.insert_range(Nest.Borders);
      describeStrides(M, Arrays, Nest);
      if (isSlowedBySpelling())
        S->markAsOptimized();
      Conditions Late(M, Isl, Read, Arrays, Nest, State, TLI);
      Result =
          all_of(Read.Actions,
                 [&](const ForwardingAction &Each) { return Log.admit(Each); })
              ? Late.add()
              : Refusal::Disabled;
      if (!Result.refused())
        Result = optimizeScop(M, Polly.Regions, TLI, TTI, Outlined);
      if (!Result.refused())
        Result = Late.Failure;
      if (!Result.refused() && !Nest.canInstall())
        Result = {Refusal::MovingBase,
                  "a size or a pointer cannot be read on entry"};
      Fork = M.Env->Fork;
      Record.Result = Result;
      for (ActionRecord &Action : Record.Actions)
        speakOfSource(Action);
    }
    if (!Result.refused())
      Nest.install(*Fork, ArrayRef(Outlined).drop_front(Workers));
    else
      Nest.discard(ArrayRef(Outlined).drop_front(Workers));
  }
  if (Result.refused()) {
    Outlined.truncate(Workers);
    return Result;
  }
  // The entry, the checks or the new code may call a library.
  markOptimized(Real, true);
  Result.Detail = summarize(Log.current(), nullptr);
  if (!Read.Caveats.empty())
    Result.Detail +=
        "; the new code runs only if " + join(Read.Caveats, ", and ");
  FAM.invalidate(Real, PreservedAnalyses::none());
  return Result;
}

} // namespace pollyforward
