//===- Forward.h - Taking scalars away before scheduling --------*- C++ -*-===//

#ifndef POLLY_EXT_FORWARD_FORWARD_H
#define POLLY_EXT_FORWARD_FORWARD_H

#include "polly-ext/Analysis/KnownContents.h"
#include "polly-ext/Analysis/Model.h"

namespace pollyforward {

/// Reloads PHIs and forwards operand trees. Leaves the writes that this makes
/// dead to Polly's simplifier. Returns whether the SCoP changed.
bool forwardScalars(Model &M);

/// How the PHI that \p Read reads can be loaded from an array instead.
ForwardingAction planPhiReload(MemoryAccess &Read, const ProgramOrder &Order,
                               KnownContents &Contents);

/// Moves the scalars that remain to dead elements or to scratch arrays.
bool giveHomes(Model &M);

/// Polly drops dependences between accesses that it takes for a reduction,
/// unaware of those redirected to the same array. This unmarks them.
void keepDependencesOfRedirectedAccesses(Scop &S);

/// Writes the graph of -polly-forward-dot.
void drawActions(Scop &S, ArrayRef<ForwardingAction> Actions);

} // namespace pollyforward

#endif
