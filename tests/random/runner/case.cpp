#include "tests/random/runner/case.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "tests/random/cases/numbers.hpp"
#include "tests/random/cases/samples.hpp"

namespace noisec::test {
namespace {

constexpr std::size_t probes_of_a_case = 6;

Recipe random_recipe(Dice& dice) {
    const int worlds = dice.pick({0, 0, 25, 40, 60});
    const int gradients = dice.pick({0, 0, 20, 40});
    const int in_4d = dice.pick({0, 0, 0, 10, 40});
    // Both have kernels of their own, which a script without a source would miss.
    const int fewest_sources = gradients + in_4d >= 40 ? 1 : 0;
    return {.dims = dice.from(2, 3),
            .depth = dice.weighted({3, 32, 45, 18, 2}),
            .outputs = dice.weighted({0, 80, 15, 5}),
            .sources = std::max(dice.pick({0, 0, 0, 1, 1, 1, 1, 2, 2, dice.pick({3, 3, 8})}),
                                fewest_sources),
            .extremes = dice.pick({0, 10, 20, 40}),
            .choices = dice.pick({5, 10, 40}),
            .worlds = worlds,
            .rereaders = worlds == 0 ? 0 : dice.pick({1, 1, 2, 2, 3}),
            .typed_outputs = dice.pick({0, 30, 60}),
            .scatters = dice.percent(8),
            .gradients = gradients,
            .in_4d = in_4d,
            .landscapes = dice.percent(8) ? 30 : 0};
}

Passes random_passes(Dice& dice) {
    return {dice.percent(70), dice.percent(80), dice.percent(40), dice.percent(25)};
}

Way exported_c(Dice& dice, Way::Kind compiler) {
    // An export always skips and guards.
    Way way{compiler, {true, true, dice.percent(40), dice.percent(25)}};
    if (compiler != Way::Kind::tcc) {
        way.flags = {dice.pick({"-O0", "-O1", "-O2", "-O3"}),
                     dice.pick({"-march=native", "-march=native", "-std=c99", "-DNOISEC_PLAIN_C"})};
    }
    return way;
}

/// Compiling takes nearly all the time, so the shares here set what a run costs.
std::vector<Way> random_ways(Dice& dice, bool meets_optimizer) {
    using Kind = Way::Kind;
    const std::size_t level = dice.below(6);
    std::vector<Way> ways{
        {.kind = Kind::simd, .passes = {true, true, false, false}, .level = level},
        {.kind = Kind::simd, .passes = {true, true, true, true}, .level = level + 1},
        {.kind = Kind::simd, .passes = random_passes(dice), .level = level + 2},
        {.kind = Kind::scalar, .passes = random_passes(dice), .layouts = {Layout::points}}};
    if (dice.percent(50)) {
        ways.push_back({Kind::jit,
                        random_passes(dice),
                        {static_cast<Layout>(dice.weighted({6, 2, 2}))},
                        dice.below(12)});
    } else {
        ways.push_back(exported_c(dice, Kind::tcc));
    }
    for (Way& way : ways) {
        way.into_floats = way.kind < Kind::tcc && dice.percent(25);
    }
    if (meets_optimizer) {
        ways.push_back(exported_c(dice, dice.pick({Kind::gcc, Kind::clang})));
    }
    return ways;
}

/// The more often a script reads its fields, the more seldom it gets a large grid.
Grid3::Indices affordable_size(Dice& dice, const Case& test) {
    const Script& script = test.script;
    const bool shares_work = script.reads > 1 || !script.pitches.empty();
    if (shares_work && dice.percent(script.reads <= 16 ? 12 : script.reads <= 128 ? 3 : 0)) {
        return size_of_several_tiles(dice, test.dims);
    }
    Grid3::Indices size = random_size(dice, test.dims);
    while (size[0] * size[1] * size[2] * script.reads > 100'000) {
        size = random_size(dice, test.dims);
    }
    return size;
}

Probe random_probe(Dice& dice, const Case& test, const Lod& lod, int extremes) {
    const Grid3::Indices size = affordable_size(dice, test);
    const std::vector<double>& pitches = test.script.pitches;
    const bool is_fitted = !pitches.empty() && dice.percent(65);
    Probe probe{is_fitted ? fitted_grid(dice, size, pitches) : random_grid(dice, size, extremes),
                random_points(dice,
                              is_fitted ? fitted_grid(dice, {1, 1, 1}, pitches)
                                        : random_grid(dice, {1, 1, 1}, extremes),
                              extremes),
                random_options(dice, test.script.knobs, extremes),
                random_box(dice, test.dims, test.script.scatter_cell),
                {dice.pick({0.0, 0.5, 0.37}), dice.pick({0.5, 0.81}), dice.pick({0.0, 0.5})}};
    if (dice.percent(25)) {
        probe.grid.strides = random_strides(dice, size);
    }
    for (const auto& [name, value] : test.fixed.fixed_parameters) {
        probe.options.parameters[name] = value;
        probe.options.data.erase(name);
    }
    if (std::optional<Lod>& own = probe.options.lod; test.fixed.fixed_lod) {
        own = test.fixed.fixed_lod;
    } else if (own) {
        own = Lod{own->spacing, lod.nyquist, lod.fade, lod.cull_layers};
    }
    return probe;
}

void print(std::ostream& text, const Way& way) {
    constexpr std::array layout_names{"grids", "points", "single samples"};
    text << "with " << to_string(way.kind);
    for (const std::string& flag : way.flags) {
        text << ' ' << flag;
    }
    if (way.kind == Way::Kind::simd || way.kind == Way::Kind::jit) {
        text << " at level " << way.level;
    }
    for (const Layout layout : way.layouts) {
        text << ", " << layout_names.at(static_cast<std::size_t>(layout));
    }
    const auto& [skipping, guards, folding, reloading] = way.passes;
    text << (skipping ? ", skipping" : "") << (guards ? ", guards" : "")
         << (folding ? ", folding" : "") << (reloading ? ", reloading" : "")
         << (way.into_floats ? ", into floats" : "") << '\n';
}

}  // namespace

std::string_view to_string(Way::Kind kind) {
    constexpr std::array names{"scalar", "simd", "jit", "tcc", "gcc", "clang-19"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string Case::text() const {
    std::ostringstream text;
    text << script.text() << '\n';
    for (const Way& way : ways) {
        print(text, way);
    }
    for (const auto& [name, value] : fixed.fixed_parameters) {
        text << "folding fixes " << name << '\n';
    }
    text << (fixed.fixed_lod ? "folding fixes the level of detail\n" : "");
    const bool lists = script.main.text().find("scatter(") != std::string::npos;
    for (const Probe& probe : probes) {
        text << describe(static_cast<std::size_t>(dims), probe.grid, probe.options) << '\n';
        for (const Point3& point : probe.points) {
            text << "  the point " << exact_text(point[0]) << ", " << exact_text(point[1])
                 << (dims == 3 ? ", " : "") << (dims == 3 ? exact_text(point[2]) : "") << '\n';
        }
        for (std::size_t axis = 0; lists && axis < static_cast<std::size_t>(dims); ++axis) {
            text << "  a box from " << exact_text(probe.box.min.at(axis)) << " to "
                 << exact_text(probe.box.max.at(axis)) << ", cut at " << probe.cut.at(axis) << '\n';
        }
    }
    return text.str();
}

Case random_case(std::uint64_t seed) {
    Dice dice(seed);
    Recipe recipe = random_recipe(dice);
    // gcc and clang take long to start, so they get few scripts, with more in each.
    const bool meets_optimizer = dice.below(400) == 0;
    recipe.outputs += meets_optimizer ? 7 : 0;
    Case test{random_script(dice, recipe), recipe.dims};
    const int extremes = dice.pick({0, 10, 20, 40});
    const Lod lod = random_lod(dice, extremes);
    if (dice.percent(20)) {
        test.fixed.fixed_lod = lod;
    }
    const int fixed_share = dice.pick({30, 50, 100});
    for (const Knob& knob : test.script.knobs) {
        // What is fixed can have no data in any probe.
        if (dice.percent(knob.pictures.empty() ? fixed_share : 10)) {
            test.fixed.fixed_parameters[knob.name] = dice.pick(knob.values);
        }
    }
    while (test.probes.size() < probes_of_a_case) {
        test.probes.push_back(random_probe(dice, test, lod, extremes));
    }
    test.ways = random_ways(dice, meets_optimizer);
    return test;
}

}  // namespace noisec::test
