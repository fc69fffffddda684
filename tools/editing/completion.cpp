#include "tools/editing/completion.hpp"

#include <algorithm>
#include <set>

#include "runtime/support/words.hpp"

namespace noisec::editing {
namespace {

class Completer {
public:
    Completer(const ScriptView& script, std::size_t offset) : script_(script), found_{offset} {
        const std::string& text = script.script().text;
        while (found_.begin > 0 && is_word_character(text[found_.begin - 1])) {
            --found_.begin;
        }
        while (offset < text.size() && is_word_character(text[offset])) {
            ++offset;
        }
        has_bracket_ = offset < text.size() && text[offset] == '(';
    }

    Completions run() && {
        const Outline::Token* const previous = script_.token_before(found_.begin);
        const std::string_view before = previous != nullptr ? script_.text_of(previous->span) : "";
        if (previous != nullptr) {
            around_ = script_.nodes_around(previous->span);
        }
        if (before == "import") {
            add_words(TokenKind::module);
        } else if (before == ".") {
            add_members(*previous);
        } else if (!is_among(before,
                             {"let", "output", "param", "fn", "var", "layer", "as", "for"})) {
            add_what_follows(before);
        }
        return std::move(found_);
    }

private:
    /// A name hides any later one that is spelled the same.
    void add(Completion choice) {
        if (choice.kind == TokenKind::label || names_.insert(choice.name).second) {
            found_.choices.push_back(std::move(choice));
        }
    }

    void add_words(TokenKind kind, int rank = 0) {
        for (const Word& word : words()) {
            if (word.kind == kind) {
                add({.name = std::string(word.name),
                     .kind = kind,
                     .help = {"", {std::string(word.summary)}},
                     .rank = rank});
            }
        }
    }

    void add_call(const Signature& signature, TokenKind kind, int rank) {
        std::vector<std::string> blanks;
        for (const Formal& formal : signature.formals) {
            if (formal.required) {
                blanks.emplace_back(formal.name);
            }
        }
        add({signature.name, kind, std::string(signature.group), help_on(signature),
             has_bracket_ ? std::nullopt : std::optional(std::move(blanks)), rank});
    }

    void add_declared(const ScriptView& script, std::size_t node) {
        const Outline::Token* const name = script.token_at(script[node].name_span.begin);
        if (script[node].kind == NodeKind::function) {
            add_call(signature_of_function(script, node), TokenKind::function, 1);
        } else if (name != nullptr && !script[node].name.empty()) {
            add({script[node].name,
                 script[node].kind == NodeKind::import ? TokenKind::module : name->kind,
                 script.facts(node).type, help_on_declaration(script, node), std::nullopt, 1});
        }
    }

    void add_members(const Outline::Token& dot) {
        found_.are_few = true;
        const Outline::Token* const owner = script_.token_before(dot.span.begin);
        if (owner == nullptr || owner->kind != TokenKind::module) {
            return;
        }
        for (const std::size_t import : script_.children(std::nullopt)) {
            const std::optional<std::size_t> index = script_.facts(import).module;
            if (!index || script_[import].name != script_.text_of(owner->span)) {
                continue;
            }
            const ScriptView module = script_.other(*index);
            for (const std::size_t member : module.children(std::nullopt)) {
                if (!module[member].name.starts_with('_') &&
                    module[member].kind != NodeKind::import) {
                    add_declared(module, member);
                }
            }
        }
    }

    /// Those that a call or a layer has yet to use.
    void add_labels(std::size_t owner) {
        const std::optional<Signature> signature = signature_of_owner(script_, owner);
        if (!signature) {
            return;
        }
        std::set<std::string_view> given;
        for (const std::size_t argument : script_.children(owner)) {
            const Outline::Node& own = script_[argument];
            // In broken text, the argument that a comma promises is there, but empty.
            if (own.kind == NodeKind::argument && own.span.begin < own.span.end &&
                (own.span.end < found_.begin || own.span.begin > found_.begin)) {
                given.insert(own.name);
            }
        }
        for (const Formal& formal : signature->formals) {
            if (formal.kind != BuiltinArgument::Kind::field && !given.contains(formal.name)) {
                add({.name = std::string(formal.name),
                     .kind = TokenKind::label,
                     .help = help_on(*signature, formal)});
            }
        }
    }

    void add_options(std::size_t argument, std::size_t owner) {
        const std::optional<Signature> signature = signature_of_owner(script_, owner);
        if (const Formal* const formal =
                signature ? signature->find(script_[argument].name) : nullptr) {
            for (const std::string_view option : formal->options) {
                add({.name = std::string(option),
                     .kind = TokenKind::option,
                     .help = {"", {std::string(formal->summary)}},
                     .rank = static_cast<int>(found_.choices.size())});
            }
        }
        found_.are_few = !found_.choices.empty();
    }

    void add_types(std::size_t declaration) {
        add_words(TokenKind::type);
        const bool is_output = script_.text_of(script_[declaration].span).starts_with("output");
        std::erase_if(found_.choices, [&](const Completion& type) {
            return is_output ? is_among<std::string_view>(type.name, {"bool", "image", "volume"})
                             : is_among<std::string_view>(type.name, {"u8", "u16"});
        });
    }

    /// From the innermost block outwards.
    void add_names_in_scope() {
        using enum NodeKind;
        std::vector<std::optional<std::size_t>> blocks(around_.begin(), around_.end());
        blocks.emplace_back();
        for (const std::optional<std::size_t> block : blocks) {
            if (block && script_[*block].kind == loop) {
                add_declared(script_, *block);
            }
            for (const std::size_t node : script_.children(block)) {
                const Outline::Node& own = script_[node];

                if (own.span.end < found_.begin &&
                    is_among(own.kind,
                             {import, parameter, let, output, function, broken, formal, var})) {
                    add_declared(script_, node);
                }
            }
        }
    }

    void add_what_follows(std::string_view before) {
        if (before == ":" && !around_.empty()) {
            around_.size() > 1 ? add_options(around_[0], around_[1]) : add_types(around_[0]);
            if (!found_.choices.empty()) {
                return;
            }
        }
        if (!around_.empty() && is_among(before, {"(", ",", "with"})) {
            add_labels(around_[0]);
            if (script_[around_[0]].kind == NodeKind::layer && !found_.choices.empty()) {
                return;
            }
        }
        add_names_in_scope();
        add_words(TokenKind::constant, 2);
        for (const Builtin& builtin : builtins()) {
            add_call(signature_of(builtin), TokenKind::builtin, 2);
        }
        add_words(TokenKind::keyword, 2);
    }

    const ScriptView& script_;
    Completions found_;
    bool has_bracket_ = false;
    /// The nodes around the token before the word.
    std::vector<std::size_t> around_;
    std::set<std::string> names_;
};

}  // namespace

Completions complete(const ScriptView& script, std::size_t offset) {
    using enum TokenKind;
    const Outline::Token* const here = offset > 0 ? script.token_at(offset - 1) : nullptr;
    if (here != nullptr && is_among(here->kind, {comment, string, number, invalid})) {
        return {offset};
    }
    return Completer(script, offset).run();
}

}  // namespace noisec::editing
