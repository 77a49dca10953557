//===- Reader.h - Finding the reading of a nest -----------------*- C++ -*-===//
//
// The reader walks the nest under guesses: how each PHI of a loop header
// evolves, which counters are split, which inputs have special values. A walk
// that contradicts a guess corrects it, and the next one starts afresh. Only a
// walk that confirms them all counts, so how they were found does not matter.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_LIFT_READER_H
#define POLLY_EXT_LIFT_READER_H

#include "polly-ext/Lift/Reading.h"

namespace pollyforward {

/// What a reading of a value rests on.
struct Grounds {
  std::set<Test> Needs;
  /// The needs without which so many low bits are still right: those of an
  /// extension, as long as only sums and products have followed it.
  std::map<Test, unsigned> OnlyAbove;
  SmallSetVector<LoadInst *, 2> Loads;

  void need(const Test &T);
  void add(const Grounds &Other);
  /// Drops the needs that the low \p Bits do not have, and returns whether any.
  bool keepLow(unsigned Bits);
};

/// On its grounds, a value is P modulo its width.
struct Term : Grounds {
  Polynomial P;
  /// Whether it is also P as a signed number, or else poison.
  bool Exact = true;

  Term() = default;
  explicit Term(Polynomial P) : P(std::move(P)) {}
};

struct Condition : Grounds {
  Test Holds;
};

inline unsigned widthOf(const Value *V) {
  Type *Ty = V->getType();
  return Ty->isPointerTy()   ? 64
         : Ty->isIntegerTy() ? Ty->getIntegerBitWidth()
                             : 0;
}

inline bool isNumber(const Value *V) { return widthOf(V) && widthOf(V) <= 64; }

class Reader {
public:
  Reader(Loop &Top, FunctionState &State, const TargetLibraryInfo &TLI,
         bool MayGuess, Reading &Into);
  Outcome run();

private:
  // Values.cpp
  /// \p V as a user in \p BB sees it.
  Term valueAt(Value *V, BasicBlock *BB);
  const Term &valueOf(Value *V);
  Term opaque(Value *V);
  Term fixedSymbol(const Polynomial &Symbol);
  std::optional<Term> compute(Operator &Op);
  std::optional<Term> extend(Operator &Op);
  std::optional<Term> arithmetic(Operator &Op);
  std::optional<Term> offsetOf(GEPOperator &GEP);
  std::optional<Term> mask(Operator &Op);
  std::optional<Term> load(LoadInst &Load);
  Term operand(Operator &Op, unsigned Index);
  /// The number that \p V is as a signed or an unsigned integer.
  std::optional<Term> numberAt(Value *V, BasicBlock *BB, bool Signed);
  void findEarlierLoads();

  // Choices.cpp
  std::optional<Term> choose(const Condition &If, Term Then, Term Else);
  std::optional<Term> difference(IntrinsicInst &Call);
  std::optional<Term> extremum(IntrinsicInst &Call);
  std::optional<Term> join(PHINode &Phi, ArrayRef<BasicBlock *> From);
  std::optional<Term> start(PHINode &Phi);

  // Comparisons.cpp
  /// With \p Plain, unsigned operands are taken not to be negative.
  std::optional<Condition> conditionAt(Value *V, BasicBlock *BB,
                                       bool Plain = false, unsigned Depth = 0);
  std::optional<Condition> compare(ICmpInst &Compare, BasicBlock *BB,
                                   bool Plain);

  // Divisions.cpp
  std::optional<Term> divide(Operator &Op);
  bool assumeDivisible(const Polynomial &Rest, const Polynomial &Divisor);
  bool splitCounter(const Polynomial &Rest, const Polynomial &Divisor);

  // Trips.cpp
  /// The iterations before the current one.
  Polynomial counterOf(const Loop *L);
  std::optional<Polynomial> lastIteration(const Loop *L, const Test &Continues,
                                          Condition &On);
  Outcome count(Loop *L, BranchInst &Exit);

  // Reader.cpp
  Outcome findExits();
  Outcome walk();
  bool isOpenToGuess(unsigned Index) const;
  bool guessStep(const Polynomial &P);
  Outcome readBranch(BasicBlock *BB);
  std::optional<unsigned> usualWay(BranchInst &Branch, const Condition &If);
  void markArms(BasicBlock *BB, DenseSet<BasicBlock *> &Arms);
  bool confirmEvolution(PHINode &Phi, bool &Wrong);
  void use(const Grounds &On, BasicBlock *BB);
  void note(ActionKind Kind, Instruction *Inst, bool Hinders = true);

  // Uses.cpp
  Outcome findLive();
  void findResults();
  bool guessStrides();
  bool mayBeWritten(LoadInst *Load, bool OnlyBefore) const;
  bool isHarmless(const Access &Load) const;
  bool isRowOfTable(const Access &Load) const;
  void planEntry();

  bool isInside(const Value *V) const {
    return isa<Instruction>(V) && Top.contains(cast<Instruction>(V));
  }
  bool runs(BasicBlock *From, BasicBlock *To) const {
    return Edges.contains({From, To});
  }

  Loop &Top;
  FunctionState &State;
  const TargetLibraryInfo &TLI;
  const bool MayGuess;
  Reading &R;
  Algebra &Symbols;
  SmallVector<BasicBlock *> Order;

  // The guesses.
  /// What a header's PHI has gained since its start.
  DenseMap<PHINode *, Polynomial> Evolution;
  /// PHIs and loads that are data.
  DenseSet<Instruction *> Variable;
  std::map<unsigned, Polynomial> Special;
  bool Corrected = false;

  // One walk.
  std::map<Value *, Term> Values;
  unsigned Recursion = 0;
  /// The loads before the nest that it uses, by content.
  std::map<Polynomial, LoadInst *> Earlier;
  DenseSet<std::pair<BasicBlock *, BasicBlock *>> Edges;
  DenseSet<const Loop *> Counted;
  /// The blocks that the first iterations of their loops may skip.
  DenseSet<BasicBlock *> Guarded;
  std::vector<Need> Needs;
  /// The conditions of the checks and of the branches that go one way, with
  /// what they rest on.
  std::vector<Need> Passed;
  DenseSet<LoadInst *> Used;
};

} // namespace pollyforward

#endif
