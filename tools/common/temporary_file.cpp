#include "tools/common/temporary_file.hpp"

#include <cerrno>
#include <random>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

namespace noisec::inline tools {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view name_prefix = ".noisec-";
constexpr std::string_view name_suffix = ".part";

[[noreturn]] void throw_errno() {
    throw std::system_error(errno, std::generic_category());
}

std::string path_of_descriptor(int descriptor) {
    return fmt::format("/proc/self/fd/{}", descriptor);
}

/// The system frees a lock however its process ends, so a file without one has no writer.
void remove_if_unlocked(const fs::path& file) {
    const int descriptor = ::open(file.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return;
    }
    if (::flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
        ::unlink(file.c_str());
    }
    ::close(descriptor);
}

void remove_abandoned_files(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (name.starts_with(name_prefix) && name.ends_with(name_suffix)) {
            remove_if_unlocked(entry->path());
        }
    }
}

}  // namespace

TemporaryFile::TemporaryFile(const fs::path& folder, Naming naming)
    : path_(folder / fmt::format("{}{}-{:08x}{}", name_prefix, ::getpid(), std::random_device()(),
                                 name_suffix)),
      removal_(std::in_place, path_.c_str()) {
    if (naming == Naming::named || !open_unnamed()) {
        remove_abandoned_files(folder);
        open_named();
    }
}

TemporaryFile::~TemporaryFile() {
    if (has_name_ && !was_moved()) {
        ::unlink(path_.c_str());
    }
    ::close(descriptor_);
}

bool TemporaryFile::open_unnamed() {
#ifdef O_TMPFILE
    descriptor_ = ::open(path_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    // Without /proc, the file could never be given a name.
    if (descriptor_ >= 0 && ::access(path_of_descriptor(descriptor_).c_str(), F_OK) != 0) {
        ::close(std::exchange(descriptor_, -1));
    }
#endif
    return descriptor_ >= 0;
}

void TemporaryFile::open_named() {
    while (!has_name_) {
        descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor_ < 0) {
            throw_errno();
        }
        // If the file system has no locks, nobody can get one to remove the file either.
        ::flock(descriptor_, LOCK_EX);
        // Until it was locked, another process could have taken it for an abandoned one.
        has_name_ = ::access(path_.c_str(), F_OK) == 0 || errno != ENOENT;
        if (!has_name_) {
            ::close(descriptor_);
        }
    }
}

void TemporaryFile::move_to(const fs::path& destination) {
    // Only a rename can replace a file, and it needs a name to start from.
    if (!has_name_ && ::linkat(AT_FDCWD, path_of_descriptor(descriptor_).c_str(), AT_FDCWD,
                               path_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
        throw_errno();
    }
    has_name_ = true;
    fs::rename(path_, destination);
    removal_.reset();
}

}  // namespace noisec::inline tools
