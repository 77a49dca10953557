//===- Squares.cpp - Turning squares of vectors in registers --------------===//
//
// Vectors are loaded along the steps and transposed. Rows past
// the end repeat the last, so every element that is read is some instance's.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/VectorBlocks.h"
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

SmallVector<Value *, 16> BlockEmitter::turned(Block &Source, unsigned Index) {
  unsigned Rows = Source.Rows.size();
  unsigned Side = std::min(bit_ceil(Rows), Nest.Width);
  auto Loaded =
      map_to_vector(seq<unsigned>(alignTo(Rows, Side)), [&](unsigned Row) {
        return vectorOf(Source, Index, std::min(Row, Rows - 1), 0);
      });
  for (unsigned First = 0; First < Rows; First += Side)
    transpose(Builder, MutableArrayRef(Loaded).slice(First, Side),
              static_cast<int>(Nest.Width));
  return map_to_vector<16>(seq(Nest.Width), [&](unsigned Step) {
    SmallVector<Value *> Parts;
    for (unsigned First = 0; First < Rows; First += Side)
      Parts.push_back(Builder.CreateShuffleVector(
          Loaded[First + (Step % Side)],
          createSequentialMask(Step / Side * Side, std::min(Side, Rows - First),
                               0)));
    return Parts.size() > 1 ? concatenateVectors(Builder, Parts) : Parts[0];
  });
}

BlockEmitter::Block BlockEmitter::acrossLanes(Value *First, Value *Last) {
  Block B;
  B.At = Start;
  B.Down = Nest.Lane;
  B.Rows = map_to_vector(seq(Nest.Width), [&](unsigned Lane) {
    return min(plus(First, Lane), Last);
  });
  return B;
}

/// The steps after the last whole square gather their lanes.
void BlockEmitter::forEachTurnedStep(Block &B, Range Steps,
                                     function_ref<void(Value *)> Body) {
  unsigned Level = Nest.Steps.front();
  auto Sources = map_to_vector<2>(seq(B.Vectors), [&](unsigned Vector) {
    return acrossLanes(firstLane(B, Vector), B.Valid.front().second);
  });
  auto TakeSquare = [&](Value *First) {
    SmallVector<decltype(B.Known), 16> Known(Nest.Width);
    for (auto [Vector, Each] : enumerate(Sources)) {
      Block Source = Each;
      Source.Along = Level;
      Source.At.Counters[Level] = First;
      // The hardware loses track of rows that lie a power of two apart.
      Source.Prefetches = true;
      for (unsigned Index : make_first_range(Nest.ForLanes.Offsets))
        for (auto [OfStep, Lanes] : zip(Known, turned(Source, Index)))
          OfStep[{Index, 0, Vector}] = Lanes;
    }
    for (unsigned Step : seq(Nest.Width)) {
      B.At.Counters[Level] = plus(First, Step);
      B.Known = Known[Step];
      Body(nullptr);
    }
  };
  Value *Rest = Builder.CreateNSWAdd(
      Steps.first, Builder.CreateAnd(countOf(Steps), -int64_t{Nest.Width}));
  Range Whole(Steps.first, plus(Rest, -1)), Left(Rest, Steps.second);
  G.emitBranch(isFilled(Whole),
               [&] { emitPlain(Whole, number(Nest.Width), TakeSquare); });
  G.emitBranch(isFilled(Left), [&] { forEachStep(B, Left, 1, Body); });
}

} // namespace pollyforward
