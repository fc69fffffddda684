#pragma once

#include <string>
#include <tuple>

#include "compiler/loop_ir/control.hpp"
#include "compiler/loop_ir/memory.hpp"

namespace noisec::loops {

/// One value of `bytes` for each lane, at its own index.
template <class T>
Traced<T> gather_each(Pointer start, Int indices, std::size_t bytes = size_of(type_of<T>)) {
    return Traced<T>::from_raw(Tracer::recorder().add(
        {Code::gather, type_of<T>, Shape::varying, bytes, {start.id, indices.raw}}));
}

inline bool is_uniform(Id value) {
    return Tracer::recorder()[value].shape == Shape::uniform;
}

/// The machine of runtime/nested/machine.hpp that records loop IR.
struct TracedMachine {
    using Lanes = Tracer;
    using Pointer = loops::Pointer;
    template <class T>
    using Array = loops::Array<T>;

    /// Indices that lie close together take two loads and a shuffle, in place of a load each.
    template <class T>
    static Traced<T> gather(Array<T> values, Int indices) {
        if (is_uniform(indices.raw)) {
            return values[indices];
        }
        if constexpr (!std::is_same_v<T, f64>) {
            if (known_lanes().value_or(max_lanes) >= 8) {
                return lanes::bitcast<T>(gather_words({values.start}, indices));
            }
        }
        return gather_each<T>(values.start, indices);
    }

    static Int lane_count() { return loops::lane_count(); }
    static Int lane_index() { return loops::lane_index(); }
    static Int padded(Int count) { return loops::padded(count); }
    static Bool any(Bool mask) { return loops::any(mask); }
    static Int least(Int values) { return loops::least(values); }

    template <class T>
    static lanes::Variable<Tracer, T> uniform(Traced<T> initial) {
        return uniform_variable(initial);
    }

    static void when(Bool condition, FunctionRef<void()> body, FunctionRef<void()> other = {}) {
        loops::when(condition, body, other);
    }

    static void repeat(FunctionRef<Bool()> body) { loops::repeat(body); }

    static void for_range(Int first, Int end, Int step, FunctionRef<void(Int)> body) {
        loops::for_range(first, end, step, body);
    }

    static void for_lanes(Bool mask, FunctionRef<void(Int)> body) {
        for_bits(lane_bits(mask), body);
    }

    template <class Body, class... Arguments>
    static void routine(const char* name, Body body, Arguments... arguments) {
        std::vector<Recorder::Argument> given;
        (given.push_back({id_of(arguments), "in_" + std::to_string(given.size())}), ...);
        Tracer::recorder().call(name, false, given, [&](std::span<const Id> own) {
            auto next = own.begin();
            std::apply(body, std::tuple{with_id(arguments, *next++)...});
        });
    }

private:
    static Id id_of(Pointer pointer) { return pointer.id; }
    static Pointer with_id(Pointer /*kind*/, Id id) { return {id}; }

    template <class T>
    static Id id_of(Traced<T> value) {
        return value.raw;
    }

    template <class T>
    static Traced<T> with_id(Traced<T> /*kind*/, Id id) {
        return Traced<T>::from_raw(id);
    }

    static Word gather_words(Array<u32> words, Int indices) {
        const Int first = least(indices);
        const Int near = indices - first;
        const Int lane = near & (lane_count() - 1);
        const Bool is_in_first = near < lane_count();
        const auto picked = [&](Int start) {
            return Word::from_raw(
                Tracer::recorder().add({Code::permute,
                                        Type::u32,
                                        Shape::varying,
                                        0,
                                        {words.from(first).vector(start).raw, lane.raw}}));
        };
        lanes::Variable<Tracer, u32> found;
        when(
            any(near >= 2 * lane_count()),
            [&] { found.set(gather_each<u32>(words.start, indices)); },
            [&] {
                const Word low = picked(0);
                found.set(select(is_in_first, low, picked(lane_count())));
            });
        return found.get();
    }
};

}  // namespace noisec::loops
