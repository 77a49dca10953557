//===- LaneContents.h - Known contents under a plan's order -----*- C++ -*-===//
//
// As before scheduling, an access is a witness that its element holds a value,
// until a write to it. Within a stream each access updates the register, so
// only writes from outside the stream end what is known.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_REGISTERS_LANECONTENTS_H
#define POLLY_EXT_REGISTERS_LANECONTENTS_H

#include "polly-ext/Analysis/KnownContents.h"
#include "polly-ext/Registers/Streams.h"

namespace pollyforward {

/// Answers for the loads of one site in one lane. An answer is valid until the
/// next, and takes account of the early loads decided so far.
class LaneContents final : public ContentsOracle {
public:
  LaneContents(const Model &M, const LoopStreams &Loop, unsigned SiteIndex,
               unsigned LaneIndex)
      : M(M), Loop(Loop), SiteIndex(SiteIndex), LaneIndex(LaneIndex) {}

  const Holders &holders(Value *V, ScopStmt *Target) override;
  /// The load that the last answer is about, and the answer.
  const Reference *Asked = nullptr;
  Holders Answer;

private:
  const Model &M;
  const LoopStreams &Loop;
  unsigned SiteIndex, LaneIndex;
};

/// Whether \p Ref is a load that cannot trap, even ahead of its branch.
bool canLoadEarly(const Model &M, const LoopStreams &Loop,
                  const Reference &Ref);

} // namespace pollyforward

#endif
