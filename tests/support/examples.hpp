#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "noisec/noisec.hpp"
#include "tests/support/source_tree.hpp"

namespace noisec::test {

/// The file names of the scripts in examples/.
inline std::vector<std::string> example_names() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(source_path("examples"))) {
        if (entry.path().extension() == ".noise") {
            names.push_back(entry.path().filename().string());
        }
    }
    std::ranges::sort(names);
    return names;
}

/// The outputs that are not scatters.
inline std::vector<Output> fields_of(const Program& program) {
    std::vector<Output> fields(program.outputs().begin(), program.outputs().end());
    std::erase_if(fields, [](const Output& output) { return output.is_scatter; });
    return fields;
}

inline Program compile_example(const std::string& name, const Limits& limits = {}) {
    std::ostringstream text;
    text << std::ifstream(source_path("examples") / name).rdbuf();
    return compile(text.str(), {.name = name, .limits = limits});
}

}  // namespace noisec::test
