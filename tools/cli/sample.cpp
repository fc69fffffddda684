#include <fmt/format.h>

#include "tools/cli/commands.hpp"
#include "tools/cli/job.hpp"
#include "tools/cli/points/points_file.hpp"
#include "tools/cli/script.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/cli/values.hpp"

namespace noisec::cli {
namespace {

struct SampleOptions {
    std::vector<std::string> points;
    std::optional<std::string> points_file;
};

struct SampleCall {
    Settings settings;
    SampleOptions options;
};

template <std::size_t Dims>
void print_samples(const Program& program, const Settings& settings,
                   const std::vector<Point<Dims>>& points) {
    const Generator generator = prepare_job(program, settings, Dims, Layout::points);
    Values values(Field(program.outputs().front(), Dims));
    generator.sample(points, values.buffer(points.size()), settings.fill);
    std::string line;
    for (std::size_t i = 0; i < points.size(); ++i) {
        line.clear();
        values.append_text(i, line);
        fmt::print("{}\n", line);
    }
}

Points gather_points(const Settings& settings, const SampleOptions& options) {
    if (options.points.empty() && !options.points_file) {
        throw UsageError("sample needs points: --at X,Y[,Z] or --points FILE");
    }
    if (options.points_file == "-" && settings.script_path == "-") {
        throw UsageError("the script and the points cannot both come from standard input");
    }
    Points points;
    for (const std::string& point : options.points) {
        read_point("--at " + point, point, points);
    }
    if (options.points_file) {
        read_points_file(*options.points_file, points);
    }
    return points;
}

void run_sample(SampleCall& call) {
    auto& [settings, options] = call;
    const GridSettings& grid = settings.grid;
    if (!grid.size.empty() || !grid.origin.empty() || !grid.start.empty()) {
        throw UsageError("sample takes points, so --size, --origin and --start do not apply");
    }
    if (std::optional<Lod>& lod = settings.fill.lod; lod && !lod->spacing) {
        if (grid.step.empty()) {
            throw UsageError("points have no step, so level of detail needs --lod-spacing S");
        }
        lod->spacing = grid.largest_step();
    }

    const Points points = gather_points(settings, options);
    const Program program = read_script(settings).compile();
    load_files(program, settings);
    if (!points.in_2d.empty()) {
        print_samples(program, settings, points.in_2d);
    } else if (!points.in_3d.empty()) {
        print_samples(program, settings, points.in_3d);
    }
}

}  // namespace

void add_sample(CommandLine& line) {
    Command command = line.add("sample", "Print the value at each point, one a line",
                               "  noisec sample -e 'perlin()' --at 12.5,-3 --at 40,7\n"
                               "  noisec sample terrain.noise --field density --points probes.csv");
    SampleCall& call = command.runs(run_sample);
    add_fill_options(command, call.settings);
    command
        .value("--at", "X,Y[,Z]", "A point; repeats",
               [&](Text text) { call.options.points.push_back(text); })
        .repeats();
    command.value("--points", "FILE", "A CSV file with a point in each row, or -",
                  [&](Text text) { call.options.points_file = text; });
    for (const char* grid_only : {"--size", "--origin", "--start"}) {
        command.option(grid_only).hide();
    }
    command.option("--step").describe("Options", "The spacing of the points, for --lod");
}

}  // namespace noisec::cli
