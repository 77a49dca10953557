//===- Notation.h - Formulas in a plan's text -------------------*- C++ -*-===//
//
// isl prints and parses them. The text has only what stands between isl's
// brackets, with the names of the source for parameters and counters.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_PLAN_NOTATION_H
#define POLLY_EXT_PLAN_NOTATION_H

#include "polly-ext/Plan/Names.h"

namespace pollyforward {

/// For sets and functions over one space.
class Notation {
public:
  /// \p Domain is a set space with the model's parameters.
  Notation(const isl::space &Domain, ArrayRef<std::string> Parameters,
           ArrayRef<std::string> Counters);

  /// "0 <= i < n"
  std::string print(const isl::set &Set) const;
  /// "i + 1", or in pieces "i : i < n; n : i >= n"
  std::string print(const isl::pw_aff &Function) const;
  std::string print(const Affine &Function) const;
  /// "A[i][j + 1]"
  std::string print(StringRef Array,
                    const std::optional<AffineList> &Subscripts) const;

  /// "n, i, j"
  std::string variables() const;

  /// Null on an error. Call them under a Budget, or isl aborts on one.
  isl::set parseSet(StringRef Text) const;
  isl::pw_aff parseFunction(StringRef Text) const;

private:
  /// \p Set over parameters alone, named as in the text.
  isl::set rename(const isl::set &Set) const;
  std::string print(const isl::aff &Function) const;
  /// Text as isl wants it, with \p Tuple after the counters.
  isl::map parse(StringRef Tuple, StringRef Condition) const;

  isl::space Domain;
  NameList Parameters, Counters;
};

/// c0, c1, ...: the counters of \p Depth generated loops.
NameList generatedCounters(unsigned Depth);

/// How isl is to generate a loop whose statements have different ranges.
constexpr std::pair<StringLiteral, isl_ast_loop_type> LoopForms[] = {
    {"default", isl_ast_loop_default},
    {"atomic", isl_ast_loop_atomic},
    {"separate", isl_ast_loop_separate},
    {"unroll", isl_ast_loop_unroll}};

} // namespace pollyforward

#endif
