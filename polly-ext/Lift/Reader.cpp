//===- Reader.cpp - The walk over a nest's control flow -------------------===//

#include "polly-ext/Lift/Reader.h"
#include "polly-ext/Model/Gate.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/PatternMatch.h"

namespace pollyforward {

constexpr unsigned MaxWalks = 24, MaxFailurePath = 6;

/// Whether every way from \p BB ends the program or throws, within \p Steps.
static bool isFailure(const BasicBlock *BB, unsigned Steps = MaxFailurePath) {
  const Instruction *End = BB->getTerminator();
  if (isa<UnreachableInst>(End) || !Steps)
    return isa<UnreachableInst>(End);
  if (auto *Throw = dyn_cast<InvokeInst>(End))
    return isFailure(Throw->getNormalDest(), Steps - 1);
  return isa<BranchInst>(End) &&
         all_of(successors(BB),
                [&](const BasicBlock *To) { return isFailure(To, Steps - 1); });
}

SmallVector<BasicBlock *, 2> Reading::successorsOf(BasicBlock *BB) const {
  if (BasicBlock *Only = Taken.lookup(BB))
    return {Only};
  return to_vector<2>(SetVector<BasicBlock *>(from_range, successors(BB)));
}

SmallVector<unsigned> Reading::countersAt(BasicBlock *BB) const {
  SmallVector<unsigned> Counters;
  for (const auto &[L, Counted] : Loops)
    if (L->contains(BB))
      for (const Digit &Each : Counted.Digits)
        Counters.push_back(Each.Counter);
  return Counters;
}

bool Reading::isAvailable(const Polynomial &P) const {
  return !Symbols.mentions(P, [&](unsigned Index) {
    const Symbol &S = Symbols[Index];
    return S.Kind == Symbol::Content && !S.Varies &&
           none_of(Entry, [&](const EntryStep &Step) {
             return Step.Load && Step.Address == S.A &&
                    Step.Load->getType() == S.Ty;
           });
  });
}

bool Reading::isAvailable(const Test &T) const {
  return T.all([&](const Polynomial &P) { return isAvailable(P); });
}

bool Reading::mayTouchErrno() const {
  return any_of(concat<const Access>(Accesses, Fixed),
                [](const Access &Each) { return mayBeErrno(*Each.Inst); });
}

Polynomial Reading::corner(Polynomial P,
                           function_ref<bool(const Polynomial &)> AtLast) {
  for (const auto &[L, Counted] : reverse(Loops))
    for (const Digit &Each : Counted.Digits)
      if (Polynomial Factor = factorOf(P, Each.Counter); !Factor.Terms.empty())
        P = Symbols.substitute(P, Each.Counter,
                               AtLast(Factor) ? Each.Last : Polynomial());
  return P;
}

/// In reverse post-order, with the blocks of each loop together.
static void appendBlocks(Loop &L, const LoopInfo &LI,
                         SetVector<BasicBlock *> &Sorted) {
  LoopBlocksRPO Blocks(&L);
  Blocks.perform(&LI);
  for (BasicBlock *BB : Blocks)
    if (Sorted.insert(BB) && BB != L.getHeader() && LI.isLoopHeader(BB))
      appendBlocks(*LI.getLoopFor(BB), LI, Sorted);
}

Reader::Reader(Loop &Top, FunctionState &State, const TargetLibraryInfo &TLI,
               bool MayGuess, Reading &Into)
    : Top(Top), State(State), TLI(TLI), MayGuess(MayGuess), R(Into),
      Symbols(Into.Symbols) {
  R.Top = &Top;
  SetVector<BasicBlock *> Sorted;
  appendBlocks(Top, State.LI, Sorted);
  Order.assign(Sorted.begin(), Sorted.end());
}

/// Each loop has one way out, but for those that end in a failure.
Outcome Reader::findExits() {
  for (Loop *L : Top.getLoopsInPreorder()) {
    SmallVector<Loop::Edge> Exits;
    L->getExitEdges(Exits);
    auto Usual = filter_to_vector(
        Exits, [](const Loop::Edge &Exit) { return !isFailure(Exit.second); });
    if (Usual.empty())
      Usual = filter_to_vector(Exits, [&](const Loop::Edge &Exit) {
        return Exit.first == L->getLoopLatch();
      });
    for (auto [From, To] : Usual)
      if (Usual.size() > 1 && From != L->getLoopLatch())
        return {Refusal::UnknownTripCount, "the loop has an early exit",
                From->getTerminator()->getDebugLoc()};
    if (Usual.size() != 1 || !L->getLoopLatch() ||
        State.LI.getLoopFor(Usual.front().first) != L ||
        !isa<BranchInst>(Usual.front().first->getTerminator()) ||
        !State.DT.dominates(Usual.front().first, L->getLoopLatch()) ||
        (L != &Top && !L->getParentLoop()->contains(Usual.front().second)))
      return {Refusal::UnknownTripCount, "the loop has no single exit test",
              L->getStartLoc()};
    R.Loops[L] = {{{Symbols.newCounter(L), {}}}, Usual.front().first, {}};
    if (L == &Top)
      R.Exit = Usual.front().second;
    // The usual counter needs no walk to be found.
    for (PHINode &Phi : L->getHeader()->phis()) {
      using namespace PatternMatch;
      const APInt *Step = nullptr;
      if (match(Phi.getIncomingValueForBlock(L->getLoopLatch()),
                m_Add(m_Specific(&Phi), m_APInt(Step))) &&
          Step->isSignedIntN(32))
        Evolution[&Phi] = counterOf(L) * Step->getSExtValue();
    }
  }
  return {};
}

void Reader::use(const Grounds &On, BasicBlock *BB) {
  for (const Test &Each : On.Needs)
    Needs.push_back({BB, Each, false});
  Used.insert_range(On.Loads);
}

void Reader::note(ActionKind Kind, Instruction *Inst, bool Hinders) {
  R.Actions.emplace_back(Kind, Inst);
  R.Unusual = true;
  R.Hindered |=
      Hinders && State.LI.getLoopFor(Inst->getParent())->isInnermost();
}

/// The side to which a test of sizes goes unless a loop is empty. A test that
/// decides whether the deepest loops run at all is taken to let them.
std::optional<unsigned> Reader::usualWay(BranchInst &Branch,
                                         const Condition &If) {
  std::set<unsigned> Tested;
  auto Collect = [&](const Polynomial &P) {
    return !Symbols.mentions(P, [&](unsigned Index) {
      Tested.insert(Index);
      return false;
    });
  };
  If.Holds.all(Collect);
  // A test from before the nest is one symbol, so look at its operands.
  SmallVector<Value *> Parts{Branch.getCondition()};
  for (unsigned Next = 0; Next < Parts.size() && Next < 16; ++Next)
    if (auto *Inst = dyn_cast<Instruction>(Parts[Next]);
        Inst && !isInside(Inst)) {
      if (!Inst->getType()->isIntegerTy(1))
        Collect(valueOf(Inst).P);
      else if (!isa<PHINode, CallBase, FCmpInst>(Inst))
        append_range(Parts, Inst->operand_values());
    } else if (isa<Argument>(Parts[Next]) &&
               Parts[Next]->getType()->isIntegerTy()) {
      Collect(valueOf(Parts[Next]).P);
    }

  unsigned Deepest = 0;
  std::array<unsigned, 2> Depth{}, Sized{};
  for (const auto &[L, Counted] : R.Loops) {
    Deepest = std::max(Deepest, L->getLoopDepth());
    for (unsigned Side : {0, 1}) {
      if (!State.DT.dominates(
              BasicBlockEdge(Branch.getParent(), Branch.getSuccessor(Side)),
              L->getHeader()))
        continue;
      Depth[Side] = std::max(Depth[Side], L->getLoopDepth());
      Sized[Side] += any_of(Counted.Digits, [&](const Digit &Each) {
        return Symbols.mentions(
            Each.Last, [&](unsigned Index) { return Tested.count(Index) > 0; });
      });
    }
  }
  bool Elsewhere = any_of(make_first_range(R.Loops), [&](const Loop *L) {
    return L->getLoopDepth() == Deepest &&
           !State.DT.dominates(Branch.getParent(), L->getHeader());
  });
  for (unsigned Side : {0, 1}) {
    BasicBlock *Other = Branch.getSuccessor(1 - Side);
    bool Alone =
        !Elsewhere && none_of(make_first_range(R.Loops), [&](const Loop *L) {
          return L->getLoopDepth() == Deepest &&
                 State.DT.dominates(Other, L->getHeader());
        });
    if ((Sized[Side] > Sized[1 - Side] && Depth[Side] >= Depth[1 - Side]) ||
        (Depth[Side] == Deepest && Alone))
      return Side;
  }
  return std::nullopt;
}

/// Whether the symbol is a value from before the nest that has no guess yet.
bool Reader::isOpenToGuess(unsigned Index) const {
  // A constant that is too large for a factor is an input too.
  return !Special.count(Index) && !Symbols[Index].Varies &&
         !isa_and_nonnull<Constant>(Symbols[Index].V) &&
         is_contained({Symbol::Input, Symbol::Content}, Symbols[Index].Kind);
}

/// Guesses that a counter's factor in the tested \p P is 1, as the stride of a
/// padded window often is. The test is then affine.
bool Reader::guessStep(const Polynomial &P) {
  SmallVector<unsigned> Varying = Symbols.varyingIn(P);
  for (unsigned Counter : MayGuess && !Corrected && Varying.size() <= 2
                              ? Varying
                              : SmallVector<unsigned>()) {
    std::optional<unsigned> Step = asMultiple(factorOf(P, Counter));
    if (!Step || !Symbols[Counter].L || !isOpenToGuess(*Step) ||
        Symbols[*Step].isPointer() || any_of(R.Loops, [&](const auto &Entry) {
          const Polynomial &Last = Entry.second.Digits.back().Last;
          return Last.Terms.empty() || !factorOf(Last, *Step).Terms.empty();
        }))
      continue;
    Special[*Step] = Polynomial(1);
    return R.Guessed = Corrected = true;
  }
  return false;
}

Outcome Reader::readBranch(BasicBlock *BB) {
  Loop *L = State.LI.getLoopFor(BB);
  auto *Branch = dyn_cast<BranchInst>(BB->getTerminator());
  if (R.Loops[L].Exiting == BB)
    return count(L, *Branch);
  bool Leaves =
      any_of(successors(BB), [&](BasicBlock *To) { return !Top.contains(To); });
  if (Branch && BB->getUniqueSuccessor())
    return {};
  std::optional<Condition> If =
      Branch ? conditionAt(Branch->getCondition(), BB) : std::nullopt;
  auto GoOneWay = [&](unsigned Side, bool IsCheck) {
    R.Taken[BB] = Branch->getSuccessor(Side);
    use(*If, BB);
    Test Holds = Side ? !If->Holds : If->Holds;
    Needs.push_back({BB, Holds, IsCheck});
    for (const Test &Each : If->Needs)
      Holds = both(Holds, Each);
    Passed.push_back({BB, Holds, IsCheck});
    return Outcome();
  };
  if (Leaves) {
    if (!If)
      return {Refusal::UnknownTripCount,
              "a check that may end the program depends on the data; checking "
              "before the nest would help",
              BB->getTerminator()->getDebugLoc()};
    note(ActionKind::PassCheck, Branch);
    R.Caveats.insert("no check can fail");
    return GoOneWay(!Top.contains(Branch->getSuccessor(0)), true);
  }
  if (!If)
    return {};
  if (If->Holds.isTrue() || If->Holds.isFalse())
    return GoOneWay(If->Holds.isFalse(), false);
  if (!Symbols.varies(If->Holds)) {
    if (std::optional<unsigned> Side = usualWay(*Branch, *If))
      return GoOneWay(*Side, false);
    // One flag is cheaper for the model than what it is computed from.
    If->Holds = atLeast(Symbols.choice(If->Holds, Polynomial(1), {}) + -1);
  }
  if (!If->Holds.all([&](const Polynomial &P) { return !guessStep(P); }))
    return {};
  // A load that might be data is better left so, unless a loop depends on it.
  bool GuardsLoop = any_of(make_first_range(R.Loops), [&](const Loop *Inner) {
    return any_of(successors(BB), [&](BasicBlock *To) {
      return State.DT.dominates(BasicBlockEdge(BB, To), Inner->getHeader());
    });
  });
  if (Symbols.isAffine(If->Holds, true) &&
      (GuardsLoop || none_of(If->Loads, [&](LoadInst *Load) {
         return mayBeWritten(Load, false);
       }))) {
    R.Branches[BB] = If->Holds;
    use(*If, BB);
  }
  return {};
}

/// Adds the blocks between \p BB and the one in which all its ways meet again.
void Reader::markArms(BasicBlock *BB, DenseSet<BasicBlock *> &Arms) {
  SmallPtrSet<BasicBlock *, 8> Open(from_range, R.successorsOf(BB));
  for (BasicBlock *Next :
       make_range(std::next(find(R.Blocks, BB)), R.Blocks.end())) {
    if (!Open.erase(Next))
      continue;
    if (Open.empty())
      return;
    Arms.insert(Next);
    // A back edge of an inner loop leads nowhere new.
    for (BasicBlock *To : R.successorsOf(Next))
      if (!State.DT.dominates(To, Next) || State.DT.dominates(To, BB))
        Open.insert(To);
  }
}

/// Whether the guess for \p Phi was corrected. Sets \p Wrong if it neither
/// holds nor has a better one.
bool Reader::confirmEvolution(PHINode &Phi, bool &Wrong) {
  Loop *L = State.LI.getLoopFor(Phi.getParent());
  BasicBlock *Latch = L->getLoopLatch();
  Term Now = valueOf(&Phi);
  Term Next = valueAt(Phi.getIncomingValueForBlock(Latch), Latch);
  std::optional<Term> First = start(Phi);
  Wrong = true;
  if (!First || Symbols.has(Now.P, Symbol::Data) ||
      Symbols.has(Next.P, Symbol::Data))
    return false;
  ArrayRef<Digit> Digits = R.Loops[L].Digits;
  auto IsOwn = [&](unsigned Index) { return Symbols[Index].L == L; };
  Polynomial Step = Next.P;
  for (const Digit &Each : Digits)
    Step = Symbols.substitute(Step, Each.Counter, {});
  Step = Step - First->P;
  Polynomial Gain = Symbols.product(Step, counterOf(L));
  bool Holds = Next.P == Now.P + Step && !Symbols.mentions(Step, IsOwn);

  // The pointer to a row, loaded one iteration before.
  unsigned Counter = Digits.front().Counter;
  std::optional<unsigned> Row = Symbols.baseOf(Next.P),
                          Was = Symbols.baseOf(First->P);
  std::optional<unsigned> Pin;
  if (Row && Was && Symbols[*Row].isRow() && Digits.size() == 1 &&
      Symbols.mentions(atom(*Row), IsOwn)) {
    Polynomial Before = Symbols.substitute(Next.P, Counter, atom(Counter) + -1);
    Polynomial Start = First->P;
    if (auto Origin = R.Origins.find(*Was); Origin != R.Origins.end()) {
      Start += Symbols.content(Origin->second, Phi.getType()) - atom(*Was);
      Pin = Was;
    }
    if (Symbols.substitute(Before, Counter, {}) != Start)
      return false;
    Gain = Before - First->P;
    Holds = true;
  }
  if (!Symbols.isTame(Gain))
    return false;
  if (std::exchange(Evolution[&Phi], Gain) != Gain)
    return true;
  Wrong = !Holds;
  if (Holds) {
    // Who uses the PHI's high bits has the needs for them.
    for (auto &[Each, Bits] : Next.OnlyAbove)
      if (Now.OnlyAbove.count(Each))
        Next.Needs.erase(Each);
    use(Next, Latch);
    Used.insert_range(First->Loads);
    if (Pin)
      R.Pinned.insert(*Pin);
    R.Unusual |=
        !asConstant(Step) && !Phi.getType()->isPointerTy() &&
        Symbols.mentions(R.Loops[L].Digits.front().Last, [&](unsigned Index) {
          return Symbols[Index].Kind == Symbol::Quotient;
        });
  }
  return false;
}

Outcome Reader::walk() {
  Values.clear(), Earlier.clear(), Edges.clear(), Counted.clear();
  Guarded.clear(), Needs.clear(), Passed.clear(), Used.clear();
  Reading Fresh;
  Fresh.Top = R.Top;
  Fresh.Exit = R.Exit;
  Fresh.Guessed = R.Guessed;
  Fresh.Symbols = std::move(R.Symbols);
  Fresh.Loops = std::move(R.Loops);
  R = std::move(Fresh);

  findEarlierLoads();
  Outcome First;
  auto Fail = [&](Outcome Why) {
    if (!First.refused())
      First = std::move(Why);
  };
  for (BasicBlock *BB : Order) {
    if (BB != Top.getHeader() &&
        none_of(predecessors(BB),
                [&](BasicBlock *From) { return runs(From, BB); }))
      continue;
    R.Blocks.push_back(BB);
    Fail(readBranch(BB));
    for (BasicBlock *To : R.successorsOf(BB))
      Edges.insert({BB, To});
  }
  for (BasicBlock *BB : R.Blocks) {
    Loop *L = State.LI.getLoopFor(BB);
    BasicBlock *Exiting = R.Loops[L].Exiting;
    for (BasicBlock *After :
         Exiting == BB ? L->getBlocks() : ArrayRef<BasicBlock *>())
      if (State.DT.properlyDominates(BB, After))
        Guarded.insert(After);
    if (Exiting == BB || R.successorsOf(BB).size() < 2)
      continue;
    markArms(BB, Guarded);
    if (!R.Branches.contains(BB))
      markArms(BB, R.OnData);
  }

  SmallVector<PHINode *> Unexplained;
  for (BasicBlock *BB : R.Blocks) {
    if (!State.LI.isLoopHeader(BB))
      continue;
    Loop *L = State.LI.getLoopFor(BB);
    if (R.OnData.contains(BB) || !is_contained(R.Blocks, R.Loops[L].Exiting))
      Fail({Refusal::UnknownTripCount,
            "this loop runs under a condition that is not affine",
            L->getStartLoc()});
    for (PHINode &Phi : BB->phis()) {
      bool Wrong = false;
      if (!Phi.getType()->isIntOrPtrTy() || Variable.contains(&Phi))
        continue;
      Corrected |= confirmEvolution(Phi, Wrong);
      if (Wrong)
        Unexplained.push_back(&Phi);
    }
  }
  // A PHI may be unexplained only because another guess was wrong.
  if (!Corrected && !Unexplained.empty()) {
    Variable.insert_range(Unexplained);
    Corrected = true;
  }
  if (Corrected || First.refused())
    return First;
  if (Outcome Why = findLive(); Why.refused() || Corrected || guessStrides())
    return Why;
  planEntry();
  return {};
}

Outcome Reader::run() {
  if (Outcome Why = findExits(); Why.refused())
    return Why;
  for (unsigned Walk = 0; Walk < MaxWalks && !Symbols.Overflowed; ++Walk) {
    Corrected = false;
    Outcome Result = walk();
    if (!Corrected && !Symbols.Overflowed)
      return Result;
  }
  return {Refusal::UnsupportedCode, "its counters are too intricate to follow",
          Top.getStartLoc()};
}

Outcome readNest(Loop &Top, FunctionState &State, const TargetLibraryInfo &TLI,
                 bool MayGuess, Reading &Into) {
  assert(hasWideAddresses(State.F));
  if (!Top.getLoopPredecessor() ||
      !isa<BranchInst>(Top.getLoopPredecessor()->getTerminator()))
    return {Refusal::UnsupportedCode, "it is entered from several places",
            Top.getStartLoc()};
  if (Outcome Why = admitPlace(*Top.getHeader()); Why.refused())
    return Why;
  return Reader(Top, State, TLI, MayGuess, Into).run();
}

} // namespace pollyforward
