#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "noisec/error.hpp"
#include "noisec/noisec.h"

/// What every function of the C API needs: to check what it is given, and to let nothing be thrown.
/// A `name` is that of the argument or field in noisec.h, for messages.
namespace noisec::c_api {

/// An Error with a status of its own. Any other is NOISEC_ERROR_ARGUMENT.
class Failure : public Error {
public:
    Failure(noisec_status status, const std::string& message) : Error(message), status_(status) {}
    [[nodiscard]] noisec_status status() const { return status_; }

private:
    noisec_status status_;
};

/// Keeps the message of the exception that is being handled, and returns its status.
noisec_status report_exception() noexcept;
void keep_message(const char* message) noexcept;

/// The body of a function of the C API.
template <class Body>
noisec_status guarded(Body body) noexcept {
    try {
        body();
        return NOISEC_OK;
    } catch (...) {
        return report_exception();
    }
}

[[noreturn]] void refuse_null(std::string_view name);
[[noreturn]] void refuse_index(std::uint64_t index, std::size_t count, std::string_view noun);
void check_array(const void* first, std::uint64_t count, std::size_t size, std::size_t alignment,
                 std::string_view name);
/// For the values from 0 to `last`.
void check_choice(std::int32_t value, std::int32_t last, std::string_view name);
void check_reserved(std::int32_t reserved, std::string_view name);

template <class T>
T& required(T* pointer, std::string_view name) {
    if (pointer == nullptr) {
        refuse_null(name);
    }
    return *pointer;
}

inline std::string_view required_text(const char* text, std::string_view name) {
    return &required(text, name);
}

inline std::string_view optional_text(const char* text, std::string_view otherwise = {}) {
    return text != nullptr ? text : otherwise;
}

/// An empty array may be null.
template <class T>
std::span<T> array(T* first, std::uint64_t count, std::string_view name) {
    if (count > 0) {
        check_array(static_cast<const void*>(first), count, sizeof(T), alignof(T), name);
    }
    return {first, static_cast<std::size_t>(count)};
}

inline std::string_view sized_text(const char* text, uint64_t length, std::string_view name) {
    if (length == NOISEC_ZERO_TERMINATED) {
        return required_text(text, name);
    }
    const std::span<const char> bytes = array(text, length, name);
    return {bytes.begin(), bytes.end()};
}

template <class Range>
const auto& element(const Range& items, std::uint64_t index, std::string_view noun) {
    if (index >= items.size()) {
        refuse_index(index, items.size(), noun);
    }
    return items[static_cast<std::size_t>(index)];
}

/// The body of a function that makes a handle, from what `make` returns.
template <class Handle, class Make>
noisec_status create(Handle** handle, std::string_view name, Make make) noexcept {
    return guarded([&] {
        required(handle, name) = nullptr;
        // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): `guarded` handles it.
        *handle = new Handle{make()};
    });
}

/// What a `struct_size` of 0 stands for. When a released struct grows, give its old size here.
template <class Struct>
inline constexpr std::size_t first_size = sizeof(Struct);
template <>
inline constexpr std::size_t first_size<noisec_detail> = offsetof(noisec_detail, note);
template <>
inline constexpr std::size_t first_size<noisec_erosion_options> =
    offsetof(noisec_erosion_options, wrap);
template <>
inline constexpr std::size_t first_size<noisec_fill_options> = offsetof(noisec_fill_options, data);
template <>
inline constexpr std::size_t first_size<noisec_output> = offsetof(noisec_output, type);

/// The `struct_size` that `given` starts with, if it is one that a struct could have.
std::size_t stated_size(const void* given, std::size_t alignment, std::string_view name);
/// Copies what both sides know of a struct, and refuses the rest unless it is zero.
void copy_known(const void* given, std::span<std::byte> known, std::size_t first,
                std::size_t alignment, std::string_view name);

/// A struct from the caller, of any version, as one of this version. Null gives the defaults.
template <class Struct>
Struct read_struct(const Struct* given, std::string_view name) {
    Struct known{};
    if (given != nullptr) {
        copy_known(given, std::as_writable_bytes(std::span(&known, 1)), first_size<Struct>,
                   alignof(Struct), name);
    }
    if constexpr (requires { known.reserved; }) {
        check_reserved(known.reserved, name);
    }
    return known;
}

/// Fills as much of the caller's struct as both sides know, and says so in its `struct_size`.
template <class Struct>
void write_struct(Struct* target, std::string_view name, Struct value) {
    const std::size_t stated = stated_size(&required(target, name), alignof(Struct), name);
    const std::size_t size = stated == 0 ? first_size<Struct> : std::min(stated, sizeof(Struct));
    value.struct_size = static_cast<std::uint32_t>(size);
    std::memcpy(target, &value, size);
}

/// The names of enumerators are views of whole literals, so a zero follows them.
inline const char* literal(std::string_view name) {
    return name.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
}

constexpr std::int32_t flag(bool value) {
    return value ? 1 : 0;
}

/// Most constants of noisec.h are the numbers of their C++ enumerators; tests hold them to it.
template <class Enum>
constexpr std::int32_t constant(Enum value) {
    return static_cast<std::int32_t>(value);
}

}  // namespace noisec::c_api
