#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/frontend/sema/lowering.hpp"
#include "compiler/frontend/sema/typing.hpp"
#include "noisec/builtins.hpp"

namespace noisec::sema {

/// One call of a built-in, with its arguments checked against the table. Reading an argument that
/// is wrong throws a Failure, so a built-in is written for the case that all is well.
class Call {
public:
    Call(Lowering& lowering, const Builtin& builtin, Span callee, const Scope& scope,
         const Place& place);

    /// Comes before all else. It lowers all but the fields, so that each gets its errors reported.
    Task<> lower_arguments(std::span<const syntax::Argument> arguments, bool takes_more = false);

    [[nodiscard]] Lowering& lowering() const { return lowering_; }
    [[nodiscard]] Reporter& reporter() const { return lowering_.reporter; }
    [[nodiscard]] const Place& place() const { return place_; }
    [[nodiscard]] Span span() const { return callee_; }
    [[nodiscard]] std::string_view name() const { return builtin_.name; }

    /// Whether the arguments fit the function's formals.
    [[nodiscard]] bool is_well_formed() const { return is_well_formed_; }
    [[nodiscard]] bool has(std::string_view argument) const {
        return slot(argument).expression != nullptr;
    }

    /// The argument, or its default. Its value may be a failure.
    [[nodiscard]] const Operand& operator[](std::string_view argument) const {
        return slot(argument).operand;
    }
    /// All the arguments, in the order of the table, and then any further values.
    [[nodiscard]] std::vector<Operand> operands() const;
    /// An argument that must be one number, converted.
    [[nodiscard]] Term number(std::string_view argument, Type type) const;
    [[nodiscard]] std::size_t option(std::string_view argument) const;

    /// Lowers the field argument at `where`.
    Task<Operand> field(const Place& where);
    /// Whether an earlier failure has kept the field argument from being lowered.
    [[nodiscard]] bool has_unchecked_field() const;

    /// Checks a constant now, and what depends on parameters alone in each fill.
    void require(const Requirement& requirement, Span span) const;

    /// As "'gain' of fbm".
    [[nodiscard]] std::string describe(std::string_view argument) const;

    /// Notes a fractal, a warp or a layer for `explain`. It is computed where `value` is.
    void note_detail(Detail::Kind kind, Term value, Term total, Term active,
                     std::string note = "") const;

private:
    struct Slot {
        const syntax::Expression* expression = nullptr;
        Operand operand;
        std::optional<std::size_t> option;
    };

    [[nodiscard]] const Slot& slot(std::string_view argument) const;
    void match(std::span<const syntax::Argument> arguments);
    Task<> lower_argument(const BuiltinArgument& formal, Slot& given, bool is_lowered);
    void use_default(const BuiltinArgument& formal, Slot& omitted);
    void check_number(const BuiltinArgument& formal, const Operand& given) const;
    /// Reports a first argument of a source that looks like a position, as in `simplex(x, y)`.
    [[nodiscard]] bool refuses_position(const Operand& first) const;
    Task<std::size_t> find_option(const BuiltinArgument& formal, const syntax::Expression& word);
    [[noreturn]] void refuse_option(const BuiltinArgument& formal, Span word,
                                    std::optional<Span> unknown_name) const;

    Lowering& lowering_;
    const Builtin& builtin_;
    Span callee_;
    const Scope& scope_;
    const Place& place_;
    std::vector<Slot> slots_;
    std::vector<Operand> further_;
    bool is_well_formed_ = true;
    bool field_was_lowered_ = false;
};

}  // namespace noisec::sema
