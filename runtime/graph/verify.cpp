#include "runtime/graph/verify.hpp"

#include <array>
#include <cmath>
#include <limits>

#include "noisec/error.hpp"
#include "runtime/graph/operations.hpp"
#include "runtime/kernels/source_spec.hpp"
#include "runtime/lanes/scalar.hpp"

namespace noisec {
namespace {

/// Whether `bits` is a value as GraphBuilder would hold it, which has one NaN for each type.
bool is_canonical(Type type, Bits bits) {
    return with_type(type, [bits]<class T>(T) {
        const T value = from_bits<T>(bits);
        if constexpr (Float<T>) {
            if (std::isnan(value)) {
                return bits == to_bits(std::numeric_limits<T>::quiet_NaN());
            }
        }
        return bits == to_bits(value);
    });
}

/// The type of an operation's result, and then those of its operands.
template <class Operation, class L, class Result, class... Operands>
std::vector<Type> types_of(
    lanes::Value<L, Result> (Operation::* /*call*/)(lanes::Value<L, Operands>...) const) {
    return {type_of<Result>, type_of<Operands>...};
}

bool is_valid(const SourceSpec& spec) {
    const bool is_worley = spec.kernel == Kernel::cellular || spec.kernel == Kernel::cell_center;
    return (spec.dims == 2 || spec.dims == 3) && spec.tiled_axes >> spec.dims == 0 &&
           (is_worley || (spec.distance == Distance::euclidean && !spec.poisson)) &&
           (spec.kernel == Kernel::cellular || spec.returns == Returns::f1);
}

/// Checks one node, given that those before it have passed.
class NodeCheck {
public:
    NodeCheck(const Graph& graph, NodeId id) : graph_(graph), id_(id), node_(graph[id]) {}

    void run(std::size_t parameters) const {
        for (const NodeId operand : node_.operands) {
            require(operand < id_, "has an operand that does not come before it");
            require(node_.op == Op::result || is_value(graph_, operand),
                    "reads a source or a loop other than through 'result'");
        }
        const Bits immediate = node_.immediate;
        switch (node_.op) {
            case Op::constant:
                require(is_canonical(node_.type, immediate), "is no value of its type");
                require_types({node_.type});
                break;
            case Op::coordinate:
                require(immediate < 3, "names no axis");
                require_types({Type::f64});
                break;
            case Op::input:
                require(immediate < input_slot::first_parameter + parameters, "names no input");
                require_types({input_slot::type_of(immediate)});
                break;
            case Op::index:
                require(immediate < max_loop_depth, "is nested too deeply");
                require_types({Type::i32});
                break;
            case Op::carried:
                require_types({node_.type, node_.type});
                require(is_outside(node_.operands[0], immediate % max_loop_depth),
                        "starts from a value within its loop");
                break;
            case Op::lookup:
                require(immediate < graph_.tables.size(), "names no table");
                require_types({graph_.tables[immediate].type, Type::i32});
                break;
            case Op::loop: check_loop(); break;
            case Op::source: check_source(); break;
            case Op::result: check_result(); break;
            default: check_pointwise();
        }
    }

private:
    void require(bool holds, const char* otherwise) const {
        if (!holds) {
            refuse_node(graph_, id_, otherwise);
        }
    }

    /// The node's own, and then those of its operands.
    void require_types(const std::vector<Type>& types) const {
        require(node_.operands.size() + 1 == types.size(), "has the wrong number of operands");
        require(node_.type == types[0], "has the wrong type");
        for (std::size_t i = 1; i < types.size(); ++i) {
            require(operand(i - 1).type == types[i], "has an operand of the wrong type");
        }
    }

    [[nodiscard]] const Node& operand(std::size_t i) const { return graph_[node_.operands[i]]; }

    /// Whether a node lies within no loop of this level or deeper.
    [[nodiscard]] bool is_outside(NodeId id, Bits level) const {
        return Bits{graph_.dependence[id].loops} >> level == 0;
    }

    void check_pointwise() const {
        require(is_pointwise(node_.op), "is only for plans");
        require(node_.immediate == 0, "takes no immediate");
        require(!node_.operands.empty(), "has the wrong number of operands");
        require(lanes::with_operation<lanes::Scalar>(
                    node_.op, node_.type, operand(0).type,
                    [this]<class F>(F) { require_types(types_of(&F::operator())); }),
                "has an operand of the wrong type");
    }

    void check_loop() const {
        const std::vector<NodeId>& in = node_.operands;
        const Bits level = node_.immediate;
        require(level < max_loop_depth, "is nested too deeply");
        require(in.size() >= 3 && in.size() % 2 == 1, "has the wrong number of operands");
        require(node_.type == Type::i32, "has the wrong type");
        require(operand(0).type == Type::i32, "has an operand of the wrong type");
        require(is_outside(in[0], level), "is counted by a value within it");
        for (std::size_t i = 1; i < in.size(); i += 2) {
            const Node& carried = operand(i);
            const Node& next = operand(i + 1);
            require(
                carried.op == Op::carried && carried.immediate == i / 2 * max_loop_depth + level,
                "lists a value that is not the carried one of that slot");
            require(next.type == carried.type, "has an operand of the wrong type");
            require(is_outside(in[i + 1], level + 1), "hands on a value from within a deeper loop");
            // Back ends differ in the order in which they update the slots.
            require(in[i + 1] == in[i] || next.op != Op::carried || is_outside(in[i + 1], level),
                    "hands one carried value on to another");
        }
    }

    void check_source() const {
        namespace at = source_operand;
        const SourceSpec spec = SourceSpec::unpack(node_.immediate);
        require(is_valid(spec), "has settings that its kernel does not");
        std::vector<Type> types(1 + at::count, Type::f64);
        types[0] = spec.result_type();
        types[1 + at::seed_low] = types[1 + at::seed_high] = types[1 + at::salt] = Type::u32;
        types[1 + at::jitter] = Type::f32;
        require_types(types);
        require(spec.dims == 3 || operand(at::position + 2).op == Op::constant,
                "is 2D, but its third coordinate is not a constant");
    }

    void check_result() const {
        require(node_.operands.size() == 1, "has the wrong number of operands");
        require(!is_value(graph_, node_.operands[0]), "is of neither a source nor a loop");
        const Node& whole = operand(0);
        const bool is_loop = whole.op == Op::loop;
        require(node_.immediate < (is_loop ? whole.operands.size() / 2
                                           : SourceSpec::unpack(whole.immediate).result_count()),
                "names no value of its operand");
        require(node_.type ==
                    (is_loop ? graph_[whole.operands[1 + 2 * node_.immediate]].type : whole.type),
                "has the wrong type");
    }

    const Graph& graph_;
    NodeId id_;
    const Node& node_;
};

void verify_table(const Table& table) {
    if (table.values.empty()) {
        throw Error("a table is empty");
    }
    if (!std::ranges::all_of(table.values,
                             [&](Bits bits) { return is_canonical(table.type, bits); })) {
        throw Error("a table holds what is no value of its type");
    }
}

}  // namespace

void refuse_node(const Graph& graph, NodeId id, const std::string& reason) {
    throw Error("node " + std::to_string(id) + " (" + std::string(to_string(graph[id].op)) + ") " +
                reason);
}

bool is_value(const Graph& graph, NodeId id) {
    return id < graph.nodes.size() && graph[id].op != Op::source && graph[id].op != Op::loop;
}

void verify_nodes(Graph& graph, std::size_t parameters) {
    std::ranges::for_each(graph.tables, verify_table);
    graph.dependence.clear();
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        NodeCheck(graph, id).run(parameters);
        graph.dependence.push_back(graph.dependence_of(graph[id]));
    }
}

}  // namespace noisec
