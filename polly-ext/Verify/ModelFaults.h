//===- ModelFaults.h - Where Polly's model is not the code ------*- C++ -*-===//

#ifndef POLLY_EXT_VERIFY_MODELFAULTS_H
#define POLLY_EXT_VERIFY_MODELFAULTS_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

/// When Polly splits a block, it joins the statements that feed its PHIs last,
/// which can move an access past another that it depends on.
bool keepsAccessOrder(Scop &S);

/// Polly turns A[2 * i][j] into A[i][j] with rows twice as long. If j is
/// negative, it then moves the access to the row before by the old length.
bool keepsAddresses(Scop &S);

} // namespace pollyforward

#endif
