//===- Turns.h - Loops that threads can share in turns ----------*- C++ -*-===//
//
// Where no loop is free, a team may still start several times: on each side of
// the one iteration that all others meet, or for each wave of tiles.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_TRANSFORM_TURNS_H
#define POLLY_EXT_TRANSFORM_TURNS_H

#include "polly-ext/Registers/LoopTree.h"

namespace pollyforward {

/// A loop around \p Top such that no two iterations of Top on one side of its
/// counter meet; null if none. \p Edges are those that Top carries. Asks isl.
const TreeNode *findPivot(const TreeNode &Top,
                          ArrayRef<LoopTree::Carried> Edges);

/// A slant with which \p Top and its body can run in waves. Asks isl.
std::optional<unsigned> findSlant(const TreeNode &Top,
                                  ArrayRef<LoopTree::Carried> Edges,
                                  const LoopTree &Tree);

} // namespace pollyforward

#endif
