#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

/// The binary format of WebAssembly, as far as kernels need it.
namespace noisec::wasm {

enum class Kind : std::uint8_t { i32 = 0x7f, f32 = 0x7d, f64 = 0x7c, v128 = 0x7b };

/// The high byte is the instruction's prefix, if it has one. Those that only the table of
/// primitives needs are in primitives.cpp.
enum class Opcode : std::uint16_t {
    unreachable = 0x00,
    block = 0x02,
    loop = 0x03,
    if_then = 0x04,
    if_else = 0x05,
    end = 0x0b,
    branch = 0x0c,
    branch_if = 0x0d,
    leave_function = 0x0f,
    call = 0x10,
    select = 0x1b,
    local_get = 0x20,
    local_set = 0x21,
    i32_load = 0x28,
    f32_load = 0x2a,
    f64_load = 0x2b,
    i32_load8_u = 0x2d,
    i32_load16_u = 0x2f,
    i32_store = 0x36,
    f32_store = 0x38,
    f64_store = 0x39,
    i32_store8 = 0x3a,
    i32_store16 = 0x3b,
    i32_const = 0x41,
    i64_const = 0x42,
    f32_const = 0x43,
    f64_const = 0x44,
    i32_eqz = 0x45,
    i32_gt_s = 0x4a,
    i32_ctz = 0x68,
    i32_add = 0x6a,
    i32_sub = 0x6b,
    i32_mul = 0x6c,
    i64_or = 0x84,
    i64_shl = 0x86,
    i64_shr_u = 0x88,
    i32_wrap_i64 = 0xa7,
    i64_extend_i32_u = 0xad,
    f32_convert_i32_s = 0xb2,
    f32_demote_f64 = 0xb6,
    f64_convert_i32_s = 0xb7,
    f64_promote_f32 = 0xbb,
    i32_reinterpret_f32 = 0xbc,
    i64_reinterpret_f64 = 0xbd,
    f32_reinterpret_i32 = 0xbe,
    f64_reinterpret_i64 = 0xbf,
    i32_trunc_sat_f32_s = 0xfc00,
    i32_trunc_sat_f64_s = 0xfc02,
    v128_load = 0xfd00,
    v128_load16x4_u = 0xfd04,
    v128_load32_splat = 0xfd09,
    v128_store = 0xfd0b,
    v128_const = 0xfd0c,
    i8x16_shuffle = 0xfd0d,
    i32x4_splat = 0xfd11,
    f32x4_splat = 0xfd13,
    f64x2_splat = 0xfd14,
    i32x4_extract_lane = 0xfd1b,
    i32x4_replace_lane = 0xfd1c,
    i32x4_eq = 0xfd37,
    v128_and = 0xfd4e,
    v128_bitselect = 0xfd52,
    /// Those of 16, 32 and 64 bits follow it.
    v128_load8_lane = 0xfd54,
    v128_store32_lane = 0xfd5a,
    v128_store64_lane = 0xfd5b,
    v128_load32_zero = 0xfd5c,
    f32x4_demote_f64x2_zero = 0xfd5e,
    f64x2_promote_low_f32x4 = 0xfd5f,
    i16x8_extend_low_i8x16_u = 0xfd89,
    i32x4_neg = 0xfda1,
    i32x4_bitmask = 0xfda4,
    i32x4_extend_low_i16x8_u = 0xfda9,
    i32x4_min_s = 0xfdb6,
    i32x4_trunc_sat_f32x4_s = 0xfdf8,
    f32x4_convert_i32x4_s = 0xfdfa,
    i32x4_trunc_sat_f64x2_s_zero = 0xfdfc,
    f64x2_convert_low_i32x4_s = 0xfdfe,
};

inline constexpr std::uint8_t lanes = 4;
inline constexpr std::size_t vector_bytes = 16;

/// Four 32-bit lanes of a vector.
using Words = std::array<std::uint32_t, lanes>;

class Bytes {
public:
    [[nodiscard]] const std::string& all() const { return bytes_; }

    void byte(std::uint8_t value) { bytes_ += static_cast<char>(value); }
    void kind(Kind value) { byte(static_cast<std::uint8_t>(value)); }
    void append(std::string_view more) { bytes_ += more; }

    /// The lowest `count` bytes, little end first.
    void fixed(std::uint64_t bits, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            byte(static_cast<std::uint8_t>(bits >> 8 * i));
        }
    }

    /// Seven bits to a byte, of which the eighth says that more follow.
    void number(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7) {
            byte(static_cast<std::uint8_t>(value | 0x80));
        }
        byte(static_cast<std::uint8_t>(value));
    }

    /// With its length first.
    void sized(std::string_view content) {
        number(content.size());
        append(content);
    }

    void op(Opcode opcode) {
        const auto code = static_cast<std::uint16_t>(opcode);
        if (code > 0xff) {
            byte(static_cast<std::uint8_t>(code >> 8));
            number(code & 0xffU);
        } else {
            byte(static_cast<std::uint8_t>(code));
        }
    }

    void op(Opcode opcode, std::uint64_t immediate) {
        op(opcode);
        number(immediate);
    }

    /// Starts a block, a loop or a branch, which leaves no value.
    void begin(Opcode opcode) { op(opcode, 0x40); }

    /// A load or a store, `offset` bytes past its address. It promises no alignment.
    void access(Opcode opcode, std::uint32_t offset) {
        op(opcode, 0);
        number(offset);
    }

    void integer(std::uint32_t bits) {
        op(Opcode::i32_const);
        auto rest = static_cast<std::int32_t>(bits);
        for (; rest < -64 || rest >= 64; rest >>= 7) {
            byte(static_cast<std::uint8_t>(rest | 0x80));
        }
        byte(static_cast<std::uint8_t>(rest & 0x7f));
    }

    void vector(const Words& words) {
        op(Opcode::v128_const);
        for (const std::uint32_t word : words) {
            fixed(word, sizeof word);
        }
    }

    /// Picks from two vectors, whose lanes are 0 to 3 and 4 to 7.
    void shuffle(const Words& picks) {
        op(Opcode::i8x16_shuffle);
        for (const std::uint32_t lane : picks) {
            fixed(0x03020100 + 0x04040404 * lane, sizeof lane);
        }
    }

private:
    std::string bytes_;
};

}  // namespace noisec::wasm
