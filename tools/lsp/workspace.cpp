#include "tools/lsp/workspace.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "noisec/imports.hpp"
#include "runtime/platform/machine.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/support/unicode.hpp"
#include "tools/common/input_file.hpp"
#include "tools/common/output_file.hpp"
#include "tools/common/stable_hash.hpp"
#include "tools/common/text_encoding.hpp"
#include "tools/lsp/uri.hpp"

namespace noisec::lsp {
namespace {

namespace fs = std::filesystem;

/// An editor can show only files. Each text has a folder of its own, so versions do not clash.
std::string file_of_module(const Inspection::Script& module) {
    const fs::path folder =
        cache_folder() / "modules" / fmt::format("{:016x}", stable_hash(module.text));
    const fs::path file = folder / (module.name.substr(1, module.name.size() - 2) + ".noise");
    if (!fs::exists(file)) {
        fs::create_directories(folder);
        OutputFile copy(file.string());
        copy.write(std::as_bytes(std::span(module.text)));
        copy.commit();
        fs::permissions(file, fs::perms::owner_read);
    }
    return path_text(file);
}

void add_scripts_in(const fs::path& folder, bool goes_deeper, std::set<std::string>& names) {
    // So that a request ends soon even if the workspace is a whole home folder.
    constexpr int most_entries = 200'000;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                           error);
    for (int seen = 0; !error && entry != fs::end(entry) && seen < most_entries;
         entry.increment(error), ++seen) {
        const std::string name = entry->path().filename().string();
        if (!goes_deeper || name.starts_with('.') || name == "node_modules") {
            entry.disable_recursion_pending();
        }
        if (std::error_code ignored; name.ends_with(".noise") && entry->is_regular_file(ignored)) {
            names.insert(path_text(real_path(entry->path(), ignored)));
        }
    }
}

}  // namespace

std::string Workspace::name_of(const std::string& uri) {
    return path_of(uri).value_or(uri);
}

void Workspace::add_folder(const std::string& uri) {
    if (const std::optional<std::string> path = path_of(uri)) {
        folders_.insert(*path);
    }
    forget_inspections();
}

void Workspace::remove_folder(const std::string& uri) {
    folders_.erase(name_of(uri));
    forget_inspections();
}

void Workspace::set_text(const std::string& uri, std::string text) {
    documents_[name_of(uri)] = {uri, std::move(text)};
}

void Workspace::close(const std::string& uri) {
    documents_.erase(name_of(uri));
    inspections_.erase(name_of(uri));
}

std::string Workspace::uri_for(const Inspection::Script& script) const {
    const auto open = documents_.find(script.name);
    return open != documents_.end()
               ? open->second.uri
               : uri_of(script.is_standard ? file_of_module(script) : script.name);
}

std::string Workspace::text_of(const std::string& name) const {
    if (const auto open = documents_.find(name); open != documents_.end()) {
        // A byte order mark that an editor counts must still take its place in the line.
        const std::string& given = open->second.given_text;
        return (unicode::encoding_of(given) == unicode::Encoding::utf8 ? " " : "") +
               to_edited_text(given);
    }
    if (std::error_code ignored;
        !fs::path(name).has_root_directory() || !fs::is_regular_file(name, ignored)) {
        throw Error(fmt::format("'{}' is not open, and is no file", name));
    }
    return to_edited_text(
        InputFile(name).read(static_cast<std::size_t>(options_.limits.source_bytes) + 1));
}

CompileOptions Workspace::options_for(const std::string& name, const Texts* changed) const {
    CompileOptions options = options_;
    options.name = name;
    if (!fs::path(name).has_root_directory()) {
        options.resolver = [](std::string_view /*path*/,
                              std::string_view /*importer*/) -> ImportedScript {
            throw Error("a path starts at the script's folder, so save the script first");
        };
        return options;
    }
    options.import_folders.push_back(fs::path(name).parent_path().string());
    std::ranges::copy_if(folders_, std::back_inserter(options.import_folders),
                         [](const std::string& folder) {
                             std::error_code ignored;
                             return fs::is_directory(folder, ignored);
                         });
    options.resolver = [this, changed, reading = options](std::string_view path,
                                                          std::string_view importer) {
        const ImportedScript found = read_import(path, importer, reading);
        const bool is_changed = changed != nullptr && changed->contains(found.name);
        return ImportedScript{found.name,
                              is_changed ? changed->at(found.name) : text_of(found.name)};
    };
    return options;
}

bool Workspace::is_current(const Inspection& inspection) const {
    try {
        return std::ranges::all_of(inspection.scripts, [&](const Inspection::Script& script) {
            return script.is_standard || text_of(script.name) == script.text;
        });
    } catch (const Error&) {
        return false;
    }
}

std::shared_ptr<const Inspection> Workspace::inspection_of(const std::string& name) {
    if (const auto known = inspections_.find(name);
        known != inspections_.end() && is_current(*known->second)) {
        return known->second;
    }
    auto made = std::make_shared<const Inspection>(inspect(text_of(name), options_for(name)));
    if (documents_.contains(name)) {
        inspections_[name] = made;
    }
    return made;
}

std::set<std::string> Workspace::all_scripts() const {
    std::set<std::string> names;
    for (const auto& [name, document] : documents_) {
        names.insert(name);
        if (fs::path(name).has_root_directory()) {
            add_scripts_in(fs::path(name).parent_path(), false, names);
        }
    }
    for (const std::string& folder : folders_) {
        add_scripts_in(folder, true, names);
    }
    return names;
}

}  // namespace noisec::lsp
