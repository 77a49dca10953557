//===- Statements.cpp - Emitting statements and their registers -----------===//
//
// A register is a stack slot here; SROA turns it into PHIs, whatever branches
// the statements have.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/CodeGen.h"
#include "polly-ext/CodeGen/Generator.h"
#include "polly-ext/CodeGen/Packs.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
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

AllocaInst *Generator::slot(const Reference &Ref, int64_t Offset) {
  AllocaInst *&Slot = Active->Slots[{Ref.StreamIndex, Offset}];
  const InnerLoop &Plan = *Active->Plan;
  unsigned First = Plan.Streams[Ref.StreamIndex].References.front();
  if (!Slot)
    Slot = allocate(Plan.References[First].Facts->Ty, 1, "polly.register");
  return Slot;
}

void Generator::mark(Instruction &Inst, const Reference &Ref) const {
  const InnerLoop &Plan = *Active->Plan;
  if (Plan.Packed && !Plan.Streams[Ref.StreamIndex].Local)
    markLane(Inst,
             &Plan.reference(Ref.SiteIndex, 0, Ref.Access) -
                 Plan.References.data(),
             Ref.LaneIndex, Plan.Lanes.size());
}

/// Loads the element that \p Ref touches at \p At into the register \p Offset.
void Generator::loadRegister(const Reference &Ref, int64_t Offset,
                             const TreeNode &Node, const Position &At) {
  const Lane &Shift = Active->Plan->Lanes[Ref.LaneIndex];
  bind(At, Shift);
  AllocaInst *Slot = slot(Ref, Offset);
  LoadInst *Load = Builder.CreateAlignedLoad(
      Slot->getAllocatedType(), address(Node, Ref.Access, At, Shift),
      M.alignmentOf(Ref.Facts->Array));
  annotate(*Load, *Ref.Facts);
  mark(*Load, Ref);
  Builder.CreateStore(Load, Slot);
}

void Generator::seedRegisters(const TreeNode &Loop, const Position &At,
                              Value *First, Value *Last) {
  for (auto [Index, S] : enumerate(Active->Plan->Streams)) {
    if (S.Flagged) {
      Active->Flags[Index] = allocate(Builder.getInt1Ty(), 1, "polly.written");
      Builder.CreateStore(Builder.getFalse(), Active->Flags[Index]);
    }
    for (const Seed &Each : S.Seeds) {
      const Reference &Ref = Active->Plan->References[Each.Reference];
      Value *Counter =
          Builder.CreateNSWAdd(First, Builder.getInt64(Each.Ahead));
      if (Each.Clamp && Each.Ahead)
        Counter = Builder.CreateBinaryIntrinsic(Intrinsic::smin, Counter, Last);
      loadRegister(Ref, Each.Offset, *Loop.Statements[Ref.SiteIndex],
                   enter(At, Loop, Counter));
    }
  }
}

void Generator::rotateRegisters() {
  const InnerLoop &Plan = *Active->Plan;
  for (const Stream &S : Plan.Streams) {
    SmallVector<std::pair<int64_t, unsigned>> Carried;
    for (const Seed &Each : S.Seeds)
      Carried.emplace_back(Each.Offset, Each.Reference);
    sort(Carried);
    Carried.erase(
        unique(Carried, [](auto &A, auto &B) { return A.first == B.first; }),
        Carried.end());
    for (auto [Offset, Index] : S.Moves ? Carried : decltype(Carried)()) {
      AllocaInst *Next = slot(Plan.References[Index], Offset + 1);
      Builder.CreateStore(Builder.CreateLoad(Next->getAllocatedType(), Next),
                          slot(Plan.References[Index], Offset));
    }
  }
}

void Generator::writeBackRegisters(const TreeNode &Loop, const Position &At) {
  for (auto [Index, S] : enumerate(Active->Plan->Streams)) {
    if (!S.WriteBack)
      continue;
    const Reference &Ref = Active->Plan->References[S.References.front()];
    auto Store = [&] {
      const Lane &Shift = Active->Plan->Lanes[Ref.LaneIndex];
      bind(At, Shift);
      AllocaInst *Slot = slot(Ref, 0);
      annotate(
          *Builder.CreateAlignedStore(
              Builder.CreateLoad(Slot->getAllocatedType(), Slot),
              address(*Loop.Statements[Ref.SiteIndex], Ref.Access, At, Shift),
              M.alignmentOf(Ref.Facts->Array)),
          *Ref.Facts);
    };
    if (S.Flagged)
      emitBranch(Builder.CreateLoad(Builder.getInt1Ty(), Active->Flags[Index]),
                 Store);
    else
      Store();
  }
}

/// The loop is known to run at least once.
void Generator::emitInnermost(const TreeNode &Loop, const Position &At,
                              Value *First, Value *Last) {
  auto Number = [&](unsigned Value) {
    return ConstantAsMetadata::get(Builder.getInt32(Value));
  };
  SmallVector<Metadata *> Hints;
  auto Body = [&](Value *Counter) {
    emit(*Loop.Children.front(), enter(At, Loop, Counter));
  };
  if (At.Short)
    Hints = {hint("llvm.loop.unroll.disable"),
             hint("llvm.loop.isvectorized", Number(1))};
  if (At.Short || !Tree.Regular)
    return emitCounted(First, Last, Loop.Step, Hints, Body);

  // Lanes already overlap, and rare loops are not worth the code. No hint
  // forces vectorising, which would let LLVM reorder floating-point sums.
  const InnerLoop &Plan = Tree.planOf(Loop, At.Jams);
  llvm::Loop *Origin = Loop.origin();
  bool Plain = At.Rare || !At.Jams.empty() ||
               (Origin && hasUnrollTransformation(Origin) & TM_Disable);
  if (Plain || Plan.Width > 1)
    Hints.push_back(hint("llvm.loop.unroll.disable"));
  if (Plain || Plan.Width > 1)
    Hints.push_back(hint("llvm.loop.interleave.count", Number(Plain ? 1 : 2)));
  Hints.push_back(hint(PlannedAttribute));
  MDNode *Group = nullptr;
  if (Loop.Step == 1 && Plan.isParallel()) {
    Group = MDNode::getDistinct(Builder.getContext(), {});
    Hints.push_back(hint("llvm.loop.parallel_accesses", Group));
  }

  Registers State;
  State.Plan = &Plan;
  State.FirstStatement = Loop.Statements.front()->Number;
  Active = &State;
  seedRegisters(Loop, At, First, Last);
  emitCounted(First, Last, Loop.Step, Hints, [&](Value *Counter) {
    State.AccessGroup = Group;
    Body(Counter);
    rotateRegisters();
    State.AccessGroup = nullptr;
  });
  writeBackRegisters(Loop, enter(At, Loop, First));
  Active = nullptr;
}

/// Gives a load or store that Polly has just generated its real address, or
/// routes it through its register.
void Generator::finishAccess(Instruction &Inst, const TreeNode &Node,
                             unsigned Access, const Position &At,
                             unsigned LaneIndex) {
  const AccessFacts &Facts = Node.Place.Facts->Accesses[Access];
  Builder.SetInsertPoint(Inst.getParent(), Inst.getIterator());
  auto *Load = dyn_cast<LoadInst>(&Inst);
  const Reference *Ref = nullptr;
  if (Active)
    Ref = &Active->Plan->reference(Node.Number - Active->FirstStatement,
                                   LaneIndex, Access);
  AllocaInst *Slot = nullptr;
  if (Ref && Active->Plan->Streams[Ref->StreamIndex].InRegisters)
    Slot = slot(*Ref, Ref->Offset);

  if (Slot && !Load) {
    Builder.CreateStore(
        Builder.CreateBitCast(Inst.getOperand(0), Slot->getAllocatedType()),
        Slot);
    if (AllocaInst *Flag = Active->Flags.lookup(Ref->StreamIndex))
      Builder.CreateStore(Builder.getTrue(), Flag);
  }
  if (Slot && (!Ref->UsesMemory || Ref->Early)) {
    if (Load)
      Load->replaceAllUsesWith(Builder.CreateBitCast(
          Builder.CreateLoad(Slot->getAllocatedType(), Slot), Load->getType()));
    Inst.eraseFromParent();
    return;
  }
  Inst.setOperand(Load ? LoadInst::getPointerOperandIndex()
                       : StoreInst::getPointerOperandIndex(),
                  address(Node, Access, At, lanesAt(At)[LaneIndex]));
  MemoryAccess *MA = Facts.MA;
  if (MA->hasNewAccessRelation())
    setLoadStoreAlignment(&Inst, M.alignmentOf(Facts.Array));
  if (MA->isOriginalArrayKind() && !Outlining.first)
    Inst.setDebugLoc(MA->getAccessInstruction()->getDebugLoc());
  annotate(Inst, Facts);
  if (Ref)
    mark(Inst, *Ref);
  if (Slot && Load) {
    Builder.SetInsertPoint(Inst.getParent(), std::next(Inst.getIterator()));
    Builder.CreateStore(Builder.CreateBitCast(Load, Slot->getAllocatedType()),
                        Slot);
  }
}

void Generator::emitStatement(const TreeNode &Node, const Position &At,
                              unsigned LaneIndex) {
  const StatementFacts &Facts = *Node.Place.Facts;
  ScopStmt &Stmt = *Facts.Stmt;
  isl_ctx *Ctx = S.getIslCtx().get();
  for (unsigned Access = 0; Active && Access < Facts.Accesses.size(); ++Access)
    if (const Reference &Ref = Active->Plan->reference(
            Node.Number - Active->FirstStatement, LaneIndex, Access);
        Ref.Early)
      loadRegister(Ref, Ref.Offset, Node, At);
  bind(At, lanesAt(At)[LaneIndex]);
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
