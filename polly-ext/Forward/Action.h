//===- Action.h - One decision, as plain data -------------------*- C++ -*-===//
//
// Every step states what it will do as ForwardingActions. The one list of
// kinds below drives printing, remarks, the report and the debug counters.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_FORWARD_ACTION_H
#define POLLY_EXT_FORWARD_ACTION_H

#include "polly-ext/Report/Refusal.h"
#include "polly-ext/Support/Common.h"

// Kind, name, and what it does as part of a sentence.
// clang-format off
#define POLLY_FORWARD_ACTIONS(X)                                               \
  X(NotApplicable, "not-applicable", "")                                       \
  X(CannotForward, "cannot-forward", "")                                       \
  X(Trivial, "trivial", "")                                                    \
  X(CopyReadOnly, "copy-read-only", "")                                        \
  X(Speculate, "speculate", "recomputed at its use")                           \
  X(ForwardLoad, "forward-load", "loaded again at its use")                    \
  X(Reload, "reload", "reloaded from where it was stored")                     \
  X(ReloadPhi, "reload-phi", "reloaded instead of carried")                    \
  X(Home, "home", "moved to an array element")                                 \
  X(Expand, "expand", "moved to a scratch array")                              \
  X(Recompute, "recompute-address", "rebuilt as an affine address")            \
  X(SplitAccess, "split-access", "split by the address it selects")            \
  X(ExpandCall, "expand-call", "turned back into a loop")                      \
  X(Respell, "respell-index", "split into subscripts")                         \
  X(MergeTail, "merge-tail", "merged from several branches")                   \
  X(Shape, "shape", "given back its dimensions")                               \
  X(Interchange, "interchange", "interchanged")                                \
  X(Distribute, "distribute", "distributed")                                   \
  X(SplitLoop, "split-loop", "split around one iteration")                     \
  X(Tile, "tile", "tiled")                                                     \
  X(Jam, "jam", "unrolled and jammed")                                         \
  X(Pack, "pack", "given vectors across its lanes")                            \
  X(Parallel, "parallel", "run in parallel")                                   \
  X(Carry, "carry", "carried in a register from its store")                    \
  X(Reuse, "reuse", "kept in a register from an earlier load")                 \
  X(Promote, "promote", "promoted to a register")                              \
  X(Hoist, "hoist", "hoisted out of the loop")                                 \
  X(DropStore, "drop-store", "not stored before it is overwritten")            \
  X(LoadEarly, "load-early", "loaded ahead of its branch")                     \
  X(Select, "select", "computed without its branch")                           \
  X(Fuse, "fuse", "fused with its neighbours")                                 \
  X(Skew, "skew", "skewed")                                                    \
  X(Reverse, "reverse", "reversed")                                            \
  X(TimeTile, "time-tile", "tiled in time")                                    \
  X(Contract, "contract", "shrunk to a rolling window")                        \
  X(PassCheck, "pass-check", "shown on entry not to fail")                     \
  X(FixValue, "fix-value", "read once on entry")                               \
  X(InspectRows, "inspect-rows", "inspected row by row on entry")              \
  X(SplitBorder, "split-border", "split into interior and border")             \
  X(SplitCounter, "split-counter", "split by its quotient and remainder")      \
  X(Stride, "stride", "given run-time strides")                                \
  X(Gather, "gather", "read without an exact subscript")                       \
  X(Reorder, "reorder", "reduced in any order")                                \
  X(Import, "import", "run by an imported plan")                               \
  X(Vectorize, "vectorize", "run in vector lanes")                             \
  X(Panel, "panel", "read from a packed panel")                                \
  X(Roll, "roll", "rolled up")
// clang-format on

namespace pollyforward {

enum class ActionKind : uint8_t {
#define X(Kind, Name, Text) Kind,
  POLLY_FORWARD_ACTIONS(X)
#undef X
};

StringRef nameOf(ActionKind Kind);
StringRef textOf(ActionKind Kind);

/// Steps the debug counter `polly-forward-<name>`; false if it says to skip.
bool counterAllows(ActionKind Kind);

struct ForwardingAction {
  ActionKind Kind = ActionKind::NotApplicable;
  /// The value, access or array acted on; null for a loop.
  Value *Val = nullptr;
  /// The statement that needs the value, if there is one.
  ScopStmt *Target = nullptr;
  /// Unless None, why the action is not taken.
  Refusal Why = Refusal::None;
  /// Values whose actions come first.
  SmallVector<Value *, 2> Dependencies;
  /// Cycles for each instance of the target, dependencies included.
  unsigned Cost = 0;
  /// { Target[] -> Element[] }, for actions that read or write an element.
  isl::map Relation;
  /// More about the action or the refusal, for people.
  std::string Detail;
  /// The loop acted on.
  const Loop *OnLoop = nullptr;

  ForwardingAction() = default;
  ForwardingAction(ActionKind Kind, Value *Val, ScopStmt *Target = nullptr,
                   Refusal Why = Refusal::None)
      : Kind(Kind), Val(Val), Target(Target), Why(Why) {}
  /// An action on the loop \p L.
  static ForwardingAction onLoop(ActionKind Kind, const Loop *L,
                                 std::string Detail = "");

  bool refused() const { return Why != Refusal::None; }
  void print(raw_ostream &OS, ModuleSlotTracker &Slots) const;
};

} // namespace pollyforward

#endif
