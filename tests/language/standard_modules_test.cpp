#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <random>

#include "tests/language/files.hpp"
#include "tests/support/backends.hpp"

namespace noisec::test {
namespace {

/// A row of the table, by the names of its columns.
using Row = std::map<std::string, std::string>;

std::vector<Row> library_values(const std::string& kernel) {
    const std::vector<std::string> lines =
        split(read_text(source_path("tests/language/data/fastnoiselite.csv")), '\n');
    const std::vector<std::string> columns = split(lines.at(0), ',');
    std::vector<Row> rows;
    for (const std::string& line : lines) {
        if (line.starts_with(kernel + ",")) {
            rows.emplace_back();
            const std::vector<std::string> cells = split(line, ',');
            for (std::size_t i = 0; i < columns.size(); ++i) {
                rows.back()[columns[i]] = cells.at(i);
            }
        }
    }
    return rows;
}

constexpr std::array settings{"seed",       "frequency", "octaves",
                              "lacunarity", "gain",      "weighted_strength"};

class FastNoiseLite : public testing::TestWithParam<std::string> {
protected:
    void expect_match(const Row& row, const Generator& generator, const FillOptions& options) {
        const auto number = [&](const char* column) { return std::stod(row.at(column)); };
        const bool is_3d = !row.at("z").empty();
        const float value = is_3d ? generator.sample(number("x"), number("y"), number("z"), options)
                                  : generator.sample(number("x"), number("y"), options);
        // There the library leaves out some faint vertices.
        const double tolerance = is_3d && GetParam() == "opensimplex2s" ? 1e-2 : 2e-5;
        EXPECT_NEAR(value, number("value"), tolerance) << testing::PrintToString(row);
        double& worst = worst_.at(is_3d ? 1 : 0);
        worst = std::max(worst, std::abs(value - number("value")));
    }

    void TearDown() override { RecordProperty("errors_2d_3d", testing::PrintToString(worst_)); }

private:
    std::array<double, 2> worst_{};
};

TEST_P(FastNoiseLite, MatchesTheLibraryWithConstantSettings) {
    const std::vector<Row> rows = library_values(GetParam());
    ASSERT_EQ(rows.size(), 64U);
    std::map<std::string, Generator> known;
    for (const Row& row : rows) {
        std::string script =
            "import fastnoiselite as fnl\nfnl." + GetParam() + "(fractal: fnl." + row.at("fractal");
        for (const char* const name : settings) {
            script.append(", ").append(name).append(": ").append(row.at(name));
        }
        if (!known.contains(script)) {
            known.emplace(script, interpreted(compile(script + ")")));
        }
        expect_match(row, known.at(script), {});
    }
}

TEST_P(FastNoiseLite, MatchesTheLibraryWithParameters) {
    std::string parameters = "param fractal = 0 param strength = 2";
    std::string arguments = "fractal: fractal, strength: strength";
    for (const char* const name : settings) {
        parameters.append(" param ").append(name).append(" = 1");
        arguments.append(", ").append(name).append(": ").append(name);
    }
    const Generator generator =
        interpreted(compile("import fastnoiselite " + parameters + " output v = fastnoiselite." +
                            GetParam() + "(" + arguments + ")"));
    const std::map<std::string, double> fractals{
        {"none", 0}, {"fbm", 1}, {"ridged", 2}, {"ping_pong", 3}};
    for (const Row& row : library_values(GetParam())) {
        FillOptions options{.parameters = {{"fractal", fractals.at(row.at("fractal"))}}};
        for (const char* const name : settings) {
            options.parameters[name] = std::stod(row.at(name));
        }
        expect_match(row, generator, options);
    }
}

INSTANTIATE_TEST_SUITE_P(Kernels, FastNoiseLite,
                         testing::Values("opensimplex2", "opensimplex2s", "perlin", "value",
                                         "value_cubic"),
                         [](const auto& test) { return test.param; });

std::uint32_t pcg(std::uint32_t v) {
    const std::uint32_t s = 747796405U * v + 2891336453U;
    const std::uint32_t w = 277803737U * (s ^ (s >> (4 + (s >> 28))));
    return w ^ (w >> 22);
}

std::int64_t cell_of(double v) {
    return static_cast<std::int64_t>(std::floor(v));
}

std::uint32_t cell_hash(std::span<const std::int64_t> cell) {
    std::uint32_t hash = 0;
    for (std::size_t axis = cell.size(); axis-- > 0;) {
        hash = pcg(static_cast<std::uint32_t>(cell[axis]) + hash);
    }
    return hash;
}

/// Weighs every corner of the cell, in doubles.
double value_noise(const std::vector<double>& q, std::int64_t period = 0) {
    double sum = 0;
    for (unsigned corner = 0; corner < 1U << q.size(); ++corner) {
        std::vector<std::int64_t> cell;
        double weight = 1;
        for (std::size_t axis = 0; axis < q.size(); ++axis) {
            const bool is_far = (corner >> axis & 1U) != 0;
            const double t = q[axis] - std::floor(q[axis]);
            const double eased = 3 * t * t - 2 * t * t * t;
            weight *= is_far ? eased : 1 - eased;
            cell.push_back(cell_of(q[axis]) + (is_far ? 1 : 0));
        }
        cell[1] = period > 0 ? (cell[1] % period + period) % period : cell[1];
        sum += weight * cell_hash(cell) * 0x1p-32;
    }
    return sum;
}

double turning_octaves(double u, double v) {
    double sum = 0;
    for (int octave = 1; octave <= 5; ++octave) {
        sum += std::ldexp(value_noise({u, v}), -octave);
        std::tie(u, v) = std::pair(1.6 * u - 1.2 * v + 19.37, 1.2 * u + 1.6 * v + 7.61);
    }
    return sum;
}

double looping_octaves(double u, double v, std::int64_t period) {
    double sum = 0;
    for (int octave = 1; octave <= 4; ++octave, period *= 2) {
        sum += std::ldexp(value_noise({u, v}, period), -octave);
        std::tie(u, v) = std::pair(2 * u + 19.37, 2 * v + 7.61);
    }
    return sum;
}

void expect_rift(const std::string& expression, double (*reference)(double, double, double),
                 double tolerance) {
    const Generator generator = interpreted(compile("import rift\n" + expression));
    std::mt19937_64 random(1);  // NOLINT(cert-msc*): the same points in every run
    std::uniform_real_distribution<double> near(-40, 40);
    for (const double center : {0.0, -0x1p31, 0x1p32, 1e12, -1e12}) {
        for (int i = 0; i < 200; ++i) {
            const Point3 p{center + near(random), center + near(random), center + near(random)};
            ASSERT_NEAR(generator.sample(p[0], p[1], p[2]), reference(p[0], p[1], p[2]), tolerance)
                << expression << " at " << testing::PrintToString(p);
        }
    }
}

TEST(Rift, HashesAreExact) {
    // An f32 output holds 16 bits exactly, so each hash is seen in two halves.
    expect_rift(
        "rift.pcg(lattice(x)) >> 16",
        [](double u, double, double) -> double { return cell_hash({{cell_of(u)}}) >> 16; }, 0);
    expect_rift(
        "rift.pcg(floor(x)) & 0xffff",
        [](double u, double, double) -> double { return cell_hash({{cell_of(u)}}) & 0xffff; }, 0);
    expect_rift(
        "rift.hash2(lattice(p)) >> 16",
        [](double u, double v, double) -> double {
            return cell_hash({{cell_of(u), cell_of(v)}}) >> 16;
        },
        0);
    expect_rift(
        "rift.hash3(floor(p)) & 0xffff",
        [](double u, double v, double w) -> double {
            return cell_hash({{cell_of(u), cell_of(v), cell_of(w)}}) & 0xffff;
        },
        0);
}

TEST(Rift, NoiseMatchesAReferenceAtAnyDistance) {
    constexpr double tolerance = 1e-6;
    expect_rift(
        "rift.noise2(p)", [](double u, double v, double) { return value_noise({u, v}); },
        tolerance);
    expect_rift(
        "rift.noise3(p)", [](double u, double v, double w) { return value_noise({u, v, w}); },
        tolerance);
    expect_rift(
        "rift.noise2p(p, 7)", [](double u, double v, double) { return value_noise({u, v}, 7); },
        tolerance);
    expect_rift(
        "rift.fbm2(vec2(x, y))", [](double u, double v, double) { return turning_octaves(u, v); },
        tolerance);
    expect_rift(
        "rift.fbm2p(vec2(x, y), 3)",
        [](double u, double v, double) { return looping_octaves(u, v, 3); }, tolerance);
}

}  // namespace
}  // namespace noisec::test
