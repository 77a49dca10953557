//===- ReadVectors.cpp - Reading a plan's vector nests --------------------===//

#include "polly-ext/Model/Environment.h"
#include "polly-ext/Plan/Text.h"
#include "polly-ext/Vectors/VectorNest.h"

namespace pollyforward {

/// Bounds on the code and on the panels that a text may ask for.
constexpr int64_t MaxWidth = 64, MaxSide = 16, MaxDepth = 4096, MaxAcross = 64;

void PlanReader::readPanels(const Item &Entry, VectorNest &Nest) {
  Nest.Turned = File.flag(Entry, "turned", false);
  if (Nest.Turned && (Nest.Row || Nest.Steps.size() > 1))
    File.fail(Entry,
              "only a nest of lanes and one loop of steps can be turned");
  for (const Item &Each : File.list(Entry, "panels")) {
    if (M.Env->Heap.refused() && !Nest.Turned)
      File.fail(Each, "a panel needs the heap, which this code may not use");
    Nest.Packed.set(
        File.number(Each, 0, static_cast<int64_t>(Nest.Packed.size()) - 1));
  }
  Nest.layOutPanels();
  Nest.Paired = File.flag(Entry, "pairs", false);
  if (Nest.Paired && !Nest.mayPair())
    File.fail(Entry, "steps go in pairs only in a 32-bit sum of products of "
                     "16 bits, with both factors in panels");
}

void PlanReader::readVectors(LoopTree &Tree) {
  for (const Item &Entry : File.list(File.root(), "vectors")) {
    File.allowKeys(Entry, {"loop", "width", "rows", "vectors", "depth",
                           "across", "few-rows", "panels", "pairs", "turned"});
    TreeNode *Top = loop(Entry, File.word(File.entry(Entry, "loop")), Tree);
    if (!Top)
      return;
    std::optional<VectorNest> Nest;
    if (Tree.Regular && !vectorNestAround(*Top->Statements.front()))
      Nest = VectorNest::at(*Top, M);
    if (!Nest)
      return File.fail(Entry,
                       "the loop is not the outermost of a nest of rows, "
                       "lanes and steps around one update in place");
    Nest->Width = File.number(File.entry(Entry, "width"), 2, MaxWidth);
    if (!isPowerOf2_32(Nest->Width))
      File.fail(Entry, "a vector has a power of two as its width");
    Nest->Rows = File.number(Entry, "rows", 1, Nest->Row ? MaxSide : 1, 1);
    Nest->Vectors = File.number(Entry, "vectors", 1, MaxSide, 1);
    Nest->Depth = File.number(File.entry(Entry, "depth"), 1, MaxDepth);
    Nest->Across = File.number(Entry, "across", 1, MaxAcross, 1);
    Nest->FewRows = File.number(Entry, "few-rows", 0, MaxSide, 0);
    readPanels(Entry, *Nest);
    Lines[Top] = Entry.Line;
    M.Log.record(ForwardingAction::onLoop(
        ActionKind::Vectorize,
        Top->Statements.front()->Loops[Nest->Lane]->origin()));
    Top->Vectors = std::make_shared<VectorNest>(std::move(*Nest));
  }
}

} // namespace pollyforward
