#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "noisec/compile.hpp"
#include "tools/designer/server/serve.hpp"

namespace noisec::designer {

/// All that the designer does to files: it reads one script and its imports, and writes that
/// script. Texts are as to_edited_text() gives them; a save keeps the file's encoding and line
/// ends. Failures throw Error. Threads may share it.
class ScriptFolder {
public:
    explicit ScriptFolder(const Launch& launch);

    /// The script's file name, which is its name in messages.
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] const Limits& limits() const { return importing_.limits; }

    /// Nothing if the script does not exist.
    [[nodiscard]] std::optional<std::string> read() const;

    /// Replaces the script whole, unless it holds something other than `expected`.
    void write(const std::string& text, const std::optional<std::string>& expected);

    /// An ImportResolver. Names are relative to the folder.
    [[nodiscard]] ImportedScript import(std::string_view path, std::string_view importer);

    /// A hash that changes whenever a file changes that the script has tried to import.
    [[nodiscard]] std::string imports_stamp() const;

private:
    [[nodiscard]] std::optional<std::string> read_bytes() const;
    [[nodiscard]] ImportedScript read_module(std::string_view path,
                                             std::string_view importer) const;

    std::string name_;
    std::filesystem::path folder_;
    /// Where the script's name led at the start, which is elsewhere if it is a link.
    std::filesystem::path file_;
    CompileOptions importing_;

    mutable std::mutex mutex_;
    /// Each path that was asked for, with its importer.
    std::set<std::pair<std::string, std::string>> imported_;
};

}  // namespace noisec::designer
