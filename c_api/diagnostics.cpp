#include "c_api/boundary.hpp"
#include "c_api/handles.hpp"

using namespace noisec::c_api;

noisec_diagnostics::noisec_diagnostics(std::span<const noisec::Diagnostic> diagnostics)
    : list(diagnostics.begin(), diagnostics.end()), texts(list.size()) {
    std::ranges::transform(list, texts.begin(), &noisec::Diagnostic::to_string);
}

noisec_status noisec_diagnostics_count(const noisec_diagnostics* diagnostics, uint64_t* count) {
    return guarded(
        [&] { required(count, "count") = required(diagnostics, "diagnostics").list.size(); });
}

noisec_status noisec_diagnostics_get(const noisec_diagnostics* diagnostics, uint64_t index,
                                     noisec_diagnostic* diagnostic) {
    return guarded([&] {
        const auto& found = element(required(diagnostics, "diagnostics").list, index, "diagnostic");
        write_struct(diagnostic, "diagnostic",
                     {.struct_size = 0,
                      .severity = constant(found.severity),
                      .line = found.line,
                      .column = found.column,
                      .length = found.length,
                      .file = found.file.c_str(),
                      .message = found.message.c_str(),
                      .hint = found.hint.c_str(),
                      .source_line = found.source_line.c_str(),
                      .text = diagnostics->texts[index].c_str()});
    });
}

void noisec_diagnostics_destroy(noisec_diagnostics* diagnostics) {
    delete diagnostics;
}
