//===- Proof.h - The verifier that every plan must pass ---------*- C++ -*-===//
//
// It compares the finished plan with the model, and asks the moves nothing.
// Each obligation is a set of counterexamples that must be empty.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_VERIFY_PROOF_H
#define POLLY_EXT_VERIFY_PROOF_H

#include "polly-ext/Plan/Plan.h"

namespace pollyforward {

/// What a plan must compute: the model as it is before any move.
struct Meaning {
  explicit Meaning(Model &M);
  /// Takes the run-time check as it is now for what the model needs. Moves that
  /// assume more narrow the model too.
  void requireCheckOf(Model &M);

  isl::schedule Order;
  /// { : }
  isl::set Conditions;
  /// The arrays that must not overlap.
  std::vector<ArrayPair> Apart;
};

struct Verdict {
  enum AnswerKind : uint8_t { Proved, Refuted, Unknown };

  AnswerKind Answer = Proved;
  /// The counterexample, or what could not be settled.
  std::string Why;
  /// The part of the plan at fault: a TreeNode, ScratchLayout, InnerLoop,
  /// Stream or Reference, or the model's Check or MayOverlap.
  const void *Culprit = nullptr;
  /// If the order is at fault instead: the time of the instance, up to the
  /// coordinate that is wrong.
  SmallVector<int64_t> Time;

  bool proved() const { return Answer == Proved; }
  /// As in the report.
  StringRef name() const;
};

/// Whether the SCoP's schedule runs each instance once, and each two accesses
/// to an element, one of them a write, in the order that \p Original has.
Verdict proveOrder(Model &M, const Meaning &Original);

/// Whether the run-time check is enough, and \p Tree, with its nodes, computes
/// what the SCoP's schedule does.
Verdict proveCode(const LoopTree &Tree, const Meaning &Original);

} // namespace pollyforward

#endif
