#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "tests/kernels/fields.hpp"

namespace noisec::test {
namespace {

/// Chance alone gives about 0.002 over 512² cells.
constexpr double limit = 0.02;

class Independence : public ::testing::TestWithParam<Field> {
protected:
    static std::string field(const std::string& salt = "0") {
        return GetParam().call("frequency: 1, seed: " + salt);
    }

    /// `script` may use the parameter `n`.
    static CompiledField load(const std::string& script) {
        return {GetParam().dims, script, "param n: u32 = 0"};
    }

    static std::vector<float> fill(const CompiledField& compiled, const FillOptions& options = {},
                                   const Grid4& grid = many_cells(GetParam().dims)) {
        return compiled.on(grid, options);
    }

    void expect_unrelated(std::span<const float> a, std::span<const float> b,
                          const std::string& what) {
        const double r = correlation(a, b);
        EXPECT_NEAR(r, 0, limit) << what;
        worst_ = std::max(worst_, std::abs(r));
    }

    void TearDown() override { RecordProperty("worst_correlation", std::to_string(worst_)); }

private:
    double worst_ = 0;
};

TEST_P(Independence, FromItsMirrorImages) {
    const std::vector<std::vector<std::string>> images{
        {"-x, y", "x, -y", "-x, -y", "y, x", "-y, -x", "-y, x"},
        {"-x, y, z", "x, -y, z", "x, y, -z", "-x, -y, z", "-x, y, -z", "x, -y, -z", "-x, -y, -z",
         "y, x, z", "z, y, x", "x, z, y", "y, z, x"},
        {"-x, y, z, w", "x, -y, z, w", "x, y, -z, w", "x, y, z, -w", "-x, y, z, -w", "x, -y, z, -w",
         "x, y, -z, -w", "-x, -y, -z, -w", "w, y, z, x", "x, w, z, y", "x, y, w, z", "y, x, z, w",
         "z, w, x, y", "y, z, w, x"}};
    const std::vector<float> original = fill(load(field()));
    for (const std::string& image : images.at(GetParam().dims - 2)) {
        expect_unrelated(original, fill(load("at(" + field() + ", " + image + ")")), image);
    }
}

TEST_P(Independence, FromOtherSeeds) {
    const CompiledField generator = load(field());
    // Among the flipped bits of 0 are its neighbours 1 and 2.
    std::vector<std::uint64_t> others{3, 0xffffffff, 0x100000001, ~std::uint64_t{0}};
    for (int bit = 0; bit < 64; ++bit) {
        others.push_back(std::uint64_t{1} << bit);
    }
    const std::vector<float> original = fill(generator);
    for (const std::uint64_t seed : others) {
        expect_unrelated(original, fill(generator, {.seed = seed}), std::to_string(seed));
    }
    expect_unrelated(fill(generator, {.seed = 1337}), fill(generator, {.seed = 1338}), "1338");
}

// Reseeding by 1, 2 and so on is also what sets a fractal's octaves apart. Seeds, salts and reseeds
// must not stand in for each other, as they would if they were added up.
TEST_P(Independence, AmongSeedsSaltsAndReseeds) {
    const CompiledField salted = load(field("n"));
    const CompiledField reseeded = load("reseed(" + field() + ", n)");
    std::vector<std::pair<std::string, std::vector<float>>> all{
        {"plain", fill(salted)},
        {"seed 1", fill(salted, {.seed = 1})},
        {"seed 2^32", fill(salted, {.seed = std::uint64_t{1} << 32})},
        {"seed 1, salt 1", fill(salted, {.seed = 1, .parameters = {{"n", 1}}})},
        {"reseed 1, twice", fill(load("reseed(reseed(" + field() + ", 1), 1)"))}};
    for (const double n : {1.0, 2.0, 0x1p31}) {
        all.emplace_back("salt " + std::to_string(n), fill(salted, {.parameters = {{"n", n}}}));
        all.emplace_back("reseed " + std::to_string(n), fill(reseeded, {.parameters = {{"n", n}}}));
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            expect_unrelated(all[i].second, all[j].second, all[i].first + " and " + all[j].first);
        }
    }
}

TEST_P(Independence, AmongItsOctaves) {
    // With a lacunarity of 1, only their seeds keep the octaves apart.
    for (const std::string lacunarity : {"1", "2"}) {
        const CompiledField sum =
            load("(n + 1) * fbm(" + field() +
                 ", octaves: n + 1, gain: 1, lacunarity: " + lacunarity + ")");
        std::vector<std::vector<float>> octaves;
        for (const double n : {0, 1, 2}) {
            std::vector<float> octave = fill(sum, {.parameters = {{"n", n}}});
            for (const std::vector<float>& earlier : octaves) {
                std::ranges::transform(octave, earlier, octave.begin(), std::minus());
            }
            for (const std::vector<float>& earlier : octaves) {
                expect_unrelated(earlier, octave, "lacunarity " + lacunarity);
            }
            octaves.push_back(std::move(octave));
        }
    }
}

// Lags are in periods, so that the lattice lies on itself. A table would repeat at a power of two,
// and a multiplier near the golden ratio comes closest to repeating at Fibonacci numbers.
TEST_P(Independence, FromItselfFurtherOn) {
    const CompiledField generator = load(field());
    const std::vector<float> original = fill(generator);
    std::vector<Point4> lags{{289, 289, 289, 289}, {-64, 64, 0, 0}, {1024, 1024, 1024, 1024}};
    for (std::size_t axis = 0; axis < GetParam().dims; ++axis) {
        for (const double length : {4, 256, 610, 65536}) {
            lags.emplace_back()[axis] = length;
        }
    }
    for (const Point4& lag : lags) {
        Grid4 grid = many_cells(GetParam().dims);
        for (std::size_t axis = 0; axis < lag.size(); ++axis) {
            grid.origin[axis] += lag[axis] * GetParam().cells_per_period;
        }
        expect_unrelated(original, fill(generator, {}, grid), ::testing::PrintToString(lag));
    }
}

INSTANTIATE_TEST_SUITE_P(, Independence, ::testing::ValuesIn(every_field()), field_name);

TEST(KernelIndependence, FromEachOther) {
    for (const std::size_t dims : all_dims) {
        std::vector<std::pair<std::string, std::vector<float>>> earlier;
        for (const Field& field : every_field()) {
            if (field.dims != dims) {
                continue;
            }
            std::vector<float> values =
                CompiledField(dims, field.call("frequency: 1")).on(many_cells(dims));
            for (const auto& [name, other] : earlier) {
                EXPECT_NEAR(correlation(values, other), 0, limit) << field.name << " and " << name;
            }
            earlier.emplace_back(field.name, std::move(values));
        }
    }
}

// A hash that adds its axes repeats along some slanted vector, which no list of lags would guess.
// But that vector joins some cell of the plane z = 0 to some cell of the z axis, and the runs of
// values that start at those two cells would be equal.
TEST(KernelIndependence, NoShortVectorRepeatsTheHash) {
    const Generator generator = interpreted(compile("white(frequency: 1)"));
    constexpr std::int64_t reach = 1280;
    std::vector<std::pair<float, float>> runs;
    const std::vector<float> axis =
        filled(generator, Grid3{.size = {2, 1, reach}, .start = {0, 0, 1}});
    for (std::size_t i = 0; i < axis.size(); i += 2) {
        runs.emplace_back(axis[i], axis[i + 1]);
    }
    std::ranges::sort(runs);
    for (std::int64_t y = -reach; y < reach; y += 64) {
        const std::vector<float> band =
            filled(generator, Grid3{.size = {2 * reach, 64, 1}, .start = {-reach, y, 0}});
        for (std::size_t i = 1; i < band.size(); ++i) {
            ASSERT_FALSE(std::ranges::binary_search(runs, std::pair(band[i - 1], band[i])))
                << "cell " << i << " from row " << y;
        }
    }
}

// The same for w, with each of the planes of x and one other axis.
TEST(KernelIndependence, NoShortVectorAlongWRepeatsTheHash) {
    constexpr std::int64_t reach = 640;
    std::vector<std::pair<float, float>> runs;
    const CompiledField white(4, "white(frequency: 1)");
    const std::vector<float> axis = white.on({.size = {2, 1, 1, reach}, .start = {0, 0, 0, 1}});
    for (std::size_t i = 0; i < axis.size(); i += 2) {
        runs.emplace_back(axis[i], axis[i + 1]);
    }
    std::ranges::sort(runs);
    for (const std::size_t other : {1U, 2U}) {
        Grid4 plane{.size = {2 * reach, 1, 1, 1}, .start = {-reach, 0, 0, 0}};
        plane.size[other] = 2 * reach;
        plane.start[other] = -reach;
        const std::vector<float> values = white.on(plane);
        for (std::size_t i = 1; i < values.size(); ++i) {
            ASSERT_FALSE(std::ranges::binary_search(runs, std::pair(values[i - 1], values[i])))
                << "cell " << i << " of the plane of x and " << axis_letter(other);
        }
    }
}

}  // namespace
}  // namespace noisec::test
