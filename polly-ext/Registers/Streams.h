//===- Streams.h - What an innermost loop does to memory --------*- C++ -*-===//
//
// Known contents for the order that really runs. Accesses that visit the same
// elements a constant number of iterations apart form a stream. If isl shows
// that no other write meets a stream during one run of the loop, each access
// finds in its element what the stream's previous access left there.
//
// The loop may exist only as a candidate, so that the choice of loop order,
// the choice of register blocks and code generation all share this analysis.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_REGISTERS_STREAMS_H
#define POLLY_EXT_REGISTERS_STREAMS_H

#include "polly-ext/Analysis/Model.h"

namespace pollyforward {

/// A statement at one place in a loop nest.
struct Site {
  const StatementFacts *Facts = nullptr;
  /// { Iteration[] -> Stmt[] }, from the enclosing loops' counters.
  isl::map Instances;
  /// The same, if it is affine.
  std::optional<AffineList> Instance;
  /// Whether an iteration of the innermost enclosing loop may leave it out.
  bool Conditional = false;

  /// With \p Instance over the loops of \p Facts itself, or as many others.
  static Site place(const StatementFacts &Facts, const AffineList &Instance);

  /// { Iteration[] -> Element[] }
  isl::map elements(unsigned Access) const;
  std::optional<AffineList> subscripts(unsigned Access) const;

private:
  mutable SmallVector<isl::map, 4> Elements;
};

/// What one copy of a jammed body adds to each loop counter.
using Lane = SmallVector<int64_t, 6>;

/// One access of one copy of the body.
struct Reference {
  unsigned SiteIndex, LaneIndex, Access, StreamIndex;
  const AccessFacts *Facts;
  /// It touches now what the stream's base touches this many iterations on.
  int64_t Offset;
  bool Conditional;

  bool UsesMemory = true;
  /// A conditional load that is done before its statement.
  bool Early = false;

  bool isWrite() const { return Facts->MA->isWrite(); }
};

/// Before the loop, the register for Offset takes the element that the
/// reference touches Ahead iterations on.
struct Seed {
  unsigned Reference;
  int64_t Offset, Ahead;
  /// Whether to stay within the loop's last iteration, so as not to trap.
  bool Clamp;
};

struct Stream {
  const ScopArrayInfo *Array;
  /// Of the base; none if the one reference is irregular.
  std::optional<AffineList> Subscripts;
  /// Equal for streams whose subscripts differ by constants only.
  unsigned Family;
  /// In the order in which they reach any one element.
  SmallVector<unsigned, 4> References;
  bool Moves = true, Reads = false, Writes = false;
  /// A scalar or like one: LLVM makes it a register without our help.
  bool Local = false;
  bool WrittenByOthers = false, ReadByOthers = false;

  /// Whether its references go through registers, one for each offset.
  bool InRegisters = false;
  SmallVector<Seed, 2> Seeds;
  /// Whether its one element is stored after the loop, and then whether only
  /// if the loop wrote it.
  bool WriteBack = false, Flagged = false;
};

class LoopStreams {
public:
  /// \p Depth loops enclose the sites; the last is this one.
  LoopStreams(Model &M, ArrayRef<const Site *> Sites, unsigned Depth,
              ArrayRef<Lane> Lanes = {},
              const DenseSet<const ScopArrayInfo *> &LocalArrays = {});

  /// Asks isl which streams meet. Without it the plan is only an estimate.
  void findConflicts();
  /// Takes the conflicts of \p Single, the same loop with one lane, instead.
  void assumeConflictsOf(const LoopStreams &Single);

  const Reference &reference(unsigned SiteIndex, unsigned LaneIndex,
                             unsigned Access) const;
  /// Estimated number of iterations over the whole SCoP.
  double instances() const;
  int64_t step(const Affine &Subscript) const {
    return Subscript.dim(Depth - 1);
  }

  SmallVector<const Site *, 4> Sites;
  SmallVector<Lane, 1> Lanes;
  /// In the order in which they run.
  std::vector<Reference> References;
  std::vector<Stream> Streams;
  /// Whether different streams meet in different iterations.
  bool Entangled = false;
  /// Whether they do in a way that LLVM's vectoriser has no run-time check for.
  bool Inseparable = false;

protected:
  Model &M;
  unsigned Depth;

private:
  void addReference(Reference Ref, std::optional<AffineList> Subscripts,
                    unsigned Family, bool Local);
  void noteConflicts(Stream &Written, Stream &Other,
                     function_ref<isl::map(const Reference &)> ElementsOf);

  SmallVector<unsigned, 4> FirstReference;
};

} // namespace pollyforward

#endif
