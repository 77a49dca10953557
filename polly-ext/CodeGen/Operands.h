//===- Operands.h - What Polly's expression builder is given ----*- C++ -*-===//

#ifndef POLLY_EXT_CODEGEN_OPERANDS_H
#define POLLY_EXT_CODEGEN_OPERANDS_H

#include "polly-ext/Registers/LoopTree.h"

namespace pollyforward {

/// The subscripts of an access of \p Node that has no affine ones. Empty if it
/// touches nothing.
SmallVector<isl::ast_expr> piecewiseSubscripts(const TreeNode &Node,
                                               unsigned Access, const Model &M);

/// For each hoisted load, the condition under which Polly runs it.
SmallVector<isl::ast_expr> conditionsOfLoads(Scop &S);

/// Whether Polly's builder computes \p Check and every expression of \p Tree as
/// isl means them.
bool hasSafeConstants(const LoopTree &Tree, const isl::ast_expr &Check);

} // namespace pollyforward

#endif
