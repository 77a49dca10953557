//===- Forward.cpp - Applying forwarding actions --------------------------===//
//
// Every element is read at the start of the target, through a scalar read with
// a new relation, and copied instructions go in front of the target's own. So
// nothing that the target itself writes can come in between.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Forward/Forward.h"
#include "polly-ext/Forward/ActionTable.h"
#include "polly-ext/Support/Options.h"
#include "polly/ScopBuilder.h"
#include "llvm/IR/ModuleSlotTracker.h"

namespace pollyforward {

/// Past this many cycles, a value is better stored than computed again.
constexpr unsigned MaxRecomputeCost = 12;

static bool isWrittenScalar(Scop &S, const MemoryAccess *MA) {
  if (!MA->isRead() || !MA->isLatestScalarKind())
    return false;
  auto *Def = dyn_cast<Instruction>(MA->getAccessValue());
  return Def && S.contains(Def);
}

namespace {

class Forwarder {
public:
  explicit Forwarder(Model &M)
      : M(M), Order(M.order()), Contents(M.S, Order),
        Shown(options::pollyFlag("polly-print-optree") ||
              !options::DotDir.empty()) {}

  void reloadPhis();
  void forwardTrees();

  bool Changed = false;
  std::vector<ForwardingAction> Actions;

private:
  void note(const ForwardingAction &Action);
  bool onlyFeedsReloadedPhis(ScopStmt &Stmt) const;
  SmallVector<Value *> chooseRoots(ScopStmt &Target, ActionTable &Table);
  void apply(ScopStmt &Target, ArrayRef<const ForwardingAction *> Plan);

  Model &M;
  ProgramOrder Order;
  KnownContents Contents;
  bool Shown;
};

} // namespace

void Forwarder::note(const ForwardingAction &Action) {
  M.Log.record(Action);
  if (Shown)
    Actions.push_back(Action);
}

/// Repeats, since a reloaded PHI is a witness for the PHIs that it feeds.
void Forwarder::reloadPhis() {
  MapVector<MemoryAccess *, ForwardingAction> Pending;
  for (ScopStmt *Stmt : Order.statements())
    for (MemoryAccess *MA : *Stmt)
      if (MA->isRead() && MA->isLatestPHIKind())
        Pending[MA] = {};
  SetVector<MemoryAccess *> Worklist(from_range,
                                     reverse(make_first_range(Pending)));
  while (!Worklist.empty()) {
    MemoryAccess *Read = Worklist.pop_back_val();
    ForwardingAction &Action = Pending[Read];
    Action = planPhiReload(*Read, Order, Contents);
    if (!Action.refused() && M.Steps.runs(Step::Homes) &&
        !linearize(Action.Relation, M.Params))
      Action.Why = Refusal::NotInMemory;
    if (!Action.refused() && !counterAllows(Action.Kind))
      Action.Why = Refusal::Disabled;
    if (Action.refused())
      continue;
    Read->setNewAccessRelation(Action.Relation);
    Contents.learn(Read);
    Changed = true;
    for (auto &[Other, Unused] : Pending)
      if (Other->isLatestPHIKind() &&
          is_contained(Other->getAccessInstruction()->operands(), Action.Val))
        Worklist.insert(Other);
  }
  for (auto &[Read, Action] : Pending)
    note(Action);
}

bool Forwarder::onlyFeedsReloadedPhis(ScopStmt &Stmt) const {
  auto Writes =
      make_filter_range(Stmt, [](MemoryAccess *MA) { return MA->isWrite(); });
  return !Writes.empty() && all_of(Writes, [&](MemoryAccess *MA) {
    MemoryAccess *Read = MA->isLatestPHIKind()
                             ? M.S.getPHIRead(MA->getLatestScopArrayInfo())
                             : nullptr;
    return Read && Read->isLatestArrayKind();
  });
}

SmallVector<Value *> Forwarder::chooseRoots(ScopStmt &Target,
                                            ActionTable &Table) {
  SmallVector<Value *> Roots;
  for (MemoryAccess *MA : Target) {
    if (!MA->isOriginalValueKind() || !isWrittenScalar(M.S, MA))
      continue;
    Value *V = MA->getAccessValue();
    const ForwardingAction &Action = Table.decide(V);
    Refusal Why = Action.Why;
    if (Action.Cost > MaxRecomputeCost && M.Steps.runs(Step::Homes))
      Why = Refusal::CheaperInMemory;
    if (Why == Refusal::None && !counterAllows(Action.Kind))
      Why = Refusal::Disabled;
    if (Why == Refusal::None)
      Roots.push_back(V);
    else
      note({ActionKind::CannotForward, V, &Target, Why});
  }
  return Roots;
}

void Forwarder::apply(ScopStmt &Target,
                      ArrayRef<const ForwardingAction *> Plan) {
  std::vector<Instruction *> Code;
  for (const ForwardingAction *Action : Plan) {
    note(*Action);
    if (Action->Kind == ActionKind::Speculate) {
      Code.push_back(cast<Instruction>(Action->Val));
      if (MemoryAccess *Read = Target.lookupValueReadOf(Action->Val))
        Target.removeSingleMemoryAccess(Read);
    } else if (!Action->Relation.is_null()) {
      Target.ensureValueRead(Action->Val)
          ->setNewAccessRelation(Action->Relation);
    } else if (Action->Kind == ActionKind::CopyReadOnly &&
               ModelReadOnlyScalars) {
      Target.ensureValueRead(Action->Val);
    }
  }
  append_range(Code, Target.getInstructions());
  Target.setInstructions(Code);
  Changed = true;
}

void Forwarder::forwardTrees() {
  for (ScopStmt *Target : Order.statements()) {
    if (onlyFeedsReloadedPhis(*Target))
      continue;
    ActionTable Table(*Target, Contents);
    SmallVector<Value *> Roots = chooseRoots(*Target, Table);
    if (!Roots.empty())
      apply(*Target, Table.inDependencyOrder(Roots));
  }
}

static void printActions(Scop &S, ArrayRef<ForwardingAction> Actions) {
  ModuleSlotTracker Slots(S.getFunction().getParent());
  Slots.incorporateFunction(S.getFunction());
  outs() << "Forwarding actions for region '" << S.getName()
         << "' in function '" << S.getFunction().getName() << "' {\n";
  for (const ForwardingAction &Action : Actions) {
    Action.print(outs().indent(4), Slots);
    outs() << '\n';
  }
  outs() << "}\n";
}

bool forwardScalars(Model &M) {
  bool HasScalars = any_of(M.S, [&](ScopStmt &Stmt) {
    return any_of(Stmt,
                  [&](MemoryAccess *MA) { return isWrittenScalar(M.S, MA); });
  });
  std::optional<Forwarder> Work;
  if (HasScalars) {
    Work.emplace(M);
    if (M.Steps.runs(Step::Phis) &&
        options::pollyFlag("polly-optree-analyze-known"))
      Work->reloadPhis();
    Work->forwardTrees();
    if (!options::DotDir.empty())
      drawActions(M.S, Work->Actions);
  }
  if (options::pollyFlag("polly-print-optree"))
    printActions(M.S,
                 Work ? ArrayRef(Work->Actions) : ArrayRef<ForwardingAction>());
  return Work && Work->Changed;
}

void keepDependencesOfRedirectedAccesses(Scop &S) {
  DenseSet<const ScopArrayInfo *> Involved;
  for (ScopStmt &Stmt : S)
    for (MemoryAccess *MA : Stmt)
      if (MA->hasNewAccessRelation())
        Involved.insert(MA->getLatestScopArrayInfo());
  for (ScopStmt &Stmt : S)
    for (MemoryAccess *MA : Stmt)
      if (Involved.contains(MA->getLatestScopArrayInfo()))
        MA->markAsReductionLike(MemoryAccess::RT_NONE);
}

} // namespace pollyforward
