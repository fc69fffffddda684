#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "noisec/terrain.hpp"
#include "tools/cli/render/request.hpp"
#include "tools/cli/settings.hpp"

namespace noisec::cli {

/// How values become integers and colours.
struct Scales {
    std::vector<ValueRange> ranges;  ///< One for each channel.
    std::optional<double> rise{};
};

/// `measure` goes through the whole render, and tells of each channel. It is called at most once.
[[nodiscard]] Scales find_scales(const Program& program, const Settings& settings,
                                 const Request& request,
                                 const std::function<std::vector<HeightStatistics>()>& measure);

}  // namespace noisec::cli
