#include <charconv>
#include <iostream>

#include "noisec/jit.hpp"
#include "tests/random/runner/processes.hpp"
#include "tests/random/runner/run.hpp"

namespace noisec::test {
namespace {

constexpr std::string_view usage = R"(Usage: random_scripts COUNT [FIRST]
       random_scripts show SEED

Checks the random scripts of COUNT seeds, from FIRST or 0 on, or prints the case of one seed.
)";

std::uint64_t whole_number(std::string_view text) {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) {
        throw Error(std::string("'").append(text).append("' is not a whole number of 64 bits"));
    }
    return value;
}

std::vector<Way::Kind> missing_here() {
    const auto is_installed = [](Way::Kind compiler) {
        return run_command({std::string(to_string(compiler)), "-v"}, "/dev/null");
    };
    if (!is_installed(Way::Kind::tcc)) {
        throw Error("tcc is not installed, and most exported C is compiled with it");
    }
    std::vector<Way::Kind> missing;
    for (const Way::Kind kind : {Way::Kind::jit, Way::Kind::gcc, Way::Kind::clang}) {
        if (kind == Way::Kind::jit ? !jit() : !is_installed(kind)) {
            std::cout << "there is no " << to_string(kind) << " here, so it is left out\n";
            missing.push_back(kind);
        }
    }
    return missing;
}

int run(const std::vector<std::string_view>& words) {
    if (words.empty() || words.size() > 2 || words[0].starts_with('-')) {
        std::cerr << usage;
        return 2;
    }
    if (words[0] == "show" && words.size() == 2) {
        std::cout << random_case(whole_number(words[1])).text();
        return 0;
    }
    const Tally tally = run_seeds({.first = words.size() == 2 ? whole_number(words[1]) : 0,
                                   .count = whole_number(words[0]),
                                   .left_out = missing_here()},
                                  std::cout);
    // A compiler that refused everything would otherwise pass.
    if (tally.refused > 5 + tally.seeds() / 50) {
        std::cout << "too many scripts are refused\n";
        return 1;
    }
    return tally.faults == 0 ? 0 : 1;
}

}  // namespace
}  // namespace noisec::test

int main(int argc, char** argv) {
    try {
        return noisec::test::run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::cerr << "random_scripts: " << error.what() << '\n';
        return 2;
    }
}
