#include <iostream>

#include "tools/cli/commands.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/lsp/serve.hpp"

namespace noisec::cli {
namespace {

void run_lsp(CompileOptions& options) {
    // Only a stream with a buffer of its own can tell whether more messages are waiting.
    std::ios::sync_with_stdio(false);
    if (!lsp::serve(std::cin, std::cout, options)) {
        throw Error("the editor left without a shutdown");
    }
}

}  // namespace

void add_lsp(CommandLine& line) {
    Command command = line.add("lsp", "Serve an editor on standard input and output",
                               "  noisec lsp --import-folder ../shared_scripts");
    CompileOptions& options = command.runs(run_lsp);
    add_trust_options(command, options.import_folders, options.limits);
    command.flag("--stdio", "Some editors pass this", [] {}).hide();
}

}  // namespace noisec::cli
