#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "tools/designer/server/compile_cache.hpp"
#include "tools/designer/server/frame.hpp"
#include "tools/editing/completion.hpp"

// The library's data as the page gets it: see page/src/protocol.ts.

namespace noisec::designer {

using Json = nlohmann::json;

/// Bytes that are not UTF-8, as an imported file may have, become U+FFFD.
[[nodiscard]] std::string text_of(const Json& json);

[[nodiscard]] Json describe_language();
[[nodiscard]] Json describe_script(const Compiled& compiled);

/// `begin` is where the word starts, in UTF-16 units.
[[nodiscard]] Json describe_completions(const editing::Completions& completions, std::size_t begin);
/// Their absolute paths.
[[nodiscard]] Json describe_files(const PixelPaths& paths);
/// Each `--set` that bears on the subject, as NAME=VALUE.
[[nodiscard]] Json describe_given(const Subject& subject, const ParameterValues& numbers);
[[nodiscard]] Json describe_frame(const Frame& frame);

}  // namespace noisec::designer
