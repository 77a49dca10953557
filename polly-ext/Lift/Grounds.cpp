//===- Grounds.cpp - What the reading of a value rests on -----------------===//

#include "polly-ext/Lift/Reader.h"

namespace pollyforward {

void Grounds::need(const Test &T) {
  if (T.Kind == Test::All)
    for_each(T.Parts, [&](const Test &Part) { need(Part); });
  else if (!Needs.insert(T).second)
    OnlyAbove.erase(T);
}

bool Grounds::keepLow(unsigned Bits) {
  size_t Before = Needs.size();
  for (auto &[Each, Right] : std::exchange(OnlyAbove, {}))
    if (Right >= Bits)
      Needs.erase(Each);
    else
      OnlyAbove[Each] = Right;
  return Needs.size() != Before;
}

void Grounds::add(const Grounds &Other) {
  for (const Test &Each : Other.Needs) {
    auto Theirs = Other.OnlyAbove.find(Each);
    auto Mine = OnlyAbove.find(Each);
    if (Needs.insert(Each).second) {
      if (Theirs != Other.OnlyAbove.end())
        OnlyAbove.insert(*Theirs);
    } else if (Theirs == Other.OnlyAbove.end()) {
      OnlyAbove.erase(Each);
    } else if (Mine != OnlyAbove.end()) {
      Mine->second = std::min(Mine->second, Theirs->second);
    }
  }
  Loads.insert_range(Other.Loads);
}

} // namespace pollyforward
