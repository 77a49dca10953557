//===- Masks.h - Masks that the back end would build bit by bit -*- C++ -*-===//

#ifndef POLLY_EXT_CODEGEN_MASKS_H
#define POLLY_EXT_CODEGEN_MASKS_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

/// If each lane of \p Mask is false or one scalar condition, lets that choose
/// between two constants. A short loop under a fixed test ends up with such.
bool selectWholeMask(Use &Mask);

/// If \p L is short, masks take the place of the fixed scalar conditions that
/// choose between vectors in it. The back end would branch on those.
bool selectByMasks(Loop &L, ScalarEvolution &SE);

} // namespace pollyforward

#endif
