#include "compiler/backends/wasm/function.hpp"

#include <bit>
#include <utility>

#include "compiler/backends/wasm/locals.hpp"
#include "compiler/backends/wasm/primitives.hpp"
#include "runtime/support/internal_error.hpp"

namespace noisec::wasm {
namespace {

using loops::Code;
using loops::Id;
using loops::Instruction;
using loops::Shape;

/// The load or the store of one part of a value. `bytes` is 1 or 2 for a narrow integer.
Opcode access_of(const Instruction& value, Bits bytes, bool is_store) {
    using enum Opcode;
    switch (kind_of(value.type, value.shape)) {
        case Kind::f32: return is_store ? f32_store : f32_load;
        case Kind::f64: return is_store ? f64_store : f64_load;
        case Kind::v128: return is_store ? v128_store : v128_load;
        case Kind::i32: break;
    }
    if (bytes == 1) {
        return is_store ? i32_store8 : i32_load8_u;
    }
    if (bytes == 2) {
        return is_store ? i32_store16 : i32_load16_u;
    }
    return is_store ? i32_store : i32_load;
}

/// In memory, a vector of bools is one bit for each lane.
bool is_mask(const Instruction& value) {
    return value.shape == Shape::varying && value.type == Type::boolean;
}

constexpr Words lane_bits{1, 2, 4, 8};

std::uint32_t past(std::uint32_t offset, std::size_t bytes) {
    return offset + static_cast<std::uint32_t>(bytes);
}

class FunctionWriter {
public:
    FunctionWriter(const loops::Routine& routine, const loops::Module& module, KernelData& data)
        : routine_(routine), module_(module), data_(data), locals_(routine, code_) {}

    Bytes run() && {
        locals_.declare();
        write_block(routine_.body);
        if (routine_.has_result) {
            code_.op(Opcode::unreachable);
        }
        code_.op(Opcode::end);
        return std::move(code_);
    }

private:
    void write_block(const std::vector<Id>& block) {
        for (const Id id : block) {
            const Instruction& instruction = locals_[id];
            if (!locals_.needs_code(id)) {
                continue;
            }
            if (instruction.shape == Shape::none) {
                write_effect(instruction);
                continue;
            }
            for (std::size_t part = 0; part < parts_of(instruction); ++part) {
                write_value(instruction, part);
                locals_.set(id, part);
            }
        }
    }

    void write_value(const Instruction& value, std::size_t part) {
        const std::vector<Id>& in = value.operands;
        switch (value.code) {
            case Code::primitive: write_primitive(value, part, locals_, code_); break;
            case Code::splat: splat(in[0]); break;
            case Code::lane_index: code_.vector({0, 1, 2, 3}); break;
            case Code::lookup: lookup(value, part); break;
            case Code::lane_bits: apply(Opcode::i32x4_bitmask, in[0]); break;
            case Code::lowest_bit: apply(Opcode::i32_ctz, in[0]); break;
            case Code::least: least(in[0]); break;
            case Code::offset:
                locals_.get(in[1]);
                scale(value.immediate);
                apply(Opcode::i32_add, in[0]);
                break;
            case Code::is_null: apply(Opcode::i32_eqz, in[0]); break;
            case Code::load: load(value, part); break;
            case Code::gather: gather(value, part); break;
            case Code::stack:
                code_.integer(data_.frame(static_cast<std::size_t>(value.immediate)));
                break;
            case Code::address:
            case Code::variable:
            case Code::read: locals_.get(in[0], part); break;
            case Code::call: call(value); break;
            default: throw InternalError("the back end for WebAssembly lacks an instruction");
        }
    }

    void write_effect(const Instruction& effect) {
        const std::vector<Id>& in = effect.operands;
        switch (effect.code) {
            case Code::store: store(in[0], in[1], effect.immediate); break;
            case Code::store_first: store_first(in[0], in[1], in[2]); break;
            case Code::write:
                for (std::size_t part = 0; part < parts_of(locals_[in[1]]); ++part) {
                    locals_.get(in[1], part);
                    locals_.set(in[0], part);
                }
                break;
            case Code::when:
                locals_.get(in[0]);
                code_.begin(Opcode::if_then);
                write_block(effect.body);
                code_.op(Opcode::if_else);
                write_block(effect.other);
                code_.op(Opcode::end);
                break;
            case Code::loop: loop(effect.body); break;
            case Code::leave_unless:
                apply(Opcode::i32_eqz, in[0]);
                code_.op(Opcode::branch_if, 1);
                break;
            case Code::return_value: apply(Opcode::leave_function, in[0]); break;
            case Code::call: call(effect); break;
            default: throw InternalError("the back end for WebAssembly lacks an instruction");
        }
    }

    void apply(Opcode opcode, Id operand) {
        locals_.get(operand);
        code_.op(opcode);
    }

    void scale(Bits factor) {
        if (factor != 1) {
            code_.integer(static_cast<u32>(factor));
            code_.op(Opcode::i32_mul);
        }
    }

    /// A branch to depth 0 starts the body again, and one to depth 1 leaves.
    void loop(const std::vector<Id>& body) {
        code_.begin(Opcode::block);
        code_.begin(Opcode::loop);
        write_block(body);
        code_.op(Opcode::branch, 0);
        code_.op(Opcode::end);
        code_.op(Opcode::end);
    }

    void call(const Instruction& instruction) {
        for (const Id argument : instruction.operands) {
            for (std::size_t part = 0; part < parts_of(locals_[argument]); ++part) {
                locals_.get(argument, part);
            }
        }
        code_.op(Opcode::call, instruction.immediate);
    }

    void splat(Id id) {
        const Type type = locals_[id].type;
        if (type == Type::boolean) {
            code_.integer(0);
            apply(Opcode::i32_sub, id);
            code_.op(Opcode::i32x4_splat);
            return;
        }
        const Opcode of_float = type == Type::f32 ? Opcode::f32x4_splat : Opcode::f64x2_splat;
        apply(is_float(type) ? of_float : Opcode::i32x4_splat, id);
    }

    void least(Id values) {
        locals_.get(values);
        for (std::uint32_t turn = 1; turn < lanes; ++turn) {
            locals_.get(values);
            locals_.get(values);
            code_.shuffle({turn, turn, turn, turn});
            code_.op(Opcode::i32x4_min_s);
        }
        code_.op(Opcode::i32x4_extract_lane, 0);
    }

    void load(const Instruction& value, std::size_t part) {
        const std::uint32_t offset = locals_.get_address(value.operands[0]);
        if (is_mask(value)) {
            code_.access(Opcode::v128_load32_splat, offset);
            code_.vector(lane_bits);
            code_.op(Opcode::v128_and);
            code_.vector(lane_bits);
            code_.op(Opcode::i32x4_eq);
        } else if (value.shape == Shape::varying && value.immediate == 1) {
            code_.access(Opcode::v128_load32_zero, offset);
            code_.op(Opcode::i16x8_extend_low_i8x16_u);
            code_.op(Opcode::i32x4_extend_low_i16x8_u);
        } else if (value.shape == Shape::varying && value.immediate == 2) {
            code_.access(Opcode::v128_load16x4_u, offset);
        } else {
            code_.access(access_of(value, value.immediate, false),
                         past(offset, part * vector_bytes));
        }
    }

    void store(Id pointer, Id value, Bits bytes) {
        for (std::size_t part = 0; part < parts_of(locals_[value]); ++part) {
            const std::uint32_t offset = locals_.get_address(pointer);
            locals_.get(value, part);
            if (is_mask(locals_[value])) {
                code_.op(Opcode::i32x4_bitmask);
                code_.access(Opcode::i32_store, offset);
            } else {
                code_.access(access_of(locals_[value], bytes, true),
                             past(offset, part * vector_bytes));
            }
        }
    }

    void store_first(Id pointer, Id values, Id count) {
        const auto if_count_exceeds = [&](std::uint32_t lane) {
            locals_.get(count);
            code_.integer(lane);
            code_.op(Opcode::i32_gt_s);
            code_.begin(Opcode::if_then);
        };
        if_count_exceeds(lanes - 1);
        store(pointer, values, 0);
        code_.op(Opcode::if_else);
        const std::size_t bytes = size_of(locals_[values].type);
        const std::size_t in_part = vector_bytes / bytes;
        for (std::uint32_t lane = 0; lane + 1 < lanes; ++lane) {
            if_count_exceeds(lane);
            const std::uint32_t offset = locals_.get_address(pointer);
            locals_.get(values, lane / in_part);
            code_.access(bytes == 8 ? Opcode::v128_store64_lane : Opcode::v128_store32_lane,
                         past(offset, lane * bytes));
            code_.number(lane % in_part);
            code_.op(Opcode::end);
        }
        code_.op(Opcode::end);
    }

    /// Loads each lane of a part alone. `push_address(lane)` returns the offset that goes with it.
    template <class PushAddress>
    void load_lanes(const Instruction& value, std::size_t part, Bits bytes,
                    PushAddress push_address) {
        const std::size_t count = lanes / parts_of(value);
        std::uint32_t offset = 0;
        // Each load takes the address under the vector so far, so all addresses come first.
        for (std::size_t lane = count; lane-- > 0;) {
            offset = push_address(part * count + lane);
        }
        const std::size_t first = bytes == sizeof(u32) ? 1 : 0;
        first == 1 ? code_.access(Opcode::v128_load32_zero, offset) : code_.vector({});
        const auto opcode = static_cast<Opcode>(static_cast<int>(Opcode::v128_load8_lane) +
                                                std::countr_zero(bytes));
        for (std::size_t lane = first; lane < count; ++lane) {
            code_.access(opcode, offset);
            code_.number(lane * size_of(value.type) / bytes);
        }
    }

    void push_scaled_lane(Id indices, std::size_t lane, Bits bytes) {
        locals_.get(indices);
        code_.op(Opcode::i32x4_extract_lane, lane);
        scale(bytes);
    }

    void gather(const Instruction& value, std::size_t part) {
        load_lanes(value, part, value.immediate, [&](std::size_t lane) {
            push_scaled_lane(value.operands[1], lane, value.immediate);
            const std::uint32_t offset = locals_.get_address(value.operands[0]);
            code_.op(Opcode::i32_add);
            return offset;
        });
    }

    void lookup(const Instruction& value, std::size_t part) {
        const auto index = static_cast<std::size_t>(value.immediate);
        const std::uint32_t table = data_.table(index, module_.tables[index]);
        const std::size_t bytes = size_of(value.type);
        if (value.shape == Shape::uniform) {
            locals_.get(value.operands[0]);
            scale(bytes);
            code_.access(access_of(value, 0, false), table);
            return;
        }
        load_lanes(value, part, bytes, [&](std::size_t lane) {
            push_scaled_lane(value.operands[0], lane, bytes);
            return table;
        });
        if (value.type == Type::boolean) {
            code_.op(Opcode::i32x4_neg);
        }
    }

    const loops::Routine& routine_;
    const loops::Module& module_;
    KernelData& data_;
    Bytes code_;
    Locals locals_;
};

}  // namespace

Bytes function_body(const loops::Routine& routine, const loops::Module& module, KernelData& data) {
    return FunctionWriter(routine, module, data).run();
}

}  // namespace noisec::wasm
