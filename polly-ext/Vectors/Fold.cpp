//===- Fold.cpp - A statement that updates elements in place --------------===//

#include "polly-ext/Vectors/Fold.h"
#include "polly-ext/Analysis/Conflicts.h"
#include "polly-ext/Support/Evolution.h"
#include "polly/Support/VirtualInstruction.h"
#include "llvm/Analysis/ValueTracking.h"

namespace pollyforward {
namespace {

class FoldReader {
public:
  FoldReader(const Site &Place, const AffineList &Instance)
      : Facts(*Place.Facts), Stmt(*Facts.Stmt), Instance(Instance),
        Own(from_range, Stmt.getInstructions()) {}

  bool findAccumulators();
  std::optional<unsigned> termFor(Value *V);

  Fold Result;

private:
  std::optional<FoldTerm> describe(Value *V);
  std::optional<LoopMask> loopsOfGiven(Value *V) const;
  Fold::Accumulator *accumulatorOf(unsigned Access);

  const StatementFacts &Facts;
  ScopStmt &Stmt;
  const AffineList &Instance;
  SmallPtrSet<Value *, 16> Own;
  DenseMap<Value *, unsigned> Known;
};

} // namespace

/// Larger statements have arithmetic enough to hide their loads.
constexpr unsigned MaxInstructions = 160;

static LoopMask loopsOf(ArrayRef<Affine> Functions) {
  LoopMask Loops = 0;
  for (const Affine &Function : Functions)
    for (auto [Level, Factor] : enumerate(Function.Dims))
      Loops |= Factor ? LoopMask{1} << Level : 0;
  return Loops;
}

static bool isLaneType(Type *Ty) {
  return Ty->isFloatTy() || Ty->isDoubleTy() ||
         (Ty->isIntegerTy() &&
          is_contained({1U, 8U, 16U, 32U, 64U}, Ty->getIntegerBitWidth()));
}

/// Not the intrinsics of libm, whose vector forms may round otherwise.
static bool hasVectorForm(const Instruction &Inst) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&Inst))
    return !Call->hasOperandBundles() &&
           is_contained({Intrinsic::fmuladd, Intrinsic::fabs, Intrinsic::sqrt,
                         Intrinsic::copysign, Intrinsic::minnum,
                         Intrinsic::maxnum, Intrinsic::abs, Intrinsic::smin,
                         Intrinsic::smax, Intrinsic::umin, Intrinsic::umax,
                         Intrinsic::sadd_sat, Intrinsic::uadd_sat,
                         Intrinsic::ssub_sat, Intrinsic::usub_sat},
                        Call->getIntrinsicID());
  if (Inst.isIntDivRem())
    return isa<ConstantInt>(Inst.getOperand(1)) &&
           isSafeToSpeculativelyExecute(&Inst);
  return Inst.getOpcode() != Instruction::FRem &&
         isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
             FreezeInst>(Inst);
}

Fold::Accumulator *FoldReader::accumulatorOf(unsigned Access) {
  auto *Found = find_if(Result.Accumulators, [&](const auto &Each) {
    return Facts.Accesses[Each.Access].Array == Facts.Accesses[Access].Array &&
           Result.Subscripts[Each.Access] == Result.Subscripts[Access];
  });
  return Found == Result.Accumulators.end() ? nullptr : Found;
}

bool FoldReader::findAccumulators() {
  for (unsigned Index : seq(Facts.Accesses.size())) {
    const AccessFacts &Access = Facts.Accesses[Index];
    Fold::Accumulator *Written = accumulatorOf(Index);
    if (Access.MA->isRead() ? Written != nullptr : !Access.Array->isArrayKind())
      return false;
    if (Access.MA->isRead())
      continue;
    (Written ? *Written : Result.Accumulators.emplace_back()).Access = Index;
    Result.Points |= loopsOf(Result.Subscripts[Index]);
  }
  return true;
}

std::optional<LoopMask> FoldReader::loopsOfGiven(Value *V) const {
  VirtualUse Use =
      VirtualUse::create(&Stmt, Stmt.getSurroundingLoop(), V, true);
  if (Use.isIntra() || Use.isInter())
    return std::nullopt;
  LoopMask Loops = 0;
  for (auto [Dim, Counter] : enumerate(Instance))
    if (Use.isSynthesizable() &&
        movesWith(Use.getScevExpr(), Stmt.getLoopForDimension(Dim)))
      Loops |= loopsOf(Counter);
  return Loops;
}

std::optional<FoldTerm> FoldReader::describe(Value *V) {
  if (!isLaneType(V->getType()))
    return std::nullopt;
  auto *Inst = dyn_cast<Instruction>(V);
  if (Own.contains(V) && !isa<LoadInst, PHINode>(V)) {
    if (!hasVectorForm(*Inst))
      return std::nullopt;
    FoldTerm Made{FoldTerm::Operation, V, 0, {}};
    auto *Call = dyn_cast<CallInst>(Inst);
    for (Value *Operand : Call ? Call->args() : Inst->operands()) {
      std::optional<unsigned> Found = termFor(Operand);
      if (!Found)
        return std::nullopt;
      Made.Operands.push_back(*Found);
      Made.Loops |= Result.Terms[*Found].Loops;
      Made.Accumulated |= Result.Terms[*Found].Accumulated;
    }
    return Made;
  }
  for (unsigned Index : seq(Facts.Accesses.size())) {
    MemoryAccess *MA = Facts.Accesses[Index].MA;
    if (!MA->isRead() || MA->getAccessValue() != V)
      continue;
    if (Fold::Accumulator *Sum = accumulatorOf(Index)) {
      unsigned Number = Sum - Result.Accumulators.data();
      return FoldTerm{FoldTerm::Held, V, Number, {}, 0, true};
    }
    return FoldTerm{
        FoldTerm::Read, V, Index, {}, loopsOf(Result.Subscripts[Index])};
  }
  if (std::optional<LoopMask> Loops = loopsOfGiven(V))
    return FoldTerm{FoldTerm::Given, V, 0, {}, *Loops};
  return std::nullopt;
}

std::optional<unsigned> FoldReader::termFor(Value *V) {
  if (auto Found = Known.find(V); Found != Known.end())
    return Found->second;
  std::optional<FoldTerm> Made = describe(V);
  if (!Made)
    return std::nullopt;
  Result.Terms.push_back(*Made);
  return Known[V] = Result.Terms.size() - 1;
}

std::optional<Fold> Fold::read(const Site &Place) {
  const StatementFacts &Facts = *Place.Facts;
  if (!Facts.Stmt->isBlockStmt() || !Place.Instance || !Facts.depth() ||
      Place.Instances.is_null() ||
      isl_map_dim(Place.Instances.get(), isl_dim_in) >=
          std::numeric_limits<LoopMask>::digits ||
      Facts.Instructions > MaxInstructions ||
      any_of(Facts.Stmt->getInstructions(), [](Instruction *Inst) {
        return Inst->mayHaveSideEffects() && !isa<StoreInst>(Inst);
      }))
    return std::nullopt;
  FoldReader Reader(Place, *Place.Instance);
  Fold &Body = Reader.Result;
  for (auto [Index, Access] : enumerate(Facts.Accesses)) {
    std::optional<AffineList> Subscripts = Place.subscripts(Index);
    if (!Subscripts || Access.Conditional || !Access.Ty ||
        (Access.Array->isArrayKind() &&
         Access.Ty->getPrimitiveSizeInBits() !=
             static_cast<uint64_t>(Access.Array->getElemSizeInBytes()) * 8))
      return std::nullopt;
    Body.Subscripts.push_back(*Subscripts);
  }
  if (!Reader.findAccumulators())
    return std::nullopt;
  for (Accumulator &Each : Body.Accumulators) {
    Value *Stored = Facts.Accesses[Each.Access].MA->tryGetValueStored();
    std::optional<unsigned> Next =
        Stored ? Reader.termFor(Stored) : std::nullopt;
    if (!Next || !Body.Terms[*Next].Accumulated)
      return std::nullopt;
    Each.Next = *Next;
  }
  // A register has one type.
  for (const FoldTerm &Each : Body.Terms)
    if (Each.Kind == FoldTerm::Held &&
        Each.Source->getType() !=
            Body.Terms[Body.Accumulators[Each.Index].Next].Source->getType())
      return std::nullopt;
  if (Body.Accumulators.empty())
    return std::nullopt;
  return std::move(Body);
}

bool meetsOnlyInSums(const Site &Place, const Fold &Body,
                     ArrayRef<unsigned> Outer) {
  bool Apart = true;
  forEachConflict(Place.Facts, [&](const Touch &A, const Touch &B) {
    if (!Apart || A.Access > B.Access)
      return;
    // { Iteration[] -> Iteration[] }
    isl::map Pairs =
        conflictingRuns(Place.elements(A.Access), Place.elements(B.Access));
    for (unsigned Level : Outer)
      Pairs = withDistance(Pairs, Level, 0, 0);
    if (A.Access != B.Access)
      Apart = provedEmpty(Pairs);
    else
      Apart = all_of(seq(bit_width(Body.Points)), [&](int Level) {
        return !(Body.Points >> Level & 1) ||
               provedEmpty(withDistance(Pairs, Level, 1, {}));
      });
  });
  return Apart;
}

} // namespace pollyforward
