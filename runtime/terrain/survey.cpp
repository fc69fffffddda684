#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "noisec/error.hpp"
#include "noisec/terrain.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/program/program_data.hpp"
#include "runtime/terrain/random.hpp"
#include "runtime/terrain/scale.hpp"

namespace noisec {
namespace {

/// A square or cube, from `low` to `high` along each axis.
struct Region {
    double low;
    double high;
};

constexpr Region around_origin(double reach) {
    return {-reach, reach};
}

/// The range of some values, less a hundredth of them at each end.
ValueRange bulk_of(std::vector<float> values) {
    std::erase_if(values, [](float value) { return std::isnan(value); });
    if (values.empty()) {
        return {0, 0};
    }
    const auto ranked = [&](std::ptrdiff_t rank) {
        std::ranges::nth_element(values, values.begin() + rank);
        // Sorting may put 0 and -0 in either order, so the sign of a zero is dropped.
        return values[static_cast<std::size_t>(rank)] + 0.0;
    };
    const std::ptrdiff_t tail = std::ssize(values) / 100;
    return {ranked(tail), ranked(std::ssize(values) - 1 - tail)};
}

/// Samples a field at the same scattered places on every run and machine. They lie on small grids
/// with odd steps, since a list of points would make the JIT compile the script a second time.
template <std::size_t Dims>
class Survey {
public:
    Survey(const Generator& generator, const ParameterValues& parameters, const ParameterData& data)
        : generator_(generator), options_{.parameters = parameters, .threads = 1} {
        options_.data = data;
        // No scale suits an unbounded field everywhere, so it gets that of a picture at the origin.
        regions_ = {Dims == 2 ? Region{0, 512} : around_origin(128)};
        if (!grows_without_bound()) {
            for (const double reach : {0x1p12, 0x1p18, 0x1p28}) {
                regions_.push_back(around_origin(reach));
            }
        }
    }

    void set_lod(const Lod& lod) { options_.lod = lod; }

    /// The values on `grids` grids in each region, with all places moved by `shift`.
    [[nodiscard]] std::vector<float> values(int grids, const Point<Dims>& shift = {}) const {
        return sample(regions_, grids, shift);
    }

private:
    static constexpr std::size_t grid_samples = 256;

    [[nodiscard]] std::vector<float> sample(std::span<const Region> regions, int grids,
                                            const Point<Dims>& shift = {}) const {
        terrain::Random random(0);
        Grid<Dims> grid;
        grid.size.fill(Dims == 2 ? 16 : 4);
        grid.size[0] = 16;
        std::vector<float> values;
        for (const Region& region : regions) {
            for (int n = 0; n < grids; ++n) {
                for (std::size_t axis = 0; axis < Dims; ++axis) {
                    const auto size = static_cast<double>(grid.size[axis]);
                    const double cell = (region.high - region.low) / size;
                    const double first = region.low + cell * random.share();
                    const double last = region.high - cell * random.share();
                    grid.origin[axis] = first + shift[axis];
                    grid.step[axis] = (last - first) / (size - 1);
                }
                values.resize(values.size() + grid_samples);
                generator_.fill(grid, std::span(values).last(grid_samples), options_);
            }
        }
        return values;
    }

    /// Whether values in a far wider region are far more spread out, as those of `x` are.
    [[nodiscard]] bool grows_without_bound() const {
        const auto spread = [&](double reach) {
            const ValueRange bulk = bulk_of(sample(std::array{around_origin(reach)}, 8));
            return bulk.high - bulk.low;
        };
        const double inner = spread(0x1p28);
        const double outer = spread(0x1p40);
        return !std::isfinite(outer) || (inner > 0 && outer > 4 * inner);
    }

    const Generator& generator_;
    FillOptions options_;
    std::vector<Region> regions_;
};

/// Moves the ends outwards to the third digit of the range's length, so that people can copy them.
ValueRange rounded(const ValueRange& range) {
    // 0.01 is not exact in binary, so the unit is kept as a quotient of two exact powers of ten.
    double up = 1;
    double down = 1;
    const double length = range.high - range.low;
    while (length * up < 100) {
        up *= 10;
    }
    while (length / down >= 1000) {
        down *= 10;
    }
    // Rounding errors must not turn 1 into 1.01.
    constexpr double slack = 1e-3;
    return {std::floor(range.low * up / down + slack) * down / up + 0.0,
            std::ceil(range.high * up / down - slack) * down / up + 0.0};
}

template <std::size_t Dims>
Range proved_range(const Generator& generator, const ParameterValues& parameters,
                   const ParameterData& data) {
    Grid<Dims> world;
    world.size.fill(2);
    world.origin.fill(-0x1p40);
    world.step.fill(0x1p41);
    return generator.range(world, {.parameters = parameters, .data = data});
}

template <std::size_t Dims>
ValueRange survey_range(const Generator& generator, const ParameterValues& parameters,
                        const ParameterData& data) {
    std::vector<float> values = Survey<Dims>(generator, parameters, data).values(16);
    std::erase_if(values, [](float value) { return std::isinf(value); });
    HeightStatistics statistics;
    statistics.add(values);
    const ValueRange all = statistics.extremes();

    const ValueRange bulk = bulk_of(std::move(values));
    if (bulk.low == bulk.high) {
        return all;
    }
    // A long tail goes on past the samples. But a few spikes, as in 1 / simplex(), must not squeeze
    // all the rest into one grey.
    const auto reach = [&](double tail) {
        return std::min(tail * 4 / 3, (bulk.high - bulk.low) / 2);
    };
    const Range proved = proved_range<Dims>(generator, parameters, data);
    return rounded({std::max<double>(bulk.low - reach(bulk.low - all.low), proved.min),
                    std::min<double>(bulk.high + reach(all.high - bulk.high), proved.max)});
}

template <std::size_t Dims>
double survey_rise(const Generator& generator, std::span<const double> step,
                   const FillOptions& options) {
    Grid<Dims> steps;
    std::ranges::transform(step, steps.step.begin(), [](double one) { return std::abs(one); });
    // A fill of no samples refuses what a real one would.
    generator.fill(steps, std::span<float>(), options);

    Survey<Dims> survey(generator, options.parameters, options.data);
    if (std::optional<Lod> lod = options.lod; lod && std::ranges::max(steps.step) > 0) {
        lod->spacing = lod->spacing.value_or(std::ranges::max(steps.step));
        survey.set_lod(*lod);
    }
    constexpr int grids = 4;
    const std::vector<float> here = survey.values(grids);
    std::vector<double> squares(here.size());
    for (std::size_t axis = 0; axis < Dims; ++axis) {
        Point<Dims> shift{};
        shift[axis] = steps.step[axis];
        const std::vector<float> next = survey.values(grids, shift);
        for (std::size_t i = 0; i < squares.size(); ++i) {
            const double rise = double{next[i]} - here[i];
            squares[i] += rise * rise;
        }
    }
    return terrain::steep_rise(std::move(squares));
}

}  // namespace

ValueRange typical_range(const Generator& generator, int dims, const ParameterValues& parameters,
                         const ParameterData& data) {
    const IeeeFloatMode mode;
    check_dims(dims);
    return (dims == 2 ? survey_range<2> : survey_range<3>)(generator, parameters, data);
}

double typical_rise(const Generator& generator, std::span<const double> step,
                    const FillOptions& options) {
    const IeeeFloatMode mode;
    if (step.size() != 2 && step.size() != 3) {
        throw Error("a grid has 2 or 3 steps, not " + std::to_string(step.size()));
    }
    return (step.size() == 2 ? survey_rise<2> : survey_rise<3>)(generator, step, options);
}

}  // namespace noisec
