#include <algorithm>
#include <bit>

#include "runtime/graph/input_slots.hpp"
#include "runtime/program/digest.hpp"
#include "runtime/program/file_numbers.hpp"
#include "runtime/program/program_file.hpp"

// Games store fingerprints, so what goes into one is as permanent as the file format.

namespace noisec {
namespace {

template <class Item>
std::vector<Digest> digest_each(const std::vector<Item>& items) {
    std::vector<Digest> digests(items.size());
    std::ranges::transform(items, digests.begin(), [](const Item& item) {
        ByteWriter out;
        write(out, item);
        return digest(out.bytes());
    });
    return digests;
}

/// A digest stands in for each number of a node, table or parameter, so no numbering shows.
std::vector<Digest> digest_nodes(const Graph& graph, const InputSlots& slots,
                                 const std::vector<Digest>& parameters) {
    const std::vector<Digest> tables = digest_each(graph.tables);
    std::vector<Digest> nodes;
    nodes.reserve(graph.nodes.size());
    for (const Node& node : graph.nodes) {
        ByteWriter out;
        out.byte(file_numbers::operations.number_of(node.op));
        out.byte(file_numbers::types.number_of(node.type));
        const InputSlots::Data* const data =
            node.op == Op::input || node.op == Op::pixel ? slots.owner_of(node.immediate) : nullptr;
        if (node.op == Op::lookup) {
            out.raw(tables[node.immediate]);
        } else if (data != nullptr) {
            out.raw(parameters[data->parameter]);
            out.wide(node.immediate - data->first_slot);
        } else if (node.op == Op::input && node.immediate >= input_slot::first_parameter) {
            out.raw(parameters[node.immediate - input_slot::first_parameter]);
        } else {
            out.wide(file_numbers::encode_immediate(node.op, node.immediate));
        }
        for (const NodeId operand : node.operands) {
            out.raw(nodes[operand]);
        }
        nodes.push_back(digest(out.bytes()));
    }
    return nodes;
}

std::vector<Digest> digest_outputs(const ProgramData& program, const std::vector<Digest>& nodes) {
    std::vector<Digest> outputs;
    outputs.reserve(program.outputs.size());
    for (std::size_t i = 0; i < program.outputs.size(); ++i) {
        ByteWriter out;
        out.text(program.outputs[i].name);
        for (const Root& root : program.roots[i]) {
            out.flag(root.node.has_value());
            if (root.node) {
                out.raw(nodes[*root.node]);
            }
        }
        if (!is_plain(program.outputs[i])) {
            write_form(out, program.outputs[i], program.roots[i],
                       [&](NodeId node) { out.raw(nodes[node]); });
        }
        outputs.push_back(digest(out.bytes()));
    }
    return outputs;
}

void write_unordered(ByteWriter& out, std::vector<Digest> digests) {
    std::ranges::sort(digests);
    out.word(digests.size());
    for (const Digest& one : digests) {
        out.raw(one);
    }
}

}  // namespace

std::string Fingerprint::to_string() const {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const std::uint8_t byte : bytes) {
        text.append({digits[byte / 16], digits[byte % 16]});
    }
    return text;
}

Fingerprint Program::fingerprint() const {
    const std::vector<Digest> parameters = digest_each(data_->parameters);
    const std::vector<Digest> outputs = digest_outputs(
        *data_, digest_nodes(data_->graph, InputSlots(data_->parameters), parameters));
    ByteWriter out;
    out.word(runtime_edition);
    write(out, data_->fixed_lod);
    write_unordered(out, parameters);
    write_unordered(out, outputs);
    // A host that names no output gets the first.
    out.raw(outputs.front());
    return std::bit_cast<Fingerprint>(digest(out.bytes()));
}

}  // namespace noisec
