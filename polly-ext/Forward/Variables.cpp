//===- Variables.cpp - Scalars that can share one location ----------------===//

#include "polly-ext/Forward/Variables.h"

namespace pollyforward {
namespace {

struct Scalar {
  const ScopArrayInfo *Location = nullptr;
  SmallVector<MemoryAccess *, 4> Accesses;
  SmallDenseMap<ScopStmt *, MemoryAccess *, 4> Writes;
  SmallPtrSet<ScopStmt *, 8> LiveAfter;
  SmallPtrSet<BasicBlock *, 8> LiveIn;
  bool Escapes = false;
  unsigned Group = 0;
};

using Members = SmallVector<Scalar *, 4>;

} // namespace

/// Walks the control flow backwards from each read to the writes.
static void computeLiveness(Scop &S, Scalar &X) {
  auto *Def = cast<Instruction>(X.Location->getBasePtr());
  SmallVector<std::pair<BasicBlock *, ScopStmt *>> Worklist;
  for (MemoryAccess *MA : X.Accesses)
    if (MA->isRead())
      Worklist.emplace_back(MA->getStatement()->getEntryBlock(),
                            MA->getStatement());
  while (!Worklist.empty()) {
    auto [BB, Reader] = Worklist.pop_back_val();
    ArrayRef<ScopStmt *> Before = S.getStmtListFor(BB).take_until(
        [Reader = Reader](ScopStmt *Stmt) { return Stmt == Reader; });
    bool Written = any_of(reverse(Before), [&](ScopStmt *Stmt) {
      X.LiveAfter.insert(Stmt);
      return X.Writes.contains(Stmt);
    });
    // A block that never runs has lost its write but still ends the walk.
    bool Defines = X.Location->isPHIKind() ? !Reader : BB == Def->getParent();
    if (Written || Defines || !X.LiveIn.insert(BB).second)
      continue;
    for (BasicBlock *Pred : predecessors(BB))
      if (S.contains(Pred))
        Worklist.emplace_back(Pred, nullptr);
  }
}

/// Whether a write of \p A would destroy a different value that \p B needs.
static bool clobbers(const Scalar &A, const Scalar &B) {
  return any_of(A.Writes, [&](const auto &Entry) {
    auto [Stmt, Write] = Entry;
    if (!B.LiveAfter.contains(Stmt))
      return false;
    Value *Needed = nullptr;
    if (MemoryAccess *Other = B.Writes.lookup(Stmt))
      Needed = Other->tryGetValueStored();
    else if (B.Location->isValueKind())
      Needed = B.Location->getBasePtr();
    return !Needed || Needed != Write->tryGetValueStored();
  });
}

static unsigned privateDepth(ArrayRef<Scalar *> Group) {
  ScopStmt *First = Group.front()->Accesses.front()->getStatement();
  unsigned Depth = depthOf(First);
  for (Scalar *X : Group) {
    for (MemoryAccess *MA : X->Accesses)
      Depth = std::min(Depth, commonLoops(First, MA->getStatement()));
    for (unsigned Level = 0; Level < Depth; ++Level)
      if (X->LiveIn.contains(First->getLoopForDimension(Level)->getHeader()))
        Depth = Level;
  }
  return Depth;
}

static void coalesce(Members &Into, Members &From) {
  if (&Into == &From)
    return;
  for (Scalar *A : Into)
    for (Scalar *B : From)
      if (A->Escapes || B->Escapes || clobbers(*A, *B) || clobbers(*B, *A))
        return;
  Members Both = Into;
  append_range(Both, From);
  if (!privateDepth(Both))
    return;
  for (Scalar *X : From)
    X->Group = Into.front()->Group;
  Into = Both;
  From.clear();
}

std::vector<Variable> findVariables(Scop &S, const ProgramOrder &Order) {
  MapVector<const ScopArrayInfo *, Scalar> Scalars;
  for (ScopStmt *Stmt : Order.statements())
    for (MemoryAccess *MA : *Stmt) {
      if (!MA->isLatestScalarKind())
        continue;
      Scalar &X = Scalars[MA->getLatestScopArrayInfo()];
      X.Location = MA->getLatestScopArrayInfo();
      X.Accesses.push_back(MA);
      if (MA->isRead())
        continue;
      X.Writes[Stmt] = MA;
      X.Escapes |= MA->isLatestExitPHIKind() ||
                   (MA->isLatestValueKind() &&
                    S.isEscaping(cast<Instruction>(MA->getAccessValue())));
    }
  Scalars.remove_if([](const auto &Entry) {
    const Scalar &X = Entry.second;
    return X.Writes.empty() ||
           (X.Writes.size() == X.Accesses.size() && !X.Escapes);
  });

  std::vector<Members> Groups;
  // The scalars that one IR value flows into or out of.
  MapVector<Value *, Members> Copies;
  for (auto &[Location, X] : Scalars) {
    computeLiveness(S, X);
    X.Group = Groups.size();
    Groups.push_back({&X});
    for (MemoryAccess *MA : X.Accesses) {
      Value *V = MA->isRead() ? MA->getAccessValue() : MA->tryGetValueStored();
      if (isa_and_nonnull<Instruction>(V) && !is_contained(Copies[V], &X))
        Copies[V].push_back(&X);
    }
  }
  for (auto &[V, Related] : Copies)
    for (auto [Index, A] : enumerate(Related))
      for (Scalar *B : drop_begin(Related, Index + 1))
        coalesce(Groups[A->Group], Groups[B->Group]);

  std::vector<Variable> Result;
  for (const Members &Group : Groups) {
    if (Group.empty())
      continue;
    Variable &Var = Result.emplace_back();
    Var.PrivateDepth = privateDepth(Group);
    Var.Escapes = Group.front()->Escapes;
    for (Scalar *X : Group)
      append_range(Var.Accesses, X->Accesses);
    stable_sort(Var.Accesses, [&](MemoryAccess *A, MemoryAccess *B) {
      return Order.position(A->getStatement()) <
             Order.position(B->getStatement());
    });
  }
  return Result;
}

} // namespace pollyforward
