//===- ListHolders.cpp - A step of one's own ------------------------------===//
//
// Prints, for each scalar that a statement reads, how many array elements hold
// it there and what forwarding is about to do with it.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Extension.h"
#include "polly-ext/Forward/ActionTable.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace pollyforward;

static void listHolders(Model &M) {
  ProgramOrder Order = M.order();
  KnownContents Contents(M.S, Order);
  for (ScopStmt *Stmt : Order.statements()) {
    ActionTable Table(*Stmt, Contents);
    for (polly::MemoryAccess *Read : *Stmt) {
      if (!Read->isRead() || !Read->isLatestValueKind())
        continue;
      Value *V = Read->getAccessValue();
      errs() << sourceName(V) << ": held by "
             << Contents.holders(V, Stmt).Found.size() << ", "
             << nameOf(Table.decide(V).Kind) << '\n';
    }
  }
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  registerStep(ExtensionPoint::BeforeForwarding, "list-holders", listHolders);
  return {LLVM_PLUGIN_API_VERSION, "ListHolders", "1", [](PassBuilder &) {},
          nullptr};
}
