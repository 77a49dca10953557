//===- Driver.h - The way of one function -----------------------*- C++ -*-===//

#ifndef POLLY_EXT_DRIVER_H
#define POLLY_EXT_DRIVER_H

#include "polly-ext/Report/Json.h"
#include "polly-ext/Support/Pipeline.h"

namespace pollyforward {

/// On functions that had their turn before link-time optimisation.
constexpr char SeenAttribute[] = "polly-forward-seen";

class PollyForwardPass : public PassInfoMixin<PollyForwardPass> {
public:
  /// \p Canonicalize, if given, runs on the draft first. Without a \p Shared
  /// report the pass keeps and writes one of its own.
  explicit PollyForwardPass(
      Pipeline Steps, std::shared_ptr<Report> Shared = {},
      std::optional<FunctionPassManager> Canonicalize = {});

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
  static StringRef name() { return "polly-forward"; }

private:
  bool transform(Function &F, FunctionAnalysisManager &FAM, Journal &Log);
  bool prepare(Function &F, FunctionAnalysisManager &FAM, Journal &Log);
  void cleanUp(Function &F, FunctionAnalysisManager &FAM, Journal &Log);

  Pipeline Steps;
  bool OwnsReport;
  std::shared_ptr<Report> Findings;
  std::optional<FunctionPassManager> Canonicalize;
  bool ExpandedCalls = false;
};

} // namespace pollyforward

#endif
