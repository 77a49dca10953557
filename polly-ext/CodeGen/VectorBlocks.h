//===- VectorBlocks.h - Emitting a block of a vector nest -------*- C++ -*-===//
//
// Lanes past the end of a loop compute on zeros or on copies, and no access
// touches their elements. Rows past the end repeat the last one: they load what
// it loads before anything is stored, and then store what it stores.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_CODEGEN_VECTORBLOCKS_H
#define POLLY_EXT_CODEGEN_VECTORBLOCKS_H

#include "polly-ext/CodeGen/LoopEmitter.h"
#include "polly-ext/Vectors/VectorNest.h"

namespace pollyforward {

class BlockEmitter : protected LoopEmitter {
protected:
  BlockEmitter(const LoopEmitter &Outer, const TreeNode &Top,
               const Position &Outside);

  /// Instances that are computed together.
  struct Block {
    /// For the first of them.
    Position At;
    /// The loop that the rows follow, and its counter in each.
    std::optional<unsigned> Down;
    SmallVector<Value *, 8> Rows{nullptr};
    /// The loop that the lanes follow.
    std::optional<unsigned> Along;
    unsigned Vectors = 1;
    /// The counters that exist in that loop: for any row, and then for each if
    /// they differ. Empty if those of all lanes do.
    SmallVector<Range, 1> Valid;
    /// The slots of this step in the panels; null to read the arrays.
    Value *LaneSlots = nullptr, *RowSlots = nullptr;
    /// Whether its loads also ask for what lies further along.
    bool Prefetches = false;
    /// Which of the vectors in a lane slot is the first.
    Value *Column = nullptr;
    /// By term, row and vector.
    DenseMap<std::tuple<unsigned, unsigned, unsigned>, Value *> Known;
  };

  /// A vector, unless the lanes share it.
  Value *valueOf(Block &B, unsigned Index, unsigned Row, unsigned Vector);
  Value *vectorOf(Block &B, unsigned Index, unsigned Row, unsigned Vector);
  /// Puts \p V where a block at \p B will find the term.
  void fillSlot(const Block &B, unsigned Index, unsigned Place, Value *V);

  /// Calls \p Body in each of the steps whose outermost counter is in \p Tile,
  /// with their number so far. The innermost loop goes \p Stride at a time.
  void forEachStep(Block &B, Range Tile, unsigned Stride,
                   function_ref<void(Value *)> Body);
  /// A term of \p Source, whose lanes follow the steps, the other way round: a
  /// vector for each of those steps, with a lane for each row.
  SmallVector<Value *, 16> turned(Block &Source, unsigned Index);
  /// A block for that, with a row for each of a vector's lanes from \p First
  /// on. Those past \p Last repeat it.
  Block acrossLanes(Value *First, Value *Last);
  /// Takes the accumulators of \p B through those steps.
  void emitBlock(Block B, Range Tile);

  Value *number(int64_t N) { return Builder.getInt64(N); }
  Value *stepsIn(Range Tile);
  Value *slotsAt(Value *First, Value *Step, const Panel &Layout);
  /// A loop that LLVM is to leave as it is. It runs at least once.
  void emitPlain(Range Iterations, Value *Step, function_ref<void(Value *)>);

  const TreeNode &Top, &Statement;
  const VectorNest &Nest;
  /// In the first iteration of each loop, but for that of the lanes.
  Position Start;
  /// Of the loops over steps.
  SmallVector<Range, 3> StepRanges;

private:
  void forEachTurnedStep(Block &B, Range Steps,
                         function_ref<void(Value *)> Body);
  void bind(const Block &B, unsigned Row, Value *Lane);
  Value *firstLane(const Block &B, unsigned Vector);
  std::optional<Range> validLanes(const Block &B, bool ByRow, unsigned Row);
  Value *maskOf(const Block &B, Range Valid, unsigned Vector);
  /// One vector of an access: loads it, or stores \p Stored.
  Value *transfer(const Block &B, unsigned Access, bool ByRow, unsigned Row,
                  unsigned Vector, Value *Stored = nullptr);
  Value *scalarOf(const Block &B, const FoldTerm &T, unsigned Row, Value *Lane);
  Value *leafOf(const Block &B, const FoldTerm &T, unsigned Row,
                unsigned Vector);
  Value *productsOfPairs(Block &B, unsigned Row, unsigned Vector);
  Value *apply(Instruction &Source, ArrayRef<Value *> Operands, Type *Ty);
  std::pair<Value *, Align> slotOf(const Block &B, unsigned Index,
                                   unsigned Place);
  Type *vectorType(Type *Element) const {
    return FixedVectorType::get(Element, Nest.Width);
  }
};

} // namespace pollyforward

#endif
