// Writes the language's TextMate grammar, from the compiler's tables, to the file that it is given.

#include <fstream>
#include <iostream>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "noisec/builtins.hpp"
#include "noisec/outline.hpp"

namespace {

using Json = nlohmann::json;
using Kind = noisec::Outline::Token::Kind;
using Names = std::set<std::string_view>;

constexpr std::string_view any_name = "([A-Za-z_][A-Za-z_0-9]*)";

std::string one_of(const Names& names) {
    return fmt::format(R"(\b({})\b)", fmt::join(names, "|"));
}

std::string words_of(Kind kind) {
    Names names;
    for (const noisec::Word& word : noisec::words()) {
        if (word.kind == kind) {
            names.insert(word.name);
        }
    }
    return one_of(names);
}

/// There is a scope for each group of the pattern.
Json rule(const std::string& pattern, std::initializer_list<std::string_view> scopes) {
    Json captures;
    for (const std::string_view scope : scopes) {
        const std::string group = std::to_string(captures.size() + 1);
        captures[group] = {{"name", fmt::format("{}.noise", scope)}};
    }
    return {{"match", pattern}, {"captures", captures}};
}

/// Of the rules that match at one place, the first counts.
Json rules() {
    Names functions;
    Names options;
    const auto add_options = [&](const noisec::Builtin& builtin) {
        for (const noisec::BuiltinArgument& argument : builtin.arguments) {
            options.insert(argument.options.begin(), argument.options.end());
        }
    };
    add_options(noisec::layer_settings());
    for (const noisec::Builtin& builtin : noisec::builtins()) {
        functions.insert(builtin.name);
        add_options(builtin);
    }
    constexpr std::string_view keyword = "keyword.control";
    return Json::array({
        rule("(#.*)", {"comment.line.number-sign"}),
        rule(R"(("[^"]*"?))", {"string.quoted.double"}),
        rule(R"((\b0[xX][0-9a-fA-F]+|(?:\b[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?[fF]?))",
             {"constant.numeric"}),
        rule(fmt::format(R"(\b(fn)\s+{})", any_name), {keyword, "entity.name.function"}),
        rule(fmt::format(R"(\b(import|as)\s+{})", any_name), {keyword, "entity.name.namespace"}),
        rule(fmt::format(R"(\b(param|output|let|var|layer)\s+{}(?:\s*:\s*{})?)", any_name,
                         words_of(Kind::type)),
             {keyword, "variable.other", "storage.type"}),
        rule(words_of(Kind::keyword), {keyword}),
        rule(fmt::format(R"({}\s*:(?:\s*{}(?!\s*[(.\[]))?)", any_name, one_of(options)),
             {"variable.parameter", "support.constant"}),
        rule(fmt::format(R"((?<!\.){}(?=\s*\())", one_of(functions)), {"support.function"}),
        rule(fmt::format(R"({}(?=\s*\())", any_name), {"entity.name.function"}),
        rule(fmt::format(R"((?<!\.){})", words_of(Kind::constant)), {"variable.language"}),
        rule(std::string(any_name), {"variable.other"}),
        rule("([-+*/%&|~<>=!]+)", {"keyword.operator"}),
    });
}

}  // namespace

int main(int argc, char** argv) try {
    std::ofstream file(argc == 2 ? argv[1] : "");
    file << Json{{"name", "Noise"}, {"scopeName", "source.noise"}, {"patterns", rules()}}.dump(2)
         << '\n'
         << std::flush;
    if (!file) {
        throw std::runtime_error("usage: noisec_grammar FILE, which must be writable");
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
