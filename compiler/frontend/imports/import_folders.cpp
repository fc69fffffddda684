#include "compiler/frontend/imports/import_folders.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "noisec/imports.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/support/limits.hpp"
#include "runtime/support/text.hpp"

namespace noisec {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_path_bytes = 4096;
/// Of a path and all the links on its way.
constexpr std::ptrdiff_t max_path_parts = 128;

fs::path real_folder(const fs::path& folder) {
    std::error_code error;
    fs::path real = real_path(folder, error);
    if (error || !fs::is_directory(real, error)) {
        throw Error("cannot open the folder " + noisec::quoted(folder.string()) + ": " +
                    (error ? error.message() : "it is a file"));
    }
    return real;
}

/// Follows a path as the system would, but asks it nothing about a place outside the folders. So
/// what exists there cannot change the outcome, not even of "../is_this_here/../mods/a.noise".
class ConfinedWalk {
public:
    ConfinedWalk(const std::vector<std::string>& folders, const fs::path& current) {
        folders_.reserve(folders.size());
        for (const std::string& folder : folders) {
            // The "." makes both "a" and "a/" end in one separator.
            folders_.push_back(
                {real_folder(folder), (current / folder / ".").lexically_normal().parent_path()});
        }
    }

    /// Where `path` leads from `place`, with no link left in it.
    fs::path file(const fs::path& place, const fs::path& path) {
        fs::path end = follow(place, path);
        if (!is_inside(end)) {
            throw Error(
                "it is outside the import folders; move it into one, or add its folder to them");
        }
        return end;
    }

private:
    struct Folder {
        fs::path real;
        /// As the host gave it, which may be through links.
        fs::path spelled;
    };

    [[nodiscard]] bool is_inside(const fs::path& place) const {
        return std::ranges::any_of(folders_, [&](const Folder& folder) {
            return std::ranges::mismatch(folder.real, place).in1 == folder.real.end();
        });
    }

    fs::path follow(fs::path place, const fs::path& path) {
        parts_ += std::distance(path.begin(), path.end());
        if (parts_ > max_path_parts) {
            throw Error("its path has more than " + std::to_string(max_path_parts) +
                        " parts, or links that go in a circle");
        }
        if (path.has_root_path()) {
            place /= path.root_path();
        }
        for (const fs::path& part : path.relative_path()) {
            if (part == "..") {
                place = place.parent_path();
            } else if (part != "." && !part.empty()) {
                place = arrive(place / part);
            }
        }
        return place;
    }

    fs::path arrive(fs::path place) {
        if (!is_inside(place)) {
            const auto folder = std::ranges::find(folders_, place, &Folder::spelled);
            return folder != folders_.end() ? folder->real : place;
        }
        std::error_code error;
        const std::optional<fs::path> target = alias_target(place, error);
        if (error) {
            throw Error(error.message());
        }
        return target ? follow(place.parent_path(), *target) : place;
    }

    std::vector<Folder> folders_;
    std::ptrdiff_t parts_ = 0;
};

std::string read_regular_file(const fs::path& file, const Limits& limits) {
    std::error_code error;
    const fs::file_status status = fs::symlink_status(file, error);
    if (!fs::exists(status)) {
        throw Error("there is no such file; a path starts at the importing script's folder");
    }
    // Even to open a pipe or a device can take for ever.
    if (!fs::is_regular_file(status)) {
        throw Error(fs::is_directory(status) ? "it is a folder; name a script in it"
                                             : "it is not a regular file");
    }
    const auto size = static_cast<std::streamsize>(fs::file_size(file, error));
    if (error) {
        throw Error(error.message());
    }
    if (size > limits.source_bytes) {
        throw Error(past_limit(std::string("it has ").append(std::to_string(size)).append(" bytes"),
                               limits, &Limits::source_bytes));
    }
    std::string bytes(static_cast<std::size_t>(size), '\0');
    errno = 0;
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), size)) {
        throw Error(errno != 0 ? std::generic_category().message(errno)
                               : "it changed while it was read");
    }
    return bytes;
}

ImportedScript read_confined(const fs::path& path, const fs::path& importer,
                             const CompileOptions& options) {
    const fs::path start = importer.parent_path();
    const bool is_relative = !fs::path(options.name).has_root_path();
    std::error_code ignored;
    const fs::path current = real_path(".", ignored);
    const fs::path file = ConfinedWalk(options.import_folders, current)
                              .file(real_folder(start.empty() ? "." : start), path);
    // All paths to a file give one name, so that it is one module.
    return {path_text(is_relative ? file.lexically_proximate(current) : file),
            decode_text(read_regular_file(file, options.limits))};
}

}  // namespace

ImportedScript read_import(std::string_view path, std::string_view importer,
                           const CompileOptions& options) {
    if (path.size() > max_path_bytes) {
        throw Error("its path has more than " + counted(max_path_bytes, "byte"));
    }
    if (path.find('\0') != std::string_view::npos) {
        throw Error("the path has a zero byte in it");
    }
    // So that a script from Windows means the same everywhere.
    std::string portable(path);
    std::ranges::replace(portable, '\\', '/');
    try {
        return read_confined(portable, importer, options);
    } catch (const fs::filesystem_error& error) {
        // Windows has to convert a name.
        throw Error(error.code() == std::errc::illegal_byte_sequence
                        ? "its path, or that of a folder, is not UTF-8"
                        : error.code().message());
    }
}

ImportResolver resolver_of(const CompileOptions& options) {
    if (options.resolver || options.import_folders.empty()) {
        return options.resolver;
    }
    return [&options](std::string_view path, std::string_view importer) {
        return read_import(path, importer, options);
    };
}

}  // namespace noisec
