#include "compiler/frontend/sema/value.hpp"

#include <algorithm>
#include <utility>

namespace noisec::sema {

Value Value::of(Kind kind, std::vector<Value> items) {
    Value value{kind};
    for (const Value& item : items) {
        value.size += std::max<std::size_t>(item.size, 1);
        value.depth = std::max(value.depth, item.depth);
    }
    ++value.depth;
    value.elements = std::make_shared<const std::vector<Value>>(std::move(items));
    return value;
}

Value Value::vector(std::span<const Term> components) {
    std::vector<Value> items;
    items.reserve(components.size());
    for (const Term component : components) {
        items.push_back(scalar(component));
    }
    return of(Kind::vector, std::move(items));
}

Value Value::failed(const Failure& failure) {
    Value value;
    value.deferred = failure.deferred;
    return value;
}

Value Value::of(Handle handle, Problem misuse) {
    return {.deferred = std::make_shared<const Problem>(std::move(misuse)),
            .handle = std::make_shared<const Handle>(std::move(handle))};
}

const Value& Value::checked() const {
    for (const Value& part : kind == Kind::vector ? items() : std::span(this, 1)) {
        if (part.kind == Kind::failure) {
            Failure failure;
            failure.deferred = part.deferred;
            throw failure;  // NOLINT(*-throw-by-value-catch-by-reference)
        }
    }
    return *this;
}

Value Value::plain() const {
    if (!elements) {
        return {kind, term, literal, nullptr, deferred};
    }
    std::vector<Value> parts(elements->size());
    std::ranges::transform(*elements, parts.begin(), &Value::plain);
    return of(kind, std::move(parts));
}

std::string Value::describe() const {
    if (kind == Kind::vector) {
        return "a vec" + std::to_string(items().size());
    }
    if (kind == Kind::array) {
        return "an array of " + std::to_string(items().size());
    }
    if (literal != Literal::none) {
        return literal == Literal::whole ? "a whole number" : "a fraction";
    }
    const Type type = term.type();
    return (type == Type::boolean || type == Type::u32 ? "a " : "an ") +
           std::string(to_string(type));
}

}  // namespace noisec::sema
