#include "compiler/loops/shader_math.hpp"

#include <array>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "compiler/loops/control.hpp"
#include "compiler/loops/soft_f64.hpp"
#include "runtime/math/elementary.hpp"
#include "runtime/math/fixed_point.hpp"

namespace noisec::loops {
namespace {

using lanes::bitcast;
using lanes::convert;
using Double = Traced<f64>;
using Words = lanes::Words<Tracer>;
namespace elementary = lanes::elementary;

bool is_shader() {
    return Tracer::recorder().module().target.is_shader;
}

/// Calls the routine of this name, whose result `body` gives.
template <class... Values>
Id call(const std::string& name, auto body, Values... values) {
    std::vector<Recorder::Argument> arguments;
    (arguments.push_back({values.raw, arguments.empty() ? "a" : "b"}), ...);
    return Tracer::recorder().call(name, true, arguments, [&](std::span<const Id> own) {
        Tracer::recorder().lanes_vary = false;
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            give_value(body(Values::from_raw(own[Index])...).raw);
        }(std::index_sequence_for<Values...>());
    });
}

Words fixed_point(Double value) {
    const auto body = [](Double own) {
        const Words fixed = lanes::soft::fixed_point(lanes::to_words(own));
        return lanes::from_words(fixed.high, fixed.low);
    };
    return lanes::to_words(Double::from_raw(call("fixed_point", body, value)));
}

/// The usual one rounds by adding and taking off a large number, which a shader's compiler undoes.
Real exponential(Real x) {
    using C = elementary::Constants<f32>;
    const Real limited = elementary::limit_size(x, elementary::exp_limit<f32>);
    const Real doublings = floor(limited * std::numbers::log2e_v<f32> + 0.5F);
    const Real r = (limited - doublings * C::ln2_high) - doublings * C::ln2_low;
    return elementary::times_power_of_two(1.0F + (r + elementary::exp_tail(r)),
                                          convert<i32>(doublings));
}

Real power(Real base, Real exponent) {
    const Real size = abs(base);
    const Real ordinary = exponential(exponent * lanes::log(max(size, Real(0x1p-120F))));
    const Real magnitude = select((size == 0.0F) & (exponent > 0.0F), Real(0.0F), ordinary);
    const Real half = exponent * 0.5F;
    return elementary::negate_if((base < 0.0F) & (floor(half) < half), magnitude);
}

/// Whole turns are taken off in f64, so a wave stays smooth far from the origin. `phase` is in
/// turns, in fixed point.
Real wave(Double angle, u32 phase) {
    // Taylor's series of sin(pi r), for |r| <= 1/2.
    constexpr std::array series{3.14159265F,  -5.16771278F,  2.55016404F,
                                -0.59926453F, 0.0821458866F, -0.00737043094F};
    const Word turns = fixed_point(angle * (std::numbers::inv_pi / 2)).low + phase;
    const Word mirrored = select(bitcast<i32>(turns ^ turns << 1) < 0, 0x80000000U - turns, turns);
    const Real r = convert<f32>(bitcast<i32>(mirrored)) * 0x1p-31F;
    return r * elementary::polynomial(r * r, series);
}

template <class To>
Traced<To> as(Id value) {
    return Tracer::recorder()[value].type == Type::f32 ? convert<To>(Real::from_raw(value))
                                                       : convert<To>(Double::from_raw(value));
}

}  // namespace

Word lattice_cell(Double value) {
    return is_shader() ? fixed_point(value).high : lanes::lattice_cell<Tracer>(value);
}

std::optional<Id> trace_shader_math(const Step& step, std::span<const Id> operands) {
    if (step.op < Op::exp || step.op > Op::atan2 ||
        (step.axes == 0 && (step.type == Type::f64 || step.op == Op::pow))) {
        return std::nullopt;
    }
    const std::string name(to_string(step.op));
    const Real first = as<f32>(operands.front());
    const Real last = as<f32>(operands.back());
    Id result = 0;
    switch (step.op) {
        case Op::exp: result = call(name, exponential, first); break;
        case Op::log: result = call(name, lanes::log<Tracer, f32>, first); break;
        case Op::pow: result = call(name, power, first, last); break;
        case Op::atan2: result = call(name, lanes::atan2<Tracer, f32>, first, last); break;
        default:
            const u32 phase = step.op == Op::cos ? 1U << 30 : 0;
            result =
                call(name, [&](Double angle) { return wave(angle, phase); }, as<f64>(operands[0]));
    }
    return step.type == Type::f64 ? as<f64>(result).raw : result;
}

}  // namespace noisec::loops

namespace noisec::lanes {

template <>
Coordinate<loops::Tracer> LatticeAxis<loops::Tracer>::locate(loops::Traced<f64> position) const {
    if (!loops::is_shader()) {
        return Coordinate<loops::Tracer>::from(to_fixed(position).result());
    }
    const loops::Words place = loops::fixed_point(zoomed(position));
    return Coordinate<loops::Tracer>::from(soft::plus(place, loops::fixed_point(shift_)));
}

}  // namespace noisec::lanes
