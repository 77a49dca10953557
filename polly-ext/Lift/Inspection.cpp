//===- Inspection.cpp - The test on entry that rows are apart -------------===//

#include "polly-ext/Lift/Conditions.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Model/Library.h"

namespace pollyforward {

constexpr int64_t MaxRows = 1 << 24;

/// Whether one of \p Blocks runs between \p Fork and the join of its arms.
bool Conditions::isOnEveryWay(BasicBlock *Fork,
                              ArrayRef<BasicBlock *> Blocks) const {
  SetVector<BasicBlock *> Reached;
  Reached.insert(Fork);
  for (unsigned Next = 0; Next < Reached.size(); ++Next) {
    if (Next && !R.OnData.contains(Reached[Next]))
      return false;
    if (!is_contained(Blocks, Reached[Next]))
      Reached.insert_range(R.successorsOf(Reached[Next]));
  }
  return true;
}

/// The inspection reads a table from its first used entry to its last, so the
/// source must read those two whatever the data.
Outcome Conditions::checkRowsAreRead() {
  Budget Limit(M.S.getIslCtx(), budget());
  for (const LaidOutArray &Array : Arrays.Arrays) {
    if (!Array.HasRows)
      continue;
    Instruction *First = Arrays.Places[Array.Places.front()].Inst;
    if (whyNoHeap(Source.F, TLI).refused() || watchesLoads(Source.F))
      return {Refusal::MovingBase,
              "inspecting a table of rows needs malloc, and no sanitizer",
              First->getDebugLoc()};
    // { [Offset] } from the table's start.
    isl::set Sure = isl::set::empty(isl::space(M.S.getIslCtx(), 0, 1)),
             Maybe = Sure;
    std::map<Polynomial, SmallSetVector<BasicBlock *, 4>> Readers;
    for (unsigned Index : Array.Places)
      if (const Place &Each = Arrays.Places[Index]; !Each.InInterior)
        Readers[Each.Subscripts.front() * Array.Strides.front()].insert(
            Each.Inst->getParent());
    auto IsOnData = [&](BasicBlock *BB) { return R.OnData.contains(BB); };
    if (none_of(Readers,
                [&](auto &Entry) { return any_of(Entry.second, IsOnData); }))
      continue;
    for (const Access &Load : R.Fixed)
      if (R.Symbols.baseOf(Load.Address) == Array.Base &&
          R.Symbols.isAffine(Load.Address))
        Readers[Load.Address - Array.Start].insert(Load.Inst->getParent());
    for (auto &[Offset, Blocks] : Readers)
      for (BasicBlock *BB : Blocks) {
        isl::set Entries = Isl.function(Offset, BB)
                               .as_map()
                               .intersect_domain(Isl.domain(BB))
                               .range();
        // All arms of a branch on data have the domain of the block before
        // them.
        BasicBlock *Fork = BB;
        while (IsOnData(Fork))
          Fork = Source.DT.getNode(Fork)->getIDom()->getBlock();
        isl::set &Into =
            isOnEveryWay(Fork, Blocks.getArrayRef()) ? Sure : Maybe;
        Into = Into.unite(Entries);
      }
    if (!provedSubset(Maybe, Sure))
      return {Refusal::MovingBase,
              "only the data decides whether a row's pointer is read; reading "
              "it ahead of the branch would help",
              First->getDebugLoc()};
  }
  return {};
}

/// The tables are read only if \p Proceed, which shows that no flat array
/// changes what their addresses come from.
Value *Conditions::rowsAreApart(IRBuilderBase &Builder, ArrayRef<Area> Areas,
                                Value *Proceed) {
  Value *Zero = Builder.getInt64(0), *One = Builder.getInt64(1), *Listed = Zero;
  for (const Area &Each : Areas)
    if (Each.Rows) {
      Proceed = Builder.CreateAnd(
          Builder.CreateICmpULE(Each.Rows->Count, Builder.getInt64(MaxRows)),
          Proceed);
      Listed =
          Each.Written ? Builder.CreateAdd(Each.Rows->Count, Listed) : Listed;
    }
  BasicBlock &Entry = Nest.Code->getEntryBlock();
  IRBuilder<> Frame(&Entry, Entry.begin());
  // One range by itself is a list of one, or the row behind a null pointer.
  Value *Single = Frame.CreateAlloca(ArrayType::get(Builder.getInt64Ty(), 2));
  Value *Null = Frame.CreateAlloca(Builder.getPtrTy());
  Builder.CreateStore(Constant::getNullValue(Builder.getPtrTy()), Null);
  auto RowsOf = [&](const Area &Each) {
    RowRanges Rows = Each.Rows.value_or(
        RowRanges{Null, Zero, One, Each.First.V, Each.End.V});
    Rows.Count = Builder.CreateSelect(
        Builder.CreateAnd(Proceed, Builder.CreateICmpSLT(Rows.First, Rows.End)),
        Rows.Count, Zero);
    return Rows;
  };
  auto MissesRows = [&](const Area &Flat, const Area &Table) {
    Builder.CreateStore(Flat.First.V, Single);
    Builder.CreateStore(Flat.End.V, Builder.CreateConstGEP1_64(
                                        Builder.getInt64Ty(), Single, 1));
    return emitMisses(Builder, Single, One, RowsOf(Table));
  };
  // A row that overwrites a bound may keep the source from other entries. This
  // search stops at such a row at the latest, so it comes first. The entries
  // from the table's pointer up to that row lie in one object; lower ones may
  // not exist.
  for (const Area &Table : Areas)
    for (const Area &Fixed : Areas)
      if (Table.Rows && Fixed.IsFixed && mayMeet(Table, Fixed)) {
        Value *Offset = Builder.CreatePtrDiff(
            Builder.getInt8Ty(), Table.Rows->Table,
            Nest.standIn(atom(*Table.Base), CleanNest::Role::Pointer));
        Proceed = Builder.CreateAnd(
            Builder.CreateOr(Builder.CreateIsNotNeg(Offset),
                             Builder.CreateIsNull(Table.Rows->Count)),
            Proceed);
        Proceed = Builder.CreateAnd(MissesRows(Fixed, Table), Proceed);
      }
  Value *List = Single;
  if (Listed != Zero) {
    List = emitAllocation(
        Builder,
        Builder.CreateMul(
            Builder.CreateSelect(Proceed, Builder.CreateAdd(Listed, One), One),
            Builder.getInt64(ListEntryBytes)));
    Proceed = Builder.CreateAnd(Builder.CreateIsNotNull(List), Proceed);
  }
  Value *Apart = Proceed, *End = List;
  for (const Area &Each : Areas)
    if (Each.Rows && Each.Written)
      End = emitListRows(Builder, End, RowsOf(Each));
  bool HasList = Listed != Zero;
  Listed = Builder.CreateSelect(Proceed, Listed, Zero);
  if (HasList)
    Apart = Builder.CreateAnd(emitSortApart(Builder, List, Listed), Apart);
  for (const Area &Each : Areas) {
    auto Meets = [&](const Area &Other, bool Written) {
      return Other.Rows && Other.Written == Written && mayMeet(Each, Other);
    };
    if (!(Each.Rows && Each.Written) && !Each.IsFixed &&
        any_of(Areas, [&](const Area &Other) { return Meets(Other, true); }))
      Apart = Builder.CreateAnd(emitMisses(Builder, List, Listed, RowsOf(Each)),
                                Apart);
    for (const Area &Other : Areas)
      if (!Each.Rows && Each.Written && Meets(Other, false))
        Apart = Builder.CreateAnd(MissesRows(Each, Other), Apart);
  }
  if (HasList)
    emitRelease(Builder, List);

  // A row pointer from before the nest must still be in its table.
  for (unsigned Index : R.Pinned) {
    Value *Slot = Builder.CreateSelect(
        Proceed, Nest.standIn(R.Origins.at(Index), CleanNest::Role::Pointer),
        Null);
    Value *Held = Builder.CreateFreeze(
        Builder.CreateAlignedLoad(Builder.getPtrTy(), Slot, Align(1)));
    Apart = Builder.CreateAnd(
        Builder.CreateICmpEQ(
            Held, Nest.standIn(atom(Index), CleanNest::Role::Pointer)),
        Apart);
  }
  return Apart;
}

} // namespace pollyforward
