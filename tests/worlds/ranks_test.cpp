#include "tests/worlds/everywhere.hpp"

namespace noisec::test {
namespace {

using ::testing::HasSubstr;

class Ranks : public InDims {
protected:
    static Grid3 grid() {
        return {.size = {70, 9, 3}, .origin = {-30.1, 7.3, 2.9}, .step = {0.9, 2.3, 3.1}};
    }
};

TEST_P(Ranks, LieAsFarAwayAsCellularSays) {
    const std::string prelude = R"(
        fn far(rank, measure, points) {
            let d = abs(cell_center(0.125, 3, distance: measure, points: points, rank: rank) - p) / 8
            return if rank % 2 == 0 then length(d) else max(d.x, d.y, d[dims - 1])
        }
        fn f(which, measure, points) = cellular(0.125, 3, distance: measure, points: points, returns: which)
    ;)";
    const Everywhere actual(prelude +
                                "[far(1, chebyshev, poisson), far(2, euclidean, one), "
                                "far(3, chebyshev, one), far(4, euclidean, poisson)][i32(x) & 3]",
                            dims());
    const Reference expected(prelude +
                                 "[f(f1, chebyshev, poisson), f(f2, euclidean, one), "
                                 "f(f3, chebyshev, one), f(f4, euclidean, poisson)][i32(x) & 3]",
                             dims());
    EXPECT_TRUE(actual.gives(expected.on(grid()), grid(), {}, 1e-5));
}

TEST_P(Ranks, HaveTheIdThatIsFoundAtTheirCenter) {
    const Everywhere actual("output o: u32 = cell_id(0.125, rank: 3)", dims());
    const Reference expected("output o: u32 = at(cell_id(0.125), cell_center(0.125, rank: 3))",
                             dims());
    EXPECT_TRUE(actual.gives(expected.on(grid()), grid()));
}

INSTANTIATE_TEST_SUITE_P(, Ranks, both_dims, dims_name);

TEST(RankErrors, NameARankThatIsNoConstantFromOneToFour) {
    for (const std::string rank : {"0", "5", "1.5", "k"}) {
        EXPECT_THAT(refusal_of("param k: i32 = 1; cell_id(rank: " + rank + ")"),
                    HasSubstr("'rank'"));
        EXPECT_THAT(refusal_of("param k: i32 = 1; cell_center(rank: " + rank + ").x"),
                    HasSubstr("'rank'"));
    }
}

}  // namespace
}  // namespace noisec::test
