#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "noisec/builtins.hpp"
#include "noisec/limits.hpp"
#include "noisec/visibility.h"

namespace noisec {

/// Where everything in a script's text is, so that an editor needs no parser of its own.
struct Outline {
    /// The bytes from `begin` up to `end`.
    struct Span {
        std::size_t begin = 0;
        std::size_t end = 0;

        friend bool operator==(const Span&, const Span&) = default;
    };

    struct Token {
        enum class Kind {
            comment,
            keyword,
            number,
            string,
            symbol,
            invalid,    ///< No script may hold it.
            name,       ///< A name that is none of those below: unknown, or from a module.
            field,      ///< The name of a `let`, `output`, `var`, loop or formal.
            parameter,  ///< The name of a `param`.
            function,   ///< The name of a `fn`.
            module,
            builtin,   ///< The name of a built-in function.
            constant,  ///< A built-in name such as `x` or `pi`.
            option,    ///< A word such as `edge` in `returns: edge`.
            type,      ///< The type of a `param`.
            label,     ///< The name of an argument or a layer.
        };

        Kind kind = Kind::symbol;
        Span span;
    };

    struct Node {
        /// The comments give each kind's children. A *value* is a node from `call` on.
        enum class Kind {
            edition,
            import,      ///< Named as the script knows the module.
            parameter,   ///< The default, then the two limits if it has them.
            let,         ///< A value.
            output,      ///< A value. A closing expression is the output "result".
            function,    ///< Formals, statements, then the value that it returns.
            broken,      ///< Text with a syntax error: the calls, layers and names in it.
            formal,      ///< Its default, if it has one.
            var,         ///< A value.
            assignment,  ///< The value after the operator.
            loop,        ///< What follows `in`, then statements.
            layer,       ///< A value, then an argument for each setting.
            argument,    ///< A value. Its span starts at its label, if it has one.
            call,        ///< Arguments.
            stack,       ///< Layers.
            number,      ///< A number, with its sign.
            reference,   ///< A name, or a module's member such as "rift.noise2".
            array,       ///< Values.
            operation,   ///< Any other expression: its operands.
        };

        Kind kind = Kind::operation;
        /// All of it. A value's span takes in the parentheses around it.
        Span span;
        /// What it declares, calls or refers to. An argument has its name even without a label, if
        /// it is passed to a built-in or to a function of this script.
        std::string name{};
        /// Where the name is written; empty if it is not.
        Span name_span{};
        /// Indices in `nodes`.
        std::optional<std::size_t> parent{};
        /// For a call, a reference or an assignment: what declares the name, or its module.
        std::optional<std::size_t> declaration{};
        /// For a call of a built-in, its row of builtins().
        const Builtin* builtin = nullptr;
        /// The value of a number.
        double number = 0;
    };

    /// In the order of the text. Only white space lies between them.
    std::vector<Token> tokens;
    /// In the order of the text, each before its children.
    std::vector<Node> nodes;
};

/// Outlines any text, however broken; check() says what is wrong with it. It opens no imports. Any
/// number of threads may call it at once. Throws Error for a text that is longer than the limit.
///
///     for (const noisec::Outline::Node& node : noisec::outline(text).nodes) {
///         if (node.builtin != nullptr && node.builtin->group == "Sources") { /* show a panel */ }
///     }
[[nodiscard]] NOISEC_API Outline outline(std::string_view source, const Limits& limits = {});

/// A name that the language knows, other than those of builtins() and their arguments.
struct Word {
    /// A `keyword`, `constant`, `type` or `module`.
    Outline::Token::Kind kind = Outline::Token::Kind::keyword;
    std::string_view name;
    std::string_view summary;
    /// The text of a module, to outline in its turn.
    std::string_view source{};
};

[[nodiscard]] NOISEC_API std::span<const Word> words();

}  // namespace noisec
