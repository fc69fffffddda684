#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "noisec/program.hpp"
#include "tools/cli/render/request.hpp"
#include "tools/cli/script.hpp"
#include "tools/cli/settings.hpp"

namespace noisec::cli {

/// A compiled script, and all the text that went into it.
struct Source {
    /// No names means the script's first output. A name may come more than once.
    Source(Script read, std::vector<std::string> field_names);

    Script script;
    std::map<std::string, std::string> imports;
    Program program;
    /// The names of those that are rendered.
    std::vector<std::string> fields;
};

/// All that it takes to make an image again, as one line of JSON. Whatever bytes the script has,
/// this has only printable ASCII.
[[nodiscard]] std::string describe(const Source& source, const Settings& settings,
                                   const Request& request, std::span<const ValueRange> ranges);

}  // namespace noisec::cli
