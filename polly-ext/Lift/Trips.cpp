//===- Trips.cpp - The last iteration of each loop ------------------------===//

#include "polly-ext/Lift/Reader.h"

namespace pollyforward {

Polynomial Reader::counterOf(const Loop *L) {
  Polynomial Sum;
  for (const Digit &Each : R.Loops[L].Digits)
    Sum = Symbols.product(Sum, Each.Last + 1) + atom(Each.Counter);
  return Sum;
}

/// The first iteration of \p L in which \p Continues fails, on the needs that
/// are added to \p On. Its test gains the parts that end the loop whatever the
/// needs.
std::optional<Polynomial>
Reader::lastIteration(const Loop *L, const Test &Continues, Condition &On) {
  // P is Start - Step * the counter.
  Polynomial Start, Step;
  auto Decompose = [&](const Polynomial &P) {
    Step = factorOf(P, R.Loops[L].Digits.back().Counter) * -1;
    Start = P + Symbols.product(Step, counterOf(L));
    return !Step.Terms.empty() && !Symbols.varies(Step) &&
           !Symbols.mentions(
               Start, [&](unsigned Index) { return Symbols[Index].L == L; });
  };
  if (Continues.Kind == Test::NonNegative) {
    if (!Decompose(Continues.P) || asConstant(Step).value_or(1) < 0)
      return std::nullopt;
    On.need(both(atLeast(Step + -1), atLeast(Start + Step)));
    On.Holds = both(On.Holds, Continues);
    return Symbols.quotient(Start + Step, Step);
  }
  if (Continues.Kind == Test::All) {
    std::optional<Polynomial> Least;
    for (const Test &Part : Continues.Parts) {
      std::optional<Polynomial> Last = lastIteration(L, Part, On);
      if (!Last)
        On.need(Part);
      else
        Least = Least ? Symbols.choice(atLeast(*Last, *Least), *Least, *Last)
                      : *Last;
    }
    return Least;
  }
  // It runs until two values are equal: of the two orders that let it go on,
  // the one that ends must hold from the start, and must not be stepped over.
  if (Continues.Parts.size() != 2 ||
      any_of(Continues.Parts,
             [](const Test &Part) { return Part.Kind != Test::NonNegative; }))
    return std::nullopt;
  for (auto [Mine, Other] : zip(Continues.Parts, reverse(Continues.Parts))) {
    if (!Decompose(Mine.P) || contentOf(Step) < 0)
      continue;
    std::optional<Polynomial> Last = lastIteration(L, Mine, On);
    if (!Last || !Decompose(Other.P))
      return std::nullopt;
    On.need(!atLeast(Start - Symbols.product(Step, *Last)));
    return Last;
  }
  return std::nullopt;
}

Outcome Reader::count(Loop *L, BranchInst &Exit) {
  BasicBlock *BB = Exit.getParent();
  Outcome Unknown(Refusal::UnknownTripCount,
                  "the loop ends on a value that changes in the nest; a bound "
                  "in a local variable would help",
                  Exit.getDebugLoc());
  std::optional<Condition> If = conditionAt(Exit.getCondition(), BB, true);
  if (!If)
    return Unknown;
  Test Continues = L->contains(Exit.getSuccessor(0)) ? If->Holds : !If->Holds;
  If->Holds = {};
  std::optional<Polynomial> Last = lastIteration(L, Continues, *If);
  if (!Last || !Symbols.isTame(*Last))
    return Unknown;
  CountedLoop &Loop = R.Loops[L];
  if (Loop.Digits.size() > 1) {
    Polynomial Block(1);
    for (const Digit &Each : drop_begin(Loop.Digits)) {
      Block = Symbols.product(Block, Each.Last + 1);
      If->need(atLeast(Each.Last));
    }
    Polynomial Blocks = Symbols.quotient(*Last + 1, Block);
    If->need(equality(Symbols.product(Blocks, Block), *Last + 1));
    if (Symbols.mentions(Blocks, [&](unsigned Index) {
          return Symbols[Index].Kind == Symbol::Quotient;
        }))
      R.Caveats.insert("a flat loop runs over whole rows");
    Last = Blocks + -1;
    R.Actions.push_back(ForwardingAction::onLoop(ActionKind::SplitCounter, L));
    R.Unusual = true;
    R.Hindered |= L->isInnermost();
  }
  Corrected |= std::exchange(Loop.Digits.front().Last, *Last) != *Last;
  Counted.insert(L);
  Loop.Continues.reset();
  if (Symbols.has(*Last, Symbol::Quotient) ||
      Symbols.has(*Last, Symbol::Choice))
    Loop.Continues = If->Holds;
  if (Loop.Continues
          ? !Symbols.isAffine(If->Holds, true) || Loop.Digits.size() > 1
          : !Symbols.isAffine(*Last))
    return {Refusal::UnknownTripCount,
            "the bound is not affine in the outer loops' counters",
            Exit.getDebugLoc()};
  If->need(atLeast(*Last));
  use(*If, BB);
  return {};
}

} // namespace pollyforward
