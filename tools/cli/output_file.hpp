#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

namespace noisec::cli {

/// A file that appears whole or not at all. The bytes go to a temporary file beside it, which an
/// error or a signal such as Ctrl-C removes. Only one may exist at a time. Failures throw Error.
class OutputFile {
public:
    explicit OutputFile(std::string path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    /// Fails now if the disk has no room for this many bytes.
    void require_room(std::uintmax_t bytes) const;

    void write(std::span<const std::byte> bytes);

    /// Puts the file in place of any earlier one.
    void commit();

private:
    [[noreturn]] void fail(const std::string& reason) const;
    [[noreturn]] void fail_with_errno() const;

    std::string name_;
    std::filesystem::path destination_;
    std::filesystem::path temporary_;
    int descriptor_ = -1;
};

}  // namespace noisec::cli
