#pragma once

#include "tools/editing/script_view.hpp"

namespace noisec::editing {

struct Formal : BuiltinArgument {
    /// Its default, as it would be written; empty if it has none.
    std::string default_text;
};

/// What a built-in, a `fn` or a layer takes. It refers to the inspection that it came from.
struct Signature {
    std::string name;
    std::string_view group;
    std::string summary;
    std::vector<Formal> formals{};

    /// Null if there is none of that name.
    [[nodiscard]] const Formal* find(std::string_view formal) const;
};

[[nodiscard]] Signature signature_of(const Builtin& builtin);
[[nodiscard]] Signature signature_of_function(const ScriptView& script, std::size_t function);

/// For a call or a layer, if what it takes is known.
[[nodiscard]] std::optional<Signature> signature_of_owner(const ScriptView& script,
                                                          std::size_t owner);

/// The call or the layer's settings that a cursor is in.
struct ActiveCall {
    Signature signature;
    /// The formal whose argument the cursor is in, or that would be next.
    std::optional<std::size_t> formal;
};

[[nodiscard]] std::optional<ActiveCall> call_at(const ScriptView& script, std::size_t offset);

}  // namespace noisec::editing
