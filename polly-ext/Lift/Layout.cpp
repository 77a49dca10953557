//===- Layout.cpp - A reading's addresses as arrays and subscripts --------===//

#include "polly-ext/Lift/Layout.h"
#include "polly-ext/Model/Gate.h"
#include "polly-ext/Support/Factors.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include <numeric>

namespace pollyforward {

/// A gather with a wider index would nearly always seem to meet another array.
constexpr unsigned MaxIndexBits = 17;
constexpr int64_t MaxCoefficient = 1 << 28, MinRowElements = 16;

namespace {

/// An address as a base and an offset; with rows, also an offset in the table.
struct Parts {
  unsigned Place, Base;
  Polynomial Offset;
  std::optional<Polynomial> InTable;
};

class Arranger {
public:
  Arranger(Reading &R, FunctionState &State, Layout &Into)
      : R(R), Symbols(R.Symbols), State(State), Into(Into) {}
  Outcome run();

private:
  Outcome takeApart(unsigned Index, Parts &Result);
  std::optional<Polynomial> originOf(unsigned Pointer) const;
  bool isLinear(const Polynomial &Offset) const;
  Outcome admitIrregular(const Place &Touch, bool Written);
  Outcome arrange(ArrayRef<Parts> Group);
  Polynomial rowOf(const Polynomial &Stride, ArrayRef<Parts> Group) const;
  SmallVector<Polynomial, 4> findStrides(ArrayRef<Parts> Group) const;
  bool findSubscripts(ArrayRef<Parts> Group, LaidOutArray &Array);
  int64_t bytesOf(const Parts &Each) const {
    return static_cast<int64_t>(State.F.getDataLayout().getTypeAllocSize(
        getLoadStoreType(Into.Places[Each.Place].Inst)));
  }

  Reading &R;
  Algebra &Symbols;
  FunctionState &State;
  Layout &Into;
  std::set<unsigned> Tables;
};

} // namespace

ConstantRange rangeOfData(const Symbol &S, ScalarEvolution &SE) {
  return SE.getSignedRange(SE.getSCEV(S.V));
}

/// Where the pointer \p Pointer was loaded from, if it was.
std::optional<Polynomial> Arranger::originOf(unsigned Pointer) const {
  if (Symbols[Pointer].Kind == Symbol::Content)
    return Symbols[Pointer].A;
  auto Found = R.Origins.find(Pointer);
  return Found == R.Origins.end() ? std::nullopt : std::optional(Found->second);
}

Outcome Arranger::takeApart(unsigned Index, Parts &Result) {
  const Place &Each = Into.Places[Index];
  std::optional<unsigned> Base = Symbols.baseOf(Each.Address);
  Outcome Moves(Refusal::MovingBase,
                "the pointer is chosen or computed in the nest; indexing from "
                "one that stays fixed would help",
                Each.Inst->getDebugLoc());
  if (!Base || Symbols[*Base].Kind == Symbol::Data)
    return Moves;
  Result = {Index, *Base, Each.Address - atom(*Base), {}};
  std::optional<Polynomial> Origin = originOf(*Base);
  std::optional<unsigned> Table =
      Origin ? Symbols.baseOf(*Origin) : std::nullopt;
  // A row that the nest does not change is a row all the same.
  if (Table && Tables.count(*Table) &&
      Symbols.isAffine(*Origin - atom(*Table))) {
    if (Symbols[*Base].Kind == Symbol::Input)
      R.Pinned.insert(*Base);
    Result.Base = *Table;
    Result.InTable = *Origin - atom(*Table);
  }
  return Symbols[Result.Base].Varies ? Moves : Outcome();
}

/// Whether each varying symbol is affine, and has an invariant factor.
bool Arranger::isLinear(const Polynomial &Offset) const {
  return all_of(Symbols.varyingIn(Offset), [&](unsigned Index) {
    return Symbols.isAffine(atom(Index)) &&
           !Symbols.varies(factorOf(Offset, Index));
  });
}

Outcome Arranger::admitIrregular(const Place &Touch, bool Written) {
  std::string Name = sourceName(Touch.Inst);
  Name = Name.empty() ? "the array" : "'" + Name + "'";
  bool Wide = Symbols.mentions(Touch.Address, [&](unsigned Index) {
    const Symbol &S = Symbols[Index];
    return S.isRow() ||
           (S.Kind == Symbol::Data &&
            rangeOfData(S, State.SE).getMinSignedBits() > MaxIndexBits);
  });
  for (const Access &Other : R.Accesses)
    if (Wide && (Written || isa<StoreInst>(Other.Inst)) &&
        Symbols.baseOf(Other.Address) != Symbols.baseOf(Touch.Address) &&
        !State.AA.isNoAlias(wholeObject(*Touch.Inst, false),
                            wholeObject(*Other.Inst, false)))
      return {Refusal::MayAlias,
              "the subscript of " + Name +
                  " has no known bounds; restrict on it would help",
              Touch.Inst->getDebugLoc()};
  if (Symbols.has(Touch.Address, Symbol::Data) || !isLinear(Touch.Address))
    R.Actions.emplace_back(ActionKind::Gather, Touch.Inst);
  R.Unusual = true;
  return {};
}

/// Takes constant multiples of \p Strides out of \p Factor, if that leaves a
/// constant. The last multiple is that constant.
static std::optional<SmallVector<int64_t, 4>>
inStrides(Polynomial Factor, ArrayRef<Polynomial> Strides) {
  SmallVector<int64_t, 4> Multiples;
  for (const Polynomial &Stride : Strides) {
    const auto &[Lead, LeadFactor] = *Stride.Terms.begin();
    auto Found = Factor.Terms.find(Lead);
    Multiples.push_back(
        Found == Factor.Terms.end() ? 0 : Found->second / LeadFactor);
    Factor = Factor - Stride * Multiples.back();
  }
  Multiples.push_back(constantTerm(Factor));
  return Factor.degree() ? std::nullopt : std::optional(Multiples);
}

/// One less than \p Stride if that leads along a diagonal; else itself.
Polynomial Arranger::rowOf(const Polynomial &Stride,
                           ArrayRef<Parts> Group) const {
  unsigned Lead = Stride.Terms.begin()->first.front();
  if (Symbols[Lead].Kind != Symbol::Input ||
      (atom(Lead) + 1).Terms != Stride.Terms)
    return Stride;
  Value *Length = withoutCast(Symbols[Lead].V);
  return any_of(Group,
                [&](const Parts &Each) {
                  return showsRow(
                      *Into.Places[Each.Place].Inst, State.LI, State.SE,
                      [&](Value *Factor) { return Factor == Length; });
                })
             ? atom(Lead)
             : Stride;
}

/// The factors of the counters that are not constant, largest first.
SmallVector<Polynomial, 4> Arranger::findStrides(ArrayRef<Parts> Group) const {
  SmallVector<Polynomial> Factors;
  for (const Parts &Each : Group)
    for (unsigned Index : Symbols.varyingIn(Each.Offset))
      Factors.push_back(factorOf(Each.Offset, Index));
  stable_sort(Factors, [](const Polynomial &A, const Polynomial &B) {
    return std::pair(A.degree(), A.Terms.size()) <
           std::pair(B.degree(), B.Terms.size());
  });
  SmallVector<Polynomial, 4> Strides;
  for (const Polynomial &Factor : Factors)
    if (!inStrides(Factor, Strides))
      Strides.insert(
          Strides.begin(),
          rowOf(*divideExactly(Factor, Polynomial(contentOf(Factor))), Group));
  return Strides;
}

bool Arranger::findSubscripts(ArrayRef<Parts> Group, LaidOutArray &Array) {
  SmallVector<Polynomial, 4> Strides = findStrides(Group);
  // Measured from its lowest point, a row does not reach into the one before.
  auto Lowest = [&](const Polynomial &Offset) {
    Polynomial Low = R.corner(
        Offset, [](const Polynomial &Factor) { return contentOf(Factor) < 0; });
    return Symbols.rewrite(Low, [&](unsigned Index) {
      return Symbols[Index].Varies ? std::optional(Polynomial()) : std::nullopt;
    });
  };
  Polynomial Start = Lowest(Group.front().Offset);
  // Rows of constant length are found later, from the array's own origin.
  if (Strides.empty() &&
      any_of(Symbols.varyingIn(Group.front().Offset), [&](unsigned Index) {
        return std::abs(constantTerm(factorOf(Group.front().Offset, Index))) >=
               MinRowElements * Array.ElementBytes;
      }))
    Start = Polynomial(mod(constantTerm(Start), Array.ElementBytes));

  std::vector<SmallVector<Polynomial, 4>> All;
  for (const Parts &Each : Group) {
    SmallVector<Polynomial, 4> &Subscripts =
        All.emplace_back(Strides.size() + 1);
    Polynomial Rest = Each.Offset - Start, Low = Lowest(Each.Offset) - Start;
    for (unsigned Index : Symbols.varyingIn(Each.Offset)) {
      Polynomial Factor = factorOf(Each.Offset, Index);
      auto Multiples = inStrides(Factor, Strides);
      if (!Multiples)
        return false;
      for (auto [Subscript, Multiple] : zip(Subscripts, *Multiples))
        Subscript += atom(Index) * Multiple;
    }
    for (auto [Subscript, Stride] : zip(Subscripts, Strides)) {
      Subscript += Low.divideBy(Stride) - Lowest(Subscript);
      Rest = Rest - Symbols.product(Subscript, Stride);
    }
    Subscripts.back() = Rest;
  }

  Strides.emplace_back(1);
  for (auto [Dim, Stride] : enumerate(Strides)) {
    int64_t Common = 0;
    for (const auto &Subscripts : All)
      Common = std::gcd(Common, contentOf(Subscripts[Dim]));
    if (Dim + 1 == Strides.size()) {
      if (Common % Array.ElementBytes)
        return false;
      Common = Array.ElementBytes;
    }
    Common = std::max<int64_t>(Common, 1);
    Array.Strides.push_back(Stride * Common);
    for (auto [Each, Subscripts] : zip(Group, All))
      Into.Places[Each.Place].Subscripts.push_back(
          *divideExactly(Subscripts[Dim], Polynomial(Common)));
  }
  (Array.HasRows ? Array.RowStart : Array.Start) += Start;
  return true;
}

/// The size of the records that \p Offsets walk over; zero if they stand still.
static int64_t recordSize(ArrayRef<Polynomial> Offsets) {
  int64_t Size = 0;
  for (const Polynomial &Offset : Offsets) {
    Polynomial Apart = Offset - Offsets.front();
    Size = std::gcd(Size, contentOf(Apart + -constantTerm(Apart)));
  }
  return Size;
}

/// \p Group has one base. Accesses of different sizes, or between the elements
/// of others, go to arrays of their own if they are different fields.
Outcome Arranger::arrange(ArrayRef<Parts> Group) {
  const Parts &First = Group.front();
  auto Offsets =
      map_to_vector(Group, [](const Parts &Each) { return Each.Offset; });
  int64_t Record = recordSize(Offsets);
  for (unsigned Index : Symbols.varyingIn(First.Offset))
    Record = std::gcd(Record, contentOf(factorOf(First.Offset, Index)));
  bool Alike = all_of(Group, [&](const Parts &Each) {
    return bytesOf(Each) == bytesOf(First) &&
           constantTerm(Each.Offset - First.Offset) % bytesOf(First) == 0;
  });
  std::map<std::pair<int64_t, int64_t>, SmallVector<Parts>> Fields;
  for (const Parts &Each : Group) {
    int64_t At = Alike ? 0 : constantTerm(Each.Offset - First.Offset);
    Fields[{Record ? static_cast<int64_t>(mod(At, Record)) : At, bytesOf(Each)}]
        .push_back(Each);
  }
  Outcome Mixed(Refusal::NonAffineAccess,
                "the array is used in pieces of different sizes that overlap",
                Into.Places[First.Place].Inst->getDebugLoc());
  int64_t End = Fields.begin()->first.first;
  for (auto &[Field, Members] : Fields) {
    auto [At, Bytes] = Field;
    if (At < End ||
        (!Alike && Record && At + Bytes > Fields.begin()->first.first + Record))
      return Mixed;
    End = At + Bytes;
    LaidOutArray Array{
        First.Base, Bytes, atom(First.Base), {}, First.InTable.has_value(), {},
        false,      {}};
    if (Array.HasRows) {
      Polynomial Start(constantTerm(*First.InTable));
      int64_t Stride = 0;
      for (const Parts &Each : Members)
        Stride = std::gcd(Stride, contentOf(*Each.InTable - Start));
      Array.Start += Start;
      Array.Strides.emplace_back(Stride ? Stride : 8);
      for (const Parts &Each : Members)
        Into.Places[Each.Place].Subscripts.push_back(
            *divideExactly(*Each.InTable - Start, Array.Strides.front()));
      R.Actions.emplace_back(ActionKind::InspectRows,
                             Into.Places[First.Place].Inst);
      R.Caveats.insert("rows that are written overlap no other row");
      R.Unusual = true;
    }
    if ((Array.HasRows && Fields.size() > 1) || !findSubscripts(Members, Array))
      return Mixed;
    for (const Parts &Each : Members) {
      Place &Touch = Into.Places[Each.Place];
      Touch.Array = Into.Arrays.size();
      Array.Places.push_back(Each.Place);
      Array.Written |= isa<StoreInst>(Touch.Inst);
      for (const Polynomial &Subscript : Touch.Subscripts)
        if (!Symbols.isAffine(Subscript) ||
            any_of(Subscript.Terms, [](const auto &Part) {
              return std::abs(Part.second) > MaxCoefficient;
            }))
          return {Refusal::NonAffineAccess, "", Touch.Inst->getDebugLoc()};
    }
    Into.Arrays.push_back(std::move(Array));
  }
  return {};
}

Outcome Arranger::run() {
  for (const Place &Each : Into.Places)
    if (std::optional<unsigned> Base = Symbols.baseOf(Each.Address);
        Base && Symbols[*Base].isRow())
      if (std::optional<unsigned> Table = Symbols.baseOf(Symbols[*Base].A))
        Tables.insert(*Table);
  std::vector<Parts> All(Into.Places.size());
  std::set<std::pair<unsigned, bool>> Written;
  std::set<unsigned> Irregular;
  std::map<unsigned, SmallVector<Polynomial>> InTables;
  for (auto [Index, Each] : enumerate(All)) {
    if (Outcome Why = takeApart(Index, Each); Why.refused())
      return Why;
    if (isa<StoreInst>(Into.Places[Index].Inst))
      Written.emplace(Each.Base, Each.InTable.has_value());
    if (!isLinear(Each.Offset))
      Irregular.insert(Each.Base);
    if (Each.InTable)
      InTables[Each.Base].push_back(*Each.InTable);
  }

  // By base, and for rows by the field of the table's records that they are in.
  MapVector<std::pair<unsigned, int64_t>, SmallVector<Parts>> Groups;
  for (const Parts &Each : All) {
    Place &Touch = Into.Places[Each.Place];
    bool Writes = Written.count({Each.Base, Each.InTable.has_value()});
    Touch.KeepsOrder = Writes && Irregular.count(Each.Base);
    if (Touch.KeepsOrder || !isLinear(Each.Offset) ||
        (!Writes && !Each.InTable &&
         Symbols.has(Each.Offset, Symbol::Choice))) {
      if (Each.InTable)
        return {Refusal::NonAffineAccess, "in a table of rows it must be",
                Touch.Inst->getDebugLoc()};
      if (Outcome Why = admitIrregular(Touch, Writes); Why.refused())
        return Why;
      continue;
    }
    int64_t Field = -1;
    if (Each.InTable) {
      int64_t Record = 0;
      for (const Polynomial &Other : InTables[Each.Base])
        Record = std::gcd(Record, contentOf(Other + -constantTerm(Other)));
      Field =
          Record
              ? static_cast<int64_t>(mod(constantTerm(*Each.InTable), Record))
              : 0;
    }
    Groups[{Each.Base, Field}].push_back(Each);
  }
  for (auto &[Key, Group] : Groups)
    if (Outcome Why = arrange(Group); Why.refused())
      return Why;
  return {};
}

/// Whether these are the dimensions of a plain array: each stride is the next
/// one times a length that some loop runs over. Polly finds no others, or
/// assumes of them what may not hold.
static bool isRectangular(const LaidOutArray &Array, const Reading &R) {
  return all_of_zip(
      drop_end(Array.Strides), drop_begin(Array.Strides),
      [&](const Polynomial &Outer, const Polynomial &Inner) {
        std::optional<Polynomial> Length = divideExactly(Outer, Inner);
        return Length && Length->degree() == 1 &&
               (Array.Written || any_of(R.Loops, [&](const auto &Entry) {
                  return Entry.second.Digits.back().Last.Terms.count(
                      Length->Terms.begin()->first);
                }));
      });
}

Outcome layOut(Reading &R, FunctionState &State, Layout &Into) {
  splitBorders(R, State.LI, Into);
  if (Outcome Why = Arranger(R, State, Into).run(); Why.refused())
    return Why;
  for (const LaidOutArray &Array : Into.Arrays) {
    // Polly loses the start of a walk down a diagonal.
    for (unsigned Index : Array.Places) {
      ArrayRef<Polynomial> Subscripts = Into.Places[Index].Subscripts;
      for (unsigned Counter : R.Symbols.varyingIn(Subscripts.front()))
        R.Unusual |= Subscripts.size() > 1 &&
                     contentOf(factorOf(Subscripts.front(), Counter)) < 0 &&
                     contentOf(factorOf(Subscripts.back(), Counter)) < 0;
    }
    if (Array.HasRows || isRectangular(Array, R))
      continue;
    R.Actions.emplace_back(ActionKind::Stride,
                           Into.Places[Array.Places.front()].Inst);
    R.Strided = true;
    R.Unusual |= Array.Written;
    if (Array.Written)
      R.Caveats.insert("the strides keep written elements apart");
  }
  if (R.Symbols.Overflowed)
    return {Refusal::UnsupportedCode, "its subscripts have huge factors",
            R.Top->getStartLoc()};
  return {};
}

} // namespace pollyforward
