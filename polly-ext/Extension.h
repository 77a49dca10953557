//===- Extension.h - Running one's own step between ours --------*- C++ -*-===//

#ifndef POLLY_EXT_EXTENSION_H
#define POLLY_EXT_EXTENSION_H

#include "polly-ext/Analysis/Model.h"

namespace pollyforward {

enum class ExtensionPoint : uint8_t {
  /// Sizes are assumed and shapes recovered; the scalars are all there.
  BeforeForwarding,
  /// The scalars are gone; the schedule is the original one.
  BeforeScheduling,
  /// The schedule is final; no loop has been generated.
  AfterScheduling,
};

/// Runs \p Body on every SCoP at \p Point, in the order of registration. Call
/// it while your plugin loads. A step that wants its changes kept whatever the
/// estimate says calls Scop::markAsOptimized. \p Name must stay valid.
void registerStep(ExtensionPoint Point, StringRef Name,
                  std::function<void(Model &)> Body);

} // namespace pollyforward

#endif
