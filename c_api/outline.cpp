#include "noisec/outline.hpp"

#include <deque>
#include <vector>

#include "c_api/compiler_handles.hpp"
#include "c_api/options.hpp"

using namespace noisec::c_api;

namespace {

const noisec::Outline& unwrap(const noisec_outline* outline) {
    return required(outline, "outline").outline;
}

noisec_span to_span(noisec::Outline::Span span) {
    return {span.begin, span.end};
}

int64_t to_index(std::optional<std::size_t> index) {
    return index ? static_cast<int64_t>(*index) : -1;
}

/// The words, with a zero after each string.
struct Words {
    Words() {
        const auto keep = [&](std::string_view text) { return texts.emplace_back(text).c_str(); };
        for (const noisec::Word& word : noisec::words()) {
            rows.push_back({.struct_size = 0,
                            .kind = constant(word.kind),
                            .name = keep(word.name),
                            .summary = keep(word.summary),
                            .source = keep(word.source)});
        }
    }

    std::deque<std::string> texts;
    std::vector<noisec_word> rows;
};

}  // namespace

noisec_status noisec_outline_create(const char* source, uint64_t length,
                                    const noisec_limits* limits, noisec_outline** outline) {
    return create(outline, "outline", [&] {
        return noisec::outline(sized_text(source, length, "source"), to_limits(limits));
    });
}

noisec_status noisec_outline_token_count(const noisec_outline* outline, uint64_t* count) {
    return guarded([&] { required(count, "count") = unwrap(outline).tokens.size(); });
}

noisec_status noisec_outline_token(const noisec_outline* outline, uint64_t index,
                                   noisec_token* token) {
    return guarded([&] {
        const noisec::Outline::Token& found = element(unwrap(outline).tokens, index, "token");
        write_struct(token, "token",
                     {.struct_size = 0, .kind = constant(found.kind), .span = to_span(found.span)});
    });
}

noisec_status noisec_outline_node_count(const noisec_outline* outline, uint64_t* count) {
    return guarded([&] { required(count, "count") = unwrap(outline).nodes.size(); });
}

noisec_status noisec_outline_node(const noisec_outline* outline, uint64_t index,
                                  noisec_node* node) {
    return guarded([&] {
        const noisec::Outline::Node& found = element(unwrap(outline).nodes, index, "node");
        write_struct(
            node, "node",
            {.struct_size = 0,
             .kind = constant(found.kind),
             .span = to_span(found.span),
             .name = found.name.c_str(),
             .name_span = to_span(found.name_span),
             .parent = to_index(found.parent),
             .declaration = to_index(found.declaration),
             .builtin = found.builtin != nullptr ? found.builtin - noisec::builtins().data() : -1,
             .number = found.number});
    });
}

void noisec_outline_destroy(noisec_outline* outline) {
    delete outline;
}

noisec_status noisec_word_count(uint64_t* count) {
    return guarded([&] { required(count, "count") = noisec::words().size(); });
}

noisec_status noisec_word_get(uint64_t index, noisec_word* word) {
    return guarded([&] {
        // Never destroyed, since its strings are promised for ever.
        static const Words* const words = new Words;
        write_struct(word, "word", element(words->rows, index, "word"));
    });
}
