//===- Order.h - The step that chooses loop order and tiles -----*- C++ -*-===//

#ifndef POLLY_EXT_ORDER_ORDER_H
#define POLLY_EXT_ORDER_ORDER_H

#include "polly-ext/Analysis/Model.h"

namespace pollyforward {

/// Gives the SCoP a new schedule, or leaves the one it has.
void chooseLoopOrder(Model &M);

} // namespace pollyforward

#endif
