//===- Budget.h - A bound on isl's work -------------------------*- C++ -*-===//
//
// Past the bound every isl call fails and yields null or an error value, so
// code under a Budget must treat answers as three-valued.
//
//===----------------------------------------------------------------------===//

#ifndef ISL_UTILS_BUDGET_H
#define ISL_UTILS_BUDGET_H

#include "isl/isl-noexceptions.h"

namespace islutils {

/// Limits isl to a number of operations while in scope. Zero means no limit.
/// A Budget inside another one draws on the outer one.
class Budget {
public:
  Budget(isl::ctx Ctx, unsigned long MaxOperations);
  Budget(const Budget &) = delete;
  Budget &operator=(const Budget &) = delete;
  ~Budget();

  /// Whether any isl call has failed since the outermost Budget began.
  bool exceeded() const;

private:
  isl_ctx *Ctx;
  int OldOnError;
  bool Outermost;
};

} // namespace islutils

#endif
