#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <span>
#include <type_traits>
#include <utility>

#include "noisec/value_type.hpp"

namespace noisec {

/// Memory for one output. Its type must be the output's own, or f32.
struct TypedBuffer {
    void* values = nullptr;
    std::size_t length = 0;  ///< In values, not bytes.
    ValueType type = ValueType::f32;

    TypedBuffer() = default;
    TypedBuffer(void* memory, std::size_t count, ValueType value_type)
        : values(memory), length(count), type(value_type) {}

    /// Refers to a vector, an array or a span.
    template <class Range,
              class T = std::remove_pointer_t<decltype(std::data(std::declval<Range&>()))>>
        requires HostValue<T> && std::convertible_to<Range, std::span<T>>
    TypedBuffer(Range&& range)  // NOLINT(*-explicit-*, *-missing-std-forward)
        : values(std::data(range)), length(std::size(range)), type(value_type_of<T>) {}
};

/// Where samples go: one buffer, or one for each output, as `{heights, blocks}`.
/// It only refers to them, so make it in the call.
class Buffers {
public:
    template <class Range>
        requires std::convertible_to<Range, std::span<float>>
    Buffers(Range&& buffer) : single_(std::forward<Range>(buffer)) {}  // NOLINT(*-explicit-*)

    template <class Range>
        requires std::convertible_to<Range, std::span<const std::span<float>>>
    Buffers(Range&& buffers)  // NOLINT(*-explicit-*)
        : several_(std::forward<Range>(buffers)), form_(Form::several) {}

    Buffers(std::initializer_list<std::span<float>> buffers)
        : several_(buffers.begin(), buffers.size()), form_(Form::several) {}

    template <class Range>
        requires(std::convertible_to<Range, TypedBuffer> &&
                 !std::convertible_to<Range, std::span<float>>)
    Buffers(Range&& buffer)  // NOLINT(*-explicit-*)
        : single_typed_(std::forward<Range>(buffer)), form_(Form::single_typed) {}

    template <class Range>
        requires std::convertible_to<Range, std::span<const TypedBuffer>>
    Buffers(Range&& buffers)  // NOLINT(*-explicit-*)
        : several_typed_(std::forward<Range>(buffers)), form_(Form::several_typed) {}

    /// A template, so that a list of floats alone takes the constructor above.
    template <class = void>
    Buffers(std::initializer_list<TypedBuffer> buffers)
        : several_typed_(buffers.begin(), buffers.size()), form_(Form::several_typed) {}

    [[nodiscard]] std::size_t size() const {
        return form_ == Form::single_typed ? 1 : several_typed_.size() + spans().size();
    }

    [[nodiscard]] TypedBuffer operator[](std::size_t index) const {
        if (form_ == Form::single || form_ == Form::several) {
            return spans()[index];
        }
        return form_ == Form::single_typed ? single_typed_ : several_typed_[index];
    }

    /// The buffers, if they were given as floats alone, and otherwise none.
    [[nodiscard]] std::span<const std::span<float>> spans() const {
        return form_ == Form::single ? std::span(&single_, 1) : several_;
    }

private:
    enum class Form { single, several, single_typed, several_typed };

    std::span<float> single_;
    std::span<const std::span<float>> several_;
    TypedBuffer single_typed_;
    std::span<const TypedBuffer> several_typed_;
    Form form_ = Form::single;
};

}  // namespace noisec
