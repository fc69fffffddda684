#include "tests/random/runner/processes.hpp"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace noisec::test {
namespace {

int checked(int result, const char* call) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category(), call);
    }
    return result;
}

int wait_for(pid_t child) {
    int status = 0;
    checked(waitpid(child, &status, 0), "waitpid");
    return status;
}

[[noreturn]] void work_and_report(const std::function<std::optional<Fault>()>& work,
                                  int to) noexcept {
    // Shrinking a crash would otherwise leave hundreds of core files.
    const rlimit none{0, 0};
    setrlimit(RLIMIT_CORE, &none);
    if (const std::optional<Fault> fault = work()) {
        dprintf(to, "%s\n%s", fault->kind.c_str(), fault->detail.c_str());
    }
    _exit(0);
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "noisec-random-XXXXXX";
    checked(mkdtemp(name.data()) != nullptr ? 0 : -1, "mkdtemp");
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

bool run_command(std::vector<std::string> command, const std::filesystem::path& messages) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (std::string& word : command) {
        words.push_back(word.data());
    }
    words.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, messages.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error == 0 && wait_for(child) == 0;
}

std::optional<Fault> isolated(const std::function<std::optional<Fault>()>& work) {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "pipe2");
    const pid_t child = checked(fork(), "fork");
    if (child == 0) {
        work_and_report(work, ends[1]);
    }
    close(ends[1]);
    std::string report;
    std::array<char, 4096> piece{};
    for (ssize_t count = 0; (count = read(ends[0], piece.data(), piece.size())) > 0;) {
        report.append(piece.data(), static_cast<std::size_t>(count));
    }
    close(ends[0]);

    const int status = wait_for(child);
    if (WIFSIGNALED(status)) {
        return WTERMSIG(status) == SIGPROF ? Fault{"a hang", "it used up its CPU time"}
                                           : Fault{"a crash", strsignal(WTERMSIG(status))};
    }
    if (status != 0) {
        return Fault{"a crash", "it exits with " + std::to_string(WEXITSTATUS(status))};
    }
    const std::size_t end = report.find('\n');
    return report.empty() ? std::nullopt
                          : std::optional(Fault{report.substr(0, end), report.substr(end + 1)});
}

void allow_cpu_time(int seconds) {
    const itimerval timer{.it_interval = {}, .it_value = {.tv_sec = seconds, .tv_usec = 0}};
    checked(setitimer(ITIMER_PROF, &timer, nullptr), "setitimer");
}

}  // namespace noisec::test
