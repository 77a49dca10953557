//===- Dot.cpp - Operand trees for Graphviz -------------------------------===//

#include "polly-ext/Forward/Forward.h"
#include "polly-ext/Report/Json.h"
#include "polly-ext/Support/Options.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/GraphWriter.h"

namespace pollyforward {

static StringRef colourOf(const ForwardingAction &Action) {
  if (Action.refused())
    return "lightcoral";
  if (Action.Kind == ActionKind::Speculate)
    return "khaki";
  if (Action.Kind == ActionKind::ForwardLoad)
    return "palegreen";
  return Action.Relation.is_null() ? "gray90" : "lightblue";
}

static std::string labelOf(const ForwardingAction &Action,
                           ModuleSlotTracker &Slots) {
  std::string Label = sourceName(Action.Val);
  raw_string_ostream OS(Label);
  if (Label.empty())
    Action.Val->printAsOperand(OS, false, Slots);
  if (auto *Inst = dyn_cast<Instruction>(Action.Val))
    OS << " = " << Inst->getOpcodeName();
  OS << '\n' << (Action.refused() ? nameOf(Action.Why) : nameOf(Action.Kind));
  return DOT::EscapeString(Label);
}

void drawActions(Scop &S, ArrayRef<ForwardingAction> Actions) {
  Function &F = S.getFunction();
  ModuleSlotTracker Slots(F.getParent());
  Slots.incorporateFunction(F);
  MapVector<ScopStmt *, MapVector<Value *, const ForwardingAction *>> Trees;
  for (const ForwardingAction &Action : Actions)
    Trees[Action.Target][Action.Val] = &Action;

  auto Write = [&](raw_ostream &OS) {
    OS << "digraph {\n  node [shape=box, style=filled];\n";
    for (auto [Number, Tree] : enumerate(Trees)) {
      OS << formatv("  subgraph cluster{0} {{\n    label=\"{1}\";\n", Number,
                    DOT::EscapeString(Tree.first->getBaseName()));
      for (const auto &[V, Action] : Tree.second) {
        OS << formatv("    n{0} [label=\"{1}\", fillcolor={2}];\n",
                      Action - Actions.data(), labelOf(*Action, Slots),
                      colourOf(*Action));
        for (Value *Operand : Action->Dependencies)
          OS << formatv("    n{0} -> n{1};\n",
                        Tree.second.lookup(Operand) - Actions.data(),
                        Action - Actions.data());
      }
      OS << "  }\n";
    }
    OS << "}\n";
  };
  writeOutputFile(*F.getParent(), options::DotDir,
                  formatv("{0}.{1}", F.getName(), S.getID()).str(), "dot",
                  Write);
}

} // namespace pollyforward
