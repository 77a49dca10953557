//===- Expressions.h - AST expressions as functions -------------*- C++ -*-===//

#ifndef ISL_UTILS_EXPRESSIONS_H
#define ISL_UTILS_EXPRESSIONS_H

#include "isl-utils/Affine.h"

namespace islutils {

bool mentions(const isl::ast_expr &Expr, const isl::id &Id);

/// { [Iterators] -> [Value] }, in which a condition is 0 or 1. Null if \p Expr
/// names anything but \p Iterators and \p Params, or is not quasi-affine.
isl::pw_aff toFunction(const isl::ast_expr &Expr,
                       llvm::ArrayRef<isl::id> Iterators,
                       const isl::space &Params);

/// \p Expr with each exact division rounded down, as toFunction reads it. It is
/// exact only where the function that it came from is defined, and a loop's
/// bound is also computed where the loop has nothing to run. Likewise for a
/// dividend that is not negative only if an earlier operand of `&&` holds.
isl::ast_expr withFloors(const isl::ast_expr &Expr);

/// The reverse of toFunction.
isl::ast_expr toExpression(isl::pw_aff Function,
                           llvm::ArrayRef<isl::id> Iterators);

} // namespace islutils

#endif
