//===- Library.h - Calls that the new code makes to libraries ---*- C++ -*-===//

#ifndef POLLY_EXT_MODEL_LIBRARY_H
#define POLLY_EXT_MODEL_LIBRARY_H

#include "polly-ext/Report/Journal.h"
#include "llvm/Analysis/TargetLibraryInfo.h"

namespace pollyforward {

/// Why code in \p F must not call malloc, if it must not.
Outcome whyNoHeap(const Function &F, const TargetLibraryInfo &TLI);

/// Whether \p F can call an OpenMP runtime.
bool hasThreads(const Function &F, const TargetLibraryInfo &TLI);

/// The most threads that a loop started here can get, in 64 bits.
Value *emitMostThreads(IRBuilderBase &Builder);

/// Gives each thread the same iteration of \p Worker's loop every time. Under
/// libgomp's default it goes to whichever asks first; LLVM's runtime keeps
/// order.
void giveSharesInOrder(Function &Worker);

/// Whether emitErrnoAddress may be used in \p M.
bool canFindErrno(const Module &M);
Value *emitErrnoAddress(IRBuilderBase &Builder);

/// Whether \p Inst, which may be in a SCoP, writes the running thread's errno.
bool maySetErrno(const Instruction &Inst);
/// Emits \p Calls, and leaves errno as it was.
void keepingErrno(IRBuilderBase &Builder, function_ref<void()> Calls);

/// malloc and free, leaving errno as it is. \p Bytes must fit size_t.
Value *emitAllocation(IRBuilderBase &Builder, Value *Bytes);
void emitRelease(IRBuilderBase &Builder, Value *Memory);

} // namespace pollyforward

#endif
