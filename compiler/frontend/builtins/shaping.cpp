#include <algorithm>
#include <string>

#include "compiler/frontend/builtins/registry.hpp"
#include "runtime/support/text.hpp"

namespace noisec::sema {
namespace {

/// 3t² - 2t³, which is exactly 0 and 1 at the ends. As one operation, it has tight bounds.
Term ease(Term t) {
    return t.apply(Op::ease);
}

Term smoothstep(Term low, Term high, Term value) {
    return ease(clamp((value - low) / (high - low), 0, 1));
}

/// How far a smooth minimum lies under the plain one, where the two values are `apart`.
Term rounding(Term apart, Term width) {
    const Term overlap = max(width - apart, 0);
    return select(overlap > 0, overlap * overlap / (width * 4), width.like(0));
}

bool is_under_gradient(const Call& call) {
    return call.place().gradient_depth > 0;
}

Term terrace(Term value, Term steps, Term smoothness) {
    const Term height = value * steps;
    const Term step = floor(height);
    const Term riser = smoothstep(1 - smoothness, step.like(1), height - step);
    return select(smoothness > 0, step + riser, step) / steps;
}

/// The numbers of one of a spline's arrays.
std::vector<Value> spline_column(const Call& call, std::string_view argument, std::size_t length) {
    const Operand& given = call[argument];
    if (given.value.checked().kind != Value::Kind::array) {
        call.reporter().fail(
            given.span,
            call.describe(argument) + " must be an array, but this is " + given.value.describe(),
            "write it as [a, b, c]");
    }
    const std::span<const Value> items = given.value.items();
    if (length != 0 && items.size() != length) {
        const std::string_view singular = argument.substr(0, argument.size() - 1);
        call.reporter().fail(given.span, "this spline has " + counted(length, "knot") + ", but " +
                                             counted(items.size(), singular));
    }
    call.lowering().spend(2 * items.size());
    for (const Value& item : items) {
        expect_number(call.reporter(), "each of a spline's " + std::string(argument),
                      {item, given.span});
    }
    return {items.begin(), items.end()};
}

void check_knots(const Call& call, std::span<const Value> knots) {
    const Span span = call["knots"].span;
    if (knots.size() < 2) {
        call.reporter().fail(span, "a spline needs at least two knots");
    }
    for (std::size_t i = 0; i < knots.size(); ++i) {
        if (knots[i].term.varies()) {
            call.reporter().fail(span, "a spline's knots may not vary with position",
                                 "its values and slopes may");
        }
        const auto now = knots[i].term.constant();
        const auto before = i > 0 ? knots[i - 1].term.constant() : std::nullopt;
        if (now && before && !(*before < *now)) {
            call.reporter().fail(span, "a spline's knots must increase, but " + number_text(*now) +
                                           " follows " + number_text(*before));
        }
    }
}

Value spline(const Call& call) {
    const std::vector<Value> knots = spline_column(call, "knots", 0);
    check_knots(call, knots);
    const std::vector<Value> values = spline_column(call, "values", knots.size());
    const std::vector<Value> slopes =
        call.has("slopes") ? spline_column(call, "slopes", knots.size()) : std::vector<Value>();
    const Value& input = expect_number(call.reporter(), call.describe("v"), call["v"]);

    Common common = Common::of(input);
    for (const std::vector<Value>* column : {&knots, &values, &slopes}) {
        for (const Value& item : *column) {
            common = common.meet(Common::of(item));
        }
    }
    common = common.as_float();
    const auto term = [&](const Value& item) { return convert(item, common.type); };
    const Term v = term(input);

    // Picks the ends of the segment first, so that there is one cubic however many knots there are.
    const auto of_segment = [&](const std::vector<Value>& column, std::size_t end) {
        Term picked = term(column[knots.size() - 2 + end]);
        for (std::size_t segment = knots.size() - 2; segment-- > 0;) {
            picked = select(v < term(knots[segment + 1]), term(column[segment + end]), picked);
        }
        return picked;
    };
    const Term start = of_segment(knots, 0);
    const Term width = of_segment(knots, 1) - start;
    const Term along = (v - start) / width;
    Term t = clamp(along, 0, 1);
    if (is_under_gradient(call)) {
        // At a knot the clamp takes its bound, which would make the curve level there.
        t = with_slopes_of(t, select(along.apply(Op::equal, t), along, t));
    }
    const Term from = of_segment(values, 0);
    const Term level = lerp(from, of_segment(values, 1), ease(t));
    if (slopes.empty()) {
        return Value::scalar(level, common.literal);
    }
    const Term leaving = of_segment(slopes, 0);
    const Term arriving = of_segment(slopes, 1);
    const Term bend = width * t * (1 - t) * (leaving * (1 - t) - arriving * t);
    const Term beyond =
        leaving * min(v - term(knots.front()), 0) + arriving * max(v - term(knots.back()), 0);
    return Value::scalar(level + (bend + beyond), common.literal);
}

/// A built-in that is one formula over floats.
Value of_floats(const Call& call, const std::function<Term(const Scalars&)>& compute) {
    return componentwise(call.reporter(), call.name(), call.operands(),
                         [&](const Scalars& scalars) {
                             const Scalars in = scalars.as_floats();
                             return in.result(compute(in));
                         });
}

BuiltinEntry formula(std::string_view name, std::string_view summary,
                     std::vector<BuiltinArgument> arguments, Term (*compute)(const Scalars&)) {
    return {{name, "Shaping", summary, std::move(arguments)},
            [compute](const Call& call) { return of_floats(call, compute); }};
}

Value smooth_max(const Call& call) {
    return of_floats(call, [&](const Scalars& in) {
        Term apart = abs(in[0] - in[1]);
        if (is_under_gradient(call)) {
            // At a tie `max` takes the second value, so this must count that as the greater too.
            apart = with_slopes_of(apart, abs(in[1] - in[0]));
        }
        const Term lift = rounding(apart, in[2]);
        return max(in[0], in[1]) + lift;
    });
}

Value blended(const Call& call) {
    Value blend = of_floats(call, [](const Scalars& in) { return lerp(in[0], in[1], in[2]); });
    call.lowering().pitfalls.note_mixture(call["a"], blend);
    call.lowering().pitfalls.note_mixture(call["b"], blend);
    return blend;
}

Value clamped(const Call& call) {
    return componentwise(call.reporter(), call.name(), call.operands(),
                         [](const Scalars& in) { return in.result(clamp(in[0], in[1], in[2])); });
}

Value within(const Call& call) {
    const Operand& given = call["v"];
    const Value& value = expect_number(call.reporter(), call.describe("v"), given);
    const std::string what = quoted(given.span.text());
    const Dependence on = value.term.dependence();
    if (on.position || on.seed || on.is_in_a_region()) {
        call.reporter().fail(given.span, what + " may depend only on constants and parameters",
                             "to hold a field to a range, use clamp");
    }
    const auto limit = [&](std::string_view argument) {
        const std::optional<f64> known = call.number(argument, Type::f64).constant();
        if (!known) {
            call.reporter().fail(call[argument].span,
                                 call.describe(argument) + " must be known at compile time");
        }
        return *known;
    };
    call.require({value.term.id(), limit("lo"), limit("hi"), false, what}, given.span);
    return value;
}

}  // namespace

BuiltinGroup shaping_builtins() {
    using namespace argument;
    const std::vector smooth{
        required("a"), required("b"),
        required("width", "The corner is rounded where `a` and `b` differ by less than this.")};
    return {
        {{"clamp",
          "Shaping",
          "Holds `v` between `lo` and `hi`: `min(max(v, lo), hi)`.",
          {required("v"), required("lo"), required("hi")}},
         clamped},
        {{"within",
          "Shaping",
          "Gives `v`, and requires that it lies from `lo` to `hi`. A constant outside that range "
          "is an error in the script, and a fill refuses parameters that put `v` outside it.",
          {required("v", "A number made of constants and parameters."),
           required("lo", "A constant."), required("hi", "A constant.")}},
         within},
        {{"lerp",
          "Shaping",
          "Blends from `a` to `b`: `a + (b - a) * t`. It is exactly `a` where `t` is 0 and "
          "exactly `b` where `t` is 1, even if the other is not finite.",
          {required("a"), required("b"), required("t")}},
         blended},
        formula("smoothstep",
                "Rises smoothly from 0 to 1 as `v` goes from `lo` to `hi`: `t * t * (3 - 2 * t)`, "
                "where `t = clamp((v - lo) / (hi - lo), 0, 1)`.",
                {required("lo"), required("hi"), required("v")},
                [](const Scalars& in) { return smoothstep(in[0], in[1], in[2]); }),
        formula(
            "remap",
            "Maps the range [a, b] to [c, d], without clamping: `lerp(c, d, (v - a) / (b - a))`.",
            {required("v"), required("a"), required("b"), required("c"), required("d")},
            [](const Scalars& in) {
                return lerp(in[3], in[4], (in[0] - in[1]) / (in[2] - in[1]));
            }),
        formula("terrace",
                "Cuts a value into level steps: `(floor(h) + smoothstep(1 - smoothness, 1, h - "
                "floor(h))) / steps`, where `h = v * steps`.",
                {required("v"),
                 optional("steps", Kind::value, 4, positive, "Steps for each unit of `v`."),
                 optional("smoothness", Kind::value, 0, Range{0, 1},
                          "The share of each step that slopes up to the next.")},
                [](const Scalars& in) { return terrace(in[0], in[1], in[2]); }),
        formula("smooth_min",
                "A minimum with a rounded corner: `min(a, b) - h * h / (4 * width)`, where `h = "
                "max(width - abs(a - b), 0)`.",
                smooth,
                [](const Scalars& in) {
                    return min(in[0], in[1]) - rounding(abs(in[0] - in[1]), in[2]);
                }),
        {{"smooth_max", "Shaping",
          "A maximum with a rounded corner: `max(a, b) + h * h / (4 * width)`, where `h = "
          "max(width - abs(a - b), 0)`.",
          smooth},
         smooth_max},
        {{"spline",
          "Shaping",
          "Maps `v` through a cubic Hermite curve. Beyond the first and last knots, the curve goes "
          "on straight, with the slope that it has there.",
          {required("v"),
           required("knots",
                    "An array of increasing values of `v`, which may not vary with position."),
           required("values", "An array of the curve's values at the knots. They may be fields."),
           optional("slopes", Kind::value, std::nullopt, std::nullopt,
                    "An array of the curve's slopes at the knots. They are all 0 unless given.")}},
         spline},
    };
}

}  // namespace noisec::sema
