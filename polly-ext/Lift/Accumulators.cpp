//===- Accumulators.cpp - Integer reductions over a whole nest ------------===//

#include "polly-ext/Lift/CleanNest.h"
#include "polly-ext/Model/Reductions.h"

namespace pollyforward {

/// Whether each use of a member is a use of the latest one on its path.
static bool isThreaded(const Accumulator &Sum, const Reading &R) {
  DenseMap<BasicBlock *, Value *> AtEnd;
  auto Runs = [&](BasicBlock *From, BasicBlock *To) {
    return is_contained(R.Blocks, From) &&
           is_contained(R.successorsOf(From), To);
  };
  DenseMap<BasicBlock *, Value *> AtStart;
  for (BasicBlock *BB : R.Blocks) {
    Value *Latest = nullptr;
    for (BasicBlock *From : predecessors(BB))
      if (Runs(From, BB) && AtEnd.contains(From))
        Latest = AtEnd[From];
    unsigned Phis = 0;
    for (PHINode &Phi : BB->phis())
      if (Sum.Members.contains(&Phi)) {
        Latest = &Phi;
        ++Phis;
      }
    AtStart[BB] = Latest;
    for (Instruction &Inst : make_range(BB->getFirstNonPHIIt(), BB->end())) {
      if (!Sum.Members.contains(&Inst))
        continue;
      auto Own = filter_to_vector(Inst.operand_values(), [&](Value *V) {
        return isa<Instruction>(V) &&
               Sum.Members.contains(cast<Instruction>(V));
      });
      if (Own.size() != 1 || Own.front() != Latest)
        return false;
      Latest = &Inst;
    }
    if (Phis > 1)
      return false;
    AtEnd[BB] = Latest;
  }
  for (BasicBlock *BB : R.Blocks)
    for (BasicBlock *From : predecessors(BB)) {
      auto *Phi = dyn_cast_or_null<PHINode>(AtStart[BB]);
      if (Runs(From, BB) &&
          AtEnd[From] != (Phi && Phi->getParent() == BB
                              ? Phi->getIncomingValueForBlock(From)
                              : AtStart[BB]))
        return false;
    }
  return all_of(Sum.Members, [&](Instruction *Member) {
    return !R.Results.contains(Member) ||
           AtEnd[R.Loops.front().second.Exiting] == Member;
  });
}

std::vector<Accumulator> findAccumulators(const Reading &R) {
  std::vector<Accumulator> Found;
  if (R.Top->isInnermost())
    return Found;
  for (PHINode &Phi : R.Top->getHeader()->phis()) {
    if (!Phi.getType()->isIntegerTy() ||
        !isPowerOf2_32(Phi.getType()->getIntegerBitWidth()) ||
        Phi.getType()->getIntegerBitWidth() < 8 || !R.Live.contains(&Phi) ||
        R.Computed.contains(&Phi))
      continue;
    Accumulator Sum{&Phi, {&Phi}};
    SmallVector<Instruction *> Worklist{&Phi};
    bool Closed = true;
    while (!Worklist.empty())
      for (User *Each : Worklist.pop_back_val()->users())
        if (auto *Next = cast<Instruction>(Each);
            R.Live.contains(Next) && Sum.Members.insert(Next).second) {
          Closed &= !R.Computed.contains(Next) &&
                    (isa<PHINode>(Next) || isExactFold(*Next));
          Worklist.push_back(Next);
        }
    // It may reach an address, a branch or another reduction without a copy.
    auto IsMember = [&](Value *V) {
      return isa_and_nonnull<Instruction>(V) &&
             Sum.Members.contains(cast<Instruction>(V));
    };
    for (const Access &Touch : R.Accesses)
      Closed &= !R.Symbols.mentions(Touch.Address, [&](unsigned Index) {
        return IsMember(R.Symbols[Index].V);
      });
    for (BasicBlock *BB : R.Blocks)
      Closed &= !IsMember(getConditionFromTerminator(BB->getTerminator()));
    if (Closed && isThreaded(Sum, R))
      Found.push_back(std::move(Sum));
  }
  return Found;
}

} // namespace pollyforward
