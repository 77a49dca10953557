//===- JamKey.h - Jammed loops as the key of a map --------------*- C++ -*-===//

#ifndef POLLY_EXT_REGISTERS_JAMKEY_H
#define POLLY_EXT_REGISTERS_JAMKEY_H

#include "polly-ext/Registers/LoopTree.h"

namespace pollyforward {

inline std::vector<unsigned> keyOf(ArrayRef<JammedLoop> Jams) {
  std::vector<unsigned> Key;
  for (const JammedLoop &Jam : Jams)
    append_values(Key, Jam.Depth, Jam.Factor, Jam.Skew);
  return Key;
}

} // namespace pollyforward

#endif
