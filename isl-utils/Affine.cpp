//===- Affine.cpp - Affine functions as plain integers --------------------===//

#include "isl-utils/Affine.h"
#include "isl-utils/Relations.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace islutils {

static void addTo(SmallVectorImpl<int64_t> &Sum, ArrayRef<int64_t> Terms) {
  Sum.resize(std::max(Sum.size(), Terms.size()));
  for (auto [Index, Term] : enumerate(Terms))
    Sum[Index] += Term;
}

static bool sameTerms(ArrayRef<int64_t> Left, ArrayRef<int64_t> Right) {
  for (size_t I = 0, E = std::max(Left.size(), Right.size()); I < E; ++I)
    if ((I < Left.size() ? Left[I] : 0) != (I < Right.size() ? Right[I] : 0))
      return false;
  return true;
}

Affine Affine::constant(int64_t Value) { return {{}, {}, Value}; }

Affine Affine::variable(unsigned Dim) {
  Affine Result;
  Result.Dims.resize(Dim + 1);
  Result.Dims[Dim] = 1;
  return Result;
}

int Affine::lastDim() const {
  int Dim = static_cast<int>(Dims.size()) - 1;
  while (Dim >= 0 && Dims[Dim] == 0)
    --Dim;
  return Dim;
}

bool Affine::isConstant() const { return parallelTo({}); }

Affine Affine::operator+(const Affine &Other) const {
  Affine Sum = *this;
  addTo(Sum.Dims, Other.Dims);
  addTo(Sum.Params, Other.Params);
  Sum.Constant += Other.Constant;
  return Sum;
}

Affine Affine::operator*(int64_t Factor) const {
  Affine Product = *this;
  for (int64_t &Term : concat<int64_t>(Product.Dims, Product.Params))
    Term *= Factor;
  Product.Constant *= Factor;
  return Product;
}

bool Affine::parallelTo(const Affine &Other) const {
  return sameTerms(Dims, Other.Dims) && sameTerms(Params, Other.Params);
}

bool Affine::operator==(const Affine &Other) const {
  return Constant == Other.Constant && parallelTo(Other);
}

Affine Affine::substitute(ArrayRef<Affine> Values) const {
  Affine Result{{}, Params, Constant};
  for (auto [Dim, Factor] : enumerate(Dims))
    if (Factor)
      Result = Result + Values[Dim] * Factor;
  return Result;
}

AffineList variables(unsigned Count) {
  AffineList Result;
  for (unsigned Dim = 0; Dim < Count; ++Dim)
    Result.push_back(Affine::variable(Dim));
  return Result;
}

/// Small enough that composing two functions cannot overflow.
static std::optional<int64_t> smallInteger(const isl::val &Value) {
  std::optional<int64_t> Number = toInteger(Value);
  return Number && std::abs(*Number) < (1 << 30) ? Number : std::nullopt;
}

static std::optional<Affine> fromAff(const isl::aff &Aff) {
  if (!Aff.involves_locals().is_false())
    return std::nullopt;
  bool Small = true;
  auto Read = [&](isl_val *Value) {
    std::optional<int64_t> Number = smallInteger(isl::manage(Value));
    Small &= Number.has_value();
    return Number.value_or(0);
  };
  Affine Result;
  for (int I = 0, E = isl_aff_dim(Aff.get(), isl_dim_in); I < E; ++I)
    Result.Dims.push_back(
        Read(isl_aff_get_coefficient_val(Aff.get(), isl_dim_in, I)));
  for (int I = 0, E = isl_aff_dim(Aff.get(), isl_dim_param); I < E; ++I)
    Result.Params.push_back(
        Read(isl_aff_get_coefficient_val(Aff.get(), isl_dim_param, I)));
  Result.Constant = Read(isl_aff_get_constant_val(Aff.get()));
  return Small ? std::optional(Result) : std::nullopt;
}

std::optional<AffineList> linearize(const isl::map &Map,
                                    const isl::space &Params) {
  if (isl_map_n_basic_map(Map.get()) != 1 ||
      isl_map_plain_is_single_valued(Map.get()) != isl_bool_true)
    return std::nullopt;
  isl::pw_multi_aff Function = Map.align_params(Params).as_pw_multi_aff();
  if (isl_pw_multi_aff_n_piece(Function.get()) != 1)
    return std::nullopt;
  isl::multi_aff Piece;
  Function.foreach_piece([&](const isl::set &, const isl::multi_aff &Found) {
    Piece = Found;
    return isl::stat::ok();
  });
  AffineList Result;
  for (int I = 0, E = isl_map_dim(Map.get(), isl_dim_out); I < E; ++I) {
    std::optional<Affine> Row = fromAff(Piece.at(I));
    if (!Row)
      return std::nullopt;
    Result.push_back(*Row);
  }
  return Result;
}

static std::optional<Affine> fromId(const isl::id &Id,
                                    ArrayRef<isl::id> Iterators,
                                    const isl::space &Params) {
  for (auto [Dim, Iterator] : enumerate(Iterators))
    if (Iterator.get() == Id.get())
      return Affine::variable(Dim);
  int Position =
      isl_space_find_dim_by_id(Params.get(), isl_dim_param, Id.get());
  if (Position < 0)
    return std::nullopt;
  Affine Result;
  Result.Params.resize(Position + 1);
  Result.Params[Position] = 1;
  return Result;
}

std::optional<Affine> linearize(const isl::ast_expr &Expr,
                                ArrayRef<isl::id> Iterators,
                                const isl::space &Params) {
  isl_ast_expr_type Kind = isl_ast_expr_get_type(Expr.get());
  if (Kind == isl_ast_expr_id)
    return fromId(Expr.get_id(), Iterators, Params);
  if (Kind == isl_ast_expr_int) {
    std::optional<int64_t> Number = smallInteger(Expr.get_val());
    return Number ? std::optional(Affine::constant(*Number)) : std::nullopt;
  }
  isl_ast_expr_op_type Op = isl_ast_expr_op_get_type(Expr.get());
  std::optional<Affine> Left = linearize(Expr.get_op_arg(0), Iterators, Params);
  if (Left && Op == isl_ast_expr_op_minus)
    return *Left * -1;
  if (!Left || (Op != isl_ast_expr_op_add && Op != isl_ast_expr_op_sub &&
                Op != isl_ast_expr_op_mul))
    return std::nullopt;
  std::optional<Affine> Right =
      linearize(Expr.get_op_arg(1), Iterators, Params);
  if (!Right)
    return std::nullopt;
  if (Op == isl_ast_expr_op_add)
    return *Left + *Right;
  if (Op == isl_ast_expr_op_sub)
    return *Left - *Right;
  if (Left->isConstant())
    return *Right * Left->Constant;
  return Right->isConstant() ? std::optional(*Left * Right->Constant)
                             : std::nullopt;
}

isl::aff toAff(const Affine &Function, const isl::space &Domain) {
  isl_ctx *Ctx = isl_space_get_ctx(Domain.get());
  isl_aff *Aff = isl_aff_zero_on_domain_space(Domain.copy());
  auto Set = [&](isl_dim_type Type, ArrayRef<int64_t> Terms) {
    for (auto [Index, Term] : enumerate(Terms))
      if (Term)
        Aff = isl_aff_set_coefficient_val(Aff, Type, static_cast<int>(Index),
                                          isl_val_int_from_si(Ctx, Term));
  };
  Set(isl_dim_in, Function.Dims);
  Set(isl_dim_param, Function.Params);
  return isl::manage(isl_aff_set_constant_val(
      Aff, isl_val_int_from_si(Ctx, Function.Constant)));
}

isl::map toMap(ArrayRef<Affine> Functions, const isl::space &Domain) {
  isl::multi_aff Result = isl::manage(isl_multi_aff_zero(isl_space_add_dims(
      isl_space_from_domain(Domain.copy()), isl_dim_out, Functions.size())));
  for (auto [Index, Function] : enumerate(Functions))
    Result = Result.set_at(static_cast<int>(Index), toAff(Function, Domain));
  return isl::map::from_multi_aff(Result);
}

} // namespace islutils
