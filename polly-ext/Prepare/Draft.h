//===- Draft.h - A copy of a function to work on ----------------*- C++ -*-===//
//
// Nothing touches the function until the draft is committed, so one in which
// we change nothing is exactly as it was.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_PREPARE_DRAFT_H
#define POLLY_EXT_PREPARE_DRAFT_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

class Draft {
public:
  /// The copy borrows the function's name, which Polly's filters go by.
  Draft(Function &Original, FunctionAnalysisManager &FAM);
  Draft(const Draft &) = delete;
  Draft &operator=(const Draft &) = delete;
  ~Draft();

  static bool canCopy(const Function &F);

  Function &function() const { return *Copy; }
  /// Gives the original the copy's body and attributes.
  void commit();

private:
  Function &Original;
  FunctionAnalysisManager &FAM;
  Function *Copy;
};

} // namespace pollyforward

#endif
