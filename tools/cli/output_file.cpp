#include "tools/cli/output_file.hpp"

#include <algorithm>
#include <array>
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

/// The temporary files, for the signal handler to remove.
std::array<std::atomic<const char*>, 16> unfinished_paths{};

/// Null if the list is full.
std::atomic<const char*>* list_as_unfinished(const char* path) {
    for (std::atomic<const char*>& entry : unfinished_paths) {
        if (const char* vacant = nullptr; entry.compare_exchange_strong(vacant, path)) {
            return &entry;
        }
    }
    return nullptr;
}

/// A signal must not stop a commit halfway. Blocking it would only send it to another thread.
constexpr int not_holding = -1;
std::atomic<int> held_signal = not_holding;

class SignalsHeld {
public:
    SignalsHeld() { held_signal = 0; }
    ~SignalsHeld() {
        if (const int signal = held_signal.exchange(not_holding); signal > 0) {
            std::raise(signal);
        }
    }
    SignalsHeld(const SignalsHeld&) = delete;
    SignalsHeld& operator=(const SignalsHeld&) = delete;
};

void remove_and_stop(int signal) {
    if (int held = 0; held_signal.compare_exchange_strong(held, signal) || held != not_holding) {
        return;
    }
    bool removed = false;
    for (const std::atomic<const char*>& entry : unfinished_paths) {
        const char* const path = entry.load();
        removed |= path != nullptr && ::unlink(path) == 0;
    }
    if (removed) {
        // A terminal's line holds a progress bar, or the echo of Ctrl-C.
        std::string_view message = "\nnoisec: interrupted; no file was written\n";
        message.remove_prefix(::isatty(STDERR_FILENO) != 0 ? 0 : 1);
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
    listing_ = list_as_unfinished(temporary_.c_str());
    if (listing_ == nullptr) {
        fail("too many files are being written at once");
    }
    descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
        *listing_ = nullptr;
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
    if (listing_ != nullptr) {
        ::unlink(temporary_.c_str());
        *listing_ = nullptr;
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

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the file
std::uint64_t OutputFile::seek(std::int64_t offset, int whence) {
    const off_t place = ::lseek(descriptor_, offset, whence);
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
        file->flush_and_close();
    }
    const SignalsHeld held;
    try {
        for (OutputFile* const file : files) {
            // Nothing can fail after the last one.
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

void OutputFile::flush_and_close() {
    if (::fsync(descriptor_) != 0 || ::close(std::exchange(descriptor_, -1)) != 0) {
        fail_with_errno();
    }
}

void OutputFile::keep_earlier() {
    std::error_code ignored;
    if (!fs::is_regular_file(destination_, ignored)) {
        return;
    }
    fs::path kept = fs::path(temporary_).replace_extension(".old");
    // A link leaves it under its name meanwhile, but some file systems have none.
    if (::link(destination_.c_str(), kept.c_str()) != 0 &&
        std::rename(destination_.c_str(), kept.c_str()) != 0) {
        fail_with_errno();
    }
    kept_ = std::move(kept);
}

void OutputFile::put_in_place() {
    if (std::rename(temporary_.c_str(), destination_.c_str()) != 0) {
        fail_with_errno();
    }
    *std::exchange(listing_, nullptr) = nullptr;
}

void OutputFile::restore_earlier() {
    if (kept_.empty() && listing_ == nullptr) {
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

}  // namespace noisec::cli
