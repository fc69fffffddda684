#pragma once

#include <array>
#include <span>
#include <string_view>
#include <unordered_map>

#include "noisec/builtins.hpp"

namespace noisec::names {

inline constexpr std::array<std::string_view, 13> constants{
    "x", "y", "z", "p", "seed", "dims", "pi", "true", "false", "site", "site_id", "w", "spacing"};

/// Options that were added to an argument after it was released. A script's own names hide them,
/// since an older script may pass an option under such a name.
inline constexpr std::array<std::string_view, 1> later_options{"chebyshev"};

/// The built-in functions, by name. It refers to the table that it is given.
class Builtins {
public:
    explicit Builtins(std::span<const Builtin> all) : all_(all) {
        for (const Builtin& builtin : all) {
            by_name_.emplace(builtin.name, &builtin);
        }
    }

    [[nodiscard]] std::span<const Builtin> all() const { return all_; }

    /// Null if there is none of that name.
    [[nodiscard]] const Builtin* find(std::string_view name) const {
        const auto found = by_name_.find(name);
        return found == by_name_.end() ? nullptr : found->second;
    }

private:
    std::span<const Builtin> all_;
    std::unordered_map<std::string_view, const Builtin*> by_name_;
};

}  // namespace noisec::names
