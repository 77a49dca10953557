//===- Vectors.cpp - The move that runs an outer loop in vector lanes -----===//
//
// The search for a loop order has arranged some folds for this. Where isl has
// made the nest that it expected, it gets its block and its panels.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Model/Environment.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Transform/Moves.h"
#include "polly-ext/Vectors/Blocks.h"

namespace pollyforward {

static bool admit(VectorNest &Nest, const TreeNode &Statement, Model &M) {
  if (!M.Log.admit(ForwardingAction::onLoop(
          ActionKind::Vectorize, Statement.Loops[Nest.Lane]->origin(),
          formatv("in blocks of {0} by {1}{2}", Nest.Rows,
                  Nest.Vectors * Nest.Width,
                  Nest.Turned ? ", turned in registers" : ""))))
    return false;
  if (Nest.Turned)
    return true;
  for (unsigned Index : to_vector(Nest.Packed.set_bits()))
    Nest.Packed[Index] = M.Log.admit(
        {ActionKind::Panel, Nest.Facts->Accesses[Index].Array->getBasePtr(),
         Nest.Facts->Stmt});
  Nest.layOutPanels();
  Nest.Paired &= Nest.mayPair();
  return true;
}

/// A scratch array lies along one subscript. \p Along has those that earlier
/// nests need, and gets those of \p Nest if it agrees with them.
static bool agreeOnScratch(const VectorNest &Nest, const Model &M,
                           DenseMap<const ScopArrayInfo *, size_t> &Along) {
  return all_of(Nest.Body.Accumulators, [&](const Fold::Accumulator &Sum) {
    const ScopArrayInfo *Array = Nest.Facts->Accesses[Sum.Access].Array;
    size_t Subscript =
        ArrayRef(Nest.Body.Subscripts[Sum.Access])
            .take_until([&](const Affine &Each) { return Each.dim(Nest.Lane); })
            .size();
    return !M.Scratch.contains(Array) ||
           Along.try_emplace(Array, Subscript).first->second == Subscript;
  });
}

Outcome moves::vectors(LoopTree &Tree) {
  Model &M = Tree.M;
  if (!Tree.Regular)
    return {};
  // Nests with rows have the most to gain, and begin farthest out.
  std::vector<TreeNode *> Loops = Tree.AllLoops;
  stable_sort(Loops, [](const TreeNode *A, const TreeNode *B) {
    return A->depth() < B->depth();
  });
  DenseMap<const ScopArrayInfo *, size_t> Along;
  for (TreeNode *Top : Loops) {
    const TreeNode &Statement = *Top->Statements.front();
    // A window saves more than lanes do.
    if (!M.Env->InLanes.contains(Statement.Place.Facts->Stmt) ||
        vectorNestAround(*Top) ||
        any_of(Statement.Place.Facts->Accesses, [&](const AccessFacts &Access) {
          return M.Env->Windows.contains(Access.Array);
        }))
      continue;
    Budget Limit(M.S.getIslCtx(), options::stepBudget());
    std::optional<VectorNest> Nest = VectorNest::at(*Top, M);
    if (Nest && chooseBlocks(*Nest, M) &&
        meetsOnlyInSums(Statement.Place, Nest->Body,
                        to_vector(seq(Top->depth()))) &&
        agreeOnScratch(*Nest, M, Along) && admit(*Nest, Statement, M))
      Top->Vectors = std::make_shared<VectorNest>(std::move(*Nest));
  }
  return {};
}

} // namespace pollyforward
