//===- RefusalText.h - A refusal as a sentence ------------------*- C++ -*-===//

#ifndef POLLY_EXT_REPORT_REFUSALTEXT_H
#define POLLY_EXT_REPORT_REFUSALTEXT_H

#include "polly-ext/Report/Journal.h"

namespace pollyforward {

/// The cause, its line, and what would help.
std::string describeRefusal(const Outcome &Result);

} // namespace pollyforward

#endif
