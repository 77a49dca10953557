//===- Verify.h - The checks of -polly-forward-verify -----------*- C++ -*-===//
//
// Our steps reason from dominance, liveness and pairs of accesses. This uses
// none of that: it takes isl's exact data flow under the flat schedule, before
// and after a step, and traces each read back to where its value came from.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_VERIFY_VERIFY_H
#define POLLY_EXT_VERIFY_VERIFY_H

#include "polly-ext/Support/Common.h"
#include <map>

namespace pollyforward {

/// Where every read of a SCoP, and every element after it, gets its value.
class ValueFlow {
public:
  explicit ValueFlow(Scop &S);

  /// What differs now; empty if nothing does, or if isl cannot tell. The step
  /// must not have removed a statement or a write.
  std::string compare();
  /// Why the last comparison says nothing about some reads; null if it covers
  /// them all.
  const char *gaveUp() const { return GaveUp; }

private:
  isl::id nameFor(const void *Owner, const void *What);
  isl::map valueNode(ScopStmt &Stmt, Value *V);
  isl::map writtenNode(MemoryAccess &Write);
  /// What data flow is computed from.
  struct Accesses {
    /// { Access[] -> Element[] }
    isl::union_map Reads, Writes;
    /// { Access[] -> Time[] }
    isl::union_map Times;
    /// { Access[] -> Value[] }, and { Element[] -> Value[] } before the SCoP.
    isl::union_map Nodes, Untouched;

    bool equals(const Accesses &Other) const;
    /// { Value[] -> Value[] }: from a value that is read to the one written.
    isl::union_map sources() const;
  };

  Accesses accesses();
  isl::union_map definitions();

  Scop &S;
  std::map<std::pair<const void *, const void *>, isl::id> Names;
  std::map<isl_id *, ScopStmt *> Owners;
  SetVector<std::pair<ScopStmt *, Value *>> Values;
  Accesses Recorded;
  /// { Stmt[] -> Time[] }
  isl::union_map OldSchedule;
  const char *GaveUp = nullptr;
};

/// The first broken invariant that Polly's release build would not notice.
std::string findBrokenInvariant(Scop &S);

} // namespace pollyforward

#endif
