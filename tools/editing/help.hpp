#pragma once

#include "tools/editing/signature.hpp"

namespace noisec::editing {

struct Help {
    /// One line of the language, or empty.
    std::string code;
    /// Backticks mark code.
    std::vector<std::string> paragraphs{};
};

/// As "octaves = 3", or as "blend: add" for a layer's setting.
[[nodiscard]] std::string formal_text(const Signature& signature, const Formal& formal);
/// What it means and what it takes; empty if neither is known.
[[nodiscard]] std::string formal_summary(const Formal& formal);

[[nodiscard]] Help help_on(const Signature& signature);
[[nodiscard]] Help help_on(const Signature& signature, const Formal& formal);
[[nodiscard]] Help help_on_declaration(const ScriptView& script, std::size_t node);

}  // namespace noisec::editing
