//===- Budget.cpp - A bound on isl's work ---------------------------------===//

#include "isl-utils/Budget.h"
#include "isl/options.h"
#include <limits>

namespace islutils {

Budget::Budget(isl::ctx Context, unsigned long MaxOperations)
    : Ctx(Context.get()), OldOnError(isl_options_get_on_error(Ctx)),
      Outermost(isl_ctx_get_max_operations(Ctx) == 0) {
  if (!Outermost)
    return;
  isl_options_set_on_error(Ctx, ISL_ON_ERROR_CONTINUE);
  isl_ctx_reset_error(Ctx);
  isl_ctx_reset_operations(Ctx);
  isl_ctx_set_max_operations(
      Ctx, MaxOperations ? MaxOperations
                         : std::numeric_limits<unsigned long>::max());
}

Budget::~Budget() {
  if (!Outermost)
    return;
  isl_ctx_set_max_operations(Ctx, 0);
  isl_ctx_reset_error(Ctx);
  isl_options_set_on_error(Ctx, OldOnError);
}

bool Budget::exceeded() const {
  return isl_ctx_last_error(Ctx) != isl_error_none;
}

} // namespace islutils
