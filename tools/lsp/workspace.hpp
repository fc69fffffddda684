#pragma once

#include <map>
#include <memory>
#include <set>

#include "noisec/inspect.hpp"

namespace noisec::lsp {

/// Texts by the names of their scripts. A file's name is its real path, and any other document's is
/// its URI. Every text here is UTF-8, with bare line feeds.
using Texts = std::map<std::string, std::string>;

/// The documents that the editor has open, and the files around them. Failures throw Error.
class Workspace {
public:
    struct Document {
        std::string uri;
        /// As the editor has it, with its own line ends.
        std::string given_text;
    };

    /// Of `options`, the import folders and the limits count.
    explicit Workspace(CompileOptions options) : options_(std::move(options)) {}

    /// Scripts may import from it, and it is searched for the uses of a name.
    void add_folder(const std::string& uri);
    void remove_folder(const std::string& uri);

    void set_text(const std::string& uri, std::string text);
    void close(const std::string& uri);
    /// To be called when any file may have changed.
    void forget_inspections() { inspections_.clear(); }

    /// By their names.
    [[nodiscard]] const std::map<std::string, Document>& documents() const { return documents_; }
    [[nodiscard]] static std::string name_of(const std::string& uri);

    /// The editor's own for an open document. A standard module is written to a file first.
    [[nodiscard]] std::string uri_for(const Inspection::Script& script) const;

    /// From the editor if it is open there, and otherwise from its file.
    [[nodiscard]] std::string text_of(const std::string& name) const;
    /// For compiling a script, as if the files in `changed` had those texts. They refer to both
    /// this and that.
    [[nodiscard]] CompileOptions options_for(const std::string& name,
                                             const Texts* changed = nullptr) const;

    /// It is kept until the text of one of its scripts changes.
    [[nodiscard]] std::shared_ptr<const Inspection> inspection_of(const std::string& name);

    /// The open documents, and the scripts in their folders and under the workspace's.
    [[nodiscard]] std::set<std::string> all_scripts() const;

private:
    [[nodiscard]] bool is_current(const Inspection& inspection) const;

    CompileOptions options_;
    std::set<std::string> folders_;
    std::map<std::string, Document> documents_;
    std::map<std::string, std::shared_ptr<const Inspection>> inspections_;
};

}  // namespace noisec::lsp
