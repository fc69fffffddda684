#include "tests/kernels/reference.hpp"

#include <cmath>
#include <functional>
#include <sstream>
#include <string>

#include "tests/kernels/compiled_field.hpp"

namespace noisec::test {
namespace {

using reference::Source;
using reference::Vector;
using Definition = std::function<double(const Source&, const Vector&)>;
using WarpDefinition = Vector (*)(const Source&, const Vector&);

constexpr double frequency = 0.037;
constexpr std::uint32_t salt = 0xfedcba98;
constexpr const char* keyed = "frequency: 0.037, seed: 0xfedcba98";

/// Enough for the rounding of f32, and of positions to 25 bits of a period.
constexpr double rounding = 3e-6;

void expect_matches(const std::string& script, const Definition& definition, double tolerance,
                    std::size_t count, std::initializer_list<std::size_t> in_dims = {2, 3, 4}) {
    Random random(7);
    for (const std::size_t dims : in_dims) {
        const CompiledField field(dims, script);
        for (const double reach : {60.0, 1e6}) {
            const Source source{dims, reach < 100 ? 0 : random.bits(), salt, frequency};
            const std::vector<Point4> points = random_points(random, count, reach);
            const std::vector<float> values = field.at(points, {.seed = source.seed});
            for (std::size_t i = 0; i < count; ++i) {
                ASSERT_NEAR(values[i], definition(source, points[i]), tolerance)
                    << script << " in " << dims << "D at " << ::testing::PrintToString(points[i]);
            }
        }
    }
}

std::string call(const std::string& source) {
    return source + "(" + keyed + ")";
}

Vector times(const Vector& v, double factor) {
    return reference::plus({}, factor, v);
}

TEST(Reference, Simplex) {
    expect_matches(call("simplex"), reference::simplex, rounding, 2000);
}

TEST(Reference, SimplexSmooth) {
    expect_matches(call("simplex_smooth"), reference::simplex_smooth, rounding, 2000, {2, 3});
}

TEST(Reference, Perlin) {
    expect_matches(call("perlin"), reference::perlin, rounding, 500);
}

TEST(Reference, Value) {
    expect_matches(call("value"), reference::value, rounding, 500);
}

TEST(Reference, ValueCubic) {
    expect_matches(call("value_cubic"), reference::value_cubic, rounding, 500, {2, 3});
}

TEST(Reference, White) {
    expect_matches(call("white"), reference::white, 1e-7, 500);
}

TEST(Reference, Tile) {
    for (const auto& [name, kernel] : {std::pair{"simplex", &reference::simplex},
                                       {"perlin", &reference::perlin},
                                       {"value", &reference::value},
                                       {"white", &reference::white}}) {
        const auto tiled = [&](Source source, const Vector& p) {
            source.tile = {250, 0, 170, 330};
            return kernel(source, p);
        };
        expect_matches("tile(" + call(name) + ", x: 250, z: 170, w: 330)", tiled, rounding, 200);
    }
}

TEST(Reference, Reseed) {
    expect_matches(
        "reseed(reseed(" + call("value") + ", 5), 9)",
        [](const Source& source, const Vector& p) {
            return reference::value(source.reseeded(9).reseeded(5), p);
        },
        rounding, 50);
}

struct Octaves {
    std::uint32_t count = 1;
    double lacunarity = 2;
    double gain = 0.5;

    [[nodiscard]] double first_amplitude() const {
        double sum = 0;
        for (std::uint32_t i = 0; i < count; ++i) {
            sum += std::pow(std::abs(gain), i);
        }
        return 1 / sum;
    }

    [[nodiscard]] std::string arguments() const {
        return "octaves: " + std::to_string(count) + ", lacunarity: " + std::to_string(lacunarity) +
               ", gain: " + std::to_string(gain);
    }
};

/// What an octave adds, and how it weights the next.
struct Shaped {
    double c;
    double m;
};

void expect_fractal(const std::string& name, const std::string& extra, Shaped (*shape)(double)) {
    for (const Octaves octaves : {Octaves{1}, Octaves{5}, Octaves{4, 2.7, -0.8}}) {
        for (const double weighted : {0.0, 0.6, 1.0}) {
            const auto definition = [&](const Source& source, const Vector& p) {
                double sum = 0;
                double amplitude = octaves.first_amplitude();
                for (std::uint32_t i = 0; i < octaves.count; ++i) {
                    const auto [c, m] = shape(reference::value(
                        source.reseeded(i), times(p, std::pow(octaves.lacunarity, i))));
                    sum += c * amplitude;
                    amplitude *= octaves.gain * (1 + (m - 1) * weighted);
                }
                return sum;
            };
            std::ostringstream script;
            script << name << "(" << call("value") << ", " << octaves.arguments() << extra
                   << ", weighted_strength: " << weighted << ")";
            expect_matches(script.str(), definition, rounding, 20);
        }
    }
}

TEST(Reference, Fbm) {
    expect_fractal("fbm", "", [](double n) { return Shaped{n, (n + 1) / 2}; });
}

TEST(Reference, Ridged) {
    expect_fractal("ridged", "",
                   [](double n) { return Shaped{1 - 2 * std::abs(n), 1 - std::abs(n)}; });
}

TEST(Reference, PingPong) {
    const auto shape = [](double n) {
        const double m = std::abs(std::remainder((n + 1) * 2.5, 2));
        return Shaped{2 * m - 1, m};
    };
    expect_fractal("ping_pong", ", strength: 2.5", shape);
}

Vector displacement(WarpDefinition kernel, const Source& source, const Vector& p, double amplitude,
                    const Octaves& octaves, bool is_progressive) {
    Vector sum{};
    for (std::uint32_t i = 0; i < octaves.count; ++i) {
        const Vector from = is_progressive ? reference::plus(p, 1, sum) : p;
        const Vector push =
            kernel(source.reseeded(i), times(from, std::pow(octaves.lacunarity, i)));
        for (std::size_t axis = 0; axis < sum.size(); ++axis) {
            sum[axis] +=
                push[axis] * amplitude * octaves.first_amplitude() * std::pow(octaves.gain, i);
        }
    }
    return sum;
}

void expect_warp(const std::string& kind, WarpDefinition kernel) {
    for (const std::size_t axis : {0U, 1U, 2U, 3U}) {
        const std::string script =
            "warp_offset(amplitude: 1, kind: " + kind + ", " + keyed + ")." + axis_letter(axis);
        const auto part = [&](const Source& source, const Vector& p) {
            return kernel(source, p)[axis];
        };
        for (std::size_t dims = std::max<std::size_t>(axis + 1, 2); dims <= 4; ++dims) {
            expect_matches(script, part, rounding, 200, {dims});
        }
    }
    for (const bool is_progressive : {true, false}) {
        const Octaves octaves{3, 1.9, 0.6};
        const auto warped = [&](const Source& source, const Vector& p) {
            const Vector push = displacement(kernel, source, p, 12, octaves, is_progressive);
            return reference::value(source, reference::plus(p, 1, push));
        };
        // Each octave magnifies the rounding of those before it.
        expect_matches("warp(" + call("value") + ", amplitude: 12, kind: " + kind + ", " + keyed +
                           ", " + octaves.arguments() +
                           ", mode: " + (is_progressive ? "progressive" : "independent") + ")",
                       warped, 4 * rounding, 100);
    }
}

TEST(Reference, SimplexWarp) {
    expect_warp("simplex", reference::warp_simplex);
}

TEST(Reference, ReducedSimplexWarp) {
    expect_warp("simplex_reduced", reference::warp_simplex_reduced);
}

TEST(Reference, GridWarp) {
    expect_warp("grid", reference::warp_grid);
}

}  // namespace
}  // namespace noisec::test
