#include "tests/random/runner/compare.hpp"

#include <algorithm>
#include <bit>
#include <sstream>

#include "noisec/engine.hpp"

namespace noisec::test {
namespace {

constexpr std::size_t single_samples_of_a_probe = 4;

/// The values of each output.
using Values = std::vector<std::vector<float>>;

/// Buffers with room to spare, full of a NaN that no sample is, so that a stray write shows.
Values blank(std::size_t outputs, std::size_t floats) {
    return Values(outputs, std::vector(floats + 16, std::bit_cast<float>(0xffbadbadU)));
}

std::vector<std::span<float>> buffers(Values& values) {
    return {values.begin(), values.end()};
}

Grid3 dense(Grid3 grid) {
    grid.strides.reset();
    return grid;
}

/// The values of a dense grid, where `grid` would put them.
Values with_strides(const Values& values, const Grid3& grid) {
    if (!grid.strides) {
        return values;
    }
    Values moved = blank(values.size(), grid.buffer_size());
    const auto [width, height, depth] = grid.size;
    const auto [across, row, plane] = *grid.strides;
    for (std::size_t output = 0; output < values.size(); ++output) {
        for (std::int64_t i = 0; i < width * height * depth; ++i) {
            const std::int64_t at =
                i % width * across + i / width % height * row + i / width / height * plane;
            moved[output].at(static_cast<std::size_t>(at)) =
                values[output][static_cast<std::size_t>(i)];
        }
    }
    return moved;
}

/// A shrunk script may have lost some.
ParameterValues only_known(ParameterValues values, const Program& program) {
    std::erase_if(values, [&](const auto& entry) {
        return std::ranges::count(program.parameters(), entry.first, &Parameter::name) == 0;
    });
    return values;
}

std::string shown(float value) {
    std::ostringstream text;
    text.precision(9);
    text << value << " (0x" << std::hex << std::bit_cast<std::uint32_t>(value) << ")";
    return text.str();
}

std::optional<std::string> difference(const Values& expected, const Values& actual) {
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
    for (std::size_t output = 0; output < actual.size(); ++output) {
        const auto [right, wrong] =
            std::ranges::mismatch(expected[output], actual[output], {}, bits, bits);
        if (wrong != actual[output].end()) {
            std::ostringstream text;
            text << "element " << wrong - actual[output].begin() << " of output " << output
                 << " should be " << shown(*right) << ", but is " << shown(*wrong);
            return text.str();
        }
    }
    return std::nullopt;
}

std::optional<Fault> escape(const char* bounds, const Range& range, std::span<const float> values) {
    const auto outside = std::ranges::find_if_not(values, [&](float value) {
        return std::isnan(value) ? range.may_be_nan : value >= range.min && value <= range.max;
    });
    if (outside == values.end()) {
        return std::nullopt;
    }
    return Fault{std::string("a sample leaves ").append(bounds),
                 shown(*outside) + " is not from " + shown(range.min) + " to " + shown(range.max)};
}

class Comparison {
public:
    /// Throws Error if the case is refused.
    explicit Comparison(const Case& test) : test_(test), program_(test.script.compile()) {
        const auto reference = backend_sampler(program_, test.dims, {});
        const std::size_t outputs = program_.outputs().size();
        for (const Probe& probe : test.probes) {
            Known& known =
                known_.emplace_back(Known{probe, blank(outputs, dense(probe.grid).buffer_size()),
                                          blank(outputs, probe.points.size())});
            FillOptions& options = known.probe.options;
            options.parameters = only_known(options.parameters, program_);
            reference->fill(dense(probe.grid), buffers(known.of_grid), options);
            reference->sample(probe.points, buffers(known.of_points), options);
        }
    }

    [[nodiscard]] std::optional<Fault> check_ranges() const {
        for (std::size_t output = 0; output < program_.outputs().size(); ++output) {
            const std::string& name = program_.outputs()[output].name;
            const Generator generator = Engine().load(program_, {{name}, BackendKind::scalar});
            for (const auto& [probe, of_grid, of_points] : known_) {
                const Range near = test_.dims == 2
                                       ? generator.range(in_2d(probe.grid), probe.options)
                                       : generator.range(probe.grid, probe.options);
                const auto filled =
                    std::span(of_grid[output]).first(dense(probe.grid).buffer_size());
                const auto sampled = std::span(of_points[output]).first(probe.points.size());
                const Range whole = program_.range(name, test_.dims, probe.options);
                for (const auto& fault : {escape("Generator::range", near, filled),
                                          escape("Program::range", whole, sampled)}) {
                    if (fault) {
                        return fault;
                    }
                }
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Fault> check(const Way& way, const std::filesystem::path& folder,
                                             const PlanEdit& plant) const {
        const bool is_c = way.kind >= Way::Kind::tcc;
        const auto sampler = is_c ? c_sampler(after(way.passes), test_.dims, way, lod(), folder)
                                  : backend_sampler(after(way.passes), test_.dims, way, plant);
        for (const Layout layout : way.layouts) {
            for (const Known& known : known_) {
                // To a kernel, a spacing of 0 means no level of detail.
                if (const auto& own = known.probe.options.lod; is_c && own && own->spacing == 0) {
                    continue;
                }
                if (const auto detail = check_probe(*sampler, layout, known, !is_c)) {
                    return Fault{std::string(to_string(way.kind)).append(" gives other bits"),
                                 *detail};
                }
            }
        }
        return std::nullopt;
    }

private:
    /// A probe, and what the reference gives for it.
    struct Known {
        Probe probe;
        Values of_grid;
        Values of_points;
    };

    [[nodiscard]] Program after(const Passes& passes) const {
        Specialization fixed = test_.fixed;
        fixed.fixed_parameters = only_known(fixed.fixed_parameters, program_);
        const Program folded = passes.folding ? program_.specialized(fixed) : program_;
        return passes.reloading ? Program::load(folded.save()) : folded;
    }

    [[nodiscard]] Lod lod() const {
        const auto found = std::ranges::find_if(
            test_.probes, [](const Probe& probe) { return probe.options.lod.has_value(); });
        return found != test_.probes.end() ? *found->options.lod : Lod();
    }

    static std::optional<std::string> check_probe(Sampler& sampler, Layout layout,
                                                  const Known& known, bool takes_strides) {
        const Probe& probe = known.probe;
        const std::size_t outputs = known.of_grid.size();
        if (layout == Layout::grid) {
            const Grid3 grid = takes_strides ? probe.grid : dense(probe.grid);
            Values values = blank(outputs, grid.buffer_size());
            sampler.fill(grid, buffers(values), probe.options);
            return difference(with_strides(known.of_grid, grid), values);
        }
        if (layout == Layout::points) {
            Values values = blank(outputs, probe.points.size());
            sampler.sample(probe.points, buffers(values), probe.options);
            return difference(known.of_points, values);
        }
        Values values{std::vector<float>(std::min(probe.points.size(), single_samples_of_a_probe))};
        for (std::size_t i = 0; i < values[0].size(); ++i) {
            values[0][i] = sampler.sample(probe.points[i], probe.options);
        }
        return difference(known.of_points, values);
    }

    const Case& test_;
    Program program_;
    std::vector<Known> known_;
};

}  // namespace

Verdict compare(const Case& test, const std::filesystem::path& folder, const PlanEdit& plant) {
    std::string stage = "the reference";
    try {
        std::optional<Comparison> comparison;
        try {
            comparison.emplace(test);
        } catch (const Error& error) {
            return {.refusal = error.what()};
        }
        stage = "a range";
        std::optional<Fault> fault = comparison->check_ranges();
        for (auto way = test.ways.begin(); !fault && way != test.ways.end(); ++way) {
            stage = to_string(way->kind);
            fault = comparison->check(*way, folder, plant);
        }
        return {.fault = fault};
    } catch (const std::exception& error) {
        return {.fault = Fault{stage + " fails", error.what()}};
    }
}

}  // namespace noisec::test
