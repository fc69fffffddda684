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

void add_limit_option(Command& command, Limits& limits);
/// `--import-folder` and `--limit`, in the current section.
void add_trust_options(Command& command, std::vector<std::string>& import_folders, Limits& limits);

/// SCRIPT, `-e` and the two above.
void add_script_options(Command& command, Settings& settings);

inline constexpr const char* set_help =
    "Set a param to a number, true or false, or to a PNG, TIFF, EXR or .npy file; repeats";

/// The names in a `--field`, which may come twice.
[[nodiscard]] std::vector<std::string> split_fields(Text list);

/// `--seed` and `--set`.
void add_world_options(Command& command, Settings& settings);

/// `--field` and the two above.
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

/// Reads the `NAME=VALUE` of a `--set`. A value that is no number is taken for a path, until the
/// script shows whether it may be one.
void set_parameter(ParameterValues& numbers, PixelPaths& paths, std::string_view text);

/// Adds the names between commas of a `--field` that repeats.
void add_fields(std::vector<std::string>& fields, Text list);

}  // namespace noisec::cli
