#include "tools/common/output_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "noisec/error.hpp"
#include "tools/common/interrupts.hpp"

namespace noisec::inline tools {

namespace fs = std::filesystem;

OutputFile::OutputFile(std::string path) : name_(std::move(path)) {
    // Through a link, it is the target that gets replaced.
    std::error_code error;
    destination_ = fs::weakly_canonical(fs::absolute(name_), error);
    if (error) {
        fail(error.message());
    }
    const fs::file_status earlier = fs::status(destination_, error);
    if (fs::exists(earlier) && !fs::is_regular_file(earlier)) {
        fail(fs::is_directory(earlier) ? "it is a folder" : "it is not a regular file");
    }
    if (fs::exists(earlier) && ::access(destination_.c_str(), W_OK) != 0) {
        fail_with_errno();
    }

    try {
        temporary_ = std::make_unique<TemporaryFile>(destination_.parent_path());
    } catch (const std::system_error& failure) {
        fail(failure.code().message());
    }
    if (fs::exists(earlier)) {
        // Some file systems have no permissions, which is no reason to fail.
        ::fchmod(temporary_->descriptor(),
                 static_cast<mode_t>(earlier.permissions() & fs::perms::all));
    }
}

void OutputFile::require_room(std::uintmax_t bytes) const {
    std::error_code error;
    const fs::space_info space = fs::space(destination_.parent_path(), error);
    if (!error && space.capacity > 0 && space.free < bytes) {
        fail(fmt::format("it needs {} bytes, and the disk has {} free", bytes, space.free));
    }
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the file
void OutputFile::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const auto written = ::write(temporary_->descriptor(), bytes.data(), bytes.size());
        if (written >= 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            fail_with_errno();
        }
    }
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the file
std::uint64_t OutputFile::seek(std::int64_t offset, int whence) {
    const off_t place = ::lseek(temporary_->descriptor(), offset, whence);
    if (place < 0) {
        fail_with_errno();
    }
    return static_cast<std::uint64_t>(place);
}

void OutputFile::commit_together(const std::vector<OutputFile*>& files) {
    for (OutputFile* const file : files) {
        if (std::ranges::count(files, file->destination_, &OutputFile::destination_) > 1) {
            file->fail("it is the same file as another that is being written");
        }
        file->flush();
    }
    const InterruptsHeld held;
    try {
        for (OutputFile* const file : files) {
            // The last one is never undone, so what it replaces need not be kept.
            if (file != files.back()) {
                file->keep_earlier();
            }
            file->put_in_place();
        }
    } catch (...) {
        std::ranges::for_each(files, &OutputFile::restore_earlier);
        throw;
    }
    for (const OutputFile* const file : files) {
        if (!file->kept_.empty()) {
            ::unlink(file->kept_.c_str());
        }
    }
}

void OutputFile::flush() const {
    if (::fsync(temporary_->descriptor()) != 0) {
        fail_with_errno();
    }
}

void OutputFile::keep_earlier() {
    std::error_code ignored;
    if (!fs::is_regular_file(destination_, ignored)) {
        return;
    }
    fs::path kept = fs::path(temporary_->path()).replace_extension(".old");
    // With a hard link it also stays under its own name, but some file systems have no links.
    if (::link(destination_.c_str(), kept.c_str()) != 0 &&
        std::rename(destination_.c_str(), kept.c_str()) != 0) {
        fail_with_errno();
    }
    kept_ = std::move(kept);
}

void OutputFile::put_in_place() {
    try {
        temporary_->move_to(destination_);
    } catch (const std::system_error& failure) {
        fail(failure.code().message());
    }
}

void OutputFile::restore_earlier() {
    if (kept_.empty() && temporary_->was_moved()) {
        ::unlink(destination_.c_str());
    } else if (!kept_.empty() && std::rename(kept_.c_str(), destination_.c_str()) == 0) {
        // Renaming one link to a file over another leaves both.
        ::unlink(kept_.c_str());
    }
}

void OutputFile::fail(const std::string& reason) const {
    throw Error(fmt::format("cannot write '{}': {}", name_, reason));
}

void OutputFile::fail_with_errno() const {
    fail(std::generic_category().message(errno));
}

}  // namespace noisec::inline tools
