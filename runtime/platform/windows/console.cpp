#include "runtime/platform/console.hpp"

#include <cstdio>
#include <cstdlib>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

namespace noisec::inline platform {

void set_up_standard_streams() {
    for (std::FILE* const stream : {stdin, stdout, stderr}) {
        // What is typed ends with Ctrl-Z, which only text mode knows.
        if (stream != stdin || _isatty(_fileno(stream)) == 0) {
            _setmode(_fileno(stream), _O_BINARY);
        }
    }
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    // The console outlives this program, so it gets its own code page back.
    static const UINT earlier = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(nullptr);
        SetConsoleOutputCP(earlier);
    });
    const auto on_interrupt = [](DWORD /*event*/) {
        SetConsoleOutputCP(earlier);
        return FALSE;
    };
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

bool errors_go_to_terminal() {
    return terminal_columns().has_value();
}

std::optional<std::size_t> terminal_columns() {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &screen) == 0) {
        return std::nullopt;
    }
    return screen.dwSize.X;
}

}  // namespace noisec::inline platform
