//===- ActionTable.cpp - How to get a value into a statement --------------===//

#include "polly-ext/Forward/ActionTable.h"
#include "polly-ext/Analysis/Machine.h"
#include "polly-ext/Support/Options.h"
#include "polly/Support/VirtualInstruction.h"

namespace pollyforward {

constexpr unsigned ContiguousLoadCost = 2;
constexpr unsigned StridedLoadCost = 5;
constexpr unsigned IrregularLoadCost = 8;

isl::map asAccessRelation(const isl::map &Elements, const ScopStmt &Target) {
  Budget Limit(Target.getIslCtx(), options::questionBudget());
  isl::map Simple = Elements.coalesce();
  // Pieces that one function describes become that function.
  isl::map Hull = isl::map(Simple.affine_hull())
                      .gist_domain(isl::set(Target.getDomain().affine_hull()));
  if (Hull.intersect_domain(Target.getDomain()).is_equal(Simple).is_true())
    return Hull;
  Simple = Simple.gist_domain(Target.getDomain());
  return Limit.exceeded() ? Elements : Simple;
}

unsigned reloadCost(const isl::map &Elements, const ScopStmt &Target) {
  std::optional<AffineList> Subscripts = linearize(Elements, Elements.space());
  if (!Subscripts)
    return IrregularLoadCost;
  unsigned Depth = depthOf(&Target);
  for (const Affine &Subscript : *Subscripts) {
    int64_t Limit = &Subscript == &Subscripts->back();
    if (Depth && std::abs(Subscript.dim(Depth - 1)) > Limit)
      return StridedLoadCost;
  }
  return ContiguousLoadCost;
}

/// Whether a second copy gives the same result and has no other effect.
static bool isDuplicable(const Instruction &Inst) {
  if (auto *Call = dyn_cast<CallBase>(&Inst))
    return Call->doesNotAccessMemory() && !Call->mayHaveSideEffects() &&
           !Call->isConvergent() && !Call->cannotDuplicate() &&
           !Call->isInlineAsm() && !Call->returnDoesNotAlias();
  return !isa<FreezeInst, AllocaInst, PHINode>(Inst) &&
         !Inst.mayReadOrWriteMemory() && !Inst.mayHaveSideEffects();
}

ActionTable::ActionTable(ScopStmt &Target, KnownContents &Contents)
    : Target(Target), Contents(Contents),
      UseContents(options::pollyFlag("polly-optree-analyze-known")) {}

bool ActionTable::isAlreadyRead(Value *V) const {
  return Target.lookupValueReadOf(V) != nullptr;
}

ForwardingAction ActionTable::fromMemory(Value *V, const Holder &Place) const {
  ForwardingAction Action(Place.Witness->isRead() ? ActionKind::ForwardLoad
                                                  : ActionKind::Reload,
                          V, &Target);
  Action.Relation = asAccessRelation(Place.Elements, Target);
  Action.Cost = reloadCost(Action.Relation, Target);
  return Action;
}

ForwardingAction ActionTable::fromRegister(Value *V,
                                           const Holder &Place) const {
  const HeldInRegister &Held = *Place.Register;
  ForwardingAction Action(Held.Stored ? ActionKind::Carry : ActionKind::Reuse,
                          V, &Target);
  if (Held.Invariant)
    Action.Kind = Held.Stored ? ActionKind::Promote : ActionKind::Hoist;
  if (!Held.Loadable)
    Action.Why = Refusal::MayTrap;
  else if (Held.Distance > options::MaxDistance)
    Action.Why = Refusal::DistanceTooLong;
  else if (Held.Distance && Policy == Carrying::Nothing)
    Action.Why = Refusal::Vectorizes;
  else if (Held.Distance && Policy == Carrying::Stored &&
           Place.Witness->isRead())
    Action.Why = Refusal::OutOfRegisters;
  return Action;
}

/// The cheapest way to take \p V from a place that holds it.
ForwardingAction ActionTable::fromHolders(Value *V) {
  ForwardingAction Best(ActionKind::CannotForward, V, &Target,
                        Refusal::NotInMemory);
  if (!UseContents)
    return Best;
  const Holders &Known = Contents.holders(V, &Target);
  Best.Why = Known.Why;
  for (const Holder &Place : Known.Found) {
    ForwardingAction Action =
        Place.Register ? fromRegister(V, Place) : fromMemory(V, Place);
    if (Best.refused() || (!Action.refused() && Action.Cost < Best.Cost))
      Best = std::move(Action);
  }
  return Best;
}

/// The best of the actions that depend on no other.
ForwardingAction ActionTable::withoutOperands(Value *V) {
  if (Policy)
    return fromHolders(V);
  VirtualUse Use =
      VirtualUse::create(&Target, Target.getSurroundingLoop(), V, true);
  if (Use.isReadOnly())
    return {ActionKind::CopyReadOnly, V, &Target};
  if (!Use.isIntra() && !Use.isInter())
    return {ActionKind::Trivial, V, &Target};
  if (Use.isInter() && Use.getMemoryAccess()->isLatestArrayKind())
    return {ActionKind::NotApplicable, V, &Target};

  ForwardingAction Best = fromHolders(V);
  if (Best.refused() && !isa<LoadInst, PHINode>(V) &&
      !isDuplicable(*cast<Instruction>(V)))
    Best.Why = Refusal::NotDuplicable;
  return Best;
}

/// Whether speculation might do better than \p Action.
bool ActionTable::needsOperands(const ForwardingAction &Action) const {
  return !Policy && (Action.refused() || Action.Cost > ContiguousLoadCost) &&
         isDuplicable(*cast<Instruction>(Action.Val));
}

void ActionTable::considerSpeculation(Instruction *Inst,
                                      ForwardingAction &Best) {
  ForwardingAction Copy(ActionKind::Speculate, Inst, &Target);
  Copy.Cost = issueCost(*Inst);
  for (Value *Operand : Inst->operand_values()) {
    const ForwardingAction &Needed = Actions.at(Operand);
    if (Needed.refused() && isAlreadyRead(Operand))
      continue;
    if (Needed.refused()) {
      if (Best.refused())
        Best.Why = Needed.Why;
      return;
    }
    if (!is_contained(Copy.Dependencies, Operand)) {
      Copy.Dependencies.push_back(Operand);
      Copy.Cost = SaturatingAdd(Copy.Cost, Needed.Cost);
    }
  }
  if (Best.refused() || Copy.Cost < Best.Cost)
    Best = std::move(Copy);
}

const ForwardingAction &ActionTable::decide(Value *Root) {
  // Only a PHI closes a cycle, and no PHI is speculated, so an operand that is
  // in the table has been decided by the time its user is finished.
  SmallVector<std::pair<Value *, bool>> Stack{{Root, false}};
  while (!Stack.empty()) {
    auto [V, OperandsDone] = Stack.pop_back_val();
    if (OperandsDone) {
      considerSpeculation(cast<Instruction>(V), Actions.find(V)->second);
      continue;
    }
    if (Actions.contains(V))
      continue;
    if (!needsOperands(
            Actions.try_emplace(V, withoutOperands(V)).first->second))
      continue;
    Stack.emplace_back(V, true);
    for (Value *Operand : cast<Instruction>(V)->operand_values())
      Stack.emplace_back(Operand, false);
  }
  return Actions.at(Root);
}

std::vector<const ForwardingAction *>
ActionTable::inDependencyOrder(ArrayRef<Value *> Roots) const {
  std::vector<const ForwardingAction *> Sorted;
  DenseSet<Value *> Seen;
  SmallVector<std::pair<Value *, bool>> Stack;
  for (Value *Root : reverse(Roots))
    Stack.emplace_back(Root, false);
  while (!Stack.empty()) {
    auto [V, DependenciesDone] = Stack.pop_back_val();
    const ForwardingAction &Action = Actions.at(V);
    if (DependenciesDone) {
      Sorted.push_back(&Action);
    } else if (Seen.insert(V).second) {
      Stack.emplace_back(V, true);
      for (Value *Dependency : reverse(Action.Dependencies))
        Stack.emplace_back(Dependency, false);
    }
  }
  return Sorted;
}

} // namespace pollyforward
