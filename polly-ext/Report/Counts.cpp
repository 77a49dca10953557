//===- Counts.cpp - The run-time counts of -polly-forward-count -----------===//

#include "polly-ext/Report/Counts.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace pollyforward {

static cl::opt<bool>
    Count("polly-forward-count",
          cl::desc("Make the program count how often each new nest runs"));

bool isCounting() { return Count; }

/// The return of the module's function that prints at exit.
static Instruction *endOfPrinter(Module &M) {
  constexpr char Name[] = "polly-forward.counts";
  if (Function *Known = M.getFunction(Name))
    return Known->back().getTerminator();
  LLVMContext &Context = M.getContext();
  Function *Printer = Function::createWithDefaultAttr(
      FunctionType::get(Type::getVoidTy(Context), false),
      GlobalValue::InternalLinkage, 0, Name, &M);
  appendToGlobalDtors(M, Printer, 65535);
  return ReturnInst::Create(Context, BasicBlock::Create(Context, "", Printer));
}

static void count(IRBuilderBase &Builder, Value *Event, const DebugLoc &Nest,
                  const Twine &What) {
  Function &F = *Builder.GetInsertBlock()->getParent();
  Module &M = *F.getParent();
  Type *Wide = Builder.getInt64Ty();
  auto *Counter =
      new GlobalVariable(M, Wide, false, GlobalValue::PrivateLinkage,
                         Builder.getInt64(0), "polly-forward.count");
  Counter->setAlignment(Align(8));
  Builder.CreateAtomicRMW(AtomicRMWInst::Add, Counter,
                          Builder.CreateZExt(Event, Wide), Align(8),
                          AtomicOrdering::Monotonic);

  std::string Place =
      Nest ? formatv("{0}:{1}", Nest->getFilename(), Nest.getLine()).str()
           : formatv("{0}:{1}", M.getSourceFileName(), F.getName()).str();
  IRBuilder<> Print(endOfPrinter(M));
  Value *Total = Print.CreateLoad(Wide, Counter);
  Print.SetInsertPoint(SplitBlockAndInsertIfThen(
      Print.CreateIsNotNull(Total), Print.GetInsertPoint(), false));
  // The user's names are arguments, never the format.
  Print.CreateCall(
      M.getOrInsertFunction(
          "dprintf",
          FunctionType::get(Print.getInt32Ty(),
                            {Print.getInt32Ty(), Print.getPtrTy()}, true)),
      {Print.getInt32(2), Print.CreateGlobalString("polly-forward: %s: %llu\n"),
       Print.CreateGlobalString((Place + ": " + What).str()), Total});
}

void countFailure(IRBuilderBase &Builder, Value *Holds, const DebugLoc &Nest,
                  StringRef Failure) {
  if (Count && Holds != Builder.getTrue())
    count(Builder, Builder.CreateNot(Holds), Nest,
          "the original ran because " + Failure);
}

void countRuns(IRBuilderBase &Builder, Value *Runs, const DebugLoc &Nest) {
  if (Count)
    count(Builder, Runs, Nest, "the new code ran");
}

} // namespace pollyforward
