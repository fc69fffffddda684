#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "tools/lsp/features.hpp"

namespace noisec::lsp {
namespace {

using editing::ScriptView;

bool leads_to(const ScriptView& script, const std::string& file, std::set<std::size_t>& seen) {
    if (!seen.insert(script.index()).second) {
        return false;
    }
    return script.script().name == file ||
           std::ranges::any_of(script.script().facts, [&](const Inspection::Facts& facts) {
               return facts.module && leads_to(script.other(*facts.module), file, seen);
           });
}

editing::Span import_that_leads_to(const ScriptView& script, const std::string& file) {
    std::set<std::size_t> seen{script.index()};
    for (const std::size_t node : script.children(std::nullopt)) {
        if (const auto module = script.facts(node).module;
            module && leads_to(script.other(*module), file, seen)) {
            return script[node].span;
        }
    }
    return {};
}

Json described(const Json& range, Diagnostic::Severity severity, const std::string& message) {
    return {{"range", range},
            {"severity", severity == Diagnostic::Severity::error ? 1 : 2},
            {"source", "noisec"},
            {"message", message}};
}

}  // namespace

Json diagnostics_of(Workspace& workspace, const std::string& name) {
    Json all = Json::array();
    std::shared_ptr<const Inspection> inspection;
    try {
        inspection = workspace.inspection_of(name);
    } catch (const Error& error) {
        all.push_back(
            described(Positions("").range_of({}), Diagnostic::Severity::error, error.what()));
        return all;
    }
    const ScriptView script(*inspection);
    const Positions positions(script.script().text);
    for (const Diagnostic& own : inspection->diagnostics) {
        const std::string message = own.hint.empty() ? own.message : own.message + "; " + own.hint;
        const auto file =
            std::ranges::find(inspection->scripts, own.file, &Inspection::Script::name);
        if (file == inspection->scripts.begin() || file == inspection->scripts.end()) {
            all.push_back(
                described(positions.range_of(positions.span_of(own)), own.severity, message));
            continue;
        }
        Json& made = all.emplace_back(
            described(positions.range_of(import_that_leads_to(script, own.file)), own.severity,
                      fmt::format("{}:{}: {}", std::filesystem::path(own.file).filename().string(),
                                  own.line, message)));
        if (!file->is_standard) {
            const Positions there(file->text);
            made["relatedInformation"].push_back({{"location",
                                                   {{"uri", workspace.uri_for(*file)},
                                                    {"range", there.range_of(there.span_of(own))}}},
                                                  {"message", own.message}});
        }
    }
    return all;
}

}  // namespace noisec::lsp
