#include <algorithm>
#include <map>
#include <optional>
#include <sstream>

#include "noisec/noisec.hpp"
#include "tests/fuzz/checks.hpp"
#include "tests/fuzz/editing/editor.hpp"
#include "tests/fuzz/targets.hpp"
#include "tools/common/text_encoding.hpp"
#include "tools/lsp/uri.hpp"

namespace noisec::test {
namespace {

/// Nothing if the script does not compile.
std::optional<Fingerprint> meaning_of(std::string_view script, std::string_view module) {
    const auto resolver = [&](std::string_view path, std::string_view /*importer*/) {
        if (path != "m.noise") {
            throw Error("there is only one module");
        }
        return ImportedScript{std::string(path), std::string(module)};
    };
    try {
        return compile(script, {.resolver = resolver, .limits = low_limits}).fingerprint();
    } catch (const ScriptError&) {
        return std::nullopt;
    }
}

/// What formatting must keep: the tree, and the comments but for their spaces.
auto substance_of(const std::string& text) {
    const Outline own = outline(text);
    std::vector<std::pair<std::string, std::optional<std::size_t>>> nodes;
    nodes.reserve(own.nodes.size());
    for (const Outline::Node& node : own.nodes) {
        nodes.emplace_back(node.name, node.parent);
    }
    std::string comments;
    for (const auto& [kind, span] : own.tokens) {
        if (kind == Outline::Token::Kind::comment) {
            comments.append(text, span.begin, span.end - span.begin);
        }
    }
    std::erase_if(comments, [](char letter) { return letter <= ' ' && letter >= 0; });
    return std::pair(nodes, comments);
}

void try_formatting(std::string_view script, std::string_view module) {
    std::string formatted;
    try {
        formatted = format_script(script, {.limits = low_limits});
    } catch (const Error&) {
        return;
    }
    require(format_script(formatted) == formatted, "formatting again changed the text");
    require(substance_of(formatted) == substance_of(decode_text(script)),
            "formatting changed the tree or a comment");
    require(meaning_of(formatted, module) == meaning_of(script, module),
            "formatting changed the program");
}

/// The protocol carries only valid UTF-8.
EditorText as_an_editor_has_it(std::string_view bytes) {
    return EditorText(Json::parse(Json(bytes).dump(-1, ' ', false, Json::error_handler_t::replace))
                          .get<std::string>());
}

/// Two open documents, of which the first may import the second.
class Session {
public:
    Session(std::string_view script, std::string_view module)
        : texts_{{script_uri_, as_an_editor_has_it(script)},
                 {module_uri_, as_an_editor_has_it(module)}} {}

    /// Returns whether a name was renamed.
    bool ask_everything(std::size_t cursor) {
        bool has_renamed = false;
        for (const Json& said : talk_to_server(messages(cursor))) {
            const std::string method = said.value("id", said.value("method", ""));
            if (said.contains("error")) {
                require(method.ends_with("ename") || names_a_limit(said.dump()), said.dump());
            } else if (method == "window/logMessage") {
                require(names_a_limit(said.dump()), said.dump());
            } else if (method == "textDocument/rename") {
                check_renaming(said["result"]["changes"]);
                has_renamed = true;
            } else if (method == "textDocument/formatting") {
                check_formatting(said["result"]);
            } else {
                check_ranges(said, script_uri_);
            }
        }
        return has_renamed;
    }

private:
    [[nodiscard]] const EditorText& script() const { return texts_.at(script_uri_); }

    [[nodiscard]] std::vector<std::string> messages(std::size_t cursor) const {
        std::vector<std::string> all;
        for (const auto& [uri, own] : texts_) {
            const Json params{{"textDocument", {{"uri", uri}, {"text", own.text()}}}};
            all.push_back(Json{{"method", "textDocument/didOpen"}, {"params", params}}.dump());
        }
        // Each request takes the parameters that it knows.
        const Json params{{"textDocument", {{"uri", script_uri_}}},
                          {"position", script().position_at(cursor)},
                          {"newName", "b"},
                          {"query", ""}};
        const auto ask = [&](const std::string& method) {
            all.push_back(Json{{"id", method}, {"method", method}, {"params", params}}.dump());
        };
        for (const char* request : {"signatureHelp", "hover", "formatting", "definition",
                                    "references", "documentHighlight", "prepareRename", "rename",
                                    "documentSymbol", "semanticTokens/full"}) {
            ask(std::string("textDocument/").append(request));
        }
        ask("workspace/symbol");
        // Its long answer takes more time than all the others together.
        if (script().text().size() % 4 == 0) {
            ask("textDocument/completion");
        }
        return all;
    }

    /// A range is in the text of the nearest `uri` around it.
    void check_ranges(const Json& answer, const std::string& outer_uri) const {
        const std::string uri =
            answer.contains("uri") ? answer["uri"].get<std::string>() : outer_uri;
        if (answer.contains("start") && texts_.contains(uri)) {
            texts_.at(uri).check_range(answer);
        } else if (answer.is_structured()) {
            for (const Json& part : answer) {
                check_ranges(part, uri);
            }
        }
    }

    void check_formatting(const Json& edits) const {
        if (!edits.is_null()) {
            require(to_edited_text(script().with_edits(edits)) ==
                        format_script(to_edited_text(script().text())),
                    "the server's edits do not give the formatted text");
        }
    }

    void check_renaming(const Json& changes) const {
        const auto renamed = [&](const std::string& uri) {
            return texts_.at(uri).with_edits(changes.value(uri, Json::array()));
        };
        const std::string new_script = renamed(script_uri_);
        const std::string new_module = renamed(module_uri_);
        require(!meaning_of(script().text(), texts_.at(module_uri_).text()) ||
                    meaning_of(new_script, new_module),
                "renaming broke the script");
    }

    const std::string script_uri_ = lsp::uri_of(NOISEC_FUZZ_WORKSPACE "/main.noise");
    const std::string module_uri_ = lsp::uri_of(NOISEC_FUZZ_WORKSPACE "/m.noise");
    std::map<std::string, EditorText> texts_;
};

void try_messages(std::string_view text) {
    std::vector<std::string> bodies;
    std::istringstream lines{std::string(text)};
    for (std::string line; std::getline(lines, line);) {
        // A message that names a folder would have the server search it.
        if (line.find("file") == std::string::npos) {
            bodies.push_back(line);
        }
    }
    for (const Json& said : talk_to_server(bodies)) {
        require(said.contains("method") || said.contains("result") != said.contains("error"),
                "an answer is neither a result nor an error");
    }
}

}  // namespace

bool try_editing(std::string_view text) {
    if (text.starts_with('{')) {
        try_messages(text);
        return false;
    }
    // What follows a form feed is m.noise. The cursor stands in place of the first `$`.
    const std::size_t feed = std::min(text.find('\f'), text.size());
    const std::string_view module = text.substr(std::min(feed + 1, text.size()));
    std::string script(text.substr(0, feed));
    std::size_t cursor = script.find('$');
    if (cursor == std::string::npos) {
        cursor = script.size() / 2;
    } else {
        script.erase(cursor, 1);
    }
    try_formatting(script, module);
    return Session(script, module).ask_everything(cursor);
}

}  // namespace noisec::test
