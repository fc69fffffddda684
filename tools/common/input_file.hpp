#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <span>
#include <string>

namespace noisec::inline tools {

/// A file that is read in pieces, since it may have no end. Failures throw Error with the reason.
class InputFile {
public:
    /// "-" is standard input.
    explicit InputFile(const std::string& path);

    /// The name to show for it.
    [[nodiscard]] const std::string& name() const { return name_; }

    /// The next `count` bytes, or fewer at the end.
    [[nodiscard]] std::string read(std::size_t count);

    /// Fills `bytes`, or throws Error with only the reason.
    void read_exactly(std::span<std::byte> bytes);

private:
    [[noreturn]] void fail() const;

    std::string name_;
    std::unique_ptr<std::FILE, void (*)(std::FILE*)> stream_;
};

}  // namespace noisec::inline tools
