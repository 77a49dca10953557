//===- VectorBlocks.cpp - Emitting a block of a vector nest ---------------===//

#include "polly-ext/CodeGen/VectorBlocks.h"
#include "polly-ext/Model/Environment.h"
#include "llvm/Analysis/VectorUtils.h"

namespace pollyforward {
namespace {

/// Polly's copy of a value that a statement neither reads nor computes.
struct ValueCopier : BlockGenerator {
  explicit ValueCopier(const BlockGenerator &Base) : BlockGenerator(Base) {}

  Value *copy(ScopStmt &Stmt, Value *Old, LoopToScevMapT &Counters) {
    ValueMapT Copies;
    return getNewValue(Stmt, Old, Copies, Counters, Stmt.getSurroundingLoop());
  }
};

} // namespace

BlockEmitter::BlockEmitter(const LoopEmitter &Outer, const TreeNode &Top,
                           const Position &Outside)
    : LoopEmitter(Outer), Top(Top), Statement(*Top.Statements.front()),
      Nest(*Top.Vectors), Start(Outside) {
  G.bind(Outside, Lane(Outside.Loops.size()));
  for (const TreeNode *Loop : drop_begin(Statement.Loops, Top.depth())) {
    Range Whole(number(0), nullptr);
    if (Loop->depth() != Nest.Lane)
      Whole = boundsOf(*Loop);
    if (Loop->depth() > Nest.Lane)
      StepRanges.push_back(Whole);
    Start = Start.enter(*Loop, Whole.first);
  }
}

void BlockEmitter::emitPlain(Range Iterations, Value *Step,
                             function_ref<void(Value *)> Body) {
  emitCounted(Iterations, Step,
              {hint("llvm.loop.unroll.disable"), hint(HideBasesAttribute),
               hint("llvm.loop.isvectorized",
                    ConstantAsMetadata::get(Builder.getInt32(1)))},
              Body);
}

void BlockEmitter::bind(const Block &B, unsigned Row, Value *Lane) {
  Position At = B.At;
  if (B.Down)
    At.Counters[*B.Down] = B.Rows[Row];
  if (B.Along)
    At.Counters[*B.Along] = Lane;
  G.bind(At, pollyforward::Lane(At.Loops.size()));
}

Value *BlockEmitter::firstLane(const Block &B, unsigned Vector) {
  return B.Along ? plus(B.At.Counters[*B.Along], int64_t{Vector} * Nest.Width)
                 : nullptr;
}

std::optional<LoopEmitter::Range>
BlockEmitter::validLanes(const Block &B, bool ByRow, unsigned Row) {
  if (B.Valid.empty())
    return std::nullopt;
  return B.Valid[ByRow && B.Valid.size() > 1 ? Row + 1 : 0];
}

Value *BlockEmitter::maskOf(const Block &B, Range Valid, unsigned Vector) {
  Value *First = firstLane(B, Vector);
  Type *Small = Builder.getInt32Ty();
  Value *Lanes = Builder.CreateStepVector(vectorType(Small));
  auto LaneOf = [&](Value *Counter) {
    Value *Near =
        max(min(Builder.CreateNSWSub(Counter, First), number(Nest.Width)),
            number(-1));
    return Builder.CreateVectorSplat(Nest.Width,
                                     Builder.CreateTrunc(Near, Small));
  };
  Value *Mask = Builder.CreateICmpSLE(Lanes, LaneOf(Valid.second));
  // No vector begins before the lanes of all rows.
  if (Valid.first == B.Valid.front().first)
    return Mask;
  return Builder.CreateAnd(Mask,
                           Builder.CreateICmpSGE(Lanes, LaneOf(Valid.first)));
}

Value *BlockEmitter::transfer(const Block &B, unsigned Access, bool ByRow,
                              unsigned Row, unsigned Vector, Value *Stored) {
  const AccessFacts &Facts = Nest.Facts->Accesses[Access];
  bind(B, Row, firstLane(B, Vector));
  Value *Address = G.address(Statement, Access, B.At, Lane(B.At.Loops.size()));
  // The first lane need not exist.
  if (auto *Offset = dyn_cast<GetElementPtrInst>(Address))
    Offset->setNoWrapFlags(GEPNoWrapFlags::none());
  Align Known = commonAlignment(G.M.alignmentOf(Facts.Array),
                                Facts.Array->getElemSizeInBytes());
  constexpr int64_t Ahead = int64_t{4} * Machine::CacheLineBytes;
  if (B.Prefetches)
    Builder.CreateIntrinsic(Intrinsic::prefetch, Address->getType(),
                            {Builder.CreatePtrAdd(Address, number(Ahead)),
                             Builder.getInt32(0), Builder.getInt32(3),
                             Builder.getInt32(1)});
  Type *Ty = vectorType(Facts.Ty);
  Instruction *Made = nullptr;
  if (std::optional<Range> Valid = validLanes(B, ByRow, Row)) {
    Value *Mask = maskOf(B, *Valid, Vector);
    Made = Stored ? Builder.CreateMaskedStore(Stored, Address, Known, Mask)
                  : Builder.CreateMaskedLoad(Ty, Address, Known, Mask,
                                             Constant::getNullValue(Ty));
  } else if (Stored) {
    Made = Builder.CreateAlignedStore(Stored, Address, Known);
  } else {
    Made = Builder.CreateAlignedLoad(Ty, Address, Known);
  }
  G.annotate(*Made, Facts);
  return Made;
}

Value *BlockEmitter::scalarOf(const Block &B, const FoldTerm &T, unsigned Row,
                              Value *Lane) {
  if (isa<ConstantData>(T.Source))
    return T.Source;
  bind(B, Row, Lane);
  ScopStmt &Stmt = *Nest.Facts->Stmt;
  if (T.Kind == FoldTerm::Given) {
    LoopToScevMapT Counters(G.OutsideLoopIterations.begin(),
                            G.OutsideLoopIterations.end());
    G.createSubstitutions(
        Statement.Ast.as<isl::ast_node_user>().expr().release(), &Stmt,
        Counters);
    return ValueCopier(G.BlockGen).copy(Stmt, T.Source, Counters);
  }
  const AccessFacts &Facts = Nest.Facts->Accesses[T.Index];
  if (!Facts.Array->isArrayKind())
    return Builder.CreateLoad(Facts.Ty,
                              G.BlockGen.getOrCreateAlloca(Facts.Array));
  LoadInst *Load = Builder.CreateAlignedLoad(
      Facts.Ty,
      G.address(Statement, T.Index, B.At,
                pollyforward::Lane(B.At.Loops.size())),
      G.M.alignmentOf(Facts.Array));
  G.annotate(*Load, Facts);
  return Load;
}

Value *BlockEmitter::leafOf(const Block &B, const FoldTerm &T, unsigned Row,
                            unsigned Vector) {
  if (!Nest.changes(T, B.Along))
    return scalarOf(B, T, Row, firstLane(B, 0));
  bool ByRow = Nest.changes(T, B.Down);
  if (T.Kind == FoldTerm::Read && Nest.isContiguous(T.Index, *B.Along, G.M))
    return transfer(B, T.Index, ByRow, Row, Vector);
  Value *All = PoisonValue::get(vectorType(T.Source->getType()));
  for (unsigned Index : seq(Nest.Width)) {
    Value *Lane = plus(firstLane(B, Vector), Index);
    if (std::optional<Range> Valid = validLanes(B, ByRow, Row))
      Lane = max(min(Lane, Valid->second), Valid->first);
    All = Builder.CreateInsertElement(All, scalarOf(B, T, Row, Lane), Index);
  }
  return All;
}

/// The copy keeps no attribute or metadata, since lanes may hold anything.
Value *BlockEmitter::apply(Instruction &Source, ArrayRef<Value *> Operands,
                           Type *Ty) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&Source)) {
    SmallVector<Value *, 3> Arguments(Operands);
    if (Call->getIntrinsicID() == Intrinsic::abs)
      Arguments.back() = Call->getArgOperand(1);
    return Builder.CreateIntrinsic(Call->getIntrinsicID(), Ty, Arguments,
                                   isa<FPMathOperator>(Call) ? Call : nullptr);
  }
  Instruction *Copy = Source.clone();
  Copy->mutateType(Ty);
  Copy->dropUnknownNonDebugMetadata();
  Copy->setDebugLoc({});
  for (auto [Operand, New] : zip_equal(Copy->operands(), Operands))
    Operand = New;
  return Builder.Insert(Copy);
}

Value *BlockEmitter::slotsAt(Value *First, Value *Step, const Panel &Layout) {
  return First
             ? Builder.CreatePtrAdd(
                   First, Builder.CreateNSWMul(Step, number(Layout.StepBytes)))
             : nullptr;
}

/// \p Place is the vector in a slot of the lanes, or else the row.
std::pair<Value *, Align> BlockEmitter::slotOf(const Block &B, unsigned Index,
                                               unsigned Place) {
  bool OfLanes = Nest.ForLanes.Offsets.contains(Index);
  const Panel &Layout = OfLanes ? Nest.ForLanes : Nest.ForRows;
  unsigned Bytes = bytesOf(Nest.Body.Terms[Index]) * (OfLanes ? Nest.Width : 1);
  unsigned Offset = Layout.Offsets.lookup(Index);
  Value *Slots = OfLanes ? B.LaneSlots : B.RowSlots;
  if (OfLanes && B.Column)
    Slots = Builder.CreatePtrAdd(Slots,
                                 Builder.CreateNSWMul(B.Column, number(Bytes)));
  return {Builder.CreatePtrAdd(Slots, number(Offset + (Place * Bytes))),
          commonAlignment(Align(Machine::CacheLineBytes),
                          Layout.StepBytes | Offset | Bytes)};
}

void BlockEmitter::fillSlot(const Block &B, unsigned Index, unsigned Place,
                            Value *V) {
  auto [Address, Known] = slotOf(B, Index, Place);
  Builder.CreateAlignedStore(V, Address, Known);
}

Value *BlockEmitter::valueOf(Block &B, unsigned Index, unsigned Row,
                             unsigned Vector) {
  const FoldTerm &T = Nest.Body.Terms[Index];
  bool Wide = Nest.changes(T, B.Along);
  Row = Nest.changes(T, B.Down) ? Row : 0;
  Vector = Wide ? Vector : 0;
  if (Value *Found = B.Known.lookup({Index, Row, Vector}))
    return Found;
  assert(T.Kind != FoldTerm::Held && "a block begins with its accumulators");
  Type *Ty = Wide ? vectorType(T.Source->getType()) : T.Source->getType();
  Value *Made = nullptr;
  if ((B.LaneSlots && Nest.ForLanes.Offsets.contains(Index)) ||
      (B.RowSlots && Nest.ForRows.Offsets.contains(Index))) {
    auto [Address, Known] = slotOf(B, Index, Wide ? Vector : Row);
    Made = Builder.CreateAlignedLoad(Ty, Address, Known);
  } else if (T.Kind == FoldTerm::Operation) {
    auto Operands = map_to_vector(T.Operands, [&](unsigned Operand) {
      return Wide ? vectorOf(B, Operand, Row, Vector)
                  : valueOf(B, Operand, Row, 0);
    });
    Made = apply(*cast<Instruction>(T.Source), Operands, Ty);
  } else {
    Made = leafOf(B, T, Row, Vector);
  }
  return B.Known[{Index, Row, Vector}] = Made;
}

Value *BlockEmitter::vectorOf(Block &B, unsigned Index, unsigned Row,
                              unsigned Vector) {
  Value *V = valueOf(B, Index, Row, Vector);
  if (V->getType()->isVectorTy())
    return V;
  // The key after the last vector's is that of the scalar in all lanes.
  Value *&Spread =
      B.Known[{Index, Nest.changes(Nest.Body.Terms[Index], B.Down) ? Row : 0,
               B.Vectors}];
  return Spread = Spread ? Spread : Builder.CreateVectorSplat(Nest.Width, V);
}

void BlockEmitter::forEachStep(Block &B, Range Tile, unsigned Stride,
                               function_ref<void(Value *)> Body) {
  std::function<void(unsigned, Value *)> Enter = [&](unsigned Level,
                                                     Value *Before) {
    if (Level == StepRanges.size()) {
      B.Known.clear();
      return Body(Before);
    }
    Range Own = Level ? StepRanges[Level] : Tile;
    Value *Base = Level ? Builder.CreateNSWMul(Before, countOf(Own)) : Before;
    emitPlain(Own, number(Level + 1 == StepRanges.size() ? Stride : 1),
              [&](Value *Counter) {
                B.At.Counters[Nest.Steps[Level]] = Counter;
                Enter(Level + 1,
                      Builder.CreateNSWAdd(
                          Base, Builder.CreateNSWSub(Counter, Own.first)));
              });
  };
  Enter(0, number(0));
}

Value *BlockEmitter::stepsIn(Range Tile) {
  Value *Steps = countOf(Tile);
  for (Range Inner : drop_begin(StepRanges))
    Steps = Builder.CreateNSWMul(Steps, countOf(Inner));
  return Steps;
}

/// A sum that wraps around is the same in any order.
Value *BlockEmitter::productsOfPairs(Block &B, unsigned Row, unsigned Vector) {
  auto Halves = [&](const Panel &Layout) {
    return Builder.CreateSExt(
        Builder.CreateBitCast(
            vectorOf(B, Layout.Offsets.front().first, Row, Vector),
            FixedVectorType::get(Builder.getInt16Ty(), 2 * Nest.Width)),
        FixedVectorType::get(Builder.getInt32Ty(), 2 * Nest.Width));
  };
  Value *OfLanes = Halves(Nest.ForLanes);
  Value *Products = Builder.CreateMul(OfLanes, Halves(Nest.ForRows));
  Value *Even =
      Builder.CreateShuffleVector(Products, createStrideMask(0, 2, Nest.Width));
  return Builder.CreateAdd(
      Even, Builder.CreateShuffleVector(Products,
                                        createStrideMask(1, 2, Nest.Width)));
}

void BlockEmitter::emitBlock(Block B, Range Tile) {
  const Fold &Body = Nest.Body;
  struct Register {
    unsigned Sum, Row, Vector;
    AllocaInst *Slot;
  };
  SmallVector<Register, 32> Registers;
  for (auto [Sum, Each] : enumerate(Body.Accumulators))
    for (unsigned Row : seq(B.Rows.size()))
      for (unsigned Vector : seq(B.Vectors)) {
        Value *Old = transfer(B, Each.Access, true, Row, Vector);
        AllocaInst *Slot = G.allocate(Old->getType(), 1, "polly.sum");
        Builder.CreateStore(Old, Slot);
        Registers.push_back({static_cast<unsigned>(Sum), Row, Vector, Slot});
      }
  auto Fetch = [&](const Register &R) {
    return Builder.CreateLoad(R.Slot->getAllocatedType(), R.Slot);
  };
  Value *LanePanel = B.LaneSlots, *RowPanel = B.RowSlots;
  auto Step = [&](Value *Number) {
    B.LaneSlots = slotsAt(LanePanel, Number, Nest.ForLanes);
    B.RowSlots = slotsAt(RowPanel, Number, Nest.ForRows);
    if (Nest.Paired && LanePanel) {
      for (const Register &R : Registers)
        Builder.CreateStore(
            Builder.CreateAdd(Fetch(R), productsOfPairs(B, R.Row, R.Vector)),
            R.Slot);
      return;
    }
    // In this order few values are live beside the accumulators.
    for (auto [Index, T] : enumerate(Body.Terms))
      for (const Register &R : Registers)
        if (T.Kind == FoldTerm::Held && T.Index == R.Sum)
          B.Known[{Index, R.Row, R.Vector}] = Fetch(R);
        else if (T.Kind == FoldTerm::Operation && T.Accumulated &&
                 !T.Source->getType()->isIntegerTy(1))
          valueOf(B, Index, R.Row, R.Vector);
    for (const Register &R : Registers)
      Builder.CreateStore(
          valueOf(B, Body.Accumulators[R.Sum].Next, R.Row, R.Vector), R.Slot);
  };
  if (LanePanel && Nest.stepsOnPanels())
    emitPlain(
        {number(0), Builder.CreateLShr(plus(stepsIn(Tile), -1), Nest.Paired)},
        number(1), Step);
  else if (Nest.Turned)
    forEachTurnedStep(B, Tile, Step);
  else
    forEachStep(B, Tile, 1, Step);
  for (const Register &R : Registers)
    transfer(B, Body.Accumulators[R.Sum].Access, true, R.Row, R.Vector,
             Fetch(R));
}

} // namespace pollyforward
