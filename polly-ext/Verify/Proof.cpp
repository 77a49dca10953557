//===- Proof.cpp - The verifier that every plan must pass -----------------===//

#include "polly-ext/Verify/Prover.h"

namespace pollyforward {

Meaning::Meaning(Model &M) : Order(M.S.getScheduleTree()) { requireCheckOf(M); }

void Meaning::requireCheckOf(Model &M) {
  Conditions = M.Check;
  Apart = arraysKeptApart(M);
}

/// A statement that touches \p Array, and the access; a write if there is one.
static std::pair<const TreeNode *, unsigned>
userOf(const LoopTree &Tree, const ScopArrayInfo *Array) {
  std::pair<const TreeNode *, unsigned> Found;
  for (const TreeNode *Statement : Tree.Root->Statements)
    for (auto [Index, Access] : enumerate(Statement->Place.Facts->Accesses))
      if (Access.Array == Array && (!Found.first || Access.MA->isWrite()))
        Found = {Statement, Index};
  return Found;
}

static void proveCheck(Prover &P, const LoopTree &Tree,
                       const Meaning &Original) {
  Model &M = P.M;
  if (M.Check.get() != Original.Conditions.get())
    P.forbid(M.Check.subtract(Original.Conditions), &M.Check,
             [](const Point &) {
               return "the check passes for sizes that the model does not "
                      "describe";
             });
  std::vector<ArrayPair> Checked = arraysKeptApart(M);
  for (auto [A, B] : Original.Apart) {
    if (is_contained(Checked, ArrayPair(A, B)))
      continue;
    for (auto [Used, Other] : {ArrayPair(A, B), ArrayPair(B, A)})
      if (auto [Statement, Access] = userOf(Tree, Used); Statement)
        P.refute(*Statement, Access, &M.MayOverlap,
                 ", which may be an element of " + P.names().array(Other) +
                     ", and the check does not keep the two apart");
    P.refute(&M.MayOverlap, "the check does not keep two arrays apart");
  }
}

Verdict proveCode(const LoopTree &Tree, const Meaning &Original) {
  assert(Tree.Code && "the plan has no nodes yet");
  Prover P(Tree.M);
  proveCheck(P, Tree, Original);
  proveNodes(P, Tree);
  proveBuffers(P, Tree);
  proveWindows(P, Tree);
  return P.finish();
}

} // namespace pollyforward
