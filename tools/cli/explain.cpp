#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "tools/cli/commands.hpp"
#include "tools/cli/job.hpp"
#include "tools/cli/script.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/cli/values.hpp"

namespace noisec::cli {
namespace {

struct ExplainOptions {
    std::optional<std::string> dump;  ///< A stage, or empty for all.
};

struct ExplainCall {
    Settings settings;
    ExplainOptions options;
};

/// In the order of compiling. Only the JIT has those after the first three.
constexpr std::array<std::string_view, 7> stages{"graph", "passes", "plan", "schedule",
                                                 "loops", "llvm",   "asm"};
constexpr std::size_t interpreter_stages = 3;

using Row = std::array<std::string, 3>;

void print_table(std::string_view title, const std::vector<Row>& rows) {
    if (rows.empty()) {
        return;
    }
    std::array<std::size_t, 2> widths{};
    for (const Row& row : rows) {
        widths = {std::max(widths[0], row[0].size()), std::max(widths[1], row[1].size())};
    }
    fmt::print("{}:\n", title);
    for (const Row& row : rows) {
        std::string line =
            fmt::format("  {:{}}  {:{}}  {}", row[0], widths[0], row[1], widths[1], row[2]);
        line.erase(line.find_last_not_of(' ') + 1);
        fmt::print("{}\n", line);
    }
}

std::string type_of(const Output& output) {
    if (output.is_scatter) {
        return "scatter";
    }
    const Field flat(output, output.has_2d ? 2 : 3);
    const Field solid(output, output.has_3d ? 3 : 2);
    if (flat.components != solid.components) {
        return fmt::format("{} in 2D, {} in 3D", flat.type_name(), solid.type_name());
    }
    return flat.is_plain() ? "" : flat.type_name();
}

Row describe(const Output& output) {
    if (output.has_2d && output.has_3d) {
        return {output.name, "2D and 3D", type_of(output)};
    }
    return {output.name, output.has_2d ? "2D only" : "3D only", type_of(output)};
}

Row describe(const Parameter& parameter, const Settings& settings) {
    const ParameterValues& given = settings.fill.parameters;
    const auto text = [&](double value) -> std::string {
        if (parameter.kind == Parameter::Kind::boolean) {
            return value == 0 ? "false" : "true";
        }
        return fmt::format("{}", value);
    };
    const auto found = given.find(parameter.name);
    std::string notes =
        (parameter.fixed ? "fixed at " : "default ") + text(parameter.default_value);
    if (parameter.kind == Parameter::Kind::integer) {
        notes += ", whole";
    }
    if (parameter.kind != Parameter::Kind::boolean &&
        (std::isfinite(parameter.min) || std::isfinite(parameter.max))) {
        notes += fmt::format(", in [{}, {}]", parameter.min, parameter.max);
    }
    std::string value = text(found == given.end() ? parameter.default_value : found->second);
    if (parameter.data_dims() > 0) {
        notes = fmt::format("{}, {}", parameter.data_dims() == 2 ? "image" : "volume", notes);
        const auto file = settings.files.find(parameter.name);
        value = file == settings.files.end()
                    ? value + " everywhere"
                    : fmt::format("{} ({})", file->second->path(), file->second->summary());
    }
    return {parameter.name, value, notes};
}

bool counts_reads(const Detail& detail) {
    using Kind = Detail::Kind;
    return detail.kind == Kind::interpolate || detail.kind == Kind::over_cells ||
           detail.kind == Kind::surface;
}

std::string place_of(const Detail& detail) {
    return fmt::format("{}:{}:{}", detail.file, detail.line, detail.column);
}

Row describe(const Detail& detail) {
    const std::string place = place_of(detail);
    if (detail.kind == Detail::Kind::layer) {
        return {fmt::format("layer {} in {}", detail.name, detail.owner),
                detail.active > 0 ? "active" : "skipped", place};
    }
    const std::string name = fmt::format("{} in {}", detail.name, detail.owner);
    if (detail.kind == Detail::Kind::detail) {
        return {name, detail.active > 0 ? "active" : "skipped", place};
    }
    if (!counts_reads(detail)) {
        return {name, fmt::format("{} of {} octaves", detail.active, detail.total), place};
    }
    return {name,
            detail.active == 0 ? "skipped"
                               : fmt::format("up to {} read{} of its field", detail.total,
                                             detail.total == 1 ? "" : "s"),
            place};
}

/// A field that is read at several places has several details, which share one note.
void print_notes(const std::vector<Detail>& details) {
    std::set<std::string> printed;
    for (const Detail& detail : details) {
        const std::string text = fmt::format("  {} in {}, at {}:\n    {}\n", detail.name,
                                             detail.owner, place_of(detail), detail.note);
        if (!detail.note.empty() && printed.insert(text).second) {
            fmt::print("{}{}", printed.size() == 1 ? "notes on level of detail:\n" : "", text);
        }
    }
}

std::string describe(const std::optional<Lod>& lod) {
    if (!lod) {
        return "off";
    }
    return fmt::format("spacing {}, Nyquist factor {}, fade {}, layer culling {}",
                       lod->spacing.value_or(0), lod->nyquist, lod->fade ? "on" : "off",
                       lod->cull_layers ? "on" : "off");
}

void print_summary(const Program& program, const Generator& generator, const Settings& settings,
                   int dims) {
    const FillOptions& fill = settings.fill;
    const bool is_scatter = program.outputs().front().is_scatter;
    const Explanation explanation = program.explain("", dims, fill);
    std::vector<Row> outputs;
    for (const Output& output : program.outputs()) {
        outputs.push_back(describe(output));
    }
    std::vector<Row> parameters;
    for (const Parameter& parameter : program.parameters()) {
        parameters.push_back(describe(parameter, settings));
    }
    std::vector<Row> details;
    std::vector<Row> reads;
    for (const Detail& detail : explanation.details) {
        (counts_reads(detail) ? reads : details).push_back(describe(detail));
    }

    print_table("outputs", outputs);
    print_table("parameters", parameters);
    fmt::print("field: {}, in {}D\n", program.outputs().front().name, dims);
    const std::optional<Lod>& lod = program.fixed_lod() ? program.fixed_lod() : fill.lod;
    fmt::print("level of detail: {}\n", describe(lod));
    print_table("layers and octaves", details);
    if (lod) {
        print_notes(explanation.details);
    }
    print_table("coarse grids, cells and surfaces", reads);
    if (!is_scatter) {
        const Range range = program.range("", dims, fill);
        fmt::print("value range: {} to {}{}\n", range.min, range.max,
                   range.may_be_nan ? ", and perhaps NaN" : "");
    }
    fmt::print("cost per {}: {} of noise, {} of arithmetic\n", is_scatter ? "cell" : "sample",
               fmt::format("{} octave{}", explanation.source_evaluations,
                           explanation.source_evaluations == 1 ? "" : "s"),
               fmt::format("{} operation{}", explanation.operations,
                           explanation.operations == 1 ? "" : "s"));
    fmt::print("back end: {}\n", to_string(generator.backend(dims)));
}

void print_stage(const Program& program, const Generator& generator, std::string_view stage,
                 int dims) {
    const std::string text =
        stage == "graph" ? program.dump_graph("", dims) : generator.dump(stage, dims);
    fmt::print("{}{}", text, text.ends_with('\n') ? "" : "\n");
}

void check_stage(Settings& settings, std::string& stage) {
    if (stage.empty() || std::ranges::find(stages, stage) != stages.end()) {
        return;
    }
    if (settings.script_path || settings.expression) {
        throw UsageError(fmt::format(
            "--dump must be graph, passes, plan, schedule, loops, llvm or asm, not '{}'", stage));
    }
    // In `--dump SCRIPT`, the script was taken for the stage.
    settings.script_path = std::exchange(stage, "");
}

void run_explain(ExplainCall& call) {
    auto& [settings, options] = call;
    if (options.dump) {
        check_stage(settings, *options.dump);
    }
    const std::optional<int> stated_dims = settings.grid.stated_dims();
    const Program written = read_script(settings).compile();
    Specialization baked;
    if (std::optional<Lod>& lod = settings.fill.lod; lod && lod->spacing) {
        baked.fixed_lod = lod;
    } else if (lod) {
        lod->spacing = settings.grid.largest_step();
    }

    const Program program = blaming_options([&] { return written.specialized(baked); });
    const int dims = stated_dims.value_or(program.outputs().front().has_2d ? 2 : 3);
    load_files(program, settings);
    const Generator generator = prepare_first(program, settings, dims);
    if (options.dump && !options.dump->empty()) {
        print_stage(program, generator, *options.dump, dims);
        return;
    }
    print_summary(program, generator, settings, dims);
    fmt::print("fingerprint: {}\n", written.fingerprint().to_string());
    if (options.dump) {
        const bool is_jit = generator.backend(dims) == BackendKind::jit;
        for (const std::string_view stage :
             std::span(stages).first(is_jit ? stages.size() : interpreter_stages)) {
            fmt::print("\n== {} ==\n", stage);
            print_stage(program, generator, stage, dims);
        }
    }
}

}  // namespace

void add_explain(CommandLine& line) {
    Command command =
        line.add("explain", "Show a field's active layers and octaves, cost and back end",
                 "  noisec explain terrain.noise --lod-spacing 64 --cull-layers\n"
                 "  noisec explain -e 'fbm(simplex())' --dump asm");
    ExplainCall& call = command.runs(run_explain);
    add_fill_options(command, call.settings);
    command
        .value("--dump", "[STAGE]",
               "Print graph, passes, plan, schedule, loops, llvm or asm (default: all)",
               [&](Text text) { call.options.dump = text; })
        .may_be_bare();
}

}  // namespace noisec::cli
