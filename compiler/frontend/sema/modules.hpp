#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/frontend/sema/lowering.hpp"
#include "noisec/compile.hpp"

namespace noisec::sema {

/// Parses a script and all that it imports, and binds their declarations.
class Modules {
public:
    Modules(Lowering& lowering, const ImportResolver& resolver)
        : lowering_(lowering), resolver_(resolver) {}

    /// `prefix` goes before the names of the module's parameters.
    const Module& load(std::string name, std::string_view text, bool standard = false,
                       const std::string& prefix = "");

private:
    void declare(Module& module, const syntax::Declaration& declaration, const std::string& prefix);
    const Module* import(const syntax::Import& import, const std::string& prefix);
    ImportedScript resolve(Span target);
    Term constant(const syntax::Expression& expression, const Scope& scope, bool may_be_bool);
    Value parameter(const syntax::Parameter& declared, const Scope& scope, Span span,
                    std::string name);

    Lowering& lowering_;
    const ImportResolver& resolver_;
    std::deque<Module> modules_;
    /// The chain of imports that leads to the module being loaded.
    std::vector<const Module*> loading_;

    std::size_t bytes_ = 0;
    std::int64_t imports_ = 0;
};

}  // namespace noisec::sema
