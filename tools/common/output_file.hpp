#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "runtime/platform/temporary_file.hpp"

namespace noisec::inline tools {

/// A file that appears whole or not at all. The bytes go to a TemporaryFile in the same folder
/// until `commit`. Failures throw Error.
class OutputFile {
public:
    explicit OutputFile(std::string path);

    /// Fails now if the disk has no room for this many bytes.
    void require_room(std::uintmax_t bytes) const;

    void write(std::span<const std::byte> bytes);

    /// As lseek: moves the place of the next write, and returns it.
    std::uint64_t seek(std::int64_t offset, int whence);

    /// Puts the file in place of any earlier one.
    void commit() { commit_together({this}); }

    /// Commits all of the files, or leaves every earlier one as it was.
    static void commit_together(const std::vector<OutputFile*>& files);

private:
    void keep_earlier();
    void restore_earlier();

    [[noreturn]] void fail(const std::string& reason) const;
    /// Turns a std::system_error from `work` into a failure.
    template <class Work>
    auto attempt(Work work) const;

    std::string name_;
    std::filesystem::path destination_;
    std::unique_ptr<TemporaryFile> temporary_;
    /// The file that this one replaces, while a commit may still be undone; otherwise empty.
    std::filesystem::path kept_;
};

/// With its dot, in lower case; empty if the name has none.
[[nodiscard]] std::string extension_of(const std::string& file);

}  // namespace noisec::inline tools
