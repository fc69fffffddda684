#include "tools/common/kernel_defaults.hpp"

#include <algorithm>
#include <filesystem>
#include <locale>

namespace noisec::inline tools {

std::string name_from_file(const std::string& file) {
    const auto is_letter = [](char letter) { return std::isalpha(letter, std::locale::classic()); };
    std::string name = std::filesystem::path(file).stem().string();
    std::ranges::replace_if(
        name, [](char letter) { return !std::isalnum(letter, std::locale::classic()); }, '_');
    return !name.empty() && is_letter(name[0]) ? name : "noise_" + name;
}

int natural_dims(std::span<const Output> outputs) {
    return std::ranges::all_of(outputs, &Output::has_2d) ? 2 : 3;
}

}  // namespace noisec::inline tools
