//===- Crossings.cpp - Matrices that threads would hand around ------------===//

#include "polly-ext/Transform/Crossings.h"
#include "polly-ext/Plan/Team.h"
#include "polly-ext/Vectors/VectorNest.h"
#include "llvm/IR/InstIterator.h"

namespace pollyforward {

/// A matrix, and whether it is divided by columns.
using Division = std::pair<const ScopArrayInfo *, bool>;

/// The depth of the loop around \p Statement that a team at \p Top divides, if
/// that is known before the run. A vector nest with rows chooses only then.
static std::optional<unsigned> dividedLevel(const TreeNode &Top,
                                            const TreeNode &Statement) {
  if (!Top.Threads)
    return std::nullopt;
  if (const TreeNode *Loop = Top.Threads->loopOf(Statement))
    return Loop->depth();
  if (Top.Vectors && !Top.Vectors->Row)
    return Top.Vectors->Lane;
  return std::nullopt;
}

/// Of the matrices that have an element for each of the team's instances.
static SmallVector<Division> divisionsOf(const TreeNode &Top) {
  SmallVector<Division> Found;
  const TreeNode &Statement = deepestIn(Top);
  std::optional<unsigned> Divided = dividedLevel(Top, Statement);
  for (auto [Index, Access] : enumerate(Statement.Place.Facts->Accesses))
    if (std::optional<AffineList> At = Statement.Place.subscripts(Index);
        Divided && At && At->size() > 1 &&
        all_of(seq(Top.depth(), Statement.depth()), [&](unsigned Level) {
          return any_of(*At, [&](const Affine &One) { return One.dim(Level); });
        }))
      Found.emplace_back(Access.Array, At->back().dim(*Divided));
  return Found;
}

static bool staysNear(const SCEVAddRecExpr &Walk) {
  const auto *Step = dyn_cast<SCEVConstant>(Walk.getOperand(1));
  return Step && Step->getAPInt().abs().ult(Machine::CacheLineBytes);
}

/// A nest outside the SCoP is taken to be divided at its outer loop. One of
/// another \p Depth has too much or too little work to matter.
static bool isCrossed(Division Own, unsigned Depth, const LoopTree &Tree) {
  Scop &S = Tree.M.S;
  ScalarEvolution &SE = *S.getSE();
  auto [Array, ByColumns] = Own;
  bool Written = false;
  bool Crossed = any_of(Tree.AllLoops, [&](const TreeNode *Other) {
    return is_contained(divisionsOf(*Other), Division(Own.first, !Own.second));
  });
  for (Instruction &Inst : instructions(S.getFunction())) {
    Value *Pointer = getLoadStorePointerOperand(&Inst);
    const auto *Inner =
        Pointer ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Pointer)) : nullptr;
    const auto *Outer =
        Inner ? dyn_cast<SCEVAddRecExpr>(Inner->getStart()) : nullptr;
    const auto *Base =
        Outer ? dyn_cast<SCEVUnknown>(SE.getPointerBase(Outer)) : nullptr;
    if (!Base || Base->getValue() != Array->getBasePtr())
      continue;
    Written |= isa<StoreInst>(Inst);
    Crossed |= !S.contains(&Inst) &&
               Inner->getLoop()->getLoopDepth() == Depth &&
               staysNear(*Inner) == ByColumns && staysNear(*Outer) != ByColumns;
  }
  return Written && Crossed;
}

/// Whether threads take \p Array through a product. It then passes between the
/// cores whoever runs the loops beside that.
static bool isInSharedProduct(const ScopArrayInfo *Array,
                              const LoopTree &Tree) {
  return any_of(Tree.AllLoops, [&](const TreeNode *Loop) {
    return Loop->Threads && Loop->Vectors && Loop->Vectors->hasPanels() &&
           any_of(Loop->Vectors->Facts->Accesses,
                  [&](const AccessFacts &Each) { return Each.Array == Array; });
  });
}

int64_t bytesHandedOver(const TreeNode &Top, const LoopTree &Tree) {
  const Loop *Source = deepestIn(Top).Place.Facts->Stmt->getSurroundingLoop();
  int64_t Bytes = 0;
  for (Division Each : divisionsOf(Top))
    if (Source && !isInSharedProduct(Each.first, Tree) &&
        isCrossed(Each, Source->getLoopDepth(), Tree))
      Bytes = std::max<int64_t>(Bytes, Each.first->getElemSizeInBytes());
  return Bytes;
}

} // namespace pollyforward
