#include <cerrno>
#include <cstdio>
#include <exception>
#include <iostream>
#include <new>
#include <system_error>

#include "noisec/error.hpp"
#include "runtime/platform/console.hpp"
#include "tools/cli/commands.hpp"
#include "tools/common/usage_error.hpp"

namespace {

void run_command_line(int argc, const char* const* argv) {
    noisec::cli::CommandLine line(
        "A compiler for procedural noise.",
        "Examples:\n"
        "  noisec render terrain.noise -o terrain.png\n"
        "  noisec sample -e 'fbm(simplex(), octaves: 5)' --at 12.5,-3 --seed 42\n"
        "  noisec render --help\n\n"
        "Exit status: 0, 1 for a bad script or a failed job, 2 for a wrong call.");
    for (const auto add_command : noisec::cli::commands) {
        add_command(line);
    }
    line.run(argc, argv);
}

}  // namespace

int main(int argc, char** argv) {
    constexpr int failed_job = 1;
    constexpr int wrong_call = 2;
    noisec::set_up_standard_streams();
    try {
        run_command_line(argc, argv);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot write standard output");
        }
        return 0;
    } catch (const noisec::ScriptError& error) {
        for (const noisec::Diagnostic& diagnostic : error.diagnostics()) {
            std::cerr << diagnostic.to_string() << '\n';
        }
    } catch (const noisec::UsageError& error) {
        std::cerr << "noisec: error: " << error.what() << "\nTry --help.\n";
        return wrong_call;
    } catch (const std::bad_alloc&) {
        std::cerr << "noisec: error: out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << "noisec: error: " << error.what() << '\n';
    }
    return failed_job;
}
