#include <cerrno>
#include <cstdio>
#include <exception>
#include <iostream>
#include <new>
#include <system_error>

#include "noisec/error.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/cli/usage_error.hpp"

int main(int argc, char** argv) {
    constexpr int failed_job = 1;
    constexpr int wrong_call = 2;
    try {
        noisec::cli::run_command_line(argc, argv);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot write standard output");
        }
        return 0;
    } catch (const noisec::ScriptError& error) {
        for (const noisec::Diagnostic& diagnostic : error.diagnostics()) {
            std::cerr << diagnostic.to_string() << '\n';
        }
    } catch (const noisec::cli::UsageError& error) {
        std::cerr << "noisec: error: " << error.what() << "\nTry --help.\n";
        return wrong_call;
    } catch (const std::bad_alloc&) {
        std::cerr << "noisec: error: out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << "noisec: error: " << error.what() << '\n';
    }
    return failed_job;
}
