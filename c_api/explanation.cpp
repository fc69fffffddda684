#include "c_api/handles.hpp"
#include "c_api/options.hpp"

using namespace noisec::c_api;

struct noisec_explanation {
    noisec::Explanation explanation;
};

namespace {

const noisec::Explanation& unwrap(const noisec_explanation* explanation) {
    return required(explanation, "explanation").explanation;
}

}  // namespace

noisec_status noisec_program_explain(const noisec_program* program, const char* output,
                                     int32_t dims, const noisec_fill_options* options,
                                     noisec_explanation** explanation) {
    return create(explanation, "explanation", [&] {
        return required(program, "program")
            .program.explain(optional_text(output), dims, fill_options(options));
    });
}

noisec_status noisec_explanation_work(const noisec_explanation* explanation, noisec_work* work) {
    return guarded([&] {
        const noisec::Explanation& found = unwrap(explanation);
        write_struct(work, "work",
                     {.struct_size = 0,
                      .reserved = 0,
                      .source_evaluations = found.source_evaluations,
                      .operations = found.operations});
    });
}

noisec_status noisec_explanation_detail_count(const noisec_explanation* explanation,
                                              uint64_t* count) {
    return guarded([&] { required(count, "count") = unwrap(explanation).details.size(); });
}

noisec_status noisec_explanation_detail(const noisec_explanation* explanation, uint64_t index,
                                        noisec_detail* detail) {
    return guarded([&] {
        const noisec::Detail& found = element(unwrap(explanation).details, index, "detail");
        write_struct(detail, "detail",
                     {.struct_size = 0,
                      .kind = constant(found.kind),
                      .name = found.name.c_str(),
                      .owner = found.owner.c_str(),
                      .file = found.file.c_str(),
                      .line = found.line,
                      .column = found.column,
                      .total = found.total,
                      .active = found.active,
                      .note = found.note.c_str()});
    });
}

void noisec_explanation_destroy(noisec_explanation* explanation) {
    delete explanation;
}
