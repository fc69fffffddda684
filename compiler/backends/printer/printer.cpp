#include "compiler/backends/printer/printer.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "compiler/backends/printer/text_template.hpp"
#include "compiler/loop_ir/liveness.hpp"

namespace noisec::source {
namespace {

using loops::Code;
using loops::Id;
using loops::Instruction;

constexpr std::size_t longest_operand = 56;

class RoutinePrinter {
public:
    RoutinePrinter(const loops::Routine& routine, const Dialect& dialect)
        : routine_(routine),
          dialect_(dialect),
          live_(routine),
          known_(routine.instructions.size()) {}

    std::string run() {
        std::vector<std::string> arguments;
        for (std::size_t i = 0; i < routine_.arguments.size(); ++i) {
            const Id id = routine_.arguments[i];
            known_[id].text = routine_.argument_names[i];
            arguments.push_back(dialect_.declaration(at(id), known_[id].text));
        }
        line(dialect_.signature(routine_, arguments) + " {");
        ++depth_;
        for (const Id id : routine_.arguments) {
            if (const std::string text = dialect_.unused(known_[id].text);
                live_.uses[id] == 0 && !text.empty()) {
                line(text);
            }
        }
        --depth_;
        print_block(routine_.body);
        line("}");
        return wrapped(text_);
    }

private:
    /// A value whose text waits for its only use.
    struct Waiting {
        /// Whether it reads memory or a variable, and so cannot wait past a change to them.
        bool reads = false;
    };

    [[nodiscard]] const Instruction& at(Id id) const { return routine_.instructions[id]; }

    void line(const std::string& text) { text_.append(4 * depth_, ' ').append(text) += '\n'; }

    [[nodiscard]] const Instruction* constant_of(Id id) const {
        const Instruction& value = at(id).code == Code::splat ? at(at(id).operands[0]) : at(id);
        return value.code == Code::constant ? &value : nullptr;
    }

    /// Sets `reads` if the operand's text does.
    Operand use(Id id, bool& reads) {
        if (const auto waiting = waiting_.find(id); waiting != waiting_.end()) {
            reads |= waiting->second.reads;
            waiting_.erase(waiting);
        }
        return {at(id).code == Code::constant ? dialect_.expression(at(id), {}) : known_[id],
                &at(id), constant_of(id)};
    }

    Expression spell(const Instruction& instruction, bool& reads) {
        reads = instruction.code == Code::load || instruction.code == Code::gather ||
                instruction.code == Code::read;
        std::vector<Operand> operands;
        operands.reserve(instruction.operands.size());
        for (const Id id : instruction.operands) {
            operands.push_back(use(id, reads));
        }
        const bool is_ours = effect_of(instruction.code) == loops::Effect::control;
        return is_ours ? operands.back().expression : dialect_.expression(instruction, operands);
    }

    void define(Id id) {
        const char* const kind = at(id).code == Code::variable           ? "var"
                                 : at(id).shape == loops::Shape::pointer ? "p"
                                                                         : "v";
        std::string name = kind + std::to_string(++names_);
        const std::string declaration = dialect_.declaration(at(id), name);
        line(at(id).code == Code::stack ? declaration + ";"
                                        : declaration + " = " + known_[id].text + ";");
        known_[id] = {std::move(name)};
    }

    /// Names the values that wait to be inlined. Before a block it takes `all`, so that what was
    /// hoisted stays outside. Before a write it takes those that read memory or a variable.
    void define_waiting(bool all) {
        std::erase_if(waiting_, [&](const auto& entry) {
            if (all || entry.second.reads) {
                define(entry.first);
            }
            return all || entry.second.reads;
        });
    }

    void print_value(Id id) {
        const Instruction& instruction = at(id);
        bool reads = false;
        known_[id] = spell(instruction, reads);
        if (constant_of(id) != nullptr || instruction.code == Code::lane_count) {
            return;
        }
        if (live_.uses[id] == 1 && known_[id].text.size() <= longest_operand) {
            waiting_[id] = {reads};
        } else {
            define(id);
        }
    }

    void print_branch(const Instruction& branch, const Expression& condition) {
        line("if (" + condition.text + ") {");
        print_block(branch.body);
        if (!branch.other.empty()) {
            line("} else {");
            print_block(branch.other);
        }
        line("}");
    }

    void print_loop(Id id) {
        if (const auto counted = live_.counted_loops.find(id);
            counted != live_.counted_loops.end()) {
            const auto [index, first, end, step] = counted->second;
            const std::string name = known_[index].text =
                std::string("n").append(std::to_string(++names_));
            bool reads = false;
            const Instruction less{Code::primitive,
                                   Type::boolean,
                                   loops::Shape::uniform,
                                   static_cast<Bits>(Primitive::less),
                                   {index, end}};
            const Instruction& counter = at(at(index).operands[0]);
            line("for (" + dialect_.declaration(counter, name) + " = " +
                 use(first, reads).expression.text + "; " + spell(less, reads).text + "; " + name +
                 " += " + use(step, reads).expression.text + ") {");
        } else {
            line("for (;;) {");
        }
        print_block(at(id).body);
        line("}");
    }

    void print_statement(Id id) {
        const Instruction& instruction = at(id);
        bool reads = false;
        if (instruction.code != Code::loop && instruction.code != Code::stack) {
            known_[id] = spell(instruction, reads);
        }
        const Expression value = known_[id];
        define_waiting(instruction.code == Code::loop || instruction.code == Code::when);
        switch (instruction.code) {
            case Code::stack:
            case Code::variable: define(id); break;
            case Code::write:
                line(known_[instruction.operands[0]].text + " = " + value.text + ";");
                break;
            case Code::when: print_branch(instruction, value); break;
            case Code::loop: print_loop(id); break;
            case Code::leave_unless:
                line("if (!" + value.bound(Expression::Binding::atom) + ") { break; }");
                break;
            case Code::return_value: line("return " + value.text + ";"); break;
            default: live_.uses[id] > 0 ? define(id) : line(value.text + ";");
        }
    }

    void print_block(const std::vector<Id>& block) {
        ++depth_;
        for (const Id id : block) {
            if (live_.is_printed[id]) {
                is_value(at(id).code) ? print_value(id) : print_statement(id);
            }
        }
        --depth_;
    }

    const loops::Routine& routine_;
    const Dialect& dialect_;
    Liveness live_;
    std::vector<Expression> known_;
    std::map<Id, Waiting> waiting_;
    std::string text_;
    std::size_t depth_ = 0;
    int names_ = 0;
};

}  // namespace

std::string print(const loops::Routine& routine, const Dialect& dialect) {
    return RoutinePrinter(routine, dialect).run();
}

}  // namespace noisec::source
