//===- Pipeline.h - Which phases and steps run ------------------*- C++ -*-===//

#ifndef POLLY_EXT_SUPPORT_PIPELINE_H
#define POLLY_EXT_SUPPORT_PIPELINE_H

#include "polly-ext/Support/Common.h"
#include "polly/Pass/PhaseManager.h"
#include <bitset>

namespace pollyforward {

/// Our steps beside forwarding, which takes the place of Polly's `optree`.
enum class Step : uint8_t {
  Recover,
  Tails,
  Sizes,
  Shapes,
  Phis,
  Homes,
  Order,
  Block,
  Registers,
  Cleanup,
};
constexpr unsigned NumSteps = static_cast<unsigned>(Step::Cleanup) + 1;

struct Pipeline {
  PollyPassOptions Phases;
  std::bitset<NumSteps> Steps;
  /// From `polly-forward-custom`: no up-front limits and no filters.
  bool Custom = false;

  bool runs(PassPhase Phase) const { return Phases.isPhaseEnabled(Phase); }
  bool runs(Step S) const { return Steps[static_cast<unsigned>(S)]; }

  /// From the command line and then \p Parameters, as in `polly-forward<...>`.
  static Expected<Pipeline> parse(StringRef Parameters, bool Custom);
};

/// Keeps Polly from adding its own passes to LLVM's default pipelines. The
/// options that would make it do so stay in force for Pipeline::parse.
void displaceStockPolly();

} // namespace pollyforward

#endif
