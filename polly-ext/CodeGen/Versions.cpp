//===- Versions.cpp - The old and the new code as two functions -----------===//

#include "polly-ext/CodeGen/Versions.h"
#include "polly-ext/CodeGen/EntryTests.h"
#include "polly-ext/CodeGen/Finish.h"
#include "polly-ext/CodeGen/IdlePasses.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Report/Counts.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace pollyforward {

/// Whether a call with the same arguments can take the place of \p F's body.
static bool canForward(Function &F) {
  return is_contained({CallingConv::C, CallingConv::Fast},
                      F.getCallingConv()) &&
         !F.isVarArg() && !F.hasFnAttribute("interrupt") &&
         none_of(F.args(),
                 std::mem_fn(&Argument::hasPassPointeeByValueCopyAttr)) &&
         all_of(instructions(F), [](const Instruction &Inst) {
           // A saved stack pointer stays with the function's copy.
           const auto *Call = dyn_cast<IntrinsicInst>(&Inst);
           return canMove(Inst) ||
                  (Call &&
                   is_contained({Intrinsic::stacksave, Intrinsic::stackrestore},
                                Call->getIntrinsicID()));
         });
}

/// Strength reduction and other passes break ties by the order of uses.
static void keepOrderOfUses(ValueToValueMapTy &Copies) {
  for (auto [Old, New] : Copies) {
    if (!isa<Instruction, Argument, BasicBlock>(Old) || !New)
      continue;
    DenseMap<std::pair<Value *, unsigned>, size_t> Rank;
    for (auto [Index, Each] : enumerate(Old->uses()))
      Rank[{Copies.lookup(Each.getUser()), Each.getOperandNo()}] = Index;
    New->sortUseList([&](const Use &A, const Use &B) {
      return Rank.lookup({A.getUser(), A.getOperandNo()}) <
             Rank.lookup({B.getUser(), B.getOperandNo()});
    });
  }
}

static Function *copyOf(Function &F, const Twine &Name) {
  ValueToValueMapTy Values;
  Function *Copy = CloneFunction(&F, Values);
  keepOrderOfUses(Values);
  Copy->setName(Name);
  Copy->setLinkage(GlobalValue::InternalLinkage);
  Copy->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  Copy->setPrefixData(nullptr);
  Copy->setPrologueData(nullptr);
  Copy->eraseMetadataIf([](unsigned Kind, MDNode *) {
    return Kind != LLVMContext::MD_dbg && Kind != LLVMContext::MD_prof;
  });
  dropEntryAttributes(*Copy);
  return Copy;
}

static SmallVector<Instruction *, 2> findTests(Function &F) {
  return filter_to_vector<2>(
      make_pointer_range(instructions(F)),
      [](Instruction *Inst) { return Inst->hasMetadata(BreakEvenMetadata); });
}

/// Only large sizes reach \p F, at which such loops wait for memory.
static void keepLeftOversShort(Function &F) {
  DominatorTree DT(F);
  LoopInfo LI(DT);
  for (Loop *L : LI.getLoopsInPreorder())
    if (findOptionMDForLoop(L, LeftOverAttribute)) {
      addStringMetadataToLoop(L, "llvm.loop.interleave.count", 1);
      L->setLoopAlreadyUnrolled();
    }
}

/// Whether a call of \p F may be so short that it repays compiling it twice.
/// A check in a loop weighs on each run, whatever is called beside it.
static bool hasShortCalls(const Function &F, bool RepeatsCheck) {
  constexpr unsigned Small = 140;
  return F.getInstructionCount() <= (RepeatsCheck ? 2 * Small : Small) &&
         (RepeatsCheck || none_of(instructions(F), isReturningCall));
}

Versions separateVersions(Function &Draft, Function &Original, size_t Nests) {
  auto Tests = findTests(Draft);
  // Code that has been through here before has marks of other nests.
  if (Tests.empty() || Tests.size() != Nests || isCounting() ||
      !canForward(Original) || !findTests(Original).empty() ||
      findNewCode(Original) ||
      static_cast<size_t>(count_if(instructions(Draft), startsNewCode)) !=
          Nests)
    return {};
  Restarts Ways(Draft, Tests);
  EntryTests Early(Draft, Tests, Ways);
  constexpr size_t Few = 40;
  size_t Spared = Ways.spares();
  bool LittleTwice =
      Ways.coverAllChecks() &&
      Original.getInstructionCount() <= Spared + std::max(Spared / 3, Few);
  if (!LittleTwice &&
      !(Early.possible() && hasShortCalls(Original, Early.areInLoops())))
    return {};
  Versions Result{copyOf(Original, Draft.getName() + ".original")};
  // Short calls jump here, and their time should not depend on what lies
  // before.
  if (!Original.hasOptSize())
    Result.Old->setAlignment(std::max(Original.getAlign().valueOrOne(),
                                      Align(Machine::CacheLineBytes)));
  Ways.leadTo(*Result.Old);
  if (Ways.coverAllChecks())
    keepLeftOversShort(Draft);
  if (!Early.possible())
    return Result;
  bool InVectors = hasOnlyVectorNests(Draft, Original);
  while (Instruction *Start =
             Ways.coverAllChecks() ? findNewCode(Draft) : nullptr)
    Start->eraseFromParent();
  Result.New = copyOf(Draft, Draft.getName() + ".polly");
  Result.New->addFnAttr(Attribute::NoInline);
  if (InVectors)
    spareIdlePasses(*Result.New);
  Early.dispatch(Result);
  return Result;
}

} // namespace pollyforward
