//===- Refusal.h - Every reason for leaving code as it is -------*- C++ -*-===//
//
// One name serves the remark, the report and the tests.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_REPORT_REFUSAL_H
#define POLLY_EXT_REPORT_REFUSAL_H

#include "llvm/ADT/StringRef.h"

// clang-format off
#define POLLY_FORWARD_REFUSALS(X)                                              \
  X(None, "")                                                                  \
  X(OverBudget, "the analysis would exceed -polly-forward-max-ops")            \
  X(Disabled, "an option, a debug counter or a bisection limit turns it off")  \
  /* Loop nests */                                                             \
  X(NothingToGain, "it has no reuse or loop order to improve")                 \
  X(NotFaster, "no other form is estimated to be faster")                      \
  X(UserPragma, "it has a loop pragma, which takes precedence")                \
  X(OverLimit, "it is too large")                                              \
  X(OpaqueCall, "it calls a function with side effects")                       \
  X(VolatileOrAtomic, "it has a volatile or atomic access")                    \
  X(UnknownTripCount, "a trip count is not known on entry to its loop")        \
  X(NonAffineAccess, "a subscript is not affine in the loop counters")         \
  X(MovingBase, "an array's address changes inside the nest")                  \
  X(MayAlias, "arrays may overlap in a way that no run-time check covers")     \
  X(UnsupportedCode, "it has code that the model does not describe")           \
  X(NeverValid, "the assumptions of its model never hold")                     \
  X(NoHeap, "it needs scratch memory, and malloc is not available")            \
  /* Scalars */                                                                \
  X(MayBeOverwritten, "the element that held it may be overwritten")           \
  X(NotInMemory, "no array element is known to hold it")                       \
  X(NotDuplicable, "its instruction must not be duplicated")                   \
  X(CheaperInMemory, "recomputing it costs more than keeping it in memory")    \
  X(CarriedByOutermostLoop, "it is carried around the outermost loop")         \
  X(UsedAfterScop, "it is used after the loop nest")                           \
  X(OutsideLoops, "no loop encloses all its uses")                             \
  X(ElementStillLive, "the element it is stored to is still live")             \
  X(ScheduleImported, "the statements are no longer in their original order")  \
  /* Other rewrites */                                                         \
  X(RowsOverlap, "its subscripts do not stay within rows of one length")       \
  X(AffineBranch, "the branch is affine, so its arms stay apart")              \
  X(MemoryInTheWay, "another access lies between it and the join")             \
  X(Dependence, "a dependence forbids it")                                     \
  X(MayTrap, "loading it early might touch memory that the program does not")  \
  X(DistanceTooLong, "the distance exceeds -polly-forward-max-distance")       \
  X(Vectorizes, "the loop is faster vectorised")                               \
  X(OutOfRegisters, "there are not enough registers")                          \
  /* Functions, loop nests and plans */                                        \
  X(UnsupportedFunction, "its function or its target rules out a change")      \
  X(Cold, "it is cold")                                                        \
  X(NotPackable, "its body cannot be rebuilt as vectors")                      \
  X(BadPlan, "its imported plan is in error")                                  \
  X(Refuted, "the verifier refuted its plan")                                  \
  X(Unproved, "the verifier could not prove its plan")                         \
  X(NotWorthIt, "it is costly to model, and earlier nests gained nothing")
// clang-format on

namespace pollyforward {

enum class Refusal : uint8_t {
#define X(Name, Text) Name,
  POLLY_FORWARD_REFUSALS(X)
#undef X
};

inline llvm::StringRef nameOf(Refusal Why) {
#define X(Name, Text) #Name,
  static constexpr llvm::StringLiteral Names[] = {POLLY_FORWARD_REFUSALS(X)};
#undef X
  return Names[static_cast<unsigned>(Why)];
}

inline llvm::StringRef textOf(Refusal Why) {
#define X(Name, Text) Text,
  static constexpr llvm::StringLiteral Texts[] = {POLLY_FORWARD_REFUSALS(X)};
#undef X
  return Texts[static_cast<unsigned>(Why)];
}

} // namespace pollyforward

#endif
