#include "tests/random/runner/compare.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "noisec/engine.hpp"
#include "tests/random/cases/numbers.hpp"
#include "tests/random/runner/scatters.hpp"

namespace noisec::test {
namespace {

constexpr std::size_t single_samples_of_a_probe = 4;

Grid3 dense(Grid3 grid) {
    grid.strides.reset();
    return grid;
}

/// A shrunk script may have lost some.
template <class ByName>
ByName only_known(ByName values, const Program& program) {
    std::erase_if(values, [&](const auto& entry) {
        return std::ranges::count(program.parameters(), entry.first, &Parameter::name) == 0;
    });
    return values;
}

/// `arrange` turns all that the reference gave into what `actual` should hold.
template <class Arrange>
std::optional<std::string> difference(const Columns& expected, const Columns& actual,
                                      Arrange arrange) {
    for (std::size_t output = 0; output < actual.size(); ++output) {
        const Column& column = actual[output];
        if (const auto detail =
                column.difference_from(arrange(expected[output].as(column.type())))) {
            return "in output " + std::to_string(output) + ", " + *detail;
        }
    }
    return std::nullopt;
}

std::optional<Fault> escape(const char* bounds, const Range& range, const Column& values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double value = values[i];
        if (std::isnan(value) ? !range.may_be_nan : value < range.min || value > range.max) {
            return Fault{std::string("a sample leaves ").append(bounds),
                         exact_text(value) + " is not from " + exact_text(range.min) + " to " +
                             exact_text(range.max)};
        }
    }
    return std::nullopt;
}

class Comparison {
public:
    /// Throws Error if the case is refused.
    explicit Comparison(const Case& test)
        : test_(test), program_(test.script.compile(case_limits)) {
        const auto reference = backend_sampler(program_, test.dims, {});
        for (const Probe& probe : test.probes) {
            Known& known = known_.emplace_back(
                Known{probe, blank(dense(probe.grid).buffer_size()), blank(probe.points.size())});
            FillOptions& options = known.probe.options;
            options.parameters = only_known(options.parameters, program_);
            options.data = only_known(options.data, program_);
            if (!known.of_grid.empty()) {
                reference->fill(dense(probe.grid), buffers(known.of_grid), options);
                reference->sample(probe.points, buffers(known.of_points), options);
            }
            if (scatter_of(program_)) {
                known.of_box = reference->scatter(probe.box, options);
            }
        }
    }

    [[nodiscard]] std::optional<Fault> check_ranges() const {
        const std::vector<Output> fields = fields_of(program_);
        for (std::size_t output = 0; output < fields.size(); ++output) {
            const std::string& name = fields[output].name;
            const Generator generator = Engine().load(program_, {{name}, BackendKind::scalar});
            for (const auto& [probe, of_grid, of_points, of_box] : known_) {
                const Range near = test_.dims == 2
                                       ? generator.range(in_2d(probe.grid), probe.options)
                                       : generator.range(probe.grid, probe.options);
                const Range whole = program_.range(name, test_.dims, probe.options);
                for (const auto& fault : {escape("Generator::range", near, of_grid[output]),
                                          escape("Program::range", whole, of_points[output])}) {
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
        for (const Known& known : known_) {
            // To a kernel, a spacing of 0 means no level of detail.
            if (const auto& own = known.probe.options.lod; is_c && own && own->spacing == 0) {
                continue;
            }
            if (const auto detail = check_probe(*sampler, way, known)) {
                return Fault{std::string(to_string(way.kind)).append(" gives other bits"), *detail};
            }
        }
        return std::nullopt;
    }

private:
    /// A probe, and what the reference gives for it.
    struct Known {
        Probe probe;
        Columns of_grid;
        Columns of_points;
        ScatterPoints<3> of_box{};
    };

    [[nodiscard]] Columns blank(std::size_t samples, bool of_floats = false) const {
        return blank_columns(program_, test_.dims, samples, of_floats);
    }

    [[nodiscard]] Program after(const Passes& passes) const {
        Specialization fixed = test_.fixed;
        fixed.fixed_parameters = only_known(fixed.fixed_parameters, program_);
        const Program folded = passes.folding ? program_.specialized(fixed) : program_;
        return passes.reloading ? Program::load(folded.save(), case_limits) : folded;
    }

    [[nodiscard]] Lod lod() const {
        const auto found = std::ranges::find_if(
            test_.probes, [](const Probe& probe) { return probe.options.lod.has_value(); });
        return found != test_.probes.end() ? *found->options.lod : Lod();
    }

    std::optional<std::string> check_probe(Sampler& sampler, const Way& way,
                                           const Known& known) const {
        for (const Layout layout : known.of_grid.empty() ? std::vector<Layout>() : way.layouts) {
            if (auto detail = layout == Layout::grid     ? check_grid(sampler, way, known)
                              : layout == Layout::points ? check_points(sampler, way, known)
                                                         : check_singles(sampler, known)) {
                return detail;
            }
        }
        return scatter_of(program_) ? check_scatter(sampler, test_.dims, known.probe, known.of_box)
                                    : std::nullopt;
    }

    std::optional<std::string> check_grid(Sampler& sampler, const Way& way,
                                          const Known& known) const {
        const Grid3 grid = way.kind < Way::Kind::tcc ? known.probe.grid : dense(known.probe.grid);
        Columns values = blank(grid.buffer_size(), way.into_floats);
        sampler.fill(grid, buffers(values), known.probe.options);
        return difference(known.of_grid, values,
                          [&](const Column& all) { return all.with_strides(grid); });
    }

    std::optional<std::string> check_points(Sampler& sampler, const Way& way,
                                            const Known& known) const {
        Columns values = blank(known.probe.points.size(), way.into_floats);
        sampler.sample(known.probe.points, buffers(values), known.probe.options);
        return difference(known.of_points, values, std::identity());
    }

    static std::optional<std::string> check_singles(Sampler& sampler, const Known& known) {
        const Probe& probe = known.probe;
        for (std::size_t i = 0; i < std::min(probe.points.size(), single_samples_of_a_probe); ++i) {
            if (const auto detail =
                    difference(known.of_points, sampler.sample(probe.points[i], probe.options),
                               [&](const Column& all) { return all.only(i); })) {
                return "at point " + std::to_string(i) + ", " + *detail;
            }
        }
        return std::nullopt;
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
