#pragma once

#include "tools/editing/help.hpp"

namespace noisec::editing {

struct Completion {
    std::string name;
    TokenKind kind = TokenKind::name;
    /// A built-in's group, or a field's type.
    std::string detail{};
    Help help{};
    /// For a function that still needs its brackets, the names of its required arguments.
    std::optional<std::vector<std::string>> blanks{};
    /// Those with a lower rank are likelier.
    int rank = 0;
};

struct Completions {
    /// Where the word that is being typed starts.
    std::size_t begin = 0;
    std::vector<Completion> choices{};
    /// Whether they are so few that an editor should show them before a letter is typed.
    bool are_few = false;
};

/// All that could stand at the cursor, whatever has been typed of it.
[[nodiscard]] Completions complete(const ScriptView& script, std::size_t offset);

}  // namespace noisec::editing
