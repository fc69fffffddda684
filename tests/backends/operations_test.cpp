// Each operation of the language on all pairs of a type's special values. What it should give is
// stated here in plain C++, with nothing from runtime/.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <iomanip>
#include <limits>
#include <sstream>
#include <type_traits>

#include "tests/support/any_dims.hpp"

namespace noisec::test {
namespace {

using i32 = std::int32_t;
using u32 = std::uint32_t;
using i64 = std::int64_t;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// An expression of `a`, `b` and `c`. An f64 holds a result of any type exactly.
template <class T>
struct Operation {
    std::string text;
    /// Null where only scalar can say; tests/math holds those functions to their accuracy.
    double (*expected)(T a, T b, T c) = nullptr;
};

#define GIVES(result)                                                                \
    []([[maybe_unused]] T a, [[maybe_unused]] T b, [[maybe_unused]] T c) -> double { \
        return static_cast<double>(result);                                          \
    }

template <class T>
std::vector<T> special_values() {
    using Limits = std::numeric_limits<T>;
    std::vector<T> values{0, 1, 2, 3, 7, Limits::max(), Limits::lowest()};
    if constexpr (std::is_integral_v<T>) {
        for (const i64 value :
             std::initializer_list<i64>{-1, -2, -7, 31, 32, 33, 65536, 0x1000001, 0x7fffffff,
                                        -0x7fffffff, 0x80000000, 0x80000081, 0x9e3779b9}) {
            values.push_back(static_cast<T>(value));
        }
    } else {
        const T below_half = std::nextafter(T{0.5}, T{0});
        const T last_half = 1 / Limits::epsilon() - T{0.5};
        values.insert(values.end(), {Limits::min(), Limits::denorm_min(), -Limits::denorm_min(),
                                     below_half, last_half, std::nextafter(T{0x1p31}, T{0})});
        for (const double value :
             {-0.0, -1.0, 0.5, -0.5, 2.5, -2.5, 0.1, -1e-20, 1e-40, 0x1p31, -0x1p31 - 0.5, 3e9,
              0x1p32, -1e12 - 0.5, 1e19, infinity, -infinity, not_a_number}) {
            values.push_back(static_cast<T>(value));
        }
    }
    return values;
}

template <class To>
double saturated(double value) {
    using Limits = std::numeric_limits<To>;
    // Adding 0 makes -0 the integer 0.
    return std::isnan(value)
               ? 0
               : std::clamp<double>(std::trunc(value), Limits::min(), Limits::max()) + 0.0;
}

double wrapped_floor(double value) {
    const double rest = std::isfinite(value) ? std::fmod(std::floor(value), 0x1p32) : 0;
    return rest + (rest < 0 ? 0x1p32 : 0);
}

u32 visible_bits(float value) {
    return std::isnan(value) ? 0x7fc00000 : std::bit_cast<u32>(value);
}

i64 floored_quotient(i64 a, i64 b) {
    return b == 0 ? 0 : a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

template <class T>
T exact_lerp(T a, T b, T t) {
    if (t == 0) {
        return a;
    }
    return t == 1 ? b : a + (b - a) * t;
}

template <class T>
T least(T a, T b) {
    return a < b ? a : b;
}

template <class T>
T greatest(T a, T b) {
    return a > b ? a : b;
}

template <class T>
std::vector<Operation<T>> common_operations() {
    static constexpr std::array<double, 3> table{10, 20, 30};
    const auto index = [](T a) {
        const double whole = std::is_integral_v<T> ? static_cast<double>(a) : saturated<i32>(a);
        return static_cast<std::size_t>(std::clamp(whole, 0.0, 2.0));
    };
    using Index = decltype(index);
    const std::string at_a = std::is_integral_v<T> ? "[a]" : "[i32(a)]";
    return {
        {"a", GIVES(a)},
        {"min(a, b)", GIVES(least(a, b))},
        {"max(a, b)", GIVES(greatest(a, b))},
        {"clamp(a, b, c)", GIVES(least(greatest(a, b), c))},
        {"sign(a)", GIVES((a > T{0}) - (T{0} > a))},
        {"a < b", GIVES(a < b)},
        {"a <= b", GIVES(a <= b)},
        {"a > b", GIVES(a > b)},
        {"a >= b", GIVES(a >= b)},
        {"a == b", GIVES(a == b)},
        {"a != b", GIVES(a != b)},
        {"a == a", GIVES(!std::isnan(a))},
        {"a < b and not (b < c)", GIVES(a < b && !(b < c))},
        {"a < b or b < c", GIVES(a < b || b < c)},
        {"xor(a < b, b < c)", GIVES((a < b) != (b < c))},
        {"if a < c then a else b", GIVES(a < c ? a : b)},
        {"f32(a)", GIVES(static_cast<float>(a))},
        {"[10, 20, 30]" + at_a, GIVES(table.at(Index()(a)))},
        {"[b, c, a]" + at_a, GIVES((std::array{b, c, a}.at(Index()(a))))},
    };
}

template <std::floating_point T>
std::vector<Operation<T>> own_operations() {
    return {
        {"a + b", GIVES(a + b)},
        {"a - b", GIVES(a - b)},
        {"a * b", GIVES(a * b)},
        {"a / b", GIVES(a / b)},
        {"a * b + c", GIVES(a * b + c)},
        {"a + b + c", GIVES(a + b + c)},
        {"a - a", GIVES(std::isfinite(a) ? 0 : not_a_number)},
        {"-a", GIVES(-a)},
        {"abs(a)", GIVES(std::abs(a))},
        {"floor(a)", GIVES(std::floor(a))},
        {"ceil(a)", GIVES(std::ceil(a))},
        // MinGW's std::round is wrong just below a half.
        {"round(a)", GIVES(std::copysign(std::trunc(std::abs(a) + 0.5L), a))},
        {"sqrt(a)", GIVES(std::sqrt(a))},
        {"div(a, b)", GIVES(std::floor(a / b))},
        {"length(vec2(a, b))", GIVES(std::sqrt(a * a + b * b))},
        {"lerp(a, b, c)", GIVES(exact_lerp(a, b, c))},
        {"lerp(a, c, b)", GIVES(exact_lerp(a, c, b))},
        {"lerp(a, b, f32(a < b))", GIVES(a < b ? b : a)},
        {"i32(a)", GIVES(saturated<i32>(a))},
        {"u32(a)", GIVES(saturated<u32>(a))},
        {"lattice(a)", GIVES(wrapped_floor(a))},
        {"bitcast(f32(-(a * b)))", GIVES(visible_bits(static_cast<float>(-(a * b))))},
        {"abs(a % b) >= abs(b) or (a % b) * sign(b) < 0", GIVES(false)},
        {"fract(a) >= 0 and fract(a) < 1", GIVES(std::isfinite(a))},
        {"a % b"},
        {"fract(a)"},
        {"exp(a)"},
        {"log(a)"},
        {"pow(a, b)"},
        {"sin(a)"},
        {"cos(a)"},
        {"atan2(a, b)"},
        {"log2(a)"},
        {"tanh(a)"},
        {"smoothstep(a, b, c)"},
        {"remap(a, b, c, 1, 2)"},
        {"terrace(a, smoothness: 0.5)"},
        {"smooth_min(a, b, c)"},
        {"smooth_max(a, b, c)"},
        {"spline(a, knots: [-1, 0, 2], values: [b, 1, c], slopes: [1, 0, b])"},
    };
}

template <std::integral T>
std::vector<Operation<T>> own_operations() {
    return {
        {"a + b", GIVES(static_cast<T>(i64{a} + b))},
        {"a - b", GIVES(static_cast<T>(i64{a} - b))},
        {"a * b", GIVES(static_cast<T>(static_cast<u32>(a) * static_cast<u32>(b)))},
        {"a / b", GIVES(static_cast<double>(a) / b)},
        {"div(a, b)", GIVES(static_cast<T>(floored_quotient(a, b)))},
        {"a % b", GIVES(b == 0 ? 0 : a - floored_quotient(a, b) * b)},
        {"-a", GIVES(static_cast<T>(-i64{a}))},
        {"abs(a)", GIVES(static_cast<T>(std::abs(i64{a})))},
        {"a + 1 > a", GIVES(a != std::numeric_limits<T>::max())},
        {"a & b", GIVES(a & b)},
        {"a | b", GIVES(a | b)},
        {"xor(a, b)", GIVES(a ^ b)},
        {"~a", GIVES(~a)},
        {"a << b", GIVES(static_cast<T>(static_cast<u32>(a) << (b & 31)))},
        {"a >> b", GIVES(a >> (b & 31))},
        {"i32(a)", GIVES(static_cast<i32>(a))},
        {"u32(a)", GIVES(static_cast<u32>(a))},
        {"lattice(a)", GIVES(static_cast<u32>(a))},
        {"i32(a) < u32(b)", GIVES(i64{static_cast<i32>(a)} < i64{static_cast<u32>(b)})},
        {"bitcast(bitcast(a))", GIVES(visible_bits(std::bit_cast<float>(a)))},
    };
}

#undef GIVES

/// Outputs are f32, so an f64 is seen in views: three pieces of 24 bits, and its tiny and its huge
/// values scaled into range.
constexpr int views = 5;
constexpr const char* view_function = R"(
    param view: i32 = 0
    fn rest(r) = r - f64(f32(r))
    fn seen(r) = f32([r, rest(r), rest(rest(r)), r * 1e300, r * 1e-300][view])
)";

float seen(double result, int view) {
    // The compiler must round to f32 and back, however it vectorises.
    const auto rest = [](double r) {
        const volatile auto rounded = static_cast<float>(r);
        return r - rounded;
    };
    const std::array all{result, rest(result), rest(rest(result)), result * 1e300, result * 1e-300};
    return std::bit_cast<float>(
        visible_bits(static_cast<float>(all.at(static_cast<std::size_t>(view)))));
}

std::string literal(double value) {
    if (!std::isfinite(value)) {
        return std::string(std::isnan(value) ? "0" : (value > 0 ? "1" : "-1")) + ".0 / 0.0";
    }
    std::ostringstream text;
    text << std::scientific << std::setprecision(17) << value;
    return text.str();
}

/// A result for each operation, for each pair of values.
using Results = std::vector<std::vector<float>>;

template <class T>
class Operations : public ::testing::Test {
protected:
    Operations() {
        std::ranges::copy(own_operations<T>(), std::back_inserter(operations_));
        for (std::size_t i = 0; i < operations_.size(); ++i) {
            outputs_.push_back("result" + std::to_string(i));
        }
    }

    [[nodiscard]] std::size_t count() const { return values_.size(); }
    [[nodiscard]] Grid3 all_pairs() const {
        return {.size = {std::ssize(values_), std::ssize(values_), 1}};
    }

    /// `a` and `b` are the values with these indices, which may use the parameters `i` and `j`.
    [[nodiscard]] Program program(const std::string& a, const std::string& b,
                                  ParameterValues fixed = {}) const {
        const std::string type = std::is_integral_v<T> ? (std::is_signed_v<T> ? "i32" : "u32")
                                                       : (sizeof(T) == 4 ? "f32" : "f64");
        std::ostringstream text;
        text << view_function << "param i: i32 = 0\nparam j: i32 = 0\nlet values = [";
        for (const T value : values_) {
            text << type << "(" << literal(value) << "), ";
        }
        text << "]\nlet a = values[" << a << "]\nlet b = values[" << b << "]\n"
             << "let c = values[(" << a << " * 5 + " << b << " * 3 + 1) % len(values)]\n";
        for (std::size_t i = 0; i < operations_.size(); ++i) {
            text << "output " << outputs_[i] << " = seen(f64(" << operations_[i].text << "))\n";
        }
        return compile(text.str(), {.fixed_parameters = std::move(fixed)});
    }

    [[nodiscard]] std::vector<NamedGenerator> backends(const Program& loaded) const {
        return on_every_backend(loaded, outputs_);
    }

    [[nodiscard]] Generator scalar(const Program& loaded) const {
        return engine().load(loaded, {outputs_, BackendKind::scalar});
    }

    template <class Where>
    Results run(const Generator& generator, const Where& where, std::size_t samples,
                ParameterValues parameters) const {
        Results results(operations_.size(), std::vector<float>(samples));
        const std::vector<std::span<float>> buffers(results.begin(), results.end());
        if constexpr (std::is_same_v<Where, Grid2>) {
            generator.fill(where, buffers, {.parameters = std::move(parameters)});
        } else {
            generator.sample(where, buffers, {.parameters = std::move(parameters)});
        }
        return results;
    }

    /// Checks results for consecutive pairs, of which the first has the index `first`.
    void expect(const Results& results, std::size_t first, int view, const std::string& backend) {
        for (std::size_t k = 0; k < results[0].size(); ++k) {
            const std::size_t i = (first + k) % count();
            const std::size_t j = (first + k) / count();
            const T c = values_[(i * 5 + j * 3 + 1) % count()];
            for (std::size_t op = 0; op < operations_.size(); ++op) {
                const auto formula = operations_[op].expected;
                const float expected = formula ? seen(formula(values_[i], values_[j], c), view)
                                               : on_scalar(view)[op][first + k];
                ASSERT_TRUE(same_bits({&expected, 1}, {&results[op][k], 1}))
                    << backend << ": view " << view << " of " << operations_[op].text
                    << std::setprecision(17) << " for a = " << values_[i] << ", b = " << values_[j]
                    << ", c = " << c;
            }
        }
    }

private:
    const Results& on_scalar(int view) {
        if (on_scalar_.empty()) {
            const Generator generator = scalar(program("i32(x)", "i32(y)"));
            for (int each = 0; each < views; ++each) {
                on_scalar_.push_back(
                    run(generator, without_z(all_pairs()), count() * count(), {{"view", each}}));
            }
        }
        return on_scalar_.at(static_cast<std::size_t>(view));
    }

    std::vector<T> values_ = special_values<T>();
    std::vector<Operation<T>> operations_ = common_operations<T>();
    std::vector<std::string> outputs_;
    std::vector<Results> on_scalar_;
};

using NumberTypes = ::testing::Types<float, double, i32, u32>;
TYPED_TEST_SUITE(Operations, NumberTypes);

// In a grid, `a` belongs to a column and `b` to a row; in a list, both belong to the sample.
TYPED_TEST(Operations, OnOperandsThatVary) {
    std::vector<Point2> points;
    for (const Point3& point : positions_in(2, this->all_pairs())) {
        points.push_back({point[0], point[1]});
    }
    const Grid2 grid = without_z(this->all_pairs());
    for (const auto& [name, generator] : this->backends(this->program("i32(x)", "i32(y)"))) {
        for (int view = 0; view < views; ++view) {
            const ParameterValues chosen{{"view", view}};
            this->expect(this->run(generator, grid, points.size(), chosen), 0, view, name);
            this->expect(this->run(generator, points, points.size(), chosen), 0, view, name);
            ASSERT_FALSE(this->HasFailure());
        }
    }
}

TYPED_TEST(Operations, OnParameters) {
    const std::size_t count = this->count();
    for (const auto& [name, generator] : this->backends(this->program("i", "j"))) {
        for (std::size_t pair = 0; pair < count * count; ++pair) {
            for (int view = 0; view < views; ++view) {
                const ParameterValues chosen{
                    {"view", view}, {"i", pair % count}, {"j", pair / count}};
                this->expect(this->run(generator, Grid2{.size = {1, 1}}, 1, chosen), pair, view,
                             name);
                ASSERT_FALSE(this->HasFailure());
            }
        }
    }
}

// These invite rewrites, such as of x + 0, x * 0, x / 3 or x % 2, that would change some bits.
TYPED_TEST(Operations, WithOneConstantOperand) {
    const std::size_t count = this->count();
    const Grid2 row{.size = {static_cast<i64>(count), 1}};
    for (std::size_t j = 0; j < count; ++j) {
        const Program program = this->program("i32(x)", "j", {{"j", j}});
        // The first four are 0, 1, 2 and 3. The rest are too many to compile to machine code.
        for (const auto& [name, generator] :
             j < 4 ? this->backends(program)
                   : std::vector<NamedGenerator>{{"scalar", this->scalar(program)}}) {
            for (int view = 0; view < views; ++view) {
                this->expect(this->run(generator, row, count, {{"view", view}}), j * count, view,
                             name);
                ASSERT_FALSE(this->HasFailure());
            }
        }
    }
}

TYPED_TEST(Operations, FoldedAtCompileTime) {
    const std::size_t count = this->count();
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t j = (i * 7 + 2) % count;
        const Generator generator = this->scalar(this->program("i", "j", {{"i", i}, {"j", j}}));
        for (int view = 0; view < views; ++view) {
            this->expect(this->run(generator, Grid2{.size = {1, 1}}, 1, {{"view", view}}),
                         j * count + i, view, "folded");
            ASSERT_FALSE(this->HasFailure());
        }
    }
}

}  // namespace
}  // namespace noisec::test
