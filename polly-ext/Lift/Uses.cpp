//===- Uses.cpp - What the new nest needs, and what runs on entry ---------===//

#include "polly-ext/Lift/Reader.h"
#include "polly-ext/Model/Gate.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/AliasAnalysis.h"

namespace pollyforward {

/// Where a Fortran descriptor keeps the byte stride of its first dimension.
constexpr int64_t FirstStrideOffset = 40;

/// Whether a store of the nest, or one ahead of \p Load in it, may reach it.
bool Reader::mayBeWritten(LoadInst *Load, bool OnlyBefore) const {
  for (BasicBlock *BB : Order)
    for (Instruction &Inst : *BB) {
      if (OnlyBefore && &Inst == Load)
        return false;
      if (isa<StoreInst>(Inst) ? !State.AA.isNoAlias(wholeObject(*Load, true),
                                                     wholeObject(Inst, true))
                               : setsErrno(Inst, TLI) && mayBeErrno(*Load))
        return true;
    }
  return false;
}

void Reader::findResults() {
  df_iterator_default_set<BasicBlock *> After;
  After.insert(Top.getHeader());
  for (BasicBlock *BB : depth_first_ext(R.Exit, After))
    std::ignore = BB;
  After.erase(Top.getHeader());
  BasicBlock *Exiting = R.Loops[&Top].Exiting;
  for (BasicBlock *BB : R.Blocks)
    for (Instruction &Inst : *BB) {
      bool Escapes = any_of(Inst.uses(), [&](Use &U) {
        auto *User = cast<Instruction>(U.getUser());
        auto *Phi = dyn_cast<PHINode>(User);
        BasicBlock *At = Phi ? Phi->getIncomingBlock(U) : User->getParent();
        return After.contains(At) ||
               (At == Exiting && User->getParent() == R.Exit);
      });
      if (!Escapes)
        continue;
      R.Results[&Inst] = std::nullopt;
      if (!Inst.getType()->isIntOrPtrTy())
        continue;
      // A need that only a result has would fail on sums that do wrap.
      Term Last = valueAt(&Inst, R.Exit);
      if (!Symbols.varies(Last.P) && Last.Needs.empty() &&
          all_of(Last.Loads,
                 [&](LoadInst *Load) { return Used.contains(Load); }))
        R.Results[&Inst] = Last.P;
    }
}

/// Whether the new nest can do without \p Inst, which has a side effect.
static bool isDropped(Instruction &Inst, const TargetLibraryInfo &TLI) {
  auto *Call = dyn_cast<CallBase>(&Inst);
  // The gate lets no alloca in, so there is nothing to restore.
  return Call && (classifyCall(*Call, TLI) == CallKind::Marker ||
                  is_contained({Intrinsic::stacksave, Intrinsic::stackrestore},
                               Call->getIntrinsicID()));
}

Outcome Reader::findLive() {
  SmallVector<Instruction *> Worklist;
  auto Add = [&](Value *V) {
    if (isInside(V) && R.Live.insert(cast<Instruction>(V)).second)
      Worklist.push_back(cast<Instruction>(V));
  };
  DenseMap<Instruction *, Polynomial> Addresses;
  auto Locate = [&](Instruction &Inst) {
    Term Address = valueAt(getLoadStorePointerOperand(&Inst), Inst.getParent());
    use(Address, Inst.getParent());
    Addresses[&Inst] = Address.P;
    Symbols.mentions(Address.P, [&](unsigned Index) {
      if (Symbols[Index].Kind == Symbol::Data)
        Add(Symbols[Index].V);
      return false;
    });
  };
  for (BasicBlock *BB : R.Blocks)
    for (Instruction &Inst : *BB) {
      if (isDropped(Inst, TLI)) {
        R.Unusual |=
            !isIgnoredIntrinsic(&Inst) || isa<NoAliasScopeDeclInst>(Inst);
        continue;
      }
      if (Outcome Why = admitInstruction(Inst, TLI); Why.refused())
        return Why;
      if (isa<MemIntrinsic>(Inst))
        return {Refusal::UnsupportedCode,
                "it copies or fills bytes that are not whole elements",
                Inst.getDebugLoc()};
      if (isa<StoreInst>(Inst))
        Locate(Inst);
      if (Inst.mayWriteToMemory())
        Add(&Inst);
      else if (Inst.isTerminator() && R.successorsOf(BB).size() > 1 &&
               !R.Branches.contains(BB) &&
               R.Loops[State.LI.getLoopFor(BB)].Exiting != BB)
        Add(getConditionFromTerminator(&Inst));
    }
  findResults();
  for (auto &[Inst, Last] : R.Results)
    if (!Last)
      Add(Inst);

  while (!Worklist.empty()) {
    Instruction *Inst = Worklist.pop_back_val();
    if (isDropped(*Inst, TLI))
      return admitInstruction(*Inst, TLI);
    auto *Phi = dyn_cast<PHINode>(Inst);
    auto *Load = dyn_cast<LoadInst>(Inst);
    bool Evolves = Phi && State.LI.isLoopHeader(Phi->getParent()) &&
                   Phi->getType()->isIntOrPtrTy() && !Variable.contains(Phi);
    bool Narrows =
        isa<TruncInst>(Inst) && Inst->getType()->isIntegerTy() &&
        !valueAt(Inst->getOperand(0), Inst->getParent()).OnlyAbove.empty();
    if (Narrows || Evolves || (Load && Used.contains(Load)))
      if (Term Value = valueOf(Inst); !Symbols.has(Value.P, Symbol::Content) &&
                                      !Symbols.has(Value.P, Symbol::Data)) {
        use(Value, Inst->getParent());
        R.Computed[Inst] = Value.P;
        continue;
      }
    if (Load) {
      Locate(*Load);
    } else if (auto *Store = dyn_cast<StoreInst>(Inst)) {
      Add(Store->getValueOperand());
    } else {
      for (Use &Operand : Inst->operands())
        if (!Phi || runs(Phi->getIncomingBlock(Operand), Phi->getParent()))
          Add(Operand);
    }
  }

  for (BasicBlock *BB : R.Blocks)
    for (Instruction &Inst : *BB) {
      if (auto Found = Addresses.find(&Inst); Found != Addresses.end())
        R.Accesses.push_back({&Inst, Found->second});
      if (auto *Load = dyn_cast<LoadInst>(&Inst); Load && Used.contains(Load))
        R.Fixed.push_back({Load, valueAt(Load->getPointerOperand(), BB).P});
    }
  for (const Access &Load : R.Fixed)
    if (any_of(R.Accesses, [&](const Access &Store) {
          return isa<StoreInst>(Store.Inst) && Store.Address == Load.Address;
        }))
      Corrected |= Variable.insert(Load.Inst).second;
  return {};
}

/// Guesses that an array with no contiguous subscript has one after all.
bool Reader::guessStrides() {
  const DataLayout &DL = State.F.getDataLayout();
  for (const Access &Each : R.Accesses) {
    auto Size =
        static_cast<int64_t>(DL.getTypeAllocSize(getLoadStoreType(Each.Inst)));
    std::optional<unsigned> Likeliest;
    bool Contiguous = any_of(Each.Address.Terms, [&](const auto &Part) {
      return Part.first.size() == 1 && !Symbols[Part.first.front()].isPointer();
    });
    for (unsigned Counter : Symbols.varyingIn(Each.Address)) {
      Polynomial Stride = factorOf(Each.Address, Counter);
      std::optional<unsigned> Index = asMultiple(Stride);
      if (!Index || !isOpenToGuess(*Index))
        continue;
      const Symbol &S = Symbols[*Index];
      // The source has a version of its own for that.
      if (S.V && any_of(S.V->users(), [](User *Next) {
            return isa<ICmpInst>(Next) && cast<ICmpInst>(Next)->isEquality();
          }))
        continue;
      Polynomial Origin =
          S.Kind == Symbol::Content ? S.A : R.Origins.lookup(*Index);
      if (MayGuess && constantTerm(Origin) == FirstStrideOffset &&
          S.Ty->isIntegerTy(64) &&
          (Size > 1 ? contentOf(Stride) % Size != 0 : !Contiguous)) {
        Special[*Index] = Polynomial(Size);
        return Corrected = true;
      }
      // By custom the stride of the columns is named last.
      auto Place = [&](unsigned Symbol) {
        auto *Arg = dyn_cast_or_null<Argument>(Symbols[Symbol].V);
        return Arg ? Arg->getArgNo()
                   : constantTerm(R.Origins.lookup(Symbol) + Symbols[Symbol].A);
      };
      if (std::abs(contentOf(Stride)) == Size &&
          (!Likeliest || Place(*Index) > Place(*Likeliest)))
        Likeliest = Index;
    }
    // Beside a[i * n + j], a[i * n] is the first column.
    auto ShowsRows = [&](const Access &Other) {
      return Symbols.varies(factorOf(Other.Address, *Likeliest)) &&
             any_of(Symbols.varyingIn(Other.Address), [&](unsigned Counter) {
               return !Symbols[Counter].isPointer() &&
                      constantTerm(factorOf(Other.Address, Counter));
             });
    };
    // LLVM makes that guess itself for a single loop.
    if (MayGuess && Likeliest && !Top.isInnermost() && !Contiguous &&
        none_of(R.Accesses, ShowsRows) &&
        none_of(R.Loops, [&](const auto &Entry) {
          return !factorOf(Entry.second.Digits.front().Last, *Likeliest)
                      .Terms.empty();
        })) {
      Special[*Likeliest] = Polynomial(1);
      return R.Guessed = Corrected = true;
    }
  }
  for (auto &[Index, Value] : Special) {
    R.Unusual = true;
    R.Hindered |= asConstant(Value).has_value();
    R.Caveats.insert(asConstant(Value)
                         ? "the smallest strides are 1"
                         : "lengths are multiples of what divides them");
  }
  return false;
}

bool Reader::isHarmless(const Access &Load) const {
  unsigned Base = *Symbols.baseOf(Load.Address);
  std::optional<int64_t> Offset = asConstant(Load.Address - atom(Base));
  if (Symbols[Base].Kind != Symbol::Input || !Offset || *Offset < 0 ||
      watchesLoads(State.F))
    return false;
  const DataLayout &DL = State.F.getDataLayout();
  bool CanBeNull = false, CanBeFreed = false;
  uint64_t Bytes = Symbols[Base].V->getPointerDereferenceableBytes(
      DL, CanBeNull, CanBeFreed);
  return !CanBeNull && !CanBeFreed &&
         *Offset + DL.getTypeStoreSize(Load.Inst->getType()) <= Bytes;
}

static bool isOnlyAddress(Value *Pointer, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  return Depth <= MaxDepth && all_of(Pointer->uses(), [&](Use &U) {
           User *Next = U.getUser();
           if (isa<StoreInst>(Next))
             return U.getOperandNo() == StoreInst::getPointerOperandIndex();
           return isa<LoadInst>(Next) ||
                  (isa<GetElementPtrInst, PHINode, SelectInst>(Next) &&
                   isOnlyAddress(Next, Depth + 1));
         });
}

/// Whether the fixed \p Load only picks a row, near one end of those that the
/// nest walks. The new code then finds it in their table, and not on entry.
bool Reader::isRowOfTable(const Access &Load) const {
  // The inspection takes all rows in between.
  constexpr int64_t MaxGapBytes = 256;
  auto IsNear = [&](const Polynomial &Entry, bool AtLast) {
    Polynomial End =
        R.corner(Entry, [&](const Polynomial &) { return AtLast; });
    return std::abs(asConstant(End - Load.Address).value_or(MaxGapBytes)) <
           MaxGapBytes;
  };
  return Load.Inst->getType()->isPointerTy() && isOnlyAddress(Load.Inst) &&
         any_of(R.Accesses, [&](const Access &Other) {
           std::optional<unsigned> Row = Symbols.baseOf(Other.Address);
           return Row && Symbols[*Row].isRow() &&
                  (IsNear(Symbols[*Row].A, false) ||
                   IsNear(Symbols[*Row].A, true));
         });
}

/// A load that may fault runs on entry only if the source is sure to run it:
/// the first iterations reach it, as tests on entry show, and no store ahead of
/// it can have changed what those tests or its address come from. A load for
/// which that cannot be shown is data.
void Reader::planEntry() {
  auto AtFirst = [&](const Polynomial &P) {
    return Symbols.rewrite(P, [&](unsigned Index) {
      return Symbols[Index].L ? std::optional(Polynomial()) : std::nullopt;
    });
  };
  auto Position = [&](BasicBlock *BB) { return find(R.Blocks, BB); };
  const Need *Next = Passed.data(), *End = Next + Passed.size();
  SmallVector<const Need *> Ahead;
  for (const Access &Each : R.Fixed) {
    auto *Load = cast<LoadInst>(Each.Inst);
    BasicBlock *BB = Load->getParent();
    if (Symbols.varies(Each.Address) ||
        R.isAvailable(Symbols.content(Each.Address, Load->getType())))
      continue;
    for (; Next != End && Position(Next->At) < Position(BB); ++Next)
      Ahead.push_back(Next);
    EntryStep Step{{}, Load, Each.Address, isHarmless(Each)};
    if (!Step.Harmless) {
      for (const Test &Part : valueAt(Load->getPointerOperand(), BB).Needs)
        Step.Holds = both(Step.Holds, Part.map(AtFirst));
      // An address may come from where an earlier loop has ended.
      for (const Need &Other : Needs)
        if (Position(Other.At) < Position(BB) && !Guarded.contains(Other.At))
          Step.Holds = both(Step.Holds, Other.Holds.map(AtFirst));
      // In a loop that has ended, a load has also run after the later stores.
      bool Sure =
          !Guarded.contains(BB) &&
          none_of(ArrayRef(R.Fixed.data(), &Each), [&](const Access &Before) {
            return mayBeWritten(
                cast<LoadInst>(Before.Inst),
                State.LI.getLoopFor(Before.Inst->getParent())->contains(BB));
          });
      for (const Need *Way : Ahead) {
        // A check in a loop that has ended has run on more than its first
        // values.
        Sure &= !Symbols.varies(Way->Holds) || !Way->IsCheck ||
                State.LI.getLoopFor(Way->At)->contains(BB);
        Step.Holds = both(Step.Holds, Way->Holds.map(AtFirst));
      }
      if (!Sure || !R.isAvailable(Step.Holds) || !R.isAvailable(Each.Address)) {
        if (R.isAvailable(Each.Address) && isRowOfTable(Each))
          continue;
        Variable.insert(Load);
        Corrected = true;
        return;
      }
    }
    R.Entry.push_back(Step);
  }
  for (const Access &Each : R.Fixed)
    if (!Symbols.varies(Each.Address) &&
        R.isAvailable(Symbols.content(Each.Address, Each.Inst->getType()))) {
      bool Unusual = R.Unusual,
           Aliased = mayBeWritten(cast<LoadInst>(Each.Inst), false);
      note(ActionKind::FixValue, Each.Inst, Aliased);
      R.Unusual = Unusual || Aliased;
    }

  EntryStep Last;
  std::set<std::pair<BasicBlock *, Test>> Seen;
  for (const Need &Each : Needs)
    if (!Symbols.varies(Each.Holds))
      Last.Holds = both(Last.Holds, Each.Holds);
    else if (Seen.emplace(Each.At, Each.Holds).second)
      R.Needs.push_back(Each);
  R.Entry.push_back(Last);
}

} // namespace pollyforward
