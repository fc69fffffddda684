#include <set>

#include <gtest/gtest.h>

#include "noisec/builtins.hpp"
#include "noisec/outline.hpp"
#include "tests/random/runner/case.hpp"
#include "tests/random/runner/columns.hpp"

namespace noisec::test {
namespace {

using Uses = std::set<std::string, std::less<>>;

std::string path(std::string_view outer, std::string_view inner) {
    return std::string(outer).append(" ").append(inner);
}

/// Each token, each argument of a built-in as "cellular returns", and each option after that.
void add_uses(const std::string& script, Uses& uses) {
    using Kind = Outline::Node::Kind;
    const Outline tree = outline(script);
    const auto text = [&](Outline::Span span) {
        return script.substr(span.begin, span.end - span.begin);
    };
    for (const Outline::Token& token : tree.tokens) {
        uses.insert(text(token.span));
    }
    for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
        if (const Outline::Node& node = tree.nodes[i]; node.kind == Kind::argument) {
            const Outline::Node& call = tree.nodes[*node.parent];
            const std::string argument =
                path(call.kind == Kind::layer ? layer_settings().name : call.name, node.name);
            uses.insert({argument, path(argument, text(tree.nodes[i + 1].span))});
        }
    }
}

Uses whole_language() {
    Uses all{"+",  "-",  "*",  "/",  "%",  "~",  "<<", ">>", "&",  "|",  "<",   "<=", ">",
             ">=", "==", "!=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "<<=", ">>="};
    for (const Word& word : words()) {
        all.emplace(word.name);
    }
    all.insert({"slope", "normal", "billow", "damped_fbm", "terraces", "rivers", "gullies",
                "latitude", "longitude", "on_sphere", "equirectangular", "cube_face", "looped"});
    std::vector<Builtin> rows(builtins().begin(), builtins().end());
    rows.push_back(layer_settings());
    for (const Builtin& row : rows) {
        for (const BuiltinArgument& formal : row.arguments) {
            const std::string argument = path(row.name, formal.name);
            all.insert(argument);
            for (const std::string_view option : formal.options) {
                all.insert(path(argument, option));
            }
        }
    }
    return all;
}

TEST(RandomScripts, NearlyAllCompileAndThoseReachEveryWordArgumentAndOption) {
    constexpr std::uint64_t seeds = 1500;
    Uses uses;
    std::uint64_t refused = 0;
    std::string reasons;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        const Case test = random_case(seed);
        try {
            const Program program = test.script.compile(case_limits);
            for (const Output& output : fields_of(program)) {
                (void)program.range(output.name, test.dims, {});
            }
            add_uses(test.script.main.text(), uses);
        } catch (const Error& error) {
            ++refused;
            reasons.append(error.what()).append("\n");
        }
    }
    EXPECT_LE(refused, seeds / 100) << reasons;
    for (const std::string& part : whole_language()) {
        EXPECT_TRUE(uses.contains(part)) << part;
    }
}

// A change to the generator, or to the table of built-ins, gives each seed a new case and this test
// a new hash.
TEST(RandomScripts, AreTheSameOnEveryMachine) {
    std::uint64_t hash = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        for (const char letter : random_case(seed).text()) {
            hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
        }
    }
    EXPECT_EQ(hash, 6977081032830590714U);
}

}  // namespace
}  // namespace noisec::test
