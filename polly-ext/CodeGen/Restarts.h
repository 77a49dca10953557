//===- Restarts.h - Where a function may start anew -------------*- C++ -*-===//
//
// A function that has had no effect so far may run again from its first
// instruction, in a copy of itself as it was written.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_CODEGEN_RESTARTS_H
#define POLLY_EXT_CODEGEN_RESTARTS_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

/// A new block of \p From that ends it with a call of \p To.
BasicBlock *jump(Function &From, Function &To);

/// The edges of a draft that come before any effect, and lead to no new code.
class Restarts {
public:
  /// \p Tests begin the checks of its new nests.
  Restarts(Function &Draft, ArrayRef<Instruction *> Tests);

  /// Whether no effect, call or loop comes before \p Inst.
  bool isEarly(const Instruction &Inst) const;
  /// Whether every check that fails takes one of the edges.
  bool coverAllChecks() const { return Covered; }
  /// The instructions that only these edges lead to.
  size_t spares() const;
  /// Deletes those, and jumps to \p Original instead.
  void leadTo(Function &Original) const;

private:
  Function &Draft;
  /// The blocks whose terminators are early.
  SmallPtrSet<const BasicBlock *, 16> Early;
  /// Terminators, each with the number of a successor.
  SmallSetVector<std::pair<Instruction *, unsigned>, 8> Edges;
  bool Covered = true;
};

} // namespace pollyforward

#endif
