#pragma once

#include <array>
#include <functional>
#include <limits>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "compiler/frontend/builtins/call.hpp"

/// The table of built-ins. Each group's rows stand in one file with the code that lowers them.
namespace noisec::sema {

/// Computes a built-in from the values of its arguments.
using LowerValue = std::function<Value(Call&)>;
/// Computes one that lowers its field argument, which may recurse to any depth.
using LowerField = std::function<Task<Value>(Call&)>;

struct BuiltinEntry {
    Builtin description;
    std::variant<LowerValue, LowerField> lower;
    /// Whether any number of further values may follow its arguments, if none has a name.
    bool takes_more = false;
    /// How many of its arguments came after its release. They cost a script nothing unless it gives
    /// them.
    std::size_t later_arguments = 0;
};
using BuiltinGroup = std::vector<BuiltinEntry>;

BuiltinGroup source_builtins();
BuiltinGroup fractal_builtins();
BuiltinGroup detail_builtins();
BuiltinGroup warp_builtins();
BuiltinGroup domain_builtins();
BuiltinGroup lattice_builtins();
BuiltinGroup cell_builtins();
BuiltinGroup surface_builtins();
BuiltinGroup gradient_builtins();
BuiltinGroup shaping_builtins();
BuiltinGroup math_builtins();
BuiltinGroup type_builtins();

/// All the groups together.
[[nodiscard]] const Library& builtin_library();

/// A built-in that gives its field as it is at another place.
[[nodiscard]] LowerField read_at(Place (*where)(const Call&));

Task<Value> lower_stack(Lowering& lowering, const syntax::Stack& stack, Span span,
                        const Scope& scope, const Place& place);

/// Short ways to write the arguments of a row.
namespace argument {

using Kind = BuiltinArgument::Kind;
using Range = BuiltinArgument::Range;

inline constexpr f64 largest = std::numeric_limits<f64>::max();
inline constexpr Range finite{-largest, largest};
inline constexpr Range not_negative{0, largest};
inline constexpr Range positive{std::numeric_limits<f64>::min(), largest};
inline constexpr Range any_32_bits{-0x1p31, 0x1p32 - 1};

inline BuiltinArgument field(std::string_view summary = "The field.") {
    return {"f", Kind::field, summary, true};
}

inline BuiltinArgument required(std::string_view name, std::string_view summary = "") {
    return {name, Kind::value, summary, true};
}

inline BuiltinArgument optional(std::string_view name, Kind kind, std::optional<f64> fallback,
                                std::optional<Range> range, std::string_view summary) {
    return {name, kind, summary, false, false, fallback, range};
}

inline BuiltinArgument option(std::string_view name, std::span<const std::string_view> words,
                              std::string_view summary) {
    return {name,  Kind::option, summary,      false,
            false, std::nullopt, std::nullopt, {words.begin(), words.end()}};
}

inline BuiltinArgument named(BuiltinArgument argument) {
    argument.named_only = true;
    return argument;
}

inline BuiltinArgument frequency() {
    return optional(
        "frequency", Kind::number, 0.01, not_negative,
        "The number of lattice cells per unit of length. Features are about `1 / frequency` wide.");
}

inline BuiltinArgument seed() {
    return optional(
        "seed", Kind::integer, 0, any_32_bits,
        "A salt that is mixed with the world seed. Each value gives an unrelated pattern.");
}

inline BuiltinArgument jitter() {
    return optional(
        "jitter", Kind::number, 1, Range{0, 1},
        "How far points stray from the centres of their cells; 1 is anywhere in the cell.");
}

inline BuiltinArgument octaves(f64 fallback) {
    return optional("octaves", Kind::integer, fallback, Range{1, max_octaves},
                    "How many copies are summed, each finer than the one before.");
}

inline BuiltinArgument lacunarity() {
    return optional("lacunarity", Kind::number, 2, Range{1, 64},
                    "The factor by which the frequency grows from one octave to the next.");
}

inline BuiltinArgument gain() {
    return optional("gain", Kind::value, 0.5, Range{-8, 8},
                    "The factor by which the amplitude changes from one octave to the next.");
}

}  // namespace argument

}  // namespace noisec::sema
