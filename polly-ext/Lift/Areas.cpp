//===- Areas.cpp - The test on entry that arrays are apart ----------------===//

#include "polly-ext/Lift/Conditions.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Model/Library.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Support/SaveAndRestore.h"

namespace pollyforward {

constexpr unsigned MaxPairs = 200;
constexpr int64_t MaxFieldGap = 256;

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
    Result.Rows = {Builder.CreatePtrAdd(
                       Nest.standIn(Array.Start, CleanNest::Role::Pointer),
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

} // namespace pollyforward
