#include <cmath>

#include "runtime/fill/generator_state.hpp"
#include "runtime/fill/tiles.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/nested/machine.hpp"
#include "runtime/nested/scatter.hpp"
#include "runtime/program/inputs.hpp"
#include "runtime/support/text.hpp"
#include "runtime/support/threads.hpp"

namespace noisec {
namespace {

template <std::size_t Dims>
void check_box(const ScatterBox<Dims>& box) {
    for (std::size_t axis = 0; axis < Dims; ++axis) {
        if (!std::isfinite(box.min[axis]) || !std::isfinite(box.max[axis]) ||
            box.min[axis] > box.max[axis]) {
            throw Error("along " + std::string(axis_name(axis)) + " the box goes from " +
                        number_text(box.min[axis]) + " to " + number_text(box.max[axis]) +
                        ", but its ends must be finite and in order");
        }
    }
}

/// Lists one box. It finds the points cell by cell, and reads `keep` at a batch of them at a time.
template <std::size_t Dims>
class Listing {
public:
    Listing(Generator::State& state, const ScatterBox<Dims>& box, const FillOptions& options)
        : state_(state),
          box_(box),
          options_(options),
          inputs_(binder_.bind(*state.program, options)),
          scatter_(make_scatter()) {}

    ScatterPoints<Dims> run() && {
        if (!scatter_.has_valid_settings().raw) {
            throw Error("a scatter's frequency must be above 0, and 'apart' must be from 0 to " +
                        number_text(drivers::max_cells_apart) + " of its cells");
        }
        if (!scatter_.is_in_reach().raw) {
            throw Error(
                "the box lies too far out: a scatter reaches 2^40 of its cells from the origin");
        }
        const f64 cells = scatter_.cells().raw;
        if (cells > static_cast<f64>(box_.most_cells)) {
            throw Error("the box may hold too many points: it meets " + number_text(cells) +
                        " cells of " + quoted(state_.scatter->name) + ", and may meet " +
                        std::to_string(box_.most_cells) + "; list it in smaller boxes");
        }
        if (cells > 0) {
            list(cells);
        }
        return std::move(points_);
    }

private:
    using Scatter = drivers::Scatter<EagerMachine, Dims>;
    using Doubles = typename Scatter::Doubles;

    /// In cells, so that a host hears of progress even where few hold a point.
    static constexpr std::int64_t batch_cells = 32'768;

    [[nodiscard]] Scatter make_scatter() const {
        namespace setting = drivers::scatter_setting;
        const ProgramData& program = *state_.program;
        static_cast<void>(program.root(state_.outputs[0], Dims));
        const auto value = [&](std::size_t which) {
            return binder_.value_of(program,
                                    program.roots[state_.outputs[0]][Dims - 2].further[which]);
        };
        const auto corner = [](const Point<Dims>& point) {
            return lanes::array_of<Dims>(
                [&](auto axis) { return typename Scatter::Double(point[axis]); });
        };
        return {{from_bits<f64>(value(setting::frequency)), from_bits<u32>(value(setting::salt)),
                 from_bits<f32>(value(setting::jitter)), from_bits<f64>(value(setting::apart))},
                {from_bits<u32>(inputs_[input_slot::seed_high]),
                 from_bits<u32>(inputs_[input_slot::seed_low])},
                corner(box_.min),
                corner(box_.max)};
    }

    void list(f64 cells) {
        std::int64_t passed = 0;
        scatter_.for_each(
            [&](const Doubles& position, typename Scatter::Word id) {
                points_.positions.push_back(
                    lanes::array_of<Dims>([&](auto axis) { return position[axis].raw; }));
                points_.ids.push_back(id.raw);
            },
            [&] {
                if (++passed % batch_cells == 0) {
                    thin_batch(static_cast<f64>(passed) / cells);
                }
            });
        thin_batch(1);
    }

    void report(f64 done) const {
        // The host's callback may change the floating-point mode.
        const IeeeFloatMode mode;
        options_.progress(done);
    }

    /// Drops those of the newest points that `keep` does not keep.
    void thin_batch(f64 done) {
        const std::span<const Point<Dims>> batch = std::span(points_.positions).subspan(kept_);
        FillOptions options{.threads = options_.threads,
                            .parallel_threshold = options_.parallel_threshold};
        if (options_.progress) {
            options.progress = [this](f64 /*of_the_batch*/) { report(reported_); };
        }
        keep_.resize(batch.size());
        const Buffers buffers(keep_);
        run_points({state_.kernel(Dims, Layout::points), inputs_, state_.channels[Dims - 2],
                    buffers, options, options.progress ? state_.worst_sample_seconds(Dims) : 0},
                   batch);
        const std::size_t first = kept_;
        for (std::size_t i = 0; i < keep_.size(); ++i) {
            points_.positions[kept_] = points_.positions[first + i];
            points_.ids[kept_] = points_.ids[first + i];
            kept_ += Scatter::is_kept(points_.ids[kept_], keep_[i]).raw ? 1U : 0U;
        }
        points_.positions.resize(kept_);
        points_.ids.resize(kept_);
        if (options_.progress && done < 1) {
            report(reported_ = done);
        }
    }

    Generator::State& state_;
    const ScatterBox<Dims>& box_;
    const FillOptions& options_;
    Inputs binder_;
    std::span<const Bits> inputs_;
    Scatter scatter_;
    ScatterPoints<Dims> points_;
    /// How many of those have passed `keep`.
    std::size_t kept_ = 0;
    std::vector<f32> keep_;
    f64 reported_ = 0;
};

template <std::size_t Dims>
ScatterPoints<Dims> list(Generator::State& state, const ScatterBox<Dims>& box,
                         const FillOptions& options) {
    const IeeeFloatMode mode;
    if (state.scatter == nullptr) {
        throw Error("output " + quoted(state.program->outputs[state.outputs[0]].name) +
                    " is a field and not a scatter, so it has no points to list");
    }
    check_threads(options.threads);
    check_box(box);
    return Listing<Dims>(state, box, options).run();
}

}  // namespace

ScatterPoints<2> Generator::scatter(const ScatterBox2& box, const FillOptions& options) const {
    return list(*state_, box, options);
}

ScatterPoints<3> Generator::scatter(const ScatterBox3& box, const FillOptions& options) const {
    return list(*state_, box, options);
}

}  // namespace noisec
