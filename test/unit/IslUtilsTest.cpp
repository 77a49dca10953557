//===- IslUtilsTest.cpp - The set algebra, without IR ---------------------===//

#include "isl-utils/Budget.h"
#include "isl-utils/Relations.h"
#include "gtest/gtest.h"
#include <memory>
#include <random>

using namespace islutils;

namespace {

class IslUtils : public testing::Test {
protected:
  isl::map map(const char *Text) const { return isl::map(Ctx.get(), Text); }
  isl::set set(const char *Text) const { return isl::set(Ctx.get(), Text); }
  bool is(const isl::map &Map, const char *Text) const {
    return Map.is_equal(map(Text)).is_true();
  }
  std::optional<AffineList> functions(const char *Text) const {
    return linearize(map(Text), set("[n] -> { : }").space());
  }

  std::unique_ptr<isl_ctx, void (*)(isl_ctx *)> Ctx{isl_ctx_alloc(),
                                                    isl_ctx_free};
};

TEST_F(IslUtils, LinearizesOneAffinePiece) {
  AffineList Expected{{{2, -1}, {1}, 3}, {{0, 1}, {}, 0}};
  EXPECT_EQ(functions("[n] -> { S[i, j] -> A[2i - j + n + 3, j] }"), Expected);
}

TEST_F(IslUtils, LinearizesNothingElse) {
  EXPECT_FALSE(functions("{ S[i] -> A[floor(i / 2)] }"));
  EXPECT_FALSE(functions("{ S[i] -> A[i] : i > 0; S[i] -> A[7] : i <= 0 }"));
  EXPECT_FALSE(functions("{ S[i] -> A[a] : i <= a <= i + 1 }"));
  EXPECT_FALSE(functions("{ S[i] -> A[4294967296 i] }"));
}

TEST_F(IslUtils, SubstitutionIsComposition) {
  std::seed_seq Seed{1};
  std::mt19937 Random(Seed);
  auto Term = [&] { return static_cast<int64_t>(Random() % 9) - 4; };
  auto Any = [&] { return Affine{{Term(), Term()}, {Term()}, Term()}; };
  isl::space Space = set("[n] -> { [i, j] }").space();
  for (int Round = 0; Round < 200; ++Round) {
    AffineList Inner{Any(), Any()};
    Affine Outer = Any();
    isl::map Composed = toMap(Inner, Space).apply_range(toMap(Outer, Space));
    ASSERT_TRUE(
        Composed.is_equal(toMap(Outer.substitute(Inner), Space)).is_true());
  }
}

TEST_F(IslUtils, OrdersLexicographically) {
  isl::map All = map("{ A[i, j] -> B[k, l, m] }");
  EXPECT_TRUE(is(lexBefore(All, 2, false),
                 "{ A[i, j] -> B[k, l, m] : i < k or (i = k and j < l) }"));
  EXPECT_TRUE(
      is(lexBefore(All, 1, true), "{ A[i, j] -> B[k, l, m] : i <= k }"));
  EXPECT_TRUE(provedEmpty(lexBefore(All, 0, false)));
}

TEST_F(IslUtils, BoundsDistances) {
  isl::map All = map("[n] -> { A[i] -> B[j] }");
  EXPECT_TRUE(
      is(withDistance(All, 0, 1, 3), "{ A[i] -> B[j] : i < j <= i + 3 }"));
  EXPECT_TRUE(is(withDistance(All, {{2}, {1}, 0}, {{1}, {}, 5}, 0, 0),
                 "[n] -> { A[i] -> B[2i + n - 5] }"));
}

TEST_F(IslUtils, FindsWhereAccessesMeet) {
  isl::map Store = map("{ W[i] -> A[i + 3] }");
  EXPECT_TRUE(
      is(meetings(map("{ R[i] -> A[i] }"), Store), "{ R[i] -> W[i - 3] }"));
  EXPECT_TRUE(is(shiftDomain(Store, {2}), "{ W[i] -> A[i + 5] }"));
}

TEST_F(IslUtils, ExtremesAreOverAllParameters) {
  isl::set Range = set("[n] -> { [i] : 2 <= i < n }");
  EXPECT_EQ(minimum(Range, Affine::variable(0)), 2);
  EXPECT_FALSE(maximum(Range, Affine::variable(0)));
}

TEST_F(IslUtils, RunningOutOfBudgetProvesNothing) {
  isl::map Forward = map("{ A[i, j] -> A[k, l] : k > i + j and j > 0 }");
  {
    Budget Outer(Ctx.get(), 1);
    Budget Inner(Ctx.get(), 1000000);
    EXPECT_FALSE(provedEmpty(withDistance(Forward, 0, {}, 0)));
    EXPECT_TRUE(Outer.exceeded());
  }
  Budget Unlimited(Ctx.get(), 0);
  EXPECT_TRUE(provedEmpty(withDistance(Forward, 0, {}, 0)));
  EXPECT_FALSE(Unlimited.exceeded());
}

} // namespace
