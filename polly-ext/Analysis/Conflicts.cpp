//===- Conflicts.cpp - Where two accesses meet ----------------------------===//

#include "polly-ext/Analysis/Conflicts.h"
#include "polly-ext/Model/Environment.h"

namespace pollyforward {

void forEachConflict(ArrayRef<const StatementFacts *> Statements,
                     function_ref<void(const Touch &, const Touch &)> Visit) {
  MapVector<const ScopArrayInfo *, SmallVector<Touch>> ByArray;
  for (unsigned Index = 0; Index < Statements.size(); ++Index)
    for (const AccessFacts &Access : Statements[Index]->Accesses) {
      SmallVector<Touch> &List = ByArray[Access.Array];
      auto *Same = find_if(List, [&](const Touch &Known) {
        return Known.Statement == Index && Access.Subscripts &&
               !Known.Facts->Conditional &&
               Known.Facts->Subscripts == Access.Subscripts;
      });
      unsigned Number = &Access - Statements[Index]->Accesses.data();
      if (Same == List.end())
        List.push_back({Index, Number, &Access, Access.MA->isWrite()});
      else
        Same->Writes |= Access.MA->isWrite();
    }
  for (auto &[Array, List] : ByArray)
    for (const Touch &From : List)
      for (const Touch &To : List)
        if (From.Writes || To.Writes)
          Visit(From, To);
}

isl::map conflictingRuns(const isl::map &First, const isl::map &Second,
                         unsigned Shared) {
  return sameOuter(meetings(First, Second), Shared);
}

bool areReorderable(const Model &M, const Touch &A, const Touch &B) {
  ScopStmt *Stmt = A.Facts->MA->getStatement();
  return Stmt == B.Facts->MA->getStatement() &&
         M.Env->Reorderable.contains({Stmt, A.Facts->Array});
}

} // namespace pollyforward
