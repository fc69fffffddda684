#include "tools/cli/script.hpp"

#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "tools/cli/input_file.hpp"

namespace noisec::cli {
namespace {

namespace fs = std::filesystem;

/// One name for all the paths to a file, so that it is one module.
std::string unique_name(const fs::path& file) {
    std::error_code error;
    const fs::path absolute = fs::canonical(file, error);
    if (error) {
        return file.string();
    }
    const fs::path relative = fs::relative(absolute, error);
    return (relative.empty() || *relative.begin() == ".." ? absolute : relative).string();
}

/// The names of an expression and of standard input have no folder, which means the current one.
ImportedScript import_beside(std::string_view path, std::string_view importer) {
    const fs::path file = fs::path(importer).parent_path() / path;
    std::string text = read_file(file.string());
    return {unique_name(file), std::move(text)};
}

Input read_source(const Settings& settings) {
    if (settings.script_path && settings.expression) {
        throw UsageError(
            fmt::format("give either a script ('{}') or -e, not both; an expression "
                        "with spaces needs quotes",
                        *settings.script_path));
    }
    if (settings.script_path) {
        return read_input(*settings.script_path);
    }
    if (settings.expression) {
        return {"<expression>", *settings.expression};
    }
    throw UsageError("a script is needed: a file, - for standard input, or -e 'EXPRESSION'");
}

Program load(const Script& file) {
    try {
        return Program::load(std::as_bytes(std::span(file.text)));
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
    return Program::is_program_file(std::as_bytes(std::span(text)));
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
    Input source = read_source(settings);
    Script script{std::move(source.text),
                  {.name = std::move(source.name), .resolver = import_beside}};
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
