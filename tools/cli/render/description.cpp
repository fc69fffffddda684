#include "tools/cli/render/description.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "noisec/imports.hpp"
#include "noisec/version.h"

namespace noisec::cli {
namespace {

using Json = nlohmann::ordered_json;

/// libpng reads no chunk of more than 8 MB, and some programs less.
constexpr std::size_t max_length = 1000000;

/// The folders would tell of the author's machine.
std::string without_folders(const std::string& name) {
    return std::filesystem::path(name).filename().string();
}

Program compile_noting_imports(Script script, std::vector<std::string> fields,
                               std::map<std::string, std::string>& imports) {
    std::ranges::sort(fields);
    script.options.outputs.assign(fields.begin(), std::ranges::unique(fields).begin());
    script.options.resolver = [&](std::string_view path, std::string_view importer) {
        ImportedScript found = read_import(path, importer, script.options);
        // Two modules in different folders may be imported by the same path.
        std::string key(path);
        for (int n = 2; imports.try_emplace(key, found.text).first->second != found.text; ++n) {
            key = fmt::format("{} ({})", path, n);
        }
        return found;
    };
    return script.compile();
}

template <std::size_t Dims>
Json grid_json(const Grid<Dims>& grid) {
    return {
        {"size", grid.size}, {"origin", grid.origin}, {"step", grid.step}, {"start", grid.start}};
}

void add_sampling(Json& json, const Settings& settings, const RenderOptions& options) {
    // As text, since many readers of JSON lose the last digits of a 64-bit number.
    json["seed"] = std::to_string(settings.fill.seed);
    json["parameters"] = settings.fill.parameters;
    for (const auto& [name, path] : settings.paths) {
        json["files"][name] = without_folders(path);
    }
    json["grid"] = settings.grid.dims() == 2 ? grid_json(settings.grid.grid<2>())
                                             : grid_json(settings.grid.grid<3>());
    if (options.slice) {
        json["slice"][std::string(axis_names.at(options.slice->axis))] = options.slice->position;
    }
    if (const std::optional<Lod>& lod = settings.fill.lod) {
        json["lod"] = {{"spacing", lod->spacing.value_or(settings.grid.largest_step())},
                       {"nyquist", lod->nyquist},
                       {"fade", lod->fade},
                       {"cull_layers", lod->cull_layers}};
    }
    if (options.erosion_passes > 0) {
        json["erode"] = options.erosion_passes;
    }
    for (const std::size_t axis : options.wrap) {
        json["wrap"].push_back(axis_names.at(axis));
    }
}

void add_drawing(Json& json, const Request& request, std::span<const ValueRange> ranges) {
    const RenderOptions& options = request.options;
    if (request.content == Content::voxels && !request.has_block_ids()) {
        json["threshold"] = options.threshold.value_or(0);
    } else if (request.file_has_range()) {
        for (const ValueRange& range : ranges) {
            json["ranges"].push_back({range.low, range.high});
        }
    }
    if (request.content == Content::map) {
        json["style"] = to_string(options.style);
        if (options.sea_level || options.style == MapStyle::biomes) {
            json["sea_level"] = options.sea_level.value_or(default_sea_level(ranges[0]));
        }
    }
    if (request.is_shaded()) {
        json["relief"] = options.relief.value_or(1);
    }
    if (options.rise) {
        json["rise"] = *options.rise;
    }
}

std::string ascii(const Json& json) {
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace

Source::Source(Script read, std::vector<std::string> field_names)
    : script(std::move(read)),
      program(compile_noting_imports(script, field_names, imports)),
      fields(std::move(field_names)) {
    if (fields.empty()) {
        fields = {program.outputs().front().name};
    }
}

std::string describe(const Source& source, const Settings& settings, const Request& request,
                     std::span<const ValueRange> ranges) {
    Json json;
    json["noisec"] =
        fmt::format("{}.{}.{}", NOISEC_VERSION_MAJOR, NOISEC_VERSION_MINOR, NOISEC_VERSION_PATCH);
    json["name"] = without_folders(source.script.options.name);
    json["fingerprint"] = source.program.fingerprint().to_string();
    json["fields"] = source.fields;
    add_sampling(json, settings, request.options);
    add_drawing(json, request, ranges);
    if (source.script.is_program_file()) {
        return ascii(json);
    }

    Json with_text = json;
    with_text["script"] = source.script.text;
    if (!source.imports.empty()) {
        with_text["imports"] = source.imports;
    }
    std::string text = ascii(with_text);
    if (text.size() <= max_length) {
        return text;
    }
    fmt::print(stderr,
               "noisec: warning: the script is too long to record in the image, which "
               "gets only its name and fingerprint\n");
    return ascii(json);
}

}  // namespace noisec::cli
