#include "tests/worlds/everywhere.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace noisec::test {
namespace {

using ::testing::AssertionFailure;
using ::testing::AssertionResult;
using ::testing::AssertionSuccess;

template <class T, class Fill>
Values in_type(std::size_t count, const Fill& fill) {
    std::vector<T> values(count, 77);
    fill(TypedBuffer(values));
    return {values.begin(), values.end()};
}

/// What `fill` writes to a buffer of the output's own type.
template <class Fill>
Values written(const Program& program, std::size_t dims, std::size_t samples, const Fill& fill) {
    const Output& output = program.outputs()[0];
    const std::size_t count =
        samples * static_cast<std::size_t>(output.components(static_cast<int>(dims)));
    switch (output.type) {
        case ValueType::f32: return in_type<float>(count, fill);
        case ValueType::f64: return in_type<double>(count, fill);
        case ValueType::u8: return in_type<std::uint8_t>(count, fill);
        case ValueType::u16: return in_type<std::uint16_t>(count, fill);
        case ValueType::i32: return in_type<std::int32_t>(count, fill);
        case ValueType::u32: break;
    }
    return in_type<std::uint32_t>(count, fill);
}

Values of_grid(const Program& program, const Generator& generator, std::size_t dims,
               const Grid3& grid, const FillOptions& options) {
    const std::size_t samples = dims == 2 ? without_z(grid).buffer_size() : grid.buffer_size();
    return written(program, dims, samples, [&](const TypedBuffer& out) {
        dims == 2 ? generator.fill(without_z(grid), out, options)
                  : generator.fill(grid, out, options);
    });
}

Values of_list(const Program& program, const Generator& generator, std::size_t dims,
               const std::vector<Point3>& points, const FillOptions& options) {
    std::vector<Point2> flat(points.size());
    std::ranges::transform(points, flat.begin(),
                           [](const Point3& point) { return Point2{point[0], point[1]}; });
    return written(program, dims, points.size(), [&](const TypedBuffer& out) {
        dims == 2 ? generator.sample(flat, out, options) : generator.sample(points, out, options);
    });
}

bool is_same(double a, double b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b) ||
           (std::isnan(a) && std::isnan(b));
}

AssertionResult matches(const Values& expected, const Values& actual, double tolerance = 0) {
    if (expected.size() != actual.size() || actual.empty()) {
        return AssertionFailure() << expected.size() << " values against " << actual.size();
    }
    for (std::size_t i = 0; i < actual.size(); ++i) {
        const bool is_near = std::abs(expected[i] - actual[i]) < tolerance;
        if (!is_near && !is_same(expected[i], actual[i])) {
            return AssertionFailure()
                   << "value " << i << " should be " << expected[i] << ", but is " << actual[i];
        }
    }
    return AssertionSuccess();
}

AssertionResult holds(const Range& range, const Values& values) {
    for (const double value : values) {
        if (std::isnan(value) ? !range.may_be_nan : value < range.min || value > range.max) {
            return AssertionFailure()
                   << value << " is outside the range from " << range.min << " to " << range.max;
        }
    }
    return AssertionSuccess();
}

}  // namespace

Reference::Reference(const std::string& script, std::size_t dims)
    : dims_(dims), program_(compile(script)), generator_(interpreted(program_)) {}

Values Reference::at(const std::vector<Point3>& points, const FillOptions& options) const {
    return of_list(program_, generator_, dims_, points, options);
}

Everywhere::Everywhere(const std::string& script, std::size_t dims)
    : dims_(dims), program_(compile(script)), generators_(on_every_backend(program_)) {}

AssertionResult Everywhere::gives(const Values& expected, const Grid3& grid,
                                  const FillOptions& options, double tolerance) const {
    const Generator& scalar = generators_[0].generator;
    const Values values = of_grid(program_, scalar, dims_, grid, options);
    if (AssertionResult result = matches(expected, values, tolerance); !result) {
        return result << " on scalar";
    }
    const Range range =
        dims_ == 2 ? scalar.range(without_z(grid), options) : scalar.range(grid, options);
    if (AssertionResult result = holds(range, values); !result) {
        return result;
    }
    for (const auto& [name, generator] : generators_) {
        if (AssertionResult result = agrees(generator, values, grid, options); !result) {
            return result << " on " << name;
        }
    }
    return AssertionSuccess();
}

AssertionResult Everywhere::agrees(const Generator& generator, const Values& values,
                                   const Grid3& grid, const FillOptions& options) const {
    if (&generator != &generators_[0].generator) {
        if (AssertionResult result =
                matches(values, of_grid(program_, generator, dims_, grid, options));
            !result) {
            return result << " in a grid";
        }
    }
    // A list shares no work, so a few hundred samples from all over the grid say as much as all.
    const std::vector<Point3> all = positions_in(dims_, grid);
    const std::size_t components = values.size() / all.size();
    std::vector<Point3> points;
    Values listed;
    for (std::size_t i = 0; i < all.size(); i += all.size() / 300 * 2 + 1) {
        points.push_back(all[i]);
        listed.insert(listed.end(), &values[i * components], &values[i * components] + components);
    }
    if (AssertionResult result =
            matches(listed, of_list(program_, generator, dims_, points, options));
        !result) {
        return result << " in a list";
    }
    for (std::size_t i = 0; components == 1 && i < points.size(); i += points.size() / 8 + 1) {
        const auto [x, y, z] = points[i];
        const float one =
            dims_ == 2 ? generator.sample(x, y, options) : generator.sample(x, y, z, options);
        if (!is_same(static_cast<float>(listed[i]), one)) {
            return AssertionFailure()
                   << "single sample " << i << " should be " << listed[i] << ", but is " << one;
        }
    }
    return AssertionSuccess();
}

std::string refusal_of(const std::string& script) {
    try {
        (void)compile(script);
        return "";
    } catch (const ScriptError&) {
        // The whole text quotes the script, where a test would find any word of it.
        return check(script).at(0).message;
    }
}

std::string refusal_of_fill(const std::string& script, std::size_t dims,
                            const FillOptions& options) {
    const Grid3 grid{.size = {4, 4, 4}};
    const std::vector<float> blank(grid.buffer_size(), 77);
    std::vector<std::string> refusals;
    for (const auto& [name, generator] : on_every_backend(compile(script))) {
        std::vector<float> values = blank;
        try {
            dims == 2 ? generator.fill(without_z(grid), values, options)
                      : generator.fill(grid, values, options);
            refusals.emplace_back();
        } catch (const Error& error) {
            refusals.emplace_back(error.what());
        }
        EXPECT_EQ(refusals.back(), refusals[0]) << name;
        EXPECT_EQ(values, blank) << name;
    }
    return refusals[0];
}

}  // namespace noisec::test
