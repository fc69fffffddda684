#include "tools/designer/server/given_parameters.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "tools/common/usage_error.hpp"

namespace noisec::designer {
namespace {

namespace fs = std::filesystem;

std::string stamp_of(const std::string& path) {
    std::error_code ignored;
    return fmt::format("{}:{};", fs::last_write_time(path, ignored).time_since_epoch().count(),
                       fs::file_size(path, ignored));
}

}  // namespace

GivenParameters::GivenParameters(const Launch& launch, const KeptFiles& kept)
    : launch_(launch), kept_(kept), files_(launch.paths.size() + 8) {}

PixelPaths GivenParameters::paths() const {
    PixelPaths all = kept_.dropped();
    all.insert(launch_.paths.begin(), launch_.paths.end());
    return all;
}

std::shared_ptr<const PixelFile> GivenParameters::read(const std::string& path) {
    const std::string now = stamp_of(path);
    return files_
        .get(
            path, [&] { return Version{now, std::make_shared<const PixelFile>(path)}; },
            [&](const Version& known) { return known.stamp == now; })
        .file;
}

void GivenParameters::check(const Program& program) {
    blaming_options([&] { return program.specialized({.fixed_parameters = launch_.numbers}); });
    for (const auto& [name, path] : launch_.paths) {
        const Parameter& parameter = parameter_for_file(program.parameters(), name, path);
        read(path)->require_fit(parameter);
    }
}

void GivenParameters::check_files() {
    for (const auto& [name, path] : launch_.paths) {
        static_cast<void>(read(path));
    }
}

void GivenParameters::apply_to(Subject& subject) {
    const PixelPaths files = paths();
    for (const Parameter& parameter : subject.program.parameters()) {
        if (const auto given = launch_.numbers.find(parameter.name);
            given != launch_.numbers.end()) {
            subject.parameters[parameter.name] = given->second;
        }
        const auto path = files.find(parameter.name);
        if (path != files.end() && parameter.data_dims() > 0) {
            // The stamp is taken first, so that it is never newer than the data.
            subject.data_stamp += stamp_of(path->second);
            const auto& file = subject.files[parameter.name] = read(path->second);
            file->require_fit(parameter);
        }
    }
}

std::string GivenParameters::stamp() const {
    std::string all;
    for (const auto& [name, path] : paths()) {
        all += name + path + stamp_of(path);
    }
    return all;
}

}  // namespace noisec::designer
