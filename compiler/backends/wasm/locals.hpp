#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "compiler/backends/wasm/encoding.hpp"
#include "compiler/loop_ir/ir.hpp"
#include "compiler/loop_ir/linear_scan.hpp"

namespace noisec::wasm {

/// A uniform bool is 0 or 1. In a vector it is a lane of all zeros or all ones.
[[nodiscard]] Kind kind_of(Type type, loops::Shape shape);

/// Four f64s take two vectors. All else is one part.
[[nodiscard]] inline std::size_t parts_of(const loops::Instruction& value) {
    return value.type == Type::f64 && value.shape == loops::Shape::varying ? 2 : 1;
}

/// Keeps the values of one routine in the locals of its function, and writes the code to reach
/// them. A local is used again once its value is dead, since an engine's time grows with their
/// number.
class Locals {
public:
    Locals(const loops::Routine& routine, Bytes& code);

    /// The list with which a function's body starts.
    void declare() const;

    [[nodiscard]] const loops::Instruction& operator[](loops::Id id) const {
        return routine_.instructions[id];
    }
    /// Whether it shifts all lanes by one count, which is the only vector shift of WebAssembly.
    [[nodiscard]] bool is_even_shift(const loops::Instruction& value) const;
    /// False for what nothing uses, and for what `get` makes on the spot.
    [[nodiscard]] bool needs_code(loops::Id id) const;

    void get(loops::Id id, std::size_t part = 0) const;
    void set(loops::Id id, std::size_t part = 0) const;
    /// Pushes a pointer less a constant number of bytes, which it returns for the access to add.
    [[nodiscard]] std::uint32_t get_address(loops::Id pointer) const;

private:
    static constexpr std::array kinds{Kind::i32, Kind::f32, Kind::f64, Kind::v128};

    [[nodiscard]] bool is_constant_offset(loops::Id id) const;
    template <class Visit>
    void for_values_read_by(loops::Id id, Visit visit) const;
    void mark_needed(const std::vector<loops::Id>& block);
    void note_uses(const std::vector<loops::Id>& block, std::span<loops::LinearScan> scans) const;

    const loops::Routine& routine_;
    Bytes& code_;
    std::vector<bool> is_needed_;
    /// Of each value that has a local, the place of its kind among `kinds`.
    std::vector<std::optional<std::size_t>> kind_indices_;
    std::vector<std::size_t> indices_;
    std::array<std::size_t, kinds.size()> counts_{};
};

}  // namespace noisec::wasm
