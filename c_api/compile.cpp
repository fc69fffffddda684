#include "noisec/compile.hpp"

#include <exception>
#include <memory>
#include <utility>

#include "c_api/compiler_handles.hpp"
#include "c_api/handles.hpp"
#include "c_api/options.hpp"
#include "noisec/format.hpp"
#include "noisec/imports.hpp"

using namespace noisec::c_api;

struct noisec_import {
    std::optional<noisec::ImportedScript> script;
    /// A refusal, or what was wrong with the answer.
    std::exception_ptr failure;
};

namespace {

/// A resolver may not look at the status, so its failure to answer also becomes the answer.
template <class Body>
noisec_status answer(noisec_import* request, Body body) {
    return guarded([&] {
        required(request, "request") = {};
        try {
            body(*request);
        } catch (...) {
            request->failure = std::current_exception();
            throw;
        }
    });
}

noisec::ImportResolver to_resolver(noisec_resolver resolver, void* user_data) {
    if (resolver == nullptr) {
        return {};
    }
    return [=](std::string_view path, std::string_view importer) {
        if (path.find('\0') != std::string_view::npos) {
            throw noisec::Error("the path has a zero byte in it");
        }
        noisec_import request;
        resolver(user_data, std::string(path).c_str(), std::string(importer).c_str(), &request);
        if (request.failure) {
            std::rethrow_exception(request.failure);
        }
        if (!request.script) {
            throw noisec::Error("the host's resolver gave no answer");
        }
        return std::move(*request.script);
    };
}

noisec::CompileOptions compile_options(const noisec_compile_options* given) {
    const noisec_compile_options known = read_struct(given, "options");
    return {.name = std::string(optional_text(known.name, noisec::CompileOptions().name)),
            .import_folders =
                strings(known.import_folders, known.import_folder_count, "import_folders"),
            .resolver = to_resolver(known.resolver, known.user_data),
            .outputs = strings(known.outputs, known.output_count, "outputs"),
            .fixed_parameters = parameter_values(
                array(known.fixed_parameters, known.fixed_parameter_count, "fixed_parameters")),
            .fixed_lod = level_of_detail(known.fixed_lod),
            .limits = to_limits(known.limits)};
}

template <class Handle>
void clear(Handle** wanted) {
    if (wanted != nullptr) {
        *wanted = nullptr;
    }
}

void hand_over(std::span<const noisec::Diagnostic> list, noisec_diagnostics** wanted) {
    if (wanted != nullptr) {
        *wanted = new noisec_diagnostics(list);
    }
}

}  // namespace

noisec_status noisec_import_provide(noisec_import* request, const char* name, const char* text,
                                    uint64_t length) {
    return answer(request, [&](noisec_import& open) {
        std::string shown(required_text(name, "name"));
        std::string copy(sized_text(text, length, "text"));
        open.script = {std::move(shown), std::move(copy)};
    });
}

noisec_status noisec_import_refuse(noisec_import* request, const char* reason) {
    return answer(request, [&](noisec_import& open) {
        open.failure =
            std::make_exception_ptr(noisec::Error(std::string(required_text(reason, "reason"))));
    });
}

noisec_status noisec_read_import(const char* path, const char* importer,
                                 const noisec_compile_options* options, noisec_blob** name,
                                 noisec_blob** text) {
    clear(name);
    clear(text);
    return guarded([&] {
        required(name, "name");
        required(text, "text");
        noisec::ImportedScript found =
            noisec::read_import(required_text(path, "path"), required_text(importer, "importer"),
                                compile_options(options));
        auto first = std::make_unique<noisec_blob>(noisec_blob{std::move(found.name)});
        *text = new noisec_blob{std::move(found.text)};
        *name = first.release();
    });
}

noisec_status noisec_compile(const char* source, uint64_t length,
                             const noisec_compile_options* options, noisec_program** program,
                             noisec_diagnostics** diagnostics) {
    clear(diagnostics);
    return create(program, "program", [&] {
        try {
            noisec::Program made =
                noisec::compile(sized_text(source, length, "source"), compile_options(options));
            hand_over(made.warnings(), diagnostics);
            return made;
        } catch (const noisec::ScriptError& error) {
            hand_over(error.diagnostics(), diagnostics);
            throw;
        }
    });
}

noisec_status noisec_check(const char* source, uint64_t length,
                           const noisec_compile_options* options,
                           noisec_diagnostics** diagnostics) {
    clear(diagnostics);
    return guarded([&] {
        const std::vector<noisec::Diagnostic> list =
            noisec::check(sized_text(source, length, "source"), compile_options(options));
        if (std::ranges::count(list, noisec::Diagnostic::Severity::error,
                               &noisec::Diagnostic::severity) == 0) {
            hand_over(list, diagnostics);
            return;
        }
        // Made first, so that nothing else can fail once the caller has the list.
        const auto error = std::make_exception_ptr(noisec::ScriptError(list));
        hand_over(list, diagnostics);
        std::rethrow_exception(error);
    });
}

noisec_status noisec_inspect(const char* source, uint64_t length,
                             const noisec_compile_options* options, noisec_inspection** inspection,
                             noisec_diagnostics** diagnostics) {
    clear(diagnostics);
    clear(inspection);
    return guarded([&] {
        required(inspection, "inspection");
        noisec::Inspection found =
            noisec::inspect(sized_text(source, length, "source"), compile_options(options));
        const std::vector<noisec::Diagnostic> list = std::exchange(found.diagnostics, {});
        auto made = std::make_unique<noisec_inspection>(std::move(found));
        hand_over(list, diagnostics);
        *inspection = made.release();
    });
}

noisec_status noisec_format_script(const char* source, uint64_t length,
                                   const noisec_compile_options* options, noisec_blob** text,
                                   noisec_diagnostics** diagnostics) {
    clear(diagnostics);
    return create(text, "text", [&] {
        try {
            std::string formatted = noisec::format_script(sized_text(source, length, "source"),
                                                          compile_options(options));
            hand_over({}, diagnostics);
            return formatted;
        } catch (const noisec::ScriptError& error) {
            hand_over(error.diagnostics(), diagnostics);
            throw;
        }
    });
}

noisec_status noisec_decode_text(const void* bytes, uint64_t size, noisec_blob** text) {
    return create(text, "text", [&] {
        const std::span<const char> given = array(static_cast<const char*>(bytes), size, "bytes");
        return noisec::decode_text({given.begin(), given.end()});
    });
}
