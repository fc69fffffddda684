#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "compiler/loop_ir/ir.hpp"

namespace noisec::source {

/// The text of a value.
struct Expression {
    /// From the loosest. An operand that binds more loosely than its place asks gets brackets.
    enum class Binding : std::uint8_t { loose, sum, product, atom };

    std::string text;
    Binding binding = Binding::atom;

    [[nodiscard]] std::string bound(Binding least) const {
        return binding >= least ? text : std::string("(").append(text).append(")");
    }
};

struct Operand {
    Expression expression;
    const loops::Instruction* instruction = nullptr;
    /// The constant that this is, or has in every lane; or null.
    const loops::Instruction* constant = nullptr;
};

inline Expression call(std::string function, std::span<const Operand> operands) {
    function += '(';
    for (const Operand& operand : operands) {
        function.append(&operand == operands.data() ? "" : ", ").append(operand.expression.text);
    }
    return {function + ")"};
}

inline Expression infix(const Expression& left, std::string_view sign, const Expression& right,
                        Expression::Binding binding) {
    using enum Expression::Binding;
    return {left.bound(binding == loose ? atom : binding)
                .append(" ")
                .append(sign)
                .append(" ")
                .append(right.bound(binding == sum ? product : atom)),
            binding};
}

inline Expression signed_literal(std::string text) {
    const bool is_negative = text.starts_with('-');
    return {std::move(text),
            is_negative ? Expression::Binding::product : Expression::Binding::atom};
}

/// How one language of C's family spells the loop IR. The printer supplies the control flow.
class Dialect {
public:
    Dialect() = default;
    Dialect(const Dialect&) = delete;
    Dialect& operator=(const Dialect&) = delete;
    virtual ~Dialect() = default;

    /// A routine's first line, up to its brace. `arguments` are their declarations.
    [[nodiscard]] virtual std::string signature(const loops::Routine& routine,
                                                std::span<const std::string> arguments) const = 0;
    /// Of a value, a variable, an argument or `stack` memory, without an initial value.
    [[nodiscard]] virtual std::string declaration(const loops::Instruction& instruction,
                                                  const std::string& name) const = 0;
    /// Any instruction that is not an argument, a variable or control flow.
    [[nodiscard]] virtual Expression expression(const loops::Instruction& instruction,
                                                std::span<const Operand> operands) const = 0;
    /// A statement that says that an argument is not used on purpose; empty if none is needed.
    [[nodiscard]] virtual std::string unused(const std::string& argument) const = 0;
};

}  // namespace noisec::source
