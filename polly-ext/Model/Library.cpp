//===- Library.cpp - Calls that the new code makes to libraries -----------===//

#include "polly-ext/Model/Library.h"
#include "polly-ext/Support/Options.h"
#include "polly/CodeGen/LoopGenerators.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"

namespace pollyforward {

/// The function that gives errno's address; none on a system that we do not
/// know to have a C library.
static StringRef errnoFunction(const Triple &Target) {
  if (Target.isAndroid() || Target.isOSNetBSD() || Target.isOSOpenBSD())
    return "__errno";
  if (Target.isOSLinux())
    return "__errno_location";
  if (Target.isOSDarwin() || Target.isOSFreeBSD())
    return "__error";
  return Target.isOSWindows() && !Target.isOSCygMing() ? "_errno" : "";
}

/// Whether \p Name in \p M can only be a library's function.
static bool isLibraryName(const Module &M, StringRef Name) {
  const GlobalValue *Holder = M.getNamedValue(Name);
  return !Holder || (isa<Function>(Holder) && Holder->isDeclaration());
}

bool canFindErrno(const Module &M) {
  StringRef Name = errnoFunction(M.getTargetTriple());
  return !Name.empty() && isLibraryName(M, Name);
}

/// The callers of \p F may be real-time even if it is not marked itself.
static bool isRealTime(const Function &F) {
  return any_of(*F.getParent(), [](const Function &Each) {
    return Each.hasFnAttribute(Attribute::SanitizeRealtime);
  });
}

Outcome whyNoHeap(const Function &F, const TargetLibraryInfo &TLI) {
  const Module &M = *F.getParent();
  if (!options::MaxScratchMiB)
    return {Refusal::NoHeap, "-polly-forward-max-scratch is 0"};
  if (F.hasFnAttribute("interrupt"))
    return {Refusal::NoHeap, "it is in an interrupt handler"};
  if (isRealTime(F))
    return {Refusal::NoHeap, "it may run in a real-time function"};
  if (!canFindErrno(M) || !isLibFuncEmittable(&M, &TLI, LibFunc_malloc) ||
      !isLibFuncEmittable(&M, &TLI, LibFunc_free))
    return {Refusal::NoHeap, "the program may have no C library"};
  if (!isLibraryName(M, "malloc") || !isLibraryName(M, "free"))
    return {Refusal::NoHeap, "the file defines its own"};
  return {};
}

/// Polly's calls of the runtime are right only for 64-bit long. A sanitizer
/// does not see the runtime's synchronisation and its writes.
bool hasThreads(const Function &F, const TargetLibraryInfo &TLI) {
  const Module &M = *F.getParent();
  // The runtime would not call a worker in the function's processor mode.
  bool HasMode = any_of(F.getAttributes().getFnAttrs(), [](Attribute Each) {
    return Each.isStringAttribute() &&
           (Each.getKindAsString().starts_with("aarch64_") ||
            Each.getKindAsString() == "interrupt");
  });
  return !HasMode && M.getDataLayout().getPointerSize() == 8 &&
         !M.getTargetTriple().isOSWindows() && canFindErrno(M) &&
         TLI.has(LibFunc_malloc) && !isRealTime(F) &&
         !F.hasFnAttribute(Attribute::SanitizeThread) &&
         !F.hasFnAttribute(Attribute::SanitizeMemory) &&
         none_of(M.global_values(), [](const GlobalValue &Each) {
           return !Each.isDeclaration() &&
                  (Each.getName().starts_with("GOMP_") ||
                   Each.getName().starts_with("omp_get_") ||
                   Each.getName().starts_with("__kmpc_"));
         });
}

static CallInst *callLibrary(IRBuilderBase &Builder, StringRef Name,
                             Type *Result, ArrayRef<Value *> Arguments) {
  Module &M = *Builder.GetInsertBlock()->getModule();
  auto Types = map_to_vector(Arguments, std::mem_fn(&Value::getType));
  CallInst *Call = Builder.CreateCall(
      M.getOrInsertFunction(Name, FunctionType::get(Result, Types, false)),
      Arguments);
  Call->setDoesNotThrow();
  Call->addFnAttr(Attribute::NoCallback);
  return Call;
}

Value *emitErrnoAddress(IRBuilderBase &Builder) {
  const Module &M = *Builder.GetInsertBlock()->getModule();
  assert(canFindErrno(M));
  return callLibrary(Builder, errnoFunction(M.getTargetTriple()),
                     Builder.getPtrTy(), {});
}

bool maySetErrno(const Instruction &Inst) {
  return isa<CallInst>(Inst) && !isa<IntrinsicInst>(Inst) &&
         Inst.mayWriteToMemory();
}

/// Volatile, since LLVM need not believe that these calls write errno.
void keepingErrno(IRBuilderBase &Builder, function_ref<void()> Calls) {
  Value *Errno = emitErrnoAddress(Builder);
  Value *Old = Builder.CreateLoad(Builder.getInt32Ty(), Errno, true);
  Calls();
  Builder.CreateStore(Old, Errno, true);
}

static CallInst *callKeepingErrno(IRBuilderBase &Builder, StringRef Name,
                                  Type *Result, ArrayRef<Value *> Arguments) {
  CallInst *Call = nullptr;
  keepingErrno(Builder,
               [&] { Call = callLibrary(Builder, Name, Result, Arguments); });
  return Call;
}

Value *emitMostThreads(IRBuilderBase &Builder) {
  if (PollyNumThreads > 0)
    return Builder.getInt64(PollyNumThreads);
  return Builder.CreateZExt(callKeepingErrno(Builder, "omp_get_max_threads",
                                             Builder.getInt32Ty(), {}),
                            Builder.getInt64Ty());
}

void giveSharesInOrder(Function &Worker) {
  auto *Start = cast<CallInst>(*find_if(Worker.users(), [&](User *Each) {
    return cast<CallInst>(Each)->getCalledFunction() != &Worker;
  }));
  if (!Start->getCalledFunction()->getName().starts_with("GOMP_"))
    return;
  IRBuilder<> Builder(Start);
  auto Arguments = to_vector_of<Value *>(Start->args());
  Arguments.push_back(Builder.getInt64(1));
  callLibrary(Builder, "GOMP_parallel_loop_static_start", Builder.getVoidTy(),
              Arguments)
      ->removeFnAttr(Attribute::NoCallback);
  Start->eraseFromParent();
}

Value *emitAllocation(IRBuilderBase &Builder, Value *Bytes) {
  Type *Size = Builder.getIntPtrTy(Builder.GetInsertBlock()->getDataLayout());
  return callKeepingErrno(Builder, "malloc", Builder.getPtrTy(),
                          Builder.CreateTrunc(Bytes, Size));
}

void emitRelease(IRBuilderBase &Builder, Value *Memory) {
  callKeepingErrno(Builder, "free", Builder.getVoidTy(), Memory);
}

} // namespace pollyforward
