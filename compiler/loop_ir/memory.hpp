#pragma once

#include <algorithm>
#include <cstddef>

#include "compiler/loop_ir/control.hpp"
#include "runtime/backend/backend.hpp"

namespace noisec::loops {

struct Pointer {
    Id id = 0;

    [[nodiscard, gnu::noinline]] Pointer plus(Int count, std::size_t bytes_each) const {
        return {Tracer::recorder().add(
            {Code::offset, Type::i32, Shape::pointer, bytes_each, {id, count.raw}})};
    }
    [[nodiscard]] Pointer plus_bytes(std::size_t bytes) const {
        return plus(static_cast<i32>(bytes), 1);
    }

    [[nodiscard]] Bool is_null() const {
        return Bool::from_raw(
            Tracer::recorder().add({Code::is_null, Type::boolean, Shape::uniform, 0, {id}}));
    }

    /// The first multiple of `bytes`, a power of two, from here on.
    [[nodiscard]] Pointer aligned(i32 bytes) const {
        const Int address = Int::from_raw(
            Tracer::recorder().add({Code::address, Type::i32, Shape::uniform, 0, {id}}));
        return plus(-address & (bytes - 1), 1);
    }

    /// The pointer that is stored here.
    [[nodiscard]] Pointer follow() const {
        return {Tracer::recorder().add({Code::load, Type::i32, Shape::pointer, 0, {id}})};
    }
};

inline Pointer on_stack(std::size_t bytes, Type type = Type::i32) {
    return {Tracer::recorder().add({Code::stack, type, Shape::pointer, bytes})};
}

/// Values of one type in memory. A bool is held as a u32.
template <class T>
struct Array {
    Pointer start;

    [[nodiscard]] Array from(Int index) const { return {start.plus(index, size_of(type_of<T>))}; }

    /// One value, for all lanes.
    [[nodiscard]] Traced<T> operator[](Int index) const { return load(index, Shape::uniform); }
    [[nodiscard]] Traced<T> vector(Int index) const { return load(index, Shape::varying); }

    void set(Int index, Traced<T> value) const { store(index, value.raw); }
    void set_vector(Int index, Traced<T> value) const {
        store(index, Tracer::recorder().spread(value.raw));
    }

private:
    [[nodiscard, gnu::noinline]] Traced<T> load(Int index, Shape shape) const {
        if constexpr (std::is_same_v<T, bool>) {
            const Array<u32> words{start};
            return (shape == Shape::varying ? words.vector(index) : words[index]) != 0U;
        } else {
            return Traced<T>::from_raw(
                Tracer::recorder().add({Code::load, type_of<T>, shape, 0, {from(index).start.id}}));
        }
    }

    [[gnu::noinline]] void store(Int index, Id value) const {
        if constexpr (std::is_same_v<T, bool>) {
            value = select(Bool::from_raw(value), Word(1U), 0U).raw;
        }
        Tracer::recorder().add(
            {Code::store, Type::i32, Shape::none, 0, {from(index).start.id, value}});
    }
};

/// Memory that a routine has to itself while it runs. It follows the tile's buffers.
class Locals {
public:
    explicit Locals(Pointer start) : start_(start) {}

    template <class T>
    Array<T> take(int count) {
        const Array<T> array{start_.plus_bytes(bytes_)};
        bytes_ += round_up<std::size_t>(static_cast<std::size_t>(count) * size_of(type_of<T>), 64);
        std::size_t& most = Tracer::recorder().module().local_bytes;
        most = std::max(most, bytes_);
        return array;
    }

private:
    Pointer start_;
    std::size_t bytes_ = 0;
};

}  // namespace noisec::loops
