#include "runtime/platform/temporary_file.hpp"

#include <algorithm>
#include <cstdio>
#include <random>
#include <string>
#include <utility>

#include "runtime/platform/windows/last_error.hpp"

namespace noisec::inline platform {
namespace {

namespace fs = std::filesystem;

void check(BOOL succeeded) {
    if (succeeded == FALSE) {
        throw std::system_error(last_error());
    }
}

std::string new_name() {
    return ".noisec-" + std::to_string(GetCurrentProcessId()) + "-" +
           std::to_string(std::random_device()()) + ".part";
}

/// The system then removes the file as its handle is closed, however the process ends.
BOOL mark_for_removal(HANDLE file, bool is_marked) {
    FILE_DISPOSITION_INFO disposition{is_marked ? BOOLEAN{TRUE} : BOOLEAN{FALSE}};
    return SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition);
}

}  // namespace

// Windows replaces no file that is open, and virus scanners and editors open them for a moment.
void replace_file(const fs::path& source, const fs::path& destination) {
    const DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    for (DWORD milliseconds = 1; MoveFileExW(source.c_str(), destination.c_str(), flags) == FALSE;
         milliseconds *= 2) {
        const std::error_code error = last_error();
        if (std::error_code ignored; fs::is_directory(destination, ignored)) {
            throw std::system_error(std::make_error_code(std::errc::is_a_directory));
        }
        if (error.value() != ERROR_ACCESS_DENIED && error.value() != ERROR_SHARING_VIOLATION) {
            throw std::system_error(error);
        }
        if (milliseconds > 1000) {
            throw std::system_error(ERROR_SHARING_VIOLATION, std::system_category());
        }
        Sleep(milliseconds);
    }
}

struct TemporaryFile::Handle {
    HANDLE file = INVALID_HANDLE_VALUE;

    void close() {
        if (file != INVALID_HANDLE_VALUE) {
            CloseHandle(std::exchange(file, INVALID_HANDLE_VALUE));
        }
    }
};

TemporaryFile::TemporaryFile(const fs::path& folder, Naming /*naming*/)
    : path_(folder / new_name()),
      removal_(std::in_place, path_),
      handle_(std::make_unique<Handle>()) {
    handle_->file = CreateFileW(path_.c_str(), GENERIC_WRITE | DELETE, FILE_SHARE_DELETE, nullptr,
                                CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle_->file == INVALID_HANDLE_VALUE) {
        throw std::system_error(last_error());
    }
    // If the file system cannot do that, the destructor still can.
    mark_for_removal(handle_->file, true);
}

TemporaryFile::~TemporaryFile() {
    handle_->close();
    if (!was_moved()) {
        DeleteFileW(path_.c_str());
    }
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): here its folder sets permissions
void TemporaryFile::stand_in_for(const fs::path& earlier) {
    if ((GetFileAttributesW(earlier.c_str()) & FILE_ATTRIBUTE_READONLY) != 0) {
        throw std::system_error(std::make_error_code(std::errc::permission_denied));
    }
}

void TemporaryFile::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const auto count = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 24));
        DWORD written = 0;
        check(WriteFile(handle_->file, bytes.data(), count, &written, nullptr));
        bytes = bytes.subspan(written);
    }
}

std::uint64_t TemporaryFile::seek(std::int64_t offset, int whence) {
    static_assert(SEEK_SET == FILE_BEGIN && SEEK_CUR == FILE_CURRENT && SEEK_END == FILE_END);
    LARGE_INTEGER place{};
    check(
        SetFilePointerEx(handle_->file, {.QuadPart = offset}, &place, static_cast<DWORD>(whence)));
    return static_cast<std::uint64_t>(place.QuadPart);
}

void TemporaryFile::flush() {
    check(FlushFileBuffers(handle_->file));
}

void TemporaryFile::move_to(const fs::path& destination) {
    mark_for_removal(handle_->file, false);
    handle_->close();
    replace_file(path_, destination);
    removal_.reset();
}

}  // namespace noisec::inline platform
