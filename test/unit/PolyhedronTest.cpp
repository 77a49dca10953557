//===- PolyhedronTest.cpp - The verifier's arithmetic, against isl --------===//

#include "isl-utils/Polyhedron.h"
#include "isl-utils/Expressions.h"
#include "isl-utils/Relations.h"
#include "gtest/gtest.h"
#include <memory>
#include <random>

using namespace islutils;

namespace {

class Polyhedra : public testing::Test {
protected:
  isl::set set(const char *Text) const { return isl::set(Ctx.get(), Text); }
  Polyhedron one(const char *Text) const {
    auto Pieces = Polyhedron::piecesOf(set(Text), Params);
    EXPECT_EQ(Pieces->size(), 1U);
    return Pieces->front();
  }
  bool is(const Polyhedron &Points, const char *Text) const {
    return Points.toSet(Params).is_equal(set(Text)).is_true();
  }

  std::unique_ptr<isl_ctx, void (*)(isl_ctx *)> Ctx{isl_ctx_alloc(),
                                                    isl_ctx_free};
  isl::space Params = set("[n] -> { : }").space();
};

TEST_F(Polyhedra, KeepsDivisionsAndStrides) {
  for (const char *Text : {"[n] -> { [i, t] : 0 <= i < n and t = floor(i/4) }",
                           "[n] -> { [i] : i mod 3 = 1 and 2n = 3i + 1 }"})
    EXPECT_TRUE(is(one(Text), Text)) << Text;
}

TEST_F(Polyhedra, ProductSharesTheParameters) {
  Polyhedron Both =
      one("[n] -> { [i] : i = 2n }") * one("[n] -> { [j] : 0 <= j < n }");
  EXPECT_TRUE(is(Both, "[n] -> { [i, j] : i = 2n and 0 <= j < n }"));
  EXPECT_TRUE(Both.equate(0, 1).provedEmpty());
}

TEST_F(Polyhedra, AgreesWithIslOnRandomSets) {
  std::mt19937 Dice(1); // NOLINT(bugprone-random-generator-seed)
  auto Roll = [&](int Most) {
    return static_cast<int64_t>(Dice() % ((2 * Most) + 1)) - Most;
  };
  unsigned Empty = 0, Seen = 0;
  for (int Round = 0; Round < 1500; ++Round) {
    Polyhedron Ours(1, 3);
    isl::set Theirs = set("[n] -> { [x, y, z] }");
    for (int Rows = 3 + (Round % 6); Rows--;) {
      Affine Row{{Roll(3), Roll(2), Roll(1)}, {Roll(1)}, Roll(6)};
      Theirs = whereNonNegative(Theirs, Row);
      if (Dice() % 5) {
        Ours.requireNonNegative(Row);
      } else {
        Ours.requireZero(Row);
        Theirs = whereNonNegative(Theirs, Row * -1);
      }
    }
    ASSERT_TRUE(Ours.toSet(Params).is_equal(Theirs).is_true()) << Round;
    ASSERT_TRUE(!Ours.provedEmpty() || provedEmpty(Theirs)) << Round;
    Empty += provedEmpty(Theirs);
    Seen += Ours.provedEmpty();
  }
  EXPECT_GT(Empty, 200U);
  EXPECT_GT(Seen, Empty * 9 / 10);
}

TEST_F(Polyhedra, OverflowOnlyAddsPoints) {
  constexpr int64_t Huge = int64_t{1} << 40;
  Polyhedron Points(1, 3);
  Points.requireZero({{1, -Huge}, {}, 0}).requireZero({{0, 1, -Huge}, {}, 0});
  Points.requireNonNegative({{1}, {}, -1});
  EXPECT_FALSE(Points.provedEmpty());
  EXPECT_FALSE(Points.isExact());
}

TEST_F(Polyhedra, ExamplesAreSmall) {
  std::optional<Point> Example =
      smallPoint(set("[n] -> { [i, j] : 0 < i < j < n <= 1000000 }"));
  EXPECT_EQ(Example->Params[0], 3);
  EXPECT_EQ(Example->evaluate({{10, 1}, {}, 0}), 12);
  EXPECT_FALSE(smallPoint(set("[n] -> { [i] : n < i < n }")));
}

TEST_F(Polyhedra, ExpressionsAndFunctionsAreInverse) {
  isl::id Counter = isl::id::alloc(Ctx.get(), "c0", nullptr);
  for (const char *Text :
       {"[n] -> { [c] -> [(3c - n)] }", "[n] -> { [c] -> [(max(c, n, 2))] }",
        "[n] -> { [c] -> [(floor((c + n)/4) - (c mod 3))] }"}) {
    isl::pw_aff Function(Ctx.get(), Text);
    isl::ast_expr Expr = toExpression(Function, Counter);
    EXPECT_TRUE(mentions(Expr, Counter));
    EXPECT_TRUE(toFunction(Expr, Counter, Params).is_equal(Function).is_true())
        << Text;
  }
}

TEST_F(Polyhedra, ExactDivisionsBecomeFloors) {
  isl::ast_expr Exact = toExpression(
      isl::pw_aff(Ctx.get(),
                  "[n] -> { [] -> [((n + 2)/3 + 1)] : n mod 3 = 1 }"),
      {});
  EXPECT_EQ(Exact.to_C_str(), "(n + 5) / 3");
  EXPECT_EQ(withFloors(Exact).to_C_str(), "floord(n + 5, 3)");
}

TEST_F(Polyhedra, QuotientsBehindASignTestBecomeFloors) {
  isl::set Where(Ctx.get(), "[n, m] -> { : n >= 1 and 3 * floor(n/2) >= m }");
  isl::ast_expr Test =
      isl::ast_build::from_context(isl::set::universe(Where.get_space()))
          .expr_from(Where);
  EXPECT_EQ(Test.to_C_str(), "n >= 1 && 3 * (n / 2) >= m");
  EXPECT_EQ(withFloors(Test).to_C_str(), "n >= 1 && 3 * floord(n, 2) >= m");
}

} // namespace
