//===- Verdicts.h - One verdict for each loop nest --------------*- C++ -*-===//
//
// A nest that is not optimised as a whole has nests inside it, and each of
// those gets a verdict at its own line too. Loops go by their headers, which
// outlive the analyses.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_VERDICTS_H
#define POLLY_EXT_VERDICTS_H

#include "polly-ext/Report/Journal.h"

namespace pollyforward {

class Verdicts {
public:
  Verdicts(const LoopInfo &LI, Journal &Log);

  /// Keeps \p Result for the nest at \p Header, if it says more than is known.
  void note(const BasicBlock *Header, Outcome Result);
  /// For use if nothing is noted.
  void suppose(const BasicBlock *Header, Outcome Result);
  /// Whether the nest, or one around it, has been optimised or found not to
  /// gain.
  bool isSettled(const BasicBlock *Header) const;
  /// Hands the verdicts to the journal.
  void finish();

private:
  struct Entry {
    DebugLoc Loc;
    const BasicBlock *Parent = nullptr;
    SmallVector<const BasicBlock *, 2> Children;
    std::optional<Outcome> Noted;
    Outcome Supposed = Refusal::NothingToGain;

    const Outcome &result() const { return Noted ? *Noted : Supposed; }
  };
  void findOptimisedParts(const Entry &Nest,
                          SmallVectorImpl<std::string> &Lines);
  void report(const Entry &Nest);

  Journal &Log;
  MapVector<const BasicBlock *, Entry> Nests;
};

/// Whether the nests inside one with this outcome need no attempt of their own.
bool isFinal(const Outcome &Result);

} // namespace pollyforward

#endif
