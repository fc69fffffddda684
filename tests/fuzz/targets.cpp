#include "tests/fuzz/targets.hpp"

#include <bit>
#include <cmath>

#include "noisec/noisec.hpp"
#include "runtime/program/program_file.hpp"
#include "tests/fuzz/checks.hpp"

namespace noisec::test {
namespace {

template <std::size_t Dims>
void run(const Program& program, const std::string& output, const Grid<Dims>& grid) {
    static const Engine engine;
    const FillOptions options{.seed = 7, .threads = 1};
    const Generator simd = engine.load(program, {{output}, BackendKind::simd});
    std::vector<float> expected(
        grid.buffer_size() * static_cast<std::size_t>(program.outputs().back().components(Dims)));
    std::vector<float> values(expected.size());
    engine.load(program, {{output}, BackendKind::scalar}).fill(grid, expected, options);
    simd.fill(grid, values, options);
    const Range range = simd.range(grid, options);
    for (std::size_t i = 0; i < values.size(); ++i) {
        require(
            std::bit_cast<std::uint32_t>(values[i]) == std::bit_cast<std::uint32_t>(expected[i]),
            "simd differs from scalar");
        require(std::isnan(values[i]) ? range.may_be_nan
                                      : values[i] >= range.min && values[i] <= range.max,
                "a sample left its range");
    }
    (void)program.explain(output, Dims);
}

void run(const Program& program) {
    require(Program::load(program.save(), low_limits).fingerprint() == program.fingerprint(),
            "saving changed the fingerprint");
    const Output& output = program.outputs().back();
    if (output.has_2d && !output.is_scatter) {
        run(program, output.name, Grid2{.size = {3, 2}, .origin = {-7.5, 0}, .step = {7.5, 40}});
    }
    if (output.has_3d && !output.is_scatter) {
        run(program, output.name, Grid3{.size = {2, 1, 2}, .origin = {0, 3, 1e6}});
    }
}

}  // namespace

bool try_script(std::string_view text) {
    try {
        for (const Outline::Node& node : outline(text, low_limits).nodes) {
            require(node.span.begin <= node.span.end && node.span.end <= text.size(),
                    "a node lies outside the text");
        }
    } catch (const Error& error) {
        require(names_a_limit(error.what()), error.what());
    }
    // What follows a form feed is the text of every import.
    const auto resolver = [&](std::string_view path, std::string_view /*importer*/) {
        return ImportedScript{std::string(path), std::string(text.substr(text.find('\f') + 1))};
    };
    try {
        for (const Inspection::Script& script :
             inspect(text.substr(0, text.find('\f')), {.resolver = resolver, .limits = low_limits})
                 .scripts) {
            require(script.facts.size() == script.outline.nodes.size(), "a node has no facts");
        }
    } catch (const Error& error) {
        require(names_a_limit(error.what()), error.what());
    }
    std::optional<Program> program;
    try {
        program =
            compile(text.substr(0, text.find('\f')), {.resolver = resolver, .limits = low_limits});
    } catch (const ScriptError&) {
        return false;
    }
    run(*program);
    return true;
}

bool try_program_file(std::span<const std::byte> file) {
    const auto loaded = [](std::span<const std::byte> bytes) -> std::optional<Program> {
        try {
            return Program::load(bytes, low_limits);
        } catch (const Error&) {
            return std::nullopt;
        }
    };
    constexpr std::size_t header = 24;
    constexpr std::size_t checksum = 8;
    std::optional<Program> program = loaded(file);
    if (!program && file.size() >= header + checksum) {
        program = loaded(seal(file.subspan(header, file.size() - header - checksum)));
    }
    if (program) {
        run(*program);
    }
    return program.has_value();
}

}  // namespace noisec::test
