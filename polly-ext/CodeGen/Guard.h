//===- Guard.h - The run-time check in front of the new code ----*- C++ -*-===//
//
// The conditions are tested one after the other, cheapest first, and each only
// if those before it hold. The check is code too: it branches on no value that
// the source may have left undefined, and touches no memory of the program's.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_CODEGEN_GUARD_H
#define POLLY_EXT_CODEGEN_GUARD_H

#include "polly-ext/CodeGen/Generator.h"

namespace pollyforward {

/// Whether each thread has storage of its own for the array.
bool isPerThread(const ScratchLayout &Layout);

class Guard {
public:
  explicit Guard(Generator &Code) : Code(Code), Builder(Code.Builder) {}

  /// Computes the parameters and the hoisted loads. False if it cannot.
  bool fetchParameters();
  /// Whether the new code may run; if so, its heap memory is allocated.
  Value *test(const isl::ast_expr &Check);
  /// Gives the scratch arrays their storage, at the start of the new code.
  void placeScratch();
  /// Gives it back, at the end.
  void releaseScratch();

  /// Both steps of allocation, for a caller with a condition of its own.
  Value *allocateIf(Value *Proceed);

  bool mayAllocate() const { return Heap != nullptr; }

private:
  // Guard.cpp
  void freezeParameters(bool AlsoLoaded);
  Value *isWorthwhile();
  Value *hasAllLoads();
  /// Adds a condition. \p Failure says for people what its failing means.
  void require(StringRef Failure, function_ref<Value *()> Holds);
  /// \p Compute if \p Condition holds, and else zero.
  Value *onlyIf(Value *Condition, function_ref<Value *()> Compute);

  // Storage.cpp
  void allocateHeap();
  Value *bytesOf(const ScratchLayout &Layout);
  Value *allocateStack(uint64_t Bytes);

  Generator &Code;
  PollyIRBuilder &Builder;
  /// Whether all conditions so far hold.
  Value *Passed = nullptr;
  /// From malloc; null at run time if the stack serves instead.
  Value *Heap = nullptr;
  Value *SavedStack = nullptr;
  SmallVector<AllocaInst *> InFrame;
};

} // namespace pollyforward

#endif
