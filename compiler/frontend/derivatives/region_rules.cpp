// `interpolate` and `over_cells` both give sums of a body's values times weights. The derivative of
// one is a wider region of the same kind, which also sums the slopes of the values, and the values
// times the slopes of the weights. So a single lattice, or pass over the points, serves for all.

#include <algorithm>
#include <map>
#include <numeric>

#include "compiler/frontend/derivatives/rules.hpp"
#include "runtime/graph/field_regions.hpp"

namespace noisec::derivatives {
namespace {

/// The region that a rule makes. Its values come in *rows*. In a `min` or a `max`, a row has a
/// value for each leader, and elsewhere it has just one.
class WiderRegion {
public:
    using Row = std::vector<NodeId>;

    explicit WiderRegion(const Node& narrow)
        : node_(narrow),
          region_(FieldRegion::unpack(narrow.immediate)),
          chooses_(narrow.op == Op::over_cells &&
                   (region_.combine() == Combine::min || region_.combine() == Combine::max)) {
        const std::span<const NodeId> values = field_values(narrow);
        width_ = !chooses_ ? 1 : region_.leaders != 0 ? region_.leaders : values.size();
        for (auto first = values.begin(); first != values.end();) {
            const auto end = first + static_cast<std::ptrdiff_t>(width_);
            rows_.emplace_back(std::exchange(first, end), end);
            // A slope may equal its leader, but the two differ where there is no point.
            if (!chooses_ || rows_.size() > 1) {
                known_.emplace(rows_.back(), rows_.size() - 1);
            }
        }
        orders_.resize(rows_.size());
        node_.operands.resize(node_.operands.size() - values.size());
    }

    [[nodiscard]] std::size_t width() const { return width_; }

    /// Returns the index of its first value.
    std::size_t add(const Row& row) {
        const auto [place, is_new] = known_.emplace(row, rows_.size());
        if (is_new) {
            rows_.push_back(row);
            orders_.push_back(0);
        }
        return place->second * width_;
    }

    void ask_for(const FieldResult& result) {
        if (result.order() > 2) {
            throw Refused(too_deep);
        }
        int& order = orders_[result.value / width_];
        order = std::max(order, result.order());
    }

    void build(GraphBuilder& builder) {
        // A region wants first the values whose weights are differentiated most often.
        std::vector<std::size_t> sorted(rows_.size());
        std::iota(sorted.begin(), sorted.end(), 0);
        std::ranges::stable_sort(sorted, std::greater(),
                                 [this](std::size_t row) { return orders_[row]; });
        for (const std::size_t row : sorted) {
            node_.operands.insert(node_.operands.end(), rows_[row].begin(), rows_[row].end());
        }
        check_count(rows_.size() * width_);
        const auto with_order = [this](int least) {
            return static_cast<std::uint8_t>(
                std::ranges::count_if(orders_, [&](int own) { return own >= least; }));
        };
        region_.sloped = with_order(1);
        region_.curved = with_order(2);
        region_.leaders = static_cast<std::uint8_t>(chooses_ && rows_.size() > 1 ? width_ : 0);
        node_.immediate = region_.pack();
        const std::vector<FieldResult> results = field_results(node_);
        check_count(results.size());

        const NodeId whole = builder.add(node_);
        for (Bits i = 0; i < results.size(); ++i) {
            const auto& [value, orders] = results[i];
            results_[{sorted[value / width_] * width_ + value % width_, orders}] =
                Term(builder, builder.add({Op::result, node_.type, i, {whole}}));
        }
    }

    /// Once it is built. A result that is 0 everywhere has no node.
    [[nodiscard]] std::optional<Term> result(const FieldResult& wanted) const {
        const auto found = results_.find({wanted.value, wanted.orders});
        return found != results_.end() ? std::optional(found->second) : std::nullopt;
    }

private:
    void check_count(std::size_t count) const {
        if (count > max_field_results) {
            throw Refused("with their derivatives, the numbers in this " +
                          std::string(to_string(node_.op)) + " would be more than " +
                          std::to_string(max_field_results) + "; give it fewer at a time");
        }
    }

    Node node_;
    FieldRegion region_;
    bool chooses_;
    std::size_t width_ = 1;
    std::vector<Row> rows_;
    /// By row, how often its weights are to be differentiated.
    std::vector<int> orders_;
    std::map<Row, std::size_t> known_;
    std::map<std::pair<std::size_t, decltype(FieldResult::orders)>, Term> results_;
};

class RegionRule {
public:
    RegionRule(Differentiator& all, NodeId id)
        : all_(all),
          node_(all.node(id)),
          region_(FieldRegion::unpack(node_.immediate)),
          wider_(node_),
          value_slopes_(field_values(node_).size()) {
        for (std::size_t axis = 0; axis < region_.dims; ++axis) {
            follow(axis);
        }
    }

    std::vector<Slopes> slopes() {
        add_slopes_of_values();
        const std::vector<FieldResult> results = field_results(node_);
        for (const FieldResult& result : results) {
            for (std::size_t axis = 0; axis < region_.dims; ++axis) {
                ask_for_parts(result, axis);
            }
        }
        wider_.build(all_.builder());

        std::vector<Slopes> found(results.size());
        for (std::size_t i = 0; i < results.size(); ++i) {
            for (std::size_t axis = 0; axis < region_.dims; ++axis) {
                add_part(found[i], body_moves_.at(axis), through_body(results[i], axis));
                add_part(found[i], weights_move_.at(axis), through_weights(results[i], axis));
            }
        }
        return found;
    }

private:
    void follow(std::size_t axis) {
        const FieldOperands at(node_.op, region_.dims);
        const Slopes position = all_.of(node_.operands[at.position + axis]);
        if (node_.op == Op::over_cells || !region_.has_axis(axis)) {
            body_moves_.at(axis) = position;
        }
        if (!region_.weighs_along(node_.op, axis)) {
            return;
        }
        if (node_.op == Op::over_cells) {
            weights_move_.at(axis) = all_.of(node_.operands[at.in_cells + axis]);
        } else {
            const Term per_step = 1 / all_.term(node_.operands[at.steps + axis]);
            weights_move_.at(axis) =
                each_slope([&](const Slope& own) { return own * per_step; }, position);
        }
    }

    /// A closed body reads nothing that varies but its own position.
    void add_slopes_of_values() {
        std::vector<Seed> seeds;
        for (std::size_t axis = 0; axis < region_.dims; ++axis) {
            if (!are_zero(body_moves_.at(axis))) {
                const NodeId position = all_.builder().add(
                    {Op::position, Type::f64, RegionSlot{region_.level, axis}.pack()});
                seeds.push_back({position});
                seeds.back().slopes.at(axis) = Slope(all_.term(position).like(1));
            }
        }
        if (seeds.empty()) {
            return;
        }
        const std::vector<Slopes> inner =
            all_.slopes_within(region_.level, field_values(node_), seeds);
        for (std::size_t first = 0; first < inner.size(); first += wider_.width()) {
            for (std::size_t axis = 0; axis < region_.dims; ++axis) {
                add_row(std::span(inner).subspan(first, wider_.width()), first, axis);
            }
        }
    }

    void add_row(std::span<const Slopes> slopes, std::size_t first, std::size_t axis) {
        WiderRegion::Row row;
        for (const Slopes& own : slopes) {
            row.push_back(own.at(axis).term(all_.term(node_.operands.back())).id());
        }
        for (std::size_t i = 0; i < slopes.size(); ++i) {
            if (!slopes[i].at(axis).is_zero()) {
                value_slopes_[first + i].at(axis) = wider_.add(row) + i;
            }
        }
    }

    void ask_for_parts(const FieldResult& result, std::size_t axis) {
        wider_.ask_for(result);
        if (const std::optional<std::size_t> slope = value_slopes_[result.value].at(axis)) {
            wider_.ask_for({*slope, result.orders});
        }
        if (are_zero(weights_move_.at(axis))) {
            return;
        }
        wider_.ask_for(result.along(axis));
        if (node_.op == Op::over_cells) {
            one_ = wider_.add({all_.builder().number(node_.type, 1)});
            wider_.ask_for(FieldResult{one_}.along(axis));
        }
    }

    [[nodiscard]] std::optional<Term> through_body(const FieldResult& result,
                                                   std::size_t axis) const {
        const std::optional<std::size_t> slope = value_slopes_[result.value].at(axis);
        return slope ? wider_.result({*slope, result.orders}) : std::nullopt;
    }

    [[nodiscard]] std::optional<Term> through_weights(const FieldResult& result,
                                                      std::size_t axis) const {
        const std::optional<Term> part =
            are_zero(weights_move_.at(axis)) ? std::nullopt : wider_.result(result.along(axis));
        if (!part || node_.op != Op::over_cells) {
            return part;
        }
        // A blend of cells is divided by the sum of its weights, which changes too.
        const Term growth = wider_.result(FieldResult{one_}.along(axis)).value_or(Term());
        return *part - wider_.result(result).value_or(Term()) * growth;
    }

    void add_part(Slopes& total, const Slopes& moves, std::optional<Term> part) const {
        if (part) {
            total = each_slope([&](const Slope& sum,
                                   const Slope& own) { return sum + own.to(node_.type) * *part; },
                               total, moves);
        }
    }

    Differentiator& all_;
    Node node_;
    FieldRegion region_;
    WiderRegion wider_;
    // By axis, the slopes of the body's position, and of the coordinate that the weights follow.
    std::array<Slopes, max_grid_dims> body_moves_{};
    std::array<Slopes, max_grid_dims> weights_move_{};
    /// By value and axis, which value of the wider region is its slope, unless that is 0.
    std::vector<std::array<std::optional<std::size_t>, max_grid_dims>> value_slopes_;
    /// The value that is 1 everywhere.
    std::size_t one_ = 0;
};

}  // namespace

std::vector<Slopes> field_region_slopes(Differentiator& all, NodeId id) {
    return RegionRule(all, id).slopes();
}

}  // namespace noisec::derivatives
