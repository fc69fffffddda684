#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/cli/command_line.hpp"
#include "tools/cli/settings.hpp"

// Groups of options that commands choose from. After each, a command's own options get a section
// of their own in the help.

namespace noisec::cli {

/// `--import-folder` and `--limit`, in the current section.
void add_trust_options(Command& command, std::vector<std::string>& import_folders, Limits& limits);

/// SCRIPT, `-e` and the two above.
void add_script_options(Command& command, Settings& settings);

/// `--field`, `--seed` and `--set`.
void add_field_options(Command& command, Settings& settings);

/// `--size`, `--origin`, `--step` and `--start`.
void add_grid_options(Command& command, GridSettings& grid);

inline constexpr const char* lod_section = "Level of detail (each of these turns it on)";

/// `--lod` and the four that tune it.
void add_lod_options(Command& command, std::optional<Lod>& chosen);

/// `--backend` and `--threads`.
void add_running_options(Command& command, Settings& settings);

/// All of the groups, for a command that fills.
void add_fill_options(Command& command, Settings& settings);

/// Reads the `NAME=VALUE` of a `--set`.
void set_parameter(ParameterValues& parameters, std::string_view text);

}  // namespace noisec::cli
