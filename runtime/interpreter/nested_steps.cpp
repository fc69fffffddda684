#include "runtime/interpreter/nested_steps.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/nested/drivers.hpp"

namespace noisec {
namespace {

using Eager = EagerMachine;

/// Drivers take one kind of pointer, and never write through those that they are only to read.
Eager::Pointer to_read(const void* memory) {
    return {static_cast<std::byte*>(const_cast<void*>(memory))};  // NOLINT(*-const-cast)
}

Bits bits_at(const std::byte* memory, Type type) {
    return type == Type::f64 ? to_bits(lanes::Scalar::load<f64>(memory))
                             : lanes::Scalar::load<u32>(memory);
}

}  // namespace

drivers::Span<Eager> span_of(const Tile& tile) {
    drivers::Span<Eager> span;
    if (const TileSpan* const own = tile.span) {
        for (std::size_t axis = 0; axis < tile.size.size(); ++axis) {
            span.positions.at(axis) = {to_read(own->positions.at(axis))};
            span.size.at(axis) = own->size.at(axis);
            span.first.at(axis) = own->first.at(axis);
            span.extent.at(axis) = tile.size.at(axis);
        }
        span.is_new = own->is_new != 0;
        span.most_samples = own->most_samples;
    }
    return span;
}

/// One step, with a block as its tile.
class NestedSteps::Run final : public drivers::Host<Eager> {
public:
    Run(const NestedSteps& all, StepId id, const Block& block)
        : Host(all.plan_.nested_at(id), all.plan_.shape),
          all_(all),
          id_(id),
          step_(all.plan_.steps[id]),
          places_(all.places_.at(id)),
          block_(block),
          scratch_(block.tile.scratch) {
        const i32 height = block.tile.size[1];
        const auto rows = static_cast<i32>(block.rows);
        const auto first_row = static_cast<i32>(block.first_row);
        size = {static_cast<i32>(block.columns), std::min(rows, height),
                std::max(rows / height, 1)};
        span = block.around.span;
        const std::array first{0, first_row % height, first_row / height};
        for (std::size_t axis = 1; axis < size.size(); ++axis) {
            if (shape.axes.at(axis) != 1) {
                span.first.at(axis) = span.first.at(axis) + first.at(axis);
                span.extent.at(axis) = size.at(axis);
            }
        }
        work = {scratch_ + places_.work};
        uniforms = {scratch_ + places_.uniforms};
        is_shared_by_span = all.plan_.is_shared_by_span(id);
    }

    void compute() const {
        for (std::size_t i = 0; i < step_.operands.size(); ++i) {
            if (nested.operand_axes[i] != 0) {
                type_of_operand(i) == Type::f64 ? copy_in<f64>(i) : copy_in<u32>(i);
            } else if (i < nested.first_capture) {
                std::memcpy(uniforms.address + i * sizeof(Bits), values_of(i).address,
                            size_of(type_of_operand(i)));
            }
        }
        drivers::run(*this);
        for (std::size_t i = 0; i < nested.results.size(); ++i) {
            nested.type == Type::f64 ? copy_out<f64>(i) : copy_out<u32>(i);
        }
    }

    [[nodiscard]] Pointer values_of(std::size_t operand) const override {
        return {scratch_ + (nested.operand_axes[operand] != 0
                                ? places_.operands[operand]
                                : all_.registers_[step_.operands[operand]].offset)};
    }

    [[nodiscard]] Pointer result(std::size_t index) const override {
        return {scratch_ + places_.results[index]};
    }

    [[nodiscard]] Double follow(const Chain& chain, Pointer own_uniforms,
                                Double coordinate) const override {
        std::array<Bits, Chain::most_steps> values;
        for (std::size_t i = 0; i < chain.steps.size(); ++i) {
            const Step& step = chain.steps[i];
            if (is_pointwise(step.op)) {
                std::array<Bits, max_pointwise_operands> operands{};
                std::ranges::transform(step.operands, operands.begin(),
                                       [&](StepId id) { return values[id]; });
                values[i] =
                    evaluate(step.op, step.type, chain.steps[step.operands[0]].type, operands);
            } else {
                values[i] =
                    step.op == Op::coordinate
                        ? to_bits(coordinate.raw)
                        : bits_at(own_uniforms.address + step.immediate * sizeof(Bits), step.type);
            }
        }
        return from_bits<f64>(values[chain.steps.size() - 1]);
    }

    void run(const drivers::Piece<Eager>& piece) const override {
        Bits* const captures = reinterpret_cast<Bits*>(scratch_ + places_.captures);
        std::ranges::transform(piece.site, captures,
                               [](Double value) { return to_bits(value.raw); });
        captures[site_id_slot] = piece.site_id.raw;
        for (std::size_t i = nested.first_capture; i < step_.operands.size(); ++i) {
            const Type type = type_of_operand(i);
            const Pointer value =
                values_of(i).plus(nested.operand_axes[i] != 0 ? piece.sample : 0, size_of(type));
            captures[Capture::first_operand + i - nested.first_capture] =
                bits_at(value.address, type);
        }
        std::array<void*, max_field_results> outputs;
        for (std::size_t i = 0; i < nested.values; ++i) {
            outputs.at(i) = piece.outputs.address + i * piece.output_bytes;
        }
        const Tile tile{
            .coordinates = lanes::array_of<3>([&](auto axis) {
                return reinterpret_cast<const f64*>(piece.coordinates[axis].start.address);
            }),
            .size = {piece.size[0].raw, piece.size[1].raw, piece.size[2].raw},
            .row_stride = piece.row_stride.raw,
            .plane_stride = piece.plane_stride.raw,
            .outputs = outputs.data(),
            .inputs = block_.tile.inputs,
            .scratch = scratch_ + places_.body_scratch};
        places_.body->run_within(tile, {piece.span, captures, piece.maps.address});
    }

private:
    [[nodiscard]] Type type_of_operand(std::size_t i) const {
        return all_.plan_.steps[step_.operands[i]].type;
    }

    [[nodiscard]] i32 row_length() const {
        return static_cast<i32>(block_.vectors_per_row * all_.lanes_);
    }

    /// Calls `visit(where a row starts in a register, where it does among values along `axes`)`,
    /// for the rows within `extent`.
    template <class Visit>
    void for_rows(Axes axes, const drivers::IndicesOf<Eager>& extent, Visit visit) const {
        const i32 row = (axes & 1) != 0 ? size[0].raw : 1;
        const i32 plane = row * ((axes & 2) != 0 ? size[1].raw : 1);
        for (i32 k = 0; k < extent[2].raw; ++k) {
            for (i32 j = 0; j < extent[1].raw; ++j) {
                visit((k * size[1].raw + j) * row_length(),
                      ((axes & 2) != 0 ? j * row : 0) + ((axes & 4) != 0 ? k * plane : 0));
            }
        }
    }

    template <class T>
    void copy_in(std::size_t operand) const {
        const Axes axes = nested.operand_axes[operand];
        const Register own = all_.registers_[step_.operands[operand]];
        const Eager::Array<T> from{{scratch_ + own.offset}};
        const Eager::Array<T> to{values_of(operand)};
        const auto extent = lanes::array_of<3>(
            [&](auto axis) { return (axes >> axis & 1) != 0 ? size[axis] : Eager::Int(1); });
        for_rows(axes, extent, [&](i32 in_register, i32 along_axes) {
            for (i32 i = 0; i < extent[0].raw; ++i) {
                to.set(along_axes + i, from[own.stride == 0 ? 0 : in_register + i]);
            }
        });
    }

    template <class T>
    void copy_out(std::size_t index) const {
        const Eager::Array<T> from{result(index)};
        const Eager::Array<T> to{{scratch_ + all_.registers_[id_ + 1 + index].offset}};
        const i32 columns = (nested.axes & 1) != 0 ? size[0].raw : 1;
        for_rows(nested.axes, size, [&](i32 in_register, i32 along_axes) {
            std::memcpy(to.from(in_register).start.address, from.from(along_axes).start.address,
                        static_cast<std::size_t>(columns) * sizeof(T));
            for (i32 i = columns; i < row_length(); ++i) {
                to.set(in_register + i, from[along_axes + columns - 1]);
            }
        });
    }

    const NestedSteps& all_;
    StepId id_;
    const Step& step_;
    const Places& places_;
    const Block& block_;
    std::byte* scratch_;
};

NestedSteps::NestedSteps(const Plan& plan, std::span<const Register> registers,
                         std::size_t block_samples, std::size_t lanes, std::size_t first_byte,
                         const MakeBody& make_body)
    : plan_(plan), registers_(registers), lanes_(lanes), end_(first_byte) {
    drivers::WorkLayout lasting(first_byte);
    for (StepId id = 0; id < plan.steps.size(); ++id) {
        if (plan.steps[id].op == Op::nested) {
            const Nested& nested = plan.nested_at(id);
            Places& own = places_[id] = {make_body(nested.body)};
            own.work = nested.lasts() ? lasting.take(drivers::work_bytes(nested), 1) : 0;
        }
    }
    // The rest is needed only while its step runs.
    for (auto& [id, own] : places_) {
        const Nested& nested = plan.nested_at(id);
        drivers::WorkLayout passing = lasting;
        for (const Axes axes : nested.operand_axes) {
            own.operands.push_back(axes != 0 ? passing.take(block_samples, sizeof(f64)) : 0);
        }
        while (own.results.size() < nested.results.size()) {
            own.results.push_back(passing.take(block_samples, size_of(nested.type)));
        }
        own.uniforms = passing.take(nested.first_capture, sizeof(Bits));
        own.captures = passing.take(Capture::first_operand + own.operands.size(), sizeof(Bits));
        own.work = nested.lasts() ? own.work : passing.take(drivers::work_bytes(nested), 1);
        own.body_scratch = passing.take(own.body->scratch_bytes(), 1);
        end_ = std::max(end_, passing.bytes());
    }
}

void NestedSteps::start_tile(const Block& block) const {
    for (const auto& [id, own] : places_) {
        if (plan_.nested_at(id).lasts()) {
            drivers::start_tile<Eager>({block.tile.scratch + own.work}, block.around.span.is_new);
        }
    }
}

void NestedSteps::run(StepId id, const Block& block) const {
    Run(*this, id, block).compute();
}

}  // namespace noisec
