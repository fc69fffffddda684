#include "tests/random/cases/samples.hpp"

#include <algorithm>
#include <limits>
#include <sstream>

#include "tests/random/cases/numbers.hpp"

namespace noisec::test {

Grid3 random_grid(Dice& dice, const Grid3::Indices& size, int extremes) {
    using Limits = std::numeric_limits<std::int64_t>;
    Grid3 grid{.size = size};
    const double reach = dice.pick({0.0, 3.0, 100.0, 100.0, 1e4, 1e4, 1e8, 1e12, 1e15});
    const double step = dice.pick({dice.magnitude(-30, -7), dice.magnitude(-6, 0),
                                   dice.magnitude(-6, 0), dice.magnitude(1, 11)});
    // Round numbers fall on the edges of cells, where distances tie.
    const bool is_round = dice.percent(25);
    const double round_step = dice.pick({1.0, 1.0, 0.25, 0.5, 4.0, 25.0});
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double own_reach = dice.pick({reach, reach, 50.0});
        const double origin = dice.between(-own_reach, own_reach);
        grid.origin.at(axis) = is_round ? 100 * std::trunc(origin / 100) : origin;
        grid.step.at(axis) =
            (is_round ? round_step : step) * dice.pick({1.0, 1.0, 1.0, 1.0, -1.0, -1.0, 0.01, 3.0});
        grid.start.at(axis) = dice.pick({0, -2, 7});
        if (dice.percent(extremes / 2)) {
            grid.origin.at(axis) = extreme_number(dice);
        }
        if (dice.percent(extremes / 2)) {
            grid.step.at(axis) = dice.pick({0.0, extreme_number(dice)});
        }
        if (dice.percent(extremes / 4)) {
            grid.start.at(axis) =
                dice.pick<std::int64_t>({Limits::min(), Limits::max() - size.at(axis),
                                         (1LL << 53) - 2, (1LL << 32) - 2, -(1LL << 31) - 2});
        }
    }
    // An exported kernel takes steps that are all 0 for 1.
    if (grid.step[0] == 0 && grid.step[1] == 0) {
        grid.step[1] = step;
    }
    return grid;
}

Grid3 fitted_grid(Dice& dice, const Grid3::Indices& size, const std::vector<double>& pitches) {
    const auto any_ratio = [&] {
        return dice.pick({0.125, 0.25, 0.25, 0.3, 0.5, 1.0, 1.0, 2.0, 3.0, 1.7, 9.1});
    };
    Grid3 grid{.size = size};
    const double usual_ratio = any_ratio();
    const bool is_aligned = dice.percent(60);
    // An interpolate's steps are noted in the order of its axes.
    const std::size_t first = dice.below(pitches.size());
    const std::size_t next = dice.below(2);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double pitch = std::clamp(pitches[(first + axis * next) % pitches.size()], 1e-9, 1e9);
        const double ratio = dice.percent(75) ? usual_ratio : any_ratio();
        grid.step.at(axis) = pitch * ratio * dice.pick({1, 1, 1, 1, -1});
        grid.origin.at(axis) = pitch * (is_aligned ? dice.from(-4, 4) : dice.between(-6, 6));
        grid.start.at(axis) = dice.pick({0, 0, -2, 7, -16});
    }
    return grid;
}

Grid3::Indices size_of_several_tiles(Dice& dice, int dims) {
    if (dims == 2) {
        return {dice.pick({66, 72, 131}), dice.from(65, 70), 1};
    }
    return dice.pick<Grid3::Indices>(
        {{18, 17, 19}, {16, 40, 16}, {33, 9, 17}, {66, 2, 66}, {5, 70, 17}});
}

Grid3::Indices random_size(Dice& dice, int dims) {
    Grid3::Indices size{};
    switch (dice.weighted({60, 20, 12, 6, 1, 1})) {
        case 0: size = {dice.from(1, 19), dice.from(1, 5), dice.from(1, 3)}; break;
        // Rows of whole vectors are written straight to the buffer.
        case 1: size = {dice.pick({8, 16, 16, 32}), dice.from(1, 9), dice.from(1, 2)}; break;
        // Several tiles, so that what one skips holds another's leavings.
        case 2:
            size = {dice.from(1, 3), dice.from(1, 2), 1};
            size.at(dice.below(static_cast<std::size_t>(dims))) = dice.from(65, 140);
            break;
        case 3: size = {dice.from(3, 9), dice.from(8, 17), dice.from(3, 9)}; break;
        case 4: size = dims == 2 ? Grid3::Indices{67, 65, 1} : Grid3::Indices{16, 17, 16}; break;
        default: size = {dice.from(0, 1), 0, 2};
    }
    size[2] = dims == 2 ? 1 : size[2];
    return size;
}

Grid3::Indices random_strides(Dice& dice, const Grid3::Indices& size) {
    Grid3::Indices strides{};
    std::int64_t span = dice.pick({1, 1, 2, 3});
    for (const std::size_t axis : dice.pick<std::array<std::size_t, 3>>(
             {{0, 1, 2}, {0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {2, 1, 0}})) {
        strides.at(axis) = span;
        span = span * size.at(axis) + dice.pick({0, 0, 1, 5});
    }
    return strides;
}

std::vector<Point3> random_points(Dice& dice, const Grid3& around, int extremes) {
    // A few lists are longer than one tile.
    std::vector<Point3> points(dice.percent(2) ? 530 : dice.below(36));
    const int strays = dice.pick({0, extremes});
    for (Point3& point : points) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double near = around.origin.at(axis) + dice.from(-20, 20) * around.step.at(axis);
            point.at(axis) =
                dice.percent(strays) || !std::isfinite(near) ? extreme_number(dice) : near;
        }
    }
    return points;
}

ScatterBox3 random_box(Dice& dice, int dims, double cell) {
    ScatterBox3 box;
    // Without jitter, points lie on the faces of a box that is round.
    const bool is_round = dice.percent(40);
    const auto cells = [&](double low, double high) {
        const double count = dice.between(low, high);
        return cell * (is_round ? std::round(2 * count) / 2 : count);
    };
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double middle = cell * dice.pick({0.0, 0.0, 0.0, 1e3, -1e6, 0x1p31, -0x1p32, 1e12});
        box.min.at(axis) = middle + cells(-6, 2);
        const double most = dims == 3 ? 5 : axis == 0 ? dice.pick({9, 9, 80}) : 9;
        box.max.at(axis) = box.min.at(axis) + cells(0, most);
    }
    return box;
}

Lod random_lod(Dice& dice, int extremes) {
    return {.spacing = dice.percent(extremes) ? std::abs(extreme_number(dice))
                                              : dice.pick({dice.magnitude(-2, 7), 12.5}),
            .nyquist = dice.pick({2.0, 2.0, 2.0, 0.5, 3.7}),
            .fade = dice.percent(50),
            .cull_layers = dice.percent(50)};
}

FillOptions random_options(Dice& dice, std::span<const Knob> knobs, int extremes) {
    FillOptions options{.seed = dice.bits(), .threads = 1};
    if (dice.percent(extremes)) {
        options.seed = dice.pick<std::uint64_t>({0, 1, 0xffffffff, 1ULL << 63, ~0ULL});
    }
    if (dice.percent(35)) {
        options.lod = random_lod(dice, extremes);
    }
    for (const Knob& knob : knobs) {
        if (knob.pictures.empty() || dice.percent(40)) {
            options.parameters[knob.name] = dice.pick(knob.values);
        }
        if (!knob.pictures.empty() && dice.percent(88)) {
            options.data[knob.name] = dice.pick(knob.pictures).pixels;
        }
    }
    return options;
}

std::string describe(std::size_t dims, const Grid3& grid, const FillOptions& options) {
    std::ostringstream text;
    text << dims << "D, world seed " << options.seed;
    for (std::size_t axis = 0; axis < dims; ++axis) {
        text << "\n  " << grid.size.at(axis) << " samples at " << exact_text(grid.origin.at(axis))
             << " + (" << grid.start.at(axis) << " + i) * " << exact_text(grid.step.at(axis));
        if (grid.strides) {
            text << ", stride " << grid.strides->at(axis);
        }
    }
    for (const auto& [name, value] : options.parameters) {
        text << "\n  " << name << " = " << exact_text(value);
    }
    for (const auto& [name, pixels] : options.data) {
        text << "\n  " << name << " has " << describe(pixels);
    }
    if (const auto& lod = options.lod) {
        text << "\n  spacing " << exact_text(lod->spacing.value_or(0)) << ", Nyquist factor "
             << lod->nyquist << ", fade " << lod->fade << ", cull " << lod->cull_layers;
    }
    return text.str();
}

}  // namespace noisec::test
