//===- Faults.cpp - Steps that break a SCoP, to test the verifier ---------===//

#include "polly-ext/Extension.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace pollyforward;

static cl::opt<std::string> Fault("fault",
                                  cl::desc("read, partial, schedule or ir"));

static void misdirectReads(Model &M) {
  for (ScopStmt &Stmt : M.S)
    for (polly::MemoryAccess *MA : Stmt) {
      if (!MA->isRead() || !MA->hasNewAccessRelation())
        continue;
      isl::map Relation = MA->getLatestAccessRelation();
      if (Fault == "read")
        MA->setNewAccessRelation(shiftDim(Relation, isl::dim::out, 0, 1));
      if (Fault == "partial")
        MA->setNewAccessRelation(Relation.fix_si(isl::dim::in, 0, 0));
    }
}

static void runBackwards(Model &M) {
  if (Fault != "schedule")
    return;
  isl::union_map Reversed = isl::union_map::empty(M.S.getIslCtx());
  for (const isl::map &Time : M.S.getSchedule().map_list())
    Reversed = Reversed.unite(isl::manage(isl_map_neg(Time.copy())));
  M.S.setSchedule(Reversed);
}

/// An instruction that uses itself.
static void breakFunction(Model &M) {
  if (Fault != "ir")
    return;
  BasicBlock &Entry = M.S.getFunction().getEntryBlock();
  auto *Circle = new FreezeInst(ConstantInt::getTrue(Entry.getContext()), "",
                                Entry.getFirstInsertionPt());
  Circle->setOperand(0, Circle);
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  registerStep(ExtensionPoint::BeforeScheduling, "misdirect", misdirectReads);
  registerStep(ExtensionPoint::AfterScheduling, "reverse", runBackwards);
  registerStep(ExtensionPoint::AfterScheduling, "break", breakFunction);
  return {LLVM_PLUGIN_API_VERSION, "Faults", "1", [](PassBuilder &) {},
          nullptr};
}
