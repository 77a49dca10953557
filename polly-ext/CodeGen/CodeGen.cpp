//===- CodeGen.cpp - From the loop tree to LLVM IR ------------------------===//

#include "polly-ext/CodeGen/CodeGen.h"
#include "polly-ext/CodeGen/Finish.h"
#include "polly-ext/CodeGen/Guard.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Prepare/Lifetimes.h"
#include "polly-ext/Prepare/Survey.h"
#include "polly-ext/Report/Counts.h"
#include "polly/CodeGen/CodeGeneration.h"
#include "polly/CodeGen/PerfMonitor.h"
#include "polly/CodeGen/Utils.h"
#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace pollyforward {

Generator::Generator(LoopTree &Tree, PollyIRBuilder &Builder,
                     ScopAnnotator &Annotator, BasicBlock *StartBlock)
    : IslNodeBuilder(Builder, Annotator, StartBlock->getDataLayout(),
                     *Tree.M.S.getLI(), *Tree.M.S.getSE(), *Tree.M.S.getDT(),
                     Tree.M.S, StartBlock),
      Tree(Tree), M(Tree.M) {}

void Generator::emitTree() {
  describeArrays();
  AllocaInst *Base = allocate(Builder.getInt8Ty(), 1, "polly.marker");
  Marker = S.createScopArrayInfo(Builder.getInt8Ty(), "Marker", {0});
  Marker->setBasePtr(Base);
  emit(*Tree.Root, Position());
  Marker->setBasePtr(PoisonValue::get(Base->getType()));
  Base->eraseFromParent();
}

namespace {

/// The region, a fork in front of it, and an empty path from there around it.
struct Bypass {
  Bypass(Scop &S, RegionInfo &RI) : S(S), RI(RI) {
    simplifyRegion(&S.getRegion(), S.getDT(), S.getLI(), &RI);
    std::tie(Path, Fork) = executeScopConditionally(
        S, ConstantInt::getFalse(S.getFunction().getContext()), *S.getDT(), RI,
        *S.getLI());
    End = Path.second->getTerminator();
  }
  Bypass(const Bypass &) = delete;
  Bypass &operator=(const Bypass &) = delete;

  /// The function's other regions are still to be modelled.
  ~Bypass() {
    for (BasicBlock &BB : S.getFunction())
      if (!RI.getRegionFor(&BB))
        RI.setRegionFor(&BB, S.getRegion().getParent());
  }

  /// Leaves the fork on the original. No value that leaves the SCoP has been
  /// merged, so the path must not rejoin it.
  void abandon() const {
    DomTreeUpdater Updater(S.getDT(), DomTreeUpdater::UpdateStrategy::Eager);
    changeToUnreachable(End, false, &Updater);
    for (BasicBlock *DeadEnd : {Path.first, Path.second})
      S.getLI()->removeBlock(DeadEnd);
  }

  Scop &S;
  RegionInfo &RI;
  BranchInst *Fork = nullptr;
  BBPair Path;
  Instruction *End = nullptr;
};

} // namespace

/// Keeps the attributes of \p F true, and gives its workers their share.
static void updateAttributes(Function &F, ArrayRef<Function *> Workers,
                             bool CallsLibrary) {
  for (Function *Worker : Workers)
    for (Attribute Each : F.getAttributes().getFnAttrs())
      if (isInherited(Each))
        Worker->addFnAttr(Each);
  markOptimized(F, CallsLibrary || !Workers.empty());
}

bool generateCode(LoopTree &Tree, const isl::ast_expr &Check, RegionInfo &RI,
                  SmallVectorImpl<Function *> &Outlined) {
  Scop &S = Tree.M.S;
  Function &F = S.getFunction();
  Bypass Around(S, RI);
  ScopAnnotator Annotator;
  PollyIRBuilder Builder(F.getContext(), ConstantFolder(),
                         IRInserter(Annotator));
  auto MoveBefore = [&](Instruction *Inst) {
    Builder.SetInsertPoint(Inst->getParent(), Inst->getIterator());
  };
  Generator Code(Tree, Builder, Annotator, Around.Path.first);
  Code.allocateNewArrays(Around.Path);
  if (PerfMonitoring) {
    PerfMonitor Monitor(S, F.getParent());
    Monitor.initialize();
    Monitor.insertRegionStart(Around.Fork);
    Monitor.insertRegionEnd(Around.End->getSuccessor(0)->getTerminator());
  }

  Guard Entry(Code);
  MoveBefore(Around.Fork);
  if (!Entry.fetchParameters()) {
    Around.abandon();
    return false;
  }
  Around.Fork->setCondition(Entry.test(Check));
  removeLifetimeMarkers(to_vector(S.blocks()));
  Tree.M.Env->Fork = Around.Fork;
  for (Loop *L : S.getLI()->getLoopsInPreorder())
    if (S.contains(L))
      addStringMetadataToLoop(L, DoneAttribute, 1);

  MoveBefore(Around.Path.first->getTerminator());
  markNewCode(Tree, Builder);
  Entry.placeScratch();
  Code.emitTree();
  Entry.releaseScratch();
  Code.finalize();
  append_range(Outlined, Code.getParallelSubfunctions());
  updateAttributes(F, Code.getParallelSubfunctions(),
                   Entry.mayAllocate() || PerfMonitoring || isCounting());
  return true;
}

} // namespace pollyforward
