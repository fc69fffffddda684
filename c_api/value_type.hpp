#pragma once

#include "c_api/boundary.hpp"
#include "noisec/value_type.hpp"

namespace noisec::c_api {

ValueType to_value_type(std::int32_t type, std::string_view name);

/// What `array` checks, for values whose type is known only at run time.
std::size_t checked_length(const void* values, std::uint64_t length, ValueType type,
                           std::string_view name);

}  // namespace noisec::c_api
