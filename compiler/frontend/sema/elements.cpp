#include "compiler/frontend/sema/elements.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "runtime/support/text.hpp"

namespace noisec::sema {
namespace {

/// The axis of each letter of a component's name.
std::vector<std::size_t> axes_named(Reporter& reporter, const Value& vector, Span name) {
    constexpr std::string_view letters = "xyzw";
    const std::string_view text = name.text();
    if (vector.kind != Value::Kind::vector) {
        reporter.fail(name,
                      "only a vector has components, but this is " + vector.checked().describe());
    }
    if (text.size() > letters.size() || text.find_first_not_of(letters) != std::string_view::npos) {
        reporter.fail(name, "a vector has no component " + quoted(text),
                      "it has 'x' and 'y', a vec3 also 'z' and a vec4 'w'; several of them, as in "
                      "'xz', make a vector");
    }
    std::vector<std::size_t> axes;
    for (const char letter : text) {
        if (axes.emplace_back(letters.find(letter)) >= vector.items().size()) {
            reporter.defer(name, vector.describe() + " has no " + quoted(axis_name(axes.back())),
                           letter == 'w' ? "'p' is a vec4 only within at(f, u, v, w, t)"
                                         : "'p' is a vec2 in 2D and a vec3 in 3D");
        }
    }
    return axes;
}

/// An index that has been checked against its array.
struct Position {
    /// An i32, which may lie outside the array.
    Term term;
    /// The nearest element, if the index is a constant.
    std::optional<std::size_t> known;
};

Position position_in(Reporter& reporter, const Operand& array, const Operand& index) {
    if (array.value.checked().kind == Value::Kind::scalar) {
        reporter.fail(array.span, "only an array or a vector has elements, but this is " +
                                      array.value.describe());
    }
    const Value& number = expect_number(reporter, "an index", index);
    if (!Common::of(number).is_whole()) {
        reporter.fail(index.span, "an index must be an integer, but this is " + number.describe(),
                      "convert it with i32(v)");
    }
    const auto last = static_cast<f64>(array.value.items().size() - 1);
    const Term term =
        (number.term.type() == Type::u32 ? min(number.term, last) : number.term).to(Type::i32);
    const std::optional<f64> constant = number.term.constant();
    if (!constant) {
        return {term, std::nullopt};
    }
    const f64 nearest = std::clamp(term.constant().value_or(0), 0.0, last);
    if (*constant != nearest) {
        reporter.warn({index.span,
                       "index " + number_text(*constant) + " is outside " + array.value.describe(),
                       "the nearest element is used"});
    }
    return {term, static_cast<std::size_t>(nearest)};
}

/// Picks among items of one shape by a table if they are constants, and else by selects.
Value pick(Reporter& reporter, GraphBuilder& builder, Span span, std::span<const Value> items,
           Term index) {
    reporter.budget.spend(1 + items.size() / 4);
    const auto is_like_first = [&](const Value& item) {
        return item.checked().kind == items[0].kind &&
               item.items().size() == items[0].items().size() &&
               item.is_bool() == items[0].is_bool();
    };
    const bool are_alike = std::ranges::all_of(items, is_like_first);
    if (are_alike && items[0].kind != Value::Kind::scalar) {
        std::vector<Value> parts(items[0].items().size());
        for (std::size_t part = 0; part < parts.size(); ++part) {
            std::vector<Value> column(items.size());
            std::ranges::transform(items, column.begin(),
                                   [&](const Value& item) { return item.items()[part]; });
            parts[part] = pick(reporter, builder, span, column, index);
        }
        return Value::of(items[0].kind, std::move(parts));
    }
    if (are_alike && std::ranges::all_of(items, [](const Value& item) {
            return item.term.constant().has_value();
        })) {
        Common common = Common::of(items[0]);
        for (const Value& item : items) {
            common = common.meet(Common::of(item));
        }
        Table table{common.type, {}};
        for (const Value& item : items) {
            const NodeId constant = convert(item, common.type).id();
            table.values.push_back(builder.graph()[constant].immediate);
        }
        return Value::scalar({builder, builder.lookup(table, index.id())}, common.literal);
    }
    reporter.budget.spend(4 * items.size());
    // All must reach their common type at once, or a literal would be rounded twice.
    Value widest = items[0];
    for (const Value& item : items) {
        widest = choose(reporter, "the elements of an array", span, index < 0, widest, item);
    }
    Value picked = widened(reporter, span, items.back(), widest);
    for (std::size_t i = items.size() - 1; i-- > 0;) {
        picked = choose(reporter, "the elements of an array", span, index < static_cast<f64>(i + 1),
                        items[i], picked);
    }
    return picked;
}

Position position_of(Reporter& reporter, const Operand& whole, const Selector& selector) {
    if (!selector.is_component) {
        return position_in(reporter, whole, selector.index);
    }
    const std::vector<std::size_t> axes = axes_named(reporter, whole.value, selector.index.span);
    if (axes.size() > 1) {
        reporter.fail(selector.index.span, "only one component can be assigned to at a time");
    }
    return {{}, axes[0]};
}

}  // namespace

Value vector_of(Reporter& reporter, std::span<const Operand> components) {
    // A bare coordinate is kept even if it failed, as it does inside `tile`, since `at` accepts it.
    Common common;
    for (const Operand& operand : components) {
        if (!operand.value.bare_axis) {
            expect_number(reporter, "a component of a vector", operand);
        }
        common = common.meet(operand.value.bare_axis ? Common{Type::f64, Literal::none}
                                                     : Common::of(operand.value));
    }
    std::vector<Value> items;
    items.reserve(components.size());
    for (const auto& [value, span] : components) {
        items.push_back(
            value.bare_axis ? value : Value::scalar(convert(value, common.type), common.literal));
    }
    return Value::of(Value::Kind::vector, std::move(items));
}

Value components(Reporter& reporter, const Value& vector, Span name) {
    std::vector<Value> chosen;
    for (const std::size_t axis : axes_named(reporter, vector, name)) {
        chosen.push_back(vector.items()[axis]);
    }
    return chosen.size() == 1 ? chosen[0] : Value::of(Value::Kind::vector, std::move(chosen));
}

Value subscript(Reporter& reporter, GraphBuilder& builder, const Operand& array,
                const Operand& index) {
    const auto [term, known] = position_in(reporter, array, index);
    const std::span<const Value> items = array.value.items();
    return known ? items[*known] : pick(reporter, builder, array.span, items, term);
}

Value replaced(Reporter& reporter, const Operand& whole, std::span<const Selector> path,
               const Operand& part) {
    if (path.empty()) {
        return widened(reporter, part.span, part.value, whole.value, "this element");
    }
    const auto [term, known] = position_of(reporter, whole, path[0]);
    std::vector<Value> items(whole.value.items().begin(), whole.value.items().end());
    reporter.budget.spend(1 + items.size() / 4);
    const auto changed = [&](const Value& item) {
        return replaced(reporter, {item, whole.span}, path.subspan(1), part);
    };
    if (known) {
        items[*known] = changed(items[*known]);
    } else {
        const Term nearest = clamp(term, 0, static_cast<f64>(items.size() - 1));
        for (std::size_t i = 0; i < items.size(); ++i) {
            reporter.budget.spend(4);
            const Term is_chosen = nearest.apply(Op::equal, static_cast<f64>(i));
            items[i] = choose(reporter, "an element and its new value", part.span, is_chosen,
                              changed(items[i]), items[i]);
        }
    }

    if (whole.value.kind == Value::Kind::array) {
        return Value::of(Value::Kind::array, std::move(items));
    }
    std::vector<Operand> numbers;
    numbers.reserve(items.size());
    for (Value& item : items) {
        numbers.push_back({std::move(item), part.span});
    }
    return vector_of(reporter, numbers);
}

}  // namespace noisec::sema
