//===- Files.h - Where plans are exported and imported ----------*- C++ -*-===//

#ifndef POLLY_EXT_PLAN_FILES_H
#define POLLY_EXT_PLAN_FILES_H

#include "polly-ext/Plan/Text.h"

namespace pollyforward {

/// The files for the plan of one SCoP. Errors in them are compile errors.
class PlanFiles {
public:
  /// Before any move has changed \p M.
  explicit PlanFiles(Model &M);

  /// Null if the user has given no plan for this SCoP.
  PlanReader *import();
  /// Reports the reader's error.
  Outcome reject();
  void write(const LoopTree &Tree);

  /// Whether to emit an imported plan whatever the verifier says.
  static bool trusted();

private:
  Model &M;
  std::string Fingerprint, Name, ImportedPath;
  std::optional<PlanReader> Reader;
};

/// Reports the plans for the file of \p F that are for no function in it, and
/// those for \p F that are for no SCoP in \p Log.
void reportUnusedPlans(const Function &F, const Journal &Log);

/// Whether there is a file for the last region in \p Log.
bool hasImportedPlan(const Function &F, const Journal &Log);

} // namespace pollyforward

#endif
