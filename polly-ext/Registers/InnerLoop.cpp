//===- InnerLoop.cpp - How an innermost loop is to run --------------------===//

#include "polly-ext/Registers/InnerLoop.h"
#include "polly-ext/Analysis/Subnormals.h"

namespace pollyforward {

constexpr unsigned MinPackedLanes = 4;

/// Whether, under the current plan, no lane waits for another in an iteration,
/// and no load from memory waits for a store of its iteration.
bool InnerLoop::canPack() const {
  if (any_of(Sites, [&](const Site *Place) {
        return vectorsMayFlush(*Place->Facts, M.Target);
      }))
    return false;
  if (!M.Steps.runs(Step::Cleanup) || Lanes.size() < MinPackedLanes ||
      !isPowerOf2_64(Lanes.size()) || any_of(Sites, [](const Site *Place) {
        return Place->Conditional || !Place->Facts->Vectorizable;
      }))
    return false;
  bool Stores = false;
  for (const Stream &S : Streams) {
    if (S.WrittenByOthers)
      return false;
    const Reference *Written = nullptr;
    for (unsigned Index : S.References) {
      const Reference &Ref = References[Index];
      if (Ref.UsesMemory && Ref.Conditional && !Ref.Early)
        return false;
      Stores |= Ref.UsesMemory && Ref.isWrite();
      if (Ref.isWrite())
        Written = &Ref;
      else if (!S.Local && Written && Written->Offset == Ref.Offset &&
               (Ref.UsesMemory || Written->LaneIndex != Ref.LaneIndex))
        return false;
    }
  }
  return Stores;
}

bool InnerLoop::isParallel() const {
  return !Entangled && all_of(Streams, [&](const Stream &S) {
    if (S.Local || (!S.Writes && !S.WrittenByOthers))
      return true;
    if (!S.Moves)
      return S.WriteBack;
    // The vectoriser regroups strided accesses of a loop that is marked
    // parallel without regard to their order within one iteration.
    if (!S.Subscripts || ((S.References.size() > 1 || S.WrittenByOthers) &&
                          std::abs(step(S.Subscripts->back())) > 1))
      return false;
    return !S.Writes || References[S.References.front()].Offset ==
                            References[S.References.back()].Offset;
  });
}

} // namespace pollyforward
