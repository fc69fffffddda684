#include "compiler/schedule/tracing/trace_nest.hpp"

#include "compiler/loop_ir/pointwise.hpp"
#include "runtime/nested/drivers.hpp"

namespace noisec::loops {
namespace {

class TracedRun final : public drivers::Host<TracedMachine> {
public:
    TracedRun(const Schedule& schedule, const Nest& nest, const TracedTile& tile,
              std::span<const Id> operands, std::span<const Pointer> results)
        : Host(schedule.plan->nested_at(nest.step), schedule.plan->shape),
          nest_(nest),
          tile_(tile),
          operands_(operands),
          results_(results) {
        size = tile.view.extent.size;
        span = tile.span;
        work = tile.scratch.plus_bytes(nest.work);
        is_shared_by_span = schedule.plan->is_shared_by_span(nest.step);
        uniforms = tile.scratch.plus_bytes(nest.uniforms);
        for (std::size_t i = 0; i < nested.first_capture; ++i) {
            if (nested.reads(i) && nested.operand_axes[i] == 0) {
                with_type(Tracer::recorder()[operands[i]].type, [&]<class T>(T) {
                    Array<T>{uniform_slot(i)}.set(0, Traced<T>::from_raw(operands[i]));
                });
            }
        }
    }

    [[nodiscard]] Pointer values_of(std::size_t operand) const override {
        return nested.operand_axes[operand] != 0 ? Pointer{operands_[operand]}
                                                 : uniform_slot(operand);
    }

    [[nodiscard]] Pointer result(std::size_t index) const override { return results_[index]; }

    [[nodiscard]] Double follow(const Chain& chain, Pointer own_uniforms,
                                Double coordinate) const override {
        const auto load = [&](const Step& step) {
            return with_type(step.type, [&]<class T>(T) {
                return Array<T>{own_uniforms.plus_bytes(step.immediate * sizeof(Bits))}[0].raw;
            });
        };
        std::vector<Id> values;
        for (const Step& step : chain.steps) {
            std::vector<Id> operands(step.operands.size());
            std::ranges::transform(step.operands, operands.begin(),
                                   [&](StepId id) { return values[id]; });
            values.push_back(step.op == Op::coordinate ? coordinate.raw
                             : step.op == Op::captured ? load(step)
                                                       : trace_pointwise({}, step, operands));
        }
        return Double::from_raw(values.back());
    }

    void run(const drivers::Piece<TracedMachine>& piece) const override {
        TracedTile own{{},
                       {{piece.size}, {piece.row_stride, piece.plane_stride}},
                       {},
                       tile_.inputs,
                       tile_.scratch.plus_bytes(nest_.body_scratch),
                       tile_.counters,
                       piece.span,
                       captures_of(piece),
                       tile_.locals};
        std::ranges::transform(piece.coordinates, own.coordinates.begin(), &Array<f64>::start);
        for (std::size_t i = 0; i < nested.values; ++i) {
            own.outputs.push_back(piece.outputs.plus_bytes(i * piece.output_bytes));
        }
        trace_tile(*nest_.body, own);
    }

private:
    [[nodiscard]] Pointer uniform_slot(std::size_t operand) const {
        return uniforms.plus_bytes(operand * sizeof(Bits));
    }

    [[nodiscard]] std::vector<Id> captures_of(const drivers::Piece<TracedMachine>& piece) const {
        std::vector<Id> all{piece.site[0].raw, piece.site[1].raw, piece.site[2].raw,
                            piece.site_id.raw};
        all.insert(all.end(), operands_.begin() + static_cast<std::ptrdiff_t>(nested.first_capture),
                   operands_.end());
        for (const Step& step : nested.body.steps) {
            const Capture capture = Capture::unpack(step.immediate);
            if (step.op != Op::captured || capture.index < Capture::first_operand) {
                continue;
            }
            const std::size_t operand = nested.operand_of(capture);
            if (capture.is_map) {
                all[capture.index] =
                    piece.maps
                        .plus_bytes((capture.index - Capture::first_operand) * drivers::map_bytes)
                        .id;
            } else if (nested.operand_axes[operand] != 0) {
                all[capture.index] = with_type(step.type, [&]<class T>(T) {
                    return Array<T>{values_of(operand)}[piece.sample].raw;
                });
            }
        }
        return all;
    }

    const Nest& nest_;
    const TracedTile& tile_;
    std::span<const Id> operands_;
    std::span<const Pointer> results_;
};

}  // namespace

void trace_start_of_tile(const Schedule& schedule, const Nest& nest, const TracedTile& tile) {
    if (schedule.plan->is_shared_by_span(nest.step)) {
        drivers::start_tile<TracedMachine>(tile.scratch.plus_bytes(nest.work), tile.span.is_new);
    }
}

void trace_nest(const Schedule& schedule, const Nest& nest, const TracedTile& tile,
                std::span<const Id> operands, std::span<const Pointer> results) {
    drivers::run(TracedRun(schedule, nest, tile, operands, results));
}

}  // namespace noisec::loops
