//===- PanelSpace.h - The tiles of a vector nest, at run time ---*- C++ -*-===//
//
// The tiles follow from the parameters alone, so the run-time check allocates
// what the nest will use. The loops' likely lengths only keep the tiles from
// being larger than they need be; any length is cut to fit.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_CODEGEN_PANELSPACE_H
#define POLLY_EXT_CODEGEN_PANELSPACE_H

#include "polly-ext/CodeGen/Generator.h"

namespace pollyforward {

class PanelSpace {
public:
  PanelSpace(Generator &G, const TreeNode &Top);

  /// For the largest panels of the tree, a multiple of a line. More than
  /// INT32_MAX if they are too large to count.
  static Value *bytesFor(Generator &G);
  static bool isNeeded(const LoopTree &Tree);

  /// A tile: iterations of the outermost loop over steps, and blocks across.
  Value *Steps, *Groups;
  /// The panel of the rows comes first, then one for each block across.
  Value *RowBytes, *GroupBytes, *Bytes;
};

} // namespace pollyforward

#endif
