#include "runtime/platform/paths.hpp"

#include <algorithm>

#include "runtime/platform/windows/last_error.hpp"

namespace noisec::inline platform {
namespace {

namespace fs = std::filesystem;

/// The system's own messages are in the program's code page, and a host's may not be UTF-8.
std::error_code last_path_error() {
    const std::error_condition usual = last_error().default_error_condition();
    return {usual.category() == std::generic_category() ? usual.value() : EIO,
            std::generic_category()};
}

/// Calls a function that fills a buffer, or else gives the size that it needs.
template <class Fill>
std::wstring text_from(Fill fill, std::error_code& error) {
    std::wstring text(MAX_PATH, L'\0');
    for (bool fits = false; !fits;) {
        const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
        error = length == 0 ? last_path_error() : std::error_code();
        fits = length < text.size();
        text.resize(length);
    }
    return text;
}

fs::path full_path(const fs::path& path, std::error_code& error) {
    return text_from(
        [&](wchar_t* text, DWORD size) {
            return GetFullPathNameW(path.c_str(), size, text, nullptr);
        },
        error);
}

/// Nothing if there is no such file.
std::optional<fs::path> final_path(const fs::path& path, std::error_code& error) {
    error.clear();
    const DWORD any_use = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE file = CreateFileW(path.c_str(), 0, any_use, nullptr, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        if (GetLastError() != ERROR_FILE_NOT_FOUND && GetLastError() != ERROR_PATH_NOT_FOUND) {
            error = last_path_error();
        }
        return std::nullopt;
    }
    std::wstring name = text_from(
        [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file, text, size, 0); },
        error);
    CloseHandle(file);
    // RAM disks and other such drives cannot tell. No link is taken on trust, though.
    if (error && (GetFileAttributesW(path.c_str()) &
                  (FILE_ATTRIBUTE_REPARSE_POINT | FILE_ATTRIBUTE_DEVICE)) == 0) {
        name = full_path(path, error);
    }
    if (name.starts_with(LR"(\\?\UNC\)")) {
        name.erase(2, 6);
    } else if (name.starts_with(LR"(\\?\)")) {
        name.erase(0, 4);
    }
    return error ? std::nullopt : std::optional<fs::path>(name);
}

}  // namespace

fs::path absolute_path(const fs::path& path) {
    std::error_code error;
    fs::path absolute = full_path(path, error);
    if (error) {
        throw fs::filesystem_error("cannot make an absolute path", path, error);
    }
    return absolute;
}

fs::path real_path(const fs::path& path, std::error_code& error) {
    fs::path existing = full_path(path, error);
    fs::path rest;
    while (!error) {
        if (const std::optional<fs::path> real = final_path(existing, error)) {
            return rest.empty() ? *real : *real / rest;
        }
        if (!existing.has_relative_path()) {
            break;
        }
        rest = rest.empty() ? existing.filename() : existing.filename() / rest;
        existing = existing.parent_path();
    }
    return existing / rest;
}

std::optional<fs::path> alias_target(const fs::path& place, std::error_code& error) {
    std::optional<fs::path> real = final_path(place, error);
    if (!real || *real == place) {
        return std::nullopt;
    }
    return real->parent_path() == place.parent_path() ? real->filename() : real;
}

std::vector<std::string> files_matching(const std::string& pattern) {
    const fs::path whole(pattern);
    WIN32_FIND_DATAW found{};
    HANDLE search = pattern.find_first_of("*?") == std::string::npos
                        ? INVALID_HANDLE_VALUE
                        : FindFirstFileW(whole.c_str(), &found);
    if (search == INVALID_HANDLE_VALUE) {
        return {pattern};
    }
    std::vector<std::string> files;
    do {
        if ((found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0) {
            files.push_back((whole.parent_path() / found.cFileName).string());
        }
    } while (FindNextFileW(search, &found) != FALSE);
    FindClose(search);
    return files.empty() ? std::vector{pattern} : files;
}

std::string path_text(const fs::path& path) {
    std::string text = path.string();
    std::ranges::replace(text, '\\', '/');
    return text;
}

}  // namespace noisec::inline platform
