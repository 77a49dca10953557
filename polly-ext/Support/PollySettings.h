//===- PollySettings.h - Polly's globals, as we need them -------*- C++ -*-===//
//
// Polly's detection and modelling take their settings from globals. ThinLTO
// runs passes on several threads, so these are changed only under a lock, and
// an explicit -passes=polly still finds what the user set.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_SUPPORT_POLLYSETTINGS_H
#define POLLY_EXT_SUPPORT_POLLYSETTINGS_H

#include "polly-ext/Support/Options.h"
#include <mutex>

namespace pollyforward {

class PollySettings {
public:
  PollySettings() : Lock(mutex()) {}
  PollySettings(const PollySettings &) = delete;
  PollySettings &operator=(const PollySettings &) = delete;
  ~PollySettings() {
    for (auto [Setting, Old] : reverse(Saved))
      *Setting = Old;
  }

  void set(bool &Setting, bool Value) {
    Saved.emplace_back(&Setting, std::exchange(Setting, Value));
  }
  /// Leaves the option alone if the user has given it.
  void setDefault(StringRef Option, bool Value) {
    if (!options::given(Option))
      set(options::pollyFlag(Option).getValue(), Value);
  }

  /// The user's own -polly-process-unprofitable.
  static bool processUnprofitable() {
    PollySettings Unchanged;
    return PollyProcessUnprofitable;
  }

private:
  static std::mutex &mutex() {
    static std::mutex Shared;
    return Shared;
  }

  std::scoped_lock<std::mutex> Lock;
  SmallVector<std::pair<bool *, bool>> Saved;
};

} // namespace pollyforward

#endif
