//===- Panels.cpp - Filling the panels of a vector nest -------------------===//
//
// A fill reads only what some instance reads. It goes by vectors where its
// operands lie along the panel's lanes or rows, or along the steps.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/VectorEmitter.h"
#include "llvm/Analysis/VectorUtils.h"

namespace pollyforward {

/// Steps past the end of the innermost loop fill slots that later steps fill
/// again, or that lie beyond the last.
void VectorEmitter::forEachTurned(
    Block Source, Range Steps, const Panel &Layout,
    function_ref<void(Value *, unsigned, Value *)> Store) {
  Source.Along = Nest.Steps.back();
  Source.Valid = {StepRanges.size() > 1 ? StepRanges.back() : Steps};
  forEachStep(Source, Steps, Nest.Width, [&](Value *Number) {
    for (unsigned Index : make_first_range(Layout.Offsets))
      for (auto [Step, Rows] : enumerate(turned(Source, Index)))
        Store(plus(Number, static_cast<int64_t>(Step)), Index, Rows);
  });
}

void VectorEmitter::fillLanePanel(const Tile &Now) {
  Block Steps = firstBlock();
  Steps.Valid = {Now.Lanes};
  VectorNest::Fill How = Nest.fillOfLanes(G.M);
  if (How == VectorNest::Transposed)
    return forEachColumn(
        Now, Steps, Now.Lanes, std::nullopt, [&](Block &Column) {
          forEachTurned(
              acrossLanes(Column.At.Counters[Nest.Lane], Now.Lanes.second),
              Now.Steps, Nest.ForLanes,
              [&](Value *Step, unsigned Index, Value *Lanes) {
                Block Slot = Column;
                Slot.LaneSlots = slotsAt(Column.LaneSlots, Step, Nest.ForLanes);
                fillSlot(Slot, Index, 0, Lanes);
              });
        });
  forEachStep(Steps, Now.Steps, 1, [&](Value *Number) {
    Tile Step = Now;
    Step.LanePanel = slotsAt(Now.LanePanel, Number, Nest.ForLanes);
    forEachColumn(
        Step, Steps, Now.Lanes,
        How == VectorNest::Straight ? std::optional(Now.Lanes) : std::nullopt,
        [&](Block &Slots) {
          Block Source = Slots;
          Source.LaneSlots = nullptr;
          for (auto [Index, Offset] : Nest.ForLanes.Offsets)
            for (unsigned Vector : seq(Slots.Vectors))
              fillSlot(Slots, Index, Vector, valueOf(Source, Index, 0, Vector));
        });
  });
}

void VectorEmitter::fillRowSlot(const Tile &Now, Value *Step, unsigned Index,
                                unsigned Row, Value *V) {
  Block Slots;
  Slots.RowSlots = slotsAt(Now.RowPanel, Step, Nest.ForRows);
  fillSlot(Slots, Index, Row, V);
}

void VectorEmitter::fillWholeRows(const Tile &Now, Value *First) {
  Block Source = firstBlock();
  Source.Along = Nest.Row;
  Source.At.Counters[*Nest.Row] = First;
  Source.Vectors = divideCeil(Nest.Rows, Nest.Width);
  Source.Valid = {{First, plus(First, Nest.Rows - 1)}};
  forEachStep(Source, Now.Steps, 1, [&](Value *Step) {
    for (unsigned Index : make_first_range(Nest.ForRows.Offsets))
      for (unsigned Row = 0; Row < Nest.Rows; Row += Nest.Width)
        fillRowSlot(Now, Step, Index, Row,
                    Builder.CreateShuffleVector(
                        vectorOf(Source, Index, 0, Row / Nest.Width),
                        createSequentialMask(
                            0, std::min(Nest.Width, Nest.Rows - Row), 0)));
  });
}

void VectorEmitter::fillRowPanel(const Tile &Now, Block Rows) {
  auto OneByOne = [&] {
    Rows.Along.reset();
    forEachStep(Rows, Now.Steps, 1, [&](Value *Step) {
      for (unsigned Index : make_first_range(Nest.ForRows.Offsets))
        for (unsigned Row : seq(Nest.Rows))
          fillRowSlot(Now, Step, Index, Row, valueOf(Rows, Index, Row, 0));
    });
  };
  // Only the narrow tiles of a team fill it often enough to repay the code.
  switch (G.Worker.Loop ? Nest.fillOfRows(G.M) : VectorNest::Gathered) {
  case VectorNest::Straight:
    // Rows past the end must repeat the last, which a vector would not.
    return G.emitBranch(
        Builder.CreateICmpEQ(Rows.Rows.back(),
                             plus(Rows.Rows.front(), Nest.Rows - 1)),
        [&] { fillWholeRows(Now, Rows.Rows.front()); }, OneByOne);
  case VectorNest::Transposed:
    return forEachTurned(Rows, Now.Steps, Nest.ForRows,
                         [&](Value *Step, unsigned Index, Value *V) {
                           fillRowSlot(Now, Step, Index, 0, V);
                         });
  case VectorNest::Gathered:
    return OneByOne();
  }
}

/// In place. An odd step at the end is paired with zero. A slot that was not
/// filled is not used either.
void VectorEmitter::pairUp(Value *Slots, const Panel &Layout, Range Steps) {
  Value *Last = plus(stepsIn(Steps), -1);
  Type *Ty = FixedVectorType::get(Builder.getInt32Ty(), Layout.StepBytes / 4);
  Align Known =
      commonAlignment(Align(Machine::CacheLineBytes), Layout.StepBytes);
  emitPlain({number(0), Last}, number(2), [&](Value *Even) {
    auto Load = [&](Value *Step) {
      return Builder.CreateAlignedLoad(Ty, slotsAt(Slots, Step, Layout), Known);
    };
    Value *Low = Builder.CreateAnd(Load(Even), UINT16_MAX);
    Value *High = Builder.CreateShl(Load(min(plus(Even, 1), Last)), 16);
    Value *Both = Builder.CreateOr(Low, High);
    Both = Builder.CreateSelect(Builder.CreateICmpEQ(Even, Last), Low, Both);
    Builder.CreateAlignedStore(
        Both, slotsAt(Slots, Builder.CreateLShr(Even, 1), Layout), Known);
  });
}

} // namespace pollyforward
