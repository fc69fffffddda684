#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "noisec/terrain.hpp"

// Each throws an Error that names the cause.

namespace noisec::terrain {

/// `what` holds `held` elements, and needs `each` for each of `count` things.
void check_length(std::string_view what, std::size_t held, std::size_t count, std::size_t each = 1);
void check_range(const ValueRange& range);
void check_sea_level(std::optional<double> sea_level);
void check_options(const MapOptions& map);

}  // namespace noisec::terrain
