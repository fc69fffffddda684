#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "c_api/boundary.hpp"
#include "noisec/engine.hpp"
#include "runtime/support/thread_memory.hpp"

/// Between the C API's small types and those of C++.
namespace noisec::c_api {

/// The options of one call. They allocate only for the name of a parameter that the thread has not
/// passed before.
class CallOptions : public FillOptions {
public:
    explicit CallOptions(const noisec_fill_options& given);
    CallOptions(const CallOptions&) = delete;
    CallOptions& operator=(const CallOptions&) = delete;
    ~CallOptions();

private:
    /// The nodes of earlier calls' `parameters` and `data`.
    std::optional<ThreadMemory<ParameterValues>> spare_values_;
    std::optional<ThreadMemory<ParameterData>> spare_data_;
};

CallOptions fill_options(const noisec_fill_options* given);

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
