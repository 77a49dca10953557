//===- RegisterFile.cpp - The registers of an innermost loop --------------===//

#include "polly-ext/CodeGen/RegisterFile.h"
#include "polly-ext/CodeGen/Packs.h"

namespace pollyforward {

RegisterFile::RegisterFile(Generator &G, const TreeNode &Loop,
                           const InnerLoop &Plan)
    : G(G), Builder(G.Builder), Loop(Loop), Plan(Plan) {
  assert(!G.Active && "innermost loops do not nest");
  State.Plan = &Plan;
  State.File = this;
  G.Active = &State;
}

const Reference &RegisterFile::reference(const TreeNode &Statement,
                                         unsigned LaneIndex,
                                         unsigned Access) const {
  return Plan.reference(Statement.Number - Loop.Statements.front()->Number,
                        LaneIndex, Access);
}

AllocaInst *RegisterFile::slot(const Reference &Ref, int64_t Offset) {
  AllocaInst *&Slot = Slots[{Ref.StreamIndex, Offset}];
  unsigned First = Plan.Streams[Ref.StreamIndex].References.front();
  if (!Slot)
    Slot = G.allocate(Plan.References[First].Facts->Ty, 1, "polly.register");
  return Slot;
}

Value *RegisterFile::read(const Reference &Ref, int64_t Offset) {
  AllocaInst *Slot = slot(Ref, Offset);
  return Builder.CreateLoad(Slot->getAllocatedType(), Slot);
}

void RegisterFile::store(Value *V, const Reference &Ref) {
  AllocaInst *Slot = slot(Ref, Ref.Offset);
  Builder.CreateStore(Builder.CreateBitCast(V, Slot->getAllocatedType()), Slot);
}

Value *RegisterFile::address(const Reference &Ref, const Position &At) {
  const Lane &Shift = Plan.Lanes[Ref.LaneIndex];
  G.bind(At, Shift);
  return G.address(*Loop.Statements[Ref.SiteIndex], Ref.Access, At, Shift);
}

void RegisterFile::mark(Instruction &Access, const Reference &Ref) const {
  if (Plan.Packed && !Plan.Streams[Ref.StreamIndex].Local)
    markLane(Access,
             &Plan.reference(Ref.SiteIndex, 0, Ref.Access) -
                 Plan.References.data(),
             Ref.LaneIndex, Plan.Lanes.size());
}

/// Loads the element that \p Ref touches at \p At into the register \p Offset.
void RegisterFile::load(const Reference &Ref, int64_t Offset,
                        const Position &At) {
  AllocaInst *Slot = slot(Ref, Offset);
  LoadInst *Load =
      Builder.CreateAlignedLoad(Slot->getAllocatedType(), address(Ref, At),
                                G.M.alignmentOf(Ref.Facts->Array));
  G.annotate(*Load, *Ref.Facts);
  mark(*Load, Ref);
  Builder.CreateStore(Load, Slot);
}

void RegisterFile::seed(const Position &At, Value *First, Value *Last) {
  for (auto [Index, S] : enumerate(Plan.Streams)) {
    if (S.Flagged) {
      Flags[Index] = G.allocate(Builder.getInt1Ty(), 1, "polly.written");
      Builder.CreateStore(Builder.getFalse(), Flags[Index]);
    }
    for (const Seed &Each : S.Seeds) {
      Value *Counter =
          Builder.CreateNSWAdd(First, Builder.getInt64(Each.Ahead));
      if (Each.Clamp && Each.Ahead)
        Counter = Builder.CreateBinaryIntrinsic(Intrinsic::smin, Counter, Last);
      load(Plan.References[Each.Reference], Each.Offset,
           At.enter(Loop, Counter));
    }
  }
}

void RegisterFile::endIteration() {
  for (const Stream &S : Plan.Streams) {
    auto Seeded = to_vector(map_range(S.Seeds, std::mem_fn(&Seed::Offset)));
    sort(Seeded);
    const Reference &Any = Plan.References[S.References.front()];
    for (int64_t Offset : make_range(Seeded.begin(), unique(Seeded)))
      if (S.Moves) {
        Value *Next = read(Any, Offset + 1);
        Builder.CreateStore(Next, slot(Any, Offset));
      }
  }
  State.AccessGroup = nullptr;
}

void RegisterFile::writeBack(const Position &At) {
  for (auto [Index, S] : enumerate(Plan.Streams)) {
    const Reference &Ref = Plan.References[S.References.front()];
    auto Store = [&] {
      Value *Last = read(Ref, 0);
      G.annotate(*Builder.CreateAlignedStore(Last, address(Ref, At),
                                             G.M.alignmentOf(Ref.Facts->Array)),
                 *Ref.Facts);
    };
    if (S.WriteBack && S.Flagged)
      G.emitBranch(Builder.CreateLoad(Builder.getInt1Ty(), Flags[Index]),
                   Store);
    else if (S.WriteBack)
      Store();
  }
}

void RegisterFile::loadEarly(const TreeNode &Statement, const Position &At,
                             unsigned LaneIndex) {
  for (unsigned Access : seq(Statement.Place.Facts->Accesses.size()))
    if (const Reference &Ref = reference(Statement, LaneIndex, Access);
        Ref.Early)
      load(Ref, Ref.Offset, At);
}

bool RegisterFile::intercept(Instruction &Access, const Reference &Ref) {
  if (!Plan.Streams[Ref.StreamIndex].InRegisters)
    return false;
  if (auto *Store = dyn_cast<StoreInst>(&Access)) {
    store(Store->getValueOperand(), Ref);
    if (AllocaInst *Flag = Flags.lookup(Ref.StreamIndex))
      Builder.CreateStore(Builder.getTrue(), Flag);
  }
  if (Ref.UsesMemory && !Ref.Early)
    return false;
  if (isa<LoadInst>(Access))
    Access.replaceAllUsesWith(
        Builder.CreateBitCast(read(Ref, Ref.Offset), Access.getType()));
  Access.eraseFromParent();
  return true;
}

void RegisterFile::observe(Instruction &Access, const Reference &Ref) {
  mark(Access, Ref);
  if (Plan.Streams[Ref.StreamIndex].InRegisters && isa<LoadInst>(Access)) {
    Builder.SetInsertPoint(Access.getParent(), std::next(Access.getIterator()));
    store(&Access, Ref);
  }
}

} // namespace pollyforward
