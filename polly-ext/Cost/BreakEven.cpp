//===- BreakEven.cpp - The sizes from which a plan pays -------------------===//

#include "polly-ext/Cost/BreakEven.h"

namespace pollyforward {

void assumeWorthwhile(LoopTree &) {}

} // namespace pollyforward
