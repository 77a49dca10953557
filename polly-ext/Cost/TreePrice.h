//===- TreePrice.h - The price of a whole plan ------------------*- C++ -*-===//

#ifndef POLLY_EXT_COST_TREEPRICE_H
#define POLLY_EXT_COST_TREEPRICE_H

#include "polly-ext/Cost/Price.h"
#include "polly-ext/Registers/LoopTree.h"

namespace pollyforward {

/// With the lanes and vector nests that have been chosen for \p Tree.
NestPrice priceOf(LoopTree &Tree);

} // namespace pollyforward

#endif
