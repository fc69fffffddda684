#include "tools/cli/input_file.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "noisec/error.hpp"

namespace noisec::cli {
namespace {

[[noreturn]] void fail(const std::string& name) {
    const std::string reason = std::generic_category().message(errno);
    throw Error("cannot read '" + name + "': " + reason);
}

std::string read_stream(std::FILE* stream, const std::string& name) {
    std::string text;
    std::array<char, 16384> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream)) {
        text.append(block.data(), count);
    }
    if (std::ferror(stream) != 0) {
        fail(name);
    }
    return text;
}

}  // namespace

std::string read_file(const std::string& path) {
    const auto close = [](std::FILE* stream) { std::fclose(stream); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
    if (!file) {
        fail(path);
    }
    return read_stream(file.get(), path);
}

Input read_input(const std::string& argument) {
    if (argument == "-") {
        const std::string name = "<stdin>";
        return {name, read_stream(stdin, name)};
    }
    return {argument, read_file(argument)};
}

}  // namespace noisec::cli
