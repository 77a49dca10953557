//===- KnownContents.h - Which elements hold a value ------------*- C++ -*-===//
//
// A load or a must-write is a witness that an element holds a value. The
// element still holds it at a later instance if no write to it lies between
// the two, which is one emptiness test for each writer of that array. Nothing
// is computed until asked, and each question has its own isl budget.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_ANALYSIS_KNOWNCONTENTS_H
#define POLLY_EXT_ANALYSIS_KNOWNCONTENTS_H

#include "polly-ext/Analysis/ProgramOrder.h"
#include "polly-ext/Report/Refusal.h"

namespace pollyforward {

/// Under a plan's order, a witness may leave its value in a register.
struct HeldInRegister {
  /// Iterations of the innermost loop since the witness.
  int64_t Distance = 0;
  /// Whether it is one element throughout the loop.
  bool Invariant = false;
  /// Whether the loop has stored to the element, or may have.
  bool Stored = false;
  /// Whether the element may be loaded before the loop.
  bool Loadable = true;
};

struct Holder {
  MemoryAccess *Witness;
  /// { Target[] -> Element[] }, on all the instances asked about.
  isl::map Elements;
  std::optional<HeldInRegister> Register = std::nullopt;
};

struct Holders {
  /// In the order of their witnesses in the program.
  SmallVector<Holder, 1> Found;
  /// The reason, if none was found.
  Refusal Why = Refusal::NotInMemory;
};

/// What is known to hold a value, under some order of the statements.
class ContentsOracle {
public:
  virtual ~ContentsOracle() = default;
  /// The places that hold \p V as \p Target sees it.
  virtual const Holders &holders(Value *V, ScopStmt *Target) = 0;
};

/// Answers hold at the start of the target instance, under \p Order. Valid
/// until a write is added or redirected, or a statement is removed.
class KnownContents : public ContentsOracle {
public:
  KnownContents(Scop &S, const ProgramOrder &Order) : S(S), Order(Order) {}

  /// The elements that hold \p V as \p Target sees it. Cached.
  const Holders &holders(Value *V, ScopStmt *Target) override;

  /// The elements that hold, at \p Target, the \p V that \p Via saw.
  /// \p ToVia is { Target[] -> Via[] }, level in its first \p Level loops.
  Holders holdersVia(Value *V, ScopStmt *Target, ScopStmt *Via,
                     const isl::map &ToVia, unsigned Level);

  /// Whether a store or a memset has left \p C in \p Elements, which is
  /// { Target[] -> Element[] }.
  bool holdsConstant(Constant *C, ScopStmt *Target, const isl::map &Elements);

  /// Makes a read that now comes from an array a witness.
  void learn(MemoryAccess *Read);

private:
  void index();
  bool seesSameInstance(Value *V, MemoryAccess *Witness, ScopStmt *User) const;
  bool survives(MemoryAccess *Witness, ScopStmt *Target,
                const isl::map &ToWitness, const isl::map &Elements,
                unsigned Level) const;

  Scop &S;
  const ProgramOrder &Order;
  bool Indexed = false;
  DenseMap<Value *, SmallVector<MemoryAccess *, 1>> Witnesses;
  DenseMap<const ScopArrayInfo *, SmallVector<MemoryAccess *, 2>> Writers;
  DenseMap<Value *, SmallDenseMap<ScopStmt *, Holders, 1>> Cache;
};

} // namespace pollyforward

#endif
