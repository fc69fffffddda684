#include "tools/cli/script.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/format.h>

#include "tools/common/input_file.hpp"

namespace noisec::cli {
namespace {

namespace fs = std::filesystem;

bool starts_as_program_file(std::string_view bytes) {
    return Program::is_program_file(std::as_bytes(std::span(bytes)));
}

std::string read_within_limits(InputFile& file, const Limits& limits) {
    constexpr std::size_t telling_bytes = 4;
    // Many times what an operation takes, since a program file also holds arrays and names.
    constexpr std::int64_t bytes_per_operation = 1024;

    std::string bytes = file.read(telling_bytes);
    const bool is_program = starts_as_program_file(bytes);
    const auto most = static_cast<std::size_t>(
        is_program ? bytes_per_operation * std::max(limits.program_size, Limits().program_size)
                   : limits.source_bytes);
    bytes += file.read(std::max(most + 1, telling_bytes) - telling_bytes);
    if (bytes.size() > most) {
        throw Error(fmt::format(
            "cannot read '{}': it has more than {} bytes, which is past the limit {} = {}",
            file.name(), most, is_program ? "program_size" : "source_bytes",
            is_program ? limits.program_size : limits.source_bytes));
    }
    return is_program ? std::move(bytes) : decode_text(bytes);
}

Script read_source(const Settings& settings) {
    if (settings.script_path && settings.expression) {
        throw UsageError(
            fmt::format("give either a script ('{}') or -e, not both; an expression "
                        "with spaces needs quotes",
                        *settings.script_path));
    }
    if (settings.script_path) {
        InputFile file(*settings.script_path);
        return {read_within_limits(file, settings.limits), {.name = file.name()}};
    }
    if (settings.expression) {
        return {*settings.expression, {.name = "<expression>"}};
    }
    throw UsageError("a script is needed: a file, - for standard input, or -e 'EXPRESSION'");
}

Program load(const Script& file) {
    try {
        return Program::load(std::as_bytes(std::span(file.text)), file.options.limits);
    } catch (const Error& error) {
        throw Error(fmt::format("cannot load '{}': {}", file.options.name, error.what()));
    }
}

void require_output(const Program& program, const std::string& field) {
    std::string names;
    for (const Output& output : program.outputs()) {
        if (output.name == field) {
            return;
        }
        names += fmt::format("{}'{}'", names.empty() ? "" : ", ", output.name);
    }
    throw UsageError(
        fmt::format("the program file has no output '{0}', only {1}; it keeps a 'let' only if that "
                    "was exported, as with 'noisec export --field {0}'",
                    field, names));
}

}  // namespace

bool Script::is_program_file() const {
    return starts_as_program_file(text);
}

Program Script::compile() const {
    if (is_program_file()) {
        const Program program = load(*this);
        for (const std::string& field : options.outputs) {
            require_output(program, field);
        }
        return blaming_options([&] {
            return program.specialized(
                {options.outputs, options.fixed_parameters, options.fixed_lod});
        });
    }
    return blaming_options([&] { return noisec::compile(text, options); });
}

Script read_script(const Settings& settings) {
    Script script = read_source(settings);
    // The names of an expression and of standard input have no folder, which means the current one.
    const fs::path folder = fs::path(script.options.name).parent_path();
    script.options.import_folders = settings.import_folders;
    script.options.import_folders.push_back(folder.empty() ? "." : folder.string());
    script.options.limits = settings.limits;
    if (settings.field) {
        script.options.outputs = {*settings.field};
    }
    return script;
}

void report(std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        fmt::print(stderr, "{}\n", diagnostic.to_string());
    }
}

}  // namespace noisec::cli
