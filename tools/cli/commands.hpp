#pragma once

#include <array>

#include "tools/cli/command_line.hpp"

// Each command is a file of its name, which declares its options and does its work.

namespace noisec::cli {

void add_render(CommandLine& line);
void add_sample(CommandLine& line);
void add_scatter(CommandLine& line);
void add_check(CommandLine& line);
void add_explain(CommandLine& line);
void add_bench(CommandLine& line);
void add_export(CommandLine& line);
void add_designer(CommandLine& line);
void add_format(CommandLine& line);
void add_lsp(CommandLine& line);

/// In the order of the help.
inline constexpr std::array commands{
    add_render, add_sample, add_scatter,  add_check,  add_explain,
    add_bench,  add_export, add_designer, add_format, add_lsp,
};

}  // namespace noisec::cli
