//===- FixedCalls.cpp - Calls to libm that a loop repeats -----------------===//

#include "polly-ext/Model/FixedCalls.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Model/Gate.h"
#include "llvm/IR/InstIterator.h"
#include <set>

namespace pollyforward {

static bool isWritten(const ScopArrayInfo *Array, Scop &S) {
  return any_of(S, [&](ScopStmt &Stmt) {
    return any_of(Stmt, [&](MemoryAccess *MA) {
      return MA->isWrite() && MA->getLatestScopArrayInfo() == Array;
    });
  });
}

/// Whether the arguments of \p Call are the same throughout the innermost loop.
static bool isFixed(Instruction &Call, const StatementFacts &Facts) {
  ScopStmt &Stmt = *Facts.Stmt;
  int Level = static_cast<int>(Facts.depth()) - 1;
  Loop *Innermost = Stmt.getSurroundingLoop();
  if (!Stmt.isBlockStmt() || Level < 0 || !Innermost->isInnermost())
    return false;
  SetVector<Value *> Slice;
  Slice.insert(&Call);
  for (unsigned Next = 0; Next < Slice.size(); ++Next) {
    auto *Part = dyn_cast<Instruction>(Slice[Next]);
    const auto *Read = find_if(Facts.Accesses, [&](const AccessFacts &Access) {
      return Access.MA->isRead() && Access.MA->getAccessValue() == Slice[Next];
    });
    if (Read != Facts.Accesses.end()) {
      if (!Read->Subscripts || isWritten(Read->Array, *Stmt.getParent()) ||
          any_of(*Read->Subscripts,
                 [&](const Affine &Each) { return Each.dim(Level); }))
        return false;
    } else if (Part && is_contained(Stmt.getInstructions(), Part)) {
      if (isa<PHINode>(Part))
        return false;
      Slice.insert_range(Part->operand_values());
    } else if (Part && Innermost->contains(Part)) {
      return false;
    }
  }
  return true;
}

FixedCalls::FixedCalls(Model &M, const TargetLibraryInfo &TLI) {
  std::set<CallKind> Kinds;
  SmallVector<std::pair<Instruction *, ScopStmt *>> Calls;
  for (ScopStmt &Stmt : M.S)
    if (!Stmt.isCopyStmt())
      for (Instruction *Inst : instructionsOf(Stmt))
        if (setsErrno(*Inst, TLI)) {
          Kinds.insert(classifyCall(*cast<CallBase>(Inst), TLI));
          Calls.emplace_back(Inst, &Stmt);
        }
  if (Kinds.size() != 1 || Kinds.count(CallKind::SetsEither) ||
      !M.Steps.runs(Step::Registers) || !M.Steps.runs(Step::Cleanup))
    return;
  for (auto [Call, Stmt] : Calls)
    if (isFixed(*Call, M.facts(Stmt)) &&
        M.Log.admit({ActionKind::Hoist, Call, Stmt})) {
      Call->setMetadata(FixedCallMark, MDNode::get(Call->getContext(), {}));
      Marked.push_back(Call);
    }
  if (!Marked.empty())
    M.forgetFacts();
}

FixedCalls::~FixedCalls() {
  for (Instruction *Call : Marked)
    Call->setMetadata(FixedCallMark, nullptr);
}

void hoistFixedCalls(Function &F, FunctionAnalysisManager &FAM) {
  auto Calls = filter_to_vector(
      make_pointer_range(instructions(F)),
      [](Instruction *Inst) { return Inst->hasMetadata(FixedCallMark); });
  if (Calls.empty())
    return;
  DominatorTree DT(F);
  LoopInfo LI(DT);
  for (Instruction *Call : Calls) {
    Call->setMetadata(FixedCallMark, nullptr);
    Loop *L = LI.getLoopFor(Call->getParent());
    bool Changed = false;
    // Each run of the loop must make the call.
    if (L && L->getLoopPreheader() && L->getExitingBlock() &&
        DT.dominates(Call->getParent(), L->getExitingBlock()) &&
        all_of(Call->operand_values(), [&](Value *Operand) {
          return L->makeLoopInvariant(Operand, Changed);
        }))
      Call->moveBefore(L->getLoopPreheader()->getTerminator()->getIterator());
  }
  FAM.invalidate(F, PreservedAnalyses::none());
}

} // namespace pollyforward
