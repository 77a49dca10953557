//===- IdlePasses.cpp - Sparing vector nests LLVM's searches --------------===//

#include "polly-ext/CodeGen/IdlePasses.h"
#include "polly-ext/CodeGen/Finish.h"
#include "polly-ext/Prepare/Survey.h"
#include "polly-ext/Vectors/VectorNest.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Scalar/LoopLoadElimination.h"
#include "llvm/Transforms/Vectorize/SLPVectorizer.h"

namespace pollyforward {

/// On the start of a nest, and on a function.
constexpr char InVectors[] = "polly-forward.in-vectors";

void noteVectorNests(const LoopTree &Tree, Instruction &Start) {
  unsigned Inside = 0, Outside = 0;
  for (const TreeNode *Statement : Tree.Root->Statements) {
    unsigned &Deepest = isBesideVectorNest(*Statement, Tree) ? Inside : Outside;
    Deepest = std::max(Deepest, Statement->Place.Facts->depth());
  }
  if (Inside > Outside)
    Start.setMetadata(InVectors, MDNode::get(Start.getContext(), {}));
}

/// Link-time optimisation may inline the callee, with its loops.
static bool callsOutsideLoops(Function &F) {
  DominatorTree DT(F);
  LoopInfo LI(DT);
  return any_of(instructions(F), [&](const Instruction &Inst) {
    return isReturningCall(Inst) && !LI.getLoopFor(Inst.getParent());
  });
}

bool hasOnlyVectorNests(Function &Draft, Function &Original) {
  if (any_of(instructions(Draft), [](const Instruction &Inst) {
        return startsNewCode(Inst) && !Inst.hasMetadata(InVectors);
      }))
    return false;
  DominatorTree DT(Draft);
  return !callsOutsideLoops(Original) &&
         all_of(LoopInfo(DT), [](const Loop *L) {
           return findOptionMDForLoop(L, DoneAttribute);
         });
}

void spareIdlePasses(Function &F) { F.addFnAttr(InVectors); }

void registerIdlePasses(PassInstrumentationCallbacks &Callbacks) {
  Callbacks.registerShouldRunOptionalPassCallback(
      [](StringRef Pass, const Any &IR) {
        const auto *F = any_cast<const Function *>(&IR);
        return !F || !(*F)->hasFnAttribute(InVectors) ||
               !is_contained(
                   {SLPVectorizerPass::name(), LoopLoadEliminationPass::name()},
                   Pass);
      });
}

} // namespace pollyforward
