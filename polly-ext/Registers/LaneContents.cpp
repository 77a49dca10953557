//===- LaneContents.cpp - Known contents under a plan's order -------------===//

#include "polly-ext/Registers/LaneContents.h"

namespace pollyforward {

bool canLoadEarly(const Model &M, const LoopStreams &Loop,
                  const Reference &Ref) {
  return !Ref.isWrite() && !Loop.Sites[Ref.SiteIndex]->Conditional &&
         M.Dereferenceable.contains(Ref.Facts->Array);
}

const Holders &LaneContents::holders(Value *V,
                                     [[maybe_unused]] ScopStmt *Target) {
  const StatementFacts &Facts = *Loop.Sites[SiteIndex]->Facts;
  assert(Facts.Stmt == Target && "the site is of another statement");
  const auto *Load = find_if(Facts.Accesses, [&](const AccessFacts &Access) {
    return Access.MA->isRead() && Access.MA->getAccessValue() == V;
  });
  assert(Load != Facts.Accesses.end() && "the statement does not read it");
  Asked = &Loop.reference(SiteIndex, LaneIndex, Load - Facts.Accesses.begin());
  const Stream &S = Loop.Streams[Asked->StreamIndex];
  Answer = {};
  if (S.WrittenByOthers) {
    Answer.Why = Refusal::MayBeOverwritten;
    return Answer;
  }

  // One element throughout can be loaded before the loop, if the first
  // iteration is sure to touch it.
  HeldInRegister Held{0, !S.Moves, !S.Moves && S.Writes, S.Moves};
  const Reference *Witness = S.Moves ? nullptr : Asked;
  for (unsigned Index : S.References) {
    const Reference &Ref = Loop.References[Index];
    Held.Loadable |= !Ref.Conditional || canLoadEarly(M, Loop, Ref);
    if (!S.Moves)
      continue;
    if (&Ref == Asked)
      break;
    Held.Stored |= Ref.isWrite();
    if (!Ref.Conditional || Ref.Early)
      Witness = &Ref;
  }
  if (Witness) {
    Held.Distance = Witness->Offset - Asked->Offset;
    Answer.Found.push_back({Witness->Facts->MA, Load->Elements, Held});
  }
  return Answer;
}

} // namespace pollyforward
