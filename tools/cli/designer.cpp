#include <string>

#include <fmt/format.h>

#include "tools/cli/commands.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/common/numbers.hpp"
#include "tools/common/usage_error.hpp"
#include "tools/designer/server/serve.hpp"

namespace noisec::cli {
namespace {

int parse_up_to(std::string_view option, Text text, int most) {
    const std::int64_t number = parse_integer(option, text);
    if (number < 0 || number > most) {
        throw UsageError(fmt::format("{} must be from 0 to {}, not {}", option, most, text));
    }
    return static_cast<int>(number);
}

void run_designer(designer::Launch& launch) {
    if (launch.script_path.empty() || launch.script_path == "-") {
        throw UsageError(
            "the designer needs a file to save to, as in: noisec designer world.noise");
    }
    designer::serve(launch);
}

}  // namespace

void add_designer(CommandLine& line) {
    Command command = line.add("designer", "Shape a script in the browser, and see it at once",
                               "  noisec designer world.noise\n"
                               "  noisec designer world.noise --seed 42 --port 8080 --no-browser");
    designer::Launch& launch = command.runs(run_designer);
    command.value("SCRIPT", "", "The script to edit; it need not exist yet",
                  [&](Text text) { launch.script_path = text; });
    add_trust_options(command, launch.import_folders, launch.limits);
    command.value("--field", "NAME", "The output or let to show first",
                  [&](Text text) { launch.field = text; });
    command.value("--seed", "N", "The world seed to start with (default: 0)",
                  [&](Text text) { launch.seed = parse_seed("--seed", text); });
    command
        .value("--set", "NAME=VALUE", set_help,
               [&](Text text) { set_parameter(launch.numbers, launch.paths, text); })
        .repeats();
    command.value("--threads", "N", "The most threads for a fill (default: 0, for all)",
                  [&](Text text) { launch.threads = parse_up_to("--threads", text, 65535); });
    command.value("--port", "N",
                  "The port on 127.0.0.1 (default: the script's usual one, if it is free)",
                  [&](Text text) { launch.port = parse_up_to("--port", text, 65535); });
    command.flag("--no-browser", "Only print the page's address",
                 [&] { launch.opens_browser = false; });
}

}  // namespace noisec::cli
