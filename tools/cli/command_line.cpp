#include "tools/cli/command_line.hpp"

#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

#include "tools/cli/commands.hpp"
#include "tools/cli/numbers.hpp"

namespace noisec::cli {
namespace {

using Text = const std::string&;

/// CLI11 hands over text only, so that each number is read, and refused, by the same rules.
CLI::Option* add_value(CLI::App& command, Text name, Text form, Text help,
                       const std::function<void(Text)>& use) {
    const auto use_each = [use](const CLI::results_t& values) {
        std::ranges::for_each(values, use);
        return true;
    };
    return command.add_option(name, use_each, help)->type_name(form);
}

template <class Number>
std::vector<Number> per_axis(std::string_view option, std::string_view example,
                             std::vector<Number> values, std::size_t fewest = 2) {
    if (values.size() < fewest || values.size() > 3) {
        throw UsageError(fmt::format("{} needs a value for each of 2 or 3 axes, as in {} {}",
                                     option, option, example));
    }
    return values;
}

double parse_positive(std::string_view option, Text text) {
    const double value = parse_finite(option, text);
    if (value <= 0) {
        throw UsageError(fmt::format("{} must be above 0, not {}", option, text));
    }
    return value;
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

void set_parameter(ParameterValues& parameters, std::string_view text) {
    const std::vector<std::string_view> sides = split(text, '=');
    if (sides.size() != 2 || sides[0].empty()) {
        throw UsageError(fmt::format("--set needs NAME=VALUE, not '{}'", text));
    }
    const std::string name(sides[0]);
    if (sides[1] == "true" || sides[1] == "false") {
        parameters[name] = sides[1] == "true" ? 1 : 0;
    } else {
        parameters[name] = parse_finite("--set " + name, sides[1]);
    }
}

BackendKind parse_backend(Text text) {
    using enum BackendKind;
    for (const BackendKind backend : {automatic, scalar, simd, jit}) {
        if (text == to_string(backend)) {
            return backend;
        }
    }
    if (text == "gpu") {
        throw Error("there is no GPU back end; use auto, scalar, simd or jit");
    }
    throw UsageError(fmt::format("--backend must be auto, scalar, simd or jit, not '{}'", text));
}

int parse_threads(Text text) {
    const std::int64_t threads = parse_integer("--threads", text);
    if (threads < 0) {
        throw UsageError(fmt::format("--threads must be at least 0, not {}", text));
    }
    return static_cast<int>(std::min<std::int64_t>(threads, std::numeric_limits<int>::max()));
}

GreyRange parse_range(Text text) {
    const std::vector<double> ends = parse_finite_list("--range", text);
    if (ends.size() != 2 || ends[0] >= ends[1]) {
        throw UsageError(fmt::format("--range needs LO,HI with LO below HI, not '{}'", text));
    }
    return {ends[0], ends[1]};
}

void add_script_options(CLI::App& command, Settings& settings) {
    add_value(command, "SCRIPT", "", "A script's file, or - for standard input",
              [&](Text text) { settings.script_path = text; });
    command.option_defaults()->group("Script");
    add_value(command, "-e,--expression", "TEXT", "The script itself, in place of SCRIPT",
              [&](Text text) { settings.expression = text; });
    add_value(command, "--field", "NAME", "An output or a let (default: the first output)",
              [&](Text text) { settings.field = text; });
    add_value(command, "--seed", "N", "The world seed, any 64-bit value (default: 0)",
              [&](Text text) { settings.fill.seed = parse_seed("--seed", text); });
    add_value(command, "--set", "NAME=VALUE", "Set a param to a number, true or false; repeats",
              [&](Text text) { set_parameter(settings.fill.parameters, text); })
        ->take_all();
}

void add_grid_options(CLI::App& command, GridSettings& grid) {
    command.option_defaults()->group("Grid (sample i lies at origin + (start + i) * step)");
    add_value(command, "--size", "WxH[xD]", "Samples along each axis (default: 512x512)",
              [&](Text text) { grid.size = parse_size(text); });
    add_value(command, "--origin", "X,Y[,Z]", "The position of index 0 (default: 0)",
              [&](Text text) {
                  grid.origin = per_axis("--origin", "-5,3", parse_finite_list("--origin", text));
              });
    add_value(command, "--step", "S|X,Y[,Z]", "The distance between samples (default: 1)",
              [&](Text text) {
                  grid.step = per_axis("--step", "1,2", parse_finite_list("--step", text), 1);
              });
    add_value(command, "--start", "I,J[,K]", "The first index, to cut exact tiles (default: 0)",
              [&](Text text) {
                  grid.start =
                      per_axis("--start", "512,0", parse_integer_list("--start", text, ','));
              });
}

void add_lod_options(CLI::App& command, std::optional<Lod>& chosen) {
    const auto lod = [&chosen]() -> Lod& { return chosen ? *chosen : chosen.emplace(); };
    command.option_defaults()->group("Level of detail (each of these turns it on)");
    command.add_flag_callback("--lod", lod, "Leave out octaves too fine to show between samples");
    add_value(command, "--lod-spacing", "S", "The spacing to assume (default: the largest step)",
              [lod](Text text) {
                  const double spacing = parse_finite("--lod-spacing", text);
                  if (spacing < 0) {
                      throw UsageError("--lod-spacing must be at least 0, not " + text);
                  }
                  lod().spacing = spacing;
              });
    add_value(command, "--nyquist", "Q", "Keep wavelengths of Q spacings or more (default: 2)",
              [lod](Text text) { lod().nyquist = parse_positive("--nyquist", text); });
    command.add_flag_callback(
        "--cull-layers", [lod] { lod().cull_layers = true; },
        "Also skip layers whose feature_size is too fine");
    command.add_flag_callback(
        "--no-fade", [lod] { lod().fade = false; }, "Drop octaves without fading them out first");
}

void add_running_options(CLI::App& command, Settings& settings) {
    command.option_defaults()->group("Running (the values are the same whatever these are)");
    add_value(command, "--backend", "NAME", "auto, scalar, simd or jit (default: auto)",
              [&](Text text) { settings.backend = parse_backend(text); });
    add_value(command, "--threads", "N", "The most threads to use (default: 0, for all)",
              [&](Text text) { settings.fill.threads = parse_threads(text); });
}

CLI::App& add_command(CLI::App& app, Settings& settings, Text name, Text summary, Text examples) {
    CLI::App& command = *app.add_subcommand(name, summary);
    command.group("Commands")->footer("Examples:\n" + examples);
    add_script_options(command, settings);
    add_grid_options(command, settings.grid);
    add_lod_options(command, settings.fill.lod);
    add_running_options(command, settings);
    command.option_defaults()->group("Options");
    return command;
}

void add_render(CLI::App& app, Settings& settings, RenderOptions& options) {
    CLI::App& command =
        add_command(app, settings, "render", "Fill a grid, and write it to a file",
                    "  noisec render terrain.noise -o map.png --step 4 --seed 42 --lod\n"
                    "  noisec render terrain.noise -o east.png --start 512,0\n"
                    "  noisec render terrain.noise -o chunk.f32 --field density --size 16x16x16");
    add_value(command, "-o,--output", "FILE", ".png (8-bit grey) or .f32 (little-endian floats)",
              [&](Text text) { options.output = text; })
        ->required();
    CLI::Option* range = add_value(command, "--range", "LO,HI",
                                   "The values of black and white (default: found from the script)",
                                   [&](Text text) { options.range = parse_range(text); });
    command
        .add_flag_callback(
            "--normalize", [&] { options.normalize = true; },
            "Stretch this one image from black to white")
        ->excludes(range);
    command.callback([&] { run_render(settings, options); });
}

void add_sample(CLI::App& app, Settings& settings, SampleOptions& options) {
    CLI::App& command =
        add_command(app, settings, "sample", "Print the value at each point, one a line",
                    "  noisec sample -e 'perlin()' --at 12.5,-3 --at 40,7\n"
                    "  noisec sample terrain.noise --field density --points probes.csv");
    add_value(command, "--at", "X,Y[,Z]", "A point; repeats", [&](Text text) {
        options.points.push_back(text);
    })->take_all();
    add_value(command, "--points", "FILE", "A file with a point on each line, or -",
              [&](Text text) { options.points_file = text; });
    for (const char* grid_only : {"--size", "--origin", "--start"}) {
        command.get_option(grid_only)->group("");
    }
    command.get_option("--step")
        ->description("The spacing of the points, for --lod")
        ->group("Options");
    command.callback([&] { run_sample(settings, options); });
}

void add_check(CLI::App& app, Settings& settings) {
    add_command(app, settings, "check", "Report a script's errors and warnings",
                "  noisec check terrain.noise\n"
                "  noisec check terrain.noise --field density --set ruggedness=0.8")
        .callback([&] { run_check(settings); });
}

void add_explain(CLI::App& app, Settings& settings, ExplainOptions& options) {
    CLI::App& command = add_command(
        app, settings, "explain", "Show a field's active layers and octaves, cost and back end",
        "  noisec explain terrain.noise --lod-spacing 64 --cull-layers\n"
        "  noisec explain -e 'fbm(simplex())' --dump asm");
    add_value(command, "--dump", "[STAGE]", "Print graph, plan, loops, llvm or asm (default: all)",
              [&](Text text) { options.dump = text; })
        ->expected(0, 1);
    command.callback([&] { run_explain(settings, options); });
}

void add_bench(CLI::App& app, Settings& settings, BenchOptions& options) {
    CLI::App& command =
        add_command(app, settings, "bench", "Time compiling, then fills at changing origins",
                    "  noisec bench terrain.noise --threads 1 --backend simd\n"
                    "  noisec bench terrain.noise --field density --size 16x16x16 --json");
    add_value(command, "--seconds", "S", "How long to keep filling (default: 1)",
              [&](Text text) { options.seconds = parse_positive("--seconds", text); });
    command.add_flag_callback("--json", [&] { options.json = true; }, "Print one JSON object");
    command.callback([&] { run_bench(settings, options); });
}

/// CLI11 would say only that a command is required.
void refuse_unknown_command(CLI::App& app, std::string_view word) {
    std::string names;
    for (const CLI::App* command : app.get_subcommands({})) {
        if (command->get_name() == word) {
            return;
        }
        names.append(names.empty() ? "" : ", ").append(command->get_name());
    }
    throw UsageError(word.empty()
                         ? fmt::format("a command is needed: one of {}", names)
                         : fmt::format("there is no command '{}'; there are {}", word, names));
}

}  // namespace

void run_command_line(int argc, const char* const* argv) {
    CLI::App app("A compiler for procedural noise.", "noisec");
    app.set_version_flag("--version", "noisec " NOISEC_VERSION, "Print the version and exit");
    app.require_subcommand(0, 1);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.footer(
        "Examples:\n"
        "  noisec render terrain.noise -o terrain.png\n"
        "  noisec sample -e 'fbm(simplex(), octaves: 5)' --at 12.5,-3 --seed 42\n"
        "  noisec render --help\n\n"
        "Exit status: 0, 1 for a bad script or a failed job, 2 for a wrong call.");

    Settings settings;
    RenderOptions render;
    SampleOptions sample;
    ExplainOptions explain;
    BenchOptions bench;
    add_render(app, settings, render);
    add_sample(app, settings, sample);
    add_check(app, settings);
    add_explain(app, settings, explain);
    add_bench(app, settings, bench);

    const std::string_view first = argc > 1 ? argv[1] : "";
    if (!first.starts_with('-')) {
        refuse_unknown_command(app, first);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& help_or_version) {
        app.exit(help_or_version);
        return;
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    if (app.get_subcommands().empty()) {
        refuse_unknown_command(app, "");
    }
}

}  // namespace noisec::cli
