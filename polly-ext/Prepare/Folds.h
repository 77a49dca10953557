//===- Folds.h - Two products in one loop -----------------------*- C++ -*-===//
//
// A loop may sum one product in a scalar and add another to a row, as it does
// for a symmetric matrix. They need different loop orders, but a load that they
// share makes them one statement. So the sum gets loads of its own.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_PREPARE_FOLDS_H
#define POLLY_EXT_PREPARE_FOLDS_H

#include "polly-ext/Prepare/Prepare.h"

namespace pollyforward {

bool separateFolds(FunctionState &State);

} // namespace pollyforward

#endif
