// Runs the scripts of this folder, the examples and the docs. README.md describes their comments.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <optional>

#include <gmock/gmock.h>

#include "tests/language/files.hpp"
#include "tests/support/backends.hpp"

namespace noisec::test {
namespace {

namespace fs = std::filesystem;

struct Script {
    std::string label;
    std::string text;
    fs::path folder;
    /// Earlier blocks of the same page, by the names that they give themselves.
    std::map<std::string, std::string, std::less<>> siblings{};
    bool is_for_readers = true;
};

void PrintTo(const Script& script, std::ostream* out) {  // NOLINT(*-identifier-naming)
    *out << script.label;
}

struct Expectation {
    int line = 0;
    std::string output{};
    std::string verb{};  ///< "same", "unlike", "refused" or a number.
    std::string other{};
    std::optional<double> tolerance{};
    std::vector<double> point{0, 0};
    FillOptions options{};
};

struct Expectations {
    std::vector<Expectation> values;
    std::vector<std::string> diagnostics;
};

void read_option(const std::string& word, std::istream& words, Expectation& expected) {
    const auto next = [&] {
        std::string value;
        words >> value;
        return value;
    };
    FillOptions& options = expected.options;
    if (word == "within") {
        expected.tolerance = std::stod(next());
    } else if (word == "at") {
        expected.point.clear();
        for (const std::string& coordinate : split(next(), ',')) {
            expected.point.push_back(std::stod(coordinate));
        }
    } else if (word == "seed") {
        options.seed = std::stoull(next(), nullptr, 0);
    } else if (word == "set") {
        const std::vector<std::string> sides = split(next(), '=');
        options.parameters[sides.at(0)] = std::stod(sides.at(1));
    } else if (word == "lod") {
        options.lod = Lod{.spacing = std::stod(next())};
    } else if (word == "nyquist" && options.lod) {
        options.lod->nyquist = std::stod(next());
    } else if (word == "sharp" && options.lod) {
        options.lod->fade = false;
    } else if (word == "cull" && options.lod) {
        options.lod->cull_layers = true;
    } else {
        throw Error("an expectation cannot say '" + word + "' there");
    }
}

Expectation read_expectation(const std::string& text, Expectation expected) {
    const std::size_t colon = text.find(": ");
    std::istringstream words(text.substr(0, colon));
    words >> expected.verb;
    if (expected.verb == "same" || expected.verb == "unlike") {
        words >> expected.other;
    } else if (expected.verb == "refused") {
        expected.other = text.substr(colon + 2);
    }
    for (std::string word; words >> word;) {
        read_option(word, words, expected);
    }
    return expected;
}

Expectations read_expectations(const std::string& script) {
    constexpr std::string_view marker = "# expect ";
    Expectations all;
    std::string output = "result";
    int number = 0;
    int code_line = 0;
    for (const std::string& line : split(script, '\n')) {
        ++number;
        const std::size_t first = line.find_first_not_of(' ');
        code_line = first != std::string::npos && line[first] != '#' ? number : code_line;
        output = line.starts_with("output ") ? split(split(line, ' ').at(1), ':').at(0) : output;
        if (const std::size_t at = line.find(marker); at != std::string::npos) {
            const std::string text = line.substr(at + marker.size());
            if (text.starts_with("error ") || text.starts_with("warning ")) {
                all.diagnostics.push_back("line " + std::to_string(code_line) + ", " + text);
            } else {
                all.values.push_back(read_expectation(text, {number, output}));
            }
        }
    }
    return all;
}

std::string as_comment(const Diagnostic& found) {
    return "line " + std::to_string(found.line) +
           (found.severity == Diagnostic::Severity::error ? ", error " : ", warning ") +
           std::to_string(found.column) + ": " + found.message +
           (found.hint.empty() ? "" : "; " + found.hint);
}

/// A small grid, whose first sample is at `origin`.
void fill(const Generator& generator, const std::vector<double>& origin, const Buffers& out,
          const FillOptions& options) {
    if (origin.size() == 2) {
        generator.fill(Grid2{{19, 6}, {origin[0], origin[1]}, {7.25, -23.5}}, out, options);
    } else {
        generator.fill(Grid3{{19, 3, 2}, {origin[0], origin[1], origin[2]}, {7.25, -23.5, 41}}, out,
                       options);
    }
}
constexpr std::size_t grid_samples = 114;

void check_value(const Program& program, const Expectation& expected) {
    SCOPED_TRACE("line " + std::to_string(expected.line) + ", output " + expected.output);
    const auto values_of = [&](const std::string& output) {
        std::vector<float> values(grid_samples);
        fill(engine().load(program, {{output}, BackendKind::scalar}), expected.point, values,
             expected.options);
        return values;
    };
    if (expected.verb == "refused") {
        EXPECT_THAT([&] { values_of(expected.output); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr(expected.other)));
        return;
    }
    const std::vector<float> values = values_of(expected.output);
    if (expected.verb == "unlike") {
        const std::vector<float> other = values_of(expected.other);
        std::size_t alike = 0;
        for (std::size_t i = 0; i < grid_samples; ++i) {
            alike += values[i] == other[i] ? 1U : 0U;
        }
        EXPECT_LT(alike, grid_samples / 2);
    } else if (expected.verb == "same" && expected.tolerance) {
        EXPECT_THAT(values, testing::Pointwise(testing::FloatNear(float(*expected.tolerance)),
                                               values_of(expected.other)));
    } else if (expected.verb == "same") {
        EXPECT_TRUE(same_bits(values_of(expected.other), values));
    } else if (expected.tolerance) {
        EXPECT_NEAR(values[0], std::stod(expected.verb), *expected.tolerance);
    } else {
        EXPECT_TRUE(same_bits(std::array{std::stof(expected.verb)}, std::span(values).first(1)));
    }
}

void compare_backends(const Program& program, std::size_t dims,
                      const std::vector<FillOptions>& option_sets, bool must_be_finite) {
    std::vector<std::string> names;
    std::vector<std::vector<float>> blank;
    for (const Output& output : program.outputs()) {
        if (!output.is_scatter && (dims == 2 ? output.has_2d : output.has_3d)) {
            names.push_back(output.name);
            blank.emplace_back(grid_samples *
                               static_cast<std::size_t>(output.components(static_cast<int>(dims))));
        }
    }
    if (names.empty()) {
        return;
    }
    const std::vector<NamedGenerator> backends = on_every_backend(program, names);
    const auto fill_all = [&](const Generator& generator, const FillOptions& options) {
        std::vector<std::vector<float>> values = blank;
        fill(generator, std::vector<double>(dims, -29),
             std::vector<std::span<float>>(values.begin(), values.end()), options);
        return values;
    };
    for (const FillOptions& options : option_sets) {
        const auto reference = fill_all(backends[0].generator, options);
        for (const auto& [backend, generator] : std::span(backends).subspan(1)) {
            const auto values = fill_all(generator, options);
            for (std::size_t i = 0; i < names.size(); ++i) {
                EXPECT_TRUE(same_bits(reference[i], values[i]))
                    << names[i] << " in " << dims << "D on " << backend;
                EXPECT_TRUE(
                    !must_be_finite ||
                    std::ranges::all_of(values[i], [](float v) { return std::isfinite(v); }))
                    << names[i] << " is not finite in " << dims << "D";
            }
        }
    }
}

std::vector<FillOptions> distinct_options(const std::vector<Expectation>& expectations) {
    std::vector<FillOptions> sets{{.seed = 0x123456789}};
    for (const Expectation& expected : expectations) {
        const auto is_same = [&](const FillOptions& known) {
            return known.parameters == expected.options.parameters &&
                   known.lod == expected.options.lod;
        };
        if (expected.verb != "refused" && std::ranges::none_of(sets, is_same)) {
            sets.push_back(expected.options);
        }
    }
    return sets;
}

class Scripts : public testing::TestWithParam<Script> {};

TEST_P(Scripts, Run) {
    const Script& script = GetParam();
    const Expectations expected = read_expectations(script.text);
    ASSERT_TRUE(script.is_for_readers || !expected.values.empty() || !expected.diagnostics.empty());
    const CompileOptions options{
        .resolver = [&](std::string_view path, std::string_view /*importer*/) {
            const auto sibling = script.siblings.find(path);
            return ImportedScript{std::string(path), sibling != script.siblings.end()
                                                         ? sibling->second
                                                         : read_text(script.folder / path)};
        }};

    std::vector<std::string> missing = expected.diagnostics;
    bool has_errors = false;
    for (const Diagnostic& found : check(script.text, options)) {
        has_errors = has_errors || found.severity == Diagnostic::Severity::error;
        if (std::erase(missing, as_comment(found)) == 0) {
            ADD_FAILURE() << "unexpected: " << found.to_string();
        }
    }
    EXPECT_EQ(missing, std::vector<std::string>());
    const bool is_module = script.siblings.contains(split(script.text, '\n').at(0).erase(0, 2));
    if (has_errors || is_module) {
        EXPECT_TRUE(expected.values.empty()) << "a script that cannot run has no values";
        return;
    }

    const Program program = compile(script.text, options);
    for (const Expectation& value : expected.values) {
        check_value(program, value);
    }
    for (const std::size_t dims : {2U, 3U}) {
        compare_backends(program, dims, distinct_options(expected.values), script.is_for_readers);
    }
}

std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(source_path(folder))) {
        if (entry.path().extension() == extension) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

void add_blocks(const fs::path& page, std::vector<Script>& scripts) {
    const std::string text = read_text(page);
    constexpr std::string_view opening = "```noise\n";
    Script block{"", "", source_path("examples")};
    int count = 0;
    for (std::size_t at = text.find(opening); at != std::string::npos;
         at = text.find(opening, at)) {
        at += opening.size();
        block.label = "docs_" + page.stem().string() + "_" + std::to_string(++count);
        block.text = text.substr(at, text.find("```", at) - at);
        const std::string title = block.text.substr(0, block.text.find('\n'));
        if (title.starts_with("# ") && title.ends_with(".noise")) {
            block.siblings[title.substr(2)] = block.text;
        }
        scripts.push_back(block);
    }
}

std::vector<Script> all_scripts() {
    std::vector<Script> scripts;
    for (const fs::path folder : {"tests/language/scripts", "examples"}) {
        for (const fs::path& file : files_in(folder, ".noise")) {
            scripts.push_back({folder.filename().string() + "_" + file.stem().string(),
                               read_text(file),
                               file.parent_path(),
                               {},
                               folder == "examples"});
        }
    }
    for (const char* const folder : {".", "docs"}) {
        for (const fs::path& page : files_in(folder, ".md")) {
            add_blocks(page, scripts);
        }
    }
    return scripts;
}

INSTANTIATE_TEST_SUITE_P(All, Scripts, testing::ValuesIn(all_scripts()), [](const auto& test) {
    std::string name = test.param.label;
    std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    return name;
});

}  // namespace
}  // namespace noisec::test
