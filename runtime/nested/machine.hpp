#pragma once

/// A *machine* is a lane family with memory and uniform control flow. The drivers in this folder
/// are templates over one, so the interpreter runs the very code that the JIT and the exports
/// trace.
///
/// EagerMachine shows what a machine offers. When code is traced, a value lasts only to the end of
/// the block that made it, so state must live in memory or in a variable.

#include <cstddef>
#include <cstring>

#include "runtime/lanes/scalar.hpp"
#include "runtime/lanes/value.hpp"

namespace noisec {

struct EagerMachine {
    using Lanes = lanes::Scalar;

    template <class T>
    using Value = lanes::Value<Lanes, T>;
    using Int = Value<i32>;
    using Bool = Value<bool>;

    struct Pointer {
        std::byte* address = nullptr;

        [[nodiscard]] Pointer plus(Int count, std::size_t bytes_each) const {
            return plus_bytes(static_cast<std::size_t>(count.raw) * bytes_each);
        }

        [[nodiscard]] Pointer plus_bytes(std::size_t bytes) const { return {address + bytes}; }
    };

    template <class T>
    struct Array {
        Pointer start;

        [[nodiscard]] Array from(Int index) const {
            return {start.plus(index, size_of(type_of<T>))};
        }

        [[nodiscard]] Value<T> operator[](Int index) const {
            return Lanes::load<T>(from(index).start.address);
        }

        [[nodiscard]] Value<T> vector(Int index) const { return (*this)[index]; }

        void set(Int index, Value<T> value) const {
            Lanes::store<T>(from(index).start.address, value.raw);
        }

        void set_vector(Int index, Value<T> value) const { set(index, value); }
    };

    /// For each lane, the value at its index. It may read two vectors' worth past the least index.
    template <class T>
    static Value<T> gather(Array<T> values, Int indices) {
        return values[indices];
    }

    static Int lane_count() { return 1; }
    static Int lane_index() { return 0; }
    /// Rounds up to whole vectors.
    static Int padded(Int count) { return count; }
    static Bool any(Bool mask) { return mask; }
    static Int least(Int values) { return values; }

    /// A variable with one value for all lanes.
    template <class T>
    static lanes::Variable<Lanes, T> uniform(Value<T> initial) {
        return lanes::Variable<Lanes, T>(initial);
    }

    template <class Body>
    static void when(Bool condition, Body body) {
        if (condition.raw) {
            body();
        }
    }

    template <class Body, class Other>
    static void when(Bool condition, Body body, Other other) {
        if (condition.raw) {
            body();
        } else {
            other();
        }
    }

    /// Runs `body` once, and again while it returns true.
    template <class Body>
    static void repeat(Body body) {
        while (body().raw) {
        }
    }

    /// `first` must be below `end`.
    template <class Body>
    static void for_range(Int first, Int end, Int step, Body body) {
        for (i32 index = first.raw; index < end.raw; index += step.raw) {
            body(Int(index));
        }
    }

    /// Runs `body(lane)` for each lane in which `mask` is true.
    template <class Body>
    static void for_lanes(Bool mask, Body body) {
        when(mask, [&] { body(Int(0)); });
    }

    /// Calls `body`, which may use no traced value but its arguments. It is traced as a routine,
    /// which equal calls share.
    template <class Body, class... Arguments>
    static void routine(const char* /*name*/, Body body, Arguments... arguments) {
        body(arguments...);
    }
};

}  // namespace noisec
