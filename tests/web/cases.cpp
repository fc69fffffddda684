// Prints cases for the tests of the npm package, as JSON:
//     web_cases COUNT    random scripts, with hashes of what `scalar` gives for them here
//     web_cases hostile  the hostile scripts
#include <algorithm>
#include <iostream>
#include <span>
#include <string>

#include <nlohmann/json.hpp>

#include "tests/random/runner/sampler.hpp"
#include "tests/support/hostile_scripts.hpp"

namespace noisec::test {
namespace {

using Json = nlohmann::json;

/// JSON has no infinity, so numbers go as the bytes of an array.
template <class Range>
Json bytes_of(const Range& values) {
    const auto bytes = std::as_bytes(std::span(values));
    return std::vector(bytes.begin(), bytes.end());
}

Json exact(double value) {
    return bytes_of(std::array{value});
}

/// FNV-1a.
std::uint32_t hash_of(const void* memory, std::size_t bytes) {
    std::uint32_t hash = 0x811c9dc5;
    for (const unsigned char byte : std::span(static_cast<const unsigned char*>(memory), bytes)) {
        hash = (hash ^ byte) * 0x01000193;
    }
    return hash;
}

std::size_t bytes_each(ValueType type) {
    return type == ValueType::u8 ? 1 : type == ValueType::u16 ? 2 : type == ValueType::f64 ? 8 : 4;
}

Json hashes_of(Columns& columns) {
    Json hashes = Json::array();
    for (Column& column : columns) {
        hashes.push_back(
            hash_of(column.buffer().values, column.size() * bytes_each(column.type())));
    }
    return hashes;
}

/// JavaScript's numbers are whole only so far.
void make_safe(std::array<std::int64_t, 3>& numbers) {
    constexpr std::int64_t most = std::int64_t{1} << 52;
    for (std::int64_t& number : numbers) {
        number = std::clamp(number, -most, most);
    }
}

/// The package takes only dense data.
Json describe(const Pixels& pixels) {
    const auto [width, height, depth] = pixels.size;
    const auto strides = pixels.strides.value_or(Pixels::Indices{1, width, width * height});
    const auto each = static_cast<std::int64_t>(bytes_each(pixels.type));
    std::vector<std::byte> values;
    for (std::int64_t i = 0; i < width * height * (pixels.dims == 3 ? depth : 1); ++i) {
        const std::int64_t index = pixels.offset + i % width * strides[0] +
                                   i / width % height * strides[1] +
                                   i / width / height * strides[2];
        const std::byte* const first = static_cast<const std::byte*>(pixels.values) + index * each;
        values.insert(values.end(), first, first + each);
    }
    return {{"type", to_string(pixels.type)},
            {"values", values},
            {"dims", pixels.dims},
            {"size", pixels.size},
            {"origin", pixels.origin}};
}

Json describe(const FillOptions& options) {
    Json json{{"seed", std::to_string(options.seed)},
              {"parameters", Json::object()},
              {"data", Json::object()}};
    for (const auto& [name, value] : options.parameters) {
        json["parameters"][name] = exact(value);
    }
    for (const auto& [name, pixels] : options.data) {
        json["data"][name] = describe(pixels);
    }
    if (const std::optional<Lod>& lod = options.lod) {
        json["lod"] = {{"spacing", exact(lod->spacing.value_or(0))},
                       {"nyquist", exact(lod->nyquist)},
                       {"fade", lod->fade},
                       {"cullLayers", lod->cull_layers}};
    }
    return json;
}

Json describe(Probe probe, const Program& program, int dims, Sampler& reference) {
    Grid3& grid = probe.grid;
    grid.strides.reset();
    make_safe(grid.start);
    for (auto& [name, pixels] : probe.options.data) {
        make_safe(pixels.origin);
    }
    Json json{{"size", grid.size},
              {"start", grid.start},
              {"origin", bytes_of(grid.origin)},
              {"step", bytes_of(grid.step)},
              {"points", bytes_of(probe.points)},
              {"min", bytes_of(probe.box.min)},
              {"max", bytes_of(probe.box.max)},
              {"options", describe(probe.options)}};

    Columns of_grid = blank_columns(program, dims, grid.buffer_size());
    Columns of_points = blank_columns(program, dims, probe.points.size());
    if (!of_grid.empty()) {
        reference.fill(grid, buffers(of_grid), probe.options);
        reference.sample(probe.points, buffers(of_points), probe.options);
    }
    json["ofGrid"] = hashes_of(of_grid);
    json["ofPoints"] = hashes_of(of_points);
    if (scatter_of(program)) {
        const std::vector<std::uint32_t> ids = reference.scatter(probe.box, probe.options).ids;
        json["ofScatter"] = hash_of(ids.data(), ids.size() * sizeof ids[0]);
    }
    return json;
}

/// The script with some of its words spoiled, and the errors that this causes.
Json spoiled(const Script& script, std::uint64_t seed) {
    std::string text = script.main.text();
    Dice dice(seed);
    for (int times = 0; times < 3; ++times) {
        const std::size_t comma = text.find_first_of(",)", dice.below(text.size()));
        text.insert(std::min(comma, text.size()),
                    dice.pick({" + nothing", " + true", " + z", " + [1]"}));
    }
    Json errors = Json::array();
    const auto resolve = [&](std::string_view path, std::string_view /*importer*/) {
        return ImportedScript{std::string(path), script.module.text()};
    };
    for (const Diagnostic& each : check(text, {.resolver = resolve, .limits = case_limits})) {
        errors.push_back({each.line, each.column, each.message});
    }
    return {{"text", text}, {"errors", errors}};
}

Json random_cases(std::size_t count) {
    Json cases = Json::array();
    for (std::uint64_t seed = 0; cases.size() < count; ++seed) {
        const Case test = random_case(seed);
        try {
            const Program program = test.script.compile(case_limits);
            const auto reference = backend_sampler(program, test.dims, {});
            Json probes = Json::array();
            for (const Probe& probe : test.probes) {
                probes.push_back(describe(probe, program, test.dims, *reference));
            }
            cases.push_back({{"seed", seed},
                             {"text", test.script.main.text()},
                             {"module", test.script.module.text()},
                             {"dims", test.dims},
                             {"file", bytes_of(program.save())},
                             {"spoiled", spoiled(test.script, seed)},
                             {"probes", probes}});
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a few scripts are refused
        }
    }
    return cases;
}

Json hostile_cases() {
    Json cases = Json::array();
    for (const HostileScript& script : hostile_scripts()) {
        Json imports = Json::array();
        CompileOptions options = script.options();
        options.resolver = [&, find = options.resolver](std::string_view path,
                                                        std::string_view importer) {
            imports.push_back(path);
            return find(path, importer);
        };
        static_cast<void>(check(script.text(), options));
        cases.push_back({{"name", script.name},
                         {"refusal", script.refusal},
                         {"text", script.text()},
                         {"module", script.module},
                         {"imports", imports}});
    }
    return cases;
}

}  // namespace
}  // namespace noisec::test

int main(int argc, char** argv) {
    try {
        const std::string wanted = argc == 2 ? argv[1] : "";
        std::cout << (wanted == "hostile" ? noisec::test::hostile_cases()
                                          : noisec::test::random_cases(std::stoul(wanted)));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "web_cases: " << error.what() << '\n';
        return 1;
    }
}
