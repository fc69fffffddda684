#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "runtime/graph/term.hpp"
#include "runtime/support/axes.hpp"

namespace noisec::derivatives {

/// One partial derivative, in the type of the value that it belongs to.
///
/// The graph never folds `x * 0`, so a slope knows when it is 0 everywhere. It also keeps its
/// uniform factors apart until it is added to another, so that they cost a sample one
/// multiplication in all.
class Slope {
public:
    Slope() = default;
    explicit Slope(Term value) : parts_(Parts{value, value.like(1)}) {}

    [[nodiscard]] bool is_zero() const { return !parts_; }
    /// `like` gives the type of a 0.
    [[nodiscard]] Term term(Term like) const { return parts_ ? parts_->product() : like.like(0); }

    /// A node that is computed wherever this slope is used. The slope must not be 0.
    [[nodiscard]] NodeId core() const { return parts_.value_or(Parts()).varying.id(); }

    [[nodiscard]] Slope to(Type type) const {
        return parts_ ? Slope(parts_->product().to(type)) : Slope();
    }

    friend Slope operator*(const Slope& slope, Term factor) {
        if (!slope.parts_) {
            return {};
        }
        const auto [varying, uniform] = *slope.parts_;
        if (!factor.varies()) {
            return Slope(Parts{varying, uniform * factor});
        }
        return varying.varies() ? Slope(Parts{varying * factor, uniform})
                                : Slope(Parts{factor, varying * uniform});
    }
    friend Slope operator-(const Slope& slope) {
        return slope.parts_ ? slope * slope.parts_->uniform.like(-1) : slope;
    }
    friend Slope operator+(const Slope& a, const Slope& b) {
        if (!a.parts_ || !b.parts_) {
            return a.parts_ ? a : b;
        }
        const Term first = a.parts_->product();
        return Slope(first + b.parts_->product());
    }
    friend Slope operator-(const Slope& a, const Slope& b) {
        if (!a.parts_ || !b.parts_) {
            return a.parts_ ? a : -b;
        }
        const Term first = a.parts_->product();
        return Slope(first - b.parts_->product());
    }

private:
    struct Parts {
        Term varying;
        Term uniform;

        [[nodiscard]] Term product() const { return varying * uniform; }
    };

    explicit Slope(Parts parts) : parts_(parts) {}

    std::optional<Parts> parts_;
};

/// The derivatives of one value, by each variable.
using Slopes = std::array<Slope, max_source_dims>;

/// `rule` applied for each variable, to that variable's slope in each of `all`.
template <class Rule, class... All>
Slopes each_slope(Rule rule, const All&... all) {
    Slopes results;
    for (std::size_t variable = 0; variable < results.size(); ++variable) {
        results.at(variable) = rule(all.at(variable)...);
    }
    return results;
}

inline bool are_zero(const Slopes& slopes) {
    return std::ranges::all_of(slopes, &Slope::is_zero);
}

}  // namespace noisec::derivatives
