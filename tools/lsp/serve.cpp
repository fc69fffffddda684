#include "tools/lsp/serve.hpp"

#include <fmt/format.h>

#include "noisec/version.h"
#include "tools/lsp/features.hpp"

namespace noisec::lsp {
namespace {

using enum Refusal::Code;

struct Feature {
    std::string_view method;
    Json (*answer)(const Request&);
};

constexpr std::array features{
    Feature{"textDocument/completion", completion},
    Feature{"textDocument/signatureHelp", signature_help},
    Feature{"textDocument/hover", hover},
    Feature{"textDocument/formatting", formatting},
    Feature{"textDocument/definition", definition},
    Feature{"textDocument/references", references},
    Feature{"textDocument/documentHighlight", highlights},
    Feature{"textDocument/prepareRename", prepare_rename},
    Feature{"textDocument/rename", rename},
    Feature{"textDocument/documentSymbol", document_symbols},
    Feature{"textDocument/semanticTokens/full", semantic_tokens},
};

Json capabilities() {
    constexpr int whole_texts = 1;
    return {{"textDocumentSync", {{"openClose", true}, {"change", whole_texts}, {"save", true}}},
            {"completionProvider", {{"triggerCharacters", Json::array({".", ":"})}}},
            {"signatureHelpProvider", {{"triggerCharacters", Json::array({"(", ","})}}},
            {"hoverProvider", true},
            {"documentFormattingProvider", true},
            {"definitionProvider", true},
            {"referencesProvider", true},
            {"documentHighlightProvider", true},
            {"renameProvider", {{"prepareProvider", true}}},
            {"documentSymbolProvider", true},
            {"workspaceSymbolProvider", true},
            {"semanticTokensProvider", {{"legend", semantic_legend()}, {"full", true}}},
            {"workspace",
             {{"workspaceFolders", {{"supported", true}, {"changeNotifications", true}}}}}};
}

class Server {
public:
    Server(std::istream& in, std::ostream& out, const CompileOptions& options)
        : connection_(in, out), workspace_(options) {}

    bool run() {
        while (handle_next()) {
            // While someone types fast, only the latest text is worth checking.
            if (has_changes_ && !connection_.has_more_waiting()) {
                publish_diagnostics();
            }
        }
        return is_shut_down_;
    }

private:
    /// Returns whether to go on.
    bool handle_next() {
        // Null for a message that cannot be told apart, and nothing for a notification.
        std::optional<Json> id(std::in_place);
        try {
            const std::optional<Json> message = connection_.receive();
            return message && handle(*message, id);
        } catch (const Refusal& refusal) {
            refuse(id, refusal.code(), refusal.what());
        } catch (const Json::exception& error) {
            refuse(id, invalid_params, error.what());
        } catch (const std::exception& error) {
            refuse(id, request_failed, error.what());
        }
        return true;
    }

    bool handle(const Json& message, std::optional<Json>& id) {
        if (message.contains("id")) {
            id = message["id"];
        }
        if (!message.contains("method") &&
            (message.contains("result") || message.contains("error"))) {
            return true;
        }
        if (!message.contains("method") || !message["method"].is_string()) {
            throw Refusal(invalid_request, "a message must be an object with a method");
        }
        const auto method = message["method"].get<std::string>();
        const Json params = message.value("params", Json::object());
        if (message.contains("id")) {
            connection_.send({{"id", message["id"]}, {"result", answer(method, params)}});
        } else if (id.reset(); is_initialized_ && !is_shut_down_) {
            take_notice(method, params);
        }
        return method != "exit";
    }

    void refuse(const std::optional<Json>& id, Refusal::Code code, const std::string& message) {
        constexpr int as_an_error = 1;
        connection_.send(id ? Json{{"id", *id}, {"error", {{"code", code}, {"message", message}}}}
                            : Json{{"method", "window/logMessage"},
                                   {"params", {{"type", as_an_error}, {"message", message}}}});
    }

    Json initialize(const Json& params) {
        if (const Json root = params.value("rootUri", Json()); root.is_string()) {
            workspace_.add_folder(root);
        }
        for (const Json& folder : params.value("workspaceFolders", Json())) {
            workspace_.add_folder(folder.at("uri"));
        }
        const auto snippets =
            "/capabilities/textDocument/completion/completionItem/snippetSupport"_json_pointer;
        has_snippets_ = params.contains(snippets) && params.at(snippets) == true;
        is_initialized_ = true;
        const std::string version = fmt::format("{}.{}.{}", NOISEC_VERSION_MAJOR,
                                                NOISEC_VERSION_MINOR, NOISEC_VERSION_PATCH);
        return {{"capabilities", capabilities()},
                {"serverInfo", {{"name", "noisec"}, {"version", version}}}};
    }

    Json answer(const std::string& method, const Json& params) {
        if (is_shut_down_) {
            throw Refusal(invalid_request, "the server has been shut down");
        }
        if (method == "initialize") {
            return initialize(params);
        }
        if (!is_initialized_) {
            throw Refusal(not_initialized, "'initialize' must come first");
        }
        if (method == "shutdown") {
            is_shut_down_ = true;
            has_changes_ = false;
            return nullptr;
        }
        if (method == "workspace/symbol") {
            return workspace_symbols(workspace_, params.at("query"));
        }
        const auto* const feature = std::ranges::find(features, method, &Feature::method);
        if (feature == features.end()) {
            throw Refusal(method_not_found, fmt::format("there is no method '{}'", method));
        }
        return feature->answer(Request(workspace_, params, has_snippets_));
    }

    void take_notice(const std::string& method, const Json& params) {
        const auto uri = [&] { return params.at("textDocument").at("uri").get<std::string>(); };
        if (method == "textDocument/didOpen") {
            workspace_.set_text(uri(), params.at("textDocument").at("text"));
        } else if (method == "textDocument/didChange") {
            for (const Json& change : params.at("contentChanges")) {
                if (change.contains("range")) {
                    throw Error(
                        "a change must be the whole text, as the server's capabilities say");
                }
                workspace_.set_text(uri(), change.at("text"));
            }
        } else if (method == "textDocument/didClose") {
            workspace_.close(uri());
            publish(uri(), Json::array());
        } else if (method == "workspace/didChangeWorkspaceFolders") {
            for (const Json& folder : params.at("event").at("removed")) {
                workspace_.remove_folder(folder.at("uri"));
            }
            for (const Json& folder : params.at("event").at("added")) {
                workspace_.add_folder(folder.at("uri"));
            }
        } else if (method == "textDocument/didSave" ||
                   method == "workspace/didChangeWatchedFiles") {
            workspace_.forget_inspections();
        } else {
            return;
        }
        has_changes_ = true;
    }

    void publish(const std::string& uri, const Json& diagnostics) {
        connection_.send({{"method", "textDocument/publishDiagnostics"},
                          {"params", {{"uri", uri}, {"diagnostics", diagnostics}}}});
    }

    /// Of every open document, since any may import the one that has changed.
    void publish_diagnostics() {
        has_changes_ = false;
        for (const auto& [name, document] : workspace_.documents()) {
            try {
                publish(document.uri, diagnostics_of(workspace_, name));
            } catch (const std::exception& error) {
                refuse(std::nullopt, request_failed, error.what());
            }
        }
    }

    Connection connection_;
    Workspace workspace_;
    bool is_initialized_ = false;
    bool is_shut_down_ = false;
    bool has_snippets_ = false;
    bool has_changes_ = false;
};

}  // namespace

bool serve(std::istream& in, std::ostream& out, const CompileOptions& options) {
    return Server(in, out, options).run();
}

}  // namespace noisec::lsp
