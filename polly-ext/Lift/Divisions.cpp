//===- Divisions.cpp - Quotients and remainders as polynomials ------------===//

#include "polly-ext/Lift/Reader.h"

namespace pollyforward {

constexpr unsigned MaxDigits = 5;

/// Guesses that an input in \p Rest is a multiple of \p Divisor: a row length
/// that is made of whole groups, or the start of a thread's share.
bool Reader::assumeDivisible(const Polynomial &Rest,
                             const Polynomial &Divisor) {
  for (const auto &[Atoms, Factor] : Rest.Terms) {
    auto Fixed = filter_to_vector(
        Atoms, [&](unsigned Index) { return !Symbols[Index].Varies; });
    if (Fixed.size() != 1 || !isOpenToGuess(Fixed.front()) ||
        Symbols.mentions(Divisor,
                         [&](unsigned Each) { return Each == Fixed.front(); }))
      continue;
    Special[Fixed.front()] = Symbols.product(
        Symbols.quotient(atom(Fixed.front()), Divisor), Divisor);
    return Corrected = true;
  }
  return false;
}

/// Guesses that the leading digit of \p Rest runs over whole multiples of
/// \p Divisor, and makes two digits of it.
bool Reader::splitCounter(const Polynomial &Rest, const Polynomial &Divisor) {
  SmallVector<unsigned> Varying = Symbols.varyingIn(Rest);
  const Loop *L = Symbols[Varying.front()].L;
  if (!L ||
      any_of(Varying, [&](unsigned Index) { return Symbols[Index].L != L; }))
    return false;
  CountedLoop &Split = R.Loops[L];
  auto *Leading = find_if(Split.Digits, [&](const Digit &Each) {
    return is_contained(Varying, Each.Counter);
  });
  std::optional<Polynomial> Extent =
      divideExactly(Divisor, factorOf(Rest, Leading->Counter));
  Polynomial Trips = Leading->Last + 1;
  if (!Extent || contentOf(*Extent) <= 0 || asConstant(*Extent) == 1 ||
      Symbols.varies(*Extent) || Symbols.varies(Trips) ||
      Split.Digits.size() == MaxDigits || Split.Exiting != L->getLoopLatch() ||
      (asConstant(Divisor) &&
       (constantTerm(Rest) || !divideExactly(Trips, *Extent))))
    return false;
  Leading->Last = Symbols.quotient(Trips, *Extent) + -1;
  Split.Digits.insert(std::next(Leading),
                      {Symbols.newCounter(L), *Extent + -1});
  return Corrected = true;
}

/// A guess may fail at run time, so it is made only for the sake of a
/// subscript.
static bool feedsAddress(Instruction *Division) {
  constexpr unsigned MaxUsers = 48;
  SetVector<User *> Users;
  Users.insert(Division);
  for (unsigned Next = 0; Next < std::min<size_t>(Users.size(), MaxUsers);
       ++Next) {
    if (isa<GetElementPtrInst>(Users[Next]))
      return true;
    if (Users[Next]->getType()->isIntegerTy() && !isa<CmpInst>(Users[Next]))
      Users.insert_range(Users[Next]->users());
  }
  return false;
}

std::optional<Term> Reader::divide(Operator &Op) {
  unsigned Opcode = Op.getOpcode();
  auto *Inst = dyn_cast<Instruction>(&Op);
  if (!Inst)
    return std::nullopt;
  bool Signed = is_contained(
      {Instruction::SDiv, Instruction::SRem, Instruction::AShr}, Opcode);
  bool Remainder = Opcode == Instruction::SRem || Opcode == Instruction::URem;
  std::optional<Term> Result =
      numberAt(Op.getOperand(0), Inst->getParent(), Signed);
  std::optional<Term> By =
      numberAt(Op.getOperand(1), Inst->getParent(), Signed);
  if (!Result || !By || Symbols.varies(By->P) || contentOf(By->P) <= 0 ||
      Symbols.has(Result->P, Symbol::Data))
    return std::nullopt;
  if (Inst->isShift()) {
    if (!asConstant(By->P) || constantTerm(By->P) > 40)
      return std::nullopt;
    By->P = Polynomial(int64_t{1} << constantTerm(By->P));
  }
  const Polynomial Whole = Result->P, Divisor = By->P;
  Result->add(*By);
  Result->need(atLeast(Divisor + -1));
  Result->Exact = Signed;
  auto Finish = [&](const Polynomial &Quotient) {
    Result->P =
        Remainder ? Whole - Symbols.product(Quotient, Divisor) : Quotient;
    return Result;
  };
  Polynomial Rest = Whole, Quotient = Rest.divideBy(Divisor);
  if (Rest.Terms.empty())
    return Finish(Quotient);
  if (!isInside(Inst))
    return std::nullopt;
  // Only then does rounding towards zero round down.
  Result->need(atLeast(Whole));
  if (!Symbols.varies(Whole))
    return Finish(Symbols.quotient(Whole, Divisor));

  Polynomial Excess = R.corner(Rest, [](const Polynomial &Factor) {
    return contentOf(Factor) > 0;
  }) - Divisor;
  bool Known = all_of(Symbols.varyingIn(Rest), [&](unsigned Index) {
    return Symbols[Index].L &&
           !R.Loops[Symbols[Index].L].Digits.front().Last.Terms.empty();
  });
  bool Fits = Known && asConstant(Excess).value_or(0) < 0 &&
              asConstant(R.corner(
                             Rest,
                             [](const Polynomial &Factor) {
                               return contentOf(Factor) < 0;
                             }))
                      .value_or(-1) >= 0;
  if (Fits) {
    Result->need(both(atLeast(Rest), atLeast(Divisor + -1, Rest)));
    return Finish(Quotient);
  }
  // A subscript that wraps around at the ends of its row.
  if (Known && Remainder && !asConstant(Divisor) && Symbols.isAffine(Rest) &&
      !Excess.Terms.count(Divisor.Terms.begin()->first)) {
    Result->need(
        both(atLeast(Rest + Divisor), atLeast(Divisor * 2 + -1, Rest)));
    Result->P = Symbols.choice(
        atLeast(Rest),
        Symbols.choice(atLeast(Rest, Divisor), Rest - Divisor, Rest),
        Rest + Divisor);
    return Result;
  }
  if (Known && !Corrected && feedsAddress(Inst) &&
      (((!asConstant(Divisor) || !Symbols.isAffine(Rest)) &&
        assumeDivisible(Rest, Divisor)) ||
       (Symbols.varies(Rest) && splitCounter(Rest, Divisor))))
    return std::nullopt;
  return asConstant(Divisor) ? Finish(Symbols.quotient(Whole, Divisor))
                             : std::nullopt;
}

} // namespace pollyforward
