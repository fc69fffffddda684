#pragma once

#include <optional>
#include <utility>

#include "compiler/loop_ir/tracer.hpp"

/// Uniform control flow and work across lanes, which only the scheduler may use.
namespace noisec::loops {

inline std::optional<int> known_lanes() {
    return Tracer::recorder().module().target.lanes;
}

inline Int lane_count() {
    if (const std::optional<int> lanes = known_lanes()) {
        return *lanes;
    }
    return Int::from_raw(Tracer::recorder().add({Code::lane_count, Type::i32, Shape::uniform}));
}

/// `multiple` is a power of two.
inline Int padded(Int count, Int multiple = lane_count()) {
    return (count + (multiple - 1)) & -multiple;
}

inline Int lowest_bit(Word bits) {
    return Int::from_raw(
        Tracer::recorder().add({Code::lowest_bit, Type::i32, Shape::uniform, 0, {bits.raw}}));
}

/// How many vectors `count` values fill.
inline Int whole_vectors(Int count) {
    return count >> lowest_bit(lanes::bitcast<u32>(lane_count()));
}

inline Int lane_index() {
    return Int::from_raw(Tracer::recorder().add({Code::lane_index, Type::i32, Shape::varying}));
}

inline Bool any(Bool mask) {
    return Bool::from_raw(Tracer::any(mask.raw));
}

inline Int least(Int values) {
    Recorder& recorder = Tracer::recorder();
    return Int::from_raw(
        recorder.add({Code::least, Type::i32, Shape::uniform, 0, {recorder.spread(values.raw)}}));
}

/// Runs `work` such that the variables that it declares are uniform.
template <class Work>
auto uniformly(Work work) {
    const bool outer = std::exchange(Tracer::recorder().lanes_vary, false);
    auto result = work();
    Tracer::recorder().lanes_vary = outer;
    return result;
}

/// A variable with one value for all lanes.
template <class T>
lanes::Variable<Tracer, T> uniform_variable(Traced<T> initial) {
    return uniformly([&] { return lanes::Variable<Tracer, T>(initial); });
}

inline void when(Bool condition, FunctionRef<void()> body, FunctionRef<void()> other = {}) {
    Tracer::recorder().when(condition.raw, body, other);
}

inline void give_value(Id result) {
    Tracer::recorder().add({Code::return_value, Type::i32, Shape::none, 0, {result}});
}

inline void return_value(Int result) {
    give_value(result.raw);
}

/// Runs `body` once, and again while it returns true.
inline void repeat(FunctionRef<Bool()> body) {
    Recorder& recorder = Tracer::recorder();
    recorder.loop(
        [&] { recorder.add({Code::leave_unless, Type::i32, Shape::none, 0, {body().raw}}); });
}

/// Runs `body(first)`, `body(first + step)` and so on while below `end`, which `first` must be.
inline void for_range(Int first, Int end, Int step, FunctionRef<void(Int)> body) {
    auto counter = uniform_variable(first);
    repeat([&] {
        const Int index = counter.get();
        body(index);
        counter.set(index + step);
        return index + step < end;
    });
}

/// For each vector of `count` values, of which there is at least one.
inline void for_vectors(Int count, FunctionRef<void(Int)> body) {
    for_range(0, count, lane_count(), body);
}

/// As `for_vectors`, but unrolled if the lanes are known.
inline void for_few_vectors(int count, FunctionRef<void(Int)> body) {
    const std::optional<int> lanes = known_lanes();
    if (!lanes) {
        for_vectors(count, body);
        return;
    }
    for (int first = 0; first < count; first += *lanes) {
        body(first);
    }
}

/// Runs `body` with the place of each bit that is set, from the lowest.
inline void for_bits(Word bits, FunctionRef<void(Int)> body) {
    when(bits != 0U, [&] {
        auto left = uniform_variable(bits);
        repeat([&] {
            const Word now = left.get();
            body(lowest_bit(now));
            left.set(now & (now - 1U));
            return (now & (now - 1U)) != 0U;
        });
    });
}

}  // namespace noisec::loops
