#pragma once

#include <algorithm>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "noisec/noisec.hpp"
#include "tests/language/files.hpp"

namespace noisec::test {

using Bytes = std::vector<std::byte>;

inline Bytes bytes_of(std::string_view text) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

/// The script of the saved file.
inline std::string small_script() {
    return read_text(source_path("tests/program/data/small.noise"));
}

/// Why `load` refuses `file`.
inline std::string refusal(std::span<const std::byte> file) {
    try {
        static_cast<void>(Program::load(file));
    } catch (const Error& error) {
        return error.what();
    }
    return "it was loaded";
}

struct NamedProgram {
    std::string name;
    Program program;
};

/// The examples, the golden script of derivatives, and the language's test scripts but for those
/// that are there for their errors.
inline std::vector<NamedProgram> all_programs() {
    std::vector<std::filesystem::path> paths{source_path("tests/golden/scripts/derivatives.noise")};
    for (const char* folder : {"examples", "tests/language/scripts"}) {
        for (const auto& entry : std::filesystem::directory_iterator(source_path(folder))) {
            if (entry.path().extension() == ".noise" &&
                read_text(entry.path()).find("# expect error") == std::string::npos) {
                paths.push_back(entry.path());
            }
        }
    }
    std::ranges::sort(paths);
    std::vector<NamedProgram> programs;
    for (const std::filesystem::path& path : paths) {
        const auto resolver = [&](std::string_view imported, std::string_view /*importer*/) {
            return ImportedScript{std::string(imported), read_text(path.parent_path() / imported)};
        };
        const std::string name = path.filename().string();
        programs.push_back({name, compile(read_text(path), {.name = name, .resolver = resolver})});
    }
    return programs;
}

}  // namespace noisec::test
