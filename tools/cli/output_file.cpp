#include "tools/cli/output_file.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <random>
#include <string_view>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "noisec/error.hpp"

namespace noisec::cli {
namespace {

namespace fs = std::filesystem;

/// The temporary file, for the signal handler to remove.
std::atomic<const char*> unfinished_path = nullptr;

void remove_and_stop(int signal) {
    if (const char* const path = unfinished_path.load()) {
        ::unlink(path);
        constexpr std::string_view message = "noisec: interrupted; no file was written\n";
        [[maybe_unused]] const auto ignored =
            ::write(STDERR_FILENO, message.data(), message.size());
    }
    // Dying of the signal itself tells a shell to stop its loop too.
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void handle_signals() {
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU}) {
        if (std::signal(signal, remove_and_stop) == SIG_IGN) {
            std::signal(signal, SIG_IGN);  // As under nohup.
        }
    }
    // A limit on file size then makes a write fail, as a full disk does.
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace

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

    temporary_ = destination_.parent_path() /
                 fmt::format(".noisec-{}-{:08x}.tmp", ::getpid(), std::random_device()());
    handle_signals();
    unfinished_path = temporary_.c_str();
    descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
        unfinished_path = nullptr;
        fail_with_errno();
    }
    if (fs::exists(earlier)) {
        // Some file systems have no permissions, which is no reason to fail.
        fs::permissions(temporary_, earlier.permissions() & fs::perms::all, error);
    }
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) {
        ::close(descriptor_);
    }
    if (unfinished_path != nullptr) {
        ::unlink(temporary_.c_str());
        unfinished_path = nullptr;
    }
}

void OutputFile::require_room(std::uintmax_t bytes) const {
    std::error_code error;
    const fs::space_info space = fs::space(temporary_, error);
    if (!error && space.capacity > 0 && space.free < bytes) {
        fail(fmt::format("it needs {} bytes, and the disk has {} free", bytes, space.free));
    }
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the file
void OutputFile::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const auto written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            fail_with_errno();
        }
    }
}

void OutputFile::commit() {
    if (::fsync(descriptor_) != 0 || ::close(std::exchange(descriptor_, -1)) != 0 ||
        std::rename(temporary_.c_str(), destination_.c_str()) != 0) {
        fail_with_errno();
    }
    unfinished_path = nullptr;
}

void OutputFile::fail(const std::string& reason) const {
    throw Error(fmt::format("cannot write '{}': {}", name_, reason));
}

void OutputFile::fail_with_errno() const {
    fail(std::generic_category().message(errno));
}

}  // namespace noisec::cli
