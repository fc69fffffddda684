#include <algorithm>
#include <csignal>
#include <stdexcept>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/cli/cli_fixture.hpp"

namespace noisec::test {

namespace fs = std::filesystem;

Process CliTest::spawn(Arguments arguments, const Launch& launch) const {
    const fs::path folder = path("");
    const std::string output = launch.output_path.empty() ? "../out" : launch.output_path;
    std::vector<char*> argv(arguments.size() + 1);
    std::ranges::transform(arguments, argv.begin(), [](std::string& word) { return word.data(); });

    const pid_t process = ::fork();
    if (process < 0) {
        throw std::runtime_error("cannot fork");
    }
    if (process == 0) {
        // A shell starts background jobs, which this test may be, with SIGINT ignored.
        std::signal(SIGINT, SIG_DFL);
        const rlimit limit{launch.file_size_limit, launch.file_size_limit};
        if (::chdir(folder.c_str()) == 0 && ::dup2(::open("../in", O_RDONLY), 0) == 0 &&
            ::dup2(::open(output.c_str(), O_WRONLY), 1) == 1 &&
            ::dup2(::open("../err", O_WRONLY), 2) == 2 &&
            (launch.file_size_limit == 0 || ::setrlimit(RLIMIT_FSIZE, &limit) == 0)) {
            ::execv(argv[0], argv.data());
        }
        ::_exit(127);
    }
    return process;
}

Outcome CliTest::finish(Process process) const {
    int status = 0;
    rusage usage{};
    EXPECT_EQ(::wait4(static_cast<pid_t>(process), &status, 0, &usage), process);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read("../out"),
            read("../err"), usage.ru_maxrss};
}

bool CliTest::is_writing(Process process) const {
    const fs::path folder = fs::canonical(path(""));
    std::error_code gone;
    return std::ranges::any_of(
        fs::directory_iterator("/proc/" + std::to_string(process) + "/fd", gone),
        [&](const fs::path& link) { return fs::read_symlink(link, gone).parent_path() == folder; });
}

}  // namespace noisec::test
