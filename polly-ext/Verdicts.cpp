//===- Verdicts.cpp - One verdict for each loop nest of the source --------===//

#include "polly-ext/Verdicts.h"
#include "polly-ext/Report/RefusalText.h"

namespace pollyforward {

bool isFinal(const Outcome &Result) {
  return is_contained({Refusal::None, Refusal::NothingToGain,
                       Refusal::NotFaster, Refusal::Disabled, Refusal::Cold,
                       Refusal::NotWorthIt},
                      Result.Why);
}

Verdicts::Verdicts(const LoopInfo &LI, Journal &Log) : Log(Log) {
  for (Loop *L : LI.getLoopsInPreorder()) {
    Entry &Nest = Nests[L->getHeader()];
    Nest.Loc = userLocation(L->getStartLoc());
    Nest.Parent = L->isOutermost() ? nullptr : L->getParentLoop()->getHeader();
    for (Loop *Child : *L)
      Nest.Children.push_back(Child->getHeader());
  }
}

void Verdicts::note(const BasicBlock *Header, Outcome Result) {
  auto Rank = [](const Outcome &Each) {
    return std::tuple(!Each.refused(), isFinal(Each),
                      Each.Loc && Each.Loc.getLine());
  };
  auto *Found = Nests.find(Header);
  if (Found != Nests.end() &&
      (!Found->second.Noted || Rank(Result) > Rank(*Found->second.Noted)))
    Found->second.Noted = std::move(Result);
}

void Verdicts::suppose(const BasicBlock *Header, Outcome Result) {
  if (auto *Found = Nests.find(Header); Found != Nests.end())
    Found->second.Supposed = std::move(Result);
}

bool Verdicts::isSettled(const BasicBlock *Header) const {
  const auto *Found = Nests.find(Header);
  if (Found == Nests.end())
    return false;
  const Entry &Nest = Found->second;
  return (Nest.Noted && isFinal(*Nest.Noted)) || isSettled(Nest.Parent);
}

void Verdicts::findOptimisedParts(const Entry &Nest,
                                  SmallVectorImpl<std::string> &Lines) {
  std::string Line = std::to_string(Nest.Loc ? Nest.Loc.getLine() : 0);
  if (!Nest.result().refused() && !is_contained(Lines, Line))
    Lines.push_back(Line);
  if (Nest.result().refused())
    for (const BasicBlock *Child : Nest.Children)
      findOptimisedParts(Nests[Child], Lines);
}

void Verdicts::report(const Entry &Nest) {
  Outcome Result = Nest.result();
  SmallVector<std::string> Lines;
  if (Result.refused())
    findOptimisedParts(Nest, Lines);
  if (!Lines.empty())
    Result = {Refusal::None,
              formatv("only in part, at line {0}; as a whole, {1}",
                      join(Lines, ", "), describeRefusal(Result))};
  if (Result.refused() && !isFinal(Result) &&
      !(Result.Loc && Result.Loc.getLine()))
    Result.Loc = Nest.Loc;

  // Unswitching leaves copies of a nest; the one that we got furthest with
  // speaks for them.
  auto Rank = [](const Outcome &Each) {
    return std::tuple(!Each.refused(), Each.Why != Refusal::NothingToGain,
                      Each.Why != Refusal::NeverValid, Each.Detail.size());
  };
  auto Same = find_if(Log.Nests, [&Loc = Nest.Loc](const NestVerdict &Known) {
    return Loc && Known.Loc && Loc.getLine() == Known.Loc.getLine() &&
           Loc.getCol() == Known.Loc.getCol() &&
           Loc->getFile() == Known.Loc->getFile();
  });
  if (Same == Log.Nests.end())
    Log.Nests.push_back({Nest.Loc, Result});
  else if (Rank(Result) > Rank(Same->Result))
    Same->Result = Result;

  if (Nest.Noted && isFinal(*Nest.Noted))
    return;
  for (const BasicBlock *Header : Nest.Children) {
    const Entry &Child = Nests[Header];
    // The one loop of a nest is no nest of its own if nothing sets it apart.
    if (Nest.Children.size() > 1 || !Lines.empty() ||
        Child.result().Why != Nest.result().Why)
      report(Child);
  }
}

void Verdicts::finish() {
  for (auto &[Header, Nest] : Nests)
    if (Log.listening() && !Nest.Parent)
      report(Nest);
}

} // namespace pollyforward
