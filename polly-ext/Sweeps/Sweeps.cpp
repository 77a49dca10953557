//===- Sweeps.cpp - Schedules across whole sweeps over arrays -------------===//

#include "polly-ext/Sweeps/Sweeps.h"
#include "polly-ext/Order/Order.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Sweeps/Maxima.h"
#include "polly-ext/Sweeps/Planner.h"
#include "polly-ext/Sweeps/Tables.h"

namespace pollyforward {
using namespace sweeps;

bool scheduleSweeps(Model &M) {
  // Threads need the outer loops that strips would take from them.
  if (M.Reordered || (M.Env->Threads && !M.Env->Teams) ||
      !options::pollyFlag("polly-tiling"))
    return false;
  RowOrder Rows(M);
  chooseLoopOrder(M);
  bool Interchanged = M.Env->Interchanged;
  // A vector nest has tiles of its own, unless it only turns squares.
  if (M.Env->HasOwnTiles ||
      (M.Env->InLanes.empty() && Rows.replaceIfFaster()) || !M.Reordered)
    return true;
  distributeMaxima(M);
  Planner(M, Interchanged).run();
  return true;
}

} // namespace pollyforward
