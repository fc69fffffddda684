#pragma once

#include "tools/editing/script_view.hpp"
#include "tools/lsp/connection.hpp"
#include "tools/lsp/positions.hpp"
#include "tools/lsp/workspace.hpp"

// The answers to the protocol's requests. Each throws Error if it cannot be given.

namespace noisec::lsp {

/// A request about one document.
struct Request {
    Request(Workspace& all, const Json& given, bool client_has_snippets)
        : workspace(all),
          params(given),
          has_snippets(client_has_snippets),
          inspection(all.inspection_of(Workspace::name_of(given.at("textDocument").at("uri")))),
          script(*inspection),
          positions(script.script().text) {}

    [[nodiscard]] std::size_t cursor() const { return positions.offset_of(params.at("position")); }

    Workspace& workspace;
    const Json& params;
    bool has_snippets;
    std::shared_ptr<const Inspection> inspection;
    editing::ScriptView script;
    Positions positions;
};

[[nodiscard]] Json completion(const Request& request);
[[nodiscard]] Json signature_help(const Request& request);
[[nodiscard]] Json hover(const Request& request);
[[nodiscard]] Json formatting(const Request& request);

[[nodiscard]] Json definition(const Request& request);
[[nodiscard]] Json references(const Request& request);
[[nodiscard]] Json highlights(const Request& request);

[[nodiscard]] Json prepare_rename(const Request& request);
[[nodiscard]] Json rename(const Request& request);

[[nodiscard]] Json document_symbols(const Request& request);
[[nodiscard]] Json workspace_symbols(const Workspace& workspace, const std::string& query);
[[nodiscard]] Json semantic_tokens(const Request& request);
[[nodiscard]] Json semantic_legend();

/// Those of an open document, with each error of an import at the line that imports it.
[[nodiscard]] Json diagnostics_of(Workspace& workspace, const std::string& name);

}  // namespace noisec::lsp
