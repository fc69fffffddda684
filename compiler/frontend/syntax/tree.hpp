#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "compiler/frontend/syntax/source_file.hpp"
#include "noisec/limits.hpp"

/// The syntax tree. Names and operators are spans of the text, and no ANTLR type appears.
namespace noisec::syntax {

struct Expression;

struct Argument {
    std::optional<Span> name;
    const Expression* value = nullptr;
};

struct Number {
    double value = 0;
    bool whole = false;  ///< Written without a point or an exponent.
};
struct Reference {};
struct Member {
    const Expression* owner;
    Span name;
};
struct Call {
    const Expression* callee;
    std::vector<Argument> arguments;
};
struct Subscript {
    const Expression* array;
    const Expression* index;
};
struct Array {
    std::vector<const Expression*> items;
};
struct Unary {
    Span op;
    const Expression* operand;
};
/// `a + b - c`, applied from the left. It is flat, so that a long sum is not a deep tree.
struct Chain {
    struct Link {
        Span op;
        const Expression* operand;
    };
    const Expression* first;
    std::vector<Link> links;
};
struct Conditional {
    const Expression* condition;
    const Expression* chosen;
    const Expression* other;
};
struct Layer {
    Span name;
    const Expression* value;
    std::vector<Argument> settings;
};
struct Stack {
    std::vector<Layer> layers;
};
/// The new value of the variable `a` in `a[i].x = value`.
struct Replacement {
    /// `[index]`, or `.component` if the index is null.
    struct Selector {
        const Expression* index = nullptr;
        Span component;
    };
    const Expression* whole;
    std::vector<Selector> selectors;
    const Expression* value;
};

struct Expression {
    Span span;
    std::variant<Number, Reference, Member, Call, Subscript, Array, Unary, Chain, Conditional,
                 Stack, Replacement>
        form;
};

struct Statement {
    enum class Kind { let, var, assign, repeat };

    Kind kind = Kind::let;
    Span name;
    /// For `v += e` it is the chain `v + e`, and for `v[i] = e` a Replacement. For a loop it is
    /// what follows `in`.
    const Expression* value = nullptr;
    std::vector<Statement> body{};
};

struct Edition {};
struct Import {
    Span target;  ///< A module's name, or a path with its quotes.
};
struct Parameter {
    std::optional<Span> type;
    const Expression* initial = nullptr;
    const Expression* low = nullptr;
    const Expression* high = nullptr;
};
struct Field {
    bool is_output = false;
    const Expression* value = nullptr;
    std::optional<Span> type{};
};
struct Function {
    struct Formal {
        Span name;
        const Expression* fallback = nullptr;
    };
    std::vector<Formal> formals;
    std::vector<Statement> body;
    const Expression* result = nullptr;
};
/// A declaration with a syntax error. Its name still exists, so that its uses raise no more.
struct Broken {};

struct Declaration {
    Span name;  ///< For an edition, its number.
    std::variant<Edition, Import, Parameter, Field, Function, Broken> form;
};

struct Script {
    std::vector<Declaration> declarations;
    /// A script may end in a bare expression, in place of outputs.
    const Expression* result = nullptr;
    std::vector<Problem> problems;
    std::deque<Expression> expressions;
    std::size_t token_count = 0;
};

/// Parsing a token takes as long as lowering this many expressions.
inline constexpr std::size_t expressions_per_token = 4;

/// It bounds the time that comparing names and making messages takes.
inline constexpr std::size_t max_name_length = 128;

/// No more errors than this are looked for.
inline constexpr std::size_t max_errors = 100;

/// Parses as much as it can, but nothing of a text that has too many tokens for the limit of
/// expressions. The script refers to `file`.
[[nodiscard]] Script parse(const SourceFile& file, const Limits& limits);

}  // namespace noisec::syntax
