#include "tools/designer/server/script_folder.hpp"

#include <functional>
#include <span>

#include <fmt/format.h>

#include "noisec/imports.hpp"
#include "runtime/platform/paths.hpp"
#include "tools/common/input_file.hpp"
#include "tools/common/output_file.hpp"
#include "tools/common/text_encoding.hpp"
#include "tools/designer/server/refusal.hpp"

namespace noisec::designer {
namespace {

namespace fs = std::filesystem;

/// With its links followed, as far as it exists.
fs::path followed(const fs::path& path) {
    std::error_code error;
    fs::path real = real_path(path, error);
    if (error) {
        throw Error(fmt::format("cannot read '{}': {}", path.filename().string(), error.message()));
    }
    return real;
}

std::optional<std::string> read_small_file(const fs::path& file) {
    const std::string name = file.filename().string();
    std::error_code error;
    const fs::file_status status = fs::symlink_status(file, error);
    if (status.type() == fs::file_type::not_found) {
        return std::nullopt;
    }
    // A pipe would never end, and a link that is still here could lead anywhere.
    if (!fs::is_regular_file(status)) {
        throw Error(fmt::format("cannot read '{}': {}", name,
                                error ? error.message() : "it is not a regular file"));
    }
    std::string bytes = InputFile(file.string()).read(limit::script_bytes + 1);
    if (bytes.size() > limit::script_bytes) {
        throw Error(fmt::format("cannot read '{}': the designer takes at most {} KiB", name,
                                limit::script_bytes >> 10));
    }
    // Damaged bytes would be shown as U+FFFD, and so be lost at the next save.
    if (!survives_editing(bytes)) {
        throw Error(fmt::format("cannot edit '{}': its UTF-16 is damaged; save it anew", name));
    }
    return bytes;
}

}  // namespace

ScriptFolder::ScriptFolder(const Launch& launch)
    : name_(fs::path(launch.script_path).filename().string()),
      folder_(followed(absolute_path(launch.script_path).parent_path())),
      file_(followed(folder_ / name_)),
      importing_{.name = (folder_ / name_).string(),
                 .import_folders = launch.import_folders,
                 .limits = launch.limits} {
    importing_.import_folders.push_back(folder_.string());
    if (!fs::is_directory(folder_)) {
        throw Error(fmt::format("cannot edit '{}': its folder does not exist", launch.script_path));
    }
}

std::optional<std::string> ScriptFolder::read_bytes() const {
    if (followed(file_) != file_) {
        throw Error(fmt::format("'{}' has become a link to another file", name_));
    }
    return read_small_file(file_);
}

std::optional<std::string> ScriptFolder::read() const {
    const std::optional<std::string> bytes = read_bytes();
    if (bytes && Program::is_program_file(std::as_bytes(std::span(*bytes)))) {
        throw Error(fmt::format("'{}' is a program file; the designer edits scripts", name_));
    }
    return bytes ? std::optional(to_edited_text(*bytes)) : std::nullopt;
}

void ScriptFolder::write(const std::string& text, const std::optional<std::string>& expected) {
    const std::scoped_lock lock(mutex_);
    const std::optional<std::string> earlier = read_bytes();
    if (earlier && to_edited_text(*earlier) != expected) {
        throw Refusal(Status::conflict, fmt::format("'{}' has changed on disk", name_));
    }
    const std::optional<std::string> bytes = encode_like(earlier.value_or(""), text);
    if (!bytes) {
        throw Error(
            fmt::format("'{}' is not in UTF-8, and so can hold only Latin-1 characters; "
                        "take out the others, or convert the file to UTF-8",
                        name_));
    }
    check_script_size(bytes->size());
    OutputFile file(file_.string());
    file.write(std::as_bytes(std::span(*bytes)));
    file.commit();
}

ImportedScript ScriptFolder::read_module(std::string_view path, std::string_view importer) const {
    const ImportedScript found = read_import(path, (folder_ / importer).string(), importing_);
    return {path_text(fs::path(found.name).lexically_proximate(folder_)),
            to_edited_text(found.text)};
}

ImportedScript ScriptFolder::import(std::string_view path, std::string_view importer) {
    constexpr std::size_t most_remembered = 1024;
    {
        const std::scoped_lock lock(mutex_);
        // Typing a path leaves a trail of names that never exist.
        if (imported_.size() >= most_remembered) {
            imported_.clear();
        }
        imported_.emplace(path, importer);
    }
    return read_module(path, importer);
}

std::string ScriptFolder::imports_stamp() const {
    const std::scoped_lock lock(mutex_);
    std::string facts;
    for (const auto& [path, importer] : imported_) {
        try {
            const auto [name, text] = read_module(path, importer);
            facts += fmt::format("{} {}\n", name, std::hash<std::string>()(text));
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): its absence is the fact
        }
    }
    return std::to_string(std::hash<std::string>()(facts));
}

}  // namespace noisec::designer
