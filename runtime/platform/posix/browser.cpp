#include "runtime/platform/browser.hpp"

#include <array>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace noisec::inline platform {
namespace {

std::string variable(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string browser_program() {
    if (const std::string chosen = variable("BROWSER"); !chosen.empty()) {
        return chosen.substr(0, chosen.find(':'));
    }
    // Without a desktop, xdg-open would take over the terminal with a text browser.
    return variable("DISPLAY").empty() && variable("WAYLAND_DISPLAY").empty() ? "" : "xdg-open";
}

}  // namespace

void open_in_browser(std::string url) {
    std::string program = browser_program();
    if (program.empty()) {
        return;
    }
    // In a group of its own, so that Ctrl-C here does not close the user's browser.
    posix_spawnattr_t attributes;
    sigset_t no_signals;
    sigemptyset(&no_signals);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &no_signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

    const std::array<char*, 3> arguments{program.data(), url.data(), nullptr};
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, program.c_str(), nullptr, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot run '" + program + "'");
    }
    std::thread([child] { ::waitpid(child, nullptr, 0); }).detach();
}

}  // namespace noisec::inline platform
