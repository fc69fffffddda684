#include <numbers>

#include "tests/modules/fields.hpp"

namespace noisec::test {
namespace {

const std::string hills = "(300 * fbm(simplex(1 / 700), octaves: 3))";
const std::string crests = "(300 * ridged(simplex(1 / 700), octaves: 4))";
const Grid2 wide{.size = {128, 128}, .step = {31.7, 29.3}};

std::string gullies(const std::string& height, const std::string& arguments = "") {
    return "terrain.gullies(" + height + ", " + arguments + ")";
}

/// What the filter adds to a height.
std::string carving(const std::string& height, const std::string& arguments = "") {
    return "(" + gullies(height, arguments) + " - " + height + ")";
}

/// The direction of a slope of 1, as a vec2.
std::string uphill(double degrees) {
    const std::string angle = std::to_string(degrees * std::numbers::pi / 180);
    return "vec2(cos(" + angle + "), sin(" + angle + "))";
}

std::string plane(double degrees) {
    return "dot(p, " + uphill(degrees) + ")";
}

TEST(Gullies, ChunksJoinExactlyOnEveryBackEnd) {
    const Program program = with_modules("output height = " + gullies(crests));
    const Grid2 whole{.size = {48, 20}, .origin = {-70.5, 11.25}, .step = {3, 7}};
    const std::vector<float> expected = filled(interpreted(program), whole);
    for (const auto& [name, generator] : on_every_backend(program)) {
        std::vector<float> joined;
        for (const std::int64_t first_row : {0, 5, 10, 15}) {
            Grid2 chunk = whole;
            chunk.size[1] = 5;
            chunk.start[1] = first_row;
            std::ranges::copy(filled(generator, chunk), std::back_inserter(joined));
        }
        EXPECT_TRUE(same_bits(expected, joined)) << name;
    }
}

/// The most by which a step lies outside the two beside it. A steep slope or a crease gives little.
double largest_jump(std::vector<float> line) {
    std::adjacent_difference(line.begin(), line.end(), line.begin());
    std::vector<float> jumps;
    for (std::size_t i = 2; i + 1 < line.size(); ++i) {
        const auto [low, high] = std::minmax(line[i - 1], line[i + 1]);
        jumps.push_back(line[i] - std::clamp(line[i], low, high));
    }
    return largest(jumps);
}

TEST(Gullies, HaveNoJumpsEvenOverCreases) {
    // On these slopes, a jump in the finest octave alone would be about 0.5 high.
    constexpr double step = 1.0 / 512;
    for (const std::string& land :
         {gullies(hills), gullies(crests), "at(" + gullies(crests) + ", y, x)"}) {
        const Generator generator = engine().load(with_modules(land));
        for (const double from : {-300.0, 1e12}) {
            const Grid2 row{.size = {400'000, 1}, .origin = {from, 17}, .step = {step, step}};
            EXPECT_LT(largest_jump(filled(generator, row)), 0.02) << land << " at " << from;
        }
    }
}

TEST(Gullies, RunDownhillAndAreAsDeepInEveryDirection) {
    const double usual_depth = root_mean_square(values(carving(plane(10)), wide));
    EXPECT_GT(usual_depth, 5);
    for (const double degrees : {0, 27, 45, 90, 135, 200, 270}) {
        const std::string rise = "gradient(" + carving(plane(degrees), "octaves: 1") + ")";
        const auto along = [&](double direction) {
            return root_mean_square(values("dot(" + rise + ", " + uphill(direction) + ")", wide));
        };
        EXPECT_GT(along(degrees + 90), 2 * along(degrees)) << degrees;
        EXPECT_NEAR(root_mean_square(values(carving(plane(degrees)), wide)) / usual_depth, 1, 0.05)
            << degrees;
    }
}

TEST(Gullies, LieAboutTheirSizeApart) {
    const std::vector<float> contour =
        values(carving("y", "size: 40, octaves: 1"), {.size = {20'000, 1}});
    int valleys = 0;
    for (std::size_t i = 1; i < contour.size(); ++i) {
        valleys += static_cast<int>(contour[i - 1] >= 0 && contour[i] < 0);
    }
    EXPECT_NEAR(20'000.0 / valleys, 40, 4);
}

TEST(Gullies, BranchDownTheFlanksOfLargerOnes) {
    // On a slope along y, a branch that drains into its valley shares the sign of this product.
    const std::string first = gullies("y", "octaves: 1");
    const std::string branches = "gradient(" + gullies("y", "octaves: 2") + " - " + first + ")";
    const std::string skew = "(" + branches + ".x * " + branches + ".y)";
    const double agreeing = mean(values(skew + " * gradient(" + first + ").x < 0", wide));
    EXPECT_GT(agreeing, 0.7);
}

TEST(Gullies, LeaveLevelGroundAndTheMeanHeightAlone) {
    EXPECT_EQ(largest(values(carving("12.5"), wide)), 0);
    EXPECT_EQ(largest(values(carving(hills, "depth: 0"), wide)), 0);
    const std::vector<float> carved = values(carving(hills), wide);
    EXPECT_LT(std::abs(mean(carved)), 0.1 * root_mean_square(carved));
}

TEST(Gullies, StayWithinAThirdOfTheRiseOverTheirSize) {
    EXPECT_LT(largest(values(carving(plane(33), "size: 90, octaves: 8"), wide)), 30);
}

TEST(Gullies, DoNotDependOnTheUnitOfHeight) {
    EXPECT_TRUE(same_bits(values(gullies(hills) + " / 1024", wide),
                          values(gullies(hills + " / 1024"), wide)));
    const std::string on_a_planet = "(6.4e6 + f64" + hills + ")";
    EXPECT_LT(largest(values(carving(on_a_planet) + " - " + carving(hills), wide)), 0.01);
}

TEST(Gullies, AreAsDeepFarFromTheOrigin) {
    Grid2 far = wide;
    far.origin = {1e12, -1e12};
    EXPECT_NEAR(root_mean_square(values(carving(plane(60)), far)) /
                    root_mean_square(values(carving(plane(60)), wide)),
                1, 0.05);
}

TEST(Gullies, FollowTheWorldSeedAndTheirOwn) {
    const std::vector<float> usual = values(carving("x"), wide);
    for (const std::vector<float>& other :
         {values(carving("x"), wide, {.seed = 1}), values(carving("x", "seed: 1"), wide)}) {
        const double product = std::inner_product(usual.begin(), usual.end(), other.begin(), 0.0);
        EXPECT_LT(std::abs(product / static_cast<double>(usual.size())),
                  0.08 * std::pow(root_mean_square(usual), 2));
    }
}

TEST(Gullies, DropTheOctavesThatAreTooFine) {
    const auto at_spacing = [](double spacing, const std::string& octaves) {
        return values(gullies(hills, "size: 128, octaves: " + octaves), wide,
                      with_spacing(spacing));
    };
    // The wavelengths are 128, 64, 32, 16 and so on.
    EXPECT_TRUE(same_bits(at_spacing(8, "3"), at_spacing(8, "8")));
    EXPECT_FALSE(same_bits(at_spacing(8, "2"), at_spacing(8, "8")));
    EXPECT_FALSE(same_bits(at_spacing(7, "3"), at_spacing(7, "8")));
    EXPECT_TRUE(same_bits(values(hills, wide, with_spacing(64)), at_spacing(64, "8")));
}

TEST(Gullies, TakeParametersForEveryArgument) {
    const Generator generator = interpreted(
        with_modules("param size = 1 param depth = 0 param octaves: i32 = 1 param salt: i32 = 0\n"
                     "output height = " +
                     gullies(hills, "size, depth, octaves, salt")));
    const FillOptions options{
        .parameters = {{"size", 70}, {"depth", 0.75}, {"octaves", 3}, {"salt", 9}}};
    EXPECT_TRUE(same_bits(values(gullies(hills, "70, 0.75, 3, 9"), wide),
                          filled(generator, wide, options)));
}

TEST(Gullies, HaveASlopeEvenOverLandThatWasShapedByOne) {
    const std::string land =
        gullies("300 * terrain.damped_fbm(simplex(1 / 700), 3, wavelength: 700)");
    const std::string across =
        "(translate(" + land + ", x: -0.01) - translate(" + land + ", x: 0.01)) / 0.02";
    const std::string normal = "terrain.normal(" + land + ")";
    // The rest lie on creases.
    EXPECT_GT(mean(values("abs(" + normal + ".x / " + normal + ".y + " + across + ") < 0.03",
                          {.size = {48, 48}, .step = {31.7, 29.3}})),
              0.97);
}

}  // namespace
}  // namespace noisec::test
