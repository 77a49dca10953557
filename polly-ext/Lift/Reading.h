//===- Reading.h - A nest, read as polynomials ------------------*- C++ -*-===//
//
// If all its needs hold, and no store reaches a load that it fixes, the nest
// takes the branches and touches the addresses given here. By induction over
// its run: the first step that differs would be one that this reading has, so
// it is enough to test the conditions on the reading.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_LIFT_READING_H
#define POLLY_EXT_LIFT_READING_H

#include "polly-ext/Lift/Algebra.h"
#include "polly-ext/Prepare/Prepare.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include <set>

namespace pollyforward {

/// One of the nested loops that a loop of the source becomes.
struct Digit {
  unsigned Counter;
  /// The counter's last value.
  Polynomial Last;
};

struct CountedLoop {
  /// Outermost first; more than one if the counter is split by / and %.
  SmallVector<Digit, 1> Digits;
  BasicBlock *Exiting = nullptr;
  /// When the loop goes on, if Polly could not follow Last.
  std::optional<Test> Continues;
};

/// A condition on every run of a block.
struct Need {
  BasicBlock *At;
  Test Holds;
  /// Whether the source tests it, and fails if it does not hold.
  bool IsCheck;
};

/// One step of the code on entry: a test of invariants, and then perhaps a load
/// that may run only if all tests so far have passed.
struct EntryStep {
  Test Holds;
  LoadInst *Load = nullptr;
  Polynomial Address;
  /// Whether the load cannot fault, whatever the tests say.
  bool Harmless = false;
};

struct Access {
  Instruction *Inst;
  Polynomial Address;
};

struct Reading {
  Loop *Top = nullptr;
  BasicBlock *Exit = nullptr;
  Algebra Symbols;

  /// The blocks that run, in reverse post-order.
  SmallVector<BasicBlock *> Blocks;
  /// The one way that a block's branch goes, or else its affine condition. A
  /// branch with neither is on data.
  DenseMap<BasicBlock *, BasicBlock *> Taken;
  DenseMap<BasicBlock *, Test> Branches;
  /// The blocks that run only as data decides.
  DenseSet<BasicBlock *> OnData;
  MapVector<const Loop *, CountedLoop> Loops;

  /// The instructions that the new nest needs, and those among them that it
  /// computes from the counters instead of copying them.
  DenseSet<Instruction *> Live;
  DenseMap<Instruction *, Polynomial> Computed;
  /// The live loads and stores, in order.
  std::vector<Access> Accesses;
  /// The loads that were read as contents, which no store may reach.
  std::vector<Access> Fixed;
  /// For an input that was loaded, where from; and the inputs that are taken to
  /// be there still.
  DenseMap<unsigned, Polynomial> Origins;
  SetVector<unsigned> Pinned;
  /// The values used after the nest, each with its polynomial if it has one.
  MapVector<Instruction *, std::optional<Polynomial>> Results;

  std::vector<EntryStep> Entry;
  /// Those that depend on the counters.
  std::vector<Need> Needs;

  /// What the reading saw through, for the journal.
  std::vector<ForwardingAction> Actions;
  /// The conditions that ordinary arguments may fail, for people.
  std::set<std::string> Caveats;
  /// Whether Polly could not model the nest as it is spelled, and whether the
  /// spelling also slows an innermost loop.
  bool Unusual = false, Hindered = false;
  /// Whether an array has strides that Polly would have to make assumptions on.
  bool Strided = false;
  /// Whether a stride was guessed to be 1 on no better ground than its place.
  bool Guessed = false;

  /// The successors of \p BB that it may go to.
  SmallVector<BasicBlock *, 2> successorsOf(BasicBlock *BB) const;
  /// The counters around \p BB, outermost first.
  SmallVector<unsigned> countersAt(BasicBlock *BB) const;
  /// Whether the code on entry has all that \p P is computed from.
  bool isAvailable(const Polynomial &P) const;
  bool isAvailable(const Test &T) const;
  /// Whether one of its loads or stores might be of errno.
  bool mayTouchErrno() const;
  /// \p P at the last value of each counter that \p AtLast picks from its
  /// factor, and at zero for the others.
  Polynomial corner(Polynomial P,
                    function_ref<bool(const Polynomial &)> AtLast);
};

/// Only then can a nest be read.
inline bool hasWideAddresses(const Function &F) {
  return F.getDataLayout().getIndexSize(0) == 8;
}

/// Reads the nest \p Top into \p Into, or says why it cannot. With \p MayGuess,
/// an array with no contiguous subscript is guessed to have one.
Outcome readNest(Loop &Top, FunctionState &State, const TargetLibraryInfo &TLI,
                 bool MayGuess, Reading &Into);

} // namespace pollyforward

#endif
