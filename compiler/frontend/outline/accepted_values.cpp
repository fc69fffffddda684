// What a value may be is settled where it is used: by the table of built-ins, or by an operator.
// Such a *wish* flows back from there, through names and arithmetic to the numbers that make the
// value, and through a function's formals to the arguments of its calls. So in
//
//     fn hills(size, count) = fbm(simplex(1 / size), count)
//     let land = hills(900, 4)
//
// the 900 must be above 0, and the 4 a whole number from 1 to 32.

#include "compiler/frontend/outline/accepted_values.hpp"

#include <algorithm>
#include <limits>

#include "compiler/frontend/outline/node_tree.hpp"
#include "runtime/support/words.hpp"

namespace noisec::outlining {
namespace {

using Kind = Outline::Node::Kind;
using Accepts = BuiltinArgument::Kind;
using Range = BuiltinArgument::Range;
using Place = Inspection::Place;

struct Wish {
    Accepts kind = Accepts::value;
    std::optional<Range> range{};
    std::span<const std::string_view> options{};

    /// What arithmetic can pass on to its operands.
    [[nodiscard]] Wish of_operands() const {
        return {kind == Accepts::number || kind == Accepts::integer ? kind : Accepts::value};
    }

    /// Returns whether that changed it.
    bool narrow(const Wish& other) {
        // The kinds after `value` each ask more than the one before. A plain use of a field says
        // nothing against its being read elsewhere too.
        const bool asks_more = kind == Accepts::value ? other.kind != kind
                                                      : other.kind > std::max(kind, Accepts::value);
        if (asks_more) {
            kind = other.kind;
            options = other.options;
        }
        if (!other.range) {
            return asks_more;
        }
        const Range own = range.value_or(*other.range);
        const Range both{std::max(own.min, other.range->min), std::min(own.max, other.range->max)};
        const bool is_tighter =
            both.min <= both.max && (!range || both.min > own.min || both.max < own.max);
        range = is_tighter ? both : range;
        return asks_more || is_tighter;
    }
};

class Flow {
public:
    explicit Flow(Inspection& inspection) : scripts_(inspection.scripts) {
        trees_.reserve(scripts_.size());
        for (const Inspection::Script& script : scripts_) {
            trees_.emplace_back(script.text, script.outline);
            states_.emplace_back(script.facts.size());
        }
    }

    void run() {
        for_each_place([&](Place place) {
            if (const std::optional<Place> formal = facts(place).definition;
                formal && node(place).kind == Kind::argument) {
                state(*formal).arguments.push_back(place);
            }
            start_from(place);
        });
        while (!changed_.empty()) {
            const Place place = changed_.back();
            changed_.pop_back();
            pass_on(place, Wish(state(place).wish));
        }
        for_each_place([&](Place place) {
            const Wish& wish = state(place).wish;
            Inspection::Facts& own = facts(place);
            own.accepts = wish.kind;
            own.range = wish.range;
            own.options = {wish.options.begin(), wish.options.end()};
        });
    }

private:
    struct State {
        Wish wish;
        /// For a formal, those of the calls.
        std::vector<Place> arguments;
        int changes = 0;
    };

    template <class Visit>
    void for_each_place(Visit visit) const {
        for (std::size_t script = 0; script < states_.size(); ++script) {
            for (std::size_t node = 0; node < states_[script].size(); ++node) {
                visit(Place{script, node});
            }
        }
    }

    [[nodiscard]] const Outline::Node& node(Place place) const {
        return trees_[place.script][place.node];
    }
    Inspection::Facts& facts(Place place) { return scripts_[place.script].facts[place.node]; }
    State& state(Place place) { return states_[place.script][place.node]; }

    [[nodiscard]] std::vector<Place> children(Place place) const {
        std::vector<Place> all;
        for (const std::size_t child : trees_[place.script].children(place.node)) {
            all.push_back({place.script, child});
        }
        return all;
    }

    /// The token that follows an operand.
    [[nodiscard]] std::string_view after(Place operand) const {
        return trees_[operand.script].text_after(node(operand).span.end);
    }

    [[nodiscard]] std::string_view first_token(Place place) const {
        const NodeTree& tree = trees_[place.script];
        return tree.text_after(tree.without_brackets(place.node).begin);
    }

    void wish(Place place, const Wish& wished) {
        // The bound keeps the time linear, whatever the script.
        constexpr int most_changes = 16;
        if (State& own = state(place); own.changes < most_changes && own.wish.narrow(wished)) {
            ++own.changes;
            changed_.push_back(place);
        }
    }

    /// From the first of two places to the second, if they hold plain numbers.
    [[nodiscard]] std::optional<Range> range_between(Place low, Place high) const {
        for (Place* const end : {&low, &high}) {
            const std::vector<Place> inside = children(*end);
            *end = node(*end).kind == Kind::argument && !inside.empty() ? inside[0] : *end;
        }
        return node(low).kind == Kind::number && node(high).kind == Kind::number
                   ? std::optional(Range{node(low).number, node(high).number})
                   : std::nullopt;
    }

    void start_from(Place place) {
        const Outline::Node& own = node(place);
        const std::vector<Place> parts = children(place);
        const bool is_integer = is_among(facts(place).type, {"i32", "u32"});
        if (own.kind == Kind::call || own.kind == Kind::layer) {
            start_from_arguments(own, parts);
        } else if (own.kind == Kind::parameter) {
            wish(place, {is_integer ? Accepts::integer : Accepts::value,
                         parts.size() == 3 ? range_between(parts[1], parts[2]) : std::nullopt});
        } else if (own.kind == Kind::operation && parts.size() == 2 && after(parts[0]) == "[") {
            wish(parts[1], {Accepts::integer});
        } else if (own.kind == Kind::operation && is_integer) {
            wish(place, {Accepts::integer});
        }
    }

    void start_from_arguments(const Outline::Node& owner, std::span<const Place> parts) {
        const Builtin* const row = owner.kind == Kind::layer ? &layer_settings() : owner.builtin;
        for (const Place argument : parts) {
            if (owner.kind == Kind::call &&
                (row != nullptr ? row->name == "xor"
                                : owner.name == "range" && !owner.declaration)) {
                wish(argument, {Accepts::integer});
            }
            if (row == nullptr || node(argument).kind != Kind::argument) {
                continue;
            }
            const auto formal =
                std::ranges::find(row->arguments, node(argument).name, &BuiltinArgument::name);
            if (formal != row->arguments.end()) {
                wish(argument, {formal->kind, formal->range, formal->options});
            }
        }
        if (row != nullptr && row->name == "within" && parts.size() == 3 &&
            node(parts[0]).name == "v" && node(parts[1]).name == "lo") {
            wish(parts[0], {Accepts::number, range_between(parts[1], parts[2])});
        }
    }

    void pass_on(Place place, const Wish& wished) {
        const Outline::Node& own = node(place);
        const std::vector<Place> parts = children(place);
        for (const Place argument : state(place).arguments) {
            wish(argument, wished);
        }
        if (const std::optional<Place> declared = facts(place).definition;
            declared && own.kind == Kind::reference) {
            wish(*declared, wished);
        } else if (own.kind == Kind::operation) {
            pass_through_operation(place, parts, wished);
        } else if (own.kind == Kind::call && own.builtin != nullptr) {
            pass_through_builtin(*own.builtin, parts, wished);
        } else if (own.kind == Kind::array) {
            std::ranges::for_each(parts, [&](Place item) { wish(item, wished); });
        } else if (!parts.empty() && own.kind != Kind::function && own.kind != Kind::broken &&
                   !is_value(own.kind)) {
            wish(parts[0], wished);
        }
    }

    void pass_through_builtin(const Builtin& builtin, std::span<const Place> parts,
                              const Wish& wished) {
        const bool moves_its_field = builtin.group == "Domain" && builtin.name != "surface";
        for (const Place argument : parts) {
            if (is_among(builtin.name, {"abs", "min", "max", "clamp"})) {
                wish(argument, wished.of_operands());
            } else if (builtin.name == "fract" && wished.range && wished.range->max == 0) {
                // This is how a function says that it takes only whole numbers.
                wish(argument, {Accepts::integer});
            } else if ((moves_its_field && node(argument).name == "f") ||
                       (builtin.name == "within" && node(argument).name == "v")) {
                wish(argument, wished);
            }
        }
    }

    void pass_through_operation(Place place, std::span<const Place> parts, const Wish& wished) {
        if (first_token(place) == "if" && parts.size() == 3) {
            wish(parts[1], wished);
            wish(parts[2], wished);
            return;
        }
        if (parts.size() == 2 && after(parts[0]) == "[") {
            wish(parts[0], wished);
            return;
        }
        // A product keeps its sign while each factor does, and stays finite while no divisor is 0.
        const bool keeps_signs =
            wished.range && wished.range->min >= 0 && parts.size() > 1 &&
            std::ranges::all_of(parts.first(parts.size() - 1),
                                [&](Place part) { return is_among(after(part), {"*", "/"}); });
        for (std::size_t i = 0; i < parts.size(); ++i) {
            Wish own = wished.of_operands();
            if (keeps_signs) {
                const bool may_be_zero =
                    wished.range->min == 0 && (i == 0 || after(parts[i - 1]) != "/");
                own.range = {may_be_zero ? 0 : std::numeric_limits<double>::min(),
                             std::numeric_limits<double>::max()};
            }
            wish(parts[i], own);
        }
    }

    std::vector<Inspection::Script>& scripts_;
    std::vector<NodeTree> trees_;
    std::vector<std::vector<State>> states_;
    std::vector<Place> changed_;
};

}  // namespace

void find_accepted_values(Inspection& inspection) {
    Flow(inspection).run();
}

}  // namespace noisec::outlining
