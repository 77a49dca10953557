//===- Bounds.cpp - What holds over all runs of a block -------------------===//

#include "polly-ext/Lift/Bounds.h"

namespace pollyforward {

using Role = CleanNest::Role;

Bounds::Bounds(IRBuilderBase &Builder, Model &M, Sets &Isl, Reading &R,
               CleanNest &Nest, ScalarEvolution &SourceSE)
    : Compute(Builder, R.Symbols,
              [&Nest](unsigned Index) {
                return Nest.standIn(atom(Index), Role::Number);
              }),
      Builder(Builder), Isl(Isl), R(R), SourceSE(SourceSE),
      Context(M.Check.intersect(M.S.getContext())) {}

Number Bounds::evaluate(const isl::ast_expr &Expr) {
  Failed |= Expr.is_null();
  if (Failed)
    return Compute.constant(0);
  return Compute.evaluate(Expr, [&](const isl::id &Id) {
    auto Meaning = Isl.meaningOf(Id);
    Failed |= !Meaning;
    if (!Meaning)
      return Compute.constant(0);
    Number Result = Compute.evaluate(Meaning->first);
    if (Meaning->second)
      Result.Bits = std::min(Result.Bits, ParameterBits);
    return Result;
  });
}

Value *Bounds::hasPoints(const isl::set &Domain) {
  for (auto &[Set, Answer] : Inhabited)
    if (Set.get() == Domain.get())
      return Answer;
  // { : }
  isl::set Runs = Domain.params().intersect(Context).coalesce();
  Value *Answer = nullptr;
  if (provedEmpty(Runs) || provedSubset(Context, Runs))
    Answer = Builder.getInt1(!provedEmpty(Runs));
  else
    Answer = evaluate(isl::ast_build::from_context(
                          Context.align_params(Runs.space()))
                          .expr_from(Runs))
                 .V;
  if (!Answer->getType()->isIntegerTy(1))
    Answer = Builder.CreateIsNotNull(Answer);
  return Inhabited.emplace_back(Domain, Answer).second;
}

Interval Bounds::extremes(const Polynomial &Affine, BasicBlock *BB,
                          Instruction *Copy) {
  isl::set Domain = Isl.domain(BB, Copy);
  auto [Entry, New] = Known.try_emplace({Domain.get(), Affine, Exactly});
  if (!New)
    return Entry->second;
  // { [Value] }
  isl::set Values = Isl.function(Affine, BB)
                        .as_map()
                        .intersect_domain(Domain.intersect_params(Context))
                        .range()
                        .coalesce();
  if (!Exactly)
    Values = Values.remove_divs().coalesce();
  if (provedEmpty(Values))
    return Entry->second = {Compute.constant(0), Compute.constant(0)};
  auto Express = [&](const isl::pw_aff &Extreme) {
    isl::pw_aff Simple = Extreme.coalesce();
    return evaluate(isl::ast_build::from_context(Simple.domain().coalesce())
                        .expr_from(Simple));
  };
  return Entry->second = {Express(Values.dim_min(0)),
                          Express(Values.dim_max(0))};
}

Interval Bounds::product(const Interval &A, const Interval &B) {
  // Most factors are a single value, often a constant.
  if (auto *Fixed = dyn_cast<ConstantInt>(B.Least.V);
      Fixed && B.Least.V == B.Most.V) {
    Interval Scaled{Compute.multiply(A.Least, B.Least),
                    Compute.multiply(A.Most, B.Least)};
    return Fixed->isNegative() ? Interval{Scaled.Most, Scaled.Least} : Scaled;
  }
  std::optional<Interval> Result;
  for (Number Left : {A.Least, A.Most})
    for (Number Right : ArrayRef({B.Least, B.Most})
                            .take_front(B.Least.V == B.Most.V ? 1 : 2)
                            .vec()) {
      Number Corner = Compute.multiply(Left, Right);
      Result = Result ? Interval{Compute.least(Result->Least, Corner),
                                 Compute.greatest(Result->Most, Corner)}
                      : Interval{Corner, Corner};
    }
  return *Result;
}

Interval Bounds::overSymbol(unsigned Index, BasicBlock *BB, Instruction *Copy) {
  const Symbol &S = R.Symbols[Index];
  if (R.Symbols.isAffine(atom(Index)))
    return extremes(atom(Index), BB, Copy);
  if (S.Kind == Symbol::Data && !S.isPointer()) {
    ConstantRange Range = rangeOfData(S, SourceSE);
    return {Compute.constant(Range.getSignedMin().getSExtValue()),
            Compute.constant(Range.getSignedMax().getSExtValue())};
  }
  Failed |= S.Kind != Symbol::Quotient && S.Kind != Symbol::Choice;
  Interval A = over(Failed ? Polynomial() : S.A, BB, Copy),
           B = over(S.B, BB, Copy);
  if (S.Kind == Symbol::Quotient)
    return {Compute.divide(A.Least, B.Least), Compute.divide(A.Most, B.Least)};
  return {Compute.least(A.Least, B.Least), Compute.greatest(A.Most, B.Most)};
}

Interval Bounds::over(const Polynomial &P, BasicBlock *BB, Instruction *Copy) {
  Failed |= !R.isAvailable(P);
  if (Failed)
    return {Compute.constant(0), Compute.constant(0)};
  // Symbols with one factor are bounded together, which is tighter.
  std::map<Polynomial, Polynomial> ByFactor;
  SmallVector<Interval> Parts;
  Polynomial Rest = P;
  for (unsigned Index : R.Symbols.varyingIn(P)) {
    Polynomial Factor = Rest.divideBy(atom(Index));
    if (Factor.Terms.empty())
      continue;
    if (R.Symbols.isAffine(atom(Index)) && !R.Symbols.varies(Factor)) {
      int64_t Content = contentOf(Factor);
      ByFactor[*divideExactly(Factor, Polynomial(Content))] +=
          atom(Index) * Content;
    } else {
      Interval Own = overSymbol(Index, BB, Copy);
      Parts.push_back(product(Own, over(Factor, BB, Copy)));
    }
  }
  for (auto &[Factor, Affine] : ByFactor) {
    int64_t Content = contentOf(Affine);
    Interval Own =
        extremes(*divideExactly(Affine, Polynomial(Content)), BB, Copy);
    Parts.push_back(product(Own, over(Factor * Content, BB, Copy)));
  }
  Number Fixed = Compute.evaluate(Rest);
  Interval Sum{Fixed, Fixed};
  for (const Interval &Part : Parts)
    Sum = {Compute.add(Sum.Least, Part.Least),
           Compute.add(Sum.Most, Part.Most)};
  return Sum;
}

Value *Bounds::always(const Test &T, BasicBlock *BB) {
  Failed |= !R.isAvailable(T);
  if (Failed)
    return Builder.getFalse();
  if (T.Kind != Test::NonNegative && R.Symbols.isAffine(T))
    return Builder.CreateNot(
        hasPoints(Isl.domain(BB).intersect(Isl.where(!T, BB)).remove_divs()));
  if (T.Kind == Test::NonNegative) {
    Value *Holds = Compute.atMost(Compute.constant(0), over(T.P, BB).Least);
    return Builder.CreateOr(Holds,
                            Builder.CreateNot(hasPoints(Isl.domain(BB))));
  }
  // It is enough that one of the alternatives always holds.
  return combineParts(Builder, T,
                      [&](const Test &Part) { return always(Part, BB); });
}

} // namespace pollyforward
