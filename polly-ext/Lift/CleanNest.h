//===- CleanNest.h - A nest built again from its reading --------*- C++ -*-===//
//
// The clean nest is a function of its own that never runs; it is there to be
// modelled. Its loops count from zero in 64 bits, its affine branches test
// polynomials, and its accesses name only their arrays: the model is given
// their subscripts. What it takes from outside are stand-ins, which get their
// values when the code generated from it moves into the real function.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_LIFT_CLEANNEST_H
#define POLLY_EXT_LIFT_CLEANNEST_H

#include "polly-ext/Lift/Layout.h"

namespace pollyforward {

/// The PHIs and operations of an integer reduction over the whole nest.
struct Accumulator {
  PHINode *Top;
  SmallPtrSet<Instruction *, 8> Members;
};

/// Those whose partial results nothing else uses, so that one element can hold
/// them throughout.
std::vector<Accumulator> findAccumulators(const Reading &R);

/// Whether the calls of the nest may set errno to different values.
bool needsErrnoOrder(const Reading &R, const TargetLibraryInfo &TLI);

class CleanNest {
public:
  CleanNest(Reading &R, const Layout &Arrays, FunctionState &State,
            const TargetLibraryInfo &TLI, FunctionAnalysisManager &FAM);
  CleanNest(const CleanNest &) = delete;
  CleanNest &operator=(const CleanNest &) = delete;
  ~CleanNest();

  enum class Role : uint8_t { Number, Parameter, Pointer };
  /// Stands for \p P, which does not vary.
  Instruction *standIn(const Polynomial &P, Role As);

  /// Moves the generated code into the real function, behind the code on entry.
  /// \p Fork leads to it, or else to the clean nest.
  void install(BranchInst &Fork, ArrayRef<Function *> Workers);

  /// Whether the code on entry can give every stand-in its value.
  bool canInstall() const;
  /// Deletes \p Workers, which were generated from it, instead.
  void discard(ArrayRef<Function *> Workers);

  Function *Code = nullptr;
  /// For each array.
  SmallVector<Instruction *> Bases;
  BasicBlock *Header = nullptr;
  /// For each block of the source, and each place.
  DenseMap<BasicBlock *, BasicBlock *> Blocks;
  std::vector<Instruction *> Touches;
  /// Calls whose effects the model must not see.
  SmallVector<CallInst *> HiddenCalls;
  bool SetsErrno = false;
  SmallVector<BasicBlock *> Borders;
  /// In the order of their first use.
  SmallVector<std::pair<Instruction *, std::pair<Polynomial, Role>>> StandIns;

private:
  class Builder;
  Instruction *newStandIn(Type *Ty, const Twine &Name);
  void finishCode(ArrayRef<Function *> Workers);
  BasicBlock *emitEntry(BasicBlock *From, BasicBlock *Original);

  Reading &R;
  FunctionState &State;
  FunctionAnalysisManager &FAM;
  std::map<std::pair<Polynomial, Role>, Instruction *> Named;
  /// Values of the real function, and their stand-ins.
  MapVector<Value *, Instruction *> Inputs;
  /// For each result, an instruction after the nest whose operand it is.
  MapVector<Instruction *, Instruction *> Results;
  /// What gathers and scatters call.
  MapVector<FunctionType *, Function *> Irregular;
};

/// On a freeze that is there only to keep Polly from reading a condition.
constexpr char OnDataMark[] = "polly-forward.data";

} // namespace pollyforward

#endif
