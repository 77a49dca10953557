//===- Algebra.h - Integers as polynomials over symbols ---------*- C++ -*-===//
//
// A polynomial stands for a mathematical integer: it does not wrap. Its atoms
// are symbols, which are interned, so equal expressions are equal polynomials.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_LIFT_ALGEBRA_H
#define POLLY_EXT_LIFT_ALGEBRA_H

#include "polly-ext/Prepare/Polynomial.h"
#include <deque>

namespace pollyforward {

inline bool operator==(const Polynomial &A, const Polynomial &B) {
  return A.Terms == B.Terms;
}
inline bool operator!=(const Polynomial &A, const Polynomial &B) {
  return !(A == B);
}
inline bool operator<(const Polynomial &A, const Polynomial &B) {
  return A.Terms < B.Terms;
}
inline Polynomial operator*(const Polynomial &A, int64_t B) {
  return A * Polynomial(B);
}
inline Polynomial operator+(Polynomial A, const Polynomial &B) {
  return A += B;
}
inline Polynomial operator+(Polynomial A, int64_t B) {
  return A += Polynomial(B);
}
inline Polynomial operator-(Polynomial A, const Polynomial &B) {
  return A += B * -1;
}
inline Polynomial atom(unsigned Symbol) { return Polynomial(1, {Symbol}); }

std::optional<int64_t> asConstant(const Polynomial &P);
/// The symbol that \p P is a constant multiple of.
std::optional<unsigned> asMultiple(const Polynomial &P);
int64_t constantTerm(const Polynomial &P);
/// What \p Symbol is multiplied by in \p P.
Polynomial factorOf(const Polynomial &P, unsigned Symbol);
/// The greatest common divisor of the coefficients, with the first one's sign.
int64_t contentOf(const Polynomial &P);
/// None if there is a remainder.
std::optional<Polynomial> divideExactly(Polynomial P,
                                        const Polynomial &Divisor);

/// A condition, without negations. The default is true.
struct Test {
  enum Form : uint8_t { All, Any, NonNegative };
  Form Kind = All;
  Polynomial P;
  std::vector<Test> Parts;

  bool isTrue() const { return Kind == All && Parts.empty(); }
  bool isFalse() const { return Kind == Any && Parts.empty(); }
  bool operator<(const Test &Other) const {
    return std::tie(Kind, P, Parts) <
           std::tie(Other.Kind, Other.P, Other.Parts);
  }
  bool operator==(const Test &Other) const {
    return !(*this < Other) && !(Other < *this);
  }
  Test operator!() const;
  /// Whether \p Holds for each of its polynomials.
  bool all(function_ref<bool(const Polynomial &)> Holds) const;
  Test map(function_ref<Polynomial(const Polynomial &)> Change) const;
};

Test atLeast(const Polynomial &A, const Polynomial &B = {});
Test both(const Test &A, const Test &B);
Test either(const Test &A, const Test &B);
Test equality(const Polynomial &A, const Polynomial &B);

struct Symbol {
  enum Form : uint8_t {
    /// Counts from zero: the loop L, or one digit of it if it is split.
    Counter,
    /// The value V from before the nest, sign-extended.
    Input,
    /// What the address A holds, as Ty, throughout the nest. If A varies, it is
    /// the pointer to a row.
    Content,
    /// A / B rounded down, for positive B.
    Quotient,
    /// A if When, and else B.
    Choice,
    /// The instruction V of the nest, sign-extended; nothing more is known.
    Data,
  };
  Form Kind = Counter;
  Value *V = nullptr;
  Type *Ty = nullptr;
  const Loop *L = nullptr;
  Polynomial A, B;
  Test When;
  /// Whether it may change while the nest runs.
  bool Varies = false;
  /// The symbols in it, counted as a walk over it meets them.
  unsigned Size = 1;

  bool isPointer() const { return Ty && Ty->isPointerTy(); }
  bool isRow() const { return Kind == Content && Varies; }
  bool isMaximum() const { return Kind == Choice && When == atLeast(A, B); }
  bool isMinimum() const { return Kind == Choice && When == atLeast(B, A); }
};

class Algebra {
public:
  const Symbol &operator[](unsigned Index) const { return Symbols[Index]; }

  unsigned newCounter(const Loop *L);
  Polynomial input(Value *V);
  Polynomial data(Instruction *Inst);
  Polynomial content(const Polynomial &Address, Type *Ty);
  Polynomial quotient(const Polynomial &A, const Polynomial &B);
  Polynomial choice(const Test &When, const Polynomial &A, const Polynomial &B);

  /// Sets Overflowed unless the coefficients are sure not to wrap.
  Polynomial product(const Polynomial &A, const Polynomial &B);
  /// \p P with each symbol replaced by what \p Replace gives, if anything, also
  /// inside other symbols.
  Polynomial rewrite(const Polynomial &P,
                     function_ref<std::optional<Polynomial>(unsigned)> Replace);
  Polynomial substitute(const Polynomial &P, unsigned Old,
                        const Polynomial &New);

  /// Whether \p Found holds for a symbol of \p P, or one inside such a symbol.
  bool mentions(const Polynomial &P, function_ref<bool(unsigned)> Found) const;
  bool has(const Polynomial &P, Symbol::Form Kind) const;
  bool varies(const Polynomial &P) const;
  bool varies(const Test &T) const;
  /// The symbols of \p P itself that vary.
  SmallVector<unsigned> varyingIn(const Polynomial &P) const;
  /// The one pointer that \p P is an offset from.
  std::optional<unsigned> baseOf(const Polynomial &P) const;

  /// Whether \p P is piecewise affine in the counters. With \p ForPolly the
  /// only choices are minima and maxima.
  bool isAffine(const Polynomial &P, bool ForPolly = false) const;
  bool isAffine(const Test &T, bool ForPolly = false) const;

  /// \p P as multiples of varying symbols and of parameters, and a constant. A
  /// parameter is a single integer, or else all the other invariant terms.
  struct Sum {
    SmallVector<std::pair<int64_t, unsigned>> Varying;
    SmallVector<std::pair<int64_t, Polynomial>> Parameters;
    int64_t Constant = 0;
  };
  Sum asSum(const Polynomial &P) const;

  /// Whether \p P is small enough to compute with.
  bool isTame(const Polynomial &P) const;

  bool Overflowed = false;

private:
  unsigned sizeOf(const Polynomial &P) const;
  Polynomial intern(Symbol New);

  std::deque<Symbol> Symbols;
  std::map<
      std::tuple<Symbol::Form, Value *, Type *, Polynomial, Polynomial, Test>,
      unsigned>
      Known;
};

bool canMultiply(const Polynomial &A, const Polynomial &B);

} // namespace pollyforward

#endif
