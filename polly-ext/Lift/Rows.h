//===- Rows.h - Inspecting tables of row pointers ---------------*- C++ -*-===//

#ifndef POLLY_EXT_LIFT_ROWS_H
#define POLLY_EXT_LIFT_ROWS_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

/// Count pointers, Stride bytes apart from Table on. Each stands for the bytes
/// from First up to End after where it points. The numbers have 64 bits.
struct RowRanges {
  Value *Table, *Stride, *Count, *First, *End;
};

/// A list has two 64-bit addresses for each range.
constexpr uint64_t ListEntryBytes = 16;

/// Writes the ranges to \p List, and returns the end of what it wrote.
Value *emitListRows(IRBuilderBase &Builder, Value *List, const RowRanges &Rows);

/// Sorts a list, and returns whether no two of its ranges overlap.
Value *emitSortApart(IRBuilderBase &Builder, Value *List, Value *Count);

/// Whether no range of \p Rows overlaps one of a list that is sorted and apart.
Value *emitMisses(IRBuilderBase &Builder, Value *List, Value *Count,
                  const RowRanges &Rows);

} // namespace pollyforward

#endif
