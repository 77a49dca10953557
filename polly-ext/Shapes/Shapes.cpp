//===- Shapes.cpp - Dimensions of flattened fixed-size arrays -------------===//
//
// A[M * q + r] and A[q][r] are the same address for any M. Where 0 <= r < M on
// every access, equal addresses also have equal subscripts, so dependences on
// the new subscripts are exact. Rows are split off from the innermost outward.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Shapes/Shapes.h"
#include "polly-ext/Support/Factors.h"
#include "polly-ext/Support/Options.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include <set>

namespace pollyforward {

/// Below this, a stride that no array type backs is more likely a step.
constexpr int64_t MinGuessedRow = 16;

namespace {

struct FlatAccess {
  MemoryAccess *MA;
  /// { Stmt[] }
  isl::set Domain;
  /// Outermost first; the first is still to be split.
  AffineList Subscripts;
};

struct Split {
  std::vector<FlatAccess> Accesses;
  /// { : } where every new subscript is inside its row.
  isl::set Valid;
};

} // namespace

/// The strides, in elements, of the array types in the accesses' addresses, and
/// of the rows whose diagonal they follow.
static std::set<int64_t> declaredStrides(ArrayRef<FlatAccess> Accesses,
                                         const ScopArrayInfo *Array) {
  std::set<int64_t> Strides;
  for (const FlatAccess &Access : Accesses) {
    Instruction *Inst = Access.MA->getAccessInstruction();
    auto Add = [&](Type *Ty) {
      for (; isa<ArrayType>(Ty); Ty = Ty->getArrayElementType())
        Strides.insert(
            static_cast<int64_t>(Inst->getDataLayout().getTypeAllocSize(Ty)) /
            Array->getElemSizeInBytes());
    };
    const Scop &S = *Access.MA->getStatement()->getParent();
    for (int64_t Step : Access.Subscripts.front().Dims)
      if (Step > MinGuessedRow &&
          showsRow(*Inst, *S.getLI(), *S.getSE(), [&](Value *Factor) {
            auto *Number = dyn_cast<ConstantInt>(Factor);
            uint64_t Row = Step - 1;
            return Number &&
                   (Number->getValue() == Row ||
                    Number->getValue() == Row * Array->getElemSizeInBytes());
          }))
        Strides.insert(Step - 1);
    Value *Pointer = getLoadStorePointerOperand(Inst);
    for (; auto *GEP = dyn_cast<GEPOperator>(Pointer);
         Pointer = GEP->getPointerOperand())
      Add(GEP->getSourceElementType());
    if (auto *Global = dyn_cast<GlobalVariable>(Pointer))
      Add(Global->getValueType());
  }
  return Strides;
}

static int64_t nearestMultiple(int64_t Value, int64_t Row) {
  return Value < 0 ? -nearestMultiple(-Value, Row)
                   : (Value + (Row - 1) / 2) / Row;
}

/// Splits the first subscript of each access into row and column.
static Split splitRows(ArrayRef<FlatAccess> Accesses, int64_t Row,
                       const isl::set &Known) {
  Split Result{Accesses, Known};
  for (FlatAccess &Access : Result.Accesses) {
    Affine Flat = Access.Subscripts.front(), Quotient = Flat;
    for (int64_t &Term : concat<int64_t>(Quotient.Dims, Quotient.Params))
      Term = nearestMultiple(Term, Row);
    Quotient.Constant = 0;
    Affine Column = Flat - Quotient * Row;
    std::optional<int64_t> Least = minimum(Access.Domain, Column);
    Quotient.Constant = Least ? divideFloorSigned(*Least, Row)
                              : nearestMultiple(Flat.Constant, Row);
    Column = Flat - Quotient * Row;
    for (const Affine &Excess :
         {Column * -1 - Affine::constant(1), Column - Affine::constant(Row)})
      Result.Valid = Result.Valid.subtract(
          whereNonNegative(Access.Domain, Excess).params().remove_divs());
    Result.Valid = Result.Valid.coalesce();
    Access.Subscripts.front() = Column;
    Access.Subscripts.insert(Access.Subscripts.begin(), Quotient);
    if (provedEmpty(Result.Valid))
      break;
  }
  return Result;
}

/// Row lengths to try, likeliest first: those that leave the smallest factors
/// in the column. A[i][i] shows the length off by one.
static SmallVector<int64_t> candidateRows(ArrayRef<FlatAccess> Accesses,
                                          const std::set<int64_t> &Declared,
                                          int64_t Inner) {
  std::set<int64_t> Factors, Rows;
  for (const FlatAccess &Access : Accesses)
    for (int64_t Term : Access.Subscripts.front().Dims)
      if (std::abs(Term) > 1)
        Factors.insert(std::abs(Term));
  for (int64_t Factor : Factors)
    for (int64_t Row : {Factor, Factor - 1, Factor + 1})
      if (Row > 1 && (Row == Factor || Declared.count(Row * Inner)))
        Rows.insert(Row);
  auto Rank = [&](int64_t Row) {
    int64_t Rest = 0;
    for (int64_t Factor : Factors)
      Rest += std::abs(Factor - nearestMultiple(Factor, Row) * Row);
    return std::tuple(!Declared.count(Row * Inner), Rest, Row);
  };
  SmallVector<int64_t> Sorted(Rows.begin(), Rows.end());
  sort(Sorted, [&](int64_t A, int64_t B) { return Rank(A) < Rank(B); });
  Sorted.truncate(std::min<size_t>(Sorted.size(), 3));
  return Sorted;
}

static void recoverShape(Model &M, ScopArrayInfo *Array,
                         std::vector<FlatAccess> Accesses) {
  std::set<int64_t> Declared = declaredStrides(Accesses, Array);
  ForwardingAction Action(ActionKind::Shape, Array->getBasePtr());
  SmallVector<const SCEV *> Sizes{nullptr};
  isl::set Valid = M.Known;
  Type *Index = Type::getInt64Ty(Array->getElementType()->getContext());
  for (int64_t Inner = 1, Done = 0; Done != Inner;) {
    Done = Inner;
    for (int64_t Row : candidateRows(Accesses, Declared, Inner)) {
      Budget Limit(M.S.getIslCtx(), options::questionBudget());
      Split Try = splitRows(Accesses, Row, Valid);
      // Sizes at which the accesses never run are left to the original code.
      for (const FlatAccess &Access : Accesses)
        if (!provedSubset(Valid, Try.Valid) &&
            isl_set_n_basic_set(Try.Valid.get()) > 1)
          Try.Valid = Try.Valid.intersect(Access.Domain.params().remove_divs())
                          .coalesce();
      bool Plausible = Declared.count(Row * Inner) || Row >= MinGuessedRow;
      bool Holds = provedSubset(Valid, Try.Valid) ||
                   (Plausible && isl_set_n_basic_set(Try.Valid.get()) == 1 &&
                    canHold(M, Try.Valid));
      Action.Why =
          Limit.exceeded() ? Refusal::OverBudget : Refusal::RowsOverlap;
      if (!Holds || Limit.exceeded())
        continue;
      Accesses = Try.Accesses;
      Valid = Try.Valid;
      Sizes.insert(Sizes.begin() + 1, M.S.getSE()->getConstant(Index, Row));
      Action.Detail = formatv("[{0}]{1}", Row, Action.Detail);
      Inner *= Row;
      break;
    }
  }
  if (Sizes.size() == 1) {
    if (Action.refused())
      M.Log.record(Action);
    return;
  }
  Action.Why = Refusal::None;
  Action.Detail = "[]" + Action.Detail;
  if (!M.Log.admit(Action))
    return;
  Array->updateSizes(Sizes);
  for (const FlatAccess &Access : Accesses) {
    isl::map Relation = toMap(Access.Subscripts, Access.Domain.space())
                            .set_tuple_id(isl::dim::out, Array->getBasePtrId());
    Access.MA->setAccessRelation(Relation);
    if (Access.MA->hasNewAccessRelation())
      Access.MA->setNewAccessRelation(Relation);
  }
  assume(M, Valid);
}

static std::optional<std::vector<FlatAccess>>
flatAccesses(Model &M, const ScopArrayInfo *Array) {
  for (InvariantEquivClassTy &Class : M.S.getInvariantAccesses())
    for (MemoryAccess *MA : Class.InvariantAccesses)
      if (MA->getLatestScopArrayInfo() == Array)
        return std::nullopt;
  std::vector<FlatAccess> Accesses;
  for (ScopStmt &Stmt : M.S)
    for (MemoryAccess *MA : Stmt) {
      if (MA->getLatestScopArrayInfo() != Array)
        continue;
      std::optional<AffineList> Subscripts =
          linearize(MA->getLatestAccessRelation(), M.Params);
      if (!Subscripts || !isa<LoadInst, StoreInst>(MA->getAccessInstruction()))
        return std::nullopt;
      Accesses.push_back(
          {MA, Stmt.getDomain().align_params(M.Params), *Subscripts});
    }
  return Accesses;
}

void recoverShapes(Model &M) {
  for (ScopArrayInfo *Array : M.S.arrays())
    if (Array->getNumberOfDimensions() == 1 && !is_contained(M.Narrow, Array))
      if (auto Accesses = flatAccesses(M, Array))
        recoverShape(M, Array, std::move(*Accesses));
  M.forgetFacts();
}

} // namespace pollyforward
