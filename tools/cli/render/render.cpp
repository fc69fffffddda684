#include <functional>
#include <optional>
#include <vector>

#include <fmt/format.h>

#include "noisec/terrain.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/job.hpp"
#include "tools/cli/render/description.hpp"
#include "tools/cli/render/encoder.hpp"
#include "tools/cli/render/eroded_map.hpp"
#include "tools/cli/render/progress.hpp"
#include "tools/cli/render/request.hpp"
#include "tools/cli/render/scales.hpp"
#include "tools/cli/render/tally.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/common/output_file.hpp"

namespace noisec::cli {
namespace {

struct RenderCall {
    Settings settings;
    RenderOptions options;
};

/// The samples of a render. They are filled anew for each visit, unless they are eroded.
class Samples {
public:
    Samples(const Request& request, Generator generator, const FillOptions& fill)
        : request_(request), generator_(std::move(generator)), fill_(fill) {
        if (request.options.erosion_passes > 0) {
            eroded_ = eroded();
        }
    }

    void visit(std::string_view task, bool with_border,
               const std::function<void(const Band&)>& use) const {
        if (eroded_) {
            use(*eroded_);
            return;
        }
        Progress progress(task);
        std::int64_t done = 0;
        const Canvas& canvas = request_.canvas;
        canvas.fill(generator_, request_.fields, fill_, with_border, [&](const Band& band) {
            use(band);
            done += band.samples();
            progress.show(static_cast<double>(done) / static_cast<double>(canvas.samples()));
        });
    }

private:
    [[nodiscard]] Band eroded() const {
        require_memory_to_erode(request_);
        std::vector<float> heights;
        heights.reserve(static_cast<std::size_t>(request_.canvas.samples()));
        visit("filling", false, [&](const Band& band) {
            heights.insert(heights.end(), band.channels[0].begin(), band.channels[0].end());
        });
        return eroded_map(request_, std::move(heights), fill_);
    }

    const Request& request_;
    Generator generator_;
    const FillOptions& fill_;
    std::optional<Band> eroded_;
};

/// A 16-bit file means nothing to an engine without its range, and a bare one cannot record it.
void print_found_ranges(const Request& request, std::span<const ValueRange> ranges) {
    // --stats prints the same line.
    if (request.bits() != 16 || request.options.range || request.counts_terrain()) {
        return;
    }
    const std::vector<std::string> fields = request.channel_names();
    for (std::size_t i = 0; i < fields.size(); ++i) {
        fmt::print("range{}: {},{}\n", fields.size() > 1 ? " of " + fields[i] : "", ranges[i].low,
                   ranges[i].high);
    }
}

void warn_if_unity_would_misread(const Request& request) {
    const auto [width, height] = request.canvas.plane().size;
    if (request.format == Format::raw && width != height) {
        fmt::print(stderr,
                   "noisec: warning: Unity takes a .raw file to be square, as in --size 513x513; "
                   "for other programs, .r16 has the same bytes\n");
    }
}

void run_render(RenderCall& call) {
    Settings& settings = call.settings;
    const std::vector<std::string> fields =
        settings.field ? split_fields(*settings.field) : std::vector<std::string>();
    Request request(settings.grid, call.options, fields.size());
    const Script script = read_script(settings);
    std::optional<OutputFile> file;
    if (request.options.output) {
        file.emplace(*request.options.output);
    }

    const Source source(script, fields);
    request.set_fields(source.program, source.fields);
    if (file) {
        file->require_room(Encoder::least_bytes(request));
    }
    load_files(source.program, settings);
    const Samples samples(
        request,
        prepare_job(source.program, settings, request.canvas.dims(), Layout::grid, source.fields),
        settings.fill);
    const Scales scales = find_scales(source.program, settings, request, [&] {
        // A pass of its own, so that the image need not fit in memory.
        Tally extremes(request, std::vector<ValueRange>(request.channels()));
        samples.visit("measuring", false, [&](const Band& band) { extremes.add(band); });
        return extremes.heights();
    });
    std::optional<Encoder> encoder;
    if (file) {
        encoder.emplace(
            request, scales, settings.fill.threads, *file,
            request.is_image() ? describe(source, settings, request, scales.ranges) : "");
    }

    Tally tally(request, scales.ranges);
    const bool may_lose_samples = file && request.content != Content::values;
    samples.visit("rendering", request.is_shaded(), [&](const Band& band) {
        if (encoder) {
            encoder->add(band);
        }
        if (request.options.prints_statistics) {
            tally.add(band);
        } else if (may_lose_samples) {
            tally.add_outliers(band);
        }
    });
    if (encoder) {
        encoder->finish();
        encoder.reset();
        file->commit();
        print_found_ranges(request, scales.ranges);
        warn_if_unity_would_misread(request);
    }
    if (may_lose_samples) {
        tally.warn();
    }
    if (request.options.prints_statistics) {
        tally.print(request.channel_names());
    }
}

}  // namespace

void add_render(CommandLine& line) {
    Command command =
        line.add("render", "Fill a grid, and write it to a file",
                 "  noisec render landscape.noise -o map.png --style biomes --erode 50 --seed 42\n"
                 "  noisec render landscape.noise -o unity.raw --size 513x513 --range 0,1\n"
                 "  noisec render texture.noise -o bumps.png --field height --style normal\n"
                 "  noisec render terrain.noise -o cut.png --field density --slice z=40\n"
                 "  noisec render terrain.noise -o chunk.vox --field density --size 64x64x64");
    RenderCall& call = command.runs(run_render);
    add_fill_options(command, call.settings);
    command.option("--field").describe(
        "Script", "An output or a let (default: the first output), or three as R,G,B");
    add_render_options(command, call.options);
}

}  // namespace noisec::cli
