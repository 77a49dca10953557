//===- ModelFaults.cpp - Where Polly's model is not the code --------------===//

#include "polly-ext/Verify/ModelFaults.h"
#include "polly-ext/Bridge/Bridge.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Model/Trust.h"
#include "polly-ext/Prepare/Polynomial.h"
#include "polly-ext/Shapes/Shapes.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/ValueTracking.h"

namespace pollyforward {

bool keepsAccessOrder(Scop &S) {
  struct Latest {
    Instruction *Access = nullptr, *Write = nullptr;
  };
  DenseMap<std::pair<BasicBlock *, const ScopArrayInfo *>, Latest> Seen;
  for (ScopStmt &Stmt : S)
    for (MemoryAccess *MA : Stmt) {
      if (!Stmt.isBlockStmt() || !MA->isOriginalArrayKind())
        continue;
      Instruction *Inst = MA->getAccessInstruction();
      Latest &Last = Seen[{Inst->getParent(), MA->getOriginalScopArrayInfo()}];
      auto Precedes = [&](Instruction *Other) {
        return Other && Inst->comesBefore(Other);
      };
      if (Precedes(MA->isWrite() ? Last.Access : Last.Write))
        return false;
      if (!Precedes(Last.Access))
        Last.Access = Inst;
      if (MA->isWrite())
        Last.Write = Inst;
    }
  return true;
}

std::unique_ptr<Scop> modelInOrder(Modeller &Polly, Region &R) {
  std::unique_ptr<Scop> S = Polly.model(R, false);
  return S && !keepsAccessOrder(*S) ? Polly.model(R, true) : std::move(S);
}

bool keepsAddresses(Scop &S) {
  for (auto &[MA, Relation] : allAccesses(S)) {
    const ScopArrayInfo *Array = MA->getLatestScopArrayInfo();
    unsigned Dims = Array->getNumberOfDimensions();
    auto *Row = Dims > 1
                    ? dyn_cast<SCEVMulExpr>(Array->getDimensionSize(Dims - 1))
                    : nullptr;
    if (!Row || !isa<SCEVConstant>(Row->getOperand(0)) || !MA->isAffine() ||
        MA->getNumSubscripts() < 2)
      continue;
    const SCEV *Column = MA->getSubscript(MA->getNumSubscripts() - 1);
    // { Stmt[] }
    isl::set Negative = isl::manage(isl_pw_aff_pos_set(
        S.getPwAffOnly(Column, MA->getAccessInstruction()->getParent())
            .neg()
            .release()));
    isl::set Runs = Relation.domain().reset_tuple_id();
    if (!Negative.space().has_equal_tuples(Runs.space()).is_true() ||
        !provedEmpty(Negative.intersect(Runs)))
      return false;
  }
  return true;
}

/// The model does not know that calls write errno.
static bool mayReachErrno(Scop &S, const TargetLibraryInfo &TLI) {
  return any_of(S.blocks(),
                [&](BasicBlock *BB) {
                  return any_of(*BB, [&](Instruction &Inst) {
                    return setsErrno(Inst, TLI);
                  });
                }) &&
         any_of(S.arrays(), [](const ScopArrayInfo *Array) {
           return Array->isArrayKind() &&
                  mayBeErrno(Array->getBasePtr(), Array->getElementType());
         });
}

/// A long double leaves the end of its element as it was.
static bool sharesPadding(Scop &S) {
  DenseMap<const ScopArrayInfo *, bool> Padded;
  return any_of(S.access_functions(), [&](const auto &MA) {
    if (!MA->isOriginalArrayKind())
      return false;
    bool Mine = MA->getElementType()->isX86_FP80Ty();
    return Padded.try_emplace(MA->getOriginalScopArrayInfo(), Mine)
               .first->second != Mine;
  });
}

/// { : } where the source runs a load of \p Class.
static isl::set whereReached(const InvariantEquivClassTy &Class, Scop &S) {
  isl::set Reached = isl::set::empty(S.getParamSpace());
  for (MemoryAccess *MA : Class.InvariantAccesses)
    Reached = Reached.unite(
        S.getDomainConditions(MA->getAccessInstruction()->getParent())
            .params());
  return Reached.intersect(S.getContext());
}

/// Hoisted loads run before the overlap check. If a store may change one, then
/// another that takes its address or its condition from it may fault.
static Instruction *findStaleLoad(Scop &S, AAResults &AA) {
  SmallVector<Instruction *> Stale;
  for (InvariantEquivClassTy &Class : S.getInvariantAccesses())
    for (MemoryAccess *MA : Class.InvariantAccesses) {
      Instruction *Load = MA->getAccessInstruction();
      MemoryLocation Read = wholeObject(*Load, true);
      // Polly skips a load where it doubts its model, and takes zero.
      if (!provedSubset(whereReached(Class, S), Class.ExecutionContext) ||
          any_of(S.access_functions(), [&](const auto &Other) {
            return Other->isWrite() && Other->isOriginalArrayKind() &&
                   !AA.isNoAlias(
                       Read, wholeObject(*Other->getAccessInstruction(), true));
          }))
        Stale.push_back(Load);
    }
  auto IsStale = [&](const SCEV *Expr) {
    return SCEVExprContains(Expr, [&](const SCEV *Part) {
      return isa<SCEVUnknown>(Part) &&
             is_contained(Stale, cast<SCEVUnknown>(Part)->getValue());
    });
  };
  for (InvariantEquivClassTy &Class : S.getInvariantAccesses())
    for (MemoryAccess *MA : Class.InvariantAccesses) {
      auto *Load = cast<LoadInst>(MA->getAccessInstruction());
      Value *Address = Load->getPointerOperand();
      isl::set Runs = Class.ExecutionContext.gist_params(S.getContext());
      bool Guarded = any_of(S.parameters(), [&](const SCEV *Parameter) {
        int At =
            Runs.find_dim_by_id(isl::dim::param, S.getIdForParam(Parameter));
        return At >= 0 && IsStale(Parameter) &&
               !Runs.involves_dims(isl::dim::param, At, 1).is_false();
      });
      if (IsStale(S.getSE()->getSCEV(Address)) ||
          (Guarded && !isDereferenceablePointer(Address, Load->getType(),
                                                Load->getDataLayout())))
        return Load;
    }
  return nullptr;
}

/// Polly may take a hoisted load's condition for granted, if that comes from
/// another load of its statement.
static Instruction *findUnguardedLoad(Scop &S) {
  for (InvariantEquivClassTy &Class : S.getInvariantAccesses()) {
    Instruction *Load =
        Class.InvariantAccesses.empty()
            ? nullptr
            : Class.InvariantAccesses.front()->getAccessInstruction();
    if (Load &&
        !isDereferenceablePointer(getLoadStorePointerOperand(Load),
                                  Load->getType(), Load->getDataLayout()) &&
        !provedSubset(Class.ExecutionContext.intersect(S.getContext()),
                      whereReached(Class, S)))
      return Load;
  }
  return nullptr;
}

/// \p Expr multiplied out, over \p Atoms. A loop's counter stands for the loop.
static Polynomial multiplyOut(const SCEV *Expr,
                              SetVector<const void *> &Atoms) {
  auto Atom = [&](const void *Key) {
    Atoms.insert(Key);
    return Polynomial(
        1, {static_cast<unsigned>(find(Atoms, Key) - Atoms.begin())});
  };
  if (auto *Number = dyn_cast<SCEVConstant>(Expr))
    return Polynomial(Number->getAPInt().sextOrTrunc(64).getSExtValue());
  if (auto *Walk = dyn_cast<SCEVAddRecExpr>(Expr); Walk && Walk->isAffine()) {
    Polynomial Sum = multiplyOut(Walk->getStart(), Atoms);
    return Sum +=
           multiplyOut(Walk->getOperand(1), Atoms) * Atom(Walk->getLoop());
  }
  if (!isa<SCEVAddExpr, SCEVMulExpr>(Expr))
    return Atom(Expr);
  Polynomial Result(isa<SCEVMulExpr>(Expr));
  for (const SCEV *Operand : Expr->operands())
    if (isa<SCEVMulExpr>(Expr))
      Result = Result * multiplyOut(Operand, Atoms);
    else
      Result += multiplyOut(Operand, Atoms);
  return Result;
}

/// Whether the subscripts of \p MA, put together again, give its address.
static bool addsUp(const MemoryAccess &MA, Scop &S) {
  const ScopArrayInfo *Array = MA.getOriginalScopArrayInfo();
  Instruction *Inst = MA.getAccessInstruction();
  unsigned Dims = Array->getNumberOfDimensions();
  auto Bytes = static_cast<int64_t>(
      Inst->getDataLayout().getTypeAllocSize(getLoadStoreType(Inst)));
  if (Bytes != Array->getElemSizeInBytes() || MA.getNumSubscripts() > Dims)
    return false;
  SetVector<const void *> Atoms;
  Polynomial Sum;
  for (unsigned Index : seq(MA.getNumSubscripts())) {
    if (Index) {
      const SCEV *Size =
          Array->getDimensionSize(Dims - MA.getNumSubscripts() + Index);
      // Constant lengths come from types, with subscripts that need no
      // division.
      if (isa<SCEVConstant>(Size))
        return true;
      Polynomial Length = multiplyOut(Size, Atoms);
      // Polly has moved a factor of the subscript before into this length.
      if (isa<SCEVMulExpr>(Size) && isa<SCEVConstant>(Size->operands().front()))
        Length = Length.divideBy(multiplyOut(Size->operands().front(), Atoms));
      Sum = Sum * Length;
    }
    Sum += multiplyOut(MA.getSubscript(Index), Atoms);
  }
  ScalarEvolution &SE = *S.getSE();
  const SCEV *Address =
      SE.getSCEVAtScope(getLoadStorePointerOperand(Inst),
                        S.getLI()->getLoopFor(Inst->getParent()));
  return (Sum * Polynomial(Bytes)).Terms ==
         multiplyOut(SE.removePointerBase(Address), Atoms).Terms;
}

Instruction *findMisplacedAccess(Scop &S) {
  for (auto &[MA, Relation] : allAccesses(S))
    if (MA->isOriginalArrayKind() && MA->isAffine() &&
        MA->getNumSubscripts() > 1 &&
        isa<LoadInst, StoreInst>(MA->getAccessInstruction()) && !addsUp(*MA, S))
      return MA->getAccessInstruction();
  return nullptr;
}

/// Polly takes the write of a copy to come before its read.
static Instruction *findMoveWithinArray(Scop &S) {
  ScalarEvolution &SE = *S.getSE();
  // Hoisted loads of one address name one array.
  auto ArrayOf = [&](Value *Pointer) {
    const SCEV *Base = SE.getPointerBase(SE.getSCEV(Pointer));
    auto *Name = dyn_cast<SCEVUnknown>(Base);
    auto *Load = Name ? dyn_cast<LoadInst>(Name->getValue()) : nullptr;
    return std::pair(Load ? SE.getSCEV(Load->getPointerOperand()) : Base,
                     Load != nullptr);
  };
  for (BasicBlock *BB : S.blocks())
    for (Instruction &Inst : *BB)
      if (auto *Move = dyn_cast<MemTransferInst>(&Inst);
          Move && ArrayOf(Move->getRawDest()) == ArrayOf(Move->getRawSource()))
        return Move;
  return nullptr;
}

/// Polly gives the exit of a region all the iterations of its entry, even those
/// that take a back edge inside the region and never get there.
static bool skipsAnExit(const Region &R, const LoopInfo &LI) {
  for (Loop *L = LI.getLoopFor(R.getEntry()); L; L = L->getParentLoop())
    if (R.getExit() && L->contains(R.getExit()) &&
        R.getExit() != L->getHeader() &&
        any_of(predecessors(L->getHeader()), [&](BasicBlock *BB) {
          return L->contains(BB) && R.contains(BB);
        }))
      return true;
  return any_of(R, [&](auto &Part) { return skipsAnExit(*Part, LI); });
}

/// Whether \p Join is the exit of a region around \p From that hands it the
/// domain of its entry. Of those that share an entry, only the smallest does.
static bool comesThroughRegion(BasicBlock *From, BasicBlock *Join, Scop &S) {
  const RegionInfo &RI = *S.getRegion().getRegionInfo();
  for (Region *R = RI.getRegionFor(From); R && R != &S.getRegion();
       R = R->getParent())
    if (R->getExit() == Join && RI.getRegionFor(R->getEntry()) == R)
      return true;
  return false;
}

Outcome admitJoins(Scop &S) {
  for (BasicBlock *BB : S.blocks()) {
    Region *Branch = S.getRegion().getRegionInfo()->getRegionFor(BB);
    if (Branch->getEntry() != BB || !S.isNonAffineSubRegion(Branch) ||
        !S.contains(Branch->getExit()))
      continue;
    BasicBlock *Join = Branch->getExit();
    // The exit's domain is closed once a branch on data has handed it its own,
    // so an edge that Polly visits later adds nothing.
    if (any_of(predecessors(Join), [&](BasicBlock *From) {
          return !Branch->contains(From) && !S.getDT()->dominates(Join, From) &&
                 !comesThroughRegion(From, Join, S);
        }))
      return {Refusal::UnsupportedCode,
              "a jump joins the end of a branch on data",
              BB->getTerminator()->getDebugLoc()};
  }
  return {};
}

Outcome admitModel(Scop &S, AAResults &AA, const TargetLibraryInfo &TLI) {
  auto Unsupported = [](const char *Detail, DebugLoc Loc = {}) {
    return Outcome(Refusal::UnsupportedCode, Detail, std::move(Loc));
  };
  if (mayReachErrno(S, TLI))
    return {Refusal::OpaqueCall,
            "an array might be errno; -fno-math-errno would help"};
  if (skipsAnExit(S.getRegion(), *S.getLI()))
    return Unsupported("a second back edge skips part of a loop's body");
  if (Outcome Joins = admitJoins(S); Joins.refused())
    return Joins;
  if (!keepsAccessOrder(S))
    return Unsupported("its statements would reorder two accesses");
  if (!keepsAddresses(S))
    return Unsupported(
        "a subscript reaches back from a row whose predecessor is skipped");
  if (Instruction *Move = findMoveWithinArray(S))
    return Unsupported("it moves bytes within one array", Move->getDebugLoc());
  if (sharesPadding(S))
    return Unsupported("an array of long double is also used as another type");
  // Bounds and subscripts are generated in 64 bits.
  if (any_of(S.parameters(), [](const SCEV *Parameter) {
        return Parameter->getType()->getScalarSizeInBits() > 64;
      }))
    return Unsupported("a bound or a subscript has more than 64 bits");
  if (Instruction *Load = findUnguardedLoad(S))
    return {Refusal::MovingBase, "a load cannot be hoisted with its condition",
            Load->getDebugLoc()};
  if (Instruction *Load = findStaleLoad(S, AA))
    return {Refusal::MovingBase,
            "a store may change what a load's address or condition comes from",
            Load->getDebugLoc()};
  return {};
}

} // namespace pollyforward
