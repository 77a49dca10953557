//===- Polyhedron.cpp - Convex sets as plain integers ---------------------===//
//
// An equality is solved exactly, by Euclid's algorithm on the columns.
// Emptiness is Fourier-Motzkin elimination, with each inequality rounded to the
// integers. Every row that it derives follows from the set, so a false one
// proves the set empty.
//
//===----------------------------------------------------------------------===//

#include "isl-utils/Polyhedron.h"
#include "isl-utils/Relations.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"
#include "isl/mat.h"
#include <numeric>

using namespace llvm;

namespace islutils {

/// Elimination can square the number of rows; beyond this isl does better.
constexpr size_t MaxRows = 200;

/// Sum += A * B. False on overflow, or if the result could not be negated.
static bool addProduct(int64_t &Sum, int64_t A, int64_t B) {
  int64_t Product = 0;
  return !MulOverflow(A, B, Product) && !AddOverflow(Sum, Product, Sum) &&
         Sum != INT64_MIN;
}

static bool addMultiple(MutableArrayRef<int64_t> Sum, const int64_t *Terms,
                        int64_t Factor) {
  for (size_t Column = 0; Column < Sum.size(); ++Column)
    if (Terms[Column] && !addProduct(Sum[Column], Terms[Column], Factor))
      return false;
  return true;
}

/// Of the variables' factors; zero if all are.
static int64_t commonDivisor(ArrayRef<int64_t> Terms) {
  int64_t Divisor = 0;
  for (size_t Column = 1; Column < Terms.size() && Divisor != 1; ++Column)
    if (Terms[Column])
      Divisor = std::gcd(Divisor, Terms[Column]);
  return Divisor;
}

/// Adds Terms >= 0 to \p Rows, keeping the tighter of parallel ones. False if
/// it has no solution.
static bool insertRow(std::vector<int64_t> &Rows,
                      MutableArrayRef<int64_t> Terms) {
  int64_t Divisor = commonDivisor(Terms);
  if (!Divisor)
    return Terms[0] >= 0;
  if (Divisor > 1)
    for (int64_t &Term : Terms)
      Term = divideFloorSigned(Term, Divisor);
  for (size_t At = 0; At < Rows.size(); At += Terms.size())
    if (std::equal(Terms.begin() + 1, Terms.end(), &Rows[At + 1])) {
      Rows[At] = std::min(Rows[At], Terms[0]);
      return true;
    }
  Rows.insert(Rows.end(), Terms.begin(), Terms.end());
  return true;
}

int64_t Point::evaluate(const Affine &Function) const {
  int64_t Sum = Function.Constant;
  for (auto [Factor, Value] : zip(Function.Params, Params))
    Sum += Factor * Value;
  for (auto [Factor, Value] : zip(Function.Dims, Dims))
    Sum += Factor * Value;
  return Sum;
}

Polyhedron::Polyhedron(unsigned NumParams, unsigned NumDims)
    : Width(1 + NumParams + NumDims), NumParams(NumParams) {
  Values.resize(size_t{Width - 1} * Width);
  for (unsigned Index = 0; Index + 1 < Width; ++Index)
    Values[(Index * Width) + Index + 1] = 1;
}

/// Calls \p Use on each row of \p Matrix, which it frees. False if a row that
/// matters near the origin is too large.
static bool forEachRow(isl_mat *Matrix, unsigned NumParams, bool Inequalities,
                       function_ref<void(const Affine &)> Use) {
  bool Complete = Matrix != nullptr;
  for (int Index = 0; Index < isl_mat_rows(Matrix); ++Index) {
    Affine Function;
    bool Fits = true, Loose = false;
    for (int Column = 0, End = isl_mat_cols(Matrix); Column < End; ++Column) {
      isl::val Entry =
          isl::manage(isl_mat_get_element_val(Matrix, Index, Column));
      std::optional<int64_t> Term = toInteger(Entry);
      if (!Column && !Term && Inequalities && Entry.is_pos().is_true())
        Loose = true;
      else
        Fits &= Term.has_value();
      if (!Column)
        Function.Constant = Term.value_or(0);
      else if (Column <= static_cast<int>(NumParams))
        Function.Params.push_back(Term.value_or(0));
      else
        Function.Dims.push_back(Term.value_or(0));
    }
    Complete &= Fits;
    if (Fits && !Loose)
      Use(Function);
  }
  isl_mat_free(Matrix);
  return Complete;
}

std::optional<std::vector<Polyhedron>>
Polyhedron::piecesOf(const isl::set &Set, const isl::space &Params) {
  isl::set Aligned = Set.align_params(Params);
  isl_size NumParams = isl_space_dim(Params.get(), isl_dim_param);
  if (Aligned.is_null() ||
      isl_set_dim(Aligned.get(), isl_dim_param) != NumParams)
    return std::nullopt;
  std::vector<Polyhedron> Result;
  isl::stat Status = Aligned.foreach_basic_set([&](const isl::basic_set &Set) {
    isl_size Dims = isl_basic_set_dim(Set.get(), isl_dim_set);
    isl_size Locals = isl_basic_set_dim(Set.get(), isl_dim_div);
    if (Dims < 0 || Locals < 0)
      return isl::stat::error();
    Polyhedron Piece(NumParams, Dims + Locals);
    auto Rows = [&](auto Extract) {
      return Extract(Set.get(), isl_dim_cst, isl_dim_param, isl_dim_set,
                     isl_dim_div);
    };
    bool Complete =
        forEachRow(Rows(isl_basic_set_equalities_matrix), NumParams, false,
                   [&](const Affine &Row) { Piece.requireZero(Row); });
    Complete &=
        forEachRow(Rows(isl_basic_set_inequalities_matrix), NumParams, true,
                   [&](const Affine &Row) { Piece.requireNonNegative(Row); });
    Piece.Exact &= Complete;
    Piece.forget(Dims, Locals);
    Result.push_back(std::move(Piece));
    return isl::stat::ok();
  });
  return Status.is_error() ? std::nullopt : std::optional(std::move(Result));
}

void Polyhedron::forget(unsigned First, unsigned Count) {
  assert(First + Count <= dims());
  auto Begin = Values.begin() + (ptrdiff_t{NumParams + First} * Width);
  Values.erase(Begin, Begin + (ptrdiff_t{Count} * Width));
}

/// The columns of the variables that are still in use.
static SmallVector<unsigned, 32>
liveColumns(ArrayRef<int64_t> A, ArrayRef<int64_t> B, unsigned Width) {
  SmallVector<int64_t, 32> Used(Width);
  for (ArrayRef<int64_t> Rows : {A, B})
    for (size_t At = 0; At < Rows.size(); At += Width)
      for (unsigned Column = 1; Column < Width; ++Column)
        Used[Column] |= Rows[At + Column];
  SmallVector<unsigned, 32> Live;
  for (unsigned Column = 1; Column < Width; ++Column)
    if (Used[Column])
      Live.push_back(Column);
  return Live;
}

/// Appends \p Rows to \p Into, with the columns \p Live moved to \p First on.
static void appendRows(std::vector<int64_t> &Into, unsigned NewWidth,
                       ArrayRef<int64_t> Rows, unsigned Width,
                       ArrayRef<unsigned> Live, size_t First) {
  size_t End = Into.size();
  Into.resize(End + (Rows.size() / Width * NewWidth));
  for (size_t At = 0; At < Rows.size(); At += Width, End += NewWidth) {
    Into[End] = Rows[At];
    for (size_t Index = 0; Index < Live.size(); ++Index)
      Into[End + First + Index] = Rows[At + Live[Index]];
  }
}

Polyhedron Polyhedron::operator*(const Polyhedron &Other) const {
  assert(NumParams == Other.NumParams);
  auto Mine = liveColumns(Values, Inequalities, Width);
  auto Theirs = liveColumns(Other.Values, Other.Inequalities, Other.Width);
  Polyhedron Both;
  Both.Width = 1 + Mine.size() + Theirs.size();
  Both.NumParams = NumParams;
  Both.Empty = Empty || Other.Empty;
  Both.Exact = Exact && Other.Exact;
  Both.Lost = Lost || Other.Lost;
  for (auto Rows : {&Polyhedron::Values, &Polyhedron::Inequalities}) {
    appendRows(Both.*Rows, Both.Width, this->*Rows, Width, Mine, 1);
    appendRows(Both.*Rows, Both.Width, Other.*Rows, Other.Width, Theirs,
               1 + Mine.size());
  }
  for (unsigned Param = 0; Param < NumParams; ++Param) {
    Affine Difference = Affine::variable(dims() + Param);
    Difference.Params.resize(Param + 1);
    Difference.Params[Param] = -1;
    Both.requireZero(Difference);
  }
  Both.forget(dims(), NumParams);
  return Both;
}

/// \p Function over the hidden variables; none if it is to be left out.
std::optional<Polyhedron::Row> Polyhedron::rowFor(const Affine &Function) {
  assert(Function.lastDim() < static_cast<int>(dims()) &&
         Function.Params.size() <= NumParams);
  if (Empty || Lost)
    return std::nullopt;
  Row Terms(Width);
  Terms[0] = Function.Constant;
  auto Add = [&](ArrayRef<int64_t> Factors, size_t First) {
    for (size_t Index = 0; Index < Factors.size(); ++Index)
      if (Factors[Index] &&
          !addMultiple(Terms, &Values[(First + Index) * Width], Factors[Index]))
        return false;
    return true;
  };
  if (Add(Function.Params, 0) && Add(Function.Dims, NumParams))
    return Terms;
  Exact = false;
  return std::nullopt;
}

/// Replaces variable \p From by itself plus \p Factor times variable \p To, or
/// plus \p Factor if \p To is the constant.
void Polyhedron::addToColumn(unsigned To, unsigned From, int64_t Factor) {
  for (size_t At = 0; At < Values.size(); At += Width)
    if (Values[At + From])
      Lost |= !addProduct(Values[At + To], Values[At + From], Factor);
  Exact &= !Lost;
  for (size_t At = 0; At < Inequalities.size(); At += Width)
    if (int64_t *Terms = &Inequalities[At];
        Terms[From] && !addProduct(Terms[To], Terms[From], Factor)) {
      std::fill_n(Terms, Width, 0);
      Exact = false;
    }
}

void Polyhedron::solve(Row Equality) {
  int64_t Divisor = commonDivisor(Equality);
  if (!Divisor || Equality[0] % Divisor) {
    Empty = Equality[0] != 0;
    return;
  }
  // Each round leaves remainders by the least factor, until it stands alone.
  unsigned Pivot = 0;
  for (bool Alone = false; !Alone;) {
    Pivot = 0;
    for (unsigned Column = 1; Column < Width; ++Column)
      if (Equality[Column] &&
          (!Pivot || std::abs(Equality[Column]) <= std::abs(Equality[Pivot])))
        Pivot = Column;
    Alone = true;
    for (unsigned Column = 0; Column < Width; ++Column)
      if (Column != Pivot && Equality[Column]) {
        addToColumn(Column, Pivot, -(Equality[Column] / Equality[Pivot]));
        Equality[Column] %= Equality[Pivot];
        Alone &= !Equality[Column];
      }
  }
  // The equality now says that this variable is zero.
  for (std::vector<int64_t> *Rows : {&Values, &Inequalities})
    for (size_t At = Pivot; At < Rows->size(); At += Width)
      (*Rows)[At] = 0;
}

Polyhedron &Polyhedron::requireZero(const Affine &Function) {
  if (std::optional<Row> Terms = rowFor(Function))
    solve(std::move(*Terms));
  return *this;
}

Polyhedron &Polyhedron::requireNonNegative(const Affine &Function) {
  if (std::optional<Row> Terms = rowFor(Function))
    Empty = !insertRow(Inequalities, *Terms);
  return *this;
}

Polyhedron &Polyhedron::equate(unsigned A, unsigned B, unsigned Count) {
  for (unsigned Dim = 0; Dim < Count && !Empty; ++Dim)
    requireZero(Affine::variable(A + Dim) - Affine::variable(B + Dim));
  return *this;
}

Polyhedron Polyhedron::whereLess(const Affine &Less,
                                 const Affine &Greater) const {
  Polyhedron Part = *this;
  Part.requireNonNegative(Greater - Less - Affine::constant(1));
  return Part;
}

/// The variable whose elimination makes the fewest rows, and of those that lose
/// no integer information first. Zero if no variable is left.
static unsigned cheapestColumn(ArrayRef<int64_t> Rows, unsigned Width) {
  unsigned Best = 0;
  std::pair<bool, int> Least;
  for (unsigned Column = 1; Column < Width; ++Column) {
    int Lower = 0, Upper = 0;
    bool SteepLower = false, SteepUpper = false;
    for (size_t At = Column; At < Rows.size(); At += Width) {
      Lower += Rows[At] > 0;
      Upper += Rows[At] < 0;
      SteepLower |= Rows[At] > 1;
      SteepUpper |= Rows[At] < -1;
    }
    std::pair Cost(SteepLower && SteepUpper, (Lower * Upper) - Lower - Upper);
    if (Lower + Upper && (!Best || Cost < Least)) {
      Best = Column;
      Least = Cost;
    }
  }
  return Best;
}

bool Polyhedron::provedEmpty() const {
  if (Empty)
    return true;
  auto Live = liveColumns({}, Inequalities, Width);
  unsigned Size = 1 + Live.size();
  std::vector<int64_t> Rows, Next;
  appendRows(Next, Size, Inequalities, Width, Live, 1);
  for (size_t At = 0; At < Next.size(); At += Size)
    if (!insertRow(Rows, {&Next[At], Size}))
      return true;
  Row Sum(Size);
  while (unsigned Column = cheapestColumn(Rows, Size)) {
    Next.clear();
    for (size_t At = 0; At < Rows.size(); At += Size)
      if (!Rows[At + Column])
        Next.insert(Next.end(), &Rows[At], &Rows[At] + Size);
    for (size_t Low = 0; Low < Rows.size(); Low += Size)
      for (size_t High = 0; Rows[Low + Column] > 0 && High < Rows.size();
           High += Size) {
        if (Rows[High + Column] >= 0)
          continue;
        std::fill(Sum.begin(), Sum.end(), 0);
        if (addMultiple(Sum, &Rows[Low], -Rows[High + Column]) &&
            addMultiple(Sum, &Rows[High], Rows[Low + Column]) &&
            !insertRow(Next, Sum))
          return true;
        if (Next.size() > MaxRows * Size)
          return false;
      }
    Rows.swap(Next);
  }
  return false;
}

isl::set Polyhedron::toSet(const isl::space &Params) const {
  isl_ctx *Ctx = Params.ctx().get();
  isl::space Space = Params.set_from_params().add_dims(isl::dim::set, dims());
  if (Empty || Lost)
    return Empty ? isl::set::empty(Space) : isl::set::universe(Space);
  // The columns are the constant, the hidden variables, and then the values.
  int Count = static_cast<int>(NumParams + dims());
  auto Matrix = [&](ArrayRef<int64_t> Rows, bool Defining) {
    int Height = static_cast<int>(Rows.size() / Width);
    isl_mat *Result =
        isl_mat_add_zero_cols(isl_mat_alloc(Ctx, Height, 0), Width + Count);
    for (int Index = 0; Index < Height; ++Index) {
      for (auto [Column, Term] :
           enumerate(Rows.slice(size_t{Width} * Index, Width)))
        if (Term)
          Result = isl_mat_set_element_val(Result, Index, Column,
                                           isl_val_int_from_si(Ctx, Term));
      if (Defining)
        Result = isl_mat_set_element_si(Result, Index, Width + Index, -1);
    }
    return Result;
  };
  return isl::manage(isl_basic_set_from_constraint_matrices(
      Space.release(), Matrix(Values, true), Matrix(Inequalities, false),
      isl_dim_cst, isl_dim_div, isl_dim_param, isl_dim_set));
}

std::optional<Point> smallPoint(const isl::set &Set) {
  if (!Set.is_empty().is_false())
    return std::nullopt;
  unsigned NumParams = isl_set_dim(Set.get(), isl_dim_param);
  isl::set All = isl::manage(isl_set_move_dims(Set.copy(), isl_dim_set, 0,
                                               isl_dim_param, 0, NumParams));
  // Each coordinate in turn gets the least bound that leaves a point.
  isl_size Count = isl_set_dim(All.get(), isl_dim_set);
  for (int Dim = 0; Dim < Count; ++Dim)
    for (int Most : {0, 1, 2, 3, 4, 6, 8, 16, 64, 1024}) {
      isl::set Near =
          All.lower_bound_si(isl::dim::set, Dim, 0)
              .upper_bound_val(isl::dim::set, Dim, isl::val(Set.ctx(), Most));
      if (Near.is_empty().is_false()) {
        All = Near;
        break;
      }
    }
  isl::point Sample = All.sample_point();
  Point Result;
  for (int Dim = 0; Dim < Count; ++Dim) {
    std::optional<int64_t> Value =
        toInteger(Sample.coordinate_val(isl::dim::set, Dim));
    if (!Value)
      return std::nullopt;
    if (Dim < static_cast<int>(NumParams))
      Result.Params.push_back(*Value);
    else
      Result.Dims.push_back(*Value);
  }
  return Count < 0 ? std::nullopt : std::optional(Result);
}

} // namespace islutils
