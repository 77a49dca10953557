//===- RoundRows.h - Row lengths at which many lanes collide ----*- C++ -*-===//

#ifndef POLLY_EXT_COST_ROUNDROWS_H
#define POLLY_EXT_COST_ROUNDROWS_H

#include "polly-ext/Cost/Price.h"
#include "polly-ext/Model/Environment.h"

namespace pollyforward {

/// The test that leaves such lengths to \p Source, if \p Plan has too little
/// \p Gain to spare.
std::optional<LeastProduct> avoidRoundRows(const LoopPrice &Source,
                                           const LoopPrice &Plan, double Gain,
                                           const Model &M);

} // namespace pollyforward

#endif
