#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace noisec {

/// The text of a module that comes with noisec: one of the `.noise` files in this folder.
[[nodiscard]] std::optional<std::string_view> standard_module(std::string_view name);

[[nodiscard]] std::span<const std::string_view> standard_module_names();

}  // namespace noisec
