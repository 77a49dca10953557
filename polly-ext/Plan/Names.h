//===- Names.h - A model in the words of its source -------------*- C++ -*-===//
//
// For plans as text and for counterexamples. Without debug information the
// names are made up.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_PLAN_NAMES_H
#define POLLY_EXT_PLAN_NAMES_H

#include "polly-ext/Analysis/Model.h"

namespace pollyforward {

using NameList = SmallVector<std::string, 4>;

/// Parameters and counters are identifiers that isl reads, and no two that are
/// used together are equal. c0, c1, ... are left to the generated loops.
class Names {
public:
  explicit Names(Model &M);

  /// S0, S1, ..., in the order of the SCoP.
  ArrayRef<ScopStmt *> statements() const { return Statements; }
  std::string statement(const ScopStmt *Stmt) const;
  const NameList &parameters() const { return Parameters; }
  /// Polly's counters start at zero. One has the name of the source's variable
  /// v if they are equal, and is nth_v if not.
  NameList counters(const ScopStmt *Stmt) const;
  /// Those that are no scalars.
  ArrayRef<const ScopArrayInfo *> arrays() const { return InMemory; }
  std::string array(const ScopArrayInfo *Array) const {
    return Arrays.lookup(Array);
  }

  /// "S1 (line 7) at i = 2, j = 0", with the values of the source's variables.
  std::string instance(ScopStmt *Stmt, ArrayRef<int64_t> Counters,
                       ArrayRef<int64_t> Params) const;
  /// "A[2][0]"
  std::string element(const ScopArrayInfo *Array,
                      ArrayRef<int64_t> Subscripts) const;
  /// "n = 3, m = 1"
  std::string sizes(ArrayRef<int64_t> Params) const;

private:
  struct Counter {
    std::string Name, Variable;
    /// The variable's value; null if the loop has none.
    const SCEV *Value = nullptr;
  };

  void nameCounters(ScopStmt &Stmt);
  void nameArray(const ScopArrayInfo *Array);

  Model &M;
  SmallVector<ScopStmt *> Statements;
  SmallVector<const ScopArrayInfo *> InMemory;
  NameList Parameters;
  DenseMap<const ScopStmt *, SmallVector<Counter, 4>> Counters;
  DenseMap<const ScopArrayInfo *, std::string> Arrays;
};

/// The line of the statement's last store, or of its last instruction that has
/// one; zero if unknown.
unsigned sourceLine(ScopStmt &Stmt);

/// Whether isl's parser takes \p Word for a variable.
bool isIdentifier(StringRef Word);

} // namespace pollyforward

#endif
