#include <algorithm>
#include <cmath>
#include <limits>

#include "tests/support/filter_weights.hpp"
#include "tests/worlds/everywhere.hpp"

namespace noisec::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr double fallback = 0.25;
constexpr double least = 0.125;
constexpr double most = 0.875;

std::string declaration(std::size_t dims) {
    return std::string("param m: ") + (dims == 2 ? "image" : "volume") +
           " = 0.25 in [0.125, 0.875];";
}

/// `pixels`, one tap at a time and in f64.
struct Lookup {
    Pixels data;
    std::string filter = "linear";
    std::string edge = "clamp";

    /// Nothing, where the default stands.
    [[nodiscard]] std::optional<std::int64_t> index(std::int64_t i, std::int64_t size) const {
        const auto modulo = [&](std::int64_t period) { return (i % period + period) % period; };
        if (edge == "repeat") {
            return modulo(size);
        }
        if (edge == "mirror") {
            return std::min(modulo(2 * size), 2 * size - 1 - modulo(2 * size));
        }
        const std::int64_t nearest = std::clamp<std::int64_t>(i, 0, size - 1);
        return edge == "clamp" || nearest == i ? std::optional(nearest) : std::nullopt;
    }

    [[nodiscard]] double value(std::int64_t at) const {
        const double stored = data.type == ValueType::u8
                                  ? static_cast<const std::uint8_t*>(data.values)[at] / 255.0
                              : data.type == ValueType::u16
                                  ? static_cast<const std::uint16_t*>(data.values)[at] / 65535.0
                                  : static_cast<const float*>(data.values)[at];
        return std::isnan(stored) ? fallback : std::clamp(stored, least, most);
    }

    [[nodiscard]] double blend(const Point3& point, std::size_t axis, std::int64_t at) const {
        if (axis == static_cast<std::size_t>(data.dims)) {
            return value(at);
        }
        const Pixels::Indices strides =
            data.strides.value_or(Pixels::Indices{1, data.size[0], data.size[0] * data.size[1]});
        const double below = std::floor(point[axis]);
        std::int64_t tap = static_cast<std::int64_t>(below) - data.origin[axis] - 1;
        double sum = 0;
        for (const double weight : filter_weights(filter, point[axis] - below)) {
            if (const auto i = index(tap++, data.size[axis]); weight != 0) {
                sum += weight * (i ? blend(point, axis + 1, at + *i * strides[axis]) : fallback);
            }
        }
        return sum;
    }

    [[nodiscard]] Values at(const std::vector<Point3>& points) const {
        Values values(points.size());
        std::ranges::transform(points, values.begin(), [&](const Point3& point) {
            return std::clamp(blend(point, 0, data.offset), least, most);
        });
        return values;
    }
};

/// The same memory as each type, and in several arrangements.
class Memory {
public:
    Memory() {
        Random random(4);
        for (std::size_t i = 0; i < floats_.size(); ++i) {
            floats_[i] = static_cast<float>(random.between(0, 1));
            bytes_[i] = static_cast<std::uint8_t>(random.bits());
            shorts_[i] = static_cast<std::uint16_t>(random.bits());
        }
        floats_[3] = floats_[16] = std::numeric_limits<float>::quiet_NaN();
        floats_[9] = std::numeric_limits<float>::infinity();
        floats_[22] = -1e30F;
    }

    [[nodiscard]] std::vector<Pixels> views(std::size_t dims) const {
        std::vector all{
            Pixels::volume(floats_, {7, 5, 4}), Pixels::volume(bytes_, {9, 6, 3}, {-4, 2, -1}),
            Pixels::volume(shorts_, {5, 4, 3}, {3, -2, 1}), Pixels::volume(floats_, {6, 5, 2}),
            Pixels::volume(bytes_, {1, 1, 1}, {2, 2, 0})};
        // One channel of three with its rows upside down, and then the axes swapped.
        all[2].strides = {3, -16, 70};
        all[2].offset = 49;
        all[3].strides = {11, 2, 1};
        for (Pixels& view : all) {
            view.dims = static_cast<int>(dims);
        }
        return all;
    }

private:
    std::vector<float> floats_ = std::vector<float>(210);
    std::vector<std::uint8_t> bytes_ = std::vector<std::uint8_t>(210);
    std::vector<std::uint16_t> shorts_ = std::vector<std::uint16_t>(210);
};

class PixelsOf : public InDims {
protected:
    static void expect_lookups(const std::string& filter) {
        const Memory memory;
        const std::vector<std::string> edges{"clamp", "repeat", "mirror", "default"};
        std::string script = declaration(dims()) + "param edge: i32 = 0; [";
        for (const std::string& edge : edges) {
            script.append("pixels(m, filter: ").append(filter).append(", edge: ").append(edge) +=
                "),";
        }
        const Everywhere actual(script + "][edge]", dims());
        for (std::size_t edge = 0; edge < edges.size(); ++edge) {
            for (int index = 0; const Pixels& view : memory.views(dims())) {
                const FillOptions options{.parameters = {{"edge", edge}}, .data = {{"m", view}}};
                for (const Grid3& grid : grids()) {
                    const Values expected =
                        Lookup{view, filter, edges[edge]}.at(positions_in(dims(), grid));
                    EXPECT_TRUE(actual.gives(expected, grid, options, 1e-6))
                        << edges[edge] << ", view " << index << ", step " << grid.step[0];
                }
                ++index;
            }
        }
    }

    static std::vector<Grid3> grids() {
        return {{.size = {19, 8, 2}, .start = {-8, -1, 0}},
                {.size = {67, 3, 2}, .origin = {-9.1, 0.6, -0.7}, .step = {0.3, 1.7, 2.1}},
                {.size = {6, 5, 2}, .origin = {1e10 + 0.5, 20.2, 3.5}, .step = {-3.3, -9.1, -7}}};
    }
};

TEST_P(PixelsOf, EachTypeEdgeAndArrangementAreBlendedLinearly) {
    expect_lookups("linear");
}

TEST_P(PixelsOf, EachTypeEdgeAndArrangementAreBlendedByCatmullRom) {
    expect_lookups("cubic");
}

TEST_P(PixelsOf, EachTypeEdgeAndArrangementAreReadAsSteps) {
    expect_lookups("constant");
}

TEST_P(PixelsOf, NoDataAreTheDefaultOrTheHostsNumber) {
    const Everywhere actual(declaration(dims()) + "pixels(m, filter: cubic)", dims());
    const Grid3 grid = grids()[1];
    const std::size_t count = positions_in(dims(), grid).size();
    EXPECT_TRUE(actual.gives(Values(count, fallback), grid));
    EXPECT_TRUE(actual.gives(Values(count, 0.5), grid, {.parameters = {{"m", 0.5}}}));
}

TEST_P(PixelsOf, AWindowAreThoseOfTheWholeToTheBit) {
    const std::string script = declaration(dims()) + "pixels(m, filter: cubic)";
    std::vector<float> values(std::size_t{20} * 20 * 20);
    std::ranges::generate(values, [random = Random(1)]() mutable {
        return static_cast<float>(random.between(0, 1));
    });
    Pixels whole = Pixels::volume(values, {20, 20, 20}, {-10, -10, -10});
    whole.dims = static_cast<int>(dims());
    Pixels window = whole;
    window.size = {9, 8, 7};
    window.origin = {-5, -2, -10};
    window.strides = {1, 20, 400};
    window.offset = 5 + 8 * 20;
    const Grid3 grid{.size = {20, 16, 9}, .origin = {-4, -1, -9}, .step = {0.3, 0.3, 0.4}};
    EXPECT_TRUE(Everywhere(script, dims())
                    .gives(Reference(script, dims()).on(grid, {.data = {{"m", whole}}}), grid,
                           {.data = {{"m", window}}}));
}

INSTANTIATE_TEST_SUITE_P(, PixelsOf, both_dims, dims_name);

TEST(PixelsOfAnImage, AreTheDataItselfAtWholePositions) {
    const std::vector<float> values{1.5F, -2e30F, 3e-30F, 0.1F, 7, 8};
    for (const std::string filter : {"linear", "cubic", "constant"}) {
        EXPECT_TRUE(Everywhere("param m: image = 0; pixels(m, filter: " + filter + ")", 2)
                        .gives({values.begin(), values.end()}, {.size = {3, 2, 1}},
                               {.data = {{"m", Pixels::image(values, {3, 2})}}}))
            << filter;
    }
}

TEST(PixelsOfAnImage, AreReadAsUnderFlatIn3d) {
    const Memory memory;
    const Pixels view = memory.views(2)[1];
    const Grid3 grid{.size = {17, 3, 12}, .origin = {-5, 0, 1}, .step = {0.7, 1, 0.7}};
    std::vector<Point3> points = positions_in(3, grid);
    for (Point3& point : points) {
        point[1] = point[2];
    }
    EXPECT_TRUE(Everywhere(declaration(2) + "pixels(m)", 3)
                    .gives(Lookup{view}.at(points), grid, {.data = {{"m", view}}}, 1e-6));
}

TEST(PixelsOfAnImage, FollowAWarpAndStayInRangeAtPositionsThatAreNotFinite) {
    const Memory memory;
    const FillOptions options{.data = {{"m", memory.views(2)[0]}}};
    const Grid3 grid{.size = {30, 20, 1}, .origin = {-2, -2, 0}, .step = {0.4, 0.4, 1}};
    const Values moved =
        Reference("output o: f64 = warp(p, frequency: 0.3, amplitude: 2)", 2).on(grid);
    std::vector<Point3> points(moved.size() / 2);
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = {moved[2 * i], moved[2 * i + 1], 0};
    }
    EXPECT_TRUE(Everywhere(declaration(2) + "warp(pixels(m), frequency: 0.3, amplitude: 2)", 2)
                    .gives(Lookup{options.data.at("m")}.at(points), grid, options, 1e-6));

    const std::string wild =
        declaration(2) + "at(pixels(m, edge: mirror), sqrt(x) / floor(y), 1e300 * y)";
    const Values values = Reference(wild, 2).on(grid, options);
    EXPECT_TRUE(Everywhere(wild, 2).gives(values, grid, options));
    EXPECT_THAT(values, ::testing::Each(AllOf(::testing::Ge(least), ::testing::Le(most))));
}

TEST(PixelErrors, NameWhatIsWrongWithTheData) {
    const std::vector<float> values(12);
    const auto refusal = [&](const std::function<void(Pixels&)>& spoil) {
        Pixels pixels = Pixels::image(values, {4, 3});
        spoil(pixels);
        const std::string text =
            refusal_of_fill(declaration(2) + "pixels(m)", 2, {.data = {{"m", pixels}}});
        EXPECT_THAT(text, HasSubstr("'m'"));
        return text;
    };
    constexpr std::int64_t vast = std::numeric_limits<std::int64_t>::max();
    EXPECT_THAT(refusal([](Pixels& m) { m.length = 11; }), HasSubstr("11"));
    EXPECT_THAT(refusal([](Pixels& m) { m.offset = 1; }), HasSubstr("12"));
    EXPECT_THAT(refusal([](Pixels& m) { m.strides = {1, 5, 0}; }), HasSubstr("12"));
    EXPECT_THAT(refusal([](Pixels& m) { m.type = ValueType::f64; }), HasSubstr("f64"));
    EXPECT_THAT(refusal([](Pixels& m) { m.type = ValueType::i32; }), HasSubstr("i32"));
    EXPECT_THAT(refusal([](Pixels& m) { m.dims = 3; }), HasSubstr("image"));
    EXPECT_THAT(refusal([](Pixels& m) { m.size[0] = 0; }), HasSubstr("size"));
    EXPECT_THAT(refusal([](Pixels& m) { m.size[1] = -3; }), HasSubstr("size"));
    EXPECT_THAT(refusal([](Pixels& m) { m.values = nullptr; }), HasSubstr("null"));
    refusal([](Pixels& m) { m.offset = -1; });
    refusal([](Pixels& m) { m.strides = {1, -4, 0}; });
    // These overflow a sum or a product of 64 bits.
    refusal([](Pixels& m) { m.offset = vast; });
    refusal([](Pixels& m) { m.size = {1LL << 32, 1LL << 32, 1}; });
    refusal([](Pixels& m) { m.strides = {1, -vast - 1, 0}; });
    refusal([](Pixels& m) { m.strides = {vast / 3 * 2 + 2, 1, 0}; });
}

TEST(PixelErrors, NameDataThatTheScriptCannotTake) {
    const std::vector<float> values(12);
    const Pixels pixels = Pixels::image(values, {4, 3});
    const std::string script = declaration(2) + "param k = 1; k * pixels(m)";
    EXPECT_THAT(refusal_of_fill(script, 2, {.data = {{"mask", pixels}}}), HasSubstr("'mask'"));
    EXPECT_THAT(refusal_of_fill(script, 2, {.data = {{"k", pixels}}}), HasSubstr("'k'"));
    EXPECT_THAT(refusal_of_fill(declaration(3) + "pixels(m)", 3, {.data = {{"m", pixels}}}),
                HasSubstr("volume"));

    const Generator fixed =
        interpreted(compile(script).specialized({.fixed_parameters = {{"m", 0.5}}}));
    EXPECT_EQ(fixed.sample(1, 2), 0.5);
    EXPECT_THAT([&] { (void)fixed.sample(1, 2, {.data = {{"m", pixels}}}); },
                is_refused_with("fixed"));
}

TEST(PixelErrors, NameATileThatWouldHaveASeam) {
    EXPECT_THAT(refusal_of(declaration(2) + "tile(pixels(m), x: 64)"), HasSubstr("inside 'tile'"));
    EXPECT_THAT(refusal_of(declaration(3) + "tile(pixels(m), z: 64)"), HasSubstr("inside 'tile'"));
    // In 3D, an image does not change with y.
    EXPECT_TRUE(compile(declaration(2) + "tile(pixels(m), y: 64)").outputs()[0].has_3d);
}

TEST(PixelErrors, NameAnImageThatIsUsedAsANumberAndTheReverse) {
    EXPECT_THAT(refusal_of(declaration(2) + "m + 1"), HasSubstr("image"));
    EXPECT_THAT(refusal_of("param k = 1; pixels(k)"), HasSubstr("image"));
}

}  // namespace
}  // namespace noisec::test
