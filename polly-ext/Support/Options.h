//===- Options.h - Our command-line options, and Polly's --------*- C++ -*-===//

#ifndef POLLY_EXT_SUPPORT_OPTIONS_H
#define POLLY_EXT_SUPPORT_OPTIONS_H

#include "polly-ext/Support/Common.h"

namespace pollyforward::options {

extern cl::opt<bool> Enabled;
extern cl::opt<bool> Verify;
extern cl::opt<std::string> ReportDir;
extern cl::opt<std::string> DotDir;
extern cl::opt<unsigned> MaxBlocks;
extern cl::opt<unsigned> MaxAccesses;
extern cl::opt<unsigned> MaxInstructions;
extern cl::opt<unsigned> MaxDivisions;
extern cl::opt<unsigned> MaxParameters;
extern cl::opt<unsigned> MaxCases;
extern cl::opt<unsigned> MaxDepth;
extern cl::opt<unsigned> MaxScops;
extern cl::opt<unsigned> MaxScratchMiB;
extern cl::opt<unsigned> MaxDistance;

/// isl operations for one question, and for one whole step.
unsigned long questionBudget();
unsigned long stepBudget();

cl::Option &pollyOption(StringRef Name);
/// One of Polly's own Boolean options.
cl::opt<bool> &pollyFlag(StringRef Name);
/// One of Polly's own unsigned options.
unsigned pollyLimit(StringRef Name);

/// Whether the user gave one of Polly's options.
bool given(StringRef Name);
/// Polly keeps its enumerations private; each has this representation.
enum __attribute__((may_alias)) Choice : unsigned {};
/// One of Polly's enumerated options, and its value named \p Word.
std::pair<Choice &, Choice> pollyChoice(StringRef Name, StringRef Word);

/// Whether one of Polly's enumerated options has the value \p Word.
bool chosen(StringRef Name, StringRef Word);

/// Whether the user gave an option that steers Polly's own scheduler.
bool steersIslScheduler();

} // namespace pollyforward::options

#endif
