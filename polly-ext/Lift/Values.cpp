//===- Values.cpp - Integers and addresses as polynomials -----------------===//
//
// Sums and products hold modulo the width as they stand. Where an instruction
// takes its operand for a signed or an unsigned number, the polynomial must be
// in that range: a wrap flag on the way shows it, or else it becomes a need.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Lift/Reader.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace pollyforward {

using namespace PatternMatch;

constexpr unsigned MaxRecursion = 48, MaxNeeds = 48;

static Polynomial powerOfTwo(unsigned Exponent) {
  return Polynomial(int64_t{1} << std::min(Exponent, 61U));
}

/// A polynomial that agrees with \p P in the low \p Bits, and is likelier to
/// fit.
static Polynomial reduce(const Polynomial &P, unsigned Bits) {
  Polynomial Result;
  for (const auto &[Atoms, Factor] : P.Terms)
    Result.add(Atoms, SignExtend64(Factor, Bits));
  return Result;
}

/// Whether \p V holds two narrower values, as a small struct does.
static bool isPacked(Value *V) {
  return isa<Argument, LoadInst, CallBase>(V) &&
         V->getType()->isIntegerTy(64) &&
         (any_of(V->users(),
                 [](User *Next) {
                   return match(Next, m_Shr(m_Value(), m_SpecificInt(32)));
                 }) ||
          (isa<Argument>(V) && any_of(V->users(), IsaPred<TruncInst>) &&
           !cast<Argument>(V)->hasAttribute(Attribute::NoUndef)));
}

static BasicBlock *blockOf(Operator &Op) {
  auto *Inst = dyn_cast<Instruction>(&Op);
  return Inst ? Inst->getParent() : nullptr;
}

Term Reader::fixedSymbol(const Polynomial &Symbol) {
  auto Found = Special.find(*asMultiple(Symbol));
  if (Found == Special.end())
    return Term(Symbol);
  Term Result(Found->second);
  Result.need(equality(Symbol, Result.P));
  return Result;
}

Term Reader::opaque(Value *V) {
  return isInside(V) ? Term(Symbols.data(cast<Instruction>(V)))
                     : fixedSymbol(Symbols.input(V));
}

const Term &Reader::valueOf(Value *V) {
  if (auto Found = Values.find(V); Found != Values.end())
    return Found->second;
  SaveAndRestore Deeper(Recursion, Recursion + 1);
  std::optional<Term> Result;
  if (auto *Number = dyn_cast<ConstantInt>(V); Number && isNumber(V))
    Result = Term(Polynomial(Number->getSExtValue()));
  else if (isa<Operator>(V) && isNumber(V) && Recursion < MaxRecursion)
    Result = compute(*cast<Operator>(V));
  bool Usable = Result && Symbols.isTame(Result->P) &&
                Result->Needs.size() <= MaxNeeds &&
                (!V->getType()->isPointerTy() || Symbols.baseOf(Result->P));
  return Values[V] = Usable ? std::move(*Result) : opaque(V);
}

Term Reader::valueAt(Value *V, BasicBlock *BB) {
  Term Result = valueOf(V);
  if (!isInside(V))
    return Result;
  for (Loop *L = State.LI.getLoopFor(cast<Instruction>(V)->getParent());
       Top.contains(L) && !L->contains(BB); L = L->getParentLoop()) {
    if (!Counted.contains(L))
      return opaque(V);
    auto AtEnd = [&](Polynomial P) {
      for (const Digit &Each : R.Loops[L].Digits)
        P = Symbols.substitute(P, Each.Counter, Each.Last);
      return P;
    };
    Result.P = AtEnd(Result.P);
    Result.OnlyAbove.clear();
    for (const Test &Each : std::exchange(Result.Needs, {}))
      Result.need(Each.map(AtEnd));
  }
  return Symbols.isTame(Result.P) ? Result : opaque(V);
}

Term Reader::operand(Operator &Op, unsigned Index) {
  return valueAt(Op.getOperand(Index), blockOf(Op));
}

std::optional<Term> Reader::numberAt(Value *V, BasicBlock *BB, bool Signed) {
  if (!isNumber(V))
    return std::nullopt;
  Term Result = valueAt(V, BB);
  Result.OnlyAbove.clear();
  unsigned Width = widthOf(V);
  if (Signed && Result.Exact)
    return Result;
  // Nothing could show a need of data to hold.
  if (Symbols.has(Result.P, Symbol::Data))
    return std::nullopt;
  if (!Signed && Result.Exact && !Symbols.varies(Result.P) &&
      (Width < 32 || (Width == 32 && asConstant(Result.P)))) {
    Result.P = Symbols.choice(atLeast(Result.P), Result.P,
                              Result.P + powerOfTwo(Width));
    return Result;
  }
  Result.need(
      atLeast(Result.P, Signed ? powerOfTwo(Width - 1) * -1 : Polynomial()));
  if (!Result.Exact)
    Result.need(atLeast(powerOfTwo(Width - Signed) + -1, Result.P));
  Result.Exact = true;
  return Result;
}

std::optional<Term> Reader::extend(Operator &Op) {
  Value *Narrow = Op.getOperand(0);
  Term Before = operand(Op, 0);
  std::optional<Term> Result = numberAt(Narrow, blockOf(Op),
                                        Op.getOpcode() == Instruction::SExt ||
                                            match(&Op, m_NNegZExt(m_Value())));
  if (Result)
    for (const Test &Each : Result->Needs)
      if (!Before.Needs.count(Each) && Result->P == Before.P)
        Result->OnlyAbove[Each] = widthOf(Narrow);
  return Result;
}

std::optional<Term> Reader::arithmetic(Operator &Op) {
  Term Left = operand(Op, 0), Right = operand(Op, 1);
  auto *Flags = dyn_cast<OverflowingBinaryOperator>(&Op);
  unsigned Opcode = Op.getOpcode();
  if (Opcode == Instruction::Shl) {
    std::optional<int64_t> Shift = asConstant(Right.P);
    if (!Shift || *Shift < 0 || *Shift >= std::min(widthOf(&Op), 44U))
      return std::nullopt;
    Right.P = powerOfTwo(*Shift);
    Right.OnlyAbove.clear();
  }
  if (Opcode == Instruction::Add || Opcode == Instruction::Or)
    Left.P += Right.P;
  else if (Opcode == Instruction::Sub)
    Left.P = Left.P - Right.P;
  else if (canMultiply(Left.P, Right.P))
    Left.P = Left.P * Right.P;
  else
    return std::nullopt;
  Left.Exact &= Right.Exact && (!Flags || Flags->hasNoSignedWrap());
  Left.add(Right);
  return Left;
}

std::optional<Term> Reader::offsetOf(GEPOperator &GEP) {
  const DataLayout &DL = State.F.getDataLayout();
  Term Sum = operand(GEP, 0);
  for (auto Step = gep_type_begin(GEP); Step != gep_type_end(GEP); ++Step) {
    Value *Index = Step.getOperand();
    if (StructType *Record = Step.getStructTypeOrNull()) {
      Sum.P += Polynomial(
          static_cast<int64_t>(DL.getStructLayout(Record)->getElementOffset(
              cast<ConstantInt>(Index)->getZExtValue())));
      continue;
    }
    TypeSize Size = Step.getSequentialElementStride(DL);
    std::optional<Term> Count = widthOf(Index) == 64
                                    ? valueAt(Index, blockOf(GEP))
                                    : numberAt(Index, blockOf(GEP), true);
    Polynomial Stride(static_cast<int64_t>(Size.getKnownMinValue()));
    if (!Count || Size.isScalable() || !canMultiply(Count->P, Stride))
      return std::nullopt;
    Sum.P += Count->P * Stride;
    Sum.add(*Count);
  }
  Sum.Exact = false;
  return Sum;
}

/// A mask of the bits from Low up to High. A wide one is an extension.
std::optional<Term> Reader::mask(Operator &Op) {
  const APInt *Bits = nullptr;
  unsigned Low = 0, Length = 0;
  if (!match(Op.getOperand(1), m_APInt(Bits)) ||
      !Bits->isShiftedMask(Low, Length) || Low > 32)
    return std::nullopt;
  Term Result = operand(Op, 0);
  unsigned High = Low + Length;
  Result.keepLow(High);
  if (High >= 31)
    Result.P = reduce(Result.P, High);
  Result.OnlyAbove.clear();
  bool Wide = High >= 31;
  if (Symbols.has(Result.P, Symbol::Data) || (!isInside(&Op) && (!Wide || Low)))
    return std::nullopt;
  auto RoundDown = [&](unsigned Bit) {
    return Symbols.product(Symbols.quotient(Result.P, powerOfTwo(Bit)),
                           powerOfTwo(Bit));
  };
  Result.need(atLeast(Result.P));
  if (Wide)
    Result.need(
        atLeast(powerOfTwo(std::min(High, widthOf(&Op) - 1)) + -1, Result.P));
  Result.P = Wide ? RoundDown(Low) : RoundDown(Low) - RoundDown(High);
  Result.Exact = High < widthOf(&Op) || Wide;
  return Result;
}

/// Earlier passes keep a loaded value where they can, and load it again where
/// they cannot. So all loads of one address are taken to agree.
std::optional<Term> Reader::load(LoadInst &Load) {
  if (!Load.isSimple() || Variable.contains(&Load))
    return std::nullopt;
  Term Address = operand(cast<Operator>(Load), 0);
  std::optional<unsigned> Base = Symbols.baseOf(Address.P);
  if (!Base || (Symbols.varies(Address.P) && (!Load.getType()->isPointerTy() ||
                                              !Symbols.isAffine(Address.P))))
    return std::nullopt;
  Polynomial Content = Symbols.content(Address.P, Load.getType());
  if (!isInside(&Load)) {
    LoadInst *First = Earlier.try_emplace(Content, &Load).first->second;
    R.Origins[*asMultiple(Symbols.input(&Load))] = Address.P;
    Term Result = opaque(First);
    Result.need(equality(Symbols.input(&Load), Symbols.input(First)));
    // A pointer may turn out to be a row, whose entry is then read again.
    if (Load.getType()->isPointerTy())
      for (const Test &Each : Address.Needs)
        Result.need(Each);
    return Result;
  }
  Term Result = Symbols.varies(Content) ? Term(Content) : fixedSymbol(Content);
  if (auto Found = Earlier.find(Content); Found != Earlier.end()) {
    Result = opaque(Found->second);
    Result.need(equality(Content, Symbols.input(Found->second)));
  }
  Address.OnlyAbove.clear();
  Result.add(Address);
  Result.Loads.insert(&Load);
  return Result;
}

void Reader::findEarlierLoads() {
  for (BasicBlock *BB : Order)
    for (Instruction &Inst : *BB)
      for (Value *Operand : Inst.operand_values())
        if (!isInside(Operand) && isa<Instruction>(Operand) &&
            isNumber(Operand) &&
            State.DT.dominates(cast<Instruction>(Operand), Top.getHeader()))
          valueOf(Operand);
}

std::optional<Term> Reader::compute(Operator &Op) {
  BasicBlock *BB = blockOf(Op);
  bool Inside = isInside(&Op);
  if (!Inside && any_of(Op.operand_values(), isPacked))
    return std::nullopt;
  switch (Op.getOpcode()) {
  case Instruction::Or:
    if (!match(&Op, m_DisjointOr(m_Value(), m_Value())))
      return std::nullopt;
    [[fallthrough]];
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::Shl:
    return widthOf(&Op) > 1 ? arithmetic(Op) : std::nullopt;
  case Instruction::Xor: {
    if (!match(Op.getOperand(1), m_AllOnes()))
      return std::nullopt;
    Term Result = operand(Op, 0);
    Result.P = Polynomial(-1) - Result.P;
    return Result;
  }
  case Instruction::And:
    return mask(Op);
  case Instruction::SDiv:
  case Instruction::UDiv:
  case Instruction::SRem:
  case Instruction::URem:
  case Instruction::LShr:
    return divide(Op);
  case Instruction::AShr: {
    // The low half, extended and scaled.
    Value *Whole = nullptr;
    uint64_t Shift = 0;
    if (widthOf(&Op) != 64 ||
        !match(&Op, m_AShr(m_Shl(m_Value(Whole), m_SpecificInt(32)),
                           m_ConstantInt(Shift))) ||
        Shift > 32 || isPacked(Whole))
      return divide(Op);
    Term Result = valueAt(Whole, BB);
    Result.keepLow(32);
    Result.OnlyAbove.clear();
    Result.P = reduce(Result.P, 32);
    if (Symbols.has(Result.P, Symbol::Data))
      return std::nullopt;
    Result.need(both(atLeast(Result.P + powerOfTwo(31)),
                     atLeast(powerOfTwo(31) + -1, Result.P)));
    Result.P = Symbols.product(Result.P, powerOfTwo(32 - Shift));
    Result.Exact = true;
    return Result;
  }
  case Instruction::SExt:
  case Instruction::ZExt:
    if (widthOf(Op.getOperand(0)) == 1) {
      std::optional<Condition> If = conditionAt(Op.getOperand(0), BB);
      Term One(Polynomial(Op.getOpcode() == Instruction::ZExt ? 1 : -1));
      return If && Inside ? choose(*If, One, {}) : std::nullopt;
    }
    return extend(Op);
  case Instruction::Trunc:
  case Instruction::PtrToInt:
  case Instruction::Freeze: {
    if (!isNumber(Op.getOperand(0)) || widthOf(&Op) == 1)
      return std::nullopt;
    Term Result = operand(Op, 0);
    Polynomial Low = reduce(Result.P, widthOf(&Op));
    Result.Exact &= std::exchange(Result.P, Low) == Low;
    Result.Exact &= !Result.keepLow(widthOf(&Op));
    Result.Exact &= match(&Op, m_NSWTrunc(m_Value())) ||
                    (isa<PtrToIntOperator>(Op) && widthOf(&Op) == 64);
    if (Op.getOpcode() != Instruction::Freeze)
      return Result;
    // Before the nest it has been given one value, which must be this one.
    Result.OnlyAbove.clear();
    if (!Inside)
      Result.need(equality(Symbols.input(&Op), Result.P));
    Result.Exact = !Inside;
    return Symbols.has(Result.P, Symbol::Data) ? std::nullopt
                                               : std::optional(Result);
  }
  case Instruction::GetElementPtr:
    return offsetOf(cast<GEPOperator>(Op));
  case Instruction::Load:
    return load(cast<LoadInst>(Op));
  case Instruction::Call:
    return isa<IntrinsicInst>(Op) ? extremum(cast<IntrinsicInst>(Op))
                                  : std::nullopt;
  case Instruction::Select: {
    std::optional<Condition> If =
        Inside ? conditionAt(Op.getOperand(0), BB) : std::nullopt;
    return If ? choose(*If, operand(Op, 1), operand(Op, 2)) : std::nullopt;
  }
  case Instruction::PHI: {
    auto &Phi = cast<PHINode>(Op);
    if (!Inside || Variable.contains(&Phi))
      return std::nullopt;
    if (!State.LI.isLoopHeader(BB))
      return join(Phi, filter_to_vector(Phi.blocks(), [&](BasicBlock *Pred) {
                    return runs(Pred, BB);
                  }));
    std::optional<Term> Result = start(Phi);
    if (Result) {
      Result->P += Evolution.lookup(&Phi);
      // It stays exact if its one step cannot wrap and is exact itself.
      Value *Next =
          Phi.getIncomingValueForBlock(State.LI.getLoopFor(BB)->getLoopLatch());
      Result->Exact &= match(Next, m_NSWAdd(m_Specific(&Phi), m_ConstantInt()));
    }
    return Result;
  }
  default:
    return std::nullopt;
  }
}

} // namespace pollyforward
