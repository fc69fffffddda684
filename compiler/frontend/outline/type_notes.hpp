#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/frontend/sema/value.hpp"
#include "noisec/inspect.hpp"

namespace noisec::outlining {

/// The types that expressions had as they were lowered. One expression can have several, since it
/// is lowered for 2D and for 3D, and in a function for each call.
class TypeNotes {
public:
    void note(syntax::Span span, const sema::Value& value, std::span<const Parameter> parameters);

    /// Sets the type of each node. The definitions must be known.
    void apply_to(Inspection& inspection) const;

private:
    using Types = std::vector<std::string>;
    using BySpan = std::map<std::pair<std::size_t, std::size_t>, Types>;

    /// By the name of the script.
    std::map<std::string, BySpan> noted_;
};

}  // namespace noisec::outlining
