#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "noisec/visibility.h"

namespace noisec {

/// One argument of a built-in function.
struct BuiltinArgument {
    enum class Kind {
        field,    ///< Any expression, which the function evaluates somewhere else.
        value,    ///< A value that may vary with position.
        number,   ///< A number that may not vary with position.
        integer,  ///< A whole number that may not vary with position.
        option,   ///< One of the words in `options`.
    };
    /// The values allowed, ends included.
    struct Range {
        double min = 0;
        double max = 0;
    };

    std::string_view name;
    Kind kind = Kind::value;
    std::string_view summary{};
    bool required = false;
    bool named_only = false;
    std::optional<double> default_value{};
    std::optional<Range> range{};
    std::vector<std::string_view> options{};  ///< The first is the default.
};

/// One built-in function of the language.
struct Builtin {
    std::string_view name;
    std::string_view group;
    std::string_view summary;
    std::vector<BuiltinArgument> arguments;
};

/// Every built-in function. The checker, its hints and the reference page all read this table.
[[nodiscard]] NOISEC_API std::span<const Builtin> builtins();

/// The settings that may follow `with` in a layer of a `stack`.
[[nodiscard]] NOISEC_API const Builtin& layer_settings();

}  // namespace noisec
