#include <algorithm>
#include <utility>

#include "tools/cli/commands.hpp"
#include "tools/cli/job.hpp"
#include "tools/cli/script.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/common/kernel_defaults.hpp"

namespace noisec::cli {
namespace {

void run_check(Settings& settings) {
    const std::optional<int> dims = settings.grid.stated_dims();
    const Script script = read_script(settings);

    // Options that speak of a fill ask whether it would work, which takes a script with an output.
    if (dims || settings.field || !settings.fill.parameters.empty() || !settings.paths.empty()) {
        const Program program = script.compile();
        load_files(program, settings);
        const int usual = natural_dims(program.outputs().first(1));
        static_cast<void>(prepare_first(program, settings, dims.value_or(usual)));
        return;
    }
    if (script.is_program_file()) {
        static_cast<void>(script.compile());
        return;
    }
    std::vector<Diagnostic> diagnostics = check(script.text, script.options);
    if (std::ranges::count(diagnostics, Diagnostic::Severity::error, &Diagnostic::severity) > 0) {
        throw ScriptError(std::move(diagnostics));
    }
    report(diagnostics);
}

}  // namespace

void add_check(CommandLine& line) {
    Command command = line.add("check", "Report a script's errors and warnings",
                               "  noisec check terrain.noise\n"
                               "  noisec check terrain.noise --field density --set ruggedness=0.8");
    add_fill_options(command, command.runs(run_check));
}

}  // namespace noisec::cli
