//===- Choice.cpp - Scalars, vectors or packed lanes for one loop ---------===//

#include "polly-ext/Cost/Estimator.h"

namespace pollyforward {

void InnerLoop::plan(const PlanOptions &Options) {
  PlanOptions Trial = Options;
  Trial.Final = false;
  CostEstimator Estimator(*this, Author::Plugin, Options.Overlap);
  // A spilled window costs more than its loads. Only a value fresh from its
  // store is then worth a register, since chains run through those.
  Carrying Policy = Carrying::Everything;
  assignRegisters(Trial, Policy);
  std::optional<LoopPrice> InLanes;
  if (M.Target.VectorBytes && canPack())
    InLanes = Estimator.pricePacked();
  if (Estimator.spills(1) > 0) {
    Policy = Carrying::Stored;
    assignRegisters(Trial, Policy);
  }
  LoopPrice Scalar = Estimator.price(1);
  Cycles = Scalar.expectedCycles();
  assignRegisters(Trial, Carrying::Nothing);
  Width = Options.MayVectorize ? Estimator.width() : 1;
  double Vector = Width > 1 ? Estimator.price(Width).expectedCycles() : Cycles;
  if (Width > 1 && Vector < Cycles)
    Cycles = Vector;
  else
    Width = 1;
  // Packed lanes run every arm, which must not cost much if one is rare.
  const Situation Rare{Branches::AlwaysCheap, false, {}};
  Packed = InLanes && InLanes->expectedCycles() * Machine::Margin < Cycles &&
           InLanes->cycles(Rare) < Scalar.cycles(Rare) * Machine::Margin;
  if (Packed) {
    Cycles = InLanes->expectedCycles();
    Width = 1;
    Policy = Carrying::Everything;
  }
  assignRegisters(Options, Width == 1 ? Policy : Carrying::Nothing);
  // A debug counter may have left a load in memory.
  Packed = Packed && canPack();
}

LoopPrice CostEstimator::planAsWritten(InnerLoop &L, bool MayVectorize) {
  PlanOptions Options;
  Options.UseRegisters = false;
  L.assignRegisters(Options, Carrying::Nothing);
  CostEstimator Estimator(L, Author::Source);
  LoopPrice Best = Estimator.price(1);
  if (unsigned Width = MayVectorize ? Estimator.width() : 1; Width > 1) {
    LoopPrice Other = Estimator.price(Width);
    // At a constant count, LLVM sees that fewer elements put together leave
    // fewer over.
    if (Width > MaxAssembled && Other.Count->isConstant() &&
        Estimator.needsGathers())
      if (LoopPrice Narrow = Estimator.price(MaxAssembled);
          Narrow.expectedCycles() < Other.expectedCycles())
        Other = std::move(Narrow);
    if (Other.expectedCycles() < Best.expectedCycles())
      std::swap(Best, Other);
    // Whether it gathers under a mask or keeps the branch is hard to foresee.
    if (Estimator.needsGathers() && Best.Scalar[0].Mispredictions)
      Best.Rival = std::make_shared<LoopPrice>(std::move(Other));
  }
  L.Width = Best.Width;
  L.Cycles = Best.expectedCycles();
  return Best;
}

} // namespace pollyforward
