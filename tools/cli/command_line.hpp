#pragma once

namespace noisec::cli {

/// Reads the arguments, and runs the command that they name or prints the help that they ask for.
void run_command_line(int argc, const char* const* argv);

}  // namespace noisec::cli
