#include <utility>

#include "runtime/program/cost.hpp"
#include "runtime/program/file_numbers.hpp"
#include "runtime/program/program_file.hpp"
#include "runtime/support/printable.hpp"

// The fields of a braced list are evaluated in order, and so are read in order.

namespace noisec {
namespace {

int read_position(ByteReader& in) {
    const u32 position = in.word();
    if (position > max_source_position) {
        throw Error("a line or column is too large");
    }
    return static_cast<int>(position);
}

/// Text that is only for people, which a host may print as it is.
std::string read_words(ByteReader& in) {
    return printable(in.text());
}

Parameter read_parameter(ByteReader& in) {
    return {.name = in.text(),
            .kind = file_numbers::parameter_kinds.value_of(in.byte()),
            .default_value = in.number(),
            .min = in.number(),
            .max = in.number(),
            .fixed = in.flag()};
}

std::optional<Lod> read_lod(ByteReader& in) {
    if (!in.flag()) {
        return std::nullopt;
    }
    return Lod{.spacing = in.number(),
               .nyquist = in.number(),
               .fade = in.flag(),
               .cull_layers = in.flag()};
}

Table read_table(ByteReader& in) {
    return {.type = file_numbers::types.value_of(in.byte()),
            .values = in.list([](ByteReader& from) { return from.wide(); })};
}

Node read_node(ByteReader& in) {
    const Op op = file_numbers::operations.value_of(in.byte());
    return {.op = op,
            .type = file_numbers::types.value_of(in.byte()),
            .immediate = file_numbers::decode_immediate(op, in.wide()),
            .operands = in.list([](ByteReader& from) { return from.word(); })};
}

Root read_root(ByteReader& in) {
    Root root;
    if (in.flag()) {
        root.node = in.word();
        return root;
    }
    root.why_not = {.file = read_words(in),
                    .line = read_position(in),
                    .column = read_position(in),
                    .length = read_position(in),
                    .message = read_words(in),
                    .hint = read_words(in),
                    .source_line = read_words(in)};
    return root;
}

Requirement read_requirement(ByteReader& in) {
    return {.node = in.word(),
            .min = in.number(),
            .max = in.number(),
            .whole = in.flag(),
            .argument = read_words(in)};
}

DetailSite read_site(ByteReader& in) {
    DetailSite site;
    site.detail = {.kind = file_numbers::detail_kinds.value_of(in.byte()),
                   .name = read_words(in),
                   .owner = read_words(in),
                   .file = read_words(in),
                   .line = read_position(in),
                   .column = read_position(in)};
    for (NodeId* node : {&site.value, &site.total, &site.active}) {
        *node = in.word();
    }
    if (site.detail.kind <= Detail::Kind::warp && site.active == site.total) {
        site.detail.note =
            "not pruned; a program file does not keep the reason, so explain the script";
    }
    return site;
}

void read_form(ByteReader& in, Output& output, std::array<Root, 2>& roots) {
    output.type = file_numbers::output_types.value_of(in.byte());
    output.is_scatter = in.flag();
    for (Root& root : roots) {
        root.further = in.list([](ByteReader& from) { return from.word(); });
    }
    count_components(output, roots);
}

}  // namespace

ProgramData read_body(std::span<const std::byte> body, const Limits& limits, u32 version) {
    ByteReader in(body);
    // An item takes many times its bytes once it is read.
    const auto list = [&](auto read_item) {
        // A count that the file cannot hold is left for `list` to name.
        if (const u32 count = ByteReader(in).word(); count <= body.size()) {
            check_size(count, limits);
        }
        return in.list(read_item);
    };
    ProgramData program;
    program.parameters = list(read_parameter);
    program.fixed_lod = read_lod(in);
    program.graph.tables = list(read_table);
    program.graph.nodes = list(read_node);
    program.outputs = list([&](ByteReader& from) {
        std::string name = from.text();
        std::array<Root, 2>& roots = program.roots.emplace_back();
        for (Root& root : roots) {
            root = read_root(from);
        }
        return Output{std::move(name), roots[0].node.has_value(), roots[1].node.has_value()};
    });
    program.requirements = list(read_requirement);
    program.sites = list(read_site);
    const bool has_forms = version > 1 && !in.is_at_end();
    for (std::size_t i = 0; has_forms && i < program.outputs.size(); ++i) {
        read_form(in, program.outputs[i], program.roots[i]);
    }
    if (!in.is_at_end()) {
        throw Error("bytes are left over after its last field");
    }
    return program;
}

}  // namespace noisec
