//===- Notation.cpp - Formulas in a plan's text ---------------------------===//

#include "polly-ext/Plan/Notation.h"
#include "llvm/ADT/StringExtras.h"

namespace pollyforward {

NameList generatedCounters(unsigned Depth) {
  return map_to_vector<4>(seq(Depth),
                          [](unsigned Level) { return "c" + utostr(Level); });
}

Notation::Notation(const isl::space &Domain, ArrayRef<std::string> Parameters,
                   ArrayRef<std::string> Counters)
    : Domain(Domain), Parameters(Parameters), Counters(Counters) {}

/// \p Object, whose dimensions of kind \p Kind are the counters, with those as
/// further parameters. isl then prints every constraint after the colon.
template <typename T, typename SetId, typename Move>
static T *overParameters(T *Object, isl_dim_type Kind, isl_ctx *Ctx,
                         ArrayRef<std::string> Parameters,
                         ArrayRef<std::string> Counters, SetId Name,
                         Move MoveDims) {
  for (auto [Type, Words] :
       {std::pair(isl_dim_param, Parameters), std::pair(Kind, Counters)})
    for (auto [Index, Word] : enumerate(Words))
      Object =
          Name(Object, Type, Index, isl_id_alloc(Ctx, Word.c_str(), nullptr));
  return MoveDims(Object, isl_dim_param, Parameters.size(), Kind, 0,
                  Counters.size());
}

isl::set Notation::rename(const isl::set &Set) const {
  return isl::manage(overParameters(Set.align_params(Domain).release(),
                                    isl_dim_set, Domain.ctx().get(), Parameters,
                                    Counters, isl_set_set_dim_id,
                                    isl_set_move_dims))
      .params();
}

std::string Notation::print(const isl::set &Set) const {
  std::string Whole = stringFromIslObj(rename(Set));
  StringRef Text = StringRef(Whole).split(':').second.rsplit('}').first.trim();
  return Text.empty() ? "true" : Text.str();
}

std::string Notation::print(const isl::aff &Function) const {
  isl_aff *Named =
      overParameters(isl_aff_align_params(Function.copy(), Domain.copy()),
                     isl_dim_in, Domain.ctx().get(), Parameters, Counters,
                     isl_aff_set_dim_id, isl_aff_move_dims);
  std::string Whole = stringFromIslObj(isl::manage(Named));
  return StringRef(Whole).rsplit("[(").second.rsplit(")]").first.str();
}

std::string Notation::print(const isl::pw_aff &Function) const {
  SmallVector<std::string> Pieces;
  Function.foreach_piece([&](const isl::set &Where, const isl::aff &Value) {
    Pieces.push_back(print(Value));
    if (isl_pw_aff_n_piece(Function.get()) > 1)
      Pieces.back() += " : " + print(Where);
    return isl::stat::ok();
  });
  return Pieces.empty() ? "0" : join(Pieces, "; ");
}

std::string Notation::print(const Affine &Function) const {
  return print(toAff(Function, Domain));
}

std::string Notation::print(StringRef Array,
                            const std::optional<AffineList> &Subscripts) const {
  if (!Subscripts)
    return Array.str() + "[...]";
  std::string Text = Array.str();
  for (const Affine &Subscript : *Subscripts)
    Text += "[" + print(Subscript) + "]";
  return Text;
}

std::string Notation::variables() const {
  NameList All = Counters;
  append_range(All, Parameters);
  return All.empty() ? "no variable" : join(All, ", ");
}

isl::map Notation::parse(StringRef Tuple, StringRef Condition) const {
  for (StringRef Part : {Tuple, Condition})
    if (Part.find_first_of(StringRef("{}[];#\"\0", 8)) != StringRef::npos)
      return {};
  std::string Text =
      formatv("[{0}] -> {{ [{1}] -> [{2}] : {3} }", join(Parameters, ", "),
              join(Counters, ", "), Tuple, Condition);
  isl_map *Map = isl_map_read_from_str(Domain.ctx().get(), Text.c_str());
  if (isl_map_dim(Map, isl_dim_param) != static_cast<int>(Parameters.size()))
    Map = isl_map_free(Map);
  for (unsigned Index = 0; Index < Parameters.size(); ++Index)
    Map =
        isl_map_set_dim_id(Map, isl_dim_param, Index,
                           Domain.get_dim_id(isl::dim::param, Index).release());
  if (Domain.has_tuple_id(isl::dim::set).is_true())
    Map = isl_map_set_tuple_id(Map, isl_dim_in,
                               Domain.get_tuple_id(isl::dim::set).release());
  return isl::manage(Map);
}

isl::set Notation::parseSet(StringRef Text) const {
  return Text.trim().empty() ? isl::set() : parse("", Text).domain();
}

isl::pw_aff Notation::parseFunction(StringRef Text) const {
  isl::pw_aff All;
  for (StringRef Piece : split(Text, ';')) {
    auto [Value, Condition] = Piece.split(':');
    // { Domain[] -> [Value] }, which lacks the points where it is a fraction.
    isl::map Graph = parse(("0 + " + Value).str(), "true");
    if (Graph.is_null() || isl_map_dim(Graph.get(), isl_dim_out) != 1 ||
        !provedSubset(isl::set::universe(Domain), Graph.domain()))
      return {};
    isl::pw_aff Function = Graph.as_pw_multi_aff().at(0);
    if (Piece.contains(':'))
      Function = Function.intersect_domain(parseSet(Condition));
    if (Function.is_null() ||
        (!All.is_null() &&
         !All.domain().is_disjoint(Function.domain()).is_true()))
      return {};
    All = All.is_null() ? Function : All.union_add(Function);
  }
  return All;
}

} // namespace pollyforward
