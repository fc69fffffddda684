#include <algorithm>
#include <array>
#include <bit>

#include "runtime/platform/windows/last_error.hpp"
#include "tests/cli/cli_fixture.hpp"

// It needs windows.h before it.
#include <psapi.h>

namespace noisec::test {
namespace {

/// Backslashes are doubled only before a quote.
std::string quoted_word(const std::string& word) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
        text.append(letter == '"' ? backslashes + 1 : 0, '\\') += letter;
        backslashes = letter == '\\' ? backslashes + 1 : 0;
    }
    return text.append(backslashes, '\\') + "\" ";
}

HANDLE open_for_child(const std::filesystem::path& file, DWORD access) {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    return CreateFileW(file.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                       OPEN_EXISTING, 0, nullptr);
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): other systems need a copy
Process CliTest::spawn(Arguments arguments, const Launch& launch) const {
    EXPECT_TRUE(launch.file_size_limit == 0 && launch.output_path.empty());
    std::string line;
    for (const std::string& word : arguments) {
        line += quoted_word(word);
    }
    STARTUPINFOA startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = open_for_child(path("../in"), GENERIC_READ);
    startup.hStdOutput = open_for_child(path("../out"), GENERIC_WRITE);
    startup.hStdError = open_for_child(path("../err"), GENERIC_WRITE);
    PROCESS_INFORMATION child{};
    if (CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr,
                       path("").string().c_str(), &startup, &child) == FALSE) {
        throw std::system_error(last_error(), line);
    }
    for (HANDLE own : {startup.hStdInput, startup.hStdOutput, startup.hStdError, child.hThread}) {
        CloseHandle(own);
    }
    return std::bit_cast<Process>(child.hProcess);
}

Outcome CliTest::finish(Process process) const {
    auto* const child = std::bit_cast<HANDLE>(process);
    // Wine forgets the peak as the process ends, so it is asked all along.
    std::size_t peak = 0;
    do {
        PROCESS_MEMORY_COUNTERS memory{};
        GetProcessMemoryInfo(child, &memory, sizeof memory);
        peak = std::max<std::size_t>(peak, memory.PeakWorkingSetSize);
    } while (WaitForSingleObject(child, 5) == WAIT_TIMEOUT);
    DWORD status = 0;
    GetExitCodeProcess(child, &status);
    CloseHandle(child);
    return {static_cast<int>(status), read("../out"), read("../err"),
            static_cast<long>(peak >> 10)};
}

bool CliTest::is_writing(Process /*process*/) const {
    return std::ranges::any_of(files(),
                               [](const std::string& name) { return name.ends_with(".part"); });
}

}  // namespace noisec::test
