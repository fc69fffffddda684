#include "runtime/interpreter/interpreter.hpp"

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/backend/pixel_layout.hpp"
#include "runtime/interpreter/nested_steps.hpp"
#include "runtime/plan/slots.hpp"
#include "runtime/support/internal_error.hpp"

namespace noisec {
namespace {

/// Enough samples that dispatching a step costs little beside running it, and few enough that the
/// registers stay in the nearest caches.
constexpr std::size_t usual_block_samples = 1024;
/// A program with very many values alive at once gets smaller blocks, to stay within this.
constexpr std::size_t usual_scratch_bytes = std::size_t{2} << 20;

template <class T>
T read(const std::byte* memory) {
    T value{};
    std::memcpy(static_cast<void*>(&value), memory, sizeof(T));
    return value;
}

/// Whether a seed or a count of rounds varies, as in an `over_cells` that is written out.
bool takes_one_sample_at_a_time(const Plan& plan) {
    const auto varies = [&](StepId id) { return plan.steps[id].axes != 0; };
    return std::ranges::any_of(plan.steps, [&](const Step& step) {
        const std::span<const StepId> in = step.operands;
        return step.op == Op::source
                   ? std::ranges::any_of(
                         in.subspan(SourceSpec::unpack(step.immediate).operands().zoom), varies)
                   : step.op == Op::index && varies(in[0]);
    });
}

class Interpreter final : public BodyKernel {
public:
    Interpreter(const InstructionSet& set, std::shared_ptr<const Plan> plan, Layout layout)
        : set_(set), plan_(std::move(plan)), layout_(layout) {
        if (set.width == 1 && takes_one_sample_at_a_time(*plan_)) {
            block_samples_ = 1;
        }
        assign_registers();
        // A driver needs whole rows.
        const std::size_t least_samples = plan_->nested.empty() ? max_lanes : max_tile_extent;
        while (slots_.size() > usual_scratch_bytes && block_samples_ > least_samples) {
            block_samples_ /= 2;
            slots_ = {};
            assign_registers();
        }
        for (StepId id = 0; id < plan_->steps.size(); ++id) {
            first_instruction_.push_back(instructions_.size());
            translate(id);
        }
        first_instruction_.push_back(instructions_.size());
        for (const StepId output : plan_->outputs) {
            const Type type = plan_->steps[output].type;
            add_pointwise(type == Type::f32 ? Op::canonical : Op::convert, type, std::array{output},
                          {finished_, static_cast<std::uint32_t>(set_.width * size_of(type))});
        }
        nested_.emplace(*plan_, registers_, block_samples_, set.width, slots_.size(),
                        [&](const Plan& body) {
                            return std::make_shared<Interpreter>(
                                set, std::shared_ptr<const Plan>(plan_, &body),
                                body.shape.is_list() ? Layout::points : Layout::grid);
                        });
    }

    [[nodiscard]] BackendKind backend() const override {
        return set_.width == 1 ? BackendKind::scalar : BackendKind::simd;
    }
    [[nodiscard]] std::size_t scratch_bytes() const override { return nested_->end_of_scratch(); }

    [[nodiscard]] bool needs_spans() const override { return plan_->needs_spans(); }

    [[nodiscard]] int lanes() const override { return static_cast<int>(set_.width); }

    void run(const Tile& tile) const override { run_within(tile, {span_of(tile)}); }

    void run_within(const Tile& tile, const Surroundings& around) const override {
        const auto width = static_cast<std::size_t>(tile.size[0]);
        const auto rows =
            static_cast<std::size_t>(tile.size[1]) * static_cast<std::size_t>(tile.size[2]);
        Block block{tile, around, 0, 0, 0, 0, 0};
        nested_->start_tile(block);
        run_steps(0, plan_->first_positional, block);
        for (; block.first_column < width; block.first_column += block.columns) {
            block.columns = std::min(block_samples_, width - block.first_column);
            const std::size_t row_length = round_up(block.columns, set_.width);
            block.vectors_per_row = row_length / set_.width;
            for (block.first_row = 0; block.first_row < rows; block.first_row += block.rows) {
                block.rows = std::min(block_samples_ / row_length, rows - block.first_row);
                block.rows = plan_->nested.empty() ? block.rows : rows_of_a_box(block);
                run_steps(plan_->first_positional, static_cast<StepId>(plan_->steps.size()), block);
                write_outputs(block);
            }
        }
    }

private:
    /// A driver's tile is a box, so it has whole planes or lies in one.
    static std::size_t rows_of_a_box(const Block& block) {
        const auto height = static_cast<std::size_t>(block.tile.size[1]);
        const std::size_t j = block.first_row % height;
        return j == 0 && block.rows >= height ? block.rows / height * height
                                              : std::min(block.rows, height - j);
    }

    Register take_register(Type type, bool varies) {
        const std::size_t vector_bytes = set_.width * size_of(type);
        if (!varies) {
            return {static_cast<std::uint32_t>(slots_.reserve(vector_bytes)), 0};
        }
        return {static_cast<std::uint32_t>(slots_.take(block_samples_ * size_of(type))),
                static_cast<std::uint32_t>(vector_bytes)};
    }

    void assign_registers() {
        const std::vector<Step>& steps = plan_->steps;
        registers_.resize(steps.size());
        std::vector<std::vector<StepId>> dying(steps.size() + 1);
        const auto take = [&](StepId id) {
            registers_[id] = take_register(steps[id].type, steps[id].axes != 0);
            if (steps[id].axes != 0) {
                dying[steps[id].last_use].push_back(id);
            }
        };
        for (StepId id = 0; id < steps.size(); ++id) {
            if (steps[id].op == Op::source || steps[id].op == Op::nested) {
                // Its results are written while its operands are still being read.
                for (StepId i = 0; i < result_count(steps[id].op, steps[id].immediate); ++i) {
                    take(id + 1 + i);
                }
            } else if (steps[id].op != Op::result && steps[id].op != Op::loop) {
                take(id);
            }
            for (const StepId dead : dying[id]) {
                slots_.give_back(registers_[dead].offset,
                                 block_samples_ * size_of(steps[dead].type));
            }
        }
        finished_ = take_register(Type::f64, true).offset;
    }

    void add_pointwise(Op op, Type type, std::span<const StepId> operands, Register result) {
        Instruction instruction{
            set_.pointwise(op, type, plan_->steps[operands[0]].type), {}, {result}};
        if (instruction.run == nullptr) {
            throw InternalError("no instruction for " + std::string(to_string(op)));
        }
        add(instruction, operands);
    }

    void add(Instruction instruction, std::span<const StepId> operands) {
        std::ranges::transform(operands, instruction.operands.begin(),
                               [this](StepId operand) { return registers_[operand]; });
        instructions_.push_back(instruction);
    }

    void translate(StepId id) {
        const Step& step = plan_->steps[id];
        const std::span<const StepId> operands = step.operands;
        if (is_pointwise(step.op)) {
            add_pointwise(step.op, step.type, operands, registers_[id]);
        } else if (step.op == Op::carried) {
            add_pointwise(Op::convert, step.type, operands, registers_[id]);
        } else if (step.op == Op::loop) {
            for (const PlanRegion::Carried& carried : plan_->region_of(id).carried) {
                add_pointwise(Op::convert, plan_->steps[carried.value].type, {&carried.next, 1},
                              registers_[carried.value]);
            }
        } else if (step.op == Op::source) {
            const SourceSpec spec = SourceSpec::unpack(step.immediate);
            Instruction instruction{set_.source(spec), spec};
            std::copy_n(registers_.begin() + id + 1, spec.result_count(),
                        instruction.results.begin());
            add(instruction, operands);
        }
    }

    [[nodiscard]] bool holds(const Guard& guard, const std::byte* scratch) const {
        return std::ranges::any_of(guard.cases, [&](const Guard::Case& conditions) {
            return std::ranges::all_of(conditions, [&](const Condition& condition) {
                return (read<u32>(scratch + registers_[condition.step].offset) != 0) ==
                       condition.value;
            });
        });
    }

    void run_steps(StepId first, StepId last, const Block& block) const {
        std::byte* const scratch = block.tile.scratch;
        for (StepId id = first; id < last; ++id) {
            const Step& step = plan_->steps[id];
            if (step.guard != always && !holds(plan_->guards[step.guard], scratch)) {
                id = step.op == Op::index ? plan_->region_of(id).exit : id;
                continue;
            }
            std::byte* const value = scratch + registers_[id].offset;
            switch (step.op) {
                case Op::constant: set_.splat(step.type, step.immediate, value, 1); break;
                case Op::input:
                    set_.splat(step.type, block.tile.inputs[step.immediate], value, 1);
                    break;
                case Op::coordinate: spread_coordinate(step.immediate, value, block); break;
                case Op::lookup: look_up(step, value, block); break;
                case Op::captured: spread_capture(step, value, block); break;
                case Op::pixel: read_pixels(step, value, block); break;
                case Op::nested: nested_->run(id, block); break;
                case Op::any:
                    set_.splat(Type::boolean, to_bits(is_any_true(step.operands[0], block)), value,
                               1);
                    break;
                case Op::least:
                case Op::greatest: set_.splat(step.type, extreme_of(step, block), value, 1); break;
                case Op::index: {
                    const PlanRegion& loop = plan_->region_of(id);
                    const i32 count = read<i32>(scratch + registers_[loop.count].offset);
                    for (i32 round = 0; round < count; ++round) {
                        set_.splat(Type::i32, to_bits(round), value, 1);
                        run_steps(loop.entry + 1, loop.exit + 1, block);
                    }
                    id = loop.exit;
                    break;
                }
                default:
                    for (std::size_t i = first_instruction_[id]; i < first_instruction_[id + 1];
                         ++i) {
                        execute(instructions_[i], block);
                    }
            }
        }
    }

    static void execute(const Instruction& instruction, const Block& block) {
        const std::size_t vectors = instruction.results[0].stride == 0 ? 1 : block.vectors();
        instruction.run(instruction, block.tile.scratch, vectors);
    }

    void spread_coordinate(std::size_t axis, std::byte* value, const Block& block) const {
        const f64* const positions = block.tile.coordinates[axis];
        const std::size_t row_bytes = block.vectors_per_row * set_.width * sizeof(f64);
        block.for_each_row([&](std::size_t row, std::size_t j, std::size_t k) {
            if (layout_ == Layout::points ||
                (layout_ == Layout::grid && plan_->shape.axes.at(axis) == 1)) {
                std::memcpy(value + row * row_bytes, positions + block.first_column, row_bytes);
            } else {
                set_.splat(Type::f64, to_bits(positions[axis == 1 ? j : k]),
                           value + row * row_bytes, block.vectors_per_row);
            }
        });
    }

    void spread_capture(const Step& step, std::byte* value, const Block& block) const {
        const Capture capture = Capture::unpack(step.immediate);
        if (!capture.is_map) {
            set_.splat(step.type, block.around.captures[capture.index], value, 1);
            return;
        }
        const std::byte* const map =
            block.around.maps + (capture.index - Capture::first_operand) * drivers::map_bytes;
        const std::size_t row_bytes = block.vectors_per_row * set_.width * size_of(step.type);
        block.for_each_row([&](std::size_t row, std::size_t /*j*/, std::size_t k) {
            std::memcpy(value + row * row_bytes, map + k * block.columns * size_of(step.type),
                        row_bytes);
        });
    }

    void read_pixels(const Step& step, std::byte* value, const Block& block) const {
        using lanes::Scalar;
        const Bits* const slots = block.tile.inputs + step.immediate;
        const lanes::PixelLayout<Scalar> layout(
            [&](std::size_t slot) { return lanes::F64<Scalar>(from_bits<f64>(slots[slot])); });
        const auto bytes =
            static_cast<std::size_t>(from_bits<f64>(slots[input_slot::data::value_bytes]));
        const auto* const values = read<const std::byte*>(
            reinterpret_cast<const std::byte*>(slots + input_slot::data::values));
        const std::size_t samples = (step.axes == 0 ? 1 : block.vectors()) * set_.width;
        for (std::size_t i = 0; i < samples; ++i) {
            const i32 index = layout
                                  .index_of(lanes::array_of<3>([&](auto axis) {
                                      const Register from = registers_[step.operands[axis]];
                                      return lanes::I32<Scalar>(
                                          read<i32>(block.tile.scratch + from.offset +
                                                    (from.stride == 0 ? 0 : i * sizeof(i32))));
                                  }))
                                  .raw;
            const std::byte* const pixel = values + static_cast<std::size_t>(index) * bytes;
            const u32 bits = bytes == 1   ? read<std::uint8_t>(pixel)
                             : bytes == 2 ? read<std::uint16_t>(pixel)
                                          : read<u32>(pixel);
            Scalar::store(value + i * sizeof(f32), lanes::pixel_value<Scalar>(bits, bytes).raw);
        }
    }

    [[nodiscard]] bool is_any_true(StepId condition, const Block& block) const {
        const std::size_t vectors = plan_->steps[condition].axes == 0 ? 1 : block.vectors();
        return std::memchr(block.tile.scratch + registers_[condition].offset, 1,
                           vectors * set_.width * sizeof(u32)) != nullptr;
    }

    [[nodiscard]] Bits extreme_of(const Step& step, const Block& block) const {
        const Register from = registers_[step.operands[0]];
        return set_.extreme(step.op, step.type, block.tile.scratch + from.offset,
                            from.stride == 0 ? 1 : block.vectors());
    }

    void look_up(const Step& step, std::byte* value, const Block& block) const {
        const Table& table = plan_->tables[step.immediate];
        const std::byte* const indices = block.tile.scratch + registers_[step.operands[0]].offset;
        const std::size_t samples = (step.axes == 0 ? 1 : block.vectors()) * set_.width;
        for (std::size_t i = 0; i < samples; ++i) {
            const Bits bits = table.at(read<i32>(indices + i * sizeof(i32)));
            const auto narrow = static_cast<u32>(bits);
            if (step.type == Type::f64) {
                std::memcpy(value + i * sizeof bits, &bits, sizeof bits);
            } else {
                std::memcpy(value + i * sizeof narrow, &narrow, sizeof narrow);
            }
        }
    }

    void write_outputs(const Block& block) const {
        const Tile& tile = block.tile;
        for (std::size_t output = 0; output < plan_->outputs.size(); ++output) {
            execute(instructions_[first_instruction_.back() + output], block);
            const std::size_t bytes = size_of(plan_->steps[plan_->outputs[output]].type);
            const std::size_t row_bytes = block.vectors_per_row * set_.width * bytes;
            block.for_each_row([&](std::size_t row, std::size_t j, std::size_t k) {
                const std::size_t first = block.first_column +
                                          j * static_cast<std::size_t>(tile.row_stride) +
                                          k * static_cast<std::size_t>(tile.plane_stride);
                std::memcpy(static_cast<std::byte*>(tile.outputs[output]) + first * bytes,
                            tile.scratch + finished_ + row * row_bytes, block.columns * bytes);
            });
        }
    }

    const InstructionSet& set_;
    std::shared_ptr<const Plan> plan_;
    Layout layout_;
    std::size_t block_samples_ = usual_block_samples;
    Slots slots_;
    std::vector<Register> registers_;
    /// Where each output in turn is made ready.
    std::uint32_t finished_ = 0;
    std::optional<NestedSteps> nested_;
    std::vector<Instruction> instructions_;
    /// For each step, and then for the outputs.
    std::vector<std::size_t> first_instruction_;
};

class InterpreterBackend final : public Backend {
public:
    explicit InterpreterBackend(const InstructionSet& set) : set_(set) {}

    std::shared_ptr<const TileKernel> compile(std::shared_ptr<const Plan> plan,
                                              Layout layout) override {
        return std::make_shared<Interpreter>(set_, std::move(plan), layout_of_tiles(layout));
    }

private:
    const InstructionSet& set_;
};

}  // namespace

std::shared_ptr<Backend> make_interpreter(const InstructionSet& instructions) {
    return std::make_shared<InterpreterBackend>(instructions);
}

}  // namespace noisec
