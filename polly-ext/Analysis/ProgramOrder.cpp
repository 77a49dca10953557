//===- ProgramOrder.cpp - Which statement instance runs first -------------===//

#include "polly-ext/Analysis/ProgramOrder.h"
#include "llvm/ADT/PostOrderIterator.h"

namespace pollyforward {

unsigned depthOf(const ScopStmt *Stmt) {
  return isl_set_dim(Stmt->getDomain().get(), isl_dim_set);
}

unsigned commonLoops(const ScopStmt *A, const ScopStmt *B) {
  unsigned Count = 0;
  unsigned Limit = std::min(depthOf(A), depthOf(B));
  while (Count < Limit &&
         A->getLoopForDimension(Count) == B->getLoopForDimension(Count))
    ++Count;
  return Count;
}

SmallVector<BasicBlock *> blocksInOrder(const Region &R) {
  SmallVector<BasicBlock *> Blocks;
  SmallPtrSet<BasicBlock *, 32> Visited{R.getExit()};
  for (BasicBlock *BB : post_order_ext(R.getEntry(), Visited))
    Blocks.push_back(BB);
  std::reverse(Blocks.begin(), Blocks.end());
  return Blocks;
}

isl::map touchedElements(const MemoryAccess *MA) {
  return MA->getLatestAccessRelation().intersect_domain(
      MA->getStatement()->getDomain());
}

unsigned countScalarWritesInLoops(Scop &S) {
  unsigned Count = 0;
  for (ScopStmt &Stmt : S)
    if (depthOf(&Stmt))
      Count += count_if(Stmt, [](MemoryAccess *MA) {
        return MA->isWrite() && MA->isLatestScalarKind();
      });
  return Count;
}

/// Appends the statements of \p Blocks, which share \p Level loops,
/// so that the statements of each loop are adjacent.
static void appendInTextOrder(Scop &S, ArrayRef<BasicBlock *> Blocks,
                              unsigned Level,
                              SetVector<ScopStmt *> &Statements) {
  LoopInfo &LI = *S.getLI();
  auto LoopAtLevel = [&](BasicBlock *BB) {
    Loop *L = LI.getLoopFor(BB);
    while (L && S.getRelativeLoopDepth(L) > static_cast<int>(Level))
      L = L->getParentLoop();
    return L && S.getRelativeLoopDepth(L) == static_cast<int>(Level) ? L
                                                                     : nullptr;
  };
  MapVector<const void *, SmallVector<BasicBlock *, 1>> Groups;
  for (BasicBlock *BB : Blocks) {
    const void *Inner = LoopAtLevel(BB);
    Groups[Inner ? Inner : BB].push_back(BB);
  }
  for (auto &[Key, Group] : Groups) {
    if (Key == Group.front())
      Statements.insert_range(S.getStmtListFor(Group.front()));
    else
      appendInTextOrder(S, Group, Level + 1, Statements);
  }
}

ProgramOrder::ProgramOrder(Scop &S, bool Original) : Original(Original) {
  // In reverse post-order a loop's header precedes all that follows the loop,
  // so gathering each loop at its header keeps every forward edge forward.
  SetVector<ScopStmt *> Sorted;
  appendInTextOrder(S, blocksInOrder(S.getRegion()), 0, Sorted);
  for (ScopStmt *Stmt : Sorted) {
    Positions[Stmt] = Statements.size();
    Statements.push_back(Stmt);
  }
}

isl::map ProgramOrder::before(const isl::map &Pairs, ScopStmt *A,
                              ScopStmt *B) const {
  if (Original)
    return lexBefore(Pairs, commonLoops(A, B), position(A) < position(B));
  return Pairs.intersect(isl::manage(isl_map_lex_lt_map(
      A->getSchedule().release(), B->getSchedule().release())));
}

isl::map ProgramOrder::lastInIteration(ScopStmt *User, ScopStmt *Source,
                                       bool Previous) {
  unsigned Common = commonLoops(User, Source);
  isl::map Pairs =
      isl::map::from_domain_and_range(User->getDomain(), Source->getDomain());
  Pairs = sameOuter(Pairs, Common - Previous);
  if (Previous)
    Pairs = withDistance(Pairs, Common - 1, -1, -1);
  return depthOf(Source) > Common ? Pairs.lexmax() : Pairs;
}

} // namespace pollyforward
