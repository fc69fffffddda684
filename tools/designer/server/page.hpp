#pragma once

#include <span>
#include <string_view>

namespace noisec::designer {

struct PageFile {
    std::string_view name;
    std::string_view type;
    std::string_view bytes;
};

/// The bundled page. page/build.mjs writes the definition.
[[nodiscard]] std::span<const PageFile> page_files();

}  // namespace noisec::designer
