#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "c_api/boundary.hpp"
#include "noisec/engine.hpp"

/// Between the C API's small types and those of C++.
namespace noisec::c_api {

/// The result is this thread's, and lasts until its next call. It allocates only for the name of a
/// parameter that the thread has not passed before.
const FillOptions& fill_options(const noisec_fill_options* given);

std::function<void(double)> to_progress(noisec_progress progress, void* user_data);
Limits to_limits(const noisec_limits* given);
ParameterValues parameter_values(std::span<const noisec_value> values);
std::optional<Lod> level_of_detail(const noisec_lod& lod);
std::vector<std::string> strings(const char* const* first, std::uint64_t count,
                                 std::string_view name);
std::optional<SimdLevel> to_simd_level(std::int32_t level);

inline noisec_range to_c(const Range& range) {
    return {range.min, range.max, flag(range.may_be_nan)};
}

}  // namespace noisec::c_api
