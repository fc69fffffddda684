#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/random/runner/fault.hpp"

namespace noisec::test {

/// For the files of compilers. It is removed with all that it holds.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// Whether a program was found and succeeded. What it prints goes to the file `messages`.
bool run_command(std::vector<std::string> command, const std::filesystem::path& messages);

/// Does `work` in a child process, so that a crash or a hang is one more fault.
std::optional<Fault> isolated(const std::function<std::optional<Fault>()>& work);

/// Within `isolated`, counts it as a hang to use this much more CPU time before the next call.
void allow_cpu_time(int seconds);

}  // namespace noisec::test
