//===- Algebra.cpp - Integers as polynomials over symbols -----------------===//

#include "polly-ext/Lift/Algebra.h"
#include <numeric>

namespace pollyforward {

constexpr unsigned MaxTerms = 40, MaxDegree = 7, MaxSize = 200;

constexpr int64_t MaxDividedFactor = 64;

std::optional<int64_t> asConstant(const Polynomial &P) {
  return P.degree() ? std::nullopt : std::optional(constantTerm(P));
}

std::optional<unsigned> asMultiple(const Polynomial &P) {
  if (P.Terms.size() != 1 || P.degree() != 1)
    return std::nullopt;
  return P.Terms.begin()->first.front();
}

int64_t constantTerm(const Polynomial &P) {
  auto Found = P.Terms.find({});
  return Found == P.Terms.end() ? 0 : Found->second;
}

Polynomial factorOf(const Polynomial &P, unsigned Symbol) {
  return Polynomial(P).divideBy(atom(Symbol));
}

int64_t contentOf(const Polynomial &P) {
  int64_t Common = 0;
  for (const auto &[Atoms, Factor] : P.Terms)
    Common = std::gcd(Common, Factor);
  return Common && P.Terms.begin()->second < 0 ? -Common : Common;
}

std::optional<Polynomial> divideExactly(Polynomial P,
                                        const Polynomial &Divisor) {
  if (Divisor.Terms.empty())
    return std::nullopt;
  int64_t Sign = contentOf(Divisor) < 0 ? -1 : 1;
  Polynomial Quotient = P.divideBy(Divisor * Sign);
  return P.Terms.empty() ? std::optional(Quotient * Sign) : std::nullopt;
}

static double weightOf(const Polynomial &P) {
  double Sum = 0;
  for (const auto &[Atoms, Factor] : P.Terms)
    Sum += std::abs(static_cast<double>(Factor));
  return Sum;
}

unsigned Algebra::sizeOf(const Polynomial &P) const {
  unsigned Size = 0;
  for (const auto &[Atoms, Factor] : P.Terms)
    for (unsigned Index : Atoms)
      Size += Symbols[Index].Size;
  return Size;
}

bool Algebra::isTame(const Polynomial &P) const {
  return sizeOf(P) <= MaxSize && P.Terms.size() <= MaxTerms &&
         P.degree() <= MaxDegree && weightOf(P) < 0x1p46;
}

bool canMultiply(const Polynomial &A, const Polynomial &B) {
  return weightOf(A) * weightOf(B) < 0x1p63 &&
         A.Terms.size() * B.Terms.size() <= size_t{MaxTerms} * MaxTerms;
}

Test atLeast(const Polynomial &A, const Polynomial &B) {
  Polynomial P = A - B;
  if (std::optional<int64_t> Number = asConstant(P))
    return {*Number >= 0 ? Test::All : Test::Any, {}, {}};
  // 4 * x - 6 >= 0 is x - 2 >= 0.
  int64_t Constant = constantTerm(P);
  P = P + -Constant;
  int64_t Common = std::abs(contentOf(P));
  return {Test::NonNegative,
          P.divideBy(Polynomial(Common)) + divideFloorSigned(Constant, Common),
          {}};
}

static Test combine(Test::Form Kind, const Test &A, const Test &B) {
  Test Result{Kind, {}, {}};
  for (const Test *Each : {&A, &B}) {
    if (Each->Kind != Kind && Each->Kind != Test::NonNegative &&
        Each->Parts.empty())
      return *Each;
    for (const Test &Part :
         Each->Kind == Kind ? ArrayRef(Each->Parts) : ArrayRef(*Each))
      if (!is_contained(Result.Parts, Part))
        Result.Parts.push_back(Part);
  }
  return Result.Parts.size() == 1 ? Result.Parts.front() : Result;
}

Test both(const Test &A, const Test &B) { return combine(Test::All, A, B); }
Test either(const Test &A, const Test &B) { return combine(Test::Any, A, B); }
Test equality(const Polynomial &A, const Polynomial &B) {
  return both(atLeast(A, B), atLeast(B, A));
}

Test Test::operator!() const {
  if (Kind == NonNegative)
    return atLeast(Polynomial(-1), P);
  Test Result{Kind == All ? Any : All, {}, {}};
  for (const Test &Part : Parts)
    Result.Parts.push_back(!Part);
  return Result;
}

bool Test::all(function_ref<bool(const Polynomial &)> Holds) const {
  return Kind == NonNegative
             ? Holds(P)
             : all_of(Parts, [&](const Test &Part) { return Part.all(Holds); });
}

Test Test::map(function_ref<Polynomial(const Polynomial &)> Change) const {
  if (Kind == NonNegative)
    return atLeast(Change(P));
  Test Result{Kind, {}, {}};
  for (const Test &Part : Parts)
    Result = combine(Kind, Result, Part.map(Change));
  return Result;
}

Polynomial Algebra::intern(Symbol New) {
  auto [Entry, IsNew] = Known.try_emplace(
      {New.Kind, New.V, New.Ty, New.A, New.B, New.When}, Symbols.size());
  if (IsNew) {
    New.Varies |= varies(New.A) || varies(New.B) || varies(New.When);
    auto Count = [&](const Polynomial &Part) {
      return (New.Size += sizeOf(Part)) < 16 * MaxSize;
    };
    Overflowed |= !Count(New.A) || !Count(New.B) || !New.When.all(Count);
    Symbols.push_back(std::move(New));
  }
  return atom(Entry->second);
}

unsigned Algebra::newCounter(const Loop *L) {
  Symbols.push_back({Symbol::Counter, nullptr, nullptr, L, {}, {}, {}, true});
  return Symbols.size() - 1;
}

Polynomial Algebra::input(Value *V) {
  return intern({Symbol::Input, V, V->getType(), nullptr, {}, {}, {}, false});
}

Polynomial Algebra::data(Instruction *Inst) {
  return intern(
      {Symbol::Data, Inst, Inst->getType(), nullptr, {}, {}, {}, true});
}

Polynomial Algebra::content(const Polynomial &Address, Type *Ty) {
  return intern(
      {Symbol::Content, nullptr, Ty, nullptr, Address, {}, {}, false});
}

Polynomial Algebra::quotient(const Polynomial &A, const Polynomial &B) {
  if (std::optional<Polynomial> Exact = divideExactly(A, B))
    return *Exact;
  if (std::optional<int64_t> Divisor = asConstant(B); Divisor > 0)
    if (auto Whole = divideExactly(A + -constantTerm(A), B))
      return *Whole + divideFloorSigned(constantTerm(A), *Divisor);
  return intern({Symbol::Quotient, nullptr, nullptr, nullptr, A, B, {}, false});
}

Polynomial Algebra::choice(const Test &When, const Polynomial &A,
                           const Polynomial &B) {
  if (When.isTrue() || When.isFalse() || A == B)
    return When.isFalse() ? B : A;
  // Where the two are equal either will do, so that minima have one form.
  Test Plain = When;
  if (When == !atLeast(A, B))
    Plain = atLeast(B, A);
  else if (When == !atLeast(B, A))
    Plain = atLeast(A, B);
  return intern(
      {Symbol::Choice, nullptr, nullptr, nullptr, A, B, Plain, false});
}

Polynomial Algebra::product(const Polynomial &A, const Polynomial &B) {
  Overflowed |= !canMultiply(A, B);
  return Overflowed ? A : A * B;
}

Polynomial
Algebra::rewrite(const Polynomial &P,
                 function_ref<std::optional<Polynomial>(unsigned)> Replace) {
  auto Inside = [&](const Polynomial &Part) { return rewrite(Part, Replace); };
  auto Image = [&](unsigned Index) {
    if (std::optional<Polynomial> New = Replace(Index))
      return *New;
    const Symbol &S = Symbols[Index];
    if (S.Kind == Symbol::Content)
      return content(Inside(S.A), S.Ty);
    if (S.Kind == Symbol::Quotient)
      return quotient(Inside(S.A), Inside(S.B));
    return S.Kind == Symbol::Choice
               ? choice(S.When.map(Inside), Inside(S.A), Inside(S.B))
               : atom(Index);
  };
  Polynomial Result;
  for (const auto &[Atoms, Factor] : P.Terms) {
    Polynomial Part(Factor);
    for (unsigned Index : Atoms)
      Part = product(Part, Image(Index));
    Result += Part;
  }
  return Result;
}

Polynomial Algebra::substitute(const Polynomial &P, unsigned Old,
                               const Polynomial &New) {
  return rewrite(P, [&](unsigned Index) -> std::optional<Polynomial> {
    if (Index == Old)
      return New;
    return Symbols[Index].Varies ? std::nullopt : std::optional(atom(Index));
  });
}

bool Algebra::mentions(const Polynomial &P,
                       function_ref<bool(unsigned)> Found) const {
  auto Lacks = [&](const Polynomial &Part) { return !mentions(Part, Found); };
  for (const auto &[Atoms, Factor] : P.Terms)
    for (unsigned Index : Atoms)
      if (const Symbol &S = Symbols[Index];
          Found(Index) || !Lacks(S.A) || !Lacks(S.B) || !S.When.all(Lacks))
        return true;
  return false;
}

bool Algebra::has(const Polynomial &P, Symbol::Form Kind) const {
  return mentions(P, [&](unsigned Index) {
    return Symbols[Index].Kind == Kind && Symbols[Index].Varies;
  });
}

SmallVector<unsigned> Algebra::varyingIn(const Polynomial &P) const {
  SmallVector<unsigned> Found;
  for (const auto &[Atoms, Factor] : P.Terms)
    for (unsigned Index : Atoms)
      if (Symbols[Index].Varies && !is_contained(Found, Index))
        Found.push_back(Index);
  return Found;
}

bool Algebra::varies(const Polynomial &P) const {
  return !varyingIn(P).empty();
}

bool Algebra::varies(const Test &T) const {
  return !T.all([&](const Polynomial &P) { return !varies(P); });
}

std::optional<unsigned> Algebra::baseOf(const Polynomial &P) const {
  std::optional<unsigned> Base;
  for (const auto &[Atoms, Factor] : P.Terms)
    for (unsigned Index : Atoms) {
      if (!Symbols[Index].isPointer())
        continue;
      if (Base || Atoms.size() > 1 || Factor != 1)
        return std::nullopt;
      Base = Index;
    }
  return Base;
}

bool Algebra::isAffine(const Polynomial &P, bool ForPolly) const {
  return all_of(varyingIn(P), [&](unsigned Index) {
    const Symbol &S = Symbols[Index];
    if (!asConstant(factorOf(P, Index)))
      return false;
    if (S.Kind == Symbol::Quotient)
      // isl takes minutes over nested divisions, or large factors in them.
      return asConstant(S.B) && isAffine(S.A, ForPolly) &&
             !has(S.A, Symbol::Quotient) &&
             all_of(varyingIn(S.A), [&](unsigned Inner) {
               return std::abs(constantTerm(factorOf(S.A, Inner))) <=
                      MaxDividedFactor;
             });
    if (S.Kind == Symbol::Choice)
      return (!ForPolly || S.isMinimum() || S.isMaximum()) &&
             isAffine(S.When, ForPolly) && isAffine(S.A, ForPolly) &&
             isAffine(S.B, ForPolly);
    return S.Kind == Symbol::Counter;
  });
}

bool Algebra::isAffine(const Test &T, bool ForPolly) const {
  return T.all([&](const Polynomial &P) { return isAffine(P, ForPolly); });
}

Algebra::Sum Algebra::asSum(const Polynomial &P) const {
  assert(isAffine(P));
  Sum Result;
  Polynomial Others;
  for (const auto &[Atoms, Factor] : P.Terms) {
    if (Atoms.empty())
      Result.Constant = Factor;
    else if (Symbols[Atoms.front()].Varies)
      Result.Varying.emplace_back(Factor, Atoms.front());
    else if (Atoms.size() == 1 && !Symbols[Atoms.front()].isPointer())
      Result.Parameters.emplace_back(Factor, atom(Atoms.front()));
    else
      Others.add(Atoms, Factor);
  }
  if (int64_t Common = contentOf(Others))
    Result.Parameters.emplace_back(Common,
                                   *divideExactly(Others, Polynomial(Common)));
  return Result;
}

} // namespace pollyforward
