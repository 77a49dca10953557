//===- Statements.cpp - Emitting statements -------------------------------===//
//
// Polly copies a statement with a marker for each address. Each marker then
// becomes the real address, or a register.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/RegisterFile.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Plan/Team.h"
#include "isl/id_to_ast_expr.h"

namespace pollyforward {
namespace {

/// Unlike copyStmt, this keeps unused loads, which may fill a register.
struct BlockCopier : BlockGenerator {
  explicit BlockCopier(const BlockGenerator &Base) : BlockGenerator(Base) {}

  void copy(ScopStmt &Stmt, LoopToScevMapT &Counters,
            isl_id_to_ast_expr *Addresses) {
    ValueMapT Copies;
    copyBB(Stmt, Stmt.getBasicBlock(), Copies, Counters, Addresses);
  }
};

} // namespace

AllocaInst *Generator::allocate(Type *Ty, int64_t Count, const Twine &Name) {
  BasicBlock &Entry = Builder.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin())
      .CreateAlloca(Count > 1 ? ArrayType::get(Ty, Count) : Ty, nullptr, Name);
}

/// Gives a load or store that Polly has just generated its real address, or
/// routes it through its register.
void Generator::finishAccess(Instruction &Inst, const TreeNode &Node,
                             unsigned Access, const Position &At,
                             unsigned LaneIndex) {
  const AccessFacts &Facts = Node.Place.Facts->Accesses[Access];
  Builder.SetInsertPoint(Inst.getParent(), Inst.getIterator());
  const Reference *Ref =
      Active ? &Active->File->reference(Node, LaneIndex, Access) : nullptr;
  if (Ref && Active->File->intercept(Inst, *Ref))
    return;
  Inst.setOperand(isa<LoadInst>(Inst) ? LoadInst::getPointerOperandIndex()
                                      : StoreInst::getPointerOperandIndex(),
                  address(Node, Access, At, At.lanes()[LaneIndex]));
  MemoryAccess *MA = Facts.MA;
  // A copy or a window is aligned as its elements need, and no better.
  if (MA->hasNewAccessRelation() || M.Env->Windows.lookup(Facts.Array) ||
      (Worker.Share && Worker.Loop->Threads->isPrivate(Facts.Array)))
    setLoadStoreAlignment(&Inst, M.alignmentOf(Facts.Array));
  if (MA->isOriginalArrayKind() && !Worker.Loop)
    Inst.setDebugLoc(MA->getAccessInstruction()->getDebugLoc());
  annotate(Inst, Facts);
  if (Ref)
    Active->File->observe(Inst, *Ref);
}

void Generator::emitStatement(const TreeNode &Node, const Position &At,
                              unsigned LaneIndex) {
  const StatementFacts &Facts = *Node.Place.Facts;
  ScopStmt &Stmt = *Facts.Stmt;
  isl_ctx *Ctx = S.getIslCtx().get();
  if (Active)
    Active->File->loadEarly(Node, At, LaneIndex);
  bind(At, At.lanes()[LaneIndex]);
  if (Stmt.isCopyStmt())
    return IslNodeBuilder::createUser(Node.Ast.copy());

  // An irregular access that nothing has redirected keeps its own address.
  isl_id_to_ast_expr *Addresses = isl_id_to_ast_expr_alloc(Ctx, 0);
  for (auto [Index, Access] : enumerate(Facts.Accesses))
    if (Access.Array->isArrayKind() &&
        (Access.Subscripts || Access.MA->hasNewAccessRelation()))
      Addresses = isl_id_to_ast_expr_set(
          Addresses, Access.MA->getId().release(),
          isl_ast_expr_access(
              isl_ast_expr_from_id(Marker->getBasePtrId().release()),
              isl_ast_expr_list_from_ast_expr(
                  isl_ast_expr_from_val(isl_val_int_from_ui(Ctx, Index)))));
  LoopToScevMapT Counters(OutsideLoopIterations.begin(),
                          OutsideLoopIterations.end());
  createSubstitutions(Node.Ast.as<isl::ast_node_user>().expr().release(), &Stmt,
                      Counters);
  Stmt.setAstBuild(Node.Build);
  DebugLoc Loc = Builder.getCurrentDebugLocation();
  if (Stmt.isBlockStmt())
    BlockCopier(BlockGen).copy(Stmt, Counters, Addresses);
  else
    RegionGen.copyStmt(Stmt, Counters, Addresses);
  isl_id_to_ast_expr_free(Addresses);

  Instruction *Next = &*Builder.GetInsertPoint();
  Builder.SetCurrentDebugLocation(Loc);
  for (User *Use : to_vector(Marker->getBasePtr()->users())) {
    auto *Place = cast<GetElementPtrInst>(Use);
    unsigned Access = cast<ConstantInt>(Place->getOperand(1))->getZExtValue();
    finishAccess(*Place->user_back(), Node, Access, At, LaneIndex);
    Place->eraseFromParent();
  }
  Builder.SetInsertPoint(Next->getParent(), Next->getIterator());
}

} // namespace pollyforward
