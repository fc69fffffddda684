#pragma once

#include <cstdint>
#include <system_error>

namespace noisec::inline platform {

/// Lets a server take a port that its last run has just left, but share it with no other program.
void prepare_listening_socket(std::uintptr_t socket);

/// A peer that leaves then makes a write fail, and does not end the process. It holds for this
/// thread and those that it starts.
void survive_closed_connections();

/// Why this thread's last call on a socket failed.
[[nodiscard]] std::error_code last_socket_error();

}  // namespace noisec::inline platform
