//===- Addresses.cpp - Addresses and alias scopes -------------------------===//

#include "isl-utils/Expressions.h"
#include "polly-ext/CodeGen/Generator.h"
#include "polly-ext/CodeGen/Guard.h"
#include "polly-ext/CodeGen/Operands.h"
#include "polly-ext/Model/Environment.h"
#include "llvm/IR/MDBuilder.h"

namespace pollyforward {

/// The lists of alias scopes grow with the square of this.
constexpr unsigned MaxScopedArrays = 32;

Generator::Shared Generator::publish(Value *V) {
  if (auto *Fixed = dyn_cast<Constant>(V))
    return {Fixed, {}};
  isl::id Id = isl::id::alloc(S.getIslCtx(),
                              "published" + std::to_string(Published++), this);
  IDToValue[Id.get()] = V;
  return {nullptr, Id};
}

Value *Generator::fetch(const Shared &V) {
  return V.Fixed ? V.Fixed : &*IDToValue[V.Name.get()];
}

/// The builder would make poison of an exact division that leaves a remainder.
Value *Generator::evaluate(const isl::ast_expr &Expr) {
  return Builder.CreateSExtOrTrunc(
      ExprBuilder.create(withFloors(Expr).release()), Builder.getInt64Ty());
}

/// For the lane that was bound last.
Value *Generator::evaluate(const Affine &Function, const Position &At) {
  Value *Sum = nullptr;
  auto Add = [&](Value *Term, int64_t Factor) {
    if (Term->getType()->isPointerTy())
      Term = Builder.CreatePtrToInt(Term, Builder.getInt64Ty());
    Term = Builder.CreateSExtOrTrunc(Term, Builder.getInt64Ty());
    if (Factor != 1)
      Term = Builder.CreateMul(Term, Builder.getInt64(Factor));
    Sum = Sum ? Builder.CreateAdd(Sum, Term) : Term;
  };
  for (auto [Index, Factor] : enumerate(Function.Params))
    if (Factor)
      Add(IDToValue[M.Params.get_dim_id(isl::dim::param, Index).get()], Factor);
  for (auto [Loop, Factor] : zip(At.Loops, Function.Dims))
    if (Factor)
      Add(IDToValue[Loop->Iterator.get()], Factor);
  if (!Sum || Function.Constant)
    Add(Builder.getInt64(Function.Constant), 1);
  return Sum;
}

Value *Generator::likelyTrips(const TripCount *Count) {
  Value *Trips = Builder.getInt64(std::min<int64_t>(
      Count ? Count->Most.value_or(INT_MAX) : INT_MAX, INT_MAX));
  for (const TripCount::Limit &Limit :
       Count ? ArrayRef(Count->Limits) : ArrayRef<TripCount::Limit>())
    Trips = Builder.CreateBinaryIntrinsic(
        Intrinsic::smin, Trips,
        Builder.CreateSDiv(
            Builder.CreateFreeze(evaluate(Limit.Count, Position())),
            Builder.getInt64(Limit.Divisor)));
  return Builder.CreateBinaryIntrinsic(Intrinsic::smax, Trips,
                                       Builder.getInt64(1));
}

/// Behind the run-time check a written array meets no other. The declaration
/// limits that claim to one run of the SCoP.
void Generator::describeArrays() {
  for (const TreeNode *Node : Tree.Root->Statements)
    for (const AccessFacts &Access : Node->Place.Facts->Accesses) {
      const ScopArrayInfo *Array = Access.Array;
      if (!Array->isArrayKind() || Arrays.contains(Array))
        continue;
      ArrayHandle &Handle = Arrays[Array];
      if (M.Scratch.contains(Array))
        continue;
      Handle.Base = publish(getLatestValue(Array->getBasePtr()));
      if (auto Found = M.Env->Strided.find(Array);
          Found != M.Env->Strided.end()) {
        for (Value *Stride : Found->second.Strides)
          Handle.Sizes.push_back(publish(Stride));
        Handle.Sizes.push_back(publish(Found->second.RowOffset));
        continue;
      }
      for (unsigned Dim = 1; Dim < Array->getNumberOfDimensions(); ++Dim)
        Handle.Sizes.push_back(publish(Builder.CreateSExtOrTrunc(
            generateSCEV(Array->getDimensionSize(Dim)), Builder.getInt64Ty())));
    }
  if (Arrays.size() > MaxScopedArrays)
    return;
  LLVMContext &Context = Builder.getContext();
  MDBuilder Metadata(Context);
  MDNode *Domain = Metadata.createAnonymousAliasScopeDomain(RemarkPass);
  SmallVector<llvm::Metadata *> Scopes;
  for (auto &[Array, Handle] : Arrays) {
    Scopes.push_back(Metadata.createAnonymousAliasScope(Domain));
    Handle.Scope = MDNode::get(Context, Scopes.back());
    Builder.CreateNoAliasScopeDeclaration(Handle.Scope);
  }
  for (auto [Own, Entry] : zip(Scopes, Arrays)) {
    SmallVector<llvm::Metadata *> Others = Scopes;
    erase(Others, Own);
    Entry.second.Others = MDNode::get(Context, Others);
  }
}

void Generator::annotate(Instruction &Inst, const AccessFacts &Access) {
  const ArrayHandle &Handle = Arrays[Access.Array];
  Inst.setMetadata(LLVMContext::MD_alias_scope, Handle.Scope);
  Inst.setMetadata(LLVMContext::MD_noalias, Handle.Others);
  // Storage that iterations share must keep the loop from looking parallel.
  if (Active && none_of(Active->Plan->Streams, [&](const Stream &Each) {
        return Each.Local && Each.Array == Access.Array;
      }))
    Inst.setMetadata(LLVMContext::MD_access_group, Active->AccessGroup);
}

/// Each share has one, so that nothing rests on which thread runs it.
Value *Generator::ownCopy(const ArrayHandle &Handle) {
  Value *First = fetch(Handle.Base);
  return Worker.Loop
             ? Builder.CreatePtrAdd(
                   First, Builder.CreateMul(Worker.Share, fetch(Handle.Apart)))
             : First;
}

Value *Generator::scratchAddress(const ScratchLayout &Layout,
                                 ArrayRef<Value *> Subscripts,
                                 const Position &At, const Lane &Shift) {
  const ArrayHandle &Handle = Storage[&Layout];
  Value *Index = Builder.getInt64(0);
  auto Append = [&](Value *Extent, Value *Subscript) {
    Index = Builder.CreateAdd(Builder.CreateMul(Index, Extent), Subscript);
  };
  for (const TreeNode *Loop : Layout.Scope) {
    // A lane that runs the whole scope by itself can use any copy.
    Value *Rolled = Layout.Scope.size() <= At.RolledAt
                        ? At.RolledLanes.lookup(Loop->depth())
                        : nullptr;
    if (Loop->Jam > 1)
      Append(Builder.getInt64(Loop->Jam),
             Rolled ? Rolled : Builder.getInt64(Shift[Loop->depth()]));
  }
  for (auto [Axis, Size] : zip(Layout.Axes, Handle.Sizes)) {
    Value *Subscript = Subscripts[Axis.Subscript];
    if (!Axis.Origin.is_null())
      Subscript = Builder.CreateSub(Subscript, evaluate(Axis.Origin));
    Append(fetch(Size), Subscript);
  }

  Type *Ty = Layout.Array->getElementType();
  if (!isPerThread(Layout) || !Worker.Loop)
    return Builder.CreateInBoundsGEP(Ty, fetch(Handle.Base), Index);
  if (!Layout.fitsStack())
    return Builder.CreateInBoundsGEP(Ty, ownCopy(Handle), Index);
  Value *&Base = PerThread[&Layout];
  if (!Base)
    Base = allocateOnStack(Layout);
  return Builder.CreateInBoundsGEP(Ty, Base, Index);
}

/// For the lane that was bound last, which is \p Shift.
Value *Generator::address(const TreeNode &Node, unsigned Access,
                          const Position &At, const Lane &Shift) {
  const AccessFacts &Facts = Node.Place.Facts->Accesses[Access];
  SmallVector<Value *> Subscripts;
  if (std::optional<AffineList> Functions = Node.Place.subscripts(Access)) {
    for (const Affine &Function : *Functions)
      Subscripts.push_back(evaluate(Function, At));
  } else {
    for (const isl::ast_expr &Each : piecewiseSubscripts(Node, Access, M))
      Subscripts.push_back(evaluate(Each));
    if (Subscripts.empty())
      return PoisonValue::get(Facts.Array->getBasePtr()->getType());
  }
  for (const ScratchLayout &Layout : Tree.Layouts)
    if (Layout.Array == Facts.Array && is_contained(Layout.Users, &Node))
      return scratchAddress(Layout, Subscripts, At, Shift);

  if (int64_t Rows = M.Env->Windows.lookup(Facts.Array))
    Subscripts.front() = Builder.CreateAnd(Subscripts.front(), Rows - 1);
  const ArrayHandle &Handle = Arrays[Facts.Array];
  if (auto Found = M.Env->Strided.find(Facts.Array);
      Found != M.Env->Strided.end()) {
    // Here the sizes are the strides, and then the offset into a row.
    Value *Address = fetch(Handle.Base);
    for (auto [Dim, Subscript] : enumerate(drop_end(Subscripts))) {
      Address = Builder.CreatePtrAdd(
          Address, Builder.CreateMul(Subscript, fetch(Handle.Sizes[Dim])));
      if (Dim + 1 != Found->second.TableDims)
        continue;
      // The check has shown that no array overlaps the table.
      LoadInst *Row = Builder.CreateAlignedLoad(Builder.getPtrTy(), Address,
                                                Align(1), "polly.row");
      Row->setMetadata(LLVMContext::MD_noalias,
                       MDNode::concatenate(Handle.Scope, Handle.Others));
      Address = Builder.CreatePtrAdd(Row, fetch(Handle.Sizes.back()));
    }
    return Builder.CreateGEP(Facts.Array->getElementType(), Address,
                             Subscripts.back());
  }
  Value *Row = Builder.getInt64(0);
  for (auto [Subscript, Size] : zip(Subscripts, Handle.Sizes))
    Row = Builder.CreateMul(Builder.CreateAdd(Row, Subscript), fetch(Size));
  Type *Ty = Facts.Array->getElementType();
  return Builder.CreateGEP(Ty, Builder.CreateGEP(Ty, fetch(Handle.Base), Row),
                           Subscripts.back());
}

} // namespace pollyforward
