// Holds the value, the gradient and the second derivatives of each case to differences of its
// definition.
#include <algorithm>
#include <array>
#include <cmath>

#include <gmock/gmock.h>

#include "tests/derivatives/differences.hpp"
#include "tests/support/any_dims.hpp"

namespace noisec::test {
namespace {

constexpr std::uint64_t seed = 0x1234567890abcdef;
constexpr std::size_t point_count = 32;

/// Errors are measured against the size of a derivative, plus the usual size of those of its order.
constexpr double narrow_tolerance = 1e-4;
constexpr double wide_tolerance = 1e-6;

/// No fill is 4D, so there the points lie on a slanted slice.
constexpr const char* slice =
    "fn here(g) = at(g, x, y, z, 0.7 * x - 0.4 * y + 0.9 * z, stretch: 1)\n";

Place place_of(std::size_t dims, const Point3& point) {
    const auto [x, y, z] = point;
    return {dims, seed, {x, y, dims > 2 ? z : 0, dims > 3 ? 0.7 * x - 0.4 * y + 0.9 * z : 0}};
}

/// In the order of Differences.
std::vector<std::string> derivatives_in(std::size_t dims) {
    std::vector<std::string> all{"f"};
    for (std::size_t i = 0; i <= dims; ++i) {
        for (std::size_t axis = 0; axis < dims; ++axis) {
            all.push_back(joined("gradient(", all[i], ")[", std::to_string(axis), "]"));
        }
    }
    return all;
}

Program compiled(const Case& test, std::size_t dims, const std::string& type) {
    std::string script =
        joined("param picture: image = 0.25 in [0, 0.625]\n", "param block: volume = 0.25\n",
               Waves::declarations(type), dims == 4 ? slice : "fn here(g) = g\n",
               "let f = ", test.field, "\n");
    for (int i = 0; const std::string& derivative : derivatives_in(dims)) {
        script += joined("output d", std::to_string(i++), ": f64 = here(", derivative, ")\n");
    }
    return compile(script, {.limits = {.sample_cost = 100'000'000}});
}

/// The points at which a definition is smooth, and its derivatives there.
class Expectations {
public:
    Expectations(const Definition& definition, std::size_t dims) : dims_(dims) {
        std::vector<Differences> all;
        const std::vector<Point3> candidates = Random(dims).points(point_count, 20);
        std::ranges::transform(candidates, std::back_inserter(all), [&](const Point3& point) {
            return differences(definition, place_of(dims, point));
        });
        measure_usual_sizes(all);
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (is_smooth(all[i])) {
                points_.push_back(candidates[i]);
                expected_.push_back(all[i].values);
            }
        }
    }

    [[nodiscard]] std::size_t size() const { return points_.size(); }

    void check(const Program& program, FillOptions options, double tolerance) const {
        options.seed = seed;
        const std::vector<std::string> derivatives = derivatives_in(dims_);
        for (std::size_t k = 0; k < derivatives.size(); ++k) {
            const std::string& output = program.outputs()[k].name;
            const std::vector<double> values = sampled(interpreted(program, {output}), options);
            const Range range = program.range(output, dims_ == 2 ? 2 : 3, options);
            for (std::size_t i = 0; i < size(); ++i) {
                ASSERT_NEAR(values[i], expected_[i][k], allowance(expected_[i][k], k, tolerance))
                    << derivatives[k] << " at " << testing::PrintToString(points_[i]);
                ASSERT_TRUE(values[i] >= range.min && values[i] <= range.max)
                    << derivatives[k] << " leaves its range";
            }
        }
    }

private:
    [[nodiscard]] std::size_t order_of(std::size_t k) const {
        return k == 0 ? 0 : k <= dims_ ? 1 : 2;
    }

    /// The last term is for the rounding of the differences themselves.
    [[nodiscard]] double allowance(double value, std::size_t k, double tolerance) const {
        return tolerance * (std::abs(value) + usual_.at(order_of(k))) + 5e-8 * usual_[0];
    }

    /// The upper quartile among the points, which neither a jump nor a plain can sway.
    void measure_usual_sizes(const std::vector<Differences>& all) {
        for (std::size_t order = 0; order < usual_.size(); ++order) {
            std::vector<double> sizes;
            for (const Differences& each : all) {
                double& most = sizes.emplace_back();
                for (std::size_t k = 0; k < each.values.size(); ++k) {
                    if (order_of(k) == order && each.doubts[k] <= std::abs(each.values[k]) / 1000) {
                        most = std::max(most, std::abs(each.values[k]));
                    }
                }
            }
            std::ranges::sort(sizes);
            usual_.at(order) = sizes[sizes.size() * 3 / 4];
        }
    }

    [[nodiscard]] bool is_smooth(const Differences& each) const {
        for (std::size_t k = 0; k < each.values.size(); ++k) {
            if (!(each.doubts[k] <= allowance(each.values[k], k, wide_tolerance))) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] std::vector<double> sampled(const Generator& generator,
                                              const FillOptions& options) const {
        std::vector<Point2> flat(size());
        std::ranges::transform(points_, flat.begin(),
                               [](const Point3& p) { return Point2{p[0], p[1]}; });
        std::vector<double> values(size());
        dims_ == 2 ? generator.sample(flat, TypedBuffer(values), options)
                   : generator.sample(points_, TypedBuffer(values), options);
        return values;
    }

    std::size_t dims_;
    std::array<double, 3> usual_{};
    std::vector<Point3> points_;
    std::vector<std::vector<double>> expected_;
};

class Derivatives : public testing::TestWithParam<Case> {};

TEST_P(Derivatives, MatchDifferences) {
    const Case& test = GetParam();
    for (const std::size_t dims : test.dims) {
        SCOPED_TRACE(joined(test.field, " in ", std::to_string(dims), "D"));
        const Expectations expectations(test.definition, dims);
        ASSERT_GE(expectations.size(), point_count * 3 / 4) << "too few points are smooth";
        expectations.check(compiled(test, dims, "f32"), test.options, narrow_tolerance);
        if (test.is_wide) {
            SCOPED_TRACE("in f64");
            expectations.check(compiled(test, dims, "f64"), test.options, wide_tolerance);
        }
    }
}

std::string case_name(const testing::TestParamInfo<Case>& info) {
    return info.param.name;
}

INSTANTIATE_TEST_SUITE_P(Arithmetic, Derivatives, testing::ValuesIn(arithmetic_cases()), case_name);
INSTANTIATE_TEST_SUITE_P(Noise, Derivatives, testing::ValuesIn(noise_cases()), case_name);
INSTANTIATE_TEST_SUITE_P(Cellular, Derivatives, testing::ValuesIn(cellular_cases()), case_name);
INSTANTIATE_TEST_SUITE_P(Domains, Derivatives, testing::ValuesIn(domain_cases()), case_name);
INSTANTIATE_TEST_SUITE_P(Worlds, Derivatives, testing::ValuesIn(world_cases()), case_name);

/// The fields of the cases whose names are `name`, or start with it and an underscore.
std::string fields_named(std::string_view name) {
    static const auto groups = {arithmetic_cases(), noise_cases(), cellular_cases(), domain_cases(),
                                world_cases()};
    std::string fields;
    for (const std::vector<Case>& cases : groups) {
        for (const Case& each : cases) {
            fields += (each.name + "_").starts_with(joined(name, "_")) ? each.field : "";
        }
    }
    return fields;
}

void expect_options(const Builtin& builtin, const std::string& fields) {
    for (const BuiltinArgument& argument : builtin.arguments) {
        for (const std::string_view option : argument.options) {
            EXPECT_THAT(fields, testing::HasSubstr(joined(argument.name, ": ", option)))
                << builtin.name;
        }
    }
}

TEST(Cases, CoverEveryBuiltInAndOption) {
    for (const Builtin& builtin : builtins()) {
        // It is no field, so it has no gradient.
        if (builtin.name != "scatter") {
            const std::string fields = fields_named(builtin.name);
            EXPECT_THAT(fields, testing::HasSubstr(joined(builtin.name, "(")));
            expect_options(builtin, fields);
        }
    }
    expect_options(layer_settings(), fields_named("stack"));
}

}  // namespace
}  // namespace noisec::test
