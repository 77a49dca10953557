//===- FlatIndices.cpp - Run-time-sized arrays that Polly misses ----------===//

#include "polly-ext/Prepare/FlatIndices.h"
#include "polly-ext/Prepare/Expansion.h"
#include "polly-ext/Prepare/Polynomial.h"
#include "polly-ext/Support/Factors.h"
#include "polly/ScopInfo.h"
#include <numeric>

namespace pollyforward {

constexpr unsigned MaxExpressionSize = 48, MaxTerms = 32;

namespace {

/// The accesses to one array.
class Respelling {
public:
  explicit Respelling(FunctionState &State)
      : State(State), SE(State.SE),
        Wide(Type::getInt64Ty(State.F.getContext())) {}

  void run(ArrayRef<Instruction *> Accesses, const SCEVUnknown *Base,
           StandIns &Result);

private:
  Polynomial atom(const SCEV *Expr) {
    Atoms.insert(Expr);
    return Polynomial(
        1, {static_cast<unsigned>(find(Atoms, Expr) - Atoms.begin())});
  }
  Polynomial counter(const Loop *L) {
    return atom(SE.getAddRecExpr(SE.getZero(Wide), SE.getOne(Wide), L,
                                 SCEV::FlagAnyWrap));
  }
  bool varies(unsigned Atom) const {
    return SE.containsAddRecurrence(Atoms[Atom]);
  }
  const SCEV *canonical(const SCEV *Expr) const;
  Polynomial expand(const SCEV *Expr);
  Polynomial indexOf(Instruction &Access, int64_t Size);
  bool isNearIndex(const Polynomial &Offset, bool Signed) const;
  Polynomial rowOf(const Polynomial &Stride,
                   ArrayRef<Instruction *> Accesses) const;
  SmallVector<Polynomial> findStrides(ArrayRef<Polynomial> Indices,
                                      ArrayRef<Instruction *> Accesses);
  const SCEV *toSCEV(const Polynomial &P) const;
  const SCEV *opaque(const SCEV *Size, SCEVExpander &Expander) const;

  FunctionState &State;
  ScalarEvolution &SE;
  Type *Wide;
  SetVector<const SCEV *> Atoms;
  /// The extensions of products in the access at hand, and their operands.
  SmallVector<std::pair<const SCEV *, Polynomial>, 1> Extensions;
  /// The innermost loop around the access at hand.
  const Loop *Around = nullptr;
  /// Whether no part of the index at hand can exceed the whole.
  bool Growing = false;
  bool Narrow = false, Failed = false;
};

} // namespace

/// Whether a loop counter is multiplied by something that is not constant.
static bool hasVariableStride(const SCEV *Expr, ScalarEvolution &SE) {
  return SCEVExprContains(Expr, [&](const SCEV *Part) {
    if (auto *Walk = dyn_cast<SCEVAddRecExpr>(Part))
      return !isa<SCEVConstant>(Walk->getStepRecurrence(SE));
    return isa<SCEVMulExpr>(Part) && SE.containsAddRecurrence(Part) &&
           count_if(Part->operands(), [](const SCEV *Factor) {
             return !isa<SCEVConstant>(Factor);
           }) > 1;
  });
}

/// Nested recurrences whose steps are constants or products.
static bool pollyCanSplit(const SCEV *Offset, ScalarEvolution &SE) {
  if (hasVariableStride(Offset, SE) &&
      SCEVExprContains(Offset, IsaPred<SCEVSMaxExpr>))
    return false;
  while (auto *Walk = dyn_cast<SCEVAddRecExpr>(Offset)) {
    if (!isa<SCEVConstant, SCEVMulExpr, SCEVUnknown, SCEVSignExtendExpr>(
            Walk->getStepRecurrence(SE)))
      return false;
    Offset = Walk->getStart();
  }
  return !hasVariableStride(Offset, SE);
}

/// Whether \p Expr has only sums and products of what expand takes to be at
/// least zero. Below 64 bits, it takes every atom to be unsigned.
static bool onlyGrows(const SCEV *Expr) {
  if (auto *Number = dyn_cast<SCEVConstant>(Expr))
    return Number->getAPInt().isNonNegative();
  if (isa<SCEVUnknown>(Expr))
    return Expr->getType()->getScalarSizeInBits() < 64;
  if (isa<SCEVZeroExtendExpr>(Expr) &&
      !SCEVExprContains(Expr, IsaPred<SCEVAddRecExpr>))
    return true;
  if (isa<SCEVSignExtendExpr>(Expr) &&
      !SCEVExprContains(Expr, IsaPred<SCEVAddRecExpr>))
    return false;
  bool Plain = isa<SCEVAddExpr, SCEVMulExpr, SCEVAddRecExpr>(Expr) ||
               (isa<SCEVSignExtendExpr, SCEVZeroExtendExpr>(Expr) &&
                Expr->operands().front()->getType()->isIntegerTy(32));
  return Plain && all_of(Expr->operands(), onlyGrows);
}

/// A size that the loop's guards show not to be negative is one atom, however
/// it is extended or clamped at zero.
const SCEV *Respelling::canonical(const SCEV *Expr) const {
  const SCEV *Size = Expr;
  if (isa<SCEVSignExtendExpr, SCEVZeroExtendExpr>(Size))
    Size = Size->operands().front();
  if (isa<SCEVSMaxExpr>(Size) && Size->operands().size() == 2 &&
      Size->operands().front()->isZero())
    Size = Size->operands().back();
  return isa<SCEVUnknown>(Size) &&
                 SE.isLoopEntryGuardedByCond(Around, ICmpInst::ICMP_SGE, Size,
                                             SE.getZero(Size->getType()))
             ? Size
             : Expr;
}

/// Equal to \p Expr modulo its width, but for the Extensions.
Polynomial Respelling::expand(const SCEV *Expr) {
  if (auto *Number = dyn_cast<SCEVConstant>(Expr))
    return Polynomial(Number->getAPInt().sextOrTrunc(64).getSExtValue());
  if (auto *Walk = dyn_cast<SCEVAddRecExpr>(Expr); Walk && Walk->isAffine()) {
    Polynomial Sum = expand(Walk->getStart());
    return Sum += expand(Walk->getOperand(1)) * counter(Walk->getLoop());
  }
  if (isa<SCEVAddExpr, SCEVMulExpr>(Expr)) {
    Polynomial Result(isa<SCEVMulExpr>(Expr));
    for (const SCEV *Operand : Expr->operands()) {
      if (isa<SCEVMulExpr>(Expr))
        Result = Result * expand(Operand);
      else
        Result += expand(Operand);
      Failed |= Result.Terms.size() > MaxTerms;
      if (Failed)
        return {};
    }
    return Result;
  }
  bool Extends = isa<SCEVSignExtendExpr, SCEVZeroExtendExpr>(Expr) &&
                 Expr->operands().front()->getType()->isIntegerTy(32);
  if (!hasVariableStride(Expr, SE) &&
      !(Extends && Growing && SE.containsAddRecurrence(Expr)))
    return atom(SE.getTruncateOrZeroExtend(canonical(Expr), Wide));
  Failed |= !Extends;
  if (Failed)
    return {};
  Polynomial Inner = expand(Expr->operands().front());
  Extensions.emplace_back(Expr, Inner);
  return Inner;
}

/// Whether an index in range, less \p Offset, still fits 32 bits.
bool Respelling::isNearIndex(const Polynomial &Offset, bool Signed) const {
  if (Offset.Terms.empty())
    return true;
  const auto &[Monomial, Factor] = *Offset.Terms.begin();
  if (!Signed || Offset.Terms.size() > 1 || Monomial.size() != 1 || Factor != 1)
    return false;
  return isa<SCEVAddRecExpr>(Atoms[Monomial.front()]) &&
         SE.getUnsignedRangeMax(Atoms[Monomial.front()]).isIntN(31);
}

Polynomial Respelling::indexOf(Instruction &Access, int64_t Size) {
  const SCEV *Offset =
      SE.removePointerBase(SE.getSCEV(getLoadStorePointerOperand(&Access)));
  Around = State.LI.getLoopFor(Access.getParent());
  const Loop *Nest = Around->getOutermostLoop();
  Failed |=
      Offset->getType() != Wide ||
      Offset->getExpressionSize() > MaxExpressionSize ||
      !SE.containsAddRecurrence(Offset) ||
      SCEVExprContains(Offset, [&](const SCEV *Part) {
        auto *Walk = dyn_cast<SCEVAddRecExpr>(Part);
        return Walk ? !Walk->getLoop()->contains(&Access)
                    : isa<SCEVUnknown>(Part) && !SE.isLoopInvariant(Part, Nest);
      });
  if (Failed)
    return {};
  Extensions.clear();
  Growing = onlyGrows(Offset);
  Polynomial Bytes = expand(Offset);
  Polynomial Index = Bytes.divideBy(Polynomial(Size));
  Failed |= !Bytes.Terms.empty() || (Extensions.size() > 1 && !Growing);
  Narrow |= !Extensions.empty();
  if (Growing)
    return Index;
  for (auto &[Extension, Operand] : Extensions) {
    Polynomial Rest = Index;
    Failed |= !isNearIndex(Rest += Operand * Polynomial(-1),
                           isa<SCEVSignExtendExpr>(Extension));
  }
  return Index;
}

/// One less than \p Stride if that leads along a diagonal; else itself.
Polynomial Respelling::rowOf(const Polynomial &Stride,
                             ArrayRef<Instruction *> Accesses) const {
  const Polynomial::Monomial &Lead = Stride.Terms.begin()->first;
  Polynomial Row(1, Lead), Diagonal(1);
  Diagonal += Row;
  if (Lead.size() != 1 || Diagonal.Terms != Stride.Terms)
    return Stride;
  const SCEV *Length = Atoms[Lead.front()];
  if (isa<SCEVCastExpr>(Length))
    Length = Length->operands().front();
  return any_of(Accesses,
                [&](Instruction *Access) {
                  return showsRow(*Access, State.LI, SE, [&](Value *Factor) {
                    return SE.isSCEVable(Factor->getType()) &&
                           SE.getSCEV(Factor) == Length;
                  });
                })
             ? Row
             : Stride;
}

/// What the counters are multiplied by, largest first.
SmallVector<Polynomial>
Respelling::findStrides(ArrayRef<Polynomial> Indices,
                        ArrayRef<Instruction *> Accesses) {
  // Each without its constant factor, and the factor that all its uses share.
  SmallVector<std::pair<Polynomial, int64_t>> Found;
  for (const Polynomial &Index : Indices)
    for (unsigned Atom = 0; Atom < Atoms.size(); ++Atom) {
      Polynomial Stride = Polynomial(Index).divideBy(Polynomial(1, {Atom}));
      if (!varies(Atom) || !Stride.degree())
        continue;
      int64_t Common = 0;
      for (const auto &[Monomial, Factor] : Stride.Terms) {
        Failed |= Factor == INT64_MIN ||
                  any_of(Monomial, [&](unsigned Each) { return varies(Each); });
        if (Failed)
          return {};
        Common = std::gcd(Common, Factor);
      }
      Stride = (Stride * Polynomial(Stride.Terms.begin()->second < 0 ? -1 : 1))
                   .divideBy(Polynomial(Common));
      auto *Same = find_if(Found, [&](auto &Known) {
        return Known.first.Terms == Stride.Terms;
      });
      if (Same == Found.end())
        Found.emplace_back(Stride, Common);
      else
        Same->second = std::gcd(Same->second, Common);
    }
  // Where a row shows beside its diagonal, Polly finds it.
  if (Found.size() == 1)
    Found.front().first = rowOf(Found.front().first, Accesses);
  stable_sort(Found, [](const auto &A, const auto &B) {
    return A.first.degree() > B.first.degree();
  });
  // Each stride must divide the one before.
  int64_t Shared = 0;
  return map_to_vector(Found, [&](const auto &Each) {
    Shared = std::gcd(Shared, Each.second);
    return Each.first * Polynomial(Shared);
  });
}

const SCEV *Respelling::toSCEV(const Polynomial &P) const {
  const SCEV *Sum = SE.getZero(Wide);
  for (const auto &[Monomial, Factor] : P.Terms) {
    const SCEV *Product = SE.getConstant(Wide, Factor, true);
    for (unsigned Atom : Monomial)
      Product = SE.getMulExpr(Product, Atoms[Atom]);
    Sum = SE.getAddExpr(Sum, Product);
  }
  return Sum;
}

/// \p Size as one value that scalar evolution does not see through, defined as
/// early as it can be; null if it has no such place.
const SCEV *Respelling::opaque(const SCEV *Size, SCEVExpander &Expander) const {
  for (BasicBlock &BB : State.F) {
    if (State.LI.getLoopFor(&BB) || !State.DT.isReachableFromEntry(&BB) ||
        BB.isEHPad())
      continue;
    Instruction *At = SE.properlyDominates(Size, &BB)
                          ? &*BB.getFirstInsertionPt()
                          : BB.getTerminator();
    if (isa<BranchInst>(BB.getTerminator()) && SE.dominates(Size, &BB) &&
        mayExpand(Size, Expander))
      return SE.getUnknown(
          new FreezeInst(Expander.expandCodeFor(Size, Wide, At), "polly.row",
                         At->getIterator()));
  }
  return nullptr;
}

/// The address is the last operand of both loads and stores.
static Use &addressOf(Instruction &Access) {
  return Access.getOperandUse(Access.getNumOperands() - 1);
}

/// A copy of \p Address next to \p Access. It keeps the address in use there
/// while it is swapped out, so that an earlier SCoP sees that it escapes.
static Value *anchor(Value *Address, Instruction &Access) {
  Type *Byte = Type::getInt8Ty(Access.getContext());
  Type *Index = Access.getDataLayout().getIndexType(Address->getType());
  return GetElementPtrInst::Create(Byte, Address, ConstantInt::get(Index, 0),
                                   "polly.address", Access.getIterator());
}

void Respelling::run(ArrayRef<Instruction *> Accesses, const SCEVUnknown *Base,
                     StandIns &Result) {
  const DataLayout &DL = State.F.getDataLayout();
  TypeSize Size = DL.getTypeAllocSize(getLoadStoreType(Accesses.front()));
  if (Size.isScalable() || Size.isZero() ||
      any_of(Accesses, [&](Instruction *Access) {
        return DL.getTypeAllocSize(getLoadStoreType(Access)) != Size;
      }))
    return;
  auto Bytes = static_cast<int64_t>(Size.getFixedValue());
  auto Indices = map_to_vector(
      Accesses, [&](Instruction *Access) { return indexOf(*Access, Bytes); });
  SmallVector<Polynomial> Strides = findStrides(Indices, Accesses);
  Strides.emplace_back(1);
  SmallVector<Polynomial> Sizes;
  for (auto [Outer, Inner] : zip(Strides, drop_begin(Strides))) {
    Polynomial Rest = Outer;
    Sizes.push_back(Rest.divideBy(Inner));
    Failed |= !Rest.Terms.empty();
  }
  if (Failed || Sizes.empty() ||
      !State.Log.admit({ActionKind::Respell, Accesses.front()}))
    return;

  SCEVExpander Expander(SE, "polly.index", false);
  auto Lengths = map_to_vector(Sizes, [&](const Polynomial &Length) {
    return opaque(toSCEV(Length), Expander);
  });
  SmallVector<const SCEV *> Addresses;
  for (auto [Access, Index] : zip(Accesses, Indices)) {
    const SCEV *Offset = toSCEV(Index.divideBy(Strides.front()));
    for (auto [Length, Stride] : zip(Lengths, drop_begin(Strides))) {
      if (!Length)
        return;
      Offset = SE.getAddExpr(SE.getMulExpr(Offset, Length),
                             toSCEV(Index.divideBy(Stride)));
    }
    Addresses.push_back(SE.getAddExpr(
        Base, SE.getMulExpr(Offset, SE.getConstant(Wide, Bytes))));
    if (!SE.dominates(Addresses.back(), Access->getParent()) ||
        !mayExpand(Addresses.back(), Expander))
      return;
  }
  for (auto [Access, Address] : zip(Accesses, Addresses)) {
    Use &Real = addressOf(*Access);
    Real = anchor(Real, *Access);
    Result.Addresses.emplace_back(
        Access,
        anchor(Expander.expandCodeFor(Address, nullptr, Access), *Access));
  }
  if (Narrow)
    Result.Narrow.insert(Base->getValue());
}

void StandIns::swap() {
  for (auto &[Access, Other] : Addresses) {
    Use &Address = addressOf(*Access);
    Value *Old = Address;
    Address = std::exchange(Other, Old);
  }
}

bool StandIns::restoreHoistedLoads(polly::Scop &S) const {
  for (polly::InvariantEquivClassTy &Class : S.getInvariantAccesses()) {
    if (Addresses.empty() || Class.InvariantAccesses.empty())
      continue;
    // Polly finds a load's class by its address. A load that it misses is read
    // from a scalar that nothing writes.
    Class.IdentifyingPointer = S.getSE()->getSCEV(getLoadStorePointerOperand(
        Class.InvariantAccesses.front()->getAccessInstruction()));
    for (polly::MemoryAccess *MA : Class.InvariantAccesses)
      // Hoisted loads run before the check that a narrow index has not wrapped.
      if (S.lookupInvariantEquivClass(MA->getAccessInstruction()) != &Class ||
          Narrow.contains(MA->getOriginalBaseAddr()))
        return false;
  }
  return true;
}

StandIns respellFlatIndices(FunctionState &State) {
  ScalarEvolution &SE = State.SE;
  MapVector<const SCEVUnknown *, SmallVector<Instruction *>> Arrays;
  SmallPtrSet<const SCEV *, 4> Missed;
  for (BasicBlock *BB : State.blocksInLoops())
    for (Instruction &Inst : *BB) {
      Value *Pointer = getLoadStorePointerOperand(&Inst);
      auto *Base =
          Pointer
              ? dyn_cast<SCEVUnknown>(SE.getPointerBase(SE.getSCEV(Pointer)))
              : nullptr;
      if (!Base)
        continue;
      Arrays[Base].push_back(&Inst);
      if (!pollyCanSplit(SE.removePointerBase(SE.getSCEV(Pointer)), SE))
        Missed.insert(Base);
    }
  StandIns Result;
  for (auto &[Base, Accesses] : Arrays)
    if (Missed.contains(Base))
      Respelling(State).run(Accesses, Base, Result);
  return Result;
}

} // namespace pollyforward
