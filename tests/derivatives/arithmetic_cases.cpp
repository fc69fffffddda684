// Operators, math, shaping, conversions and stacks.
#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "tests/derivatives/cases.hpp"

namespace noisec::test {
namespace {

double phase(const Place& place, const Vector& rates) {
    double sum = 0;
    for (std::size_t axis = 0; axis < place.dims; ++axis) {
        sum += rates[axis] * place.p[axis];
    }
    return sum;
}

double lerp(double from, double to, double t) {
    return from + (to - from) * t;
}

double smoothstep(double low, double high, double v) {
    const double t = std::clamp((v - low) / (high - low), 0.0, 1.0);
    return 3 * t * t - 2 * t * t * t;
}

double modulo(double a, double b) {
    return a - std::floor(a / b) * b;
}

double rounding(double a, double b, double width) {
    return std::pow(std::max(width - std::abs(a - b), 0.0), 2) / (4 * width);
}

double terrace(double v, double steps, double smoothness) {
    return (std::floor(v * steps) + smoothstep(1 - smoothness, 1, modulo(v * steps, 1))) / steps;
}

using Three = std::array<double, 3>;

/// With knots at -0.6, 0.1 and 0.5, in the Hermite basis.
double spline(double v, const Three& values, const Three& slopes) {
    constexpr Three knots{-0.6, 0.1, 0.5};
    if (v < knots[0] || v > knots[2]) {
        const std::size_t end = v < knots[0] ? 0 : 2;
        return values[end] + slopes[end] * (v - knots[end]);
    }
    const std::size_t i = v < knots[1] ? 0 : 1;
    const double width = knots[i + 1] - knots[i];
    const double t = (v - knots[i]) / width;
    const double s = 1 - t;
    return s * s * ((1 + 2 * t) * values[i] + t * width * slopes[i]) +
           t * t * ((1 + 2 * s) * values[i + 1] - s * width * slopes[i + 1]);
}

struct Formula {
    const char* name;
    const char* field;
    double (*of)(double a, double b, double c);
    bool is_wide = true;
};

#define NOISEC_IS(value)                                     \
    []([[maybe_unused]] double a, [[maybe_unused]] double b, \
       [[maybe_unused]] double c) -> double { return value; }

// What is level between its steps is multiplied by a wave, so that a slope of its own would show.
constexpr std::array operators{
    Formula{"sum", "a + b - c", NOISEC_IS(a + b - c)},
    Formula{"product", "-a * b * c", NOISEC_IS(-a* b* c)},
    Formula{"square", "a * a", NOISEC_IS(a* a)},
    Formula{"quotient", "a / b + 2 / c + b / 3", NOISEC_IS(a / b + 2 / c + b / 3)},
    Formula{"remainder", "5 * a % -b", NOISEC_IS(modulo(5 * a, -b))},
    Formula{"choice", "if a > 0.2 then b else a * c", NOISEC_IS(a > 0.2 ? b : a * c)},
    Formula{"element", "[a, b, 3][i32(3 * c)] * c",
            NOISEC_IS((c < 1.0 / 3   ? a
                       : c < 2.0 / 3 ? b
                                     : 3) *
                      c)},
    Formula{"table", "[2, 5, 3][i32(3 * c)] * a",
            NOISEC_IS((c < 1.0 / 3   ? 2
                       : c < 2.0 / 3 ? 5
                                     : 3) *
                      a)},
    Formula{"stack",
            "stack { layer one = a with amplitude: b, offset: c; layer two = b with blend: add;"
            " layer three = c with blend: subtract, enabled: a > 0; layer four = a with blend: "
            "multiply }",
            NOISEC_IS((a * b + c + b - (a > 0 ? c : 0)) * a)},
    Formula{"stack_of_choices",
            "stack { layer one = b; layer two = a with blend: replace, enabled: c > 0.3;"
            " layer three = c with blend: min; layer four = -c with blend: max;"
            " layer five = b with blend: lerp, t: c }",
            NOISEC_IS(lerp(std::max(std::min(c > 0.3 ? a : b, c), -c), b, c))},
};

constexpr std::array math{
    Formula{"abs", "abs(a)", NOISEC_IS(std::abs(a))},
    Formula{"min", "min(a, b - 1, c)", NOISEC_IS(std::min({a, b - 1, c}))},
    Formula{"max", "max(a, b - 1, c)", NOISEC_IS(std::max({a, b - 1, c}))},
    Formula{"floor", "floor(3 * a) * b", NOISEC_IS(std::floor(3 * a) * b)},
    Formula{"ceil", "ceil(3 * a) * b", NOISEC_IS(std::ceil(3 * a) * b)},
    Formula{"round", "round(3 * a) * b", NOISEC_IS(std::round(3 * a) * b)},
    Formula{"fract", "fract(3 * a)", NOISEC_IS(modulo(3 * a, 1))},
    Formula{"div", "div(3 * a, b) * c", NOISEC_IS(std::floor(3 * a / b) * c)},
    Formula{"mod", "mod(5 * a, b)", NOISEC_IS(modulo(5 * a, b))},
    Formula{"sign", "sign(a) * b", NOISEC_IS(std::copysign(b, a))},
    Formula{"sqrt", "sqrt(b)", NOISEC_IS(std::sqrt(b))},
    Formula{"pow", "pow(b, a)", NOISEC_IS(std::pow(b, a))},
    Formula{"pow_of_a_constant", "pow(3, a)", NOISEC_IS(std::pow(3, a))},
    Formula{"pow_of_negatives", "pow(a, 3) + pow(-b, -2)", NOISEC_IS(a* a* a + 1 / (b * b))},
    Formula{"pow_by_a_fraction", "pow(c, 0.3)", NOISEC_IS(std::pow(c, 0.3))},
    Formula{"exp", "exp(a)", NOISEC_IS(std::exp(a))},
    Formula{"exp2", "exp2(a)", NOISEC_IS(std::exp2(a))},
    Formula{"log", "log(b)", NOISEC_IS(std::log(b))},
    Formula{"log2", "log2(b)", NOISEC_IS(std::log2(b))},
    Formula{"sin", "sin(4 * a)", NOISEC_IS(std::sin(4 * a))},
    Formula{"cos", "cos(4 * a)", NOISEC_IS(std::cos(4 * a))},
    Formula{"tan", "tan(a)", NOISEC_IS(std::tan(a))},
    Formula{"asin", "asin(a)", NOISEC_IS(std::asin(a))},
    Formula{"acos", "acos(a)", NOISEC_IS(std::acos(a))},
    Formula{"atan2", "atan2(a, b - 1.5)", NOISEC_IS(std::atan2(a, b - 1.5))},
    Formula{"tanh", "tanh(3 * a)", NOISEC_IS(std::tanh(3 * a))},
    Formula{"length", "length(vec2(a, c))", NOISEC_IS(std::hypot(a, c))},
    Formula{"normalize", "normalize(vec3(a, b, c)).y", NOISEC_IS(b / std::hypot(a, b, c))},
    Formula{"dot", "dot(vec4(a, b, c, a), vec4(b, c, 2, a))",
            NOISEC_IS(a* b + b * c + 2 * c + a * a)},
    Formula{"cross", "dot(cross(vec3(a, b, c), vec3(c, 2, a)), vec3(1, 2, 3))",
            NOISEC_IS((b * a - c * 2) + 2 * (c * c - a * a) + 3 * (a * 2 - b * c))},
    Formula{"xor", "xor(i32(8 * c), 5) * a", NOISEC_IS((static_cast<int>(8 * c) ^ 5) * a)},
};

constexpr std::array shaping{
    Formula{"clamp", "clamp(a, -c, b / 4)", NOISEC_IS(std::clamp(a, -c, b / 4))},
    Formula{"within", "within(3, 0, 4) * a", NOISEC_IS(3 * a)},
    Formula{"lerp", "lerp(a, b, 2 * c - 0.5)", NOISEC_IS(lerp(a, b, 2 * c - 0.5))},
    Formula{"smoothstep", "smoothstep(-c, b / 2, a)", NOISEC_IS(smoothstep(-c, b / 2, a))},
    Formula{"smoothstep_down", "smoothstep(0.7, -0.7, a)", NOISEC_IS(smoothstep(0.7, -0.7, a))},
    Formula{"remap", "remap(a, -c, b, c, b * b)", NOISEC_IS(lerp(c, b* b, (a + c) / (b + c)))},
    Formula{"terrace", "terrace(a, 1 + b, c)", NOISEC_IS(terrace(a, 1 + b, c))},
    Formula{"terrace_with_cliffs", "terrace(a, 3) * b", NOISEC_IS(std::floor(3 * a) / 3 * b)},
    Formula{"smooth_min", "smooth_min(a, c, b / 2)",
            NOISEC_IS(std::min(a, c) - rounding(a, c, b / 2))},
    Formula{"smooth_max", "smooth_max(a, c, b / 2)",
            NOISEC_IS(std::max(a, c) + rounding(a, c, b / 2))},
    Formula{"spline", "spline(a, [-0.6, 0.1, 0.5], [1, -2, 0.5])",
            NOISEC_IS(spline(a, {1, -2, 0.5}, {}))},
    Formula{"spline_with_slopes", "spline(a, [-0.6, 0.1, 0.5], [1, -2, 0.5], [3, -1, 2])",
            NOISEC_IS(spline(a, {1, -2, 0.5}, {3, -1, 2}))},
    Formula{"spline_of_fields", "spline(a, [-0.6, 0.1, 0.5], [b, 1, c], [c, b, -1])",
            NOISEC_IS(spline(a, {b, 1, c}, {c, b, -1}))},
};

constexpr std::array types{
    Formula{"f32", "f32(a) * b", NOISEC_IS(a* b), false},
    Formula{"f64", "f64(a) * b", NOISEC_IS(a* b)},
    Formula{"f32_of_a_bool", "f32(a > 0) * b", NOISEC_IS(a > 0 ? b : 0)},
    Formula{"i32", "i32(3 * a) * b", NOISEC_IS(std::trunc(3 * a) * b)},
    Formula{"u32", "u32(3 * b) * a", NOISEC_IS(std::trunc(3 * b) * a)},
    Formula{"vec2", "(vec2(a, b) * c).yx.x", NOISEC_IS(b* c)},
    Formula{"vec3", "(vec3(a, b, c) / b).z", NOISEC_IS(c / b)},
    Formula{"vec4", "(vec4(a, 1, b, c) * a).w", NOISEC_IS(c* a)},
    Formula{"lattice", "lattice(3 * b) * a", NOISEC_IS(std::floor(3 * b) * a)},
    // It keeps the exponent alone.
    Formula{"bitcast", "bitcast(bitcast(f32(b)) & 0x7f800000) * a",
            NOISEC_IS(std::exp2(std::floor(std::log2(b))) * a)},
    Formula{"len", "len([a, b, c]) * a", NOISEC_IS(3 * a)},
};

#undef NOISEC_IS

}  // namespace

Waves::Waves(const Place& place)
    : a(0.9 * std::sin(phase(place, {0.31, 0.17, -0.23, 0.29}))),
      b(1.5 + std::cos(phase(place, {-0.13, 0.37, 0.19, 0.11}))),
      c(0.5 + 0.4 * std::sin(phase(place, {0.22, -0.27, 0.33, -0.41}))) {}

std::string Waves::declarations(const std::string& type) {
    return joined("fn phase(r) = r.x * x + r.y * y + (if dims > 2 then r.z * z else 0)",
                  " + (if dims > 3 then r.w * w else 0)\n", "let a = ", type,
                  "(0.9 * sin(phase(vec4(0.31, 0.17, -0.23, 0.29))))\n", "let b = ", type,
                  "(1.5 + cos(phase(vec4(-0.13, 0.37, 0.19, 0.11))))\n", "let c = ", type,
                  "(0.5 + 0.4 * sin(phase(vec4(0.22, -0.27, 0.33, -0.41))))\n");
}

std::vector<Case> arithmetic_cases() {
    std::vector<Case> cases;
    for (const auto formulas :
         std::array<std::span<const Formula>, 4>{operators, math, shaping, types}) {
        for (const Formula& formula : formulas) {
            const auto definition = [of = formula.of](const Place& place) {
                const auto [a, b, c] = Waves(place);
                return of(a, b, c);
            };
            cases.push_back({formula.name, formula.field, definition, {2, 3, 4}, formula.is_wide});
        }
    }
    // Arithmetic has any number of derivatives, so here are its third.
    cases.push_back({"gradient",
                     "gradient(a * b).y",
                     [](const Place& place) {
                         const Waves waves(place);
                         return 0.9 * 0.17 * std::cos(phase(place, {0.31, 0.17, -0.23, 0.29})) *
                                    waves.b -
                                0.37 * std::sin(phase(place, {-0.13, 0.37, 0.19, 0.11})) * waves.a;
                     },
                     {2, 3, 4},
                     true});
    return cases;
}

}  // namespace noisec::test
