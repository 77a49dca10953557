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

/// Whether Polly's builder reads each constant of \p Expr as isl means it.
bool fitsWord(const isl::ast_expr &Expr);

/// Whether it gets one address for each hoisted load. Simplified by the
/// context, the cases of a subscript may overlap, on which isl aborts.
bool canAddressLoads(Scop &S);

/// Whether it computes every expression of \p Tree without an overflow. This
/// may add limits on the parameters to the check.
bool keepWithin64Bits(const LoopTree &Tree);

} // namespace pollyforward

#endif
