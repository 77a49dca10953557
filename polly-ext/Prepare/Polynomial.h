//===- Polynomial.h - Integer polynomials over numbered atoms ---*- C++ -*-===//

#ifndef POLLY_EXT_PREPARE_POLYNOMIAL_H
#define POLLY_EXT_PREPARE_POLYNOMIAL_H

#include "polly-ext/Support/Common.h"
#include <map>

namespace pollyforward {

/// Coefficients wrap around, as addresses do.
struct Polynomial {
  /// Sorted, with repeats.
  using Monomial = SmallVector<unsigned, 4>;
  struct HighestFirst {
    bool operator()(const Monomial &A, const Monomial &B) const {
      return A.size() != B.size() ? A.size() > B.size() : A < B;
    }
  };
  std::map<Monomial, int64_t, HighestFirst> Terms;

  Polynomial() = default;
  explicit Polynomial(int64_t Factor, const Monomial &Atoms = {}) {
    add(Atoms, Factor);
  }

  void add(const Monomial &Atoms, uint64_t Factor) {
    int64_t &Sum = Terms[Atoms];
    Sum = static_cast<int64_t>(Sum + Factor);
    if (!Sum)
      Terms.erase(Atoms);
  }

  Polynomial &operator+=(const Polynomial &Other) {
    for (const auto &[Atoms, Factor] : Other.Terms)
      add(Atoms, Factor);
    return *this;
  }

  Polynomial operator*(const Polynomial &Other) const {
    Polynomial Product;
    for (const auto &[Left, A] : Terms)
      for (const auto &[Right, B] : Other.Terms) {
        Monomial Atoms;
        std::merge(Left.begin(), Left.end(), Right.begin(), Right.end(),
                   std::back_inserter(Atoms));
        Product.add(Atoms, static_cast<uint64_t>(A) * B);
      }
    return Product;
  }

  size_t degree() const {
    return Terms.empty() ? 0 : Terms.begin()->first.size();
  }

  /// Returns the quotient and leaves the remainder. The leading coefficient of
  /// \p Divisor must be positive.
  Polynomial divideBy(const Polynomial &Divisor) {
    const auto &[Lead, LeadFactor] = *Divisor.Terms.begin();
    Polynomial Quotient, Rest;
    while (!Terms.empty()) {
      auto [Atoms, Factor] = *Terms.begin();
      if (Factor % LeadFactor || !std::includes(Atoms.begin(), Atoms.end(),
                                                Lead.begin(), Lead.end())) {
        Rest.add(Atoms, Factor);
        Terms.erase(Terms.begin());
        continue;
      }
      Monomial Others;
      std::set_difference(Atoms.begin(), Atoms.end(), Lead.begin(), Lead.end(),
                          std::back_inserter(Others));
      Polynomial Step(Factor / LeadFactor, Others);
      Quotient += Step;
      *this += Step * Divisor * Polynomial(-1);
    }
    *this = Rest;
    return Quotient;
  }
};

} // namespace pollyforward

#endif
