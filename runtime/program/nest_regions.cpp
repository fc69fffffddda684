#include "runtime/program/nest_regions.hpp"

#include <algorithm>

#include "runtime/graph/copy_nodes.hpp"
#include "runtime/graph/regions.hpp"
#include "runtime/kernels/source_spec.hpp"
#include "runtime/nested/lattice_work.hpp"
#include "runtime/nested/write_out.hpp"
#include "runtime/program/node_shapes.hpp"

namespace noisec {
namespace {

/// A `nested` node in the making.
struct Draft {
    Nested nested;
    /// Nodes of the new graph.
    std::vector<NodeId> operands;
    /// A bit for each coordinate that its results follow.
    unsigned coordinates = 0;
    TileShape body_shape{};

    std::size_t add_operand(NodeId id, Axes axes) {
        operands.push_back(id);
        nested.operand_axes.push_back(axes);
        return operands.size() - 1;
    }
};

/// Copies the body of one region into a graph of its own. What it reads from outside becomes an
/// operand of the draft, unless it is cheap enough to compute again.
class BodyCopier {
public:
    BodyCopier(const Graph& outer, NodeShapes& shapes, Draft& draft, bool is_unsettled)
        : outer_(outer),
          shapes_(shapes),
          draft_(draft),
          is_unsettled_(is_unsettled),
          copier_(outer, builder_) {}

    /// `moved` leads from `from`, which has the region, to the new graph around it.
    Fields copy(const Graph& from, const Node& region, const NodeCopier& moved) && {
        const Bits level = draft_.nested.region.level;
        const auto is_outside = [&](NodeId id) { return from.dependence[id].is_outside(level); };
        NodeCopier body(from, builder_);
        const auto needs = [&](NodeId id) {
            return is_outside(id) ? std::span<const NodeId>() : from[id].operands;
        };
        const auto make = [&](NodeId id) {
            if (is_outside(id)) {
                return capture(moved[id]);
            }
            const auto [own_level, slot] = RegionSlot::unpack(from[id].immediate);
            const bool is_own =
                (from[id].op == Op::position || from[id].op == Op::site) && own_level == level;
            return is_own ? argument(from[id], slot) : body.plain(id);
        };
        std::vector<NodeId> roots;
        for (const NodeId value : field_values(region)) {
            roots.push_back(body.copy(value, needs, make));
        }
        return {std::move(builder_).take(), std::move(roots)};
    }

private:
    [[nodiscard]] bool has_columns() const {
        return draft_.nested.op == Op::descend && draft_.nested.is_by_boxes;
    }

    NodeId argument(const Node& node, Bits slot) {
        if (node.op == Op::site) {
            return builder_.add(
                {Op::captured, node.type, Capture{static_cast<std::size_t>(slot)}.pack()});
        }
        return builder_.add({Op::coordinate, Type::f64, has_columns() ? 1 : slot});
    }

    /// A chain is computed again so that sources and lattices see which axis it follows.
    bool is_repeated(NodeId id) {
        return shapes_.is_cheap_uniform(id) ||
               (has_columns() && !is_unsettled_ && shapes_.coordinates(id) != 0 &&
                shapes_.is_chain(id));
    }

    NodeId capture(NodeId root) {
        const auto needs = [&](NodeId id) {
            return is_repeated(id) ? outer_[id].operands : std::span<const NodeId>();
        };
        return copier_.copy(root, needs, [&](NodeId id) {
            const Node& node = outer_[id];
            if (is_repeated(id) && node.op == Op::coordinate) {
                const bool is_first =
                    node.immediate == static_cast<Bits>(std::countr_zero(draft_.coordinates));
                return builder_.add({Op::coordinate, Type::f64, is_first ? 0U : 2U});
            }
            if (is_repeated(id)) {
                return copier_.plain(id);
            }
            const bool varies =
                draft_.nested.op == Op::descend && (is_unsettled_ || shapes_.coordinates(id) != 0);
            const std::size_t index =
                draft_.add_operand(id, varies ? draft_.nested.axes : Axes{0}) -
                draft_.nested.first_capture;
            return builder_.add(
                {Op::captured, node.type,
                 Capture{Capture::first_operand + index, varies && has_columns()}.pack()});
        });
    }

    const Graph& outer_;
    NodeShapes& shapes_;
    Draft& draft_;
    bool is_unsettled_;
    GraphBuilder builder_;
    NodeCopier copier_;
};

class RegionNester {
public:
    RegionNester(const Graph& from, const TileShape& shape, Nesting nesting,
                 const PlanBody& plan_body, std::size_t& lattice_bytes)
        : from_(from),
          shape_(shape),
          nesting_(nesting),
          plan_body_(plan_body),
          lattice_bytes_(lattice_bytes),
          regions_(from),
          varying_levels_(varying_levels(from)),
          shapes_(builder_.graph()),
          copier_(from, builder_) {}

    NestedFields run(std::span<const NodeId> roots, std::span<const FieldGroup> groups) && {
        for (const FieldGroup& group : groups) {
            for (const NodeId value : group.values) {
                groups_.try_emplace(value, &group);
            }
        }
        std::vector<NodeId> moved(roots.size());
        std::ranges::transform(roots, moved.begin(), [this](NodeId root) { return copy(root); });
        return {{std::move(builder_).take(), std::move(moved)}, std::move(nested_)};
    }

private:
    NodeId copy(NodeId root) {
        const auto needs = [this](NodeId id) -> std::span<const NodeId> {
            if (const auto found = groups_.find(id); found != groups_.end()) {
                const std::optional<NodeId>& center = found->second->center;
                return center ? std::span(&*center, 1) : std::span<const NodeId>();
            }
            return is_field_region(from_[id].op) ? regions_.of(id).captures : from_[id].operands;
        };
        return copier_.copy(root, needs, [this](NodeId id) { return make(id); });
    }

    /// A group's values in a graph of their own. `coordinate_for` says which nodes become that
    /// graph's coordinates.
    [[nodiscard]] Fields body_of(
        const FieldGroup& group,
        const std::function<std::optional<Bits>(const Node&)>& coordinate_for) const {
        GraphBuilder builder;
        NodeCopier copier(from_, builder);
        const auto needs = [&](NodeId id) {
            return coordinate_for(from_[id]) ? std::span<const NodeId>() : from_[id].operands;
        };
        const auto make = [&](NodeId id) {
            const std::optional<Bits> own = coordinate_for(from_[id]);
            return own ? builder.add({Op::coordinate, Type::f64, *own}) : copier.plain(id);
        };
        std::vector<NodeId> roots(group.values.size());
        std::ranges::transform(group.values, roots.begin(), [&](NodeId value) {
            return builder.convert(group.type, copier.copy(value, needs, make));
        });
        return {std::move(builder).take(), std::move(roots)};
    }

    void nest_group(const FieldGroup& group) {
        const std::size_t count = group.values.size();
        Draft draft{{Op::map, {}, group.type, count, std::vector<FieldResult>(count)}, {}, x_and_z};
        Nested& nested = draft.nested;
        if (const std::optional<NodeId> center = group.center) {
            nested.op = Op::per_cell;
            draft.coordinates = shapes_.coordinates(copier_[*center]);
            nested.first_capture = SourceSpec::unpack(from_[*center].immediate).dims;
            for (Bits axis = 0; axis < nested.first_capture; ++axis) {
                draft.add_operand(builder_.add({Op::result, Type::f64, axis, {copier_[*center]}}),
                                  shape_.axes_of(draft.coordinates));
            }
            const Fields body = body_of(group, [&](const Node& node) {
                const bool is_of_center = node.op == Op::result && node.operands[0] == center;
                return is_of_center ? std::optional(node.immediate) : std::nullopt;
            });
            nested.body =
                plan_body_(body, TileShape::of_points(static_cast<int>(nested.first_capture)));
        } else {
            const Fields body = body_of(group, [](const Node& node) {
                return node.op == Op::coordinate ? std::optional(node.immediate / 2) : std::nullopt;
            });
            nested.is_by_boxes = true;
            nested.body = plan_body_(body, {2});
        }
        nested.axes = shape_.axes_of(draft.coordinates);
        const std::vector<Term> results =
            add_nested(std::move(nested), draft.coordinates, std::move(draft.operands));
        for (std::size_t i = 0; i < count; ++i) {
            group_values_.try_emplace(group.values[i],
                                      results[i].to(from_[group.values[i]].type).id());
        }
    }

    NodeId make(NodeId id) {
        if (const auto found = groups_.find(id); found != groups_.end()) {
            if (!group_values_.contains(id)) {
                nest_group(*found->second);
            }
            return group_values_.at(id);
        }
        const Node& node = from_[id];
        const auto [level, slot] = RegionSlot::unpack(node.immediate);
        if (node.op == Op::position || node.op == Op::site) {
            return (node.op == Op::site ? arguments_.at(level).site.at(slot)
                                        : arguments_.at(level).position.at(slot))
                .id();
        }
        if (node.op == Op::result && is_field_region(from_[node.operands[0]].op)) {
            return results_.at(node.operands[0])[node.immediate].id();
        }
        if (!is_field_region(node.op)) {
            return copier_.plain(id);
        }
        std::vector<Term> results = replace(id);
        return (results_[id] = std::move(results))[0].id();
    }

    std::vector<Term> replace(NodeId id) {
        const Node& node = from_[id];
        const FieldRegion region = FieldRegion::unpack(node.immediate);
        Draft draft{{node.op, region, node.type, field_values(node).size(), field_results(node)},
                    {}};
        for (std::size_t i = 0; i < draft.nested.operands().values; ++i) {
            draft.add_operand(copier_[node.operands[i]], 0);
        }
        // Such a value varies in ways that the coordinates of its node do not show.
        const bool is_unsettled = is_in_unsettled_ || varying_levels_[id] != 0;
        const Node leading{node.op, node.type, node.immediate, draft.operands};
        if (choose_walk(id, draft, is_unsettled)) {
            return nest(node, std::move(draft), is_unsettled);
        }
        return write_out(
            builder_, leading, draft.nested.values, [&](const BodyArguments& arguments) {
                arguments_.at(region.level) = arguments;
                const std::size_t outside = copier_.count();
                const bool was_in_unsettled = std::exchange(is_in_unsettled_, is_unsettled);
                std::vector<Term> values;
                for (const NodeId value : field_values(node)) {
                    values.emplace_back(builder_, copy(value));
                }
                is_in_unsettled_ = was_in_unsettled;
                copier_.forget_after(outside);
                return values;
            });
    }

    [[nodiscard]] bool is_grid() const { return !shape_.is_list(); }

    /// Settles how a driver goes through the tile. Returns false if the region is to be written
    /// out.
    bool choose_walk(NodeId id, Draft& draft, bool is_unsettled) {
        Nested& nested = draft.nested;
        for (const NodeId capture : regions_.of(id).captures) {
            draft.coordinates |=
                is_unsettled ? shape_.all_coordinates() : shapes_.coordinates(copier_[capture]);
        }
        nested.axes = shape_.axes_of(draft.coordinates);
        draft.body_shape.dims = nested.region.dims;
        if (nesting_ != Nesting::drivable || draft.coordinates == 0) {
            return nesting_ == Nesting::all;
        }
        if (nested.op == Op::interpolate) {
            return is_grid() && !is_unsettled && choose_lattice(draft);
        }
        nested.op == Op::over_cells ? choose_cells(draft, is_unsettled) : choose_descent(draft);
        return true;
    }

    /// Whether each of these sets has at most one coordinate, later than those before it.
    static bool are_in_order(std::span<const unsigned> sets) {
        unsigned before = 0;
        for (const unsigned own : sets) {
            if (own != 0 && (!std::has_single_bit(own) || own <= before)) {
                return false;
            }
            before = std::max(before, own);
        }
        return true;
    }

    bool choose_lattice(Draft& draft) {
        Nested& nested = draft.nested;
        std::vector<unsigned> followed;
        for (std::size_t axis = 0; axis < nested.region.dims; ++axis) {
            if (!shapes_.is_chain(draft.operands[axis])) {
                return false;
            }
            followed.push_back(shapes_.coordinates(draft.operands[axis]));
        }
        const bool starts_along_lanes =
            followed[0] == 0 || shape_.axes_of(followed[0]) == (nested.axes & -nested.axes);
        const std::size_t bytes = drivers::LatticeWork(nested).bytes;
        if (!are_in_order(followed) || !starts_along_lanes || bytes > lattice_bytes_) {
            return false;
        }
        lattice_bytes_ -= bytes;
        for (std::size_t axis = 0; axis < nested.region.dims; ++axis) {
            extend_chain(draft, nested.chains.at(axis), draft.operands[axis]);
        }
        nested.is_by_boxes = true;
        draft.body_shape = nested.region.dims == 3 ? TileShape::packed() : draft.body_shape;
        return true;
    }

    StepId extend_chain(Draft& draft, Chain& chain, NodeId id) {
        const Node node = builder_.graph()[id];
        Step step{node.op, node.type, node.immediate};
        if (node.op == Op::coordinate) {
            chain.coordinate = node.immediate;
        } else if (shapes_.coordinates(id) == 0) {
            step = {Op::captured, node.type, draft.add_operand(id, 0)};
        } else {
            for (const NodeId operand : node.operands) {
                step.operands.push_back(extend_chain(draft, chain, operand));
            }
        }
        chain.steps.push_back(std::move(step));
        return static_cast<StepId>(chain.steps.size() - 1);
    }

    void choose_cells(Draft& draft, bool is_unsettled) {
        Nested& nested = draft.nested;
        const FieldOperands at = nested.operands();
        std::vector<unsigned> followed;
        followed.reserve(at.dims);
        for (std::size_t axis = 0; axis < at.dims; ++axis) {
            followed.push_back(
                shape_.axes_of(shapes_.coordinates(draft.operands[at.position + axis]) |
                               shapes_.coordinates(draft.operands[at.in_cells + axis])));
        }
        nested.is_by_boxes =
            is_grid() && !is_unsettled && followed[0] != 0 && are_in_order(followed);
        for (std::size_t axis = 0; axis < at.dims; ++axis) {
            nested.operand_axes[at.position + axis] = nested.operand_axes[at.in_cells + axis] =
                nested.is_by_boxes ? static_cast<Axes>(followed[axis]) : nested.axes;
        }
        draft.body_shape =
            nested.is_by_boxes ? draft.body_shape : TileShape::of_points(nested.region.dims);
    }

    void choose_descent(Draft& draft) {
        draft.nested.is_by_boxes =
            is_grid() && !shape_.is_packed() && std::popcount(draft.coordinates) == 2;
        for (Bits own = 0; draft.nested.is_by_boxes && own < max_grid_dims; ++own) {
            if ((draft.coordinates >> own & 1U) != 0) {
                draft.add_operand(builder_.add({Op::coordinate, Type::f64, own}),
                                  shape_.axes.at(own));
            }
        }
        draft.body_shape.dims = draft.nested.is_by_boxes ? 3 : 1;
    }

    std::vector<Term> nest(const Node& node, Draft draft, bool is_unsettled) {
        Nested& nested = draft.nested;
        nested.first_capture = draft.operands.size();
        const Fields body =
            BodyCopier(builder_.graph(), shapes_, draft, is_unsettled).copy(from_, node, copier_);
        nested.body = plan_body_(body, draft.body_shape);

        return add_nested(std::move(nested), draft.coordinates, std::move(draft.operands));
    }

    std::vector<Term> add_nested(Nested nested, unsigned coordinates,
                                 std::vector<NodeId> operands) {
        const NestedCall call{nested_.size(), nested.results.size()};
        const Type type = nested.type;
        shapes_.add_nested(coordinates);
        nested_.push_back(std::make_shared<const Nested>(std::move(nested)));
        const NodeId whole = builder_.add({Op::nested, type, call.pack(), std::move(operands)});
        std::vector<Term> results;
        results.reserve(call.results);
        for (Bits i = 0; i < call.results; ++i) {
            results.emplace_back(builder_, builder_.add({Op::result, type, i, {whole}}));
        }
        return results;
    }

    const Graph& from_;
    const TileShape& shape_;
    Nesting nesting_;
    const PlanBody& plan_body_;
    std::size_t& lattice_bytes_;
    Regions regions_;
    std::vector<std::uint32_t> varying_levels_;
    GraphBuilder builder_;
    NodeShapes shapes_;
    NodeCopier copier_;
    /// By level, for the regions that are being written out.
    std::array<BodyArguments, max_loop_depth> arguments_{};
    bool is_in_unsettled_ = false;
    std::unordered_map<NodeId, std::vector<Term>> results_;
    /// By each of their values.
    std::unordered_map<NodeId, const FieldGroup*> groups_;
    std::unordered_map<NodeId, NodeId> group_values_;
    std::vector<std::shared_ptr<const Nested>> nested_;
};

}  // namespace

NestedFields nest_regions(const Fields& fields, std::span<const FieldGroup> groups,
                          const TileShape& shape, Nesting nesting, const PlanBody& plan_body,
                          std::size_t& lattice_bytes) {
    return RegionNester(fields.graph, shape, nesting, plan_body, lattice_bytes)
        .run(fields.roots, groups);
}

}  // namespace noisec
