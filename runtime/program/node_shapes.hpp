#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "runtime/plan/nested.hpp"

namespace noisec {

/// How the nodes of a graph, which may grow, follow the coordinates.
class NodeShapes {
public:
    explicit NodeShapes(const Graph& graph) : graph_(graph) {}

    /// Must be called for each `nested` before its node is asked about.
    void add_nested(unsigned coordinates) { of_nested_.push_back(coordinates); }

    /// A bit for each coordinate that a node depends on.
    unsigned coordinates(NodeId id) { return shape_of(id).coordinates; }

    /// Whether it is short, plain arithmetic on constants and inputs.
    bool is_cheap_uniform(NodeId id) { return shape_of(id).uniform_size <= most_uniform_size; }

    /// Whether it is short, plain arithmetic on uniform values and at most one coordinate.
    bool is_chain(NodeId id) {
        return shape_of(id).chain_size <= Chain::most_steps && std::popcount(coordinates(id)) <= 1;
    }

private:
    static constexpr unsigned most_uniform_size = 64;

    static constexpr unsigned too_large = 1000;

    /// A size counts a shared node once for each use.
    struct Shape {
        unsigned coordinates = 0;
        unsigned uniform_size = 1;
        unsigned chain_size = 1;
    };

    Shape shape_of(NodeId id) {
        while (shapes_.size() <= id) {
            shapes_.push_back(next_shape());
        }
        return shapes_[id];
    }

    [[nodiscard]] Shape next_shape() const {
        const Node& node = graph_.nodes[shapes_.size()];
        Shape shape;
        for (const NodeId operand : node.operands) {
            const Shape& own = shapes_[operand];
            shape = {shape.coordinates | own.coordinates,
                     std::min(shape.uniform_size + own.uniform_size, too_large),
                     std::min(shape.chain_size + own.chain_size, too_large)};
        }
        if (node.op == Op::coordinate) {
            return {1U << node.immediate, too_large, 1};
        }
        if (node.op == Op::nested) {
            shape.coordinates = of_nested_[NestedCall::unpack(node.immediate).index];
        } else if (node.op == Op::captured && Capture::unpack(node.immediate).is_map) {
            shape.coordinates = x_and_z;
        }
        if (!is_pointwise(node.op) && node.op != Op::constant && node.op != Op::input) {
            shape.uniform_size = shape.chain_size = too_large;
        }
        shape.chain_size = shape.coordinates == 0 ? 1 : shape.chain_size;
        return shape;
    }

    const Graph& graph_;
    std::vector<Shape> shapes_;
    std::vector<unsigned> of_nested_;
};

}  // namespace noisec
