#include "noisec/format.hpp"

#include <fmt/format.h>

#include "runtime/platform/paths.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/script.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/common/input_file.hpp"
#include "tools/common/output_file.hpp"
#include "tools/common/text_encoding.hpp"

namespace noisec::cli {
namespace {

struct FormatCall {
    std::vector<std::string> paths;
    CompileOptions options;
    bool only_checks = false;
};

/// In the same encoding, and with the same line ends.
std::string formatted(const std::string& bytes, const CompileOptions& options) {
    if (Program::is_program_file(std::as_bytes(std::span(bytes)))) {
        throw Error(fmt::format("'{}' is a program file, and not a script", options.name));
    }
    if (std::cmp_greater(bytes.size(), options.limits.source_bytes)) {
        throw Error(fmt::format("cannot read '{}': it is past the limit source_bytes = {}",
                                options.name, options.limits.source_bytes));
    }
    const std::optional<std::string> result =
        survives_editing(bytes) ? encode_like(bytes, format_script(to_edited_text(bytes), options))
                                : std::nullopt;
    if (!result) {
        throw Error(
            fmt::format("cannot format '{}': its UTF-16 is damaged; save it anew", options.name));
    }
    return *result;
}

/// Names the options after the file, and closes it, since Windows replaces no open file.
std::string read_script(const std::string& path, CompileOptions& options) {
    InputFile file(path);
    options.name = file.name();
    return file.read(static_cast<std::size_t>(options.limits.source_bytes) + 1);
}

/// Returns whether the file is in the layout now.
bool format_file(const std::string& path, FormatCall& call) {
    const std::string before = read_script(path, call.options);
    const std::string after = formatted(before, call.options);
    if (call.only_checks) {
        if (after != before) {
            const std::string text = to_edited_text(before);
            const std::string wanted = to_edited_text(after);
            const auto differs = std::ranges::mismatch(text, wanted).in1;
            fmt::print(stderr, "{}:{}: error: this is not formatted\n", call.options.name,
                       1 + std::count(text.begin(), differs, '\n'));
        }
        return after == before;
    }
    if (path == "-") {
        fmt::print("{}", after);
    } else if (after != before) {
        OutputFile replacement(path);
        replacement.write(std::as_bytes(std::span(after)));
        replacement.commit();
    }
    return true;
}

void run_format(FormatCall& call) {
    if (call.paths.empty()) {
        throw UsageError("a script is needed: some files, or - for standard input");
    }
    std::size_t left = 0;
    for (const std::string& path : call.paths) {
        try {
            left += format_file(path, call) ? 0U : 1U;
        } catch (const ScriptError& error) {
            report(error.diagnostics());
            ++left;
        } catch (const Error& error) {
            fmt::print(stderr, "noisec: error: {}\n", error.what());
            ++left;
        }
    }
    if (left > 0) {
        throw Error(fmt::format("{} {} not formatted", left, left == 1 ? "file is" : "files are"));
    }
}

}  // namespace

void add_format(CommandLine& line) {
    Command command = line.add("format", "Lay scripts out in noisec's one way",
                               "  noisec format terrain.noise biomes.noise\n"
                               "  noisec format --check *.noise");
    FormatCall& call = command.runs(run_format);
    command
        .value("FILE", "", "The scripts to rewrite, or - for standard input and output",
               [&](Text text) {
                   std::ranges::copy(files_matching(text), std::back_inserter(call.paths));
               })
        .takes_many();
    command.flag("--check", "Change nothing, but fail if a file is not formatted",
                 [&] { call.only_checks = true; });
    add_limit_option(command, call.options.limits);
}

}  // namespace noisec::cli
