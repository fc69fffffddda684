#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <ranges>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/frontend/names/predefined.hpp"

/// The rules by which a name finds its meaning. The checker and the outline both use them, each
/// with its own `Symbol`: the record that it keeps for a declaration.
namespace noisec::names {

/// The declarations at the top level of one file, in the order of the text.
template <class Symbol>
class Declarations {
public:
    explicit Declarations(const Builtins& builtins) : builtins_(&builtins) {}

    /// A name that is declared twice keeps its first meaning.
    void add(std::string_view name, Symbol* symbol) {
        index_of_.try_emplace(name, symbols_.size());
        symbols_.push_back(symbol);
    }

    [[nodiscard]] std::optional<std::size_t> index_of(std::string_view name) const {
        const auto found = index_of_.find(name);
        return found == index_of_.end() ? std::nullopt : std::optional(found->second);
    }
    /// Null if the file does not declare it.
    [[nodiscard]] Symbol* find(std::string_view name) const {
        const std::optional<std::size_t> index = index_of(name);
        return index ? symbols_[*index] : nullptr;
    }

    [[nodiscard]] Symbol* operator[](std::size_t index) const { return symbols_[index]; }
    [[nodiscard]] auto begin() const { return symbols_.begin(); }
    [[nodiscard]] auto end() const { return symbols_.end(); }
    [[nodiscard]] std::size_t size() const { return symbols_.size(); }

    /// The functions that the file can call without declaring them.
    [[nodiscard]] const Builtins& builtins() const { return *builtins_; }

private:
    const Builtins* builtins_;
    std::vector<Symbol*> symbols_;
    std::unordered_map<std::string_view, std::size_t> index_of_;
};

/// The local names of one function body. Each change gets a version number and none is erased, so
/// a Scope can look names up as they were at an earlier statement without having copied them.
template <class Symbol>
class Locals {
public:
    /// From the version that is returned, `name` stands for `symbol`, or with null for no local.
    std::size_t set(std::string_view name, Symbol* symbol) {
        changes_[name].push_back({++latest_, symbol});
        return latest_;
    }

    [[nodiscard]] Symbol* find(std::string_view name, std::size_t version) const {
        const auto found = changes_.find(name);
        if (found == changes_.end()) {
            return nullptr;
        }
        const auto later = std::ranges::upper_bound(found->second, version, {}, &Change::version);
        return later == found->second.begin() ? nullptr : std::prev(later)->symbol;
    }

    [[nodiscard]] std::vector<Symbol*> all(std::size_t version) const {
        std::vector<Symbol*> visible;
        for (const auto& [name, changes] : changes_) {
            if (Symbol* const symbol = find(name, version)) {
                visible.push_back(symbol);
            }
        }
        return visible;
    }

    /// How many different names have been set.
    [[nodiscard]] std::size_t size() const { return changes_.size(); }

private:
    struct Change {
        std::size_t version;
        Symbol* symbol;
    };
    std::map<std::string_view, std::vector<Change>> changes_;
    std::size_t latest_ = 0;
};

enum class Kind : std::uint8_t { option, declared, constant, builtin, unknown };

/// What a name stands for. Only the member that goes with its kind is set.
template <class Symbol>
struct Meaning {
    Kind kind = Kind::unknown;
    Symbol* symbol = nullptr;
    const Builtin* builtin = nullptr;
    std::size_t option = 0;
};

/// The names that one point of a script can see. A copy is cheap, and stays at that point.
template <class Symbol>
class Scope {
public:
    /// A local name, and the local that it hides until its block ends, if any.
    struct Shadow {
        std::string_view name;
        Symbol* hidden;
    };

    Scope() = default;
    /// The point after all that `file` has declared so far.
    explicit Scope(const Declarations<Symbol>& file) : file_(&file), visible_(file.size()) {}

    /// The start of a function that is declared at this point. `locals` must be empty.
    void enter_function(Locals<Symbol>& locals) {
        locals_ = &locals;
        version_ = 0;
    }
    /// Moves this point past a local declaration.
    Shadow declare(std::string_view name, Symbol* symbol) {
        const Shadow shadow{name, locals_->find(name, version_)};
        assign(name, symbol);
        return shadow;
    }
    /// Moves this point past an assignment, which lasts beyond the block that it is in.
    void assign(std::string_view name, Symbol* symbol) { version_ = locals_->set(name, symbol); }
    /// Moves this point past the end of the block that made these declarations.
    void end_block(std::span<const Shadow> declared) {
        for (const Shadow& shadow : std::views::reverse(declared)) {
            assign(shadow.name, shadow.hidden);
        }
    }

    /// Looks among `options`, which are those of the argument that the name is given as; then among
    /// the locals, the earlier declarations of the file, the constants and the built-ins.
    [[nodiscard]] Meaning<Symbol> resolve(std::string_view name,
                                          std::span<const std::string_view> options = {}) const {
        const auto word = std::ranges::find(options, name);
        const Meaning<Symbol> option{.kind = Kind::option,
                                     .option = static_cast<std::size_t>(word - options.begin())};
        if (word != options.end() && std::ranges::count(later_options, name) == 0) {
            return option;
        }
        if (Symbol* const local = locals_ != nullptr ? locals_->find(name, version_) : nullptr) {
            return {.kind = Kind::declared, .symbol = local};
        }
        if (const auto index = file_->index_of(name); index && *index < visible_) {
            return {.kind = Kind::declared, .symbol = (*file_)[*index]};
        }
        if (word != options.end()) {
            return option;
        }
        if (std::ranges::find(constants, name) != constants.end()) {
            return {.kind = Kind::constant};
        }
        const Builtin* const builtin = file_->builtins().find(name);
        return {.kind = builtin != nullptr ? Kind::builtin : Kind::unknown, .builtin = builtin};
    }

    [[nodiscard]] const Declarations<Symbol>& file() const { return *file_; }
    /// The file's declarations that come before this point.
    [[nodiscard]] std::span<Symbol* const> earlier() const {
        return std::span<Symbol* const>(file_->begin(), visible_);
    }
    [[nodiscard]] std::vector<Symbol*> locals() const {
        return locals_ != nullptr ? locals_->all(version_) : std::vector<Symbol*>();
    }
    /// How many names `locals` has to look at.
    [[nodiscard]] std::size_t local_names() const {
        return locals_ != nullptr ? locals_->size() : 0;
    }

private:
    const Declarations<Symbol>* file_ = nullptr;
    std::size_t visible_ = 0;
    Locals<Symbol>* locals_ = nullptr;
    std::size_t version_ = 0;
};

}  // namespace noisec::names
