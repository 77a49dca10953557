//===- ActionTable.h - How to get a value into a statement ------*- C++ -*-===//
//
// The memo table of ForwardingActions, keyed on (value, statement).
//
// The key is enough: a definition dominates its uses, so whichever operand
// path leads to a value, the target sees its latest dynamic instance. For the
// same reason a copied instruction runs on operands that it has already run
// on, and cannot trap where the original did not.
//
// Before scheduling the table serves scalars from memory or by copies. After
// it, under a plan's order, the same table serves loads from registers.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_FORWARD_ACTIONTABLE_H
#define POLLY_EXT_FORWARD_ACTIONTABLE_H

#include "polly-ext/Analysis/KnownContents.h"
#include "polly-ext/Forward/Action.h"

namespace pollyforward {

/// Which values stay in registers from one iteration to the next.
enum class Carrying : uint8_t { Nothing, Stored, Everything };

/// Decides without editing. Valid until the target's accesses change.
class ActionTable {
public:
  ActionTable(ScopStmt &Target, KnownContents &Contents);
  /// For the loads of \p Target at one place in a plan. No instruction is
  /// copied there.
  ActionTable(ScopStmt &Target, ContentsOracle &Contents, Carrying Policy)
      : Target(Target), Contents(Contents), UseContents(true), Policy(Policy) {}

  /// The cheapest action for \p V, with those it depends on decided too. The
  /// reference is valid until the next call.
  const ForwardingAction &decide(Value *V);

  /// The decided actions under \p Roots, each once, dependencies first.
  std::vector<const ForwardingAction *>
  inDependencyOrder(ArrayRef<Value *> Roots) const;

private:
  ForwardingAction withoutOperands(Value *V);
  ForwardingAction fromHolders(Value *V);
  ForwardingAction fromMemory(Value *V, const Holder &Place) const;
  ForwardingAction fromRegister(Value *V, const Holder &Place) const;
  void considerSpeculation(Instruction *Inst, ForwardingAction &Best);
  bool needsOperands(const ForwardingAction &Action) const;
  bool isAlreadyRead(Value *V) const;

  ScopStmt &Target;
  ContentsOracle &Contents;
  bool UseContents;
  /// Set after scheduling.
  std::optional<Carrying> Policy;
  SmallDenseMap<Value *, ForwardingAction, 4> Actions;
};

/// Cycles to read \p Elements, { Target[] -> Element[] }, in the target's
/// innermost loop.
unsigned reloadCost(const isl::map &Elements, const ScopStmt &Target);

/// \p Elements without the constraints that the target's domain implies.
isl::map asAccessRelation(const isl::map &Elements, const ScopStmt &Target);

} // namespace pollyforward

#endif
