//===- Journal.h - What was decided in one function -------------*- C++ -*-===//
//
// Holds text and source locations only, so it outlives the IR and the SCoPs it
// describes. Remarks and the JSON report are both written from it.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_REPORT_JOURNAL_H
#define POLLY_EXT_REPORT_JOURNAL_H

#include "polly-ext/Forward/Action.h"
#include "llvm/Support/TimeProfiler.h"
#include <chrono>
#include <list>

namespace pollyforward {

struct ActionRecord {
  ActionKind Kind;
  Refusal Why;
  std::string Subject, Statement, Relation, Detail;
  unsigned Cost;
  DebugLoc Loc;
  /// Identifies the outermost loop around it; not to be dereferenced.
  const Loop *Nest;
  /// Its own in the journal, from one on.
  unsigned Serial = 0;
};

/// What became of a loop nest or a SCoP.
struct Outcome {
  Refusal Why = Refusal::None;
  std::string Detail;
  /// The cause of a refusal, where it has a place of its own.
  DebugLoc Loc;

  Outcome() = default;
  Outcome(Refusal Why, std::string Detail = "", DebugLoc Loc = {})
      : Why(Why), Detail(std::move(Detail)), Loc(std::move(Loc)) {}
  bool refused() const { return Why != Refusal::None; }
};

struct ScopRecord {
  std::string Region, Schedule, RunTimeCheck;
  DebugLoc Loc;
  Outcome Result;
  unsigned ScalarsBefore = 0, ScalarsAfter = 0;
  /// Whether any action changes more than the model; known even if nobody
  /// listens.
  bool Rewritten = false;
  double CyclesBefore = 0, CyclesAfter = 0;
  std::vector<ActionRecord> Actions;
  MapVector<StringRef, double> Seconds;
  /// The verifier's answer, empty if it saw no plan; and why it is no proof.
  std::string Proof, ProofDetail;
  /// What -polly-forward-verify could not settle.
  std::vector<std::string> Unchecked;
};

struct NestVerdict {
  DebugLoc Loc;
  Outcome Result;
};

class Journal {
public:
  explicit Journal(Function &F);

  /// Whether remarks or a report are wanted. If not, nothing is recorded.
  bool listening() const { return Listening; }

  /// Records the action, unless its debug counter says to skip it.
  bool admit(const ForwardingAction &Action) {
    if (!counterAllows(Action.Kind))
      return false;
    record(Action);
    return true;
  }
  void record(const ForwardingAction &Action) { record(Action, current()); }
  void record(const ForwardingAction &Action, ScopRecord &Into);
  /// The serial number of the last record; zero if there is none.
  unsigned lastSerial() const { return Serials; }
  /// Turns a recorded action that came to nothing into a refusal.
  void retract(unsigned Serial, Refusal Why, StringRef Detail);

  /// Later actions belong to this record.
  ScopRecord &beginScop(const Region &R);
  ScopRecord &current() { return Scops.empty() ? Preparation : Scops.back(); }

  /// Runs \p Body as the step \p Name, for the report and -ftime-trace.
  template <typename Callable> auto timed(StringRef Name, Callable Body) {
    TimeTraceScope Trace("polly-forward " + Name.str());
    Stopwatch Watch{current(), Name};
    return Body();
  }

  /// Actions taken outside any SCoP.
  ScopRecord Preparation;
  std::list<ScopRecord> Scops;
  std::vector<NestVerdict> Nests;

private:
  struct Stopwatch {
    using Clock = std::chrono::steady_clock;
    ScopRecord &Record;
    StringRef Name;
    Clock::time_point Start = Clock::now();
    ~Stopwatch() {
      Record.Seconds[Name] +=
          std::chrono::duration<double>(Clock::now() - Start).count();
    }
  };

  bool Listening;
  unsigned Serials = 0;
};

constexpr char RemarkPass[] = "polly-forward";

/// The place in the user's own file that \p Loc was inlined into.
DebugLoc userLocation(const DebugLoc &Loc);

/// What the source calls a value, or the array that an access touches.
std::string sourceName(Value *V);

/// What was done to one nest of a SCoP, as part of a sentence.
std::string summarize(const ScopRecord &Record, const Loop *Nest);

void emitRemarks(const Journal &J, Function &F);

} // namespace pollyforward

#endif
