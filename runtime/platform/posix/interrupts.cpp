#include "runtime/platform/interrupts.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <string_view>
#include <system_error>

#include <unistd.h>

namespace noisec::inline platform {
namespace {

std::array<std::atomic<const char*>, 16> unfinished_paths{};

/// While interrupts are held, this is 0 or the signal that waits. Blocking the signal instead would
/// only send it to another thread.
constexpr int not_holding = -1;
std::atomic<int> held_signal = not_holding;

void remove_and_stop(int signal) {
    if (int held = 0; held_signal.compare_exchange_strong(held, signal) || held != not_holding) {
        return;
    }
    bool was_writing = false;
    for (const std::atomic<const char*>& entry : unfinished_paths) {
        if (const char* const path = entry.load(); path != nullptr) {
            ::unlink(path);
            was_writing = true;
        }
    }
    if (was_writing) {
        // On a terminal, the current line holds a progress bar or the echo of Ctrl-C.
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

RemovedOnInterrupt::RemovedOnInterrupt(const std::filesystem::path& path) : path_(path) {
    handle_signals();
    for (std::atomic<const char*>& entry : unfinished_paths) {
        if (const char* vacant = nullptr; entry.compare_exchange_strong(vacant, path_.c_str())) {
            return;
        }
    }
    throw std::system_error(std::make_error_code(std::errc::too_many_files_open));
}

RemovedOnInterrupt::~RemovedOnInterrupt() {
    for (std::atomic<const char*>& entry : unfinished_paths) {
        const char* own = path_.c_str();
        entry.compare_exchange_strong(own, nullptr);
    }
}

InterruptsHeld::InterruptsHeld() {
    held_signal = 0;
}

InterruptsHeld::~InterruptsHeld() {
    if (const int signal = held_signal.exchange(not_holding); signal > 0) {
        std::raise(signal);
    }
}

}  // namespace noisec::inline platform
