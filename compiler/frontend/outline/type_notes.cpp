#include "compiler/frontend/outline/type_notes.hpp"

#include <algorithm>

#include "compiler/frontend/outline/node_tree.hpp"

namespace noisec::outlining {
namespace {

using sema::Value;

std::string type_name(const Value& value, std::span<const Parameter> parameters) {
    if (value.handle) {
        const std::optional<std::size_t> data = value.handle->parameter;
        return !data ? "scatter" : parameters[*data].data_dims() == 2 ? "image" : "volume";
    }
    const std::string count = std::to_string(value.items().size());
    switch (value.kind) {
        case Value::Kind::failure: return "";
        case Value::Kind::array: return "array of " + count;
        case Value::Kind::vector: {
            const std::string component = type_name(value.items().front(), parameters);
            return component.empty() ? "" : "vec" + count + " of " + component;
        }
        case Value::Kind::scalar: break;
    }
    return value.literal != sema::Literal::none ? "number"
                                                : std::string(to_string(value.term.type()));
}

void add(std::vector<std::string>& types, const std::string& type) {
    constexpr std::size_t most = 4;
    if (!type.empty() && types.size() < most && std::ranges::count(types, type) == 0) {
        types.push_back(type);
    }
}

std::string alternatives(const std::vector<std::string>& types) {
    std::string text;
    for (const std::string& type : types) {
        text.append(text.empty() ? "" : " or ").append(type);
    }
    return text;
}

/// The value that a declaration, an argument or the like holds.
std::optional<std::size_t> value_in(const NodeTree& tree, std::size_t node) {
    using enum Outline::Node::Kind;
    const Outline::Node::Kind kind = tree[node].kind;
    const std::span<const std::size_t> children = tree.children(node);
    if (children.empty() || kind == broken || kind == loop) {
        return std::nullopt;
    }
    return kind == function || kind == assignment ? children.back() : children.front();
}

}  // namespace

void TypeNotes::note(syntax::Span span, const Value& value, std::span<const Parameter> parameters) {
    add(noted_[span.file->name()][{span.begin, span.end}], type_name(value, parameters));
}

void TypeNotes::apply_to(Inspection& inspection) const {
    using enum Outline::Node::Kind;
    for (std::size_t index = 0; index < inspection.scripts.size(); ++index) {
        Inspection::Script& script = inspection.scripts[index];
        const auto noted = noted_.find(script.name);
        if (noted == noted_.end()) {
            continue;
        }
        const NodeTree tree(script.text, script.outline);
        std::vector<Types> types(script.facts.size());
        // Backwards, since a node's children and its uses follow it.
        for (std::size_t node = types.size(); node-- > 0;) {
            const Outline::Node::Kind kind = tree[node].kind;

            if (is_value(kind)) {
                const Outline::Span span = tree.without_brackets(node);
                const auto found = noted->second.find({span.begin, span.end});
                types[node] = found != noted->second.end() ? found->second : Types();
            } else if (const auto held = value_in(tree, node); held && types[node].empty()) {
                types[node] = types[*held];
            }
            const std::optional<Inspection::Place> declared = script.facts[node].definition;
            for (const std::string& type : types[node]) {
                if (kind == reference && declared && declared->script == index) {
                    add(types[declared->node], type);
                }
            }
            script.facts[node].type = alternatives(types[node]);
        }
    }
}

}  // namespace noisec::outlining
