//===- Builder.h - Writing the code of a clean nest -------------*- C++ -*-===//
//
// Every value goes through a stack slot, so that blocks can be dropped, doubled
// or wrapped in loops freely. The slots become PHIs at the end.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_LIFT_BUILDER_H
#define POLLY_EXT_LIFT_BUILDER_H

#include "polly-ext/Lift/CleanNest.h"

namespace pollyforward {

class CleanNest::Builder {
public:
  Builder(CleanNest &Nest, const Layout &Arrays, const TargetLibraryInfo &TLI)
      : Nest(Nest), R(Nest.R), Arrays(Arrays), TLI(TLI), LI(Nest.State.LI),
        IR(Nest.Code->getContext()) {}
  void build();

private:
  BasicBlock *newBlock() {
    return BasicBlock::Create(IR.getContext(), "clean", Nest.Code);
  }

  // BuildValues.cpp
  AllocaInst *allocate(Type *Ty, const Twine &Name = "");
  /// \p Purpose tells a value's own slot from that of what enters a PHI.
  AllocaInst *slot(Value *V, unsigned Purpose = 0);
  AllocaInst *counter(unsigned Index);
  Value *get(Value *V);
  void set(Instruction &Inst, Value *V);
  Value *emit(const Polynomial &P, bool ForModel);
  Value *emitSymbol(unsigned Index, bool ForModel);
  Value *emit(const Test &T, bool ForModel);
  Value *emitAs(const Polynomial &P, Type *Ty);
  Value *emitAccess(Instruction &Inst, bool InInterior);
  void emitInstruction(Instruction &Inst, bool InInterior);
  void keepOrder(CallInst *Call, AllocaInst *&Token);

  // BuildControl.cpp, with build
  Value *goesOn(Value *Now, const Digit &Each);
  void emitStretch(const Stretch &Each);
  void leave(BasicBlock *From, BasicBlock *To);
  BasicBlock *target(BasicBlock *From, BasicBlock *To);
  void emitTerminator(BasicBlock *BB);
  void wrapInDigits(const Loop *L, const CountedLoop &Counted);

  std::string nameOf(Value *V) const {
    // LLVM tells equal names apart by a suffix, which the dot sets off.
    return Nest.State.Log.listening() ? sourceName(V) + "." : "";
  }

  CleanNest &Nest;
  Reading &R;
  const Layout &Arrays;
  const TargetLibraryInfo &TLI;
  LoopInfo &LI;
  IRBuilder<> IR;
  const bool HasFreeze = any_of(R.Live, IsaPred<FreezeInst>);
  const bool OrdersErrno = needsErrnoOrder(R, TLI);
  BasicBlock *After = nullptr;
  SmallVector<AllocaInst *> Slots;
  DenseMap<std::pair<Value *, unsigned>, AllocaInst *> ValueSlots;
  DenseMap<unsigned, AllocaInst *> Counters;
  /// The element that holds a member of an accumulator.
  DenseMap<Value *, AllocaInst *> Sums;
  /// Written after each call that sets errno, if their order matters, and after
  /// each irregular access to an array that is written.
  AllocaInst *Errno = nullptr, *Scattered = nullptr;
  /// For a split loop, the start and the end of the loops around its last
  /// digit.
  DenseMap<const Loop *, std::pair<BasicBlock *, BasicBlock *>> Wrappers;
};

} // namespace pollyforward

#endif
