#include "noisec/export.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <filesystem>
#include <string_view>

#include <fmt/format.h>

#include "noisec/imports.hpp"
#include "runtime/platform/paths.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/formats/depfile.hpp"
#include "tools/cli/script.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/common/kernel_defaults.hpp"
#include "tools/common/output_file.hpp"

namespace noisec::cli {
namespace {

namespace fs = std::filesystem;

struct ExportOptions {
    std::string output;
    std::optional<std::string> format;
    std::optional<std::string> depfile;
    Specialization choices;
    PixelPaths paths;
    std::optional<std::string> name;
    std::optional<int> dims;
    ObjectTarget target;
};

struct ExportCall {
    Settings settings;
    ExportOptions options;
};

/// The bytes of the output, and of the header that goes beside it if there is one.
struct Exported {
    std::string bytes;
    std::optional<std::string> header{};
};

std::string as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

fs::path header_path(const ExportOptions& options) {
    return fs::path(options.output).replace_extension(".h");
}

KernelOptions kernel_options(const Program& program, const ExportOptions& options) {
    const auto outputs =
        program.outputs().first(std::max<std::size_t>(options.choices.outputs.size(), 1));
    KernelOptions kernel{.name = options.name.value_or(name_from_file(options.output)),
                         .outputs = options.choices.outputs,
                         .dims = options.dims.value_or(natural_dims(outputs))};
    if (const std::optional<Lod>& lod = options.choices.fixed_lod; lod && !lod->spacing) {
        kernel.lod = *lod;
    }
    return kernel;
}

Exported as_program(const Program& program, const ExportOptions& /*options*/) {
    return {as_text(program.save())};
}

Exported as_c(const Program& program, const ExportOptions& options) {
    CKernel kernel = blaming_options([&] {
        return export_c(program, kernel_options(program, options),
                        header_path(options).filename().string());
    });
    return {std::move(kernel.source), std::move(kernel.header)};
}

Exported as_object(const Program& program, const ExportOptions& options) {
    ObjectKernel kernel = blaming_options(
        [&] { return export_object(program, kernel_options(program, options), options.target); });
    return {as_text(kernel.object), std::move(kernel.header)};
}

template <ShaderLanguage Language>
Exported as_shader(const Program& program, const ExportOptions& options) {
    KernelOptions kernel = kernel_options(program, options);
    kernel.dims = options.dims.value_or(natural_dims(program.outputs()));
    return {blaming_options([&] { return export_shader(program, Language, kernel); })};
}

struct Format {
    std::string_view name;
    std::string_view extension;  ///< An output with this one needs no `--format`.
    Exported (*make)(const Program&, const ExportOptions&);
};

constexpr std::array formats{
    Format{"program", ".nprog", as_program},
    Format{"c", ".c", as_c},
    Format{"object", ".o", as_object},
    Format{"wgsl", ".wgsl", as_shader<ShaderLanguage::wgsl>},
    Format{"glsl", ".glsl", as_shader<ShaderLanguage::glsl>},
    Format{"hlsl", ".hlsl", as_shader<ShaderLanguage::hlsl>},
};

std::string describe_formats() {
    std::string text;
    for (const Format& format : formats) {
        text += fmt::format("{}{} ({})", text.empty() ? "" : ", ", format.name, format.extension);
    }
    return text;
}

const Format& choose_format(const ExportOptions& options) {
    std::string extension = extension_of(options.output);
    extension = extension == ".obj" ? ".o" : extension;
    for (const Format& format : formats) {
        if (options.format ? *options.format == format.name : extension == format.extension) {
            return format;
        }
    }
    const std::string problem =
        options.format ? fmt::format("there is no format '{}'", *options.format)
                       : fmt::format("cannot tell a format from the name '{}'", options.output);
    throw UsageError(fmt::format("{}; --format takes {}", problem, describe_formats()));
}

void check_options(const ExportOptions& options, const Format& format) {
    if (format.make != as_object &&
        !(options.target.triple.empty() && options.target.cpu.empty())) {
        throw UsageError("--target and --cpu are only for --format object");
    }
    if (format.make != as_program) {
        return;
    }
    if (options.name || options.dims) {
        throw UsageError("--name and --dims are for kernels; a program file has both 2D and 3D");
    }
    if (options.choices.fixed_lod && !options.choices.fixed_lod->spacing) {
        throw UsageError("an export has no step, so a level of detail needs --lod-spacing S");
    }
}

void refuse_files(const Program& program, const PixelPaths& paths) {
    if (paths.empty()) {
        return;
    }
    const auto& [name, path] = *paths.begin();
    throw UsageError(fmt::format(
        "an export holds no pixels: the host binds the data of '{0}' at run time, with each fill. "
        "Leave out --set {0}={1}; a number would fix '{0}' at that value everywhere",
        parameter_for_file(program.parameters(), name, path).name, path));
}

void write_all(const std::vector<std::pair<std::string, std::string>>& contents,
               const std::vector<std::string>& inputs) {
    std::deque<OutputFile> files;
    std::vector<OutputFile*> all;
    for (const auto& [name, bytes] : contents) {
        std::error_code ignored;
        if (std::ranges::any_of(inputs, [&, &own = name](Text input) {
                return fs::equivalent(input, own, ignored);
            })) {
            throw UsageError(fmt::format("'{}' is the input; the export would replace it", name));
        }
        all.push_back(&files.emplace_back(name));
        files.back().write(std::as_bytes(std::span(bytes)));
    }
    OutputFile::commit_together(all);
}

void run_export(ExportCall& call) {
    const ExportOptions& options = call.options;
    const Format& format = choose_format(options);
    check_options(options, format);

    Script script = read_script(call.settings);
    std::vector<std::string> inputs;
    if (call.settings.script_path.value_or("-") != "-") {
        inputs.push_back(script.options.name);
    }
    script.options.resolver = [&](std::string_view path, std::string_view importer) {
        ImportedScript found = read_import(path, importer, script.options);
        inputs.push_back(found.name);
        return found;
    };
    const Specialization& choices = options.choices;
    script.options.outputs = choices.outputs;
    script.options.fixed_parameters = choices.fixed_parameters;
    if (choices.fixed_lod && choices.fixed_lod->spacing) {
        script.options.fixed_lod = choices.fixed_lod;
    }
    const Program program = script.compile();
    refuse_files(program, options.paths);
    report(program.warnings());

    Exported exported = format.make(program, options);
    std::vector<std::pair<std::string, std::string>> files{
        {options.output, std::move(exported.bytes)}};
    if (exported.header) {
        files.emplace_back(header_path(options).string(), std::move(*exported.header));
    }
    if (options.depfile) {
        files.emplace_back(*options.depfile, depfile_text(options.output, inputs));
    }
    write_all(files, inputs);
}

}  // namespace

void add_export(CommandLine& line) {
    Command command = line.add(
        "export", "Compile a script ahead of time, for a game to ship",
        "  noisec export terrain.noise --format program -o terrain.nprog\n"
        "  noisec export terrain.noise -o terrain.c --field density --dims 3\n"
        "  noisec export plume.noise -o plume.wgsl\n"
        "  noisec export terrain.noise -o far.o --target aarch64-apple-darwin --lod-spacing 64");
    ExportCall& call = command.runs(run_export);
    ExportOptions& options = call.options;
    add_script_options(command, call.settings);
    command
        .value("-o,--output", "FILE", "The file to write; a kernel's header goes beside it",
               [&](Text text) { options.output = text; })
        .required();
    command.value("--format", "NAME", describe_formats() + "; by default FILE's extension tells",
                  [&](Text text) { options.format = text; });
    command.value("--depfile", "FILE", "Also list the script and its imports, as a rule for make",
                  [&](Text text) { options.depfile = text; });

    command.section("Kernels and shaders");
    command.value("--name", "NAME", "Starts every name in the code (default: FILE's)",
                  [&](Text text) { options.name = text; });
    command.value("--dims", "2|3", "The dimensions of its samples (default: 2 if they can be)",
                  [&](Text text) {
                      if (text != "2" && text != "3") {
                          throw UsageError(fmt::format("--dims must be 2 or 3, not '{}'", text));
                      }
                      options.dims = text == "2" ? 2 : 3;
                  });
    command.value("--target", "TRIPLE", "An object's system, as wasm32 (default: this one)",
                  [&](Text text) { options.target.triple = text; });
    command.value("--cpu", "NAME", "An object's CPU, as native or znver3 (default: any)",
                  [&](Text text) { options.target.cpu = text; });

    command.section("Script");
    command
        .value("--field", "NAME[,NAME]",
               "The outputs or lets to keep (default: all, but a kernel's first); repeats",
               [&](Text text) { add_fields(options.choices.outputs, text); })
        .repeats();
    command
        .value("--set", "NAME=VALUE", "Fix a param at a number, true or false; repeats",
               [&](Text text) {
                   set_parameter(options.choices.fixed_parameters, options.paths, text);
               })
        .repeats();

    add_lod_options(command, options.choices.fixed_lod);
    command.option("--lod").hide();
    command.option("--lod-spacing")
        .describe(lod_section, "Bake in the level of detail of this spacing");
}

}  // namespace noisec::cli
