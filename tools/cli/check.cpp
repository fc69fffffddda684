#include <algorithm>
#include <utility>

#include "tools/cli/commands.hpp"
#include "tools/cli/job.hpp"
#include "tools/cli/script.hpp"

namespace noisec::cli {

void run_check(const Settings& settings) {
    const std::optional<int> dims = settings.grid.stated_dims();
    const Script script = read_script(settings);

    // Options that speak of a fill ask whether it would work, which takes a script with an output.
    if (dims || settings.field || !settings.fill.parameters.empty()) {
        const Program program = script.compile();
        const int natural_dims = program.outputs().front().has_2d ? 2 : 3;
        static_cast<void>(prepare_job(program, settings, dims.value_or(natural_dims)));
        return;
    }
    std::vector<Diagnostic> diagnostics = check(script.text, script.options);
    if (std::ranges::count(diagnostics, Diagnostic::Severity::error, &Diagnostic::severity) > 0) {
        throw ScriptError(std::move(diagnostics));
    }
    report(diagnostics);
}

}  // namespace noisec::cli
