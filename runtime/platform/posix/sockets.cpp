#include "runtime/platform/sockets.hpp"

#include <cerrno>
#include <csignal>

#include <fcntl.h>
#include <sys/socket.h>

namespace noisec::inline platform {

void prepare_listening_socket(std::uintptr_t socket) {
    const int descriptor = static_cast<int>(socket);
    const int yes = 1;
    ::setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    ::fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

void survive_closed_connections() {
    // Ignoring it would not last, since writing a file installs a handler for it.
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

std::error_code last_socket_error() {
    return {errno, std::generic_category()};
}

}  // namespace noisec::inline platform
