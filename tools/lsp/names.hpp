#pragma once

#include "tools/lsp/features.hpp"

namespace noisec::lsp {

/// A word that names something of a script's own.
struct Mention {
    /// For an import that has no `as`, its declaration is mentioned by its path or its module.
    editing::Span span;
    /// The node that declares what it names.
    Inspection::Place declaration;
    bool is_declaration = false;
};

/// In the order of the nodes.
[[nodiscard]] std::vector<Mention> mentions_in(const editing::ScriptView& script);

[[nodiscard]] std::optional<Mention> mention_at(const editing::ScriptView& script,
                                                std::size_t offset);

/// One script's mentions of a declaration.
struct Uses {
    /// The script is the first of these.
    std::shared_ptr<const Inspection> inspection;
    std::vector<Mention> mentions;
};

/// In all the scripts that can see it, whether or not they are open. A standard module's own uses
/// are left out.
[[nodiscard]] std::vector<Uses> uses_of(const Request& request, Inspection::Place declaration);

}  // namespace noisec::lsp
