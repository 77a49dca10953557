//===- VectorEmitter.h - Emitting a vector nest -----------------*- C++ -*-===//

#ifndef POLLY_EXT_CODEGEN_VECTOREMITTER_H
#define POLLY_EXT_CODEGEN_VECTOREMITTER_H

#include "polly-ext/CodeGen/VectorBlocks.h"

namespace pollyforward {

class VectorEmitter : BlockEmitter {
public:
  VectorEmitter(const LoopEmitter &Outer, const TreeNode &Top,
                const Position &Outside)
      : BlockEmitter(Outer, Top, Outside),
        LaneLoop(*Statement.Loops[Nest.Lane]) {}

  void emit();

private:
  /// A tile, and the panels for it.
  struct Tile {
    Range Lanes, Steps;
    Value *LanePanel = nullptr, *GroupBytes = nullptr, *RowPanel = nullptr;
  };

  // VectorNests.cpp
  void emitFewRows(Range Rows);
  void emitOwnTiles(Range Rows, Range Lanes);
  /// A block of rows begins every \p Stride rows.
  void emitTiles(Range Rows, Value *Stride, Range Lanes);
  void emitRows(const Tile &Now, Value *First, Value *Last);
  /// Visits the vectors that meet \p Some lanes of the tile: whole blocks of
  /// them within \p All, if given, and the others one by one.
  void forEachColumn(const Tile &Now, const Block &Rows, Range Some,
                     std::optional<Range> All,
                     function_ref<void(Block &)> Visit);
  void forEachTile(Range Whole, Value *Size, function_ref<void(Range)> Body);

  Range lanesOf(Value *Row);

  // Panels.cpp
  void fillLanePanel(const Tile &Now);
  void fillRowPanel(const Tile &Now, Block Rows);
  void fillRowSlot(const Tile &Now, Value *Step, unsigned Index, unsigned Row,
                   Value *V);
  void fillWholeRows(const Tile &Now, Value *First);
  /// Loads the terms of \p Layout along the steps, a vector for each of the \p
  /// Source rows. \p Store gets one for each step, with a lane for each row.
  void
  forEachTurned(Block Source, Range Steps, const Panel &Layout,
                function_ref<void(Value *Step, unsigned Index, Value *)> Store);
  void pairUp(Value *Slots, const Panel &Layout, Range Steps);

  Range hull(Range A, Range B) {
    return {min(A.first, B.first), max(A.second, B.second)};
  }
  bool isTriangular() const { return !Nest.hasPlainLanes(LaneLoop); }
  Block firstBlock() const {
    Block B;
    B.At = Start;
    B.Along = Nest.Lane;
    return B;
  }

  const TreeNode &LaneLoop;
};

} // namespace pollyforward

#endif
