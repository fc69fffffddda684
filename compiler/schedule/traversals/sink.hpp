#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/schedule/schedule.hpp"
#include "compiler/schedule/traversals/extent.hpp"

namespace noisec::loops {

/// What a source does with each vector of its results: it stores them to their buffers, or runs
/// the sweep that is fused into it. A traversal needs to know neither.
class Sink {
public:
    Sink(const Schedule& schedule, const Source& source,
         const std::function<Pointer(BufferId)>& pointer_to,
         const std::function<Id(StepId)>& uniform_value);

    /// Takes the results for the vector at `base + offset`. The two are separate so that a loop
    /// which changes only one can have the other's address hoisted.
    template <class T, std::size_t Count>
    void put(const Indices& base, const Indices& offset,
             const std::array<Traced<T>, Count>& results) const {
        std::array<Id, Count> ids{};
        std::ranges::transform(results, ids.begin(), &Traced<T>::raw);
        put_values(base, offset, ids);
    }

    /// Whether any of some vectors, at these offsets from `base`, has a sample whose results are
    /// needed. It needs a mask that `is_given`.
    [[nodiscard]] Bool is_needed(const Indices& base, std::span<const Indices> offsets) const;

    [[nodiscard]] bool is_fused() const { return is_fused_; }
    /// Equal for two sinks that do the same to their buffers and uniform values.
    [[nodiscard]] std::string signature() const;

    /// Those that it stores to, and then those that it only reads.
    std::vector<Pointer> buffers;
    std::vector<Id> uniforms;
    /// Of all the buffers.
    Strides strides{0, 0};
    /// As Source::mask, laid out as the buffers are. A call that has none may share its routine
    /// with one that has.
    struct Mask {
        Bool is_given;
        Pointer values;
    };
    std::optional<Mask> mask;
    /// If given, it takes what would be stored to the first buffer.
    std::optional<Destination> destination;

private:
    /// One value of the fused sweep, in terms that mean the same for every source.
    struct Value {
        enum class Kind : std::uint8_t { result, buffer, uniform, step };

        Kind kind = Kind::result;
        /// Which result, buffer or uniform value it is.
        std::size_t index = 0;
        /// The operands are places in `values_`. For the other kinds, only the type counts.
        Step step{};
    };
    class Evaluation;

    void put_values(const Indices& base, const Indices& offset, std::span<const Id> results) const;

    std::span<const Table> tables_;
    bool is_fused_;
    std::vector<Value> values_;
    /// By buffer, the place of the value that is stored to it.
    std::vector<StepId> stored_;
};

}  // namespace noisec::loops
