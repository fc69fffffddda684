#include "runtime/platform/temporary_file.hpp"

#include <cerrno>
#include <random>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace noisec::inline platform {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view name_prefix = ".noisec-";
constexpr std::string_view name_suffix = ".part";

[[noreturn]] void throw_errno() {
    throw std::system_error(errno, std::generic_category());
}

std::string path_of_descriptor(int descriptor) {
    return std::string("/proc/self/fd/").append(std::to_string(descriptor));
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

std::string new_name() {
    return std::string(name_prefix)
        .append(std::to_string(::getpid()))
        .append("-")
        .append(std::to_string(std::random_device()()))
        .append(name_suffix);
}

/// Negative if the file system cannot do it.
int open_unnamed([[maybe_unused]] const fs::path& folder) {
    int descriptor = -1;
#ifdef O_TMPFILE
    descriptor = ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    // Without /proc, the file could never be given a name.
    if (descriptor >= 0 && ::access(path_of_descriptor(descriptor).c_str(), F_OK) != 0) {
        ::close(std::exchange(descriptor, -1));
    }
#endif
    return descriptor;
}

int open_named(const fs::path& path) {
    while (true) {
        const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0) {
            throw_errno();
        }
        // If the file system has no locks, nobody can get one to remove the file either.
        ::flock(descriptor, LOCK_EX);
        // Until it was locked, another process could have taken it for an abandoned one.
        if (::access(path.c_str(), F_OK) == 0 || errno != ENOENT) {
            return descriptor;
        }
        ::close(descriptor);
    }
}

}  // namespace

void replace_file(const fs::path& source, const fs::path& destination) {
    fs::rename(source, destination);
}

struct TemporaryFile::Handle {
    int descriptor = -1;
    bool has_name = false;
};

TemporaryFile::TemporaryFile(const fs::path& folder, Naming naming)
    : path_(folder / new_name()),
      removal_(std::in_place, path_),
      handle_(std::make_unique<Handle>()) {
    handle_->descriptor = naming == Naming::named ? -1 : open_unnamed(folder);
    if (handle_->descriptor < 0) {
        remove_abandoned_files(folder);
        *handle_ = {.descriptor = open_named(path_), .has_name = true};
    }
}

TemporaryFile::~TemporaryFile() {
    if (handle_->has_name && !was_moved()) {
        ::unlink(path_.c_str());
    }
    ::close(handle_->descriptor);
}

void TemporaryFile::stand_in_for(const fs::path& earlier) {
    struct stat status{};
    if (::access(earlier.c_str(), W_OK) != 0 || ::stat(earlier.c_str(), &status) != 0) {
        throw_errno();
    }
    // Some file systems have no permissions, which is no reason to fail.
    ::fchmod(handle_->descriptor, status.st_mode & 0777);
}

void TemporaryFile::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const auto written = ::write(handle_->descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            throw_errno();
        }
    }
}

std::uint64_t TemporaryFile::seek(std::int64_t offset, int whence) {
    const off_t place = ::lseek(handle_->descriptor, offset, whence);
    if (place < 0) {
        throw_errno();
    }
    return static_cast<std::uint64_t>(place);
}

void TemporaryFile::flush() {
    if (::fsync(handle_->descriptor) != 0) {
        throw_errno();
    }
}

void TemporaryFile::move_to(const fs::path& destination) {
    // Only a rename can replace a file, and it needs a name to start from.
    if (!handle_->has_name && ::linkat(AT_FDCWD, path_of_descriptor(handle_->descriptor).c_str(),
                                       AT_FDCWD, path_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
        throw_errno();
    }
    handle_->has_name = true;
    replace_file(path_, destination);
    removal_.reset();
}

}  // namespace noisec::inline platform
