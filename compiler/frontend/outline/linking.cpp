#include "compiler/frontend/outline/linking.hpp"

#include <algorithm>
#include <deque>

#include "compiler/frontend/names/imports.hpp"
#include "compiler/frontend/outline/node_tree.hpp"
#include "compiler/std/modules.hpp"

namespace noisec::outlining {
namespace {

using Kind = Outline::Node::Kind;
using Place = Inspection::Place;
using Script = Inspection::Script;

Outline::Token& token_ending_at(Outline& outline, std::size_t end) {
    return *std::ranges::lower_bound(outline.tokens, end, {},
                                     [](const Outline::Token& token) { return token.span.end; });
}

class Linker {
public:
    Linker(const ReadFiles& files, const Limits& limits) : files_(files), limits_(limits) {}

    std::vector<Script> run(Script first) && {
        first.outline = outline(first.text, limits_);
        add(std::move(first));
        for (std::size_t script = 0; script < scripts_.size(); ++script) {
            load_imports(script);
        }
        for (std::size_t script = 0; script < scripts_.size(); ++script) {
            for (std::size_t node = 0; node < scripts_[script].facts.size(); ++node) {
                define({script, node});
            }
        }
        return {std::move_iterator(scripts_.begin()), std::move_iterator(scripts_.end())};
    }

private:
    void add(Script script) {
        Script& own = scripts_.emplace_back(std::move(script));
        own.facts.resize(own.outline.nodes.size());
        const NodeTree& tree = trees_.emplace_back(own.text, own.outline);
        for (const std::size_t node : tree.declarations()) {
            const Place place{scripts_.size() - 1, node};
            named_.try_emplace({place.script, top_level, tree[node].name}, place);
            for (const std::size_t child : tree.children(node)) {
                if (tree[child].kind == Kind::formal) {
                    named_.try_emplace({place.script, node, tree[child].name},
                                       Place{place.script, child});
                }
            }
        }
    }

    [[nodiscard]] std::optional<Script> imported(const std::string& importer,
                                                 std::string_view target) const {
        const std::string path(names::import_path(target));
        if (!target.starts_with('"')) {
            const std::optional<std::string_view> text = standard_module(path);
            return text ? std::optional(Script{std::string("<").append(path).append(">"),
                                               std::string(*text), true})
                        : std::nullopt;
        }
        const auto found = files_.find({importer, path});
        return found != files_.end() ? std::optional(Script{found->second.name, found->second.text})
                                     : std::nullopt;
    }

    void load_imports(std::size_t index) {
        const NodeTree& tree = trees_[index];
        for (const std::size_t node : tree.declarations()) {
            std::optional<Script> module =
                tree[node].kind == Kind::import
                    ? imported(scripts_[index].name, tree.text_after(tree[node].span.begin + 1))
                    : std::nullopt;
            if (!module) {
                continue;
            }
            const auto known = static_cast<std::size_t>(
                std::ranges::find(scripts_, module->name, &Script::name) - scripts_.begin());
            if (known == scripts_.size()) {
                module->text = decode_text(module->text);
                try {
                    module->outline = outline(module->text, limits_);
                } catch (const Error&) {
                    // It is past a limit, which the diagnostics say.
                    continue;
                }
                add(std::move(*module));
            }
            scripts_[index].facts[node].module = known;
        }
    }

    [[nodiscard]] std::optional<Place> find(std::size_t script, std::size_t owner,
                                            const std::string& name) const {
        const auto found = named_.find({script, owner, name});
        return found != named_.end() ? std::optional(found->second) : std::nullopt;
    }

    void define(Place place) {
        Script& script = scripts_[place.script];
        Outline::Node& node = script.outline.nodes[place.node];
        std::optional<Place>& definition = script.facts[place.node].definition;
        const std::size_t dot = node.name.find('.');
        if (node.kind == Kind::argument && node.parent) {
            definition = formal_of(place, *node.parent);
            node.name = definition ? trees_[definition->script][definition->node].name : node.name;
        } else if (node.declaration && dot == std::string::npos) {
            definition = {place.script, *node.declaration};
        } else if (const auto module =
                       node.declaration ? script.facts[*node.declaration].module : std::nullopt) {
            definition = find(*module, top_level, node.name.substr(dot + 1));
            if (definition) {
                Outline& other = scripts_[*module].outline;
                token_ending_at(script.outline, node.name_span.end).kind =
                    token_ending_at(other, other.nodes[definition->node].name_span.end).kind;
            }
        }
    }

    [[nodiscard]] std::optional<Place> formal_of(Place argument, std::size_t call) const {
        const std::optional<Place> callee = scripts_[argument.script].facts[call].definition;
        if (!callee) {
            return std::nullopt;
        }
        const NodeTree& own = trees_[argument.script];
        if (!own[argument.node].name.empty()) {
            return find(callee->script, callee->node, own[argument.node].name);
        }
        const std::span<const std::size_t> given = own.children(call);
        const auto position = static_cast<std::size_t>(
            std::ranges::lower_bound(given, argument.node) - given.begin());
        const NodeTree& other = trees_[callee->script];
        const std::span<const std::size_t> formals = other.children(callee->node);
        return position < formals.size() && other[formals[position]].kind == Kind::formal
                   ? std::optional(Place{callee->script, formals[position]})
                   : std::nullopt;
    }

    static constexpr std::size_t top_level = SIZE_MAX;

    const ReadFiles& files_;
    const Limits& limits_;
    /// Deques, since each tree refers to its script.
    std::deque<Script> scripts_;
    std::deque<NodeTree> trees_;
    /// Declarations and formals, by their script, their function and their name.
    std::map<std::tuple<std::size_t, std::size_t, std::string>, Place> named_;
};

}  // namespace

std::vector<Script> link_scripts(Script first, const ReadFiles& files, const Limits& limits) {
    return Linker(files, limits).run(std::move(first));
}

}  // namespace noisec::outlining
