//===- Exits.cpp - One way out of a run of nests --------------------------===//
//
// Jump threading lets the paths that skip a nest go elsewhere than the nest
// does, such as around a destructor. No region then holds two nests without
// that call. Sending all these paths through one block, which passes each on to
// where it went, makes such a region.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Sweeps/Exits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ControlFlowUtils.h"

namespace pollyforward::sweeps {

using Blocks = SmallSetVector<BasicBlock *, 32>;

static bool isPlain(BasicBlock *BB) {
  return isa<BranchInst>(BB->getTerminator()) && !BB->isEHPad() &&
         none_of(*BB, [](Instruction &Inst) {
           return isa<CallBase>(Inst) && !isa<IntrinsicInst>(Inst) &&
                  Inst.mayWriteToMemory();
         });
}

/// The blocks on the paths from \p Entry, which dominates it, through \p Last.
static Blocks leadingTo(const Loop &Last, BasicBlock *Entry) {
  Blocks Found;
  Found.insert(Entry);
  Found.insert_range(Last.blocks());
  for (unsigned Next = 1; Next < Found.size(); ++Next)
    Found.insert_range(predecessors(Found[Next]));
  return Found;
}

/// Whether the smallest region that starts at \p Entry and holds \p Inside has
/// nothing in it that a SCoP must not.
static bool hasPlainRegion(BasicBlock *Entry, const Blocks &Inside,
                           PostDominatorTree &PDT) {
  DomTreeNode *Exit = PDT.getNode(Entry);
  while (Exit && Inside.contains(Exit->getBlock()))
    Exit = Exit->getIDom();
  Blocks Found = Inside;
  for (unsigned Next = 0; Next < Found.size(); ++Next) {
    if (Next && !isPlain(Found[Next]))
      return false;
    for (BasicBlock *Successor : successors(Found[Next]))
      if (!Exit || Successor != Exit->getBlock())
        Found.insert(Successor);
  }
  return true;
}

static bool passesArray(const Loop &From, const Loop &To) {
  SmallPtrSet<const Value *, 8> Written;
  for (BasicBlock *BB : From.blocks())
    for (Instruction &Inst : *BB)
      if (auto *Store = dyn_cast<StoreInst>(&Inst))
        Written.insert(getUnderlyingObject(Store->getPointerOperand()));
  return any_of(To.blocks(), [&](BasicBlock *BB) {
    return any_of(*BB, [&](Instruction &Inst) {
      return isa<LoadInst>(Inst) &&
             Written.contains(getUnderlyingObject(Inst.getOperand(0)));
    });
  });
}

/// A new exit block keeps PHIs right, but blocks lose what dominated them.
static bool usedElsewhere(const Blocks &Inside, bool EvenByPhis) {
  return any_of(drop_begin(Inside), [&](BasicBlock *BB) {
    return any_of(*BB, [&](Instruction &Inst) {
      return any_of(Inst.uses(), [&](Use &U) {
        auto *User = cast<Instruction>(U.getUser());
        auto *Phi = EvenByPhis ? nullptr : dyn_cast<PHINode>(User);
        return !Inside.contains(Phi ? Phi->getIncomingBlock(U)
                                    : User->getParent());
      });
    });
  });
}

/// The new block that all paths out of \p Inside pass, if there can be one.
static BasicBlock *gather(const Blocks &Inside, DominatorTree &DT) {
  ControlFlowHub Hub;
  Blocks Sources, Targets;
  for (BasicBlock *BB : Inside) {
    auto *Branch = cast<BranchInst>(BB->getTerminator());
    std::array<BasicBlock *, 2> Out{};
    for (unsigned At = 0; At < Branch->getNumSuccessors(); ++At)
      if (!Inside.contains(Branch->getSuccessor(At)))
        Out[At] = Branch->getSuccessor(At);
    if (Out[0] && Out[1])
      return nullptr;
    if (!Out[0] && !Out[1])
      continue;
    Hub.addBranch(BB, Out[0], Out[1]);
    Sources.insert(BB);
    Targets.insert(Out[0] ? Out[0] : Out[1]);
  }
  if (Targets.empty())
    return nullptr;
  DomTreeUpdater Updater(DT, DomTreeUpdater::UpdateStrategy::Eager);
  if (Targets.size() == 1)
    return SplitBlockPredecessors(Targets.front(), Sources.getArrayRef(),
                                  ".polly.exits", &Updater);
  SmallVector<BasicBlock *> Guards;
  // Without Booleans, the hub has one PHI of constants.
  return Hub.finalize(&Updater, Guards, "polly.exits", 0).first;
}

/// Polly extends a region over a memset before or after it, which we then
/// refuse, and go on with the nests one by one. A branch around them, never
/// taken, keeps them in one region of their own.
static void enclose(BasicBlock *Before, BasicBlock *First, BasicBlock *Exit) {
  BasicBlock *Fork = SplitEdge(Before, First);
  ReplaceInstWithInst(
      Fork->getTerminator(),
      BranchInst::Create(Fork->getSingleSuccessor(), Exit,
                         ConstantInt::getTrue(Fork->getContext())));
  for (PHINode &Phi : Exit->phis())
    Phi.addIncoming(Constant::getNullValue(Phi.getType()), Fork);
}

static bool hasCallsOutsideLoops(Function &F, LoopInfo &LI) {
  return any_of(F, [&](BasicBlock &BB) {
    return !LI.getLoopFor(&BB) && any_of(BB, IsaPred<MemIntrinsic>);
  });
}

/// The first run of outermost nests that needs it.
bool gatherExits(Function &F, FunctionAnalysisManager &FAM) {
  LoopInfo &LI = FAM.getResult<LoopAnalysis>(F);
  if (LI.getTopLevelLoops().size() < 2)
    return false;
  DominatorTree &DT = FAM.getResult<DominatorTreeAnalysis>(F);
  SmallVector<Loop *> Nests;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    if (LI.isLoopHeader(BB) && LI.getLoopDepth(BB) == 1)
      Nests.push_back(LI.getLoopFor(BB));
  for (unsigned First = 0, Last = 0; First < Nests.size(); First = ++Last) {
    BasicBlock *Entry = Nests[First]->getLoopPredecessor();
    Blocks Inside;
    for (; Entry && Last + 1 < Nests.size(); ++Last) {
      const Loop &Next = *Nests[Last + 1];
      if (none_of(ArrayRef(Nests).slice(First, Last + 1 - First),
                  [&](Loop *L) { return passesArray(*L, Next); }))
        break;
      BasicBlock *Wider =
          DT.findNearestCommonDominator(Entry, Next.getHeader());
      Blocks More = leadingTo(Next, Wider);
      if (LI.getLoopFor(Wider) || !isa<BranchInst>(Wider->getTerminator()) ||
          !all_of(drop_begin(More), isPlain) ||
          !More.contains(Nests[Last]->getHeader()))
        break;
      Entry = Wider;
      Inside = std::move(More);
    }
    if (Inside.empty() || usedElsewhere(Inside, false))
      continue;
    bool Encloses = hasCallsOutsideLoops(F, LI) && !usedElsewhere(Inside, true);
    if (!Encloses &&
        hasPlainRegion(Entry, Inside,
                       FAM.getResult<PostDominatorTreeAnalysis>(F)))
      continue;
    if (BasicBlock *Exit = gather(Inside, DT)) {
      // What comes before the nests stays out of their region.
      BasicBlock *Start = SplitBlock(Entry, Entry->getTerminator());
      if (Encloses)
        enclose(Entry, Start, Exit);
      FAM.invalidate(F, PreservedAnalyses::none());
      return true;
    }
  }
  return false;
}

} // namespace pollyforward::sweeps
