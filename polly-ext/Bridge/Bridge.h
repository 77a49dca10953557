//===- Bridge.h - Every touch of a setting of Polly's that we change -C++ -*-=//
//
// Polly takes its settings from globals, and ThinLTO runs passes on several
// threads. So the globals that we change are read and written here alone, under
// the lock of PollySettings, and so is the code of Polly's that reads them.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_BRIDGE_BRIDGE_H
#define POLLY_EXT_BRIDGE_BRIDGE_H

#include "polly-ext/Support/Pipeline.h"
#include "polly/ScopDetection.h"
#include "llvm/Analysis/RegionInfo.h"

namespace pollyforward {

/// What the user set, whatever another thread has changed for the moment.
struct UserSettings {
  bool ProcessUnprofitable, ChecksOverlaps;
  /// None if the user did not say.
  std::optional<bool> HoistsLoads;

  static UserSettings read();
};

/// Polly's detection and modelling of one function, with settings fixed once.
class Modeller {
public:
  Modeller(Function &F, FunctionAnalysisManager &FAM, const Pipeline &Steps,
           bool HoistLoads);

  bool hoistsLoads() const { return HoistLoads; }
  /// Finds the largest regions that Polly could model.
  void detect();
  /// Runs the phases that print or draw the detected regions.
  void show();
  /// Null if \p R is no SCoP, or its assumptions never hold. With
  /// \p WholeBlocks, blocks are not split into statements.
  std::unique_ptr<Scop> model(Region &R, bool WholeBlocks);

  /// These look pure while Polly works; the caller answers for their effects.
  SmallVector<CallInst *> HiddenCalls;
  RegionInfo Regions;
  ScopDetection Detection;

private:
  class Settings;

  Function &F;
  FunctionAnalysisManager &FAM;
  const Pipeline &Steps;
  bool HoistLoads;
};

} // namespace pollyforward

#endif
