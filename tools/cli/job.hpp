#pragma once

#include "noisec/generator.hpp"
#include "noisec/program.hpp"
#include "tools/cli/settings.hpp"

namespace noisec::cli {

/// Reads the files that `--set` named, and binds them to the program's images and volumes.
void load_files(const Program& program, Settings& settings);

/// The code for `outputs` of `program`, by default its first, ready to run. Refuses now what a fill
/// would refuse later.
[[nodiscard]] Generator prepare_fields(const Program& program, const Settings& settings, int dims,
                                       Layout layout, std::vector<std::string> outputs = {});

/// The same, after it has reported the program's warnings.
[[nodiscard]] Generator prepare_job(const Program& program, const Settings& settings, int dims,
                                    Layout layout = Layout::grid,
                                    const std::vector<std::string>& outputs = {});

/// As prepare_job, for a scatter.
[[nodiscard]] Generator prepare_scatter(const Program& program, const Settings& settings, int dims,
                                        const std::string& output);

/// Whichever of those two suits the first output.
[[nodiscard]] Generator prepare_first(const Program& program, const Settings& settings, int dims);

}  // namespace noisec::cli
