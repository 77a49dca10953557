//===- Options.cpp - Our command-line options, and Polly's ----------------===//

#include "polly-ext/Support/Options.h"
#include "polly/CodeGen/CodeGeneration.h"

// The types of Polly's enumerated options, which its headers leave out. An
// option may be used only as the type that it has.
// NOLINTBEGIN(performance-enum-size)
enum class GranularityChoice { BasicBlocks, ScalarIndependence, Stores };
namespace polly {
enum PassPositionChoice { POSITION_EARLY, POSITION_BEFORE_VECTORIZER };
enum OptimizerChoice { OPTIMIZER_NONE, OPTIMIZER_ISL };
enum CodeGenChoice { CODEGEN_FULL, CODEGEN_AST, CODEGEN_NONE };
} // namespace polly
// NOLINTEND(performance-enum-size)

namespace pollyforward::options {

cl::opt<bool> Enabled("polly-forward", cl::init(true),
                      cl::desc("Run PollyForward in the place of Polly"));
cl::opt<bool> Verify("polly-forward-verify",
                     cl::desc("Check our rewrites by independent means"));
cl::opt<std::string>
    ReportDir("polly-forward-report", cl::value_desc("dir"),
              cl::desc("Write one JSON report for each translation unit"));
cl::opt<std::string> DotDir("polly-forward-dot", cl::value_desc("dir"),
                            cl::desc("Draw the operand trees for Graphviz"));
cl::opt<unsigned> MaxBlocks("polly-forward-max-blocks", cl::init(100),
                            cl::desc("Most basic blocks in a SCoP"));
cl::opt<unsigned>
    MaxAccesses("polly-forward-max-accesses", cl::init(128),
                cl::desc("Most loads, stores and PHIs in a SCoP"));
cl::opt<unsigned> MaxInstructions("polly-forward-max-instructions",
                                  cl::init(2000),
                                  cl::desc("Most instructions in a SCoP"));
cl::opt<unsigned>
    MaxDivisions("polly-forward-max-divisions", cl::init(4),
                 cl::desc("Most divisions in a SCoP's subscripts and guards"));
cl::opt<unsigned> MaxParameters(
    "polly-forward-max-parameters", cl::init(20),
    cl::desc("Most parameters in a SCoP's subscripts and guards"));
cl::opt<unsigned>
    MaxCases("polly-forward-max-cases", cl::init(3),
             cl::desc("Most independent tests on parameters in a SCoP"));
cl::opt<unsigned> MaxDepth("polly-forward-max-depth", cl::init(8),
                           cl::desc("Deepest loop nest in a SCoP"));
cl::opt<unsigned> MaxScops("polly-forward-max-scops", cl::init(16),
                           cl::desc("Most regions to model in one function"));
cl::opt<unsigned>
    MaxScratchMiB("polly-forward-max-scratch", cl::init(256),
                  cl::desc("Most MiB of scratch memory for one run of a SCoP"));
cl::opt<unsigned>
    MaxDistance("polly-forward-max-distance", cl::init(12),
                cl::desc("Most iterations that a register carries a value"));
static cl::opt<unsigned>
    MaxOps("polly-forward-max-ops", cl::init(100000),
           cl::desc("Most isl operations for one question; 0 for no limit"));

cl::Option &pollyOption(StringRef Name) {
  cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
  if (!Option)
    reportFatalUsageError("PollyForward needs an LLVM 22 with Polly; this one "
                          "has no option -" +
                          Name);
  return *Option;
}

unsigned long questionBudget() {
  if (given("polly-optree-max-ops") && !MaxOps.getNumOccurrences())
    return pollyLimit("polly-optree-max-ops");
  return MaxOps;
}

unsigned long stepBudget() { return 20UL * MaxOps; }

cl::opt<bool> &pollyFlag(StringRef Name) {
  return static_cast<cl::opt<bool> &>(pollyOption(Name));
}

unsigned pollyLimit(StringRef Name) {
  return static_cast<cl::opt<unsigned> &>(pollyOption(Name));
}

bool given(StringRef Name) { return pollyOption(Name).getNumOccurrences() > 0; }

template <typename Enum>
static std::pair<Choice &, Choice> choiceOf(StringRef Name, StringRef Word) {
  static_assert(sizeof(Enum) == sizeof(Choice));
  auto &Option = static_cast<cl::opt<Enum> &>(pollyOption(Name));
  Enum Value{};
  if (Option.getParser().parse(Option, Name, Word, Value))
    reportFatalInternalError("-" + Name + " has no value " + Word);
  return {reinterpret_cast<Choice &>(Option.getValue()),
          static_cast<Choice>(Value)};
}

std::pair<Choice &, Choice> pollyChoice(StringRef Name, StringRef Word) {
  if (Name == "polly-position")
    return choiceOf<PassPositionChoice>(Name, Word);
  if (Name == "polly-optimizer")
    return choiceOf<OptimizerChoice>(Name, Word);
  if (Name == "polly-code-generation")
    return choiceOf<CodeGenChoice>(Name, Word);
  if (Name == "polly-stmt-granularity")
    return choiceOf<GranularityChoice>(Name, Word);
  reportFatalInternalError("the type of -" + Name + " is not known");
}

bool chosen(StringRef Name, StringRef Word) {
  auto [Current, Value] = pollyChoice(Name, Word);
  return Current == Value;
}

bool steersIslScheduler() {
  auto On = [](StringRef Name) { return given(Name) && pollyFlag(Name); };
  static constexpr StringLiteral Valued[] = {"polly-tile-sizes",
                                             "polly-default-tile-size",
                                             "polly-opt-max-coefficient",
                                             "polly-opt-max-constant-term",
                                             "polly-opt-maximize-bands",
                                             "polly-opt-optimize-only",
                                             "polly-opt-outer-coincidence",
                                             "polly-opt-simplify-deps",
                                             "polly-reschedule",
                                             "polly-postopts"};
  static constexpr StringLiteral Switches[] = {
      "polly-tiling",          "polly-2nd-level-tiling",
      "polly-register-tiling", "polly-loopfusion-greedy",
      "polly-matmul-opt",      "polly-pattern-matching-based-opts",
      "polly-tc-opt",          "polly-optimized-scops"};
  return any_of(Valued, given) || any_of(Switches, On) ||
         (given("polly-optimizer") && chosen("polly-optimizer", "isl")) ||
         polly::PollyVectorizerChoice != VECTORIZER_NONE;
}

} // namespace pollyforward::options
