#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "noisec/compile.hpp"

namespace noisec::designer {

/// All that the designer does to files: it reads in one script's folder, and writes that script.
/// Texts have bare line feeds and no byte order mark; a save keeps the file's own habits. Failures
/// throw Error. Threads may share it.
class ScriptFolder {
public:
    explicit ScriptFolder(const std::string& script_path);

    /// The script's file name, which is its name in messages.
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

    /// Nothing if the script does not exist.
    [[nodiscard]] std::optional<std::string> read() const;

    /// Replaces the script whole, unless it holds something other than `expected`.
    void write(const std::string& text, const std::optional<std::string>& expected);

    /// An ImportResolver. Names are relative to the folder.
    [[nodiscard]] ImportedScript import(std::string_view path, std::string_view importer);

    /// It changes when a file does that a script has tried to import.
    [[nodiscard]] std::string imports_stamp() const;

private:
    [[nodiscard]] std::optional<std::string> read_bytes() const;

    std::string name_;
    std::filesystem::path folder_;
    /// Where the script's name led at the start, which is elsewhere if it is a link.
    std::filesystem::path file_;

    mutable std::mutex mutex_;
    std::set<std::filesystem::path> imported_;
};

}  // namespace noisec::designer
