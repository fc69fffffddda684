#include "tests/random/cases/script.hpp"

#include "noisec/compile.hpp"
#include "tests/random/cases/writer.hpp"

namespace noisec::test {

Program Script::compile(const Limits& limits) const {
    const auto resolve = [&](std::string_view path, std::string_view /*importer*/) {
        return ImportedScript{std::string(path), module.text()};
    };
    return noisec::compile(main.text(), {.resolver = resolve, .limits = limits});
}

std::string Script::text() const {
    return module.parts.empty() ? main.text() : main.text() + "\n# part.noise\n" + module.text();
}

Script random_script(Dice& dice, const Recipe& recipe) {
    return Writer(dice, recipe).script();
}

}  // namespace noisec::test
