//===- Conditions.cpp - A reading's part of the run-time check ------------===//
//
// First the needs, under which the model's domains and subscripts are the
// source's. Then that different subscripts are different elements: within each
// written array, and between it and everything else that the nest reads.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Lift/Conditions.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Model/Library.h"
#include "polly-ext/Support/Options.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Support/SaveAndRestore.h"

namespace pollyforward {

using Role = CleanNest::Role;

constexpr unsigned MaxPairs = 200;
constexpr int64_t MaxRows = 1 << 24, MaxFieldGap = 256;
/// This is part of the model, so a small -polly-forward-max-ops spares it.
constexpr unsigned long LeastBudget = 2'000'000;

void Conditions::require(
    std::string Text, std::function<Value *(IRBuilderBase &, Bounds &)> Emit) {
  auto Checked = [this, Emit = std::move(Emit)](IRBuilderBase &Builder) {
    Budget Limit(M.S.getIslCtx(), std::max(options::stepBudget(), LeastBudget));
    Bounds Known(Builder, M, Isl, R, Nest, Source.SE);
    Value *Holds = Emit(Builder, Known);
    if (Limit.exceeded())
      Failure = Refusal::OverBudget;
    else if (Known.Failed)
      Failure = {Refusal::UnsupportedCode,
                 "a check or a subscript has no bounds that are known on entry",
                 R.Top->getStartLoc()};
    else if (Holds == Builder.getFalse() && !Failure.refused())
      Failure = Refusal::NeverValid;
    return Builder.CreateAnd(Holds, Known.Compute.wasExact());
  };
  M.Env->LateConditions.push_back({std::move(Text), Checked});
}

Value *Conditions::needsHold(IRBuilderBase &Builder, Bounds &Known,
                             bool Checks) {
  Value *All = Builder.getTrue();
  for (const Need &Each : R.Needs)
    if (Each.IsCheck == Checks)
      All = Builder.CreateAnd(Known.always(Each.Holds, Each.At), All);
  return All;
}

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
  Budget Limit(M.S.getIslCtx(), std::max(options::stepBudget(), LeastBudget));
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

/// Adds to \p Distinct that the array's subscripts give different elements.
Conditions::Area Conditions::areaOf(const LaidOutArray &Array,
                                    IRBuilderBase &Builder, Bounds &Known,
                                    Value *&Distinct) {
  Calculator &Compute = Known.Compute;
  Area Result;
  Result.Written = Array.Written;
  Result.Base = Array.Base;
  // The box around all its subscripts, and whether any access runs.
  SmallVector<Interval, 4> Box;
  Value *Used = Builder.getFalse();
  for (unsigned Index : Array.Places) {
    const Place &Each = Arrays.Places[Index];
    BasicBlock *BB = Each.Inst->getParent();
    Result.Accesses.push_back(Each.Inst);
    Instruction *Copy = Each.InInterior ? Nest.Touches[Index] : nullptr;
    Value *Runs = Known.hasPoints(Isl.domain(BB, Copy));
    for (auto [Dim, Subscript] : enumerate(Each.Subscripts)) {
      SaveAndRestore InTable(Known.Exactly, Array.HasRows && !Dim);
      Interval Own = Known.over(Subscript, BB, Copy);
      if (Dim == Box.size())
        Box.push_back(Own);
      auto Widen = [&](Number &Edge, Number Mine, Number Both) {
        Edge = Compute.select(Runs, Compute.select(Used, Both, Mine), Edge);
      };
      Widen(Box[Dim].Least, Own.Least,
            Compute.least(Box[Dim].Least, Own.Least));
      Widen(Box[Dim].Most, Own.Most, Compute.greatest(Box[Dim].Most, Own.Most));
    }
    Used = Used == Builder.getTrue() ? Used : Builder.CreateOr(Runs, Used);
  }

  Result.First = Compute.evaluate(Array.HasRows ? Array.RowStart : Array.Start);
  Result.End = Compute.add(Result.First, Compute.constant(Array.ElementBytes));
  SmallVector<std::pair<Number, Number>, 4> Spans;
  for (auto [Range, Bytes] :
       drop_begin(zip(Box, Array.Strides), Array.HasRows)) {
    Number Stride = Compute.evaluate(Bytes);
    Number Low = Compute.multiply(Range.Least, Stride),
           High = Compute.multiply(Range.Most, Stride);
    if (!asConstant(Bytes)) {
      std::tie(Low, High) =
          std::pair(Compute.least(Low, High), Compute.greatest(Low, High));
      Stride = Compute.greatest(Stride,
                                Compute.subtract(Compute.constant(0), Stride));
    }
    Result.First = Compute.add(Result.First, Low);
    Result.End = Compute.add(Result.End, High);
    Spans.emplace_back(Stride, Compute.subtract(High, Low));
  }
  Result.End = Compute.select(Used, Result.End, Result.First);
  // Each stride must step over all that the smaller ones reach together.
  for (unsigned Dim = 0;
       Array.Written && Spans.size() > 1 && Dim < Spans.size(); ++Dim) {
    Number Reach = Compute.constant(Array.ElementBytes);
    for (unsigned Other = 0; Other < Spans.size(); ++Other)
      if (Other != Dim)
        Reach = Compute.add(
            Reach,
            Compute.select(Compute.atMost(Spans[Other].first, Spans[Dim].first),
                           Spans[Other].second, Compute.constant(0)));
    const Interval &Range = Box[Dim + Array.HasRows];
    Distinct = Builder.CreateAnd(
        Builder.CreateOr({Compute.atMost(Reach, Spans[Dim].first),
                          Compute.atMost(Range.Most, Range.Least),
                          Builder.CreateNot(Used)}),
        Distinct);
  }
  if (Array.HasRows) {
    Number Stride = Compute.evaluate(Array.Strides.front());
    Number Count =
        Compute.add(Compute.subtract(Box.front().Most, Box.front().Least),
                    Compute.constant(1));
    Result.Rows = {
        Builder.CreatePtrAdd(Nest.standIn(Array.Start, Role::Pointer),
                             Compute.multiply(Box.front().Least, Stride).V),
        Stride.V, Compute.select(Used, Count, Compute.constant(0)).V,
        Result.First.V, Result.End.V};
  }
  return Result;
}

/// What the nest touches and its model does not show.
std::vector<Conditions::Area> Conditions::otherAreas(IRBuilderBase &Builder,
                                                     Bounds &Known) {
  Calculator &Compute = Known.Compute;
  std::vector<Area> Areas;
  Area Stores;
  Stores.Written = true;
  for (const Access &Each : R.Accesses)
    if (isa<StoreInst>(Each.Inst))
      Stores.Accesses.push_back(Each.Inst);
  auto IsThreatened = [&](const Area &Other) {
    return Nest.SetsErrno || Other.Written ||
           (!Stores.Accesses.empty() && mayMeet(Stores, Other));
  };
  auto Add = [&](Area New, const Polynomial &Address, int64_t Bytes) {
    if (!IsThreatened(New))
      return;
    BasicBlock *BB = New.Accesses.front()->getParent();
    Interval Range = Known.over(Address, BB);
    New.First = Range.Least;
    New.End = Compute.add(Range.Most, Compute.constant(Bytes));
    if (R.Symbols.varies(Address))
      New.End =
          Compute.select(Known.hasPoints(Isl.domain(BB)), New.End, New.First);
    Areas.push_back(std::move(New));
  };
  auto BytesOf = [&](Instruction *Load) {
    return static_cast<int64_t>(
        Source.F.getDataLayout().getTypeStoreSize(getLoadStoreType(Load)));
  };
  for (const Place &Each : Arrays.Places)
    if (!Each.Array)
      Add({{},
           {},
           {},
           isa<StoreInst>(Each.Inst),
           {Each.Inst},
           false,
           Each.KeepsOrder ? R.Symbols.baseOf(Each.Address) : std::nullopt},
          Each.Address, BytesOf(Each.Inst));

  // Members of one object make one area, unless an array lies in it too.
  struct Members {
    Polynomial Address;
    int64_t Bytes;
    Area Loads;
  };
  std::vector<Members> Objects;
  for (const Access &Load : R.Fixed) {
    bool Joins = !R.Symbols.varies(Load.Address) &&
                 none_of(Arrays.Arrays, [&](const LaidOutArray &Array) {
                   return R.Symbols.baseOf(Load.Address) == Array.Base;
                 });
    auto Same = find_if(Objects, [&](const Members &Object) {
      return Joins && std::abs(asConstant(Load.Address - Object.Address)
                                   .value_or(MaxFieldGap)) < MaxFieldGap;
    });
    if (Same == Objects.end())
      Same = Objects.insert(
          Same, {Load.Address, 0, {{}, {}, {}, false, {}, true, {}}});
    int64_t Offset = constantTerm(Load.Address - Same->Address);
    Same->Bytes = std::max(Same->Bytes, Offset + BytesOf(Load.Inst)) -
                  std::min<int64_t>(Offset, 0);
    Same->Address += Polynomial(std::min<int64_t>(Offset, 0));
    Same->Loads.Accesses.push_back(Load.Inst);
  }
  for (const Members &Object : Objects)
    Add(Object.Loads, Object.Address, Object.Bytes);
  if (Nest.SetsErrno && R.mayTouchErrno()) {
    if (!canFindErrno(*Source.F.getParent())) {
      Failure = {Refusal::OpaqueCall,
                 "an array might be errno; -fno-math-errno would help",
                 R.Top->getStartLoc()};
      return Areas;
    }
    Number Errno{Builder.CreatePtrToInt(emitErrnoAddress(Builder),
                                        Builder.getInt64Ty())};
    Areas.push_back({Errno,
                     Compute.add(Errno, Compute.constant(4)),
                     {},
                     true,
                     {},
                     false,
                     {}});
  }
  return Areas;
}

bool Conditions::mayMeet(const Area &A, const Area &B) const {
  if ((!A.Written && !B.Written) ||
      (A.Base && A.Base == B.Base && !A.Rows && !B.Rows))
    return false;
  if (A.Accesses.empty() || B.Accesses.empty())
    return any_of(concat<Instruction *const>(A.Accesses, B.Accesses),
                  [](Instruction *Each) { return mayBeErrno(*Each); });
  bool Typed = A.IsFixed || B.IsFixed;
  for (Instruction *Mine : A.Accesses)
    for (Instruction *Theirs : B.Accesses)
      if (!Source.AA.isNoAlias(wholeObject(*Mine, Typed),
                               wholeObject(*Theirs, Typed)))
        return true;
  return false;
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
  // A row that overwrites a bound may end the source's walk down the table.
  // This search stops at such a row too, so it comes first.
  for (const Area &Table : Areas)
    for (const Area &Fixed : Areas)
      if (Table.Rows && Fixed.IsFixed && mayMeet(Table, Fixed))
        Proceed = Builder.CreateAnd(MissesRows(Fixed, Table), Proceed);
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
        Proceed, Nest.standIn(R.Origins.at(Index), Role::Pointer), Null);
    Value *Held = Builder.CreateFreeze(
        Builder.CreateAlignedLoad(Builder.getPtrTy(), Slot, Align(1)));
    Apart = Builder.CreateAnd(
        Builder.CreateICmpEQ(Held, Nest.standIn(atom(Index), Role::Pointer)),
        Apart);
  }
  return Apart;
}

Value *Conditions::areApart(IRBuilderBase &Builder, Bounds &Known) {
  Calculator &Compute = Known.Compute;
  Value *Apart = Builder.getTrue();
  std::vector<Area> Areas = otherAreas(Builder, Known);
  unsigned NumOthers = Areas.size();
  bool HasRows = false;
  for (const LaidOutArray &Array : Arrays.Arrays) {
    Area New = areaOf(Array, Builder, Known, Apart);
    HasRows |= Array.HasRows;
    // The new code reads the entries that the source kept in registers too.
    auto Loads = filter_to_vector(R.Fixed, [&](const Access &Load) {
      return R.Symbols.baseOf(Load.Address) == Array.Base;
    });
    if (Array.HasRows && !Loads.empty()) {
      Number First{
          Builder.CreatePtrToInt(New.Rows->Table, Builder.getInt64Ty())};
      Areas.push_back({First,
                       Compute.add(First, Compute.multiply({New.Rows->Count},
                                                           {New.Rows->Stride})),
                       {},
                       false,
                       {Loads.front().Inst},
                       true,
                       {}});
    }
    Areas.push_back(std::move(New));
  }
  // The search of one table for a row that overwrites a bound would pass the
  // point where a row of another table ends the source's walk.
  for (const Area &Bound : ArrayRef(Areas).take_front(NumOthers))
    if (Bound.IsFixed && count_if(Areas, [&](const Area &Table) {
                           return Table.Rows && mayMeet(Table, Bound);
                         }) > 1)
      Failure = {Refusal::MayAlias,
                 "rows of two tables might overwrite a value that the nest "
                 "keeps reading; a local copy of it would help",
                 Bound.Accesses.front()->getDebugLoc()};
  unsigned Pairs = 0;
  for (auto [Index, A] : enumerate(Areas))
    for (const Area &B : drop_begin(Areas, Index + 1))
      if (!A.Rows && !B.Rows && mayMeet(A, B) && ++Pairs <= MaxPairs)
        Apart =
            Builder.CreateAnd(Builder.CreateOr(Compute.atMost(A.End, B.First),
                                               Compute.atMost(B.End, A.First)),
                              Apart);
  if (Pairs > MaxPairs)
    Failure = {Refusal::MayAlias,
               "there are too many to compare; restrict would help",
               R.Top->getStartLoc()};
  return HasRows ? rowsAreApart(Builder, Areas,
                                Builder.CreateAnd(Apart, Compute.wasExact()))
                 : Apart;
}

Outcome Conditions::add() {
  if (Outcome Why = checkRowsAreRead(); Why.refused())
    return Why;
  if (!R.Pinned.empty() &&
      none_of(Arrays.Arrays, std::mem_fn(&LaidOutArray::HasRows)))
    return {Refusal::MovingBase, "", R.Top->getStartLoc()};
  require("a counter or a subscript might have wrapped around",
          [this](IRBuilderBase &Builder, Bounds &Known) {
            return needsHold(Builder, Known, false);
          });
  require("one of its checks might have failed",
          [this](IRBuilderBase &Builder, Bounds &Known) {
            return needsHold(Builder, Known, true);
          });
  require("arrays or rows overlapped",
          [this](IRBuilderBase &Builder, Bounds &Known) {
            return areApart(Builder, Known);
          });
  return {};
}

} // namespace pollyforward
