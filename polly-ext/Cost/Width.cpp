//===- Width.cpp - The vector width that LLVM reaches in a loop -----------===//

#include "polly-ext/Cost/Estimator.h"

namespace pollyforward {

static bool isCompared(const Value &V) {
  return any_of(V.users(), [](const User *Next) {
    return isa<CmpInst>(Next) || (isa<CastInst>(Next) && isCompared(*Next));
  });
}

bool isCompared(const Stream &S, const InnerLoop &L) {
  return any_of(S.References, [&](unsigned Index) {
    const MemoryAccess &MA = *L.References[Index].Facts->MA;
    return MA.isRead() && isCompared(*MA.getAccessValue());
  });
}

unsigned CostEstimator::width() const {
  unsigned Widest = 1;
  for (const Site *Place : L.Sites) {
    if (!Place->Facts->Vectorizable)
      return 1;
    Widest = std::max(Widest, Place->Facts->WidestBytes);
  }
  if (L.Inseparable)
    return 1;
  uint64_t Width = bit_floor(std::clamp<uint64_t>(Target.VectorBytes / Widest,
                                                  1, Common.Count->usual()));
  // Without masks, each element of a conditional access needs a branch.
  for (const Reference &Ref : L.References) {
    if (Width == 1 || !Ref.Conditional || !Ref.UsesMemory || Ref.Early)
      continue;
    Type *Ty = FixedVectorType::get(Ref.Facts->Ty, Width);
    if (isGathered(L.Streams[Ref.StreamIndex], Ref.isWrite())
            ? !Target.TTI.isLegalMaskedGather(Ty, Align(8))
            : !Target.TTI.isLegalMaskedLoad(Ty, Align(8), 0))
      return 1;
  }
  // LLVM seldom puts many elements together one by one, and only from loads
  // with a constant stride.
  if (Width > MaxAssembled && any_of(L.Streams, [&](const Stream &S) {
        return !S.Local && S.Moves && isGathered(S, S.Writes) &&
               (By == Author::Plugin || S.Writes ||
                !Common.Count->isConstant());
      }))
    return 1;
  // A store now and then beside a running value, as of a new maximum, makes
  // that no reduction that LLVM knows.
  auto Stays = [](const Stream &S) { return !S.Local && !S.Moves && S.Writes; };
  for (const Reference &Ref : L.References)
    if (const Stream &Seldom = L.Streams[Ref.StreamIndex];
        Ref.isWrite() && Ref.Conditional && Stays(Seldom) &&
        (!Seldom.Reads || any_of(L.Streams, [&](const Stream &S) {
          return &S != &Seldom && Stays(S) && S.Reads;
        })))
      return 1;
  bool Flows = false;
  for (const Stream &S : L.Streams) {
    // LLVM promotes a sum that nothing else touches by itself.
    bool Promoted = S.WriteBack || (By == Author::Source && !S.ReadByOthers &&
                                    none_of(S.References, [&](unsigned Index) {
                                      return L.References[Index].Conditional;
                                    }));
    if (!S.Local && !S.Moves && S.Reads && S.Writes && !Promoted)
      return 1;
    // A branch may depend on the last value, which no chain shows.
    if (S.Flagged && S.Reads &&
        (S.Array->getElementType()->isFloatingPointTy() || isCompared(S, L)))
      return 1;
    // A vector load must take its elements from one earlier vector store.
    for (unsigned Store : S.References)
      for (unsigned Load : S.References) {
        int64_t Distance =
            L.References[Store].Offset - L.References[Load].Offset;
        // LLVM sees that a store is too far ahead for any load to reach.
        if (By == Author::Source && Common.Count->isConstant() &&
            Distance >= Common.Count->usual())
          continue;
        if (Distance > 0 && L.References[Store].isWrite() &&
            !L.References[Load].isWrite()) {
          Flows = true;
          if (L.References[Store].Conditional)
            return 1;
          if (Distance < static_cast<int64_t>(8 * Width))
            Width = MinAlign(Width, Distance);
        }
      }
  }
  return Width > 1 && !Flows && chains(Width, allTaken()).Recurrence > 0
             ? 1
             : Width;
}

} // namespace pollyforward
