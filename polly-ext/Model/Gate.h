//===- Gate.h - What a nest may contain -------------------------*- C++ -*-===//
//
// The one list of the targets, attributes, types, instructions and calls that
// may be modelled, each with its rule. What is not listed is refused.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_MODEL_GATE_H
#define POLLY_EXT_MODEL_GATE_H

#include "polly-ext/Report/Journal.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Analysis/TargetLibraryInfo.h"

namespace pollyforward {

enum class CallKind : uint8_t {
  Opaque,
  /// It states a fact and does nothing. The new code leaves it out.
  Marker,
  /// Its result follows from its arguments, and it has no effect.
  Pure,
  /// The same, but that it may set errno: to EDOM, to ERANGE, or to either.
  SetsDomain,
  SetsRange,
  SetsEither,
  /// memset, memcpy or memmove.
  Bytes,
};

CallKind classifyCall(const CallBase &Call, const TargetLibraryInfo &TLI);
bool setsErrno(const Instruction &Inst, const TargetLibraryInfo &TLI);

/// The callee as the source spells it, without parameters.
std::string calleeName(const CallBase &Call);

/// Why no nest of \p F may be modelled, if none may.
Outcome admitFunction(const Function &F);
/// Why a nest that starts at \p Entry may not be modelled, if it may not.
Outcome admitPlace(BasicBlock &Entry);
/// Why a nest that holds \p Inst may not be modelled, if it may not.
Outcome admitInstruction(const Instruction &Inst, const TargetLibraryInfo &TLI);
/// All of the above, for the region \p R.
Outcome admitRegion(const Region &R, const TargetLibraryInfo &TLI);

/// Whether values of \p Ty keep their bits in memory and in registers alike.
bool isExactType(Type *Ty, const Function &F);

/// Whether \p Inst does the same on any thread.
bool isThreadAgnostic(const Instruction &Inst, const TargetLibraryInfo &TLI);

/// Whether a function that runs part of another takes this attribute from it.
bool isInherited(Attribute Attr);

/// Marks \p F as changed, and takes away the attributes that its new code makes
/// untrue.
void markOptimized(Function &F, bool CallsLibrary);

/// Whether elements of \p Ty at \p Base might be errno.
bool mayBeErrno(const Value *Base, Type *Ty);
/// The same for what a load or a store touches.
bool mayBeErrno(const Instruction &Access);

/// All of the object that \p Access touches, or that a call of memset or memcpy
/// writes. Its scope tags are left out, as they hold for one iteration only.
/// Type tags show only that a store does not reach a later load, since storage
/// can be reused; \p Typed keeps them.
MemoryLocation wholeObject(const Instruction &Access, bool Typed);

/// Whether a sanitizer would report a load that the source does not run.
bool watchesLoads(const Function &F);

} // namespace pollyforward

#endif
