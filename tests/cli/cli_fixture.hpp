#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "tests/support/source_tree.hpp"
#include "tests/support/system.hpp"

namespace noisec::test {

using Arguments = std::vector<std::string>;
/// Its id, or its handle.
using Process = std::intptr_t;

struct Launch {
    std::string input{};
    std::string output_path{};        ///< Where standard output goes, if it is not captured.
    std::size_t file_size_limit = 0;  ///< Stands in for a full disk.
};

struct Outcome {
    int status = -1;  ///< The exit status, or minus the signal that ended the process.
    std::string out;
    std::string err;
    long peak_kibibytes = 0;
};

struct Image {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<std::uint8_t> greys;
};

/// Runs the real `noisec` in an empty folder of its own.
class CliTest : public ::testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    [[nodiscard]] Process start(const Arguments& arguments, const Launch& launch = {}) const;
    [[nodiscard]] Outcome finish(Process process) const;
    /// Whether it has a file of our folder open, which need not have a name.
    [[nodiscard]] bool is_writing(Process process) const;
    [[nodiscard]] Outcome run(const Arguments& arguments, const Launch& launch = {}) const;

    /// The standard output of a call that must succeed without a warning.
    std::string succeed(const Arguments& arguments, const Launch& launch = {}) const;
    /// Whether a call exits with `status`, names `cause`, and prints no result.
    [[nodiscard]] ::testing::AssertionResult fails(int status, const std::string& cause,
                                                   const Arguments& arguments,
                                                   const Launch& launch = {}) const;

    [[nodiscard]] std::filesystem::path path(const std::string& name) const;
    void write(const std::string& name, const std::string& bytes) const;
    [[nodiscard]] std::string read(const std::string& name) const;
    [[nodiscard]] std::vector<float> read_floats(const std::string& name) const;
    [[nodiscard]] Image read_image(const std::string& name) const;
    /// The names in the folder, sorted, hidden ones included.
    [[nodiscard]] std::vector<std::string> files() const;

private:
    [[nodiscard]] Process spawn(Arguments arguments, const Launch& launch) const;

    std::filesystem::path root_;
};

inline const std::string terrain_script = source_path("examples/terrain.noise").string();

/// `first`, then `second`.
[[nodiscard]] Arguments joined(Arguments first, const Arguments& second);

}  // namespace noisec::test
