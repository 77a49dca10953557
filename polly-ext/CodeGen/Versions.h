//===- Versions.h - The old and the new code as two functions ---*- C++ -*-===//
//
// Where a function may start anew and no new code lies ahead, it jumps to a
// copy of its original, which LLVM compiles as it would without us. Any
// function may do so at once, if all its nests are too small to gain.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_CODEGEN_VERSIONS_H
#define POLLY_EXT_CODEGEN_VERSIONS_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

/// On the conjunction of the break-even tests, with which a check begins.
constexpr char BreakEvenMetadata[] = "polly-forward.break-even";

struct Versions {
  /// Null if the original stays beside the new code.
  Function *Old = nullptr;
  /// Null if the new code stays in the draft. Otherwise the draft has nothing
  /// but the break-even tests, and needs no frame.
  Function *New = nullptr;
};

/// \p Draft is a copy of \p Original with so many new \p Nests. Its analyses
/// are stale afterwards.
Versions separateVersions(Function &Draft, Function &Original, size_t Nests);

} // namespace pollyforward

#endif
