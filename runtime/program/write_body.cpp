#include <algorithm>

#include "runtime/program/file_numbers.hpp"
#include "runtime/program/program_file.hpp"

namespace noisec {
namespace {

void write_position(ByteWriter& out, int position) {
    out.word(std::min(static_cast<u32>(position), max_source_position));
}

void write(ByteWriter& out, const Node& node) {
    out.byte(file_numbers::operations.number_of(node.op));
    out.byte(file_numbers::types.number_of(node.type));
    out.wide(file_numbers::encode_immediate(node.op, node.immediate));
    out.word(node.operands.size());
    for (const NodeId operand : node.operands) {
        out.word(operand);
    }
}

void write(ByteWriter& out, const Root& root) {
    out.flag(root.node.has_value());
    if (root.node) {
        out.word(*root.node);
        return;
    }
    const Diagnostic& why = root.why_not;
    out.text(why.file);
    for (const int position : {why.line, why.column, why.length}) {
        write_position(out, position);
    }
    out.text(why.message);
    out.text(why.hint);
    out.text(why.source_line);
}

void write(ByteWriter& out, const Requirement& requirement) {
    out.word(requirement.node);
    out.number(requirement.min);
    out.number(requirement.max);
    out.flag(requirement.whole);
    out.text(requirement.argument);
}

void write(ByteWriter& out, const DetailSite& site) {
    const Detail& detail = site.detail;
    out.byte(file_numbers::detail_kinds.number_of(detail.kind));
    out.text(detail.name);
    out.text(detail.owner);
    out.text(detail.file);
    write_position(out, detail.line);
    write_position(out, detail.column);
    for (const NodeId node : {site.value, site.total, site.active}) {
        out.word(node);
    }
}

template <class Item>
void write_list(ByteWriter& out, const std::vector<Item>& items) {
    out.word(items.size());
    for (const Item& item : items) {
        write(out, item);
    }
}

}  // namespace

void write(ByteWriter& out, const Parameter& parameter) {
    out.text(parameter.name);
    out.byte(file_numbers::parameter_kinds.number_of(parameter.kind));
    out.number(parameter.default_value);
    out.number(parameter.min);
    out.number(parameter.max);
    out.flag(parameter.fixed);
}

void write(ByteWriter& out, const std::optional<Lod>& lod) {
    out.flag(lod.has_value());
    if (lod) {
        out.number(lod->spacing.value_or(0));
        out.number(lod->nyquist);
        out.flag(lod->fade);
        out.flag(lod->cull_layers);
    }
}

void write(ByteWriter& out, const Table& table) {
    out.byte(file_numbers::types.number_of(table.type));
    out.word(table.values.size());
    for (const Bits value : table.values) {
        out.wide(value);
    }
}

void write_form(ByteWriter& out, const Output& output, const std::array<Root, 2>& roots,
                const std::function<void(NodeId)>& write_node) {
    out.byte(file_numbers::output_types.number_of(output.type));
    out.flag(output.is_scatter);
    for (const Root& root : roots) {
        out.word(root.further.size());
        std::ranges::for_each(root.further, write_node);
    }
}

std::vector<std::byte> write_body(const ProgramData& program) {
    ByteWriter out;
    write_list(out, program.parameters);
    write(out, program.fixed_lod);
    write_list(out, program.graph.tables);
    write_list(out, program.graph.nodes);
    out.word(program.outputs.size());
    for (std::size_t i = 0; i < program.outputs.size(); ++i) {
        out.text(program.outputs[i].name);
        write(out, program.roots[i][0]);
        write(out, program.roots[i][1]);
    }
    write_list(out, program.requirements);
    write_list(out, program.sites);
    if (!std::ranges::all_of(program.outputs, is_plain)) {
        for (std::size_t i = 0; i < program.outputs.size(); ++i) {
            write_form(out, program.outputs[i], program.roots[i],
                       [&](NodeId node) { out.word(node); });
        }
    }
    return out.bytes();
}

}  // namespace noisec
