#pragma once

#include <map>
#include <string>

#include "noisec/inspect.hpp"

namespace noisec::outlining {

/// The files that compiling has read, by their importer and their path.
using ReadFiles = std::map<std::pair<std::string, std::string>, ImportedScript>;

/// Outlines a script and its imports, and finds the definition of each name.
[[nodiscard]] std::vector<Inspection::Script> link_scripts(Inspection::Script first,
                                                           const ReadFiles& files,
                                                           const Limits& limits);

}  // namespace noisec::outlining
