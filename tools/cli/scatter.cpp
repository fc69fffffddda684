#include <algorithm>
#include <cstdio>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

#include <fmt/compile.h>
#include <fmt/ranges.h>

#include "tools/cli/commands.hpp"
#include "tools/cli/job.hpp"
#include "tools/cli/script.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/cli/values.hpp"
#include "tools/common/output_file.hpp"

namespace noisec::cli {
namespace {

struct ScatterOptions {
    std::vector<std::string> fields;
    std::optional<std::string> output;
};

struct ScatterCall {
    Settings settings;
    ScatterOptions options;
};

/// A program that has one scatter, and the fields to read at its points.
struct Table {
    Program program;
    std::string scatter;
    std::vector<std::string> columns;
};

Table choose_table(Script script, std::vector<std::string> names) {
    const auto compile_with = [&](const std::vector<std::string>& outputs) {
        script.options.outputs = outputs;
        return script.compile();
    };
    Program program = compile_with(names);
    const auto scatters = std::ranges::count_if(program.outputs(), &Output::is_scatter);
    if (scatters > 1 && !names.empty()) {
        throw UsageError("--field names several scatters; list one at a time");
    }
    const Program holder = scatters == 0 && !names.empty() ? compile_with({}) : program;
    const auto found = std::ranges::find_if(holder.outputs(), &Output::is_scatter);
    if (found == holder.outputs().end()) {
        throw UsageError(
            "the script has no scatter, as in 'output trees = scatter(frequency: 1 / 8)'");
    }
    if (scatters == 0) {
        names.push_back(found->name);
        program = compile_with(names);
    }
    std::erase(names, found->name);
    return {program, found->name, std::move(names)};
}

std::string heading(const std::vector<Field>& fields, std::size_t dims) {
    std::vector<std::string> names{"x", "y", "z"};
    names.resize(dims);
    names.emplace_back("id");
    for (const Field& field : fields) {
        for (std::string& name : field.component_names()) {
            if (std::ranges::find(names, name) != names.end()) {
                throw UsageError(
                    fmt::format("the table has a column '{}' already; rename that field", name));
            }
            names.push_back(std::move(name));
        }
    }
    return fmt::format("{}\n", fmt::join(names, ","));
}

template <std::size_t Dims>
void append_rows(std::span<const Point<Dims>> positions, std::span<const std::uint32_t> ids,
                 const std::vector<Values>& columns, std::string& text) {
    for (std::size_t row = 0; row < positions.size(); ++row) {
        for (const double coordinate : positions[row]) {
            fmt::format_to(std::back_inserter(text), FMT_COMPILE("{},"), coordinate);
        }
        fmt::format_to(std::back_inserter(text), FMT_COMPILE("{}"), ids[row]);
        for (const Values& column : columns) {
            column.append_text(row, text += ',');
        }
        text += '\n';
    }
}

template <std::size_t Dims>
void list_points(ScatterCall& call) {
    auto& [settings, options] = call;
    const ScatterBox<Dims> box = settings.grid.box<Dims>();
    const Table table = choose_table(read_script(settings), options.fields);
    load_files(table.program, settings);
    std::optional<OutputFile> file;
    if (options.output.value_or("-") != "-") {
        file.emplace(*options.output);
    }

    const Generator scatter = prepare_scatter(table.program, settings, Dims, table.scatter);
    std::optional<Generator> sampler;
    std::vector<Field> fields;
    if (!table.columns.empty()) {
        sampler = prepare_fields(table.program, settings, Dims, Layout::points, table.columns);
        for (const std::string& name : table.columns) {
            fields.emplace_back(output_named(table.program, name), Dims);
        }
    }
    std::string text = heading(fields, Dims);
    const ScatterPoints<Dims> points =
        blaming_options([&] { return scatter.scatter(box, settings.fill); });

    // Only the points are held whole; their fields and their text come a block at a time.
    constexpr std::size_t block = 65536;
    std::vector<Values> columns(fields.begin(), fields.end());
    for (std::size_t first = 0; first == 0 || first < points.ids.size(); first += block) {
        const std::size_t count = std::min(block, points.ids.size() - first);
        const auto positions = std::span(points.positions).subspan(first, count);
        if (sampler) {
            sampler->sample(positions, buffers_for(columns, count), settings.fill);
        }
        append_rows<Dims>(positions, std::span(points.ids).subspan(first, count), columns, text);
        if (file) {
            file->write(std::as_bytes(std::span(text)));
        } else {
            fmt::print("{}", text);
        }
        text.clear();
    }
    if (file) {
        file->commit();
    }
}

void run_scatter(ScatterCall& call) {
    call.settings.take_lod_spacing_from_step();
    (call.settings.grid.dims() == 2 ? list_points<2> : list_points<3>)(call);
}

}  // namespace

void add_scatter(CommandLine& line) {
    Command command =
        line.add("scatter", "List the points of a scatter in a box, as CSV",
                 "  noisec scatter forest.noise --size 256x256 --origin -128,-128\n"
                 "  noisec scatter forest.noise --field trees,height,species -o trees.csv");
    ScatterCall& call = command.runs(run_scatter);
    Settings& settings = call.settings;
    add_script_options(command, settings);
    command.section("Script");
    command
        .value("--field", "NAME[,NAME]",
               "The scatter (default: the first), and fields to read at its points; repeats",
               [&](Text text) { add_fields(call.options.fields, text); })
        .repeats();
    add_world_options(command, settings);
    add_grid_options(command, settings.grid);
    const std::string box = "Box (from origin + start * step, for size * step)";
    command.option("--size").describe(box, "Its sides, in steps (default: 512x512)");
    command.option("--origin").describe(box, "Its least corner (default: 0)");
    command.option("--step").describe(box, "The unit of --size and --start (default: 1)");
    command.option("--start").describe(box, "Moves it, to cut exact chunks (default: 0)");
    add_lod_options(command, settings.fill.lod);
    add_running_options(command, settings);
    command.value(
        "-o,--output", "FILE", "The CSV file to write (default: standard output)", [&](Text text) {
            if (const std::string ending = extension_of(std::string(text));
                !ending.empty() && ending != ".csv" && ending != ".txt") {
                throw UsageError(fmt::format(
                    "a scatter is written as CSV, so '{}' cannot end in {}", text, ending));
            }
            call.options.output = text;
        });
}

}  // namespace noisec::cli
