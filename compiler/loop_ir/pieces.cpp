#include "compiler/loop_ir/pieces.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>

#include "compiler/loop_ir/linear_scan.hpp"
#include "noisec/error.hpp"
#include "runtime/backend/backend.hpp"

namespace noisec::loops {
namespace {

// These bound the time for which a compile cannot be abandoned. By `work_of`, the longest traversal
// is about 7,500.
constexpr std::size_t most_routine_work = 9'000;
constexpr std::size_t most_piece_work = 2'000;
constexpr std::size_t most_module_work = 6'000;
/// LLVM compares each load or store of a long block with the others.
constexpr std::size_t access_work = 12;
constexpr std::size_t usual_arguments = 24;

/// A host's thread may have little stack.
constexpr std::size_t max_frame_bytes = std::size_t{192} << 10;

bool is_access(const Instruction& instruction) {
    return instruction.code == Code::load || instruction.code == Code::store;
}

/// An estimate of the time that an instruction takes LLVM, without the blocks within it.
std::size_t work_of(const Instruction& instruction, const Target& target) {
    const std::size_t operands = instruction.operands.size();
    std::size_t work = 1 + operands;
    if (instruction.code == Code::gather ||
        (instruction.code == Code::lookup && instruction.shape == Shape::varying)) {
        // It may become a load for each lane.
        work += 2 * static_cast<std::size_t>(*target.lanes);
    } else if (operands > usual_arguments) {
        // Each is a store to the stack, and a value that stays live until then.
        work += access_work * (operands - usual_arguments);
    }
    return work;
}

std::size_t work_of(const Routine& routine, const Target& target) {
    // Even an empty function goes through a hundred passes.
    std::size_t work = 200;
    for (const Instruction& instruction : routine.instructions) {
        work += instruction.code == Code::constant ? 0 : work_of(instruction, target);
    }
    // Only the outermost block can be long: a sweep has few steps, and a traversal many branches.
    for (const Id id : routine.body) {
        work += is_access(routine.instructions[id]) ? access_work : 0;
    }
    return work;
}

/// Chooses the pieces of a routine, and so which of its values must be spilled.
class Pieces {
public:
    Pieces(const Routine& routine, const Target& target)
        : is_constant(routine.instructions.size()),
          is_spilled(routine.instructions.size()),
          routine_(routine),
          target_(target),
          last_use_(routine.instructions.size()),
          work_(routine.instructions.size()),
          piece_of_(routine.instructions.size()) {
        for (Id id = 0; id < routine.instructions.size(); ++id) {
            const Instruction& instruction = routine.instructions[id];
            is_constant[id] =
                effect_of(instruction.code) == Effect::none && instruction.code != Code::argument &&
                std::ranges::all_of(instruction.operands, [&](Id in) { return is_constant[in]; });
            for (const Id operand : instruction.operands) {
                last_use_[operand] = id;
            }
        }
        measure(routine.body);
        cut(routine.body);
        for (Id id = 0; id < routine.instructions.size(); ++id) {
            const Instruction& instruction = routine.instructions[id];
            // Stack memory moves to the frame, since a pointer into it may outlive its piece.
            is_spilled[id] = is_spilled[id] || instruction.code == Code::stack;
            for (const Id operand : instruction.operands) {
                if (piece_of_[operand] != piece_of_[id] && !is_constant[operand]) {
                    is_spilled[operand] = true;
                }
            }
        }
    }

    /// By its first instruction, how many instructions of its block each piece takes.
    std::unordered_map<Id, std::size_t> starts;
    /// What only constants decide is not spilled, but computed again by each piece that needs it,
    /// where LLVM folds it.
    std::vector<bool> is_constant;
    std::vector<bool> is_spilled;

private:
    std::size_t measure(const std::vector<Id>& block) {
        std::size_t total = 0;
        for (const Id id : block) {
            const Instruction& instruction = routine_.instructions[id];
            // A value that lives long will probably be spilled, by a store.
            const bool lives_long = !is_constant[id] && last_use_[id] > id + 200;
            work_[id] = work_of(instruction, target_) +
                        (is_access(instruction) || lives_long ? access_work : 0) +
                        measure(instruction.body) + measure(instruction.other);
            total += work_[id];
        }
        return total;
    }

    [[nodiscard]] bool may_return(const Instruction& instruction) const {
        const auto inner_may = [this](Id id) { return may_return(routine_.instructions[id]); };
        return instruction.code == Code::return_value ||
               std::ranges::any_of(instruction.body, inner_may) ||
               std::ranges::any_of(instruction.other, inner_may);
    }

    /// A jump out of a loop or of the routine would not work from a piece, so it stays behind.
    void cut(const std::vector<Id>& block) {
        std::size_t room = 0;
        Id first = 0;
        for (const Id id : block) {
            const Instruction& instruction = routine_.instructions[id];
            const bool has_blocks = !instruction.body.empty() || !instruction.other.empty();
            if ((has_blocks && work_[id] > most_piece_work) ||
                instruction.code == Code::leave_unless || may_return(instruction)) {
                cut(instruction.body);
                cut(instruction.other);
                room = 0;
                continue;
            }
            if (work_[id] > room) {
                first = id;
                room = most_piece_work;
            }
            room -= std::min(room, work_[id]);
            ++starts[first];
            assign(id, first + 1);
        }
    }

    void assign(Id id, Id piece) {
        piece_of_[id] = piece;
        const Instruction& instruction = routine_.instructions[id];
        for (const std::vector<Id>* block : {&instruction.body, &instruction.other}) {
            for (const Id inner : *block) {
                assign(inner, piece);
            }
        }
    }

    const Routine& routine_;
    const Target& target_;
    std::vector<Id> last_use_;
    std::vector<std::size_t> work_;
    /// 0 for what stays in the routine itself.
    std::vector<Id> piece_of_;
};

/// Writes a routine anew as its pieces and what is left of it, and adds those to the module.
class Outliner {
public:
    Outliner(const Routine& whole, Module& module, std::size_t pointer_bytes,
             const std::function<void()>& poll)
        : whole_(whole),
          module_(module),
          pointer_bytes_(pointer_bytes),
          poll_(poll),
          pieces_(whole, module.target),
          moved_(whole.instructions.size()) {}

    void run() {
        Draft rest{{.name = whole_.name,
                    .argument_names = whole_.argument_names,
                    .has_result = whole_.has_result,
                    .result_type = whole_.result_type}};
        draft_ = &rest;
        rest.frame = add({Code::stack, Type::i32, Shape::pointer, lay_out_frame()});
        for (const Id id : whole_.arguments) {
            rest.routine.arguments.push_back(define(whole_.instructions[id]));
            keep(id, rest.routine.arguments.back());
        }
        copy_block(whole_.body);
        finish(rest);
    }

private:
    struct Draft {
        Routine routine;
        Id frame = 0;
        /// The one that is being added to.
        std::vector<Id> block{};
        /// By their old ids. They start the routine's body.
        std::unordered_map<Id, Id> constants{};
    };

    /// The size of a spilled value's slot.
    [[nodiscard]] std::size_t bytes_of(const Instruction& value) const {
        if (value.code == Code::stack) {
            return round_up<std::size_t>(value.immediate, value.immediate > 4 ? 8 : 4);
        }
        if (value.shape == Shape::pointer) {
            return pointer_bytes_;
        }
        // Each back end packs a vector of bools into bits.
        const bool is_wide = value.shape == Shape::varying && value.type != Type::boolean;
        return size_of(value.type) * static_cast<std::size_t>(is_wide ? *module_.target.lanes : 1);
    }

    void note_uses(const std::vector<Id>& block, LinearScan& scan) const {
        const auto use = [&](Id id) {
            if (pieces_.is_spilled[id]) {
                scan.use(id);
            }
        };
        for (const Id id : block) {
            const Instruction& instruction = whole_.instructions[id];
            scan.next_step();
            std::ranges::for_each(instruction.operands, use);
            use(id);
            if (instruction.code == Code::loop) {
                scan.loop([&] { note_uses(instruction.body, scan); });
            } else {
                note_uses(instruction.body, scan);
                note_uses(instruction.other, scan);
            }
        }
    }

    std::size_t lay_out_frame() {
        LinearScan scan(whole_.instructions.size());
        note_uses(whole_.arguments, scan);
        note_uses(whole_.body, scan);
        // Pointers into stack memory are not followed, so it lives to the end.
        for (Id id = 0; id < whole_.instructions.size(); ++id) {
            if (whole_.instructions[id].code == Code::stack) {
                scan.use(id);
            }
        }
        auto [offsets, bytes] =
            scan.place([this](std::size_t id) { return bytes_of(whole_.instructions[id]); });
        offsets_ = std::move(offsets);
        if (bytes > max_frame_bytes) {
            throw Error(
                "the program keeps too many values at once to be compiled; the interpreter can run "
                "it");
        }
        return bytes;
    }

    /// Adds an instruction to no block.
    Id define(Instruction instruction) {
        draft_->routine.instructions.push_back(std::move(instruction));
        return static_cast<Id>(draft_->routine.instructions.size() - 1);
    }

    Id add(Instruction instruction) {
        return draft_->block.emplace_back(define(std::move(instruction)));
    }

    void finish(Draft& draft) {
        std::ranges::copy(draft.block, std::back_inserter(draft.routine.body));
        module_.routines.push_back(std::move(draft.routine));
    }

    Id slot_of(Id id) {
        const Id bytes = define({Code::constant, Type::i32, Shape::uniform, offsets_.at(id)});
        return add({Code::offset, Type::i32, Shape::pointer, 1, {draft_->frame, bytes}});
    }

    Id constant(Id id) {
        if (const auto known = draft_->constants.find(id); known != draft_->constants.end()) {
            return known->second;
        }
        Instruction value = whole_.instructions[id];
        for (Id& operand : value.operands) {
            operand = constant(operand);
        }
        const Id made = define(value);
        if (value.code != Code::constant) {
            draft_->routine.body.push_back(made);
        }
        return draft_->constants[id] = made;
    }

    Id value_of(Id id) {
        const Instruction& value = whole_.instructions[id];
        if (pieces_.is_constant[id]) {
            return constant(id);
        }
        if (!pieces_.is_spilled[id]) {
            return moved_[id];
        }
        return value.code == Code::stack || value.code == Code::variable
                   ? slot_of(id)
                   : add({Code::load, value.type, value.shape, 0, {slot_of(id)}});
    }

    void keep(Id id, Id value) {
        moved_[id] = value;
        if (pieces_.is_spilled[id]) {
            add({Code::store, Type::i32, Shape::none, 0, {slot_of(id), value}});
        }
    }

    void copy_block(std::span<const Id> block) {
        while (!block.empty()) {
            const auto piece = pieces_.starts.find(block[0]);
            const std::size_t length = piece != pieces_.starts.end() ? piece->second : 1;
            piece != pieces_.starts.end() ? copy_piece(block.first(length)) : copy(block[0]);
            block = block.subspan(length);
        }
    }

    void copy_piece(std::span<const Id> run) {
        Draft piece{{.name = whole_.name + "_piece_" + std::to_string(module_.routines.size()),
                     .argument_names = {"frame"}}};
        Draft* const outer = std::exchange(draft_, &piece);
        piece.frame = define({Code::argument, Type::i32, Shape::pointer, 0});
        piece.routine.arguments = {piece.frame};
        for (const Id id : run) {
            copy(id);
        }
        finish(piece);
        draft_ = outer;
        add({Code::call, Type::i32, Shape::none, module_.routines.size() - 1, {draft_->frame}});
        if (poll_) {
            poll_();
        }
    }

    std::vector<Id> copied(const std::vector<Id>& block) {
        std::vector<Id> outer = std::exchange(draft_->block, {});
        copy_block(block);
        return std::exchange(draft_->block, std::move(outer));
    }

    void copy(Id id) {
        const Instruction& original = whole_.instructions[id];
        if (original.code == Code::stack || pieces_.is_constant[id]) {
            return;
        }
        Instruction made{original.code, original.type, original.shape, original.immediate,
                         original.operands};
        for (Id& operand : made.operands) {
            operand = value_of(operand);
        }
        // A spilled variable is its slot.
        if (original.code == Code::variable && pieces_.is_spilled[id]) {
            keep(id, made.operands[0]);
            return;
        }
        if ((original.code == Code::read || original.code == Code::write) &&
            pieces_.is_spilled[original.operands[0]]) {
            made.code = original.code == Code::read ? Code::load : Code::store;
        }
        made.body = copied(original.body);
        made.other = copied(original.other);
        keep(id, add(std::move(made)));
    }

    const Routine& whole_;
    Module& module_;
    std::size_t pointer_bytes_;
    const std::function<void()>& poll_;
    Pieces pieces_;
    /// Of each spilled value, in the frame.
    std::vector<std::size_t> offsets_;
    /// The new id of each value, in the one routine that uses it unless it is spilled.
    std::vector<Id> moved_;
    Draft* draft_ = nullptr;
};

}  // namespace

std::vector<std::size_t> cut_long_routines(Module& module, std::size_t pointer_bytes,
                                           const std::function<void()>& poll) {
    std::vector<std::size_t> places;
    for (Routine& routine : std::exchange(module.routines, {})) {
        for (Instruction& instruction : routine.instructions) {
            if (instruction.code == Code::call) {
                instruction.immediate = places[instruction.immediate];
            }
        }
        if (work_of(routine, module.target) > most_routine_work) {
            Outliner(routine, module, pointer_bytes, poll).run();
        } else {
            module.routines.push_back(std::move(routine));
        }
        places.push_back(module.routines.size() - 1);
    }
    return places;
}

std::size_t routines_in_module(const Module& module, std::span<const std::size_t> routines) {
    std::size_t work = 0;
    std::size_t end = 0;
    for (; end < routines.size(); ++end) {
        work += work_of(module.routines[routines[end]], module.target);
        if (work > most_module_work && end > 0) {
            break;
        }
    }
    return end;
}

}  // namespace noisec::loops
