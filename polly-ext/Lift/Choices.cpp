//===- Choices.cpp - Selects, extremes and PHIs as polynomials ------------===//

#include "polly-ext/Lift/Reader.h"

namespace pollyforward {

/// Whether \p When fixes a counter so that \p A and \p B are the same.
static bool areEqualWhere(const Test &When, const Polynomial &A,
                          const Polynomial &B, Algebra &Symbols) {
  ArrayRef<Test> Parts =
      When.Kind == Test::All ? ArrayRef(When.Parts) : ArrayRef(When);
  for (const Test &Part : Parts)
    for (unsigned Index : Symbols.varyingIn(Part.P)) {
      int64_t Sign = asConstant(factorOf(Part.P, Index)).value_or(0);
      // Counters are never negative.
      bool IsZero = Part.P == atom(Index) * -1 ||
                    is_contained(Parts, atLeast(Part.P * -1));
      if (Symbols[Index].Kind != Symbol::Counter || std::abs(Sign) != 1 ||
          !IsZero)
        continue;
      Polynomial Fixed = atom(Index) - Part.P * Sign;
      if (Symbols.substitute(A, Index, Fixed) ==
          Symbols.substitute(B, Index, Fixed))
        return true;
    }
  return false;
}

std::optional<Term> Reader::choose(const Condition &If, Term Then, Term Else) {
  // Where i is zero, LLVM spells the row a[i] as a[0].
  if (Symbols.baseOf(Then.P) != Symbols.baseOf(Else.P)) {
    if (areEqualWhere(If.Holds, Then.P, Else.P, Symbols))
      Then.P = Else.P;
    else if (areEqualWhere(!If.Holds, Then.P, Else.P, Symbols))
      Else.P = Then.P;
  }
  auto IsPlain = [&](const Polynomial &P) {
    return !Symbols.has(P, Symbol::Data) && !Symbols.has(P, Symbol::Content);
  };
  // Two addresses must be in one array.
  std::optional<unsigned> Base = Symbols.baseOf(Then.P);
  Polynomial Shared = Base ? atom(*Base) : Polynomial();
  Polynomial A = Then.P - Shared, B = Else.P - Shared;
  if (Base != Symbols.baseOf(Else.P) || !IsPlain(A) || !IsPlain(B) ||
      !Symbols.isAffine(If.Holds))
    return std::nullopt;
  Term Result(Shared + Symbols.choice(If.Holds, A, B));
  Result.Exact = Then.Exact && Else.Exact;
  for (const Test &Each : Then.Needs)
    Result.need(Else.Needs.count(Each) ? Each : either(!If.Holds, Each));
  for (const Test &Each : Else.Needs)
    Result.need(Then.Needs.count(Each) ? Each : either(If.Holds, Each));
  Result.Loads = std::move(Then.Loads);
  Result.Loads.insert_range(Else.Loads);
  Result.add(If);
  return Result;
}

/// The difference, or else zero.
std::optional<Term> Reader::difference(IntrinsicInst &Call) {
  std::optional<Term> Left =
      numberAt(Call.getOperand(0), Call.getParent(), false);
  std::optional<Term> Right =
      numberAt(Call.getOperand(1), Call.getParent(), false);
  if (!Left || !Right)
    return std::nullopt;
  Condition If;
  If.Holds = atLeast(Left->P, Right->P);
  If.add(*Left);
  If.add(*Right);
  Term Rest(Left->P - Right->P);
  Rest.Exact = false;
  if (Symbols.varies(Rest.P) || !asConstant(Right->P))
    return isInside(&Call) ? choose(If, Rest, {}) : std::nullopt;
  // A size less a margin, which usually leaves something.
  Rest.add(If);
  Rest.need(If.Holds);
  return Rest;
}

std::optional<Term> Reader::extremum(IntrinsicInst &Call) {
  if (Call.getIntrinsicID() == Intrinsic::usub_sat)
    return difference(Call);
  auto *Order = dyn_cast<MinMaxIntrinsic>(&Call);
  if (!Order && Call.getIntrinsicID() != Intrinsic::abs)
    return std::nullopt;
  bool Signed = !Order || Order->isSigned();
  std::optional<Term> Left =
      numberAt(Call.getOperand(0), Call.getParent(), Signed);
  std::optional<Term> Right =
      Order ? numberAt(Call.getOperand(1), Call.getParent(), Signed) : Left;
  if (!Left || !Right)
    return std::nullopt;
  if (!Order)
    Right->P = Left->P * -1;
  bool Greater = !Order || ICmpInst::isGT(Order->getPredicate());
  Left->Exact = Right->Exact = Order && Signed;
  // A size that is kept from being negative usually is not.
  std::optional<int64_t> Floor = asConstant(Right->P);
  if (Order && Greater && Floor && *Floor >= 0 && *Floor <= 2 &&
      !Symbols.varies(Left->P) && all_of(Left->P.Terms, [](const auto &Part) {
        return Part.first.empty() || Part.second > 0;
      })) {
    Left->add(*Right);
    Left->need(atLeast(Left->P, Right->P));
    return Left;
  }
  if (!isInside(&Call))
    return std::nullopt;
  Condition If;
  If.Holds = Greater ? atLeast(Left->P, Right->P) : atLeast(Right->P, Left->P);
  If.add(*Left);
  If.add(*Right);
  return choose(If, *Left, *Right);
}

/// What \p Phi is if it is reached from one of \p From.
std::optional<Term> Reader::join(PHINode &Phi, ArrayRef<BasicBlock *> From) {
  if (From.empty())
    return std::nullopt;
  auto Incoming = [&](BasicBlock *Pred) {
    return valueAt(Phi.getIncomingValueForBlock(Pred), Phi.getParent());
  };
  Term Same = Incoming(From.front());
  BasicBlock *Fork = From.front();
  bool Agree = true;
  for (BasicBlock *Pred : drop_begin(From)) {
    Term Other = Incoming(Pred);
    Agree &= Other.P == Same.P;
    Same.Exact &= Other.Exact;
    Same.add(Other);
    Fork = State.DT.findNearestCommonDominator(Fork, Pred);
  }
  if (Agree)
    return Same;
  auto Found = R.Branches.find(Fork);
  if (Found == R.Branches.end() ||
      State.LI.getLoopFor(Fork) != State.LI.getLoopFor(Phi.getParent()))
    return std::nullopt;
  std::array<SmallVector<BasicBlock *>, 2> Sides;
  for (BasicBlock *Pred : From)
    for (unsigned Side : {0, 1}) {
      BasicBlock *Next = Fork->getTerminator()->getSuccessor(Side);
      if (Pred == Fork ? Next == Phi.getParent()
                       : State.DT.dominates(BasicBlockEdge(Fork, Next), Pred))
        Sides[Side].push_back(Pred);
    }
  if (Sides[0].empty() || Sides[1].empty() ||
      Sides[0].size() + Sides[1].size() != From.size())
    return std::nullopt;
  std::optional<Term> Then = join(Phi, Sides[0]), Else = join(Phi, Sides[1]);
  Condition If;
  If.Holds = Found->second;
  return Then && Else ? choose(If, *Then, *Else) : std::nullopt;
}

/// The value with which a header's PHI enters its loop.
std::optional<Term> Reader::start(PHINode &Phi) {
  Loop *L = State.LI.getLoopFor(Phi.getParent());
  std::optional<Term> First = join(
      Phi, filter_to_vector(Phi.blocks(), [&](BasicBlock *Pred) {
        return !L->contains(Pred) && (L == &Top || runs(Pred, Phi.getParent()));
      }));
  return First && !Symbols.has(First->P, Symbol::Data) ? First : std::nullopt;
}

} // namespace pollyforward
