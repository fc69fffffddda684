#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace noisec::cli {

/// A file that appears whole or not at all. The bytes go to a temporary file beside it, which an
/// error or a signal such as Ctrl-C removes. Failures throw Error.
class OutputFile {
public:
    explicit OutputFile(std::string path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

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
    void flush_and_close();
    void keep_earlier();
    void put_in_place();
    void restore_earlier();

    [[noreturn]] void fail(const std::string& reason) const;
    [[noreturn]] void fail_with_errno() const;

    std::string name_;
    std::filesystem::path destination_;
    std::filesystem::path temporary_;
    /// The file that this one replaces, while a commit may still be undone; otherwise empty.
    std::filesystem::path kept_;
    /// Where the signal handler finds `temporary_`; null once there is none.
    std::atomic<const char*>* listing_ = nullptr;
    int descriptor_ = -1;
};

}  // namespace noisec::cli
