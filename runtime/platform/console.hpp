#pragma once

#include <cstddef>
#include <optional>

namespace noisec::inline platform {

/// Makes the standard streams pass bytes unchanged, and a terminal show them as UTF-8.
void set_up_standard_streams();

[[nodiscard]] bool errors_go_to_terminal();

/// The width of that terminal, if it tells.
[[nodiscard]] std::optional<std::size_t> terminal_columns();

}  // namespace noisec::inline platform
