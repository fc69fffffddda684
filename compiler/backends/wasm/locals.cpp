#include "compiler/backends/wasm/locals.hpp"

#include <algorithm>
#include <functional>
#include <ranges>

#include "compiler/loop_ir/liveness.hpp"

namespace noisec::wasm {

using loops::Code;
using loops::Id;
using loops::Instruction;
using loops::Shape;

namespace {

void in_loop_of_each(std::span<loops::LinearScan> scans, const std::function<void()>& body) {
    scans.empty() ? body() : scans.front().loop([&] { in_loop_of_each(scans.subspan(1), body); });
}

}  // namespace

Kind kind_of(Type type, Shape shape) {
    if (shape == Shape::varying) {
        return Kind::v128;
    }
    if (shape == Shape::pointer || !is_float(type)) {
        return Kind::i32;
    }
    return type == Type::f32 ? Kind::f32 : Kind::f64;
}

Locals::Locals(const loops::Routine& routine, Bytes& code)
    : routine_(routine),
      code_(code),
      is_needed_(routine.instructions.size()),
      kind_indices_(routine.instructions.size()),
      indices_(routine.instructions.size()) {
    mark_needed(routine.body);
    std::vector scans(kinds.size(), loops::LinearScan(indices_.size()));
    note_uses(routine.body, scans);

    std::size_t next = 0;
    for (const Id argument : routine.arguments) {
        indices_[argument] = next;
        next += parts_of((*this)[argument]);
    }
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        const auto [offsets, count] =
            scans[kind].place([&](std::size_t id) { return parts_of(routine.instructions[id]); });
        for (std::size_t id = 0; id < indices_.size(); ++id) {
            indices_[id] = kind_indices_[id] == kind ? next + offsets[id] : indices_[id];
        }
        counts_.at(kind) = count;
        next += count;
    }
}

bool Locals::is_constant_offset(Id id) const {
    const Instruction& value = (*this)[id];
    return value.code == Code::offset && (*this)[value.operands[1]].code == Code::constant;
}

bool Locals::is_even_shift(const Instruction& value) const {
    const auto primitive = static_cast<Primitive>(value.immediate);
    return value.code == Code::primitive &&
           (primitive == Primitive::shift_left || primitive == Primitive::shift_right) &&
           (*this)[value.operands[1]].code == Code::splat;
}

bool Locals::needs_code(Id id) const {
    const Code code = (*this)[id].code;
    return is_needed_[id] && code != Code::constant && code != Code::argument &&
           !is_constant_offset(id);
}

template <class Visit>
void Locals::for_values_read_by(Id id, Visit visit) const {
    const Instruction& instruction = (*this)[id];
    for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
        Id value = instruction.operands[i];
        if (i == 1 && is_even_shift(instruction)) {
            value = (*this)[value].operands[0];
        }
        while (is_constant_offset(value)) {
            value = (*this)[value].operands[0];
        }
        visit(value);
    }
}

void Locals::mark_needed(const std::vector<Id>& block) {
    for (const Id id : std::views::reverse(block)) {
        const Instruction& instruction = (*this)[id];
        mark_needed(instruction.body);
        mark_needed(instruction.other);
        if (is_needed_[id] ||
            (!source::is_value(instruction.code) && instruction.code != Code::prefetch)) {
            is_needed_[id] = true;
            for_values_read_by(id, [&](Id value) { is_needed_[value] = true; });
        }
        if (needs_code(id) && instruction.shape != Shape::none) {
            const Kind kind = kind_of(instruction.type, instruction.shape);
            kind_indices_[id] =
                static_cast<std::size_t>(std::ranges::find(kinds, kind) - kinds.begin());
        }
    }
}

void Locals::note_uses(const std::vector<Id>& block, std::span<loops::LinearScan> scans) const {
    const auto use = [&](Id value) {
        if (const std::optional<std::size_t> kind = kind_indices_[value]) {
            scans[*kind].use(value);
        }
    };
    for (const Id id : block) {
        if (!needs_code(id)) {
            continue;
        }
        std::ranges::for_each(scans, &loops::LinearScan::next_step);
        for_values_read_by(id, use);
        use(id);
        const Instruction& instruction = (*this)[id];
        if (instruction.code == Code::loop) {
            in_loop_of_each(scans, [&] { note_uses(instruction.body, scans); });
        } else {
            note_uses(instruction.body, scans);
            note_uses(instruction.other, scans);
        }
    }
}

void Locals::declare() const {
    code_.number(kinds.size());
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        code_.number(counts_.at(kind));
        code_.kind(kinds.at(kind));
    }
}

void Locals::get(Id id, std::size_t part) const {
    const Instruction& value = (*this)[id];
    if (is_constant_offset(id)) {
        code_.integer(get_address(id));
        code_.op(Opcode::i32_add);
    } else if (value.code != Code::constant) {
        code_.op(Opcode::local_get, indices_[id] + part);
    } else if (kind_of(value.type, value.shape) == Kind::i32) {
        code_.integer(static_cast<u32>(value.immediate));
    } else {
        code_.op(value.type == Type::f32 ? Opcode::f32_const : Opcode::f64_const);
        code_.fixed(value.immediate, size_of(value.type));
    }
}

void Locals::set(Id id, std::size_t part) const {
    code_.op(Opcode::local_set, indices_[id] + part);
}

std::uint32_t Locals::get_address(Id pointer) const {
    Bits offset = 0;
    for (; is_constant_offset(pointer); pointer = (*this)[pointer].operands[0]) {
        const Instruction& step = (*this)[pointer];
        offset += step.immediate * (*this)[step.operands[1]].immediate;
    }
    get(pointer);
    return static_cast<std::uint32_t>(offset);
}

}  // namespace noisec::wasm
