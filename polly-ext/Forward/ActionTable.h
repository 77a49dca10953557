//===- ActionTable.h - How to get a value into a statement ------*- C++ -*-===//
//
// The memo table of ForwardingActions, keyed on (value, statement).
//
// The key is enough: a definition dominates its uses, so whichever operand
// path leads to a value, the target sees its latest dynamic instance. For the
// same reason a copied instruction runs on operands that it has already run
// on, and cannot trap where the original did not.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_FORWARD_ACTIONTABLE_H
#define POLLY_EXT_FORWARD_ACTIONTABLE_H

#include "polly-ext/Analysis/KnownContents.h"
#include "polly-ext/Forward/Action.h"

namespace pollyforward {

/// Decides without editing. Valid until the target's accesses change.
class ActionTable {
public:
  ActionTable(ScopStmt &Target, KnownContents &Contents);

  /// The cheapest action for \p V, with those it depends on decided too. The
  /// reference is valid until the next call.
  const ForwardingAction &decide(Value *V);

  /// The decided actions under \p Roots, each once, dependencies first.
  std::vector<const ForwardingAction *>
  inDependencyOrder(ArrayRef<Value *> Roots) const;

private:
  ForwardingAction withoutOperands(Value *V);
  void considerSpeculation(Instruction *Inst, ForwardingAction &Best);
  bool needsOperands(const ForwardingAction &Action) const;
  bool isAlreadyRead(Value *V) const;

  ScopStmt &Target;
  KnownContents &Contents;
  bool UseContents;
  DenseMap<Value *, ForwardingAction> Actions;
};

/// Cycles to read \p Elements, { Target[] -> Element[] }, in the target's
/// innermost loop.
unsigned reloadCost(const isl::map &Elements, const ScopStmt &Target);

/// \p Elements without the constraints that the target's domain implies.
isl::map asAccessRelation(const isl::map &Elements, const ScopStmt &Target);

} // namespace pollyforward

#endif
