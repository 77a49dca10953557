//===- Machine.cpp - The parameters of the cost model ---------------------===//

#include "polly-ext/Analysis/Machine.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include <map>
#include <mutex>

namespace pollyforward {

static cl::opt<unsigned>
    CacheKiB("polly-forward-cache-kib",
             cl::desc("Size of the second-level cache; 0 to ask the target"));

static Cache cacheOf(const TargetTransformInfo &TTI,
                     TargetTransformInfo::CacheLevel Level, unsigned KiB) {
  return {TTI.getCacheSize(Level).value_or(KiB * 1024),
          TTI.getCacheAssociativity(Level).value_or(8)};
}

Machine::Machine(const TargetTransformInfo &TTI)
    : TTI(TTI), VectorBytes(TTI.getRegisterBitWidth(
                                   TargetTransformInfo::RGK_FixedWidthVector)
                                .getFixedValue() /
                            8),
      Registers(TTI.getNumberOfRegisters(
          TTI.getRegisterClassForType(VectorBytes > 0))),
      IntegerRegisters(
          TTI.getNumberOfRegisters(TTI.getRegisterClassForType(false))),
      First(cacheOf(TTI, TargetTransformInfo::CacheLevel::L1D, 32)),
      Second(cacheOf(TTI, TargetTransformInfo::CacheLevel::L2D, 256)),
      PageBytes(TTI.getMinPageSize().value_or(4096)) {
  constexpr unsigned MaxKiB = 1 << 18;
  if (CacheKiB)
    Second.Bytes = std::min<unsigned>(CacheKiB, MaxKiB) * 1024;
  TileBytes = 8 * Second.Bytes;
}

/// Takes from the scheduling model of \p Cpu what it says about a few typical
/// instructions. Each has the names that x86, AArch64 and RISC-V give it.
static void readSchedulingModel(const Triple &Platform, StringRef Cpu,
                                Core &Rates) {
  std::string Error;
  const Target *Backend = TargetRegistry::lookupTarget(Platform, Error);
  if (!Backend)
    return;
  std::unique_ptr<MCSubtargetInfo> Info(
      Backend->createMCSubtargetInfo(Platform, "", ""));
  if (!Info || !Info->isCPUStringValid(Cpu))
    return;
  Info.reset(Backend->createMCSubtargetInfo(Platform, Cpu, ""));
  std::unique_ptr<MCInstrInfo> Opcodes(Backend->createMCInstrInfo());
  const MCSchedModel &Model = Info->getSchedModel();
  if (!Opcodes || !Model.hasInstrSchedModel())
    return;
  auto With = [&](std::initializer_list<StringRef> Names,
                  function_ref<void(unsigned Latency, double PerCycle)> Use) {
    for (unsigned Opcode : seq(Opcodes->getNumOpcodes())) {
      if (!is_contained(Names, Opcodes->getName(Opcode)))
        continue;
      const MCSchedClassDesc &Class =
          *Model.getSchedClassDesc(Opcodes->get(Opcode).getSchedClass());
      if (Class.isValid() && !Class.isVariant())
        Use(std::max(MCSchedModel::computeInstrLatency(*Info, Class), 1),
            1 / MCSchedModel::getReciprocalThroughput(*Info, Class));
      return;
    }
  };
  With({"MOVUPSrm", "LDRQui", "FLD"},
       [&](unsigned, double PerCycle) { Rates.Loads = PerCycle; });
  With({"MOVUPSmr", "STRQui", "FSD"},
       [&](unsigned, double PerCycle) { Rates.Stores = PerCycle; });
  // Other units take half as many operations again as the adders.
  With({"ADDSDrr", "FADDDrr", "FADD_D"}, [&](unsigned Latency, double Adds) {
    Rates.FloatLatency = Latency;
    Rates.Operations = 1.5 * Adds;
  });
  With({"DIVSDrr", "FDIVDrr", "FDIV_D"},
       [&](unsigned Latency, double) { Rates.DivideLatency = Latency; });
  // Some models leave out that the divider is not pipelined.
  With({"DIVSSrr", "FDIVSrr", "FDIV_S"}, [&](unsigned, double PerCycle) {
    Rates.DividerCycles =
        std::max<unsigned>(std::lround(1 / PerCycle), Machine::DividerCycles);
  });
  // No loop keeps every slot filled.
  Rates.Instructions = std::max(Model.IssueWidth * 5.0 / 6, 1.0);
  Rates.Window = Model.MicroOpBufferSize / 2.0;
  Rates.MispredictCycles = Model.MispredictPenalty;
}

const Core &Core::of(const Function &F) {
  const Triple &Platform = F.getParent()->getTargetTriple();
  StringRef Cpu = F.getFnAttribute("tune-cpu").getValueAsString();
  if (Cpu.empty())
    Cpu = F.getFnAttribute("target-cpu").getValueAsString();
  // SSE overwrites an operand, and takes none from unaligned memory.
  bool Copies =
      Platform.isX86() &&
      !F.getFnAttribute("target-features").getValueAsString().contains("+avx");
  static std::mutex Lock;
  static std::map<std::tuple<std::string, std::string, bool>, Core> Known;
  std::scoped_lock Guard(Lock);
  auto [Entry, New] = Known.try_emplace({Platform.str(), Cpu.str(), Copies});
  if (!New)
    return Entry->second;
  // These names promise an instruction set; their models are of old cores.
  if (!Cpu.empty() && !Cpu.starts_with("generic") && !Cpu.starts_with("x86-64"))
    readSchedulingModel(Platform, Cpu, Entry->second);
  Entry->second.Temporaries += Copies ? 2 : 0;
  Entry->second.BranchesForMinMax = Platform.isX86();
  return Entry->second;
}

bool isGather(const Instruction &Inst) {
  const auto *Call = dyn_cast<CallBase>(&Inst);
  return Call && Call->hasFnAttr("polly-forward-gather");
}

namespace {
struct Timing {
  unsigned Latency, Slots;
  bool Divider = false;
};
} // namespace

static Timing timingOf(const Instruction &Inst, const Core &Rates = {}) {
  constexpr Timing Free{0, 0}, Simple{1, 1}, Load{5, 1}, Call{40, 60};
  const Timing Pipelined{Rates.FloatLatency, 1},
      Divide{Rates.DivideLatency, 14, true};
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&Inst)) {
    if (isa<MinMaxIntrinsic>(Intrinsic))
      return {2, 2};
    if (Intrinsic->getIntrinsicID() == Intrinsic::sqrt)
      return Divide;
    return Inst.getType()->isFPOrFPVectorTy() ? Pipelined : Simple;
  }
  if (isa<CallBase>(Inst))
    return isGather(Inst) ? Load : Call;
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

unsigned Core::latencyOf(const Instruction &Inst) const {
  return timingOf(Inst, *this).Latency;
}

unsigned latencyOf(const Instruction &Inst) { return timingOf(Inst).Latency; }

bool usesDivider(const Instruction &Inst) { return timingOf(Inst).Divider; }

unsigned issueCost(const Instruction &Inst) { return timingOf(Inst).Slots; }

} // namespace pollyforward
