#include "tools/cli/shared_options.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <string>

#include <fmt/format.h>

#include "tools/common/numbers.hpp"

namespace noisec::cli {
namespace {

template <class Number>
std::vector<Number> per_axis(std::string_view option, std::string_view example,
                             std::vector<Number> values, std::size_t fewest = 2) {
    if (values.size() < fewest || values.size() > 3) {
        throw UsageError(fmt::format("{} needs a value for each of 2 or 3 axes, as in {} {}",
                                     option, option, example));
    }
    return values;
}

std::vector<std::int64_t> parse_size(Text text) {
    if (text.find('x') == std::string::npos) {
        throw UsageError(fmt::format("--size is written as 512x512 or 16x16x16, not '{}'", text));
    }
    auto size = per_axis("--size", "512x512", parse_integer_list("--size", text, 'x'));
    if (std::ranges::min(size) < 1) {
        throw UsageError(fmt::format("--size must be at least 1 along each axis, not {}", text));
    }
    return size;
}

BackendKind parse_backend(Text text) {
    using enum BackendKind;
    for (const BackendKind backend : {automatic, scalar, simd, jit, gpu}) {
        if (text == to_string(backend)) {
            return backend;
        }
    }
    throw UsageError(
        fmt::format("--backend must be auto, scalar, simd, jit or gpu, not '{}'", text));
}

int parse_threads(Text text) {
    const std::int64_t threads = parse_integer("--threads", text);
    if (threads < 0) {
        throw UsageError(fmt::format("--threads must be at least 0, not {}", text));
    }
    return static_cast<int>(std::min<std::int64_t>(threads, std::numeric_limits<int>::max()));
}

void set_limit(Limits& limits, Text text) {
    const std::vector<std::string_view> sides = split(text, '=');
    if (sides.size() != 2 || sides[0].empty()) {
        throw UsageError(fmt::format("--limit needs NAME=VALUE, not '{}'", text));
    }
    const std::int64_t value = parse_integer(fmt::format("--limit {}", sides[0]), sides[1]);
    blaming_options([&] { limits.set(sides[0], value); });
}

std::string checked_folder(Text text) {
    if (std::error_code ignored; !std::filesystem::is_directory(text, ignored)) {
        throw UsageError(fmt::format("--import-folder: '{}' is not a folder", text));
    }
    return text;
}

}  // namespace

void set_parameter(ParameterValues& numbers, PixelPaths& paths, std::string_view text) {
    const std::size_t sign = text.find('=');
    const std::string name(trimmed(text.substr(0, sign)));
    if (sign == std::string_view::npos || name.empty()) {
        throw UsageError(fmt::format("--set needs NAME=VALUE, not '{}'", text));
    }
    const std::string_view value = trimmed(text.substr(sign + 1));
    if (value == "true" || value == "false") {
        numbers[name] = value == "true" ? 1 : 0;
    } else if (value.empty() || is_number(value)) {
        numbers[name] = parse_finite("--set " + name, value);
    } else {
        paths[name] = text.substr(sign + 1);
    }
}

std::vector<std::string> split_fields(Text list) {
    const std::vector<std::string_view> names = split(list, ',');
    if (std::ranges::any_of(names, &std::string_view::empty)) {
        throw UsageError(fmt::format("--field needs names between commas, not '{}'", list));
    }
    return {names.begin(), names.end()};
}

void add_fields(std::vector<std::string>& fields, Text list) {
    for (const std::string& name : split_fields(list)) {
        if (std::ranges::find(fields, name) != fields.end()) {
            throw UsageError(fmt::format("--field names '{}' twice", name));
        }
        fields.emplace_back(name);
    }
}

void add_limit_option(Command& command, Limits& limits) {
    command
        .value("--limit", "NAME=VALUE", "Change a limit on scripts, such as sample_cost; repeats",
               [&](Text text) { set_limit(limits, text); })
        .repeats();
}

void add_trust_options(Command& command, std::vector<std::string>& import_folders, Limits& limits) {
    command
        .value("--import-folder", "DIR",
               "Allow imports from here as well as the script's folder; repeats",
               [&](Text text) { import_folders.push_back(checked_folder(text)); })
        .repeats();
    add_limit_option(command, limits);
}

void add_script_options(Command& command, Settings& settings) {
    command.value("SCRIPT", "", "A script or a program file, or - for standard input",
                  [&](Text text) { settings.script_path = text; });
    command.section("Script");
    command.value("-e,--expression", "TEXT", "The script itself, in place of SCRIPT",
                  [&](Text text) { settings.expression = text; });
    add_trust_options(command, settings.import_folders, settings.limits);
    command.section("Options");
}

void add_field_options(Command& command, Settings& settings) {
    command.section("Script");
    command.value("--field", "NAME", "An output or a let (default: the first output)",
                  [&](Text text) { settings.field = text; });
    add_world_options(command, settings);
}

void add_world_options(Command& command, Settings& settings) {
    command.section("Script");
    command.value("--seed", "N", "The world seed, any 64-bit value (default: 0)",
                  [&](Text text) { settings.fill.seed = parse_seed("--seed", text); });
    command
        .value("--set", "NAME=VALUE", set_help,
               [&](Text text) { set_parameter(settings.fill.parameters, settings.paths, text); })
        .repeats();
    command.section("Options");
}

void add_grid_options(Command& command, GridSettings& grid) {
    command.section("Grid (sample i lies at origin + (start + i) * step)");
    command.value("--size", "WxH[xD]", "Samples along each axis (default: 512x512)",
                  [&](Text text) { grid.size = parse_size(text); });
    command.value("--origin", "X,Y[,Z]", "The position of index 0 (default: 0)", [&](Text text) {
        grid.origin = per_axis("--origin", "-5,3", parse_finite_list("--origin", text));
    });
    command.value("--step", "S|X,Y[,Z]", "The distance between samples (default: 1)",
                  [&](Text text) {
                      grid.step = per_axis("--step", "1,2", parse_finite_list("--step", text), 1);
                  });
    command.value(
        "--start", "I,J[,K]", "The first index, to cut exact tiles (default: 0)", [&](Text text) {
            grid.start = per_axis("--start", "512,0", parse_integer_list("--start", text, ','));
        });
    command.section("Options");
}

void add_lod_options(Command& command, std::optional<Lod>& chosen) {
    const auto lod = [&chosen]() -> Lod& { return chosen ? *chosen : chosen.emplace(); };
    command.section(lod_section);
    command.flag("--lod", "Leave out octaves too fine to show between samples", lod);
    command.value("--lod-spacing", "S", "The spacing to assume (default: the largest step)",
                  [lod](Text text) {
                      const double spacing = parse_finite("--lod-spacing", text);
                      if (spacing < 0) {
                          throw UsageError("--lod-spacing must be at least 0, not " + text);
                      }
                      lod().spacing = spacing;
                  });
    command.value("--nyquist", "Q", "Keep wavelengths of Q spacings or more (default: 2)",
                  [lod](Text text) { lod().nyquist = parse_positive("--nyquist", text); });
    command.flag("--cull-layers", "Also skip layers whose feature_size is too fine",
                 [lod] { lod().cull_layers = true; });
    command.flag("--no-fade", "Drop octaves without fading them out first",
                 [lod] { lod().fade = false; });
    command.section("Options");
}

void add_running_options(Command& command, Settings& settings) {
    command.section("Running (the values are the same whatever these are)");
    command.value("--backend", "NAME", "auto, scalar, simd, jit or gpu (default: auto)",
                  [&](Text text) { settings.backend = parse_backend(text); });
    command.value("--threads", "N", "The most threads to use (default: 0, for all)",
                  [&](Text text) { settings.fill.threads = parse_threads(text); });
    command.section("Options");
}

void add_fill_options(Command& command, Settings& settings) {
    add_script_options(command, settings);
    add_field_options(command, settings);
    add_grid_options(command, settings.grid);
    add_lod_options(command, settings.fill.lod);
    add_running_options(command, settings);
}

}  // namespace noisec::cli
