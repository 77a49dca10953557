//===- Variables.h - Scalars that can share one location --------*- C++ -*-===//
//
// Polly gives every PHI and every value that crosses statements a location of
// its own. Those joined by copies, whose lifetimes do not collide, are one
// variable of the source, as in register coalescing.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_FORWARD_VARIABLES_H
#define POLLY_EXT_FORWARD_VARIABLES_H

#include "polly-ext/Analysis/ProgramOrder.h"

namespace pollyforward {

struct Variable {
  /// In the order of their statements.
  SmallVector<MemoryAccess *, 4> Accesses;
  /// The number of outer loops that enclose every access and carry no value
  /// of it. Each of their iterations can have a location of its own.
  unsigned PrivateDepth = 0;
  /// Whether code after the SCoP reads it from Polly's location.
  bool Escapes = false;
};

/// The variables that the SCoP both writes and uses.
std::vector<Variable> findVariables(Scop &S, const ProgramOrder &Order);

} // namespace pollyforward

#endif
