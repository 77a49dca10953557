//===- Packs.h - Running the lanes of a scalar loop as vectors --*- C++ -*-===//
//
// A recurrence keeps LLVM from vectorising its loop, but the lanes of a jammed
// body, skewed if need be, do the same work on independent values. The
// generator marks the accesses; once registers have become values, the
// instructions that feed the stores are rebuilt as vectors, one lane each.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_CODEGEN_PACKS_H
#define POLLY_EXT_CODEGEN_PACKS_H

#include "polly-ext/Report/Journal.h"

namespace pollyforward {

/// On a loop that is to be packed, with the serial number of its record.
constexpr char PackedAttribute[] = "polly-forward.packed";

/// Says which lane of which access of the body \p Access is. For a load it also
/// promises that no earlier store of its iteration writes what it reads.
void markLane(Instruction &Access, unsigned Group, unsigned Lane,
              unsigned Lanes);

/// Packs the loops that have marked accesses, and removes the marks. Where it
/// cannot, it retracts the claim in \p Log.
void packLanes(Function &F, FunctionAnalysisManager &FAM, Journal &Log);
void packLanes(Function &F, FunctionAnalysisManager &FAM);

} // namespace pollyforward

#endif
