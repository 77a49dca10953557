//===- Waves.cpp - Emitting a wavefront of tiles --------------------------===//
//
// Blocks of rows go to the shares in turn, and each is cut into Lag * Shares
// tiles. Tile T of block B runs in wave T + Lag * B, so each share has one tile
// in a wave, and the team starts once for each.
//
// With upright edges, what a tile needs of the block above lies in tiles up to
// its own number: a lag of one. Slanted edges start afresh in each block. If a
// block's whole slant is at most a tile's width, that adds one tile and one
// wave.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/LoopEmitter.h"
#include "polly-ext/Plan/Team.h"

namespace pollyforward {

/// Blocks for each share: with fewer, the first and last waves leave too many
/// threads idle; with more, too many rows pass between them.
constexpr int64_t FewBlocks = 4, ManyBlocks = 8;
/// A tile's width over its block's slant, where there is a choice.
constexpr int64_t Steep = 4;
/// Of rows, and of the instances that are counted.
constexpr int64_t Most = int64_t{1} << 31;

LoopEmitter::Range LoopEmitter::limitsOf(const TreeNode &Loop) {
  Range Own = Limits[&Loop];
  const TreeNode *Top = G.Worker.Loop;
  if (!Top || Top == &Loop || !Top->Threads->Slant.value_or(0))
    return Own;
  Value *Left = Builder.CreateNSWMul(
      Builder.CreateNSWSub(G.IDToValue[Top->Iterator.get()], Limits[Top].first),
      Builder.getInt64(Top->Threads->Slant.value_or(0)));
  return {Builder.CreateNSWSub(Own.first, Left),
          Builder.CreateNSWSub(Own.second, Left)};
}

/// The statements that run once in each iteration of \p Loop.
static SmallVector<const TreeNode *> unguardedIn(const TreeNode &Loop) {
  const TreeNode &Body = *Loop.Children.front();
  SmallVector<const TreeNode *> Found;
  for (const auto &Child :
       (Body.Kind == TreeNode::Block ? Body : Loop).Children)
    if (Child->Kind == TreeNode::Statement)
      Found.push_back(Child.get());
  return Found;
}

/// A table may be new from the system, with its border left at zero. A page
/// that is read before it is written gets mapped twice, and the second time
/// interrupts all threads. So a tile first swaps zero for zero where each of
/// its rows is sure to store.
void LoopEmitter::claimPages(const TreeNode &Top, const Position &At,
                             Value *Wanted) {
  const TreeNode &Columns = *Top.Children.front();
  SmallVector<std::pair<const TreeNode *, unsigned>> Stores;
  for (const TreeNode *Node : unguardedIn(Columns))
    for (auto [Index, Access] : enumerate(Node->Place.Facts->Accesses))
      if (Access.MA->isMustWrite() && !Access.Conditional &&
          Node->Place.subscripts(Index) && !G.M.Scratch.contains(Access.Array))
        Stores.emplace_back(Node, Index);
  if (Stores.empty())
    return;
  G.bind(At, Lane(At.Loops.size()));
  Range Rows = boundsOf(Top);
  auto ClaimRow = [&](Value *Row) {
    Position Inside = At.enter(Top, Row);
    G.bind(Inside, Lane(Inside.Loops.size()));
    Range Own = boundsOf(Columns);
    G.emitBranch(isFilled(Own), [&] {
      Inside = Inside.enter(Columns, Own.first);
      Lane Only(Inside.Loops.size());
      G.bind(Inside, Only);
      for (auto [Node, Index] : Stores)
        Builder
            .CreateAtomicCmpXchg(G.address(*Node, Index, Inside, Only),
                                 Builder.getInt8(0), Builder.getInt8(0),
                                 Align(1), AtomicOrdering::Monotonic,
                                 AtomicOrdering::Monotonic)
            ->setVolatile(true);
    });
  };
  G.emitBranch(Builder.CreateAnd(Wanted, isFilled(Rows)), [&] {
    emitCounted(Rows, Builder.getInt64(1), hint("llvm.loop.unroll.disable"),
                ClaimRow);
  });
}

void LoopEmitter::emitWaves(const PlanNode &Node, const Position &At,
                            Value *Shares, Range Columns) {
  const TreeNode &Top = *Node.Source;
  const Team &Threads = *Top.Threads;
  auto Number = [&](int64_t N) { return Builder.getInt64(N); };
  auto Times = [&](Value *A, int64_t B) {
    return Builder.CreateMul(A, Number(B));
  };
  auto Over = [&](Value *A, Value *B) { return Builder.CreateUDiv(A, B); };
  int64_t Slant = Threads.Slant.value_or(0), Lag = Slant ? 2 : 1;
  Range Rows = boundsOf(Top);
  Value *Tall =
      max(min(Builder.CreateFreeze(countOf(Rows)), Number(Most)), Number(1));
  Value *Wide = countOf(Columns);

  // Blocks and tiles both grow with the shares, so those are at most the square
  // root of the tiles that the work would fill.
  Value *Filled =
      Over(workOf(Threads, Most), Number(std::max<int64_t>(Threads.Least, 1)));
  Value *Zeros = Builder.CreateBinaryIntrinsic(
      Intrinsic::ctlz, max(Over(Filled, Number(Lag * FewBlocks)), Number(1)),
      Builder.getFalse());
  Value *Root = Builder.CreateShl(
      Number(1), Builder.CreateLShr(Builder.CreateSub(Number(63), Zeros), 1));
  Shares = min(Shares, Over(Wide, Number(Lag * Threads.Shortest)));
  Shares = max(Threads.Least ? min(Shares, Root) : Shares, Number(1));
  Value *Tiles = Times(Shares, Lag), *Upright = Over(Wide, Tiles);

  Value *Blocks = Times(Shares, ManyBlocks);
  if (Slant)
    Blocks =
        max(Blocks, Over(Times(Tall, Slant * Steep), max(Upright, Number(1))));
  if (Threads.Least)
    Blocks = max(min(Blocks, Over(Filled, Tiles)), Number(1));
  Value *Height = lengthFor(Tall, Blocks, Threads.Unit);
  Value *Width =
      lengthFor(Builder.CreateAdd(Wide, Times(Height, Slant)), Tiles, 1);
  Blocks = lengthFor(Tall, Height, 1);

  Value *Runs = Builder.CreateAnd(
      {Builder.CreateICmpSLE(Times(Height, Slant), Width),
       Builder.CreateICmpSLT(Tall, Number(Most)),
       Builder.CreateICmpSGT(Shares, Number(1)),
       Builder.CreateICmpSGE(
           Blocks, Threads.Least ? Times(Shares, FewBlocks - 1) : Number(2))});
  auto EmitTile = [&](const Position &Inside, ArrayRef<Value *> In) {
    Value *Wave = In[0], *Blocks = In[1], *FirstRow = In[2], *Height = In[3],
          *FirstColumn = In[4], *Width = In[5];
    Value *Newest = Over(Wave, Number(Lag));
    Value *Block = Builder.CreateSub(
        Newest,
        Builder.CreateURem(
            Builder.CreateAdd(
                Newest, Builder.CreateSub(G.Worker.Shares, G.Worker.Share)),
            G.Worker.Shares));
    Value *Tile = Builder.CreateSub(Wave, Times(Block, Lag));
    auto Nth = [&](Value *N, Value *First, Value *Length) {
      return runFrom(
          Builder.CreateNSWAdd(First, Builder.CreateNSWMul(N, Length)), Length);
    };
    G.emitBranch(Builder.CreateICmpULT(Block, Blocks), [&] {
      Limits[&Top] = Nth(Block, FirstRow, Height);
      Limits[Threads.Divided.front()] = opened(
          Nth(Tile, FirstColumn, Width), Builder.CreateIsNull(Tile),
          Builder.CreateICmpEQ(plus(Tile, 1), Times(G.Worker.Shares, Lag)));
      claimPages(Top, Inside, Builder.CreateIsNull(Tile));
      emit(Node.Children.front(), Inside);
    });
  };
  G.emitBranch(
      Runs,
      [&] {
        Value *Waves = Builder.CreateAdd(Times(plus(Blocks, -1), Lag), Tiles);
        emitCounted({Number(0), plus(Waves, -1)}, Number(1),
                    hint("llvm.loop.unroll.disable"), [&](Value *Wave) {
                      startTeam(Top, At, Shares,
                                {Wave, Blocks, Rows.first, Height,
                                 Columns.first, Width},
                                EmitTile);
                    });
      },
      [&] { emit(Node.Children.front(), At); });
}

} // namespace pollyforward
