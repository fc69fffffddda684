#include <vector>

#include "compiler/std/modules.hpp"
#include "noisec/outline.hpp"
#include "runtime/support/never_destroyed.hpp"

namespace noisec {
namespace {

/// A module's first line is a comment that says what it is for.
std::string_view first_sentence(std::string_view module) {
    module.remove_prefix(module.find_first_not_of("# "));
    return module.substr(0, module.find_first_of(".\n") + 1);
}

std::vector<Word> all_words() {
    using enum Outline::Token::Kind;
    std::vector<Word> all{
        {keyword, "let", "`let name = field` names a field."},
        {keyword, "output", "`output name = field` names a field, and offers it to the host."},
        {keyword, "param", "`param name = 0.5 in [0, 1]` is a value that the host may set."},
        {keyword, "fn", "`fn name(a, b = 1) = field` declares a function."},
        {keyword, "import", "`import rift` or `import \"file.noise\" as name` loads a module."},
        {keyword, "as", "Names an imported module."},
        {keyword, "edition", "`edition 1` fixes a script's bits. It comes first."},
        {keyword, "stack", "`stack { layer name = field … }` blends its layers in order."},
        {keyword, "layer", "`layer name = field with blend: add` is one layer of a `stack`."},
        {keyword, "with", "Starts a layer's settings."},
        {keyword, "if", "`if c then a else b` is `a` where `c` holds, and elsewhere `b`."},
        {keyword, "then", "Starts the value of an `if` where its condition holds."},
        {keyword, "else", "Starts the value of an `if` where its condition fails."},
        {keyword, "and", "True where both sides are."},
        {keyword, "or", "True where either side is."},
        {keyword, "not", "True where what follows is false."},
        {keyword, "var", "`var name = field`, in a function, is a name that may be assigned to."},
        {keyword, "for",
         "`for i in range(n) { … }` or `for v in array { … }`, in a function, repeats statements."},
        {keyword, "in", "Starts the range of a `param`, or what a `for` runs over."},
        {keyword, "return", "Ends a function's body with its value."},
        {constant, "x", "The position along x, as an f64."},
        {constant, "y", "The position along y, as an f64."},
        {constant, "z", "The position along z, as an f64. Only 3D samples have one."},
        {constant, "w", "The fourth coordinate, within an `at` that gives four."},
        {constant, "p", "The position, as a vector."},
        {constant, "seed", "A u32 that follows the world seed."},
        {constant, "spacing",
         "The distance between samples here; 0 if level of detail is off or that is unknown."},
        {constant, "site", "Within `over_cells`, the position of the point, as a vector of f64."},
        {constant, "site_id", "Within `over_cells`, the u32 that identifies the point."},
        {constant, "dims", "2 or 3: the number of the position's coordinates."},
        {constant, "pi", "Half a turn, in radians."},
        {constant, "true", "A condition that holds."},
        {constant, "false", "A condition that fails."},
        {type, "f32", "A 32-bit float, as noise is."},
        {type, "f64", "A 64-bit float, as coordinates are."},
        {type, "i32", "A signed 32-bit integer."},
        {type, "u32", "An unsigned 32-bit integer."},
        {type, "bool", "`true` or `false`."},
        {type, "u8", "For an output, an integer from 0 to 255."},
        {type, "u16", "For an output, an integer from 0 to 65,535."},
        {type, "image", "For a parameter, 2D data from the host, which `pixels` reads."},
        {type, "volume", "For a parameter, 3D data from the host, which `pixels` reads."},
    };
    for (const std::string_view name : standard_module_names()) {
        const std::string_view source = *standard_module(name);
        all.push_back({module, name, first_sentence(source), source});
    }
    return all;
}

}  // namespace

std::span<const Word> words() {
    return never_destroyed([] { return all_words(); });
}

}  // namespace noisec
