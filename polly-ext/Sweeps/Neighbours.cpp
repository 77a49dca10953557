//===- Neighbours.cpp - Bringing sweeps into one model --------------------===//
//
// Looks at the IR and edits the draft, before there is a model.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Prepare/MemoryCalls.h"
#include "polly-ext/Sweeps/Exits.h"
#include "polly-ext/Sweeps/Maxima.h"
#include "polly-ext/Sweeps/Swaps.h"
#include "polly-ext/Sweeps/Sweeps.h"
#include "llvm/IR/InstIterator.h"

namespace pollyforward {
using namespace sweeps;

/// A loop with fewer iterations stays in the cache.
constexpr unsigned MinSweepTrips = 1 << 16;
/// How far to look for the next loop.
constexpr unsigned MaxBlocksBetween = 8;

using Bases = SmallPtrSet<const SCEV *, 8>;

/// The arrays that the innermost loop \p L goes through, if it writes one and
/// does nothing else to memory.
static Bases sweptArrays(Loop &L, ScalarEvolution &SE) {
  Bases Found;
  bool Writes = false;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &Inst : *BB) {
      if (!Inst.mayReadOrWriteMemory())
        continue;
      Value *Pointer = getLoadStorePointerOperand(&Inst);
      if (!Pointer)
        return {};
      const SCEV *Address = SE.getSCEV(Pointer);
      auto *Walk = dyn_cast<SCEVAddRecExpr>(Address);
      if (Walk && Walk->getLoop() == &L &&
          isa<SCEVConstant>(Walk->getStepRecurrence(SE))) {
        Found.insert(SE.getPointerBase(Address));
        Writes |= isa<StoreInst>(Inst);
      } else if (!SE.isLoopInvariant(Address, &L)) {
        return {};
      }
    }
  unsigned Most = SE.getSmallConstantMaxTripCount(&L);
  return Writes && (!Most || Most >= MinSweepTrips) &&
                 SE.hasLoopInvariantBackedgeTakenCount(&L)
             ? Found
             : Bases();
}

/// The other loops' headers that follow \p L with no call in between.
static SmallVector<BasicBlock *> headersAfter(Loop &L) {
  SmallSetVector<BasicBlock *, 8> Blocks;
  if (BasicBlock *Exit = L.getUniqueExitBlock())
    Blocks.insert(Exit);
  SmallVector<BasicBlock *> Headers;
  for (unsigned Next = 0; Next < Blocks.size() && Next < MaxBlocksBetween;
       ++Next) {
    BasicBlock *BB = Blocks[Next];
    if (is_contained(successors(BB), BB))
      Headers.push_back(BB);
    else if (none_of(*BB, [](Instruction &Inst) {
               return isa<CallBase>(Inst) && !isa<IntrinsicInst>(Inst);
             }))
      Blocks.insert_range(successors(BB));
  }
  return Headers;
}

bool mayJoinSweeps(Loop &L, ScalarEvolution &SE) {
  // The ordinary survey takes up nests, and loops in a time loop.
  if (!L.isOutermost())
    return false;
  SmallVector<BasicBlock *> Headers = headersAfter(L);
  if (Headers.empty())
    return false;
  Bases Mine = sweptArrays(L, SE);
  return any_of(Headers, [&](BasicBlock *Header) {
    return any_of(*Header, [&](Instruction &Inst) {
      auto *Load = dyn_cast<LoadInst>(&Inst);
      auto *Walk =
          Load ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Load->getPointerOperand()))
               : nullptr;
      return Walk && Mine.contains(SE.getPointerBase(Walk));
    });
  });
}

/// LLVM widens a row length with zext in nests where it knows the sign, and
/// with sext in others; the model then sees arrays of two shapes. A zext that
/// is marked nneg may become the sext.
static bool unifyRowLengths(Function &F, ScalarEvolution &SE) {
  auto Multiplies = [](Value *V) {
    return any_of(V->users(), [](User *U) {
      return cast<Instruction>(U)->getOpcode() == Instruction::Mul &&
             any_of(U->operand_values(),
                    [](Value *Factor) { return isa<PHINode>(Factor); });
    });
  };
  SmallVector<ZExtInst *> Unsigned;
  for (Instruction &Inst : instructions(F)) {
    auto *Wide = dyn_cast<ZExtInst>(&Inst);
    if (!Wide || !Wide->hasNonNeg() || !Multiplies(Wide) ||
        isa<Constant>(Wide->getOperand(0)))
      continue;
    bool Signed = false, Fixed = false;
    for (User *Other : Wide->getOperand(0)->users())
      if (Other->getType() == Wide->getType() && Multiplies(Other)) {
        Signed |= isa<SExtInst>(Other);
        Fixed |= isa<ZExtInst>(Other) && !cast<ZExtInst>(Other)->hasNonNeg();
      }
    if (Signed && !Fixed)
      Unsigned.push_back(Wide);
  }
  for (ZExtInst *Wide : Unsigned) {
    SE.forgetValue(Wide);
    Wide->replaceAllUsesWith(
        IRBuilder<>(Wide).CreateSExt(Wide->getOperand(0), Wide->getType()));
    Wide->eraseFromParent();
  }
  return !Unsigned.empty();
}

/// Whether \p Fill clears a vector between two nests that share a matrix.
static bool separatesSweeps(MemSetInst &Fill, FunctionState &State) {
  // A product of sizes is no loop bound that Polly accepts.
  if (SCEVExprContains(State.SE.getSCEV(Fill.getLength()), [](const SCEV *S) {
        auto *Product = dyn_cast<SCEVMulExpr>(S);
        return Product && count_if(Product->operands(), [](const SCEV *Factor) {
                            return !isa<SCEVConstant>(Factor);
                          }) > 1;
      }))
    return false;
  auto BaseOf = [&](Value *Pointer) {
    return State.SE.getPointerBase(State.SE.getSCEV(Pointer));
  };
  // The nearest nests on either side, and the matrices that they go through.
  auto MatricesNear = [&](auto Neighbours) {
    Bases Found;
    SmallSetVector<BasicBlock *, 8> Blocks;
    Blocks.insert(Fill.getParent());
    for (unsigned Next = 0; Next < Blocks.size() && Next < 2 * MaxBlocksBetween;
         ++Next) {
      Loop *L = State.LI.getLoopFor(Blocks[Next]);
      if (!L) {
        Blocks.insert_range(Neighbours(Blocks[Next]));
        continue;
      }
      for (BasicBlock *BB : L->getOutermostLoop()->blocks())
        for (Instruction &Inst : *BB)
          if (Value *Pointer = getLoadStorePointerOperand(&Inst))
            if (auto *Walk =
                    dyn_cast<SCEVAddRecExpr>(State.SE.getSCEV(Pointer));
                Walk && isa<SCEVAddRecExpr>(Walk->getStart()) &&
                State.LI.getLoopDepth(BB) == 2)
              Found.insert(BaseOf(Pointer));
    }
    return Found;
  };
  Bases Before = MatricesNear([](BasicBlock *BB) { return predecessors(BB); });
  Bases After = MatricesNear([](BasicBlock *BB) { return successors(BB); });
  return !After.contains(BaseOf(Fill.getDest())) &&
         any_of(Before, [&](const SCEV *Base) { return After.contains(Base); });
}

/// A memset outside loops ends a SCoP, and a loop of stores does not. Earlier
/// passes leave more of them for the cases in which a nest is empty, so all go.
static bool expandFillsBetweenSweeps(FunctionState &State) {
  SmallVector<MemSetInst *> Fills;
  for (Instruction &Inst : instructions(State.F))
    if (isa<MemSetInst>(Inst) && !State.LI.getLoopFor(Inst.getParent()))
      Fills.push_back(cast<MemSetInst>(&Inst));
  auto Between = find_if(
      Fills, [&](MemSetInst *Fill) { return separatesSweeps(*Fill, State); });
  if (Between == Fills.end())
    return false;
  bool Changed = false;
  for (MemSetInst *Fill : Fills)
    Changed |= expandMemoryCall(*Fill, State);
  return Changed;
}

bool prepareSweeps(Function &F, FunctionAnalysisManager &FAM, Journal &Log,
                   bool &ExpandedCalls) {
  bool Changed = false;
  {
    FunctionState State(F, FAM, Log);
    Changed = unifyRowLengths(F, State.SE);
    Changed |= separateMaxima(State);
    if (expandFillsBetweenSweeps(State))
      Changed = ExpandedCalls = true;
  }
  if (Changed)
    FAM.invalidate(F, PreservedAnalyses::none());
  Changed |= gatherExits(F, FAM);
  Changed |= hoistBuffers(F, FAM, Log);
  return unrollSwaps(F, FAM) || Changed;
}

} // namespace pollyforward
