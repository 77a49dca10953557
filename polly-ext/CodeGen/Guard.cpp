//===- Guard.cpp - The run-time check in front of the new code ------------===//

#include "polly-ext/CodeGen/Guard.h"
#include "isl-utils/Expressions.h"
#include "polly-ext/CodeGen/CodeGen.h"
#include "polly-ext/CodeGen/Operands.h"
#include "polly-ext/CodeGen/Versions.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Prepare/FlatIndices.h"
#include "polly-ext/Report/Counts.h"
#include "polly/CodeGen/IslAst.h"
#include "llvm/Analysis/ValueTracking.h"

namespace pollyforward {

static isl::ast_expr both(isl::ast_expr A, isl::ast_expr B) {
  return A.is_null() ? B
                     : isl::manage(isl_ast_expr_and(A.release(), B.release()));
}

static isl::ast_expr keepsApart(Model &M, const isl::ast_build &Build) {
  auto Runs = [&](const Scop::MinMaxAccessTy &Range) {
    return !provedEmpty(
        Range.first.domain().intersect_params(M.S.getContext()));
  };
  auto EndsBefore = [&](const Scop::MinMaxAccessTy &A,
                        const Scop::MinMaxAccessTy &B) {
    return Build.access_from(A.second)
        .address_of()
        .le(Build.access_from(B.first).address_of())
        .release();
  };
  isl::ast_expr Check;
  for (const auto &[A, B] : M.Env->Apart)
    if (Runs(A) && Runs(B))
      Check = both(Check, isl::manage(isl_ast_expr_or(EndsBefore(A, B),
                                                      EndsBefore(B, A))));
  // An access that the data keeps from running may be anywhere, even so far
  // that its range wraps around the address space.
  DenseSet<const ScopArrayInfo *> Unsure;
  for (ScopStmt &Stmt : M.S)
    for (MemoryAccess *MA : Stmt)
      if (Stmt.isRegionStmt())
        Unsure.insert(MA->getOriginalScopArrayInfo());
  for (const auto &[A, B] : M.Env->Apart)
    for (const Scop::MinMaxAccessTy &Range : {A, B})
      if (Runs(Range) && Unsure.erase(ScopArrayInfo::getFromId(
                             Range.first.get_tuple_id(isl::dim::set))))
        Check =
            both(Check, isl::manage(EndsBefore({Range.first, Range.first},
                                               {Range.second, Range.second})));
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
  Environment &Env = *M.Env;
  isl::set Context = S.getContext();
  isl::ast_expr Sizes =
      isl::ast_build::from_context(Context).expr_from(M.Check);
  S.setContext(Context.intersect_params(M.Check));
  isl::ast_build Build = isl::ast_build::from_context(S.getContext());
  Env.Stages = {
      {"its sizes were out of range", Sizes},
      {"a subscript or a bound might have wrapped around",
       checkNarrowIndices(M, Build, IslAst::buildRunCondition(S, Build))}};
  if (isl::ast_expr Apart = keepsApart(M, Build); !Apart.is_null())
    Env.Stages.emplace_back("arrays overlapped", Apart);
  S.setContext(Context);
  Env.WholeCheck = {};
  for (auto &[Failure, Condition] : Env.Stages)
    Env.WholeCheck = both(Env.WholeCheck, Condition);
  return Env.WholeCheck;
}

/// The check and the new code then see one value for each parameter, even
/// where the source would not have used it.
void Guard::freezeParameters(bool AlsoLoaded) {
  Scop &S = Code.S;
  for (const SCEV *Parameter : S.parameters()) {
    bool Loaded = SCEVExprContains(Parameter, [&](const SCEV *Part) {
      auto *Unknown = dyn_cast<SCEVUnknown>(Part);
      auto *Inst =
          Unknown ? dyn_cast<Instruction>(Unknown->getValue()) : nullptr;
      return Inst && S.contains(Inst);
    });
    isl::id Id = S.getIdForParam(Parameter);
    if ((Loaded && !AlsoLoaded) || !Code.materializeValue(Id.copy()))
      continue;
    Value *V = Code.IDToValue[Id.get()];
    if (!isGuaranteedNotToBeUndefOrPoison(V))
      Code.IDToValue[Id.get()] = Builder.CreateFreeze(V);
  }
}

bool Guard::fetchParameters() {
  Scop &S = Code.S;
  // One load stands for its class, though it may be the one that never runs.
  for (InvariantEquivClassTy &Class : S.getInvariantAccesses())
    for (MemoryAccess *Other : Class.InvariantAccesses) {
      Instruction *First =
          Class.InvariantAccesses.front()->getAccessInstruction();
      setLoadStoreAlignment(
          First,
          std::min(getLoadStoreAlignment(First),
                   getLoadStoreAlignment(Other->getAccessInstruction())));
    }
  freezeParameters(false);
  if (!Code.preloadInvariantLoads())
    return false;
  // Only from here on: the hoisted loads run even if the check fails.
  S.setContext(S.getContext().intersect_params(Code.M.Check));
  Code.addParameters(S.getContext().release());
  freezeParameters(true);
  return true;
}

Value *Guard::onlyIf(Value *Condition, function_ref<Value *()> Compute) {
  if (Condition == Builder.getTrue())
    return Compute();
  Value *Result = nullptr;
  BasicBlock *From = nullptr;
  Code.emitBranch(Condition, [&] {
    Result = Compute();
    From = Builder.GetInsertBlock();
  });
  PHINode *Either = Builder.CreatePHI(Result->getType(), 2);
  for (BasicBlock *Pred : predecessors(Either->getParent()))
    Either->addIncoming(
        Pred == From ? Result : Constant::getNullValue(Result->getType()),
        Pred);
  return Either;
}

void Guard::require(StringRef Failure, function_ref<Value *()> Holds) {
  Passed = onlyIf(Passed, [&] {
    Value *Result = Holds();
    countFailure(Builder, Result, Code.M.Log.current().Loc, Failure);
    return Result;
  });
}

/// A product that wraps around only misjudges the speed.
Value *Guard::isWorthwhile() {
  Value *All = Builder.getTrue();
  // The last is tested first: it is the cheapest, and shuts out the most.
  auto Tests = Code.M.Env->Worthwhile;
  auto IsSingle = [](const LeastProduct &Each) {
    return Each.Factors.size() == 1 && !Each.Period;
  };
  bool OneSingle = count_if(Tests, IsSingle) == 1;
  auto Rank = [&](const LeastProduct &Each) {
    return std::tuple(!Each.Period && Each.Least > (OneSingle ? 2 : 4),
                      Each.Factors.size() == 1, Each.Least);
  };
  stable_sort(Tests, [&](const LeastProduct &A, const LeastProduct &B) {
    return Rank(A) < Rank(B);
  });
  for (const LeastProduct &Each : Tests) {
    Value *Product = Builder.getInt64(1);
    for (const Affine &Factor : Each.Factors)
      Product = Builder.CreateMul(Code.evaluate(Factor, Generator::Position()),
                                  Product);
    int64_t Least = Each.Least;
    if (Each.Period && Least) {
      Product = Builder.CreateAnd(
          Builder.CreateAdd(
              Builder.CreateBinaryIntrinsic(Intrinsic::umax, Product,
                                            Builder.getInt64(Each.Period / 2)),
              Builder.getInt64(Least - 1)),
          Each.Period - 1);
      Least = (2 * Least) - 1;
    }
    All = Builder.CreateAnd(
        Builder.CreateICmpSGE(Product, Builder.getInt64(Least)), All);
  }
  if (auto *Test = dyn_cast<Instruction>(All))
    Test->setMetadata(BreakEvenMetadata, MDNode::get(Test->getContext(), {}));
  return All;
}

/// Polly skips a hoisted load if the condition for it overflows, and gives null
/// in its place. It keeps that flag to itself, so this computes it again.
Value *Guard::hasAllLoads() {
  Code.ExprBuilder.setTrackOverflow(true);
  for (isl::ast_expr &Condition : conditionsOfLoads(Code.S))
    Code.ExprBuilder.createBool(Condition.release());
  Value *Overflowed = Code.ExprBuilder.getOverflowState();
  Code.ExprBuilder.setTrackOverflow(false);
  return Builder.CreateNot(Overflowed);
}

Value *Guard::test(const isl::ast_expr &Check) {
  Environment &Env = *Code.M.Env;
  Passed = Builder.getTrue();
  require(any_of(Env.Worthwhile, std::mem_fn(&LeastProduct::Period))
              ? "it was too small to gain, or its rows had a round length"
              : "it was too small to gain",
          [&] { return isWorthwhile(); });

  if (Code.S.hasInvariantAccesses())
    require("a subscript or a bound might have wrapped around",
            [&] { return hasAllLoads(); });

  // An array that the source never touches may have no defined address.
  ValueMapT Unfrozen;
  Unfrozen.insert(Code.ValueMap.begin(), Code.ValueMap.end());
  for (const ScopArrayInfo *Array : Code.S.arrays())
    if (Array->isArrayKind() && Array->getBasePtr())
      if (Value *Base = Code.getLatestValue(Array->getBasePtr());
          !isa<Constant>(Base) && !isGuaranteedNotToBeUndefOrPoison(Base) &&
          (Base != Array->getBasePtr() || !isa<Instruction>(Base) ||
           !Code.S.contains(cast<Instruction>(Base))))
        Code.ValueMap[Array->getBasePtr()] = Builder.CreateFreeze(Base);
  if (Check.get() != Env.WholeCheck.get())
    Env.Stages = {{"its check failed", Check}};
  for (auto &Stage : Env.Stages)
    require(Stage.first,
            [&] { return Code.createRTC(withFloors(Stage.second).release()); });
  for (const ScopArrayInfo *Array : Code.S.arrays())
    if (Value *Old = Unfrozen.lookup(Array->getBasePtr()))
      Code.ValueMap[Array->getBasePtr()] = Old;
    else
      Code.ValueMap.erase(Array->getBasePtr());

  for (LateCondition &Late : Env.LateConditions)
    require(Late.Failure, [&] { return Late.Emit(Builder); });
  allocateHeap();
  countRuns(Builder, Passed, Code.M.Log.current().Loc);
  return Passed;
}

} // namespace pollyforward
