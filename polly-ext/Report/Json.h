//===- Json.h - The report of -polly-forward-report -------------*- C++ -*-===//

#ifndef POLLY_EXT_REPORT_JSON_H
#define POLLY_EXT_REPORT_JSON_H

#include "polly-ext/Report/Journal.h"
#include "llvm/Support/JSON.h"

namespace pollyforward {

/// The journals of one translation unit; docs/report.md has the schema.
class Report {
public:
  void add(const Journal &J, const Function &F);
  /// Writes what has been added, if a report is wanted.
  void write(const Module &M) const;

private:
  json::Array Functions;
};

/// Writes \p Dir/<Stem>-<hash of the module's identity>.<Extension>, in one
/// piece even under parallel builds. Reports failure as a compile error.
void writeOutputFile(const Module &M, StringRef Dir, StringRef Stem,
                     StringRef Extension,
                     function_ref<void(raw_ostream &)> Write);

} // namespace pollyforward

#endif
