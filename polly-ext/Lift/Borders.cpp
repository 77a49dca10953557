//===- Borders.cpp - Splitting the interior from the border ---------------===//
//
// A clamped, mirrored or wrapped subscript is a choice. Where every choice of a
// stretch of blocks takes its usual arm, the subscripts are affine. Both copies
// of the stretch do what the source does, so the split may be anywhere.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Lift/Layout.h"

namespace pollyforward {

/// Each split adds statements whose domains have many pieces.
constexpr unsigned MaxSplits = 3;

/// Whether \p P follows the counters: 2 as they grow, 1 backwards, 0 not at
/// all.
static int directionOf(const Polynomial &P, const Algebra &Symbols) {
  int Best = 0;
  for (unsigned Index : Symbols.varyingIn(P)) {
    const Symbol &S = Symbols[Index];
    int Own = S.Kind == Symbol::Choice ? std::max(directionOf(S.A, Symbols),
                                                  directionOf(S.B, Symbols))
                                       : 2;
    Best = std::max(Best,
                    Own && contentOf(factorOf(P, Index)) < 0 ? 3 - Own : Own);
  }
  return Best;
}

static bool isConvex(const Test &T) {
  return T.Kind == Test::NonNegative ||
         (T.Kind == Test::All && all_of(T.Parts, isConvex));
}

/// \p P with its choices on their usual arms, which they take where \p Interior
/// holds. The usual arm follows the counters, and is the simpler one.
static Polynomial inInterior(const Polynomial &P, Algebra &Symbols,
                             Test &Interior) {
  return Symbols.rewrite(P, [&](unsigned Index) -> std::optional<Polynomial> {
    const Symbol &S = Symbols[Index];
    if (S.Kind != Symbol::Choice || !S.Varies)
      return std::nullopt;
    std::array<Test, 2> Inner;
    std::array<Polynomial, 2> Arms{inInterior(S.A, Symbols, Inner[0]),
                                   inInterior(S.B, Symbols, Inner[1])};
    Test Around;
    Test When = S.When.map([&](const Polynomial &Part) {
      return inInterior(Part, Symbols, Around);
    });
    Inner[0] = both(Inner[0], When);
    Inner[1] = both(Inner[1], !When);
    // The end of a row that wraps around is one point; the rest is one side.
    for (Test &Each : Inner)
      if (Each.Kind == Test::Any && Each.Parts.size() == 2 &&
          all_of(Each.Parts, isConvex)) {
        bool AtStart = all_of(Each.Parts[0].P.Terms, [&](const auto &Part) {
          return Part.first.empty() || Symbols[Part.first.front()].Varies;
        });
        Each = Test(Each.Parts[(directionOf(Each.Parts[0].P, Symbols) == 2) !=
                               AtStart]);
      }
    auto Rank = [&](unsigned Side) {
      return std::tuple(isConvex(Inner[Side]), directionOf(Arms[Side], Symbols),
                        -count_if(Arms[Side].Terms, [](const auto &Part) {
                          return !Part.first.empty();
                        }));
    };
    unsigned Side = Rank(1) > Rank(0);
    Interior = both(Interior, both(Around, Inner[Side]));
    return Arms[Side];
  });
}

void splitBorders(Reading &R, const LoopInfo &LI, Layout &Into) {
  DenseMap<BasicBlock *, unsigned> Ways, StretchOf;
  for (BasicBlock *BB : R.Blocks)
    for (BasicBlock *To : R.successorsOf(BB))
      ++Ways[To];
  for (BasicBlock *BB : R.Blocks) {
    if (StretchOf.try_emplace(BB, Into.Stretches.size()).second)
      Into.Stretches.emplace_back();
    unsigned Own = StretchOf[BB];
    Into.Stretches[Own].Blocks.push_back(BB);
    if (auto Next = R.successorsOf(BB); Next.size() == 1 &&
                                        Ways[Next.front()] == 1 &&
                                        !LI.isLoopHeader(Next.front()))
      StretchOf[Next.front()] = Own;
  }

  unsigned Splits = 0;
  for (Stretch &Each : Into.Stretches) {
    Test Interior;
    std::vector<Place> Plain;
    Instruction *First = nullptr;
    for (const Access &Touch : R.Accesses)
      if (is_contained(Each.Blocks, Touch.Inst->getParent())) {
        Into.Places.push_back({Touch.Inst, Touch.Address, false, {}, {}});
        Plain.push_back({Touch.Inst,
                         inInterior(Touch.Address, R.Symbols, Interior),
                         true,
                         {},
                         {}});
        First =
            First || Plain.back().Address == Touch.Address ? First : Touch.Inst;
      }
    R.Unusual |= First != nullptr;
    BasicBlock *Head = Each.Blocks.front();
    if (!First || !isConvex(Interior) || !R.Symbols.isAffine(Interior, true) ||
        R.OnData.contains(Head) || !LI.getLoopFor(Head)->isInnermost() ||
        ++Splits > MaxSplits)
      continue;
    Each.Interior = Interior;
    append_range(Into.Places, Plain);
    R.Actions.emplace_back(ActionKind::SplitBorder, First);
    R.Hindered = true;
  }
}

} // namespace pollyforward
