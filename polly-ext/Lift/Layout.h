//===- Layout.h - Addresses as arrays and subscripts ------------*- C++ -*-===//
//
// Any way of writing an address as a sum of subscripts times strides is right.
// Dependences on the subscripts are right too if no two of them give one
// address, which is tested on entry for the arrays that are written. An array
// that is only read has no dependences, and needs no subscripts at all.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_LIFT_LAYOUT_H
#define POLLY_EXT_LIFT_LAYOUT_H

#include "polly-ext/Lift/Reading.h"

namespace pollyforward {

/// Blocks that run one after the other. Where subscripts are clamped, mirrored
/// or wrapped they are built twice: for the interior and for the border.
struct Stretch {
  SmallVector<BasicBlock *, 2> Blocks;
  std::optional<Test> Interior;
};

/// A load or a store of the new nest.
struct Place {
  Instruction *Inst;
  Polynomial Address;
  bool InInterior = false;
  /// None for a gather or a scatter, whose address the model does not see.
  std::optional<unsigned> Array;
  SmallVector<Polynomial, 4> Subscripts;
  /// Whether it is one of those in an array that is written. All accesses of
  /// such arrays keep their order.
  bool KeepsOrder = false;
};

struct LaidOutArray {
  /// Arrays with one base are different fields of the same records.
  unsigned Base = 0;
  int64_t ElementBytes = 0;
  /// Where all subscripts are zero; with rows, in their table.
  Polynomial Start;
  /// In bytes. The last is the size of an element.
  SmallVector<Polynomial, 4> Strides;
  /// Whether the first subscript picks a pointer to a row, and where in the row
  /// the others are zero.
  bool HasRows = false;
  Polynomial RowStart;
  bool Written = false;
  SmallVector<unsigned, 4> Places;
};

struct Layout {
  std::vector<Stretch> Stretches;
  std::vector<Place> Places;
  std::vector<LaidOutArray> Arrays;
};

/// Fills Layout::Stretches, and Layout::Places but for their arrays.
void splitBorders(Reading &R, const LoopInfo &LI, Layout &Into);

Outcome layOut(Reading &R, FunctionState &State, Layout &Into);

/// The values that the data symbol \p S can have, as a signed number.
ConstantRange rangeOfData(const Symbol &S, ScalarEvolution &SE);

} // namespace pollyforward

#endif
