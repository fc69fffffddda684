#include "runtime/math/elementary.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ios>
#include <iterator>
#include <limits>
#include <numbers>
#include <random>
#include <type_traits>
#include <vector>

#include <gtest/gtest.h>

#include "runtime/lanes/scalar.hpp"
#include "tests/support/system.hpp"

namespace noisec::lanes {
namespace {

using Real = long double;
static_assert(std::numeric_limits<Real>::digits >= 64, "the reference must be finer than f64");

constexpr Real pi = std::numbers::pi_v<Real>;
constexpr int samples = 30'000;
constexpr int accurate_angle_exponent = 46;

template <class T>
using Limits = std::numeric_limits<T>;

/// Units in the last place between a result and the true value; infinite for a wrong NaN.
template <class T>
Real ulp_error(T actual, Real expected) {
    if (std::isnan(actual) || std::isnan(expected)) {
        return std::isnan(actual) && std::isnan(expected) ? 0 : Limits<Real>::infinity();
    }
    if (std::isinf(actual) || std::isinf(expected)) {
        return actual == static_cast<T>(expected) ? 0 : Limits<Real>::infinity();
    }
    const int exponent = std::ilogb(std::max<Real>(std::fabs(expected), Limits<T>::min()));
    return std::ldexp(std::fabs(actual - expected), Limits<T>::digits - 1 - exponent);
}

/// One function of the language with its reference and the bound that docs/math.md states.
/// Those of one operand ignore the second.
template <class T>
struct Function {
    using Operand = Value<Scalar, T>;

    const char* name;
    Operand (*ours)(Operand, Operand);
    Real (*reference)(Real, Real);
    Real bound;

    T operator()(T a, T b = 0) const { return ours(a, b).raw; }

    /// Whether the result is within the bound, once the operands are rounded to T.
    [[nodiscard]] testing::AssertionResult is_accurate(Real wide_a, Real wide_b = 0) const {
        const auto a = static_cast<T>(wide_a);
        const auto b = static_cast<T>(wide_b);
        const T actual = (*this)(a, b);
        const Real expected = reference(a, b);
        const bool has_right_sign =
            std::isnan(expected) || std::signbit(actual) == std::signbit(expected);
        return verdict(has_right_sign && ulp_error(actual, expected) <= bound, a, b, expected);
    }

    [[nodiscard]] testing::AssertionResult gives(T expected, T a, T b = 0) const {
        const T actual = (*this)(a, b);
        return verdict(
            std::isnan(expected) ? std::isnan(actual) : to_bits(actual) == to_bits(expected), a, b,
            expected);
    }

    [[nodiscard]] testing::AssertionResult is_correctly_rounded(T a, T b = 0) const {
        return gives(static_cast<T>(reference(a, b)), a, b);
    }

    [[nodiscard]] testing::AssertionResult verdict(bool passed, T a, T b, Real expected) const {
        if (passed) {
            return testing::AssertionSuccess();
        }
        const T actual = (*this)(a, b);
        return testing::AssertionFailure(testing::Message()
                                         << name << " is off by " << ulp_error(actual, expected)
                                         << " ULP: " << std::hexfloat << a << ", " << b << " gives "
                                         << actual << ", not " << expected);
    }
};

template <class T>
constexpr Real by_type(Real for_f32, Real for_f64) {
    return std::is_same_v<T, f32> ? for_f32 : for_f64;
}

template <class T>
constexpr Function<T> exp_of{"exp", [](auto x, auto) { return exp(x); },
                             [](Real x, Real) { return std::exp(x); }, 1.1};
template <class T>
constexpr Function<T> log_of{"log", [](auto x, auto) { return log(x); },
                             [](Real x, Real) { return std::log(x); }, 1.1};
template <class T>
constexpr Function<T> log2_of{"log2", [](auto x, auto) { return log2(x); },
                              [](Real x, Real) { return std::log2(x); }, 1.7};
template <class T>
constexpr Function<T> tanh_of{"tanh", [](auto x, auto) { return tanh(x); },
                              [](Real x, Real) { return std::tanh(x); }, 2.9};
template <class T>
constexpr Function<T> sin_of{"sin", [](auto x, auto) { return sin(x); },
                             [](Real x, Real) { return std::sin(x); }, by_type<T>(0.65, 0.9)};
template <class T>
constexpr Function<T> cos_of{"cos", [](auto x, auto) { return cos(x); },
                             [](Real x, Real) { return std::cos(x); }, by_type<T>(0.65, 0.9)};
template <class T>
constexpr Function<T> pow_of{"pow", [](auto x, auto y) { return pow(x, y); },
                             [](Real x, Real y) { return std::pow(x, y); }, by_type<T>(0.55, 1.1)};
template <class T>
constexpr Function<T> atan2_of{"atan2", [](auto y, auto x) { return atan2(y, x); },
                               [](Real y, Real x) { return std::atan2(y, x); }, 1.7};

/// The same numbers with any standard library, which its distributions do not promise.
class Random {
public:
    Real between(Real low, Real high) {
        return low + (high - low) * static_cast<Real>(engine_()) * 0x1p-64L;
    }

    Real sign() { return engine_() % 2 == 0 ? 1 : -1; }

    /// Every exponent is as likely, that of denormals too.
    template <class T>
    T any_finite() {
        while (true) {
            const T value = from_bits<T>(engine_());
            if (std::isfinite(value)) {
                return value;
            }
        }
    }

private:
    std::mt19937_64 engine_{1};  // NOLINT(cert-msc*): failures must repeat
};

/// Where the functions change behaviour, with both signs.
template <class T>
std::vector<T> landmarks() {
    constexpr T epsilon = Limits<T>::epsilon();
    constexpr T largest_odd = 2 / epsilon - 1;
    constexpr T largest_fraction = 1 / epsilon - T{0.5};
    std::vector<T> values;
    for (const T size : {T{0},
                         Limits<T>::denorm_min(),
                         Limits<T>::min() - Limits<T>::denorm_min(),
                         Limits<T>::min(),
                         epsilon,
                         T{0.5},
                         1 - epsilon / 2,
                         T{1},
                         1 + epsilon,
                         T{1.5},
                         T{2},
                         T{3},
                         T{1000},
                         T{1001},
                         largest_fraction,
                         largest_odd,
                         largest_odd + 1,
                         T{0x1p64},
                         Limits<T>::max(),
                         Limits<T>::infinity(),
                         Limits<T>::quiet_NaN()}) {
        values.push_back(size);
        values.push_back(-size);
    }
    return values;
}

template <class T>
bool is_special(T x) {
    return x == 0 || !std::isfinite(x);
}

/// The 201 floats around a number.
template <class T>
std::vector<T> neighbours(Real centre) {
    std::vector<T> values{static_cast<T>(centre)};
    T below = values.front();
    T above = below;
    for (int step = 0; step < 100; ++step) {
        below = std::nextafter(below, -Limits<T>::infinity());
        above = std::nextafter(above, Limits<T>::infinity());
        values.push_back(below);
        values.push_back(above);
    }
    return values;
}

template <class T>
Real log_of_smallest() {
    return std::log(Real{Limits<T>::denorm_min()});
}

template <class T>
Real log_of_largest() {
    return std::log(Real{Limits<T>::max()});
}

template <class T>
class Elementary : public testing::Test {};
using FloatTypes = testing::Types<f32, f64>;
TYPED_TEST_SUITE(Elementary, FloatTypes, );

TYPED_TEST(Elementary, ExpIsAccurate) {
    using T = TypeParam;
    Random random;
    for (int sample = 0; sample < samples; ++sample) {
        ASSERT_TRUE(exp_of<T>.is_accurate(random.between(-2, 2)));
        ASSERT_TRUE(
            exp_of<T>.is_accurate(random.between(log_of_smallest<T>(), log_of_largest<T>())));
        ASSERT_TRUE(exp_of<T>.is_accurate(random.any_finite<T>()));
    }
}

TYPED_TEST(Elementary, ExpOverflowsAndUnderflowsInTheRightPlace) {
    using T = TypeParam;
    for (const Real edge : {log_of_largest<T>(), std::log(Real{Limits<T>::min()}),
                            log_of_smallest<T>(), log_of_smallest<T>() - std::log(Real{2})}) {
        for (const T x : neighbours<T>(edge)) {
            ASSERT_TRUE(exp_of<T>.is_accurate(x));
        }
    }
}

TYPED_TEST(Elementary, LogIsAccurate) {
    using T = TypeParam;
    Random random;
    for (int sample = 0; sample < samples; ++sample) {
        ASSERT_TRUE(log_of<T>.is_accurate(random.between(0.25, 4)));
        ASSERT_TRUE(log_of<T>.is_accurate(std::fabs(random.any_finite<T>())));
    }
    for (const Real edge : {Real{1}, std::sqrt(Real{2}), std::sqrt(Real{0.5}), Real{0},
                            Real{Limits<T>::min()}, Real{Limits<T>::max()}}) {
        for (const T x : neighbours<T>(edge)) {
            ASSERT_TRUE(log_of<T>.is_accurate(x));
        }
    }
}

TYPED_TEST(Elementary, Log2IsAccurateAndExactForPowersOfTwo) {
    using T = TypeParam;
    Random random;
    for (int sample = 0; sample < samples; ++sample) {
        ASSERT_TRUE(log2_of<T>.is_accurate(random.between(0.25, 4)));
        ASSERT_TRUE(log2_of<T>.is_accurate(std::fabs(random.any_finite<T>())));
    }
    for (int exponent = Limits<T>::min_exponent - Limits<T>::digits;
         exponent < Limits<T>::max_exponent; ++exponent) {
        ASSERT_TRUE(log2_of<T>.gives(static_cast<T>(exponent), std::ldexp(T{1}, exponent)));
    }
}

TYPED_TEST(Elementary, TanhIsAccurateOddAndWithinOne) {
    using T = TypeParam;
    Random random;
    for (int sample = 0; sample < samples; ++sample) {
        for (const T x : {static_cast<T>(random.between(-1, 1)),
                          static_cast<T>(random.between(-25, 25)), random.any_finite<T>()}) {
            ASSERT_TRUE(tanh_of<T>.is_accurate(x));
            ASSERT_TRUE(tanh_of<T>.gives(-tanh_of<T>(x), -x));
            ASSERT_LE(std::fabs(tanh_of<T>(x)), 1) << x;
        }
    }
}

TYPED_TEST(Elementary, SinAndCosAreAccurateFarFromTheOrigin) {
    if (test::is_windows) {
        GTEST_SKIP() << "the reference, MinGW's own sine, is not";
    }
    using T = TypeParam;
    Random random;
    for (int sample = 0; sample < samples; ++sample) {
        const Real near = random.between(-10, 10);
        const Real far = std::exp2(random.between(-30, accurate_angle_exponent));
        const Real near_a_root = std::floor(far * 2 / pi) * pi / 2;
        for (const Real x : {near, far * random.sign(), near_a_root}) {
            ASSERT_TRUE(sin_of<T>.is_accurate(x));
            ASSERT_TRUE(cos_of<T>.is_accurate(x));
        }
    }
}

TYPED_TEST(Elementary, SinAndCosAreAccurateWhereMostBitsCancel) {
    if (test::is_windows) {
        GTEST_SKIP() << "the reference, MinGW's own sine, is not";
    }
    using T = TypeParam;
    // From continued fractions: the f32 and the f64 values nearest to multiples of pi/2.
    constexpr std::array hardest{0x1.f9cbe2p7,         0x1.47d0fep34,       0x1.628d4cp40,
                                 0x1.f0eaeep45,        0x1.6c6cbc45dc8dep5, 0x1.b951f1572eba5p23,
                                 0x1.bb23eaa3db16dp38, 0x1.065c829d6873p39};
    for (const Real angle : hardest) {
        // NOLINTNEXTLINE(bugprone-float-loop-counter): doubling is exact
        for (Real x = angle; x <= std::exp2(accurate_angle_exponent); x *= 2) {
            EXPECT_TRUE(sin_of<T>.is_accurate(x));
            EXPECT_TRUE(cos_of<T>.is_accurate(x));
        }
    }
    EXPECT_TRUE(sin_of<T>.is_accurate(std::exp2(accurate_angle_exponent)));
}

TYPED_TEST(Elementary, SinAndCosStayOnTheUnitCircleAtAnySize) {
    using T = TypeParam;
    Random random;
    std::vector<T> angles = neighbours<T>(std::exp2(accurate_angle_exponent));
    for (const Real peak : {Real{0}, pi / 2, pi, Real{Limits<T>::max()} * 0.999L}) {
        std::ranges::copy(neighbours<T>(peak), std::back_inserter(angles));
    }
    for (int sample = 0; sample < samples; ++sample) {
        angles.push_back(random.any_finite<T>());
        angles.push_back(static_cast<T>(std::exp2(random.between(-20, 60))));
    }
    for (const T x : angles) {
        const T sine = sin_of<T>(x);
        const T cosine = cos_of<T>(x);
        ASSERT_LE(std::fabs(sine), 1) << x;
        ASSERT_LE(std::fabs(cosine), 1) << x;
        ASSERT_NEAR(sine * sine + cosine * cosine, 1, 4 * Limits<T>::epsilon()) << x;
        ASSERT_EQ(sin_of<T>(-x), -sine) << x;
        ASSERT_EQ(cos_of<T>(-x), cosine) << x;
    }
}

TYPED_TEST(Elementary, PowIsAccurate) {
    using T = TypeParam;
    Random random;
    for (int sample = 0; sample < samples; ++sample) {
        ASSERT_TRUE(pow_of<T>.is_accurate(random.between(0, 10), random.between(-10, 10)));
        ASSERT_TRUE(
            pow_of<T>.is_accurate(random.between(-10, 0), std::floor(random.between(-30, 30))));

        // The error of the logarithm counts most where the result is near either end of the range.
        const Real log_result = random.between(log_of_smallest<T>() - 2, log_of_largest<T>() + 2);
        const Real near_one = 1 + random.sign() * std::exp2(random.between(-Limits<T>::digits, -1));
        for (const T base : {std::fabs(random.any_finite<T>()), static_cast<T>(near_one),
                             static_cast<T>(random.between(1.38, 1.45))}) {
            ASSERT_TRUE(pow_of<T>.is_accurate(base, log_result / std::log(Real{base})));
        }
    }
}

TYPED_TEST(Elementary, PowOfWholeNumbersIsExact) {
    using T = TypeParam;
    for (int whole = 2; whole <= 2000; ++whole) {
        const auto base = static_cast<T>(whole);
        T exponent = 1;
        // NOLINTNEXTLINE(bugprone-float-loop-counter): the powers are exact
        for (Real power = base; static_cast<T>(power) == power && power < 0x1p63L; power *= base) {
            const auto expected = static_cast<T>(power);
            ASSERT_TRUE(pow_of<T>.gives(expected, base, exponent));
            ASSERT_TRUE(pow_of<T>.gives(std::fmod(exponent, T{2}) == 1 ? -expected : expected,
                                        -base, exponent));
            ++exponent;
        }
        ASSERT_TRUE(pow_of<T>.gives(base, base * base, 0.5));
    }
}

TYPED_TEST(Elementary, PowersOfTwoAreExact) {
    using T = TypeParam;
    for (int exponent = Limits<T>::min_exponent - Limits<T>::digits;
         exponent <= Limits<T>::max_exponent; ++exponent) {
        const T expected = std::ldexp(T{1}, exponent);
        ASSERT_TRUE(pow_of<T>.gives(expected, 2, static_cast<T>(exponent)));
        ASSERT_TRUE(pow_of<T>.gives(expected, 0.5, static_cast<T>(-exponent)));
    }
}

TYPED_TEST(Elementary, PowToTheFirstIsTheBase) {
    using T = TypeParam;
    Random random;
    std::vector<T> bases = landmarks<T>();
    for (int sample = 0; sample < samples; ++sample) {
        bases.push_back(random.any_finite<T>());
    }
    for (const T base : bases) {
        ASSERT_TRUE(pow_of<T>.gives(base, base, 1));
    }
}

TYPED_TEST(Elementary, Atan2IsAccurateAndWithinHalfATurn) {
    using T = TypeParam;
    Random random;
    for (int sample = 0; sample < samples; ++sample) {
        ASSERT_TRUE(atan2_of<T>.is_accurate(random.between(-1, 1), random.between(-1, 1)));
        const T y = random.any_finite<T>();
        const T x = random.any_finite<T>();
        ASSERT_TRUE(atan2_of<T>.is_accurate(y, x));
        ASSERT_TRUE(atan2_of<T>.is_accurate(y, y * random.between(-3, 3)));
        ASSERT_LE(std::fabs(atan2_of<T>(y, x)), std::numbers::pi_v<T>) << y << ", " << x;
    }
}

TYPED_TEST(Elementary, SpecialValuesOfOneOperandFollowC) {
    using T = TypeParam;
    for (const Function<T>& function : {exp_of<T>, log_of<T>, log2_of<T>, tanh_of<T>}) {
        for (const T x : landmarks<T>()) {
            EXPECT_TRUE(is_special(x) ? function.is_correctly_rounded(x) : function.is_accurate(x));
        }
    }
    for (const Function<T>& function : {sin_of<T>, cos_of<T>}) {
        for (const T x : landmarks<T>()) {
            if (is_special(x) || std::fabs(x) <= Limits<T>::epsilon()) {
                EXPECT_TRUE(function.is_correctly_rounded(x));
            }
        }
    }
    EXPECT_TRUE(log_of<T>.gives(0, 1));
}

TYPED_TEST(Elementary, SpecialValuesOfPowFollowC) {
    using T = TypeParam;
    for (const T base : landmarks<T>()) {
        for (const T exponent : landmarks<T>()) {
            const bool is_exact = is_special(base) || is_special(exponent) || std::fabs(base) == 1;
            EXPECT_TRUE(is_exact ? pow_of<T>.is_correctly_rounded(base, exponent)
                                 : pow_of<T>.is_accurate(base, exponent));
        }
    }
}

TYPED_TEST(Elementary, SpecialValuesOfAtan2FollowC) {
    using T = TypeParam;
    for (const T y : landmarks<T>()) {
        for (const T x : landmarks<T>()) {
            const bool is_exact = is_special(y) || is_special(x) || std::fabs(y) == std::fabs(x);
            EXPECT_TRUE(is_exact ? atan2_of<T>.is_correctly_rounded(y, x)
                                 : atan2_of<T>.is_accurate(y, x));
        }
    }
}

}  // namespace
}  // namespace noisec::lanes
