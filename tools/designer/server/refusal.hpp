#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "noisec/error.hpp"

namespace noisec::designer {

enum class Status {
    ok = 200,
    dropped = 204,
    moved = 303,
    malformed = 400,
    forbidden = 403,
    not_found = 404,
    conflict = 409,
    too_large = 413,
    unworkable = 422,
    failed = 500,
};

/// An Error with an HTTP status of its own. Any other is `unworkable`.
class Refusal : public Error {
public:
    Refusal(Status status, const std::string& message) : Error(message), status_(status) {}
    [[nodiscard]] Status status() const { return status_; }

private:
    Status status_;
};

[[nodiscard]] inline Status status_of(const std::exception& error) {
    if (const auto* const refusal = dynamic_cast<const Refusal*>(&error)) {
        return refusal->status();
    }
    return dynamic_cast<const Error*>(&error) != nullptr ? Status::unworkable : Status::failed;
}

/// What one request may ask for.
namespace limit {

inline constexpr std::size_t script_bytes = std::size_t{256} << 10;
inline constexpr std::size_t request_bytes = std::size_t{2} << 20;
inline constexpr std::size_t dropped_bytes = std::size_t{64} << 20;
inline constexpr std::int64_t side = 4096;
inline constexpr std::int64_t samples = std::int64_t{1} << 22;
/// In operations, of which an octave of noise counts as `operations_per_octave`.
inline constexpr double work = 0x1p36;
inline constexpr double operations_per_octave = 16;
/// For one sample. The JIT cannot be stopped, so it gets no script that costs more.
inline constexpr double work_to_compile = 0x1p16;
/// Passes times samples.
inline constexpr double erosion = 0x1p28;

}  // namespace limit

inline void check_script_size(std::size_t bytes) {
    if (bytes > limit::script_bytes) {
        throw Refusal(Status::too_large, std::string("the designer takes at most ")
                                             .append(std::to_string(limit::script_bytes >> 10))
                                             .append(" KiB of script"));
    }
}

}  // namespace noisec::designer
