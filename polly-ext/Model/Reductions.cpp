//===- Reductions.cpp - Reductions that are exact in any order ------------===//

#include "polly-ext/Model/Reductions.h"

namespace pollyforward {

void findExactReductions(Model &) {}

} // namespace pollyforward
