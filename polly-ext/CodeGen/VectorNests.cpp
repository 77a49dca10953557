//===- VectorNests.cpp - Emitting the tiles of a vector nest --------------===//
//
//   for each tile of lanes, and then of steps: fill the lanes' panel
//     for each block of rows: fill the rows' panel
//       for each block of vectors: take it through the tile's steps
//
// Where a block of vectors is not whole in every row, they go one by one, under
// masks.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/PanelSpace.h"
#include "polly-ext/CodeGen/VectorEmitter.h"
#include "polly-ext/Plan/Team.h"

namespace pollyforward {

LoopEmitter::Range VectorEmitter::lanesOf(Value *Row) {
  Position At = Start;
  if (Nest.Row)
    At.Counters[*Nest.Row] = Row;
  G.bind(At, Lane(At.Loops.size()));
  return boundsOf(LaneLoop);
}

void VectorEmitter::forEachTile(Range Whole, Value *Size,
                                function_ref<void(Range)> Body) {
  emitPlain(Whole, Size, [&](Value *First) {
    Body({First, min(runFrom(First, Size).second, Whole.second)});
  });
}

void VectorEmitter::forEachColumn(const Tile &Now, const Block &Rows,
                                  Range Some, std::optional<Range> All,
                                  function_ref<void(Block &)> Visit) {
  Value *Width = number(Nest.Width);
  Value *Span = number(int64_t{Nest.Vectors} * Nest.Width);
  auto Count = [&](Value *From, Value *To, Value *Unit) {
    return Builder.CreateUDiv(Builder.CreateNSWSub(To, From), Unit);
  };
  Value *Origin = Now.Lanes.first;
  Range Groups(Count(Origin, Some.first, Span),
               Count(Origin, Some.second, Span));
  emitPlain(Groups, number(1), [&](Value *Group) {
    Value *First =
        Builder.CreateNSWAdd(Origin, Builder.CreateNSWMul(Group, Span));
    Value *Last = plus(Builder.CreateNSWAdd(First, Span), -1);
    Block B = Rows;
    if (Now.LanePanel)
      B.LaneSlots = Builder.CreatePtrAdd(
          Now.LanePanel, Builder.CreateNSWMul(Group, Now.GroupBytes));
    auto OneByOne = [&] {
      Range Met = common({First, Last}, Some);
      emitPlain(
          {Count(First, Met.first, Width), Count(First, Met.second, Width)},
          number(1), [&](Value *Column) {
            Block Single = B;
            Single.Column = Column;
            Single.At.Counters[Nest.Lane] = Builder.CreateNSWAdd(
                First, Builder.CreateNSWMul(Column, Width));
            Visit(Single);
          });
    };
    if (!All)
      return OneByOne();
    G.emitBranch(
        Builder.CreateAnd(isFilled({All->first, First}),
                          isFilled({Last, All->second})),
        [&] {
          Block Whole = B;
          Whole.Vectors = Nest.Vectors;
          Whole.Valid.clear();
          Whole.At.Counters[Nest.Lane] = First;
          Visit(Whole);
        },
        OneByOne);
  });
}

void VectorEmitter::emitRows(const Tile &Now, Value *First, Value *Last) {
  Block B = firstBlock();
  B.Down = Nest.Row;
  B.Rows = {First};
  for (unsigned Row : seq(1U, Nest.Rows))
    B.Rows.push_back(min(plus(First, Row), Last));
  B.Valid = {Now.Lanes};
  Range Some = Now.Lanes, All = Now.Lanes;
  Value *Meets = Builder.getTrue();
  if (isTriangular()) {
    for (Value *Row : B.Rows)
      B.Valid.push_back(lanesOf(Row));
    // The bounds are linear in the row.
    Some = common(hull(B.Valid[1], B.Valid.back()), Now.Lanes);
    All = common(common(B.Valid[1], B.Valid.back()), Now.Lanes);
    Meets = isFilled(Some);
  }
  G.emitBranch(Meets, [&] {
    if (Nest.ForRows.StepBytes)
      fillRowPanel(Now, B);
    if (Nest.Paired)
      pairUp(Now.RowPanel, Nest.ForRows, Now.Steps);
    B.RowSlots = Now.RowPanel;
    forEachColumn(Now, B, Some, All,
                  [&](Block &Each) { emitBlock(Each, Now.Steps); });
  });
}

void VectorEmitter::emitTiles(Range Rows, Value *Stride, Range Lanes) {
  Value *Span = number(int64_t{Nest.Vectors} * Nest.Width);
  if (Nest.Turned)
    return emitPlain(Lanes, Span, [&](Value *First) {
      Block B = firstBlock();
      B.At.Counters[Nest.Lane] = First;
      B.Vectors = Nest.Vectors;
      B.Valid = {Lanes};
      emitBlock(B, StepRanges.front());
    });
  PanelSpace Space(G, Top);
  Tile Now;
  if (Nest.hasPanels()) {
    Now.RowPanel = G.ownCopy(G.Panels);
    Now.LanePanel = Builder.CreatePtrAdd(Now.RowPanel, Space.RowBytes);
    Now.GroupBytes = Space.GroupBytes;
  }
  forEachTile(
      Lanes, Builder.CreateNSWMul(Space.Groups, Span), [&](Range Across) {
        forEachTile(StepRanges.front(), Space.Steps, [&](Range Steps) {
          Now.Lanes = Across;
          Now.Steps = Steps;
          if (Nest.ForLanes.StepBytes)
            fillLanePanel(Now);
          if (Nest.Paired)
            emitPlain({number(0),
                       Builder.CreateUDiv(plus(countOf(Across), -1), Span)},
                      number(1), [&](Value *Group) {
                        pairUp(Builder.CreatePtrAdd(
                                   Now.LanePanel,
                                   Builder.CreateNSWMul(Group, Now.GroupBytes)),
                               Nest.ForLanes, Steps);
                      });
          emitPlain(Rows, Stride,
                    [&](Value *First) { emitRows(Now, First, Rows.second); });
        });
      });
}

void VectorEmitter::emitFewRows(Range Rows) {
  forEachTile(
      StepRanges.front(), number(VectorNest::FewSteps), [&](Range Steps) {
        emitPlain(Rows, number(1), [&](Value *Row) {
          Block B = firstBlock();
          B.Down = Nest.Row;
          B.Rows = {Row};
          B.Valid = {lanesOf(Row)};
          emitPlain(B.Valid.front(), number(Nest.Width), [&](Value *First) {
            B.At.Counters[Nest.Lane] = First;
            emitBlock(B, Steps);
          });
        });
      });
}

/// A share takes rows, as the loops before and after are likely to, unless they
/// are too few to repay filling the lanes' panel in each.
void VectorEmitter::emitOwnTiles(Range Rows, Range Lanes) {
  constexpr int64_t ManyRows = 128;
  Value *Enough = min(countOf(Lanes),
                      Builder.CreateNSWMul(G.Worker.Shares, number(ManyRows)));
  Value *ByRows = Builder.CreateOr(Builder.CreateICmpSGE(countOf(Rows), Enough),
                                   isTriangular());
  auto Choose = [&](Range WithRows, Range WithLanes) {
    return Range(
        Builder.CreateSelect(ByRows, WithRows.first, WithLanes.first),
        Builder.CreateSelect(ByRows, WithRows.second, WithLanes.second));
  };
  Lanes = Choose(Lanes, partOf(Lanes, int64_t{Nest.Width} *
                                          (Nest.Turned ? Nest.Vectors : 1)));
  Value *Height = number(Nest.Rows), *Stride = Height;
  if (isTriangular() || Top.Threads->Parts > 1) {
    Rows = Choose({firstRun(Rows.first, Height), Rows.second}, Rows);
    Stride = Builder.CreateSelect(
        ByRows, Builder.CreateNSWMul(G.Worker.Shares, Height), Height);
  } else {
    Rows = Choose(partOf(Rows, Nest.Rows), Rows);
  }
  G.emitBranch(Builder.CreateAnd(isFilled(Rows), isFilled(Lanes)),
               [&] { emitTiles(Rows, Stride, Lanes); });
}

void VectorEmitter::emit() {
  Range Rows = Nest.Row ? boundsOf(Top) : Range(number(0), number(0));
  Range Lanes = lanesOf(Rows.first);
  if (isTriangular())
    Lanes = hull(Lanes, lanesOf(Rows.second));
  Value *Runs = Builder.CreateLogicalAnd(isFilled(Rows), isFilled(Lanes));
  for (Range Steps : StepRanges)
    Runs = Builder.CreateLogicalAnd(Runs, isFilled(Steps));
  auto Tiles = [&] { emitTiles(Rows, number(Nest.Rows), Lanes); };
  G.emitBranch(Runs, [&] {
    if (G.Worker.Loop == &Top && Top.Threads->Divided.empty())
      return emitOwnTiles(Rows, Lanes);
    if (!Nest.FewRows)
      return Tiles();
    G.emitBranch(
        Builder.CreateICmpSLE(countOf(Rows), number(Nest.FewRows)),
        [&] { emitFewRows(Rows); }, Tiles);
  });
}

void LoopEmitter::emitVectors(const TreeNode &Top, const Position &At) {
  VectorEmitter(*this, Top, At).emit();
  for (const TreeNode *Loop :
       drop_begin(Top.Statements.front()->Loops, Top.depth()))
    G.IDToValue.erase(Loop->Iterator.get());
}

} // namespace pollyforward
