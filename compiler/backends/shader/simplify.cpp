#include "compiler/backends/shader/simplify.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compiler/backends/shader/long_tables.hpp"
#include "compiler/backends/shader/peepholes.hpp"
#include "compiler/loop_ir/control.hpp"
#include "compiler/loop_ir/liveness.hpp"

namespace noisec::shaders {
namespace {

using namespace loops;

/// How the calls of a routine change.
struct Callee {
    /// For each argument, the constant that all calls pass, or null. Empty if there is no call.
    std::vector<const Instruction*> constants;
    std::vector<bool> is_passed;
    /// Whether it now returns what it stored through its first argument.
    bool returns = false;
    std::size_t place = 0;
};

void find_constants(const Routine& caller, std::vector<Callee>& callees) {
    for (const Instruction& call : caller.instructions) {
        if (call.code != Code::call) {
            continue;
        }
        std::vector<const Instruction*>& constants = callees[call.immediate].constants;
        for (std::size_t i = 0; i < call.operands.size(); ++i) {
            const Instruction& given = caller.instructions[call.operands[i]];
            if (i == constants.size()) {
                constants.push_back(given.code == Code::constant ? &given : nullptr);
            } else if (constants[i] != nullptr && *constants[i] != given) {
                constants[i] = nullptr;
            }
        }
    }
}

bool ends_in_its_only_store(const Routine& routine) {
    const auto is_store = [](const Instruction& own) { return own.code == Code::store; };
    const Instruction& last = routine.instructions[routine.body.back()];
    return is_store(last) && last.operands[0] == routine.arguments[0] &&
           std::ranges::count_if(routine.instructions, is_store) == 1;
}

class Copier {
public:
    Copier(const Routine& routine, std::span<const Table> tables, const Callee& own,
           const std::vector<Callee>& callees)
        : routine_(routine),
          tables_(tables),
          own_(own),
          callees_(callees),
          recorder_(Recorder::current()),
          moved_(routine.instructions.size()) {}

    void run() {
        for (std::size_t i = 0; i < routine_.arguments.size(); ++i) {
            const Id id = routine_.arguments[i];
            moved_[id] = recorder_.argument(at(id).type, at(id).shape, routine_.argument_names[i]);
            if (!own_.constants.empty() && own_.constants[i] != nullptr) {
                moved_[id] = recorder_.add(*own_.constants[i]);
            }
        }
        copy_block(routine_.body);
    }

private:
    [[nodiscard]] const Instruction& at(Id id) const { return routine_.instructions[id]; }

    void copy_block(const std::vector<Id>& block) {
        for (const Id id : block) {
            Instruction copy{at(id).code, at(id).type, at(id).shape, at(id).immediate,
                             at(id).operands};
            for (Id& operand : copy.operands) {
                operand = at(operand).code == Code::constant ? recorder_.add(at(operand))
                                                             : moved_[operand];
            }
            if (copy.code == Code::when) {
                copy_branch(at(id), copy.operands[0]);
            } else if (copy.code == Code::loop) {
                recorder_.loop([&] { copy_block(at(id).body); });
            } else {
                moved_[id] = copy.code == Code::call ? copy_call(std::move(copy), at(id), block)
                                                     : copy_plain(std::move(copy));
            }
        }
    }

    void copy_branch(const Instruction& branch, Id condition) {
        if (recorder_[condition].code == Code::constant) {
            copy_block(recorder_[condition].immediate != 0 ? branch.body : branch.other);
        } else {
            recorder_.when(
                condition, [&] { copy_block(branch.body); }, [&] { copy_block(branch.other); });
        }
    }

    Id copy_plain(Instruction copy) {
        if (copy.code == Code::primitive) {
            return record_simply(static_cast<Primitive>(copy.immediate), copy.type,
                                 std::move(copy.operands));
        }
        if (copy.code == Code::lookup) {
            return record_lookup(tables_[copy.immediate], "array" + std::to_string(copy.immediate),
                                 copy.operands[0]);
        }
        if (copy.code == Code::load && recorder_[copy.operands[0]].shape != Shape::pointer) {
            return copy.operands[0];
        }
        if (copy.code == Code::store && own_.returns) {
            return recorder_.add(
                {Code::return_value, Type::i32, Shape::none, 0, {copy.operands[1]}});
        }
        return recorder_.add(std::move(copy));
    }

    Id copy_call(Instruction call, const Instruction& original, const std::vector<Id>& block) {
        const Callee& callee = callees_[call.immediate];
        const std::vector<Id> given = std::exchange(call.operands, {});
        for (std::size_t i = 0; i < given.size(); ++i) {
            if (callee.is_passed[i]) {
                call.operands.push_back(given[i]);
            }
        }
        call.immediate = callee.place;
        if (!callee.returns) {
            return recorder_.add(std::move(call));
        }
        call.type = recorder_[given[0]].type;
        call.shape = Shape::uniform;
        const Id result = recorder_.add(std::move(call));
        // Unless the call is in a branch, its result can stand in for the memory.
        if (const Id memory = original.operands[0]; std::ranges::binary_search(block, memory)) {
            return moved_[memory] = result;
        }
        return recorder_.add(
            {Code::store, recorder_[result].type, Shape::none, 0, {given[0], result}});
    }

    const Routine& routine_;
    std::span<const Table> tables_;
    const Callee& own_;
    const std::vector<Callee>& callees_;
    Recorder& recorder_;
    std::vector<Id> moved_;
};

/// Returns, for each of the `count` arguments that the routine first had, whether it remains.
std::vector<bool> drop_unused_arguments(Routine& routine, std::size_t count) {
    const source::Liveness live(routine);
    std::vector<bool> is_used(count);
    for (std::size_t i = routine.arguments.size(); i-- > 0;) {
        const Id id = routine.arguments[i];
        is_used[routine.instructions[id].immediate] = live.uses[id] > 0;
        if (live.uses[id] == 0) {
            routine.arguments.erase(routine.arguments.begin() + static_cast<std::ptrdiff_t>(i));
            routine.argument_names.erase(routine.argument_names.begin() +
                                         static_cast<std::ptrdiff_t>(i));
        }
    }
    return is_used;
}

/// A routine's name without its suffixes: "perlin_2D_single_3" gives "perlin_2D".
std::string stem(const std::string& name) {
    return name.substr(0, std::min(name.rfind('_'), name.rfind("_single")));
}

}  // namespace

Module simplified(const Module& module, std::span<std::size_t> entries) {
    std::vector<Callee> callees(module.routines.size());
    for (const Routine& routine : module.routines) {
        find_constants(routine, callees);
    }
    Module made{module.target};
    made.externals = module.externals;
    Recorder::Shared shared;
    for (std::size_t i = 0; i < callees.size(); ++i) {
        const Routine& routine = module.routines[i];
        Callee& own = callees[i];
        const bool is_entry = std::ranges::find(entries, i) != entries.end();
        own.returns = !is_entry && ends_in_its_only_store(routine);
        Recorder recorder(made, shared);
        Copier(routine, module.tables, own, callees).run();
        own.place = recorder.finish(stem(routine.name));
        if (!is_entry) {
            own.is_passed =
                drop_unused_arguments(made.routines[own.place], routine.arguments.size());
        }
    }
    for (std::size_t& entry : entries) {
        entry = callees[entry].place;
    }
    return made;
}

}  // namespace noisec::shaders
