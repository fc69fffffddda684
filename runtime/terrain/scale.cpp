#include "runtime/terrain/scale.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "runtime/lanes/float_mode.hpp"
#include "runtime/terrain/checks.hpp"
#include "runtime/terrain/random.hpp"

namespace noisec {
namespace terrain {

double steep_rise(std::vector<double> squares) {
    // Level ground, however much of it, says nothing of the slopes that there are.
    std::erase_if(squares, [](double square) { return square == 0 || !std::isfinite(square); });
    if (squares.empty()) {
        return 1;
    }
    const auto steep = squares.begin() + std::ssize(squares) * 9 / 10;
    std::ranges::nth_element(squares, steep);
    return std::sqrt(*steep);
}

double steep_rise(std::span<const float> heights, const Size2& size) {
    const auto width = static_cast<std::size_t>(size[0]);
    const std::size_t count = width * static_cast<std::size_t>(size[1]);
    std::vector<double> squares(std::min<std::size_t>(count, 16384));
    Random random(0);
    for (std::size_t n = 0; n < squares.size(); ++n) {
        const std::size_t i = squares.size() == count ? n : random.bits() % count;
        const double here = heights[i];
        const double across = (i + 1) % width == 0 ? 0 : heights[i + 1] - here;
        const double down = i + width >= count ? 0 : heights[i + width] - here;
        squares[n] = across * across + down * down;
    }
    return steep_rise(std::move(squares));
}

}  // namespace terrain

namespace {

template <class Integer>
void quantize_to(std::span<const float> values, const ValueRange& range, std::span<Integer> out) {
    const IeeeFloatMode mode;
    terrain::check_range(range);
    terrain::check_length("the integers", out.size(), values.size());
    const terrain::Scale scale(range);
    const auto level = [](double share) {
        return static_cast<Integer>(terrain::level(share, std::numeric_limits<Integer>::max()));
    };
    std::size_t i = 0;
    for (; i + 1 < values.size(); i += 2) {
        const terrain::Pair shares = scale.share(terrain::Pair{values[i], values[i + 1]});
        out[i] = level(shares[0]);
        out[i + 1] = level(shares[1]);
    }
    if (i < values.size()) {
        out[i] = level(scale.share(values[i]));
    }
}

}  // namespace

void quantize(std::span<const float> values, const ValueRange& range, std::span<std::uint8_t> out) {
    quantize_to(values, range, out);
}

void quantize(std::span<const float> values, const ValueRange& range,
              std::span<std::uint16_t> out) {
    quantize_to(values, range, out);
}

double default_sea_level(const ValueRange& range) {
    const IeeeFloatMode mode;
    terrain::check_range(range);
    const double zero = terrain::Scale(range).share(0.0);
    return zero >= 0.05 && zero <= 0.95 ? zero : 0.4;
}

void HeightStatistics::add(std::span<const float> heights, const ValueRange& range,
                           std::optional<double> sea_level) {
    const IeeeFloatMode mode;
    terrain::check_range(range);
    terrain::check_sea_level(sea_level);
    const terrain::Scale scale(range);
    const double sea = sea_level.value_or(default_sea_level(range));
    const double foothills = sea + (1 - sea) * terrain::mountain_line;

    // A copy, which can stay in registers.
    HeightStatistics total = *this;
    for (const double height : heights) {
        if (std::isfinite(height)) {
            total.min = std::min(total.min, height);
            total.max = std::max(total.max, height);
            total.sum += height;
            ++total.finite;
        } else if (std::isnan(height)) {
            ++total.not_numbers;
            continue;
        }
        const double share = scale.share(height);
        total.water += share < sea ? 1 : 0;
        total.mountain += share >= foothills ? 1 : 0;
        total.out_of_range += height < range.low || height > range.high ? 1 : 0;
    }
    total.land += std::ssize(heights) - (total.water - water) - (total.mountain - mountain) -
                  (total.not_numbers - not_numbers);
    *this = total;
}

double HeightStatistics::mean() const {
    const IeeeFloatMode mode;
    return finite > 0 ? sum / static_cast<double>(finite)
                      : std::numeric_limits<double>::quiet_NaN();
}

ValueRange HeightStatistics::extremes() const {
    if (min < max) {
        return {min, max};
    }
    const double reach = min == max ? std::max(1.0, std::abs(min)) : 1;
    return {-reach, reach};
}

}  // namespace noisec
