#include "tools/designer/server/exports.hpp"

#include <filesystem>
#include <map>
#include <utility>

#include "noisec/export.hpp"
#include "tools/common/kernel_defaults.hpp"
#include "tools/designer/server/refusal.hpp"

namespace noisec::designer {

std::vector<ExportedFile> exported_files(const Subject& subject, int dims,
                                         const std::string& file) {
    const std::string extension = std::filesystem::path(file).extension().string();
    if (extension == ".nprog") {
        const std::vector<std::byte> bytes = subject.program.save();
        return {{file, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}}};
    }
    const KernelOptions options{
        .name = name_from_file(file), .outputs = {subject.output.name}, .dims = dims};
    const Program program = subject.program.specialized({.outputs = options.outputs});
    if (extension == ".c") {
        const std::string header = std::filesystem::path(file).replace_extension(".h").string();
        CKernel kernel = export_c(program, options, header);
        return {{file, std::move(kernel.source)}, {header, std::move(kernel.header)}};
    }
    using enum ShaderLanguage;
    const std::map<std::string, ShaderLanguage> shaders{
        {".wgsl", wgsl}, {".glsl", glsl}, {".hlsl", hlsl}};
    if (!shaders.contains(extension)) {
        throw Refusal(Status::malformed, "there is no such format");
    }
    return {{file, export_shader(program, shaders.at(extension), options)}};
}

}  // namespace noisec::designer
