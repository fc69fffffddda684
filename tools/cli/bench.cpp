#include <chrono>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "tools/cli/commands.hpp"
#include "tools/cli/job.hpp"
#include "tools/cli/script.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/cli/values.hpp"
#include "tools/common/numbers.hpp"

namespace noisec::cli {
namespace {

struct BenchOptions {
    double seconds = 1;
    bool json = false;
};

struct BenchCall {
    Settings settings;
    BenchOptions options;
};

using Clock = std::chrono::steady_clock;

struct Timing {
    BackendKind backend = BackendKind::automatic;
    Field field;
    bool is_scatter = false;
    std::vector<std::int64_t> size;
    double compile_seconds = 0;
    std::int64_t fills = 0;
    std::int64_t samples = 0;  ///< Of a scatter, its points.
    double seconds = 0;

    [[nodiscard]] double samples_per_second() const {
        return static_cast<double>(samples) / seconds;
    }

    [[nodiscard]] std::string type_name() const {
        return is_scatter ? "scatter" : field.type_name();
    }
};

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Calls `work` once, which starts the threads, and then for `seconds`. It returns
/// how many samples or points it made.
template <class Work>
void repeat(Timing& timing, double seconds, const Work& work) {
    work();
    const Clock::time_point start = Clock::now();
    while (timing.seconds < seconds) {
        timing.samples += static_cast<std::int64_t>(work());
        ++timing.fills;
        timing.seconds = seconds_since(start);
    }
}

template <std::size_t Dims>
Timing measure(Settings& settings, double seconds) {
    Grid<Dims> grid = settings.grid.grid<Dims>();
    const Script script = read_script(settings);

    Timing timing;
    const Clock::time_point compile_start = Clock::now();
    const Program program = script.compile();
    timing.compile_seconds = seconds_since(compile_start);
    load_files(program, settings);
    const Clock::time_point prepare_start = Clock::now();
    const Generator generator = prepare_first(program, settings, Dims);
    timing.compile_seconds += seconds_since(prepare_start);
    timing.backend = generator.backend(Dims);
    timing.size.assign(grid.size.begin(), grid.size.end());
    timing.field = Field(program.outputs().front(), Dims);
    timing.is_scatter = program.outputs().front().is_scatter;

    const double width = static_cast<double>(grid.size[0]) * grid.step[0];
    if (timing.is_scatter) {
        settings.take_lod_spacing_from_step();
        ScatterBox<Dims> box = settings.grid.box<Dims>();
        repeat(timing, seconds, [&] {
            const auto points =
                blaming_options([&] { return generator.scatter(box, settings.fill); });
            box.min[0] += width;
            box.max[0] += width;
            return points.ids.size();
        });
        return timing;
    }
    const std::size_t samples = grid.buffer_size();
    Values values(timing.field);
    const TypedBuffer buffer = values.buffer(samples);
    repeat(timing, seconds, [&] {
        generator.fill(grid, buffer, settings.fill);
        grid.origin[0] += width;
        return samples;
    });
    return timing;
}

void print_json(const Timing& timing) {
    const nlohmann::json object{
        {"backend", to_string(timing.backend)},
        {"compile_seconds", timing.compile_seconds},
        {"fills", timing.fills},
        {"samples", timing.samples},
        {"samples_per_second", timing.samples_per_second()},
        {"seconds", timing.seconds},
        {"size", timing.size},
        {"type", timing.type_name()},
    };
    fmt::print("{}\n", object.dump());
}

void print_text(const Timing& timing) {
    fmt::print("field     {}: {}\n", timing.field.name, timing.type_name());
    fmt::print("back end  {}\n", to_string(timing.backend));
    fmt::print("compile   {:.1f} ms\n", timing.compile_seconds * 1e3);
    fmt::print("fills     {} of {} in {:.2f} s\n", timing.fills, fmt::join(timing.size, "x"),
               timing.seconds);
    fmt::print("speed     {:.2f} million {}/s, {:.2f} ns each\n", timing.samples_per_second() / 1e6,
               timing.is_scatter ? "points" : "samples", 1e9 / timing.samples_per_second());
}

void run_bench(BenchCall& call) {
    auto& [settings, options] = call;
    const Timing timing = settings.grid.dims() == 2 ? measure<2>(settings, options.seconds)
                                                    : measure<3>(settings, options.seconds);
    if (options.json) {
        print_json(timing);
    } else {
        print_text(timing);
    }
}

}  // namespace

void add_bench(CommandLine& line) {
    Command command =
        line.add("bench", "Time compiling, then fills at changing origins",
                 "  noisec bench terrain.noise --threads 1 --backend simd\n"
                 "  noisec bench terrain.noise --field density --size 16x16x16 --json");
    BenchCall& call = command.runs(run_bench);
    add_fill_options(command, call.settings);
    command.value("--seconds", "S", "How long to keep filling (default: 1)",
                  [&](Text text) { call.options.seconds = parse_positive("--seconds", text); });
    command.flag("--json", "Print one JSON object", [&] { call.options.json = true; });
}

}  // namespace noisec::cli
