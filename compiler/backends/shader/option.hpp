#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "compiler/loop_ir/tracer.hpp"
#include "noisec/program.hpp"

namespace noisec::shaders {

using lanes::convert;
using loops::Id;
using loops::Int;
using loops::Real;
using loops::Recorder;
using loops::Shape;

/// A member of the struct of options, other than the seed.
struct Option {
    using Double = loops::Traced<f64>;

    std::string name;
    Parameter parameter;

    [[nodiscard]] Type type() const {
        return parameter.kind == Parameter::Kind::number || parameter.data_dims() != 0 ? Type::f32
                                                                                       : Type::i32;
    }

    template <class T>
    [[nodiscard]] static T nearest(f64 value) {
        using Limits = std::numeric_limits<T>;
        return static_cast<T>(std::clamp<f64>(value, Limits::lowest(), Limits::max()));
    }

    [[nodiscard]] Bits default_bits() const {
        return type() == Type::f32 ? to_bits(nearest<f32>(parameter.default_value))
                                   : to_bits(nearest<i32>(parameter.default_value));
    }

    /// The f64 for a given f32, clamped. The default and the bounds map back to their exact f64s,
    /// or else the rounding error of a frequency such as 0.01 would show far from the origin.
    [[nodiscard]] Double widened(Real given) const {
        Double value = convert<f64>(given);
        if (const f64 usual = parameter.default_value; nearest<f32>(usual) != usual) {
            value = select(given == nearest<f32>(usual), Double(usual), value);
        }
        if (std::isfinite(parameter.min)) {
            value = select(given <= nearest<f32>(parameter.min), Double(parameter.min), value);
        }
        if (std::isfinite(parameter.max)) {
            value = select(given >= nearest<f32>(parameter.max), Double(parameter.max), value);
        }
        return value;
    }

    [[nodiscard]] Double widened(Int given) const {
        const bool is_flag = parameter.kind == Parameter::Kind::boolean;
        const Int least = is_flag ? 0 : nearest<i32>(std::ceil(parameter.min));
        const Int most = is_flag ? 1 : nearest<i32>(std::floor(parameter.max));
        return convert<f64>(min(max(given, least), most));
    }

    [[nodiscard]] Double argument(Recorder& recorder) const {
        const Id given = recorder.argument(type(), Shape::uniform, "options." + name);
        return type() == Type::f32 ? widened(Real::from_raw(given)) : widened(Int::from_raw(given));
    }
};

}  // namespace noisec::shaders
