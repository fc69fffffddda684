#pragma once

#include <span>
#include <string>

#include "noisec/program.hpp"

/// What a kernel is like unless the user says otherwise.
namespace noisec::inline tools {

/// A C identifier, from the name of the file that it goes to.
[[nodiscard]] std::string name_from_file(const std::string& file);

/// 2, unless one of the outputs needs `z`.
[[nodiscard]] int natural_dims(std::span<const Output> outputs);

}  // namespace noisec::inline tools
