//===- CodeGen.cpp - From the loop tree to LLVM IR ------------------------===//

#include "polly-ext/CodeGen/CodeGen.h"
#include "polly-ext/CodeGen/Generator.h"
#include "polly-ext/Prepare/FlatIndices.h"
#include "polly-ext/Prepare/Survey.h"
#include "polly/CodeGen/CodeGeneration.h"
#include "polly/CodeGen/IslAst.h"
#include "polly/CodeGen/PerfMonitor.h"
#include "polly/CodeGen/Utils.h"
#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace pollyforward {

static isl::ast_expr both(isl::ast_expr A, isl::ast_expr B) {
  return isl::manage(isl_ast_expr_and(A.release(), B.release()));
}

/// Polly takes arrays whose addresses were loaded from one array, such as two
/// members of a struct, to be disjoint. This checks that they are.
static isl::ast_expr checkSiblings(Scop &S, const isl::ast_build &Build,
                                   isl::ast_expr Check) {
  auto Origin = [](const Scop::MinMaxAccessTy &Range) {
    return ScopArrayInfo::getFromId(Range.first.get_tuple_id(isl::dim::set))
        ->getBasePtrOriginSAI();
  };
  auto Runs = [&](const Scop::MinMaxAccessTy &Range) {
    return !provedEmpty(Range.first.domain().intersect_params(S.getContext()));
  };
  auto EndsBefore = [&](const Scop::MinMaxAccessTy &A,
                        const Scop::MinMaxAccessTy &B) {
    return Build.access_from(A.second).address_of().le(
        Build.access_from(B.first).address_of());
  };
  for (const auto &[Written, Read] : S.getAliasGroups())
    for (const Scop::MinMaxAccessTy &A : Written)
      for (const Scop::MinMaxAccessTy &B : concat<const Scop::MinMaxAccessTy>(
               ArrayRef(&A + 1, Written.end()), ArrayRef(Read)))
        if (Origin(A) && Origin(A) == Origin(B) && Runs(A) && Runs(B))
          Check = both(
              Check, isl::manage(isl_ast_expr_or(EndsBefore(A, B).release(),
                                                 EndsBefore(B, A).release())));
  return Check;
}

/// Adds that the arrays with 32-bit indices are small enough for them. Polly
/// fails the check if a product overflows.
static isl::ast_expr checkNarrowIndices(Model &M, const isl::ast_build &Build,
                                        isl::ast_expr Check) {
  for (auto [Array, LastRow] : zip(M.Narrow, M.LastRows)) {
    if (provedEmpty(LastRow.domain().intersect_params(M.S.getContext())))
      continue;
    isl_ast_expr *Elements = Build.expr_from(LastRow.add_constant(1)).release();
    for (unsigned Dim = 1; Dim < Array->getNumberOfDimensions(); ++Dim)
      Elements = isl_ast_expr_mul(
          Elements,
          Build
              .expr_from(isl::manage(isl_pw_aff_project_domain_on_params(
                  Array->getDimensionSizePw(Dim).release())))
              .release());
    Check = both(Check, isl::manage(Elements).le(isl::ast_expr::from_val(
                            isl::val(M.S.getIslCtx(), MaxNarrowIndex))));
  }
  return Check;
}

isl::ast_expr buildRunTimeCheck(Model &M) {
  Scop &S = M.S;
  isl::set Context = S.getContext();
  isl::ast_expr Ours = isl::ast_build::from_context(Context).expr_from(M.Check);
  S.setContext(Context.intersect_params(M.Check));
  isl::ast_build Build = isl::ast_build::from_context(S.getContext());
  isl::ast_expr Check =
      both(checkNarrowIndices(M, Build, Ours),
           checkSiblings(S, Build, IslAst::buildRunCondition(S, Build)));
  S.setContext(Context);
  return Check;
}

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

/// The new code has no lifetime markers. Left in the fallback alone, they
/// would let the backend overlap objects that the new code uses together.
static void removeLifetimeMarkers(Scop &S) {
  for (BasicBlock *BB : S.blocks())
    for (Instruction &Inst : make_early_inc_range(*BB))
      if (Inst.isLifetimeStartOrEnd())
        Inst.eraseFromParent();
}

/// The function may now call malloc, free or the OpenMP runtime.
static void forgetPurity(Function &F) {
  for (Attribute::AttrKind Kind :
       {Attribute::Memory, Attribute::NoFree, Attribute::NoSync})
    F.removeFnAttr(Kind);
}

bool generateCode(LoopTree &Tree, const isl::ast_expr &Check, RegionInfo &RI,
                  SmallVectorImpl<Function *> &Outlined) {
  Scop &S = Tree.M.S;
  Function &F = S.getFunction();
  simplifyRegion(&S.getRegion(), S.getDT(), S.getLI(), &RI);
  auto [Ends, Branch] = executeScopConditionally(
      S, ConstantInt::getFalse(F.getContext()), *S.getDT(), RI, *S.getLI());
  auto [Start, Exiting] = Ends;
  BasicBlock *Merge = Exiting->getUniqueSuccessor();
  removeLifetimeMarkers(S);

  ScopAnnotator Annotator;
  PollyIRBuilder Builder(F.getContext(), ConstantFolder(),
                         IRInserter(Annotator));
  auto MoveBefore = [&](Instruction *Inst) {
    Builder.SetInsertPoint(Inst->getParent(), Inst->getIterator());
  };
  Generator Nodes(Tree, Builder, Annotator, Start);
  Nodes.allocateNewArrays(Ends);
  if (PerfMonitoring) {
    PerfMonitor Monitor(S, F.getParent());
    Monitor.initialize();
    Monitor.insertRegionStart(Branch);
    Monitor.insertRegionEnd(Merge->getTerminator());
  }

  MoveBefore(Branch);
  bool Allocates =
      PerfMonitoring ||
      !all_of(Tree.Layouts, std::mem_fn(&ScratchLayout::fitsStack));
  bool Preloaded = Nodes.preloadInvariantLoads();
  if (Preloaded) {
    for (Loop *L : S.getLI()->getLoopsInPreorder())
      if (S.contains(L))
        addStringMetadataToLoop(L, DoneAttribute, 1);
    // Only from here on: the hoisted loads run even if the check fails.
    S.setContext(S.getContext().intersect_params(Tree.M.Check));
    Nodes.addParameters(S.getContext().release());
    Branch->setCondition(Nodes.allocateScratch(Nodes.createRTC(Check.copy())));
    MoveBefore(Start->getTerminator());
    Nodes.emitTree();
    Nodes.finalize();
    Builder.SetInsertPoint(Merge, Merge->getFirstInsertionPt());
    Nodes.freeScratch();
  } else {
    // The branch stays on the original. No value that leaves the SCoP has been
    // merged, so the new path must not rejoin it.
    DomTreeUpdater Updater(S.getDT(), DomTreeUpdater::UpdateStrategy::Eager);
    changeToUnreachable(Exiting->getTerminator(), false, &Updater);
    for (BasicBlock *DeadEnd : {Start, Exiting})
      S.getLI()->removeBlock(DeadEnd);
  }
  for (BasicBlock &BB : F)
    if (!RI.getRegionFor(&BB))
      RI.setRegionFor(&BB, S.getRegion().getParent());

  for (Function *Worker : Nodes.getParallelSubfunctions()) {
    for (Attribute Each : F.getAttributes().getFnAttrs())
      if (Each.isStringAttribute())
        Worker->addFnAttr(Each);
    Outlined.push_back(Worker);
  }
  if (Allocates || !Outlined.empty())
    forgetPurity(F);
  F.addFnAttr("polly-optimized");
  return Preloaded;
}

} // namespace pollyforward
