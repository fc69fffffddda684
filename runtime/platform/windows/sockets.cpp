#include "runtime/platform/sockets.hpp"

#include "runtime/platform/windows/last_error.hpp"

namespace noisec::inline platform {

// Windows does both of these unasked.

void prepare_listening_socket(std::uintptr_t /*socket*/) {}

void survive_closed_connections() {}

std::error_code last_socket_error() {
    return last_error();
}

}  // namespace noisec::inline platform
