//===- Panels.cpp - Filling the panels of a vector nest -------------------===//
//
// A fill reads only what some instance reads. It goes by vectors where its
// operands lie along the panel's lanes or rows, or along the steps.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/VectorEmitter.h"
#include "llvm/Analysis/VectorUtils.h"

namespace pollyforward {

/// Transposes each of the squares that lie side by side in \p Rows, by swapping
/// the two off-diagonal quarters of squares of each size.
static void transpose(IRBuilderBase &Builder, MutableArrayRef<Value *> Rows,
                      int Width) {
  int Size = static_cast<int>(Rows.size());
  for (int Half = Size / 2; Half; Half /= 2) {
    SmallVector<int> Upper, Lower;
    for (int Lane : seq(Width)) {
      Upper.push_back(Lane & Half ? Width + Lane - Half : Lane);
      Lower.push_back(Upper.back() + Half);
    }
    for (int Row : seq(Size))
      if (!(Row & Half)) {
        Value *A = Rows[Row], *B = Rows[Row + Half];
        Rows[Row] = Builder.CreateShuffleVector(A, B, Upper);
        Rows[Row + Half] = Builder.CreateShuffleVector(A, B, Lower);
      }
  }
}

static Value *someLanes(IRBuilderBase &Builder, Value *V, unsigned First,
                        unsigned Count) {
  return Builder.CreateShuffleVector(V, createSequentialMask(First, Count, 0));
}

/// Steps past the end of the innermost loop fill slots that later steps fill
/// again, or that lie beyond the last.
void VectorEmitter::forEachTurned(
    Block Source, Range Steps, const Panel &Layout,
    function_ref<void(Value *, unsigned, Value *)> Store) {
  unsigned Rows = Source.Rows.size();
  unsigned Side = std::min(bit_ceil(Rows), Nest.Width);
  Source.Along = Nest.Steps.back();
  Source.Valid = {StepRanges.size() > 1 ? StepRanges.back() : Steps};
  forEachStep(Source, Steps, Nest.Width, [&](Value *Number) {
    for (unsigned Index : make_first_range(Layout.Offsets)) {
      auto Loaded =
          map_to_vector(seq<unsigned>(alignTo(Rows, Side)), [&](unsigned Row) {
            return vectorOf(Source, Index, std::min(Row, Rows - 1), 0);
          });
      for (unsigned First = 0; First < Rows; First += Side)
        transpose(Builder, MutableArrayRef(Loaded).slice(First, Side),
                  static_cast<int>(Nest.Width));
      for (unsigned Step : seq(Nest.Width)) {
        SmallVector<Value *> Parts;
        for (unsigned First = 0; First < Rows; First += Side)
          Parts.push_back(someLanes(Builder, Loaded[First + (Step % Side)],
                                    Step / Side * Side,
                                    std::min(Side, Rows - First)));
        Store(plus(Number, Step), Index,
              Parts.size() > 1 ? concatenateVectors(Builder, Parts) : Parts[0]);
      }
    }
  });
}

void VectorEmitter::fillLanePanel(const Tile &Now) {
  Block Steps = firstBlock();
  Steps.Valid = {Now.Lanes};
  VectorNest::Fill How = Nest.fillOfLanes(G.M);
  if (How == VectorNest::Transposed)
    return forEachColumn(
        Now, Steps, Now.Lanes, std::nullopt, [&](Block &Column) {
          Block Source = firstBlock();
          Source.Down = Nest.Lane;
          Source.Rows = map_to_vector(seq(Nest.Width), [&](unsigned Lane) {
            return min(plus(Column.At.Counters[Nest.Lane], Lane),
                       Now.Lanes.second);
          });
          forEachTurned(Source, Now.Steps, Nest.ForLanes,
                        [&](Value *Step, unsigned Index, Value *Lanes) {
                          Block Slot = Column;
                          Slot.LaneSlots =
                              slotsAt(Column.LaneSlots, Step, Nest.ForLanes);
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

void VectorEmitter::fillWholeRows(const Tile &Now, Value *First) {
  Block Source = firstBlock();
  Source.Along = Nest.Row;
  Source.At.Counters[*Nest.Row] = First;
  Source.Vectors = divideCeil(Nest.Rows, Nest.Width);
  Source.Valid = {{First, plus(First, Nest.Rows - 1)}};
  forEachStep(Source, Now.Steps, 1, [&](Value *Step) {
    Block Slots;
    Slots.RowSlots = slotsAt(Now.RowPanel, Step, Nest.ForRows);
    for (unsigned Index : make_first_range(Nest.ForRows.Offsets))
      for (unsigned Row = 0; Row < Nest.Rows; Row += Nest.Width)
        fillSlot(Slots, Index, Row,
                 someLanes(Builder,
                           vectorOf(Source, Index, 0, Row / Nest.Width), 0,
                           std::min(Nest.Width, Nest.Rows - Row)));
  });
}

void VectorEmitter::fillRowPanel(const Tile &Now, Block Rows) {
  auto Fill = [&](Value *Step, unsigned Index, unsigned Row, Value *V) {
    Block Slots;
    Slots.RowSlots = slotsAt(Now.RowPanel, Step, Nest.ForRows);
    fillSlot(Slots, Index, Row, V);
  };
  auto OneByOne = [&] {
    Rows.Along.reset();
    forEachStep(Rows, Now.Steps, 1, [&](Value *Step) {
      for (unsigned Index : make_first_range(Nest.ForRows.Offsets))
        for (unsigned Row : seq(Nest.Rows))
          Fill(Step, Index, Row, valueOf(Rows, Index, Row, 0));
    });
  };
  switch (Nest.fillOfRows(G.M)) {
  case VectorNest::Straight:
    // Rows past the end must repeat the last, which a vector would not.
    return G.emitBranch(
        Builder.CreateICmpEQ(Rows.Rows.back(),
                             plus(Rows.Rows.front(), Nest.Rows - 1)),
        [&] { fillWholeRows(Now, Rows.Rows.front()); }, OneByOne);
  case VectorNest::Transposed:
    return forEachTurned(Rows, Now.Steps, Nest.ForRows,
                         [&](Value *Step, unsigned Index, Value *V) {
                           Fill(Step, Index, 0, V);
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
