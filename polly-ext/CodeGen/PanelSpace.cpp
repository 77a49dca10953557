//===- PanelSpace.cpp - The tiles of a vector nest, at run time -----------===//

#include "polly-ext/CodeGen/PanelSpace.h"
#include "polly-ext/Vectors/VectorNest.h"

namespace pollyforward {

PanelSpace::PanelSpace(Generator &G, const TreeNode &Top) {
  const VectorNest &Nest = *Top.Vectors;
  IRBuilderBase &Builder = G.Builder;
  auto Number = [&](int64_t N) { return Builder.getInt64(N); };
  // Every value is from 1 to 2^31, so that no product wraps around.
  auto Clamp = [&](Value *V, Value *Most = nullptr) {
    return Builder.CreateBinaryIntrinsic(
        Intrinsic::smax, Number(1),
        Builder.CreateBinaryIntrinsic(Intrinsic::smin, V,
                                      Most ? Most : Number(int64_t{1} << 31)));
  };
  auto Times = [&](Value *A, Value *B) {
    return Clamp(Builder.CreateMul(A, B));
  };
  auto Cover = [&](Value *Whole, Value *Part) {
    return Builder.CreateUDiv(
        Builder.CreateAdd(Whole, Builder.CreateSub(Part, Number(1))), Part);
  };
  auto Likely = [&](unsigned Level) {
    return G.likelyTrips(Nest.Counts[Level].get());
  };

  Value *Inner = Number(1);
  for (unsigned Level : drop_begin(Nest.Steps)) {
    const TreeNode &Loop = *Top.Statements.front()->Loops[Level];
    Value *Trips = Builder.CreateAdd(
        Builder.CreateSub(G.evaluate(Loop.Upper), G.evaluate(Loop.Lower)),
        Number(!Loop.Exclusive));
    Inner = Times(Inner, Clamp(Builder.CreateFreeze(Trips)));
  }
  Value *Outer = Likely(Nest.Steps.front());
  Value *Most = Clamp(Builder.CreateUDiv(Number(Nest.Depth), Inner));
  Steps = Cover(Outer, Cover(Outer, Most));
  Value *All = Times(Steps, Inner);
  // Each thread of a team fills a panel, whose new pages cost about a cycle a
  // byte. So a small nest takes fewer blocks side by side: one for so many
  // instances.
  constexpr int64_t InstancesForBlock = 1 << 26;
  Value *Across = Number(Nest.Across);
  if (Nest.Row && Nest.hasPanels() && Top.Threads) {
    Value *Work =
        Times(Times(Likely(*Nest.Row), Likely(Nest.Lane)), Times(Outer, Inner));
    Across = Clamp(Cover(Work, Number(InstancesForBlock)), Across);
  }
  // A shallow tile is so much the wider.
  Groups = Clamp(
      Builder.CreateUDiv(Builder.CreateMul(Across, Number(Nest.Depth)), All),
      Cover(Likely(Nest.Lane), Number(int64_t{Nest.Vectors} * Nest.Width)));
  auto Lines = [&](Value *Count, const Panel &Layout) -> Value * {
    constexpr int64_t Line = Machine::CacheLineBytes;
    if (!Layout.StepBytes)
      return Number(0);
    return Builder.CreateAnd(
        Builder.CreateAdd(Times(Count, Number(Layout.StepBytes)),
                          Number(Line - 1)),
        -Line);
  };
  // A transposing fill writes a vector's worth of steps at a time.
  Value *Slots = Clamp(Builder.CreateAdd(All, Number(Nest.Width)));
  RowBytes = Lines(Slots, Nest.ForRows);
  GroupBytes = Lines(Slots, Nest.ForLanes);
  Bytes = Builder.CreateAdd(RowBytes, Builder.CreateMul(Groups, GroupBytes));
}

static bool hasPanels(const TreeNode *Loop) {
  return Loop->Vectors && Loop->Vectors->hasPanels();
}

bool PanelSpace::isNeeded(const LoopTree &Tree) {
  return any_of(Tree.AllLoops, hasPanels);
}

Value *PanelSpace::bytesFor(Generator &G) {
  Value *Most = G.Builder.getInt64(0);
  for (const TreeNode *Loop : make_filter_range(G.Tree.AllLoops, hasPanels))
    Most = G.Builder.CreateBinaryIntrinsic(Intrinsic::umax, Most,
                                           PanelSpace(G, *Loop).Bytes);
  return G.Builder.CreateBinaryIntrinsic(Intrinsic::umin, Most,
                                         G.Builder.getInt64(int64_t{1} << 31));
}

} // namespace pollyforward
