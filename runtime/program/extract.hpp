#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/program/program_data.hpp"

namespace noisec {

/// A copy of `program` with just these outputs, or all if none is named, and what they need.
///
/// Its nodes are numbered depth first from the outputs. The order in which the compiler made them
/// differs between C++ compilers, and must not show in a file.
[[nodiscard]] ProgramData extract(const ProgramData& program, std::span<const std::string> outputs);

/// What `program.requirement_nodes` should hold.
[[nodiscard]] std::vector<NodeId> nodes_of_requirements(const ProgramData& program);

}  // namespace noisec
