#pragma once

#include <algorithm>
#include <memory>
#include <new>
#include <vector>

#include "runtime/backend/backend.hpp"
#include "runtime/fill/channels.hpp"

namespace noisec {

/// A thread's memory for running tiles. It only grows, so that fills after the first allocate
/// nothing.
class Workspace {
public:
    /// A tile whose pointers lead into this workspace, with room to stage some of each output.
    Tile prepare(std::size_t scratch_bytes, std::span<const Bits> inputs, std::size_t outputs,
                 std::size_t staged_bytes) {
        const std::size_t staging_offset =
            coordinate_bytes + round_up(scratch_bytes, static_cast<std::size_t>(alignment));
        const std::size_t bytes = staging_offset + outputs * staged_bytes;
        if (bytes_ < bytes) {
            const std::size_t wanted = std::max(bytes, usual_bytes);
            memory_.reset(static_cast<std::byte*>(::operator new(wanted, alignment)));
            bytes_ = wanted;
            touched_ = 0;
        }
        // A kernel may pass over a buffer that it has skipped with a masked load. On a page that
        // was never touched, that takes x86 a hundred times as long, and leaves the page unmapped.
        for (; touched_ < staging_offset; touched_ += page_bytes) {
            memory_.get()[touched_] = {};
        }
        outputs_.resize(std::max(outputs_.size(), outputs));
        staging_ = memory_.get() + staging_offset;
        staged_bytes_ = staged_bytes;
        Tile tile;
        tile.coordinates = {coordinates(0), coordinates(1), coordinates(2)};
        tile.outputs = outputs_.data();
        tile.inputs = inputs.data();
        tile.scratch = memory_.get() + coordinate_bytes;
        return tile;
    }

    f64* coordinates(std::size_t axis) {
        return reinterpret_cast<f64*>(memory_.get()) + axis * max_tile_points;
    }

    f64* span_positions(std::size_t axis) { return coordinates(3 + axis); }

    /// Pads the `count` coordinates along an axis with copies of the last.
    void pad(std::size_t axis, i32 count) {
        f64* const values = coordinates(axis);
        std::fill(values + count, values + round_up(count, max_lanes), values[count - 1]);
    }

    void set_output(std::size_t output, void* memory) { outputs_[output] = memory; }
    /// Room for a tile of an output whose strides or type a kernel cannot follow.
    void* staging(std::size_t output) { return staging_ + output * staged_bytes_; }
    [[nodiscard]] Staged staged() const { return {staging_, staged_bytes_}; }

private:
    static constexpr std::align_val_t alignment{64};
    static constexpr std::size_t page_bytes = 4096;
    struct Release {
        void operator()(std::byte* memory) const { ::operator delete(memory, alignment); }
    };
    /// More than most kernels need, so that `auto` can switch to the JIT's without allocating.
    /// Pages that are never touched cost nothing.
    static constexpr std::size_t usual_bytes = std::size_t{3} << 20;
    /// For a tile and for its span, of which a kernel may read a vector too many.
    static constexpr std::size_t coordinate_bytes = sizeof(f64) * (6 * max_tile_points + max_lanes);
    static_assert(max_span_extent <= max_tile_points);

    std::unique_ptr<std::byte, Release> memory_;
    std::size_t bytes_ = 0;
    std::vector<void*> outputs_;
    std::size_t touched_ = 0;
    std::byte* staging_ = nullptr;
    std::size_t staged_bytes_ = 0;
};

}  // namespace noisec
