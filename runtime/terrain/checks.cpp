#include "runtime/terrain/checks.hpp"

#include <cmath>
#include <string>

#include "noisec/error.hpp"
#include "runtime/support/text.hpp"

namespace noisec::terrain {

void check_length(std::string_view what, std::size_t held, std::size_t count, std::size_t each) {
    if (held / each < count) {
        throw Error(std::string("the buffer for ").append(what) + " is too short: it holds " +
                    counted(held, "element") + ", and needs " + std::to_string(count * each));
    }
}

void check_range(const ValueRange& range) {
    // Halved as Scale halves them, which can make two denormals equal.
    if (!std::isfinite(range.low) || !std::isfinite(range.high) ||
        range.low / 2 >= range.high / 2) {
        throw Error("a range needs finite ends, the low one below the high one, not " +
                    number_text(range.low) + " to " + number_text(range.high));
    }
}

void check_sea_level(std::optional<double> sea_level) {
    if (sea_level && (std::isnan(*sea_level) || *sea_level < 0 || *sea_level > 1)) {
        throw Error("the sea level must be from 0 to 1, not " + number_text(*sea_level));
    }
}

void check_options(const MapOptions& map) {
    if (map.style < MapStyle::biomes || map.style > MapStyle::normal) {
        throw Error("there is no map style " + std::to_string(static_cast<int>(map.style)));
    }
    if (map.range) {
        check_range(*map.range);
    }
    check_sea_level(map.sea_level);
    if (!std::isfinite(map.relief) || map.relief < 0) {
        throw Error("the relief must be finite and at least 0, not " + number_text(map.relief));
    }
    if (map.rise && (!std::isfinite(*map.rise) || *map.rise <= 0)) {
        throw Error("the rise must be finite and above 0, not " + number_text(*map.rise));
    }
}

}  // namespace noisec::terrain
