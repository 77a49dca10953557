//===- Crossings.h - Matrices that threads would hand around ----*- C++ -*-===//
//
// Threads that divide the rows of a matrix, beside a nest that goes by its
// columns, pass half of it from core to core and back. For speed only.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_TRANSFORM_CROSSINGS_H
#define POLLY_EXT_TRANSFORM_CROSSINGS_H

#include "polly-ext/Registers/LoopTree.h"

namespace pollyforward {

/// The bytes of the widest element that the team at \p Top uses only once, of a
/// matrix that the function writes and goes through the other way too. Zero if
/// there is none.
int64_t bytesHandedOver(const TreeNode &Top, const LoopTree &Tree);

} // namespace pollyforward

#endif
