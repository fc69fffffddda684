#include "tools/common/input_file.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "noisec/error.hpp"

namespace noisec::inline tools {
namespace {

void close_unless_standard(std::FILE* stream) {
    if (stream != stdin) {
        std::fclose(stream);
    }
}

}  // namespace

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path),
      stream_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close_unless_standard) {
    if (!stream_) {
        fail();
    }
}

std::string InputFile::read(std::size_t count) {
    constexpr std::size_t block = 65536;
    std::string bytes;
    while (bytes.size() < count && std::feof(stream_.get()) == 0) {
        const std::size_t had = bytes.size();
        bytes.resize(std::min(had + block, count));
        bytes.resize(had + std::fread(&bytes[had], 1, bytes.size() - had, stream_.get()));
        if (std::ferror(stream_.get()) != 0) {
            fail();
        }
    }
    return bytes;
}

void InputFile::read_exactly(std::span<std::byte> bytes) {
    if (std::fread(bytes.data(), 1, bytes.size(), stream_.get()) < bytes.size()) {
        throw Error(std::ferror(stream_.get()) != 0 ? std::generic_category().message(errno)
                                                    : "it is cut short");
    }
}

void InputFile::fail() const {
    const int code = errno;
    // Windows says of a folder only that it is denied.
    std::error_code ignored;
    const std::string reason = std::generic_category().message(
        std::filesystem::is_directory(name_, ignored) ? EISDIR : code);
    throw Error("cannot read '" + name_ + "': " + reason);
}

}  // namespace noisec::inline tools
