//===- Machine.cpp - The parameters of the cost model ---------------------===//

#include "polly-ext/Analysis/Machine.h"

namespace pollyforward {

Machine::Machine(const TargetTransformInfo &TTI)
    : VectorBytes(
          TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
              .getFixedValue() /
          8),
      Registers(TTI.getNumberOfRegisters(
          TTI.getRegisterClassForType(VectorBytes > 0))),
      TileBytes(8 * TTI.getCacheSize(TargetTransformInfo::CacheLevel::L2D)
                        .value_or(256 * 1024)) {}

namespace {
struct Timing {
  unsigned Latency, Slots;
  bool Divider = false;
};
} // namespace

static Timing timingOf(const Instruction &Inst) {
  constexpr Timing Free{0, 0}, Simple{1, 1}, Pipelined{4, 1},
      Divide{14, 14, true}, Call{40, 60};
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&Inst)) {
    if (isa<MinMaxIntrinsic>(Intrinsic))
      return {2, 2};
    if (Intrinsic->getIntrinsicID() == Intrinsic::sqrt)
      return Divide;
    return Inst.getType()->isFPOrFPVectorTy() ? Timing{4, 1} : Simple;
  }
  if (isa<CallBase>(Inst))
    return Call;
  if (isa<LoadInst, StoreInst, PHINode, GetElementPtrInst, BitCastInst,
          TruncInst, FreezeInst>(Inst) ||
      Inst.isTerminator())
    return Free;
  if (Inst.isIntDivRem())
    return isa<Constant>(Inst.getOperand(1)) ? Timing{6, 4} : Divide;
  if (Inst.getOpcode() == Instruction::FDiv)
    return Divide;
  if (Inst.getOpcode() == Instruction::Mul ||
      (Inst.getType()->isFPOrFPVectorTy() && !isa<SelectInst>(Inst)))
    return Pipelined;
  return Simple;
}

unsigned latencyOf(const Instruction &Inst) { return timingOf(Inst).Latency; }

bool usesDivider(const Instruction &Inst) { return timingOf(Inst).Divider; }

unsigned issueCost(const Instruction &Inst) { return timingOf(Inst).Slots; }

} // namespace pollyforward
