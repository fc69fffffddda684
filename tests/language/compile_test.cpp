// What no single script file can show: imports, text, and the page of built-ins.
#include <cstdlib>
#include <limits>
#include <map>

#include <gmock/gmock.h>

#include "runtime/support/text.hpp"
#include "tests/language/files.hpp"
#include "tests/support/backends.hpp"

namespace noisec::test {
namespace {

/// The first line of each diagnostic.
std::string problems(const std::string& script, const CompileOptions& options = {}) {
    std::string text;
    for (const Diagnostic& found : check(script, options)) {
        text.append(text.empty() ? "" : "\n").append(split(found.to_string(), '\n').at(0));
    }
    return text;
}

CompileOptions with_files(std::map<std::string, std::string> files) {
    return {.resolver = [texts = std::move(files)](std::string_view path, std::string_view) {
        return ImportedScript{std::string(path), texts.at(std::string(path))};
    }};
}

TEST(Imports, TellTheResolverWhoAsks) {
    std::vector<std::string> requests;
    const auto resolver = [&](std::string_view path, std::string_view importer) {
        requests.push_back(std::string(importer).append(" wants ").append(path));
        return ImportedScript{std::string("mods/").append(path),
                              path == "a" ? R"(import "b" let v = b.v + 1)" : "let v = x"};
    };
    const Program program = compile("import \"a\"\n2 * a.v", {.name = "top", .resolver = resolver});
    EXPECT_EQ(interpreted(program).sample(4, 0), 10);
    EXPECT_EQ(requests, (std::vector<std::string>{"top wants a", "mods/a wants b"}));
}

TEST(Imports, ADiamondSharesOneModuleAndItsParameters) {
    const Program program = compile("import \"left\" import \"right\"\nleft.v + right.v",
                                    with_files({{"left", R"(import "base" let v = base.k)"},
                                                {"right", R"(import "base" let v = 10 * base.k)"},
                                                {"base", "param k = 2"}}));
    ASSERT_EQ(program.parameters().size(), 1U);
    EXPECT_EQ(program.parameters()[0].name, "left.base.k");
    EXPECT_EQ(interpreted(program).sample(0, 0, {.parameters = {{"left.base.k", 3}}}), 33);
}

TEST(Imports, MayNotGoInACircle) {
    EXPECT_EQ(
        problems(R"(import "a")", with_files({{"a", R"(import "b")"}, {"b", R"(import "a")"}})),
        "b:1:8: error: these imports go in a circle: a imports b imports a; move what they "
        "share into a file of its own");
}

TEST(Imports, KeepPrivateNamesAndOutputsToThemselves) {
    const CompileOptions options = with_files({{"m", "let _k = 3 output v = _k"}});
    const Program program = compile(R"(import "m" output own = m.v)", options);
    EXPECT_EQ(program.outputs().size(), 1U);
    EXPECT_EQ(interpreted(program).sample(0, 0), 3);
    EXPECT_EQ(problems("import \"m\"\nm._k", options),
              "script:2:3: error: '_k' is private to the module 'm'; names that start with '_' are "
              "not exported");
}

TEST(Imports, ReportErrorsInTheFileAtFault) {
    EXPECT_EQ(problems("import \"m\"\nm.f(true)", with_files({{"m", "fn f(v) = v.x"}})),
              "m:1:13: error: only a vector has components, but this is a bool (in the call of "
              "'m.f' at script:2:1)");
    EXPECT_EQ(problems(R"(import "m")", with_files({{"m", "x + 1"}})),
              "m:1:1: error: a module cannot end in a bare expression; name it with 'let'");
}

TEST(Imports, OfFilesNeedAResolver) {
    EXPECT_EQ(problems(R"(import "m")"),
              "script:1:8: error: cannot import 'm': this host does not allow imports of files");
}

TEST(Imports, NestOnlySoDeep) {
    const auto endless = [](std::string_view, std::string_view importer) {
        return ImportedScript{std::string(importer) + "+", R"(import "next")"};
    };
    EXPECT_THAT(problems(R"(import "next")", {.resolver = endless}),
                testing::EndsWith("error: imports are nested more than 64 deep"));
}

TEST(Text, MayHaveAnyLineEndsButMustBeText) {
    EXPECT_EQ(problems("\xef\xbb\xbflet a = 1\r\nlet b = 2\rlet c = qq"),
              "script:3:9: error: unknown name 'qq'");
    EXPECT_EQ(problems("x \xff"),
              "script:1:3: error: the byte 255 is not text; save the script as UTF-8");
    EXPECT_EQ(problems("x\u00a0+ 1"),
              "script:1:2: error: this is a no-break space; write a plain space");
}

TEST(Outputs, AreChosenAmongLetsAndOutputs) {
    const std::string script = "let inner = x + 1 output outer = 2 * inner";
    const auto refusal = [](const std::string& text) {
        return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
    };
    EXPECT_EQ(interpreted(compile(script, {.outputs = {"inner"}})).sample(4, 0), 5);
    EXPECT_THAT([&] { return compile(script, {.outputs = {"iner"}}); },
                refusal("the script has no output or 'let' named 'iner'; did you mean 'inner'?"));
    EXPECT_THAT([] { return compile("let a = 1"); },
                refusal("the script has no output; add one, as in 'output height = simplex()'"));
    EXPECT_THAT([&] { return compile(script, {.fixed_lod = Lod{}}); },
                refusal("a level of detail that is fixed at compile time needs its spacing"));
}

std::string default_of(const BuiltinArgument& argument) {
    if (!argument.options.empty()) {
        return std::string(argument.options[0]);
    }
    return argument.default_value ? number_text(*argument.default_value) : "";
}

std::string allowed_for(const BuiltinArgument& argument) {
    constexpr std::array kinds{"field", "value", "number", "whole number", ""};
    std::string text = kinds.at(static_cast<std::size_t>(argument.kind));
    for (const std::string_view word : argument.options) {
        text.append(text.empty() ? "`" : ", `").append(word).append("`");
    }
    if (argument.range) {
        text.append(", ").append(range_text(argument.range->min, argument.range->max));
    }
    return text;
}

void write_arguments(std::ostream& page, const Builtin& builtin) {
    if (std::ranges::all_of(builtin.arguments, &std::string_view::empty,
                            &BuiltinArgument::summary)) {
        return;
    }
    page << "\n| Argument | Takes | Default | Meaning |\n|---|---|---|---|\n";
    for (const BuiltinArgument& argument : builtin.arguments) {
        page << "| `" << argument.name << "` | " << allowed_for(argument) << " | "
             << (argument.required ? "required" : default_of(argument)) << " | " << argument.summary
             << " |\n";
    }
}

std::string builtins_page() {
    std::ostringstream page;
    page
        << R"(<!-- Made from the compiler's table by tests/language/compile_test.cpp. Do not edit. -->
# Built-ins

[The language](language.md) explains fractals, warps, stacks and tiles, and [Kernels](kernels.md)
defines the sources. Any argument may be given by name, as in `simplex(frequency: 0.02)`. One that is
shown here with a colon, such as `amplitude:`, must be given by name.

The column "Takes" says what kind of expression an argument accepts:

| Kind | Accepts |
|---|---|
| field | Any expression. The function reads it at other positions, or with another seed. |
| value | An expression that may vary with position. It is read at the current position. |
| number | An expression that does not vary with position, made of constants, parameters and `seed`. |

An argument's range is checked at compile time if it is a constant, and by each fill if it depends
only on parameters. The functions under Shaping and Math, and the conversions, work on each component
of a vector, except for `spline` and `within`.
)";
    std::vector<Builtin> by_group(builtins().begin(), builtins().end());
    std::ranges::stable_sort(by_group, {}, [](const Builtin& builtin) {
        return std::ranges::find(builtins(), builtin.group, &Builtin::group);
    });
    std::string_view group;
    for (const Builtin& builtin : by_group) {
        if (std::exchange(group, builtin.group) != builtin.group) {
            page << "\n## " << group << "\n";
        }
        page << "\n### " << builtin.name << "\n\n`" << builtin.name;
        std::string_view separator = "(";
        for (const BuiltinArgument& argument : builtin.arguments) {
            page << std::exchange(separator, ", ") << argument.name
                 << (argument.named_only ? ":" : "");
        }
        page << ")`: " << builtin.summary << "\n";
        write_arguments(page, builtin);
    }
    page << "\n## Layer settings\n\nThese follow `with` in a `stack`. " << layer_settings().summary
         << "\n";
    write_arguments(page, layer_settings());
    return page.str();
}

TEST(BuiltinsPage, IsUpToDate) {
    const std::filesystem::path path = source_path("docs/builtins.md");
    if (std::getenv("NOISEC_UPDATE_DOCS") != nullptr) {  // NOLINT(concurrency-mt-unsafe)
        std::ofstream(path, std::ios::binary) << builtins_page();
    }
    EXPECT_TRUE(read_text(path) == builtins_page())
        << "docs/builtins.md is stale. To make it anew, run\n"
           "    NOISEC_UPDATE_DOCS=1 build/bin/language_tests --gtest_filter='BuiltinsPage.*'";
}

}  // namespace
}  // namespace noisec::test
