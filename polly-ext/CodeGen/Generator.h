//===- Generator.h - Our extension of Polly's code generator ----*- C++ -*-===//
//
// Polly copies the statements and outlines parallel loops. We emit the loops
// and every address, which is where lanes, registers, scratch storage and
// alignment come in.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_CODEGEN_GENERATOR_H
#define POLLY_EXT_CODEGEN_GENERATOR_H

#include "polly-ext/Registers/LoopTree.h"
#include "polly/CodeGen/IslNodeBuilder.h"

namespace pollyforward {

class RegisterFile;

class Generator final : public IslNodeBuilder {
public:
  Generator(LoopTree &Tree, PollyIRBuilder &Builder, ScopAnnotator &Annotator,
            BasicBlock *StartBlock);

  /// Allocates the heap's scratch arrays if \p Proceed. Returns whether to
  /// proceed still.
  Value *allocateScratch(Value *Proceed);
  void freeScratch();
  void emitTree();

private:
  friend class Guard;
  friend class LoopEmitter;
  friend class RegisterFile;
  friend class VectorEmitter;
  friend class BlockEmitter;
  friend class PanelSpace;

  /// Where in the tree code is being emitted.
  struct Position {
    /// The enclosing loops, and their counters for the first lane.
    SmallVector<const TreeNode *, 6> Loops;
    SmallVector<Value *, 6> Counters;
    SmallVector<JammedLoop, 2> Jams;
    /// Inside a loop over lanes: the depth at which it stands, and for each
    /// jammed loop's depth which lane it is at.
    unsigned RolledAt = 0;
    DenseMap<unsigned, Value *> RolledLanes;

    Position enter(const TreeNode &Loop, Value *Counter) const;
    SmallVector<Lane> lanes() const;
  };

  /// The innermost loop being emitted.
  struct Registers {
    const InnerLoop *Plan = nullptr;
    RegisterFile *File = nullptr;
    MDNode *AccessGroup = nullptr;
  };

  /// A constant, or a name under which IDToValue carries a value into
  /// outlined functions.
  struct Shared {
    Constant *Fixed = nullptr;
    isl::id Name;
  };

  struct ArrayHandle {
    Shared Base;
    /// From one thread's copy on the heap to the next one's, in bytes.
    Shared Apart;
    SmallVector<Shared, 2> Sizes;
    MDNode *Scope = nullptr, *Others = nullptr;
  };

  // Loops.cpp
  void emit(const TreeNode &Root, const Position &At);
  void emit(const PlanNode &Node, const Position &At);
  void emitBranch(Value *Condition, function_ref<void()> Then,
                  function_ref<void()> Else = nullptr);
  void bind(const Position &At, const Lane &Shift);

  // Threads.cpp
  SmallVector<Value *> writtenFromOutside(ScopStmt &Stmt);
  AllocaInst *copyOf(Value *Slot, Type *Ty);
  using ShareBody =
      function_ref<void(const Position &, Value *Share, Value *Shares)>;
  void outline(const TreeNode &Loop, Value *Shares, const Position &At,
               ShareBody Body);
  void emitParallel(const PlanNode &Threads, const Position &At);

  // Statements.cpp
  void emitStatement(const TreeNode &Node, const Position &At,
                     unsigned LaneIndex);
  void finishAccess(Instruction &Inst, const TreeNode &Node, unsigned Access,
                    const Position &At, unsigned LaneIndex);
  AllocaInst *allocate(Type *Ty, int64_t Count, const Twine &Name);

  // Addresses.cpp
  void describeArrays();
  Value *allocateOnStack(const ScratchLayout &Layout);
  Shared publish(Value *V);
  Value *fetch(const Shared &V);
  Value *evaluate(const isl::ast_expr &Expr);
  Value *evaluate(const Affine &Function, const Position &At);
  /// From 1 to 2^31: how often a loop runs at most. For speed only.
  Value *likelyTrips(const TripCount *Count);
  Value *address(const TreeNode &Node, unsigned Access, const Position &At,
                 const Lane &Shift);
  /// The running thread's.
  Value *ownCopy(const ArrayHandle &Handle);
  Value *scratchAddress(const ScratchLayout &Layout,
                        ArrayRef<Value *> Subscripts, const Position &At,
                        const Lane &Shift);
  void annotate(Instruction &Inst, const AccessFacts &Access);

  // Polly comes back through these with the body of a parallel loop.
  void resume(isl_ast_node *Node);
  void createFor(isl_ast_node *Node) override { resume(Node); }
  void createIf(isl_ast_node *Node) override { resume(Node); }
  void createMark(isl_ast_node *Node) override { resume(Node); }
  void createUser(isl_ast_node *Node) override { resume(Node); }
  void createBlock(isl_ast_node *Node) override { resume(Node); }
  isl::union_map getScheduleForAstNode(const isl::ast_node &) override;

  LoopTree &Tree;
  Model &M;
  /// The parallel loop being outlined, and where it stands.
  struct {
    const TreeNode *Loop = nullptr;
    const Position *At = nullptr;
    function_ref<void(const Position &)> Body;
    /// In a team: which share of how many.
    Value *Share = nullptr, *Shares = nullptr;
  } Worker;
  Registers *Active = nullptr;
  MapVector<const ScopArrayInfo *, ArrayHandle> Arrays;
  DenseMap<const ScratchLayout *, ArrayHandle> Storage;
  /// Scratch on the stack of an outlined function.
  DenseMap<const ScratchLayout *, Value *> PerThread;
  SmallVector<Value *> OnHeap;
  ArrayHandle Panels;
  /// Polly generates access number N of a statement as Marker[N].
  ScopArrayInfo *Marker = nullptr;
  unsigned Published = 0;
};

} // namespace pollyforward

#endif
