//===- Pragmas.cpp - What loop pragmas allow ------------------------------===//

#include "polly-ext/Prepare/Pragmas.h"
#include "polly-ext/Prepare/Survey.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace pollyforward {

bool isDone(const Loop &L) {
  return findOptionMDForLoop(&L, DoneAttribute) ||
         findOptionMDForLoop(&L, "llvm.loop.isvectorized");
}

/// Whether \p Addition may become a multiply-add with a constant factor. The
/// back end takes its leave to reorder for that of the product, and would fold
/// the constant with another.
static bool mayFoldFactors(Instruction &Addition, const Loop &L) {
  using namespace PatternMatch;
  auto IsFixed = [&](Value *Factor) {
    return L.isLoopInvariant(Factor) ||
           match(Factor, m_c_FMul(m_Value(), m_Constant()));
  };
  if (isa<CallInst>(Addition))
    return IsFixed(Addition.getOperand(0)) || IsFixed(Addition.getOperand(1));
  return any_of(Addition.operand_values(), [&](Value *Term) {
    Value *Left = nullptr, *Right = nullptr;
    return match(Term, m_FMul(m_Value(Left), m_Value(Right))) &&
           (IsFixed(Left) || IsFixed(Right));
  });
}

/// The additions by which \p Sum gets its next value; none if the loop does
/// anything else with it.
static SmallVector<Instruction *> additionsOf(PHINode &Sum, const Loop &L) {
  using namespace PatternMatch;
  SmallVector<Instruction *> Chain;
  for (Instruction *Last = &Sum;;) {
    auto Inside = to_vector(Last->users());
    erase_if(Inside,
             [&](User *Each) { return !L.contains(cast<Instruction>(Each)); });
    if (Inside.size() != 1)
      return {};
    if (Inside.front() == &Sum)
      return Chain;
    auto Old = m_Specific(Last);
    if (!match(Inside.front(), m_FAdd(m_Value(), m_Value())) &&
        !match(Inside.front(), m_FSub(Old, m_Value())) &&
        !match(Inside.front(),
               m_Intrinsic<Intrinsic::fmuladd>(m_Value(), m_Value(), Old)))
      return {};
    Last = Chain.emplace_back(cast<Instruction>(Inside.front()));
    if (mayFoldFactors(*Last, L))
      return {};
  }
}

/// `omp simd` says so; `vectorize(enable)` only asks for vectors.
static bool hasIndependentLanes(const Loop &L) {
  return findOptionMDForLoop(&L, "llvm.loop.parallel_accesses") &&
         getOptionalBoolLoopAttribute(&L, "llvm.loop.vectorize.enable") == true;
}

bool markFreeSums(LoopInfo &LI) {
  bool Changed = false;
  for (Loop *L : LI.getLoopsInPreorder())
    if (hasIndependentLanes(*L) && !isDone(*L))
      for (PHINode &Sum : L->getHeader()->phis())
        for (Instruction *Addition : additionsOf(Sum, *L)) {
          Changed |= !Addition->hasAllowReassoc();
          Addition->setHasAllowReassoc(true);
        }
  return Changed;
}

/// A pragma against unrolling is kept by the step that unrolls; clang also puts
/// it on every loop at -O1.
Outcome whyPragmaForbids(const Loop &L) {
  auto Is = [&](StringRef Name, int Value) {
    return getOptionalIntLoopAttribute(&L, ("llvm.loop." + Name).str()) ==
           Value;
  };
  auto Says = [&](StringRef Name) {
    return getOptionalBoolLoopAttribute(&L, ("llvm.loop." + Name).str());
  };
  if (Is("vectorize.width", 1) || Is("interleave.count", 1) ||
      Says("vectorize.enable") == false || Says("distribute.enable") == false ||
      Says("unroll_and_jam.disable") == true || Says("licm.disable") == true ||
      hasDisableAllTransformsHint(&L))
    return {Refusal::UserPragma, "it forbids a transformation",
            L.getStartLoc()};
  // LLVM then reorders the sum, and we would give other bits than it does.
  // A reduction of OpenMP may have any order.
  bool Vectorizes = Says("vectorize.enable") == true ||
                    findOptionMDForLoop(&L, "llvm.loop.vectorize.width");
  if (Vectorizes && any_of(L.getHeader()->phis(), [&](PHINode &Phi) {
        return Phi.getType()->isFloatingPointTy() &&
               (!hasIndependentLanes(L) || additionsOf(Phi, L).empty());
      }))
    return {Refusal::UserPragma, "it lets LLVM reorder a floating-point sum",
            L.getStartLoc()};
  return {};
}

} // namespace pollyforward
