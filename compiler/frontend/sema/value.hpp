#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/frontend/syntax/source_file.hpp"
#include "runtime/graph/term.hpp"
#include "runtime/kernels/source_spec.hpp"

namespace noisec::sema {

using syntax::Problem;
using syntax::Span;

/// Why an expression has no value. It is thrown to leave the expression, and then stands in for the
/// value, so that one mistake raises one error.
struct Failure : std::exception {
    /// A problem that holds only for these dimensions or within a `tile`, such as `z` in 2D.
    /// It counts only if it reaches an output. Null if the problem has been reported.
    std::shared_ptr<const Problem> deferred;
};

/// A literal is an f64 that has not met a type yet.
enum class Literal : std::uint8_t { none, whole, fraction };

/// A source, with nothing done to it. Level of detail acts on fractals of these.
struct BareSource {
    SourceSpec spec;
    Term frequency;
    Term jitter;
};

/// What is no field. As a value it is a deferred failure, so any operation on it raises that error.
/// Only a name or an argument passes it on, to `pixels` or to an output.
struct Handle {
    /// For an image or a volume, the index of its parameter.
    std::optional<std::size_t> parameter{};
    /// For a scatter, its `keep` and then its settings.
    std::vector<NodeId> scatter{};
};

/// What an expression stands for, at one place.
struct Value {
    enum class Kind : std::uint8_t { failure, scalar, vector, array };

    Kind kind = Kind::failure;
    Term term{};
    Literal literal = Literal::none;
    std::shared_ptr<const std::vector<Value>> elements{};
    std::shared_ptr<const Problem> deferred{};
    /// The elements at all depths, which may share their memory, and the depth of the deepest.
    std::size_t size = 0;
    std::uint8_t depth = 0;

    // Whether this is a coordinate or a source, with nothing done to it. A name or an argument
    // keeps these marks, and any operation drops them.
    std::optional<std::uint8_t> bare_axis{};
    std::shared_ptr<const BareSource> bare_source{};
    std::shared_ptr<const Handle> handle{};

    static Value scalar(Term term, Literal literal = Literal::none) {
        return {Kind::scalar, term, literal};
    }
    static Value of(Kind kind, std::vector<Value> items);
    static Value vector(std::span<const Term> components);
    static Value failed(const Failure& failure);
    /// `misuse` is the error for taking it as a field.
    static Value of(Handle handle, Problem misuse);

    [[nodiscard]] std::span<const Value> items() const {
        return elements ? std::span<const Value>(*elements) : std::span<const Value>();
    }
    [[nodiscard]] bool is_bool() const {
        return kind == Kind::scalar && term.type() == Type::boolean;
    }

    /// Throws the Failure that this value, or a component of it, is.
    const Value& checked() const;  // NOLINT(modernize-use-nodiscard): also called just to throw

    /// Without the marks of a bare coordinate or source, which hold only where it was lowered.
    [[nodiscard]] Value plain() const;

    /// As "a number" or "a vec2".
    [[nodiscard]] std::string describe() const;
};

/// A value, and where it was written.
struct Operand {
    Value value;
    Span span;
};

}  // namespace noisec::sema
