//===- ScopDriver.cpp - The way of one SCoP -------------------------------===//

#include "polly-ext/ScopDriver.h"
#include "polly-ext/CodeGen/CodeGen.h"
#include "polly-ext/CodeGen/Operands.h"
#include "polly-ext/Extension.h"
#include "polly-ext/Forward/Forward.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Model/FixedCalls.h"
#include "polly-ext/Model/Library.h"
#include "polly-ext/Model/Reductions.h"
#include "polly-ext/Order/Order.h"
#include "polly-ext/PlanDriver.h"
#include "polly-ext/Shapes/Assumptions.h"
#include "polly-ext/Support/PollySettings.h"
#include "polly-ext/Sweeps/Sweeps.h"
#include "polly-ext/Verify/Verify.h"
#include "polly/CodeGen/IslAst.h"
#include "polly/DeLICM.h"
#include "polly/DeadCodeElimination.h"
#include "polly/FlattenSchedule.h"
#include "polly/JSONExporter.h"
#include "polly/MaximalStaticExpansion.h"
#include "polly/ScheduleOptimizer.h"
#include "polly/Simplify.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/DiagnosticInfo.h"

namespace pollyforward {
namespace {

struct Extension {
  ExtensionPoint Point;
  StringRef Name;
  std::function<void(Model &)> Body;
};

class ScopDriver {
public:
  ScopDriver(Model &M, TargetTransformInfo &TTI)
      : M(M), S(M.S), Steps(M.Steps), Record(M.Log.current()), TTI(TTI),
        Dependences(runDependenceAnalysis(S)) {}

  Refusal refineModel();
  void removeScalars();
  Outcome schedule(const TargetLibraryInfo &TLI);
  Outcome generate(RegionInfo &RI, SmallVectorImpl<Function *> &Outlined);

private:
  /// Runs a step that keeps the meaning of the SCoP, and checks that it does.
  void checked(StringRef Name, function_ref<void()> Body,
               bool KeepsFlow = true);
  void extend(ExtensionPoint Point);
  void simplify(PassPhase Phase);
  void runIslScheduler();
  void sayUnchecked(StringRef Step, StringRef Why);
  bool estimates() const { return Steps.runs(PassPhase::CodeGen); }

  Model &M;
  Scop &S;
  const Pipeline &Steps;
  ScopRecord &Record;
  TargetTransformInfo &TTI;
  DependenceAnalysis::Result Dependences;
  /// Set when scheduling begins.
  std::optional<PlanDriver> Plan;
  std::optional<FixedCalls> Once;
  bool Simple = false, Broken = false;
};

} // namespace

static std::vector<Extension> &extensions() {
  static std::vector<Extension> Registered;
  return Registered;
}

void registerStep(ExtensionPoint Point, StringRef Name,
                  std::function<void(Model &)> Body) {
  extensions().push_back({Point, Name, std::move(Body)});
}

void ScopDriver::sayUnchecked(StringRef Step, StringRef Why) {
  std::string Text = formatv("step '{0}': {1}", Step, Why);
  Function &F = S.getFunction();
  // The report has the later steps too.
  if (Record.Unchecked.empty())
    F.getContext().diagnose(
        DiagnosticInfoGeneric("polly-forward-verify: in function '" +
                                  F.getName() + "', gave up on " + Text,
                              DS_Warning));
  Record.Unchecked.push_back(std::move(Text));
}

void ScopDriver::checked(StringRef Name, function_ref<void()> Body,
                         bool KeepsFlow) {
  if (Broken)
    return;
  std::optional<ValueFlow> Flow;
  if (options::Verify && KeepsFlow)
    Flow.emplace(S);
  M.Log.timed(Name, Body);
  M.forgetFacts();
  Dependences.abandonDependences();
  if (!options::Verify)
    return;
  std::string Fault = findBrokenInvariant(S);
  if (Fault.empty() && Flow)
    Fault = Flow->compare();
  if (Fault.empty() && Flow && Flow->gaveUp())
    sayUnchecked(Name, Flow->gaveUp());
  Broken = !Fault.empty();
  if (Broken)
    S.getFunction().getContext().emitError(
        formatv("polly-forward-verify: after step '{0}' in function '{1}': {2}",
                Name, S.getFunction().getName(), Fault)
            .str());
}

void ScopDriver::extend(ExtensionPoint Point) {
  for (const Extension &Each : extensions())
    if (Each.Point == Point) {
      isl::union_map Old = S.getSchedule();
      checked(Each.Name, [&] { Each.Body(M); });
      M.Reordered |= !S.getSchedule().is_subset(Old).is_true();
    }
}

void ScopDriver::simplify(PassPhase Phase) {
  if (Steps.runs(Phase) && !std::exchange(Simple, true))
    checked(
        "simplify", [&] { runSimplify(S, Phase == PassPhase::Simplify1); },
        false);
}

Refusal ScopDriver::refineModel() {
  if (Refusal Why = makeAssumptions(M); Why != Refusal::None)
    return Why;
  Record.ScalarsBefore = countScalarWritesInLoops(S);
  if (estimates())
    Record.CyclesBefore =
        M.Log.timed("estimate", [&] { return cyclesAsWritten(M); });
  M.Reordered =
      Steps.runs(PassPhase::Flatten) || Steps.runs(PassPhase::ImportJScop);
  if (Steps.runs(PassPhase::Flatten))
    runFlattenSchedulePass(S);
  if (Steps.runs(PassPhase::PrintDependences))
    Dependences.getDependences(OptAnalysisLevel).print(outs());
  if (Steps.runs(PassPhase::ImportJScop)) {
    runImportJSON(S, Dependences);
    S.markAsOptimized();
  }
  return Refusal::None;
}

void ScopDriver::removeScalars() {
  extend(ExtensionPoint::BeforeForwarding);
  simplify(PassPhase::Simplify0);
  if (Steps.runs(PassPhase::Optree))
    checked("forward", [&] { Simple &= !forwardScalars(M); });
  if (Steps.runs(Step::Homes)) {
    simplify(PassPhase::Simplify1);
    checked("homes", [&] { Simple &= !giveHomes(M); });
  }
  if (Steps.runs(PassPhase::DeLICM))
    checked("delicm", [&] { Simple &= !runDeLICM(S); }, false);
  simplify(PassPhase::Simplify1);
  keepDependencesOfRedirectedAccesses(S);
  if (Steps.runs(PassPhase::DeadCodeElimination))
    checked("dce", [&] { runDeadCodeElim(S, Dependences); }, false);
  if (Steps.runs(PassPhase::MaximumStaticExtension))
    checked("mse", [&] { runMaximalStaticExpansion(S, Dependences); }, false);
  Record.ScalarsAfter = countScalarWritesInLoops(S);
}

void ScopDriver::runIslScheduler() {
  // It may reorder a reduction, and its matrix-product matcher adds copies.
  bool KeepsFlow = !options::given("polly-pattern-matching-based-opts") &&
                   none_of(S.access_functions(), [](const auto &MA) {
                     return MA->isReductionLike();
                   });
  checked(
      "opt-isl",
      [&] {
        // The matcher's loops take seconds to generate, so it runs on request.
        PollySettings Settings;
        if (!options::given("polly-matmul-opt") &&
            !options::given("polly-tc-opt"))
          Settings.setDefault("polly-pattern-matching-based-opts", false);
        runIslScheduleOptimizer(S, &TTI, Dependences);
      },
      KeepsFlow);
  M.Reordered = true;
}

/// What each access touches, to tell whether a step has redirected one.
static SmallVector<isl::map> accessRelations(Scop &S) {
  SmallVector<isl::map> Relations;
  for (ScopStmt &Stmt : S)
    for (MemoryAccess *MA : Stmt)
      Relations.push_back(MA->getLatestAccessRelation());
  return Relations;
}

Outcome ScopDriver::schedule(const TargetLibraryInfo &TLI) {
  extend(ExtensionPoint::BeforeScheduling);
  Plan.emplace(M);
  if (M.Env->Vectors)
    Once.emplace(M, TLI);
  if (Steps.runs(Step::Order)) {
    findExactReductions(M);
    // A reordered reduction passes on other partial results.
    checked(
        "order",
        [&] {
          if (!scheduleSweeps(M))
            chooseLoopOrder(M);
        },
        M.Env->Reorderable.empty());
    if (options::pollyFlag("polly-print-opt-isl"))
      outs() << "Calculated schedule:\n" << S.getScheduleTree().get() << '\n';
  }
  SmallVector<isl::map> Before = accessRelations(S);
  if (!Steps.runs(Step::Order) && Steps.runs(PassPhase::Optimization))
    runIslScheduler();
  extend(ExtensionPoint::AfterScheduling);
  // Polly's matrix-product matcher, or a user's step, may redirect accesses to
  // suit the new order. It has then made a new model, and answers for it.
  if (!equal(Before, accessRelations(S),
             [](auto &Old, auto &New) { return Old.get() == New.get(); }))
    Plan->restart();
  if (Outcome Settled = Plan->settleOrder(); Settled.refused())
    return Settled;
  if (M.Log.listening())
    Record.Schedule = stringFromIslObj(S.getSchedule());
  if (Steps.runs(PassPhase::ExportJScop))
    runExportJSON(S);
  if (Steps.runs(PassPhase::AstGen) && options::pollyFlag("polly-print-ast")) {
    PollySettings Settings;
    Settings.set(PollyProcessUnprofitable, true);
    runIslAstGen(S, Dependences);
  }
  return {};
}

/// A call that sets errno must run even if its result is no longer used.
static bool hasLostCall(Model &M) {
  DenseSet<Instruction *> Kept;
  for (ScopStmt &Stmt : M.S)
    if (!Stmt.isCopyStmt())
      Kept.insert_range(instructionsOf(Stmt));
  for (BasicBlock *BB : M.S.blocks())
    for (Instruction &Inst : *BB)
      if (maySetErrno(Inst) && !Kept.contains(&Inst) &&
          !provedEmpty(M.S.getDomainConditions(BB).intersect_params(M.Check)))
        return true;
  return false;
}

Outcome ScopDriver::generate(RegionInfo &RI,
                             SmallVectorImpl<Function *> &Outlined) {
  if (Broken || !Steps.runs(PassPhase::CodeGen))
    return Refusal::Disabled;
  if (S.isEmpty() || hasLostCall(M))
    return Refusal::NothingToGain;
  if (Outcome Planned = Plan->finish(); Planned.refused())
    return Planned;
  return M.Log.timed("codegen", [&]() -> Outcome {
    bool Fits = false;
    {
      // The emitter derives the same subscripts again, and cannot give up.
      Budget Limit(S.getIslCtx(), options::stepBudget());
      Fits = keepWithin64Bits(*Plan->Tree);
      if (Limit.exceeded())
        return Refusal::OverBudget;
    }
    isl::ast_expr Check = buildRunTimeCheck(M);
    if (M.Log.listening())
      Record.RunTimeCheck = Check.to_C_str();
    if (!Fits || !fitsWord(Check))
      return {Refusal::UnsupportedCode,
              "a bound or a condition might be too large for 64 bits"};
    if (!canAddressLoads(S))
      return {Refusal::UnsupportedCode, "a hoisted load has no single address"};
    if (!generateCode(*Plan->Tree, Check, RI, Outlined))
      return {Refusal::UnsupportedCode,
              "its hoisted loads depend on each other"};
    return {};
  });
}

Outcome optimizeScop(Model &M, RegionInfo &RI, const TargetLibraryInfo &TLI,
                     TargetTransformInfo &TTI,
                     SmallVectorImpl<Function *> &Outlined) {
  surveyEnvironment(M, TLI);
  ScopDriver Driver(M, TTI);
  if (Refusal Why = Driver.refineModel(); Why != Refusal::None)
    return Why;
  Driver.removeScalars();
  if (Outcome Scheduled = Driver.schedule(TLI); Scheduled.refused())
    return Scheduled;
  return Driver.generate(RI, Outlined);
}

} // namespace pollyforward
