#include "tools/designer/server/script_folder.hpp"

#include <algorithm>
#include <functional>
#include <span>

#include <fmt/core.h>

#include "tools/cli/input_file.hpp"
#include "tools/cli/output_file.hpp"
#include "tools/designer/server/refusal.hpp"

namespace noisec::designer {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// With its links followed, as far as it exists.
fs::path real_path(const fs::path& path) {
    std::error_code error;
    fs::path real = fs::weakly_canonical(path, error);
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
    if (fs::file_size(file, error) > limit::script_bytes && !error) {
        throw Error(fmt::format("cannot read '{}': the designer takes at most {} KiB", name,
                                limit::script_bytes >> 10));
    }
    return cli::read_file(file.string());
}

std::string with_bare_line_feeds(std::string_view bytes) {
    bytes.remove_prefix(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        if (!bytes.substr(i).starts_with("\r\n")) {
            text += bytes[i] == '\r' ? '\n' : bytes[i];
        }
    }
    return text;
}

std::string in_the_manner_of(std::string_view model, std::string_view text) {
    std::string bytes(model.starts_with(byte_order_mark) ? byte_order_mark : "");
    const bool has_returns = model.find("\r\n") != std::string_view::npos;
    for (const char c : text) {
        bytes.append(c == '\n' && has_returns ? 1 : 0, '\r') += c;
    }
    return bytes;
}

}  // namespace

ScriptFolder::ScriptFolder(const std::string& script_path)
    : name_(fs::path(script_path).filename().string()),
      folder_(real_path(fs::absolute(script_path).parent_path())),
      file_(real_path(folder_ / name_)) {
    if (!fs::is_directory(folder_)) {
        throw Error(fmt::format("cannot edit '{}': its folder does not exist", script_path));
    }
}

std::optional<std::string> ScriptFolder::read_bytes() const {
    if (real_path(file_) != file_) {
        throw Error(fmt::format("'{}' has become a link to another file", name_));
    }
    return read_small_file(file_);
}

std::optional<std::string> ScriptFolder::read() const {
    const std::optional<std::string> bytes = read_bytes();
    if (bytes && Program::is_program_file(std::as_bytes(std::span(*bytes)))) {
        throw Error(fmt::format("'{}' is a program file; the designer edits scripts", name_));
    }
    return bytes ? std::optional(with_bare_line_feeds(*bytes)) : std::nullopt;
}

void ScriptFolder::write(const std::string& text, const std::optional<std::string>& expected) {
    const std::scoped_lock lock(mutex_);
    const std::optional<std::string> earlier = read_bytes();
    if (earlier && with_bare_line_feeds(*earlier) != expected) {
        throw Refusal(Status::conflict, fmt::format("'{}' has changed on disk", name_));
    }
    const std::string bytes = in_the_manner_of(earlier.value_or(""), text);
    if (bytes.size() > limit::script_bytes) {
        throw Refusal(Status::too_large, fmt::format("the designer takes at most {} KiB of script",
                                                     limit::script_bytes >> 10));
    }
    cli::OutputFile file(file_.string());
    file.write(std::as_bytes(std::span(bytes)));
    file.commit();
}

ImportedScript ScriptFolder::import(std::string_view path, std::string_view importer) {
    std::error_code error;
    const fs::path file =
        fs::weakly_canonical(folder_ / fs::path(importer).parent_path() / path, error);
    const fs::path relative = file.lexically_relative(folder_);
    // What follows a missing folder is not resolved, so it takes a second look. One answer serves
    // all cases, since it must not tell what exists outside.
    if (error || path.find('\0') != std::string_view::npos || relative.empty() ||
        *relative.begin() == ".." || fs::weakly_canonical(file, error) != file) {
        throw Error("the designer reads only within the script's folder");
    }
    {
        const std::scoped_lock lock(mutex_);
        // Typing a path leaves a trail of names that never exist.
        if (imported_.size() >= 4 * limit::imports) {
            imported_.clear();
        }
        imported_.insert(file);
    }
    const std::optional<std::string> text = read_small_file(file);
    if (!text) {
        throw Error("there is no such file");
    }
    return {relative.string(), *text};
}

std::string ScriptFolder::imports_stamp() const {
    const std::scoped_lock lock(mutex_);
    std::string facts;
    for (const fs::path& file : imported_) {
        std::error_code error;
        const auto time = fs::last_write_time(file, error).time_since_epoch().count();
        if (!error) {
            facts += fmt::format("{} {} {}\n", file.string(), time, fs::file_size(file, error));
        }
    }
    return std::to_string(std::hash<std::string>()(facts));
}

}  // namespace noisec::designer
