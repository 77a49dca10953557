//===- Nest.h - Loop nests while their order is being chosen ----*- C++ -*-===//
//
// A new loop runs over one coordinate of each statement in it. It is legal if
// no dependence that the outer loops leave open runs backwards in it. Since
// the original order satisfies every dependence, that is all there is to check.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_ORDER_NEST_H
#define POLLY_EXT_ORDER_NEST_H

#include "polly-ext/Analysis/ProgramOrder.h"
#include "polly-ext/Registers/InnerLoop.h"

namespace pollyforward {

/// A statement, in coordinates that follow its subscripts. Polly counts every
/// loop from zero, so `for (j = i; ...) A[j]` is A[i + j'] there and j here.
struct Actor {
  const StatementFacts *Facts;
  /// Over Polly's counters; each grows with its own counter.
  AffineList Coordinates;
  /// Polly's counters, over the coordinates.
  AffineList Counters;

  unsigned depth() const { return Facts->depth(); }
  Loop *loop(unsigned Dim) const {
    return Facts->Stmt->getLoopForDimension(Dim);
  }
  /// The statement under loops over the coordinates \p Dims, outermost first.
  Site under(ArrayRef<unsigned> Dims) const;
};

/// In program order.
std::vector<Actor> findActors(Model &M, const ProgramOrder &Order);

/// A statement in a loop.
struct Member {
  unsigned Actor;
  /// The coordinates that the loops from the outermost to this one run over.
  SmallVector<unsigned, 6> Dims;
  /// If the loop is split: over Polly's counters, zero at the split.
  std::optional<Affine> Split;
};

/// A loop, or with no body a statement.
struct Nest {
  SmallVector<Member, 2> Members;
  std::vector<Nest> Body;
  /// If not zero, the loop runs over tiles of this size.
  int64_t Tile = 0;
  /// Whether it is the outermost loop of a nest for vector lanes.
  bool InLanes = false;
  /// Whether that nest reads its operands in place.
  bool InPlace = false;
  /// { Stmt[] } that it runs; null for all instances of its statements.
  isl::union_set Only = {};

  bool isLoop() const { return !Body.empty(); }
  bool isInnermost() const {
    return isLoop() && none_of(Body, std::mem_fn(&Nest::isLoop));
  }
};

struct Dependence {
  unsigned From, To;
  /// { From[] -> To[] }
  isl::map Pairs;
};

/// Dependences between instances that touch one element, one of them writing.
/// Those that a loop cannot be shown to keep count as broken.
class DependenceSet {
public:
  /// With \p M, those within its exact reductions bind only threads.
  DependenceSet(ArrayRef<Actor> Actors, const ProgramOrder &Order,
                const Model *M = nullptr);

  /// Those among the members of a loop that it leaves to its body.
  DependenceSet inside(ArrayRef<Member> Loop) const;
  /// Whether those between \p A and \p B, both ways, run forward in the loop.
  bool keptBy(const Member &A, const Member &B) const;
  bool keptBy(ArrayRef<Member> Loop) const;
  bool carriedBy(ArrayRef<Member> Loop) const;
  /// Whether each one that the loop carries starts or ends at its split.
  bool onlyAtSplit(ArrayRef<Member> Loop) const;
  ArrayRef<Dependence> list() const { return List; }
  bool links(unsigned From, unsigned To) const;

  /// Strongly connected components, in an order that runs no dependence
  /// backwards and otherwise follows the program.
  std::vector<SmallVector<Member, 2>> components(ArrayRef<Member> Group) const;

private:
  explicit DependenceSet(ArrayRef<Actor> Actors) : Actors(Actors) {}
  isl::map atDistance(const Dependence &D, const Member &From, const Member &To,
                      std::optional<int64_t> Min,
                      std::optional<int64_t> Max) const;
  /// Whether \p Test holds for each one with both ends in the loop.
  bool
  all(ArrayRef<Member> Loop,
      function_ref<bool(const Dependence &, const Member &, const Member &)>
          Test) const;

  ArrayRef<Actor> Actors;
  std::vector<Dependence> List, Reorderable;
};

/// The legal loop order that the cost model likes best; empty if none.
std::vector<Nest> searchLoopOrder(Model &M, ArrayRef<Actor> Actors,
                                  const DependenceSet &Dependences);

/// Adds tile loops where rows are reused from beyond the cache.
void tileForReuse(Model &M, ArrayRef<Actor> Actors, std::vector<Nest> &Nests,
                  const DependenceSet &Dependences);

/// Puts a loop without dependences outermost, in chunks, for the threads.
void tileForThreads(ArrayRef<Actor> Actors, std::vector<Nest> &Nests,
                    const DependenceSet &Dependences);

} // namespace pollyforward

#endif
