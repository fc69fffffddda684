#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "compiler/loop_ir/recorder.hpp"
#include "runtime/kernels/lattice.hpp"
#include "runtime/lanes/value.hpp"

namespace noisec::loops {

/// The lane family that computes nothing, but records loop IR. A value is uniform until it meets
/// one that has a value for each lane. Inlining its functions into every kernel would only make
/// noisec larger, and slow to build.
struct Tracer {
    template <class T>
    using Raw = Id;

    static Recorder& recorder() { return Recorder::current(); }

    template <class T>
    [[gnu::noinline]] static Id constant(T value) {
        return recorder().add({Code::constant, type_of<T>, Shape::uniform, to_bits(value)});
    }

    template <Primitive P, class Result, class T, class... Ids>
    [[gnu::noinline]] static Id apply(Ids... operands) {
        return recorder().primitive(P, type_of<Result>, {operands...});
    }

    template <Primitive P, class T>
    static Id shift(Id value, int count) {
        return count == 0 ? value : apply<P, T, T>(value, constant(static_cast<T>(count)));
    }

    template <std::size_t Size>
    static Id lookup(const std::array<f32, Size>& values, Id index) {
        Table table{Type::f32, std::vector<Bits>(Size)};
        std::ranges::transform(values, table.values.begin(), to_bits<f32>);
        return recorder().lookup(table, index);
    }

    static std::size_t lookup_width() { return recorder().module().target.lookup_width; }

    template <class T>
    [[gnu::noinline]] static Id declare(Id initial) {
        const Id value = recorder().lanes_vary ? recorder().spread(initial) : initial;
        return recorder().add({Code::variable, type_of<T>, recorder()[value].shape, 0, {value}});
    }
    template <class T>
    [[gnu::noinline]] static Id read(Id variable) {
        return recorder().add({Code::read, type_of<T>, recorder()[variable].shape, 0, {variable}});
    }
    template <class T>
    [[gnu::noinline]] static void write(Id variable, Id value) {
        const Id shaped =
            recorder()[variable].shape == Shape::varying ? recorder().spread(value) : value;
        recorder().add({Code::write, type_of<T>, Shape::none, 0, {variable, shaped}});
    }

    static Id any(Id condition);

    static void when_any(Id condition, FunctionRef<void()> body) {
        recorder().when(any(condition), body, {});
    }

    static void while_any(FunctionRef<Id()> condition, FunctionRef<void()> body) {
        recorder().loop([&] {
            recorder().add({Code::leave_unless, Type::i32, Shape::none, 0, {any(condition())}});
            body();
        });
    }
};

template <class T>
using Traced = lanes::Value<Tracer, T>;
using Bool = Traced<bool>;
using Int = Traced<i32>;
using Word = Traced<u32>;
using Real = Traced<f32>;

inline Word lane_bits(Bool mask) {
    Recorder& recorder = Tracer::recorder();
    return Word::from_raw(
        recorder.add({Code::lane_bits, Type::u32, Shape::uniform, 0, {recorder.spread(mask.raw)}}));
}

// Kernels and operations call `lattice_cell` and `locate` unqualified, so for traced values they
// find these overloads, which let the target's `TargetMath` take over.

[[nodiscard]] Word lattice_cell(Traced<f64> value);

[[nodiscard]] lanes::Coordinate<Tracer> locate(const lanes::LatticeAxis<Tracer>& axis,
                                               Traced<f64> position);

template <std::size_t Dims>
lanes::Coordinates<Tracer, Dims> locate(const lanes::Lattice<Tracer, Dims>& lattice,
                                        const lanes::Position<Tracer, Dims>& position) {
    return lanes::array_of<Dims>([&](auto axis) { return locate(lattice[axis], position[axis]); });
}

inline Id Tracer::any(Id condition) {
    return recorder()[condition].shape == Shape::uniform
               ? condition
               : (lane_bits(Bool::from_raw(condition)) != 0U).raw;
}

}  // namespace noisec::loops
