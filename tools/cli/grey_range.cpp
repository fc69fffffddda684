#include "tools/cli/grey_range.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "noisec/engine.hpp"
#include "tools/cli/settings.hpp"

namespace noisec::cli {
namespace {

/// Samples a field at the same scattered points on every run and machine.
class Survey {
public:
    // The interpreter gives the JIT's bits, and for so few points it gives them sooner.
    Survey(const Program& program, const ParameterValues& parameters)
        : generator_(Engine().load(program)), options_{.parameters = parameters, .threads = 1} {}

    /// Values in the square from (low, low) to (high, high), in order and without NaN.
    [[nodiscard]] std::vector<float> square(double low, double high) {
        // The standard fixes an engine's output, but not a distribution's.
        const auto coordinate = [&] {
            return low + (high - low) * (static_cast<double>(random_() >> 11) * 0x1p-53);
        };
        std::vector<Point2> points(4096);
        std::ranges::generate(points, [&] { return Point2{coordinate(), coordinate()}; });
        std::vector<float> values(points.size());
        generator_.sample(points, values, options_);
        std::erase_if(values, [](float value) { return std::isnan(value); });
        std::ranges::sort(values);
        return values;
    }

private:
    Generator generator_;
    FillOptions options_;
    std::mt19937_64 random_;
};

/// The range of sorted values, less a hundredth of them at each end.
GreyRange bulk_of(std::span<const float> sorted) {
    const std::size_t tail = sorted.size() / 100;
    return {sorted[tail], sorted[sorted.size() - 1 - tail]};
}

/// Whether values in a far wider square are far more spread out, as those of `x` are.
bool grows_without_bound(std::span<const float> wide, std::span<const float> wider) {
    if (wide.empty() || wider.empty()) {
        return false;
    }
    const GreyRange inner = bulk_of(wide);
    const GreyRange outer = bulk_of(wider);
    const double spread = outer.high - outer.low;
    return !std::isfinite(spread) ||
           (inner.high > inner.low && spread > 4 * (inner.high - inner.low));
}

}  // namespace

std::uint8_t GreyRange::grey(float value) const {
    // Halved, so that no difference overflows.
    const double share = (value / 2.0 - low / 2) / (high / 2 - low / 2);
    return share > 0 ? static_cast<std::uint8_t>(std::lround(std::min(share, 1.0) * 255)) : 0;
}

void Extremes::include(std::span<const float> values) {
    for (const float value : values) {
        if (std::isfinite(value)) {
            least_ = std::min(least_, value);
            greatest_ = std::max(greatest_, value);
        }
    }
}

GreyRange Extremes::range() const {
    if (least_ < greatest_) {
        return {least_, greatest_};
    }
    const double reach = least_ == greatest_ ? std::max(1.0F, std::abs(least_)) : 1;
    return {-reach, reach};
}

GreyRange typical_range(const Program& program, const ParameterValues& parameters) {
    Survey survey(program, parameters);
    const std::vector<float> wide = survey.square(-0x1p28, 0x1p28);
    const std::vector<float> wider = survey.square(-0x1p40, 0x1p40);

    // No range suits an unbounded field everywhere, so it gets that of the default picture.
    std::vector<float> values = survey.square(0, GridSettings::default_side);
    if (!grows_without_bound(wide, wider)) {
        for (const auto& more :
             {survey.square(-0x1p12, 0x1p12), survey.square(-0x1p18, 0x1p18), wide}) {
            values.insert(values.end(), more.begin(), more.end());
        }
    }
    std::erase_if(values, [](float value) { return std::isinf(value); });
    std::ranges::sort(values);

    Extremes extremes;
    extremes.include(values);
    GreyRange range = extremes.range();
    // A few spikes, as in 1 / simplex(), must not squeeze all the rest into one grey.
    if (!values.empty()) {
        const GreyRange bulk = bulk_of(values);
        if (const double margin = (bulk.high - bulk.low) / 2; margin > 0) {
            range = {std::max(range.low, bulk.low - margin),
                     std::min(range.high, bulk.high + margin)};
        }
    }
    return range;
}

}  // namespace noisec::cli
