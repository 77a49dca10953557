//===- Storage.cpp - Where scratch arrays are stored ----------------------===//
//
// Those of a small constant size are on the stack. The others share one block
// with the panels. It is on the stack too if it turns out small, and else from
// malloc.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/Guard.h"
#include "polly-ext/CodeGen/PanelSpace.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Model/Library.h"
#include "polly-ext/Plan/Team.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Vectors/VectorNest.h"
#include "llvm/IR/InstIterator.h"

namespace pollyforward {

constexpr uint64_t SmallBlockBytes = 4096, BlockAlignment = 64;
/// So little may stay in the frame of any function.
constexpr uint64_t HarmlessBytes = 128;

/// Lanes inside the scope are live together and need a copy each.
static int64_t copiesOf(const ScratchLayout &Layout) {
  int64_t Copies = 1;
  for (const TreeNode *Loop : Layout.Scope)
    Copies *= Loop->Jam;
  return Copies;
}

bool isPerThread(const ScratchLayout &Layout) {
  return any_of(Layout.Scope, std::mem_fn(&TreeNode::startsThreads));
}

static bool hasTeam(const LoopTree &Tree) {
  return any_of(Tree.AllLoops,
                [](const TreeNode *Loop) { return Loop->Threads != nullptr; });
}

/// The scratch arrays, and the copies of private ones.
static SmallVector<const ScratchLayout *> storageOf(const LoopTree &Tree) {
  auto All =
      to_vector_of<const ScratchLayout *>(make_pointer_range(Tree.Layouts));
  for (const TreeNode *Loop : Tree.AllLoops)
    if (Loop->Threads)
      append_range(All, make_pointer_range(Loop->Threads->Private));
  return All;
}

Value *Generator::allocateOnStack(const ScratchLayout &Layout) {
  return allocate(Layout.Array->getElementType(),
                  Layout.Elements.value_or(0) * copiesOf(Layout),
                  "polly.scratch");
}

/// Rounded up to the block's alignment. An extent means nothing where its array
/// is not used; any value is safe, as each factor and product is capped.
Value *Guard::bytesOf(const ScratchLayout &Layout) {
  auto Capped = [&](Value *V) {
    return Builder.CreateBinaryIntrinsic(Intrinsic::smin, V,
                                         Builder.getInt64(INT32_MAX));
  };
  Value *Bytes =
      Builder.getInt64(copiesOf(Layout) * Layout.Array->getElemSizeInBytes());
  for (const ScratchLayout::Axis &Axis : Layout.Axes) {
    Value *Extent = Builder.CreateBinaryIntrinsic(
        Intrinsic::smax, Builder.CreateFreeze(Code.evaluate(Axis.Extent)),
        Builder.getInt64(1));
    Bytes = Capped(Builder.CreateMul(Bytes, Capped(Extent)));
  }
  return Builder.CreateAnd(
      Builder.CreateAdd(Bytes, Builder.getInt64(BlockAlignment - 1)),
      -BlockAlignment);
}

void Guard::allocateHeap() {
  auto InBlock = filter_to_vector(
      storageOf(Code.Tree), [](auto *Layout) { return !Layout->fitsStack(); });
  if (InBlock.empty() && !PanelSpace::isNeeded(Code.Tree))
    return;
  Value *Total = onlyIf(Passed, [&] {
    Value *Copies =
        hasTeam(Code.Tree) ? emitMostThreads(Builder) : Builder.getInt64(1);
    // Capped, so that the sum does not wrap around.
    auto ForEach = [&](Value *Bytes) {
      return Builder.CreateBinaryIntrinsic(Intrinsic::umin,
                                           Builder.CreateMul(Bytes, Copies),
                                           Builder.getInt64(UINT32_MAX));
    };
    Value *Sum = ForEach(PanelSpace::bytesFor(Code));
    for (const ScratchLayout &Layout : make_pointee_range(InBlock))
      Sum = Builder.CreateAdd(isPerThread(Layout) ? ForEach(bytesOf(Layout))
                                                  : bytesOf(Layout),
                              Sum);
    return Sum;
  });
  // Below the cap of bytesOf, and within any size_t.
  uint64_t Limit =
      std::min<uint64_t>(uint64_t{options::MaxScratchMiB} << 20, INT32_MAX);
  Value *Small =
      Builder.CreateICmpULE(Total, Builder.getInt64(SmallBlockBytes));
  Heap = onlyIf(
      Builder.CreateAnd(Builder.CreateNot(Small),
                        Builder.CreateICmpULE(Total, Builder.getInt64(Limit))),
      [&] {
        return emitAllocation(
            Builder,
            Builder.CreateAdd(Total, Builder.getInt64(BlockAlignment)));
      });
  require("there was no scratch memory", [&] {
    return Builder.CreateOr(Small, Builder.CreateIsNotNull(Heap));
  });
}

/// Whether a frame of \p F may be on the stack many times over.
static bool mayRecurse(Function &F) {
  return !F.doesNotRecurse() && any_of(instructions(F), [](Instruction &Inst) {
    auto *Call = dyn_cast<CallBase>(&Inst);
    return Call && !isa<IntrinsicInst>(Call) && !Call->isInlineAsm() &&
           !Call->doesNotReturn() && !Call->hasFnAttr(Attribute::NoCallback);
  });
}

/// Where the function may recurse, the storage is there only while the new code
/// runs, which calls nothing that could.
Value *Guard::allocateStack(uint64_t Bytes) {
  Type *Ty = ArrayType::get(Builder.getInt8Ty(), Bytes);
  AllocaInst *Storage = nullptr;
  if (Bytes > HarmlessBytes &&
      mayRecurse(Code.M.Env->Host ? *Code.M.Env->Host : Code.S.getFunction())) {
    SavedStack = SavedStack ? SavedStack : Builder.CreateStackSave();
    Storage = Builder.CreateAlloca(Ty, nullptr, "polly.scratch");
  } else {
    Storage = InFrame.emplace_back(Code.allocate(Ty, 1, "polly.scratch"));
    Builder.CreateLifetimeStart(Storage);
  }
  Storage->setAlignment(Align(Bytes > HarmlessBytes ? BlockAlignment : 16));
  return Storage;
}

void Guard::placeScratch() {
  Value *Next = nullptr;
  if (Heap) {
    Value *Padding = Builder.CreateAnd(
        Builder.CreateNeg(Builder.CreatePtrToInt(Heap, Builder.getInt64Ty())),
        BlockAlignment - 1);
    Next = Builder.CreateSelect(Builder.CreateIsNull(Heap),
                                allocateStack(SmallBlockBytes),
                                Builder.CreatePtrAdd(Heap, Padding));
  }
  auto All = storageOf(Code.Tree);
  for (const ScratchLayout &Layout : make_pointee_range(All)) {
    auto &Handle = Code.Storage[&Layout];
    for (const ScratchLayout::Axis &Axis : Layout.Axes)
      Handle.Sizes.push_back(Code.publish(Code.evaluate(Axis.Extent)));
    if (!Layout.fitsStack()) {
      Handle.Base = Code.publish(Next);
      Value *Bytes = bytesOf(Layout);
      if (isPerThread(Layout)) {
        Handle.Apart = Code.publish(Bytes);
        Bytes = Builder.CreateMul(Bytes, emitMostThreads(Builder));
      }
      Next = Builder.CreatePtrAdd(Next, Bytes);
    } else if (none_of(Layout.Scope, std::mem_fn(&TreeNode::Parallel))) {
      // One element for each lane becomes a register.
      Handle.Base =
          Code.publish(Layout.Elements == 1
                           ? Code.allocateOnStack(Layout)
                           : allocateStack(*Layout.Elements * copiesOf(Layout) *
                                           Layout.Array->getElemSizeInBytes()));
    }
  }
  if (!PanelSpace::isNeeded(Code.Tree))
    return;
  Code.Panels.Base = Code.publish(Next);
  if (hasTeam(Code.Tree))
    Code.Panels.Apart = Code.publish(PanelSpace::bytesFor(Code));
}

Value *Guard::allocateIf(Value *Proceed) {
  Passed = Proceed;
  allocateHeap();
  placeScratch();
  if (Heap)
    Code.OnHeap.push_back(Heap);
  return Passed;
}

Value *Generator::allocateScratch(Value *Proceed) {
  return Guard(*this).allocateIf(Proceed);
}

void Generator::freeScratch() {
  for (Value *Block : OnHeap)
    emitRelease(Builder, Block);
}

void Guard::releaseScratch() {
  for (AllocaInst *Storage : InFrame)
    Builder.CreateLifetimeEnd(Storage);
  if (SavedStack)
    Builder.CreateStackRestore(SavedStack);
  if (Heap)
    Code.emitBranch(Builder.CreateIsNotNull(Heap),
                    [&] { emitRelease(Builder, Heap); });
}

} // namespace pollyforward
