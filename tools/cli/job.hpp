#pragma once

#include "noisec/generator.hpp"
#include "noisec/program.hpp"
#include "tools/cli/settings.hpp"

namespace noisec::cli {

/// The code for `outputs` of `program`, by default its first, ready to run. Reports the program's
/// warnings, and refuses now the parameters that a fill would refuse later.
[[nodiscard]] Generator prepare_job(const Program& program, const Settings& settings, int dims,
                                    Layout layout = Layout::grid,
                                    const std::vector<std::string>& outputs = {});

}  // namespace noisec::cli
