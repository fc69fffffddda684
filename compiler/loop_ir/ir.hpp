#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/graph/graph.hpp"
#include "runtime/lanes/primitive.hpp"

/// The loop IR holds the whole fill of a tile, in terms that know nothing of noise, so that an
/// emitter is a plain printer.
namespace noisec::loops {

using Id = std::uint32_t;

enum class Shape : std::uint8_t { none, uniform, varying, pointer };

enum class Effect : std::uint8_t {
    none,     ///< It only gives a value, so it may be shared and hoisted out of loops.
    memory,   ///< It reads, writes or reserves memory, or calls what may.
    control,  ///< It is control flow or handles a variable, and is alike in every dialect.
};

/// Every instruction, with its Effect. The comments give its operands and its immediate. A `load`,
/// or a uniform `store`, with an immediate of 1 or 2 has u32s that take that many bytes in memory.
#define NOISEC_LOOP_INSTRUCTIONS(X)                                                             \
    X(constant, none)        /* immediate: its bits */                                          \
    X(argument, none)        /* immediate: which */                                             \
    X(primitive, none)       /* immediate: a Primitive; the operands have one shape */          \
    X(splat, none)           /* (uniform) */                                                    \
    X(lane_index, none)      /* 0, 1, 2, ... */                                                 \
    X(lane_count, none)      /* where the target leaves it open */                              \
    X(lookup, none)          /* (index within the table); immediate: the table */               \
    X(lane_bits, none)       /* (varying bool): a u32 with a bit for each lane */               \
    X(lowest_bit, none)      /* (u32 that is not 0): its place */                               \
    X(least, none)           /* (varying i32): of all lanes */                                  \
    X(permute, none)         /* (varying u32, varying lane numbers) */                          \
    X(external, none)        /* (three i32s): an f32; immediate: one of `externals` */          \
    X(offset, none)          /* (pointer, i32); immediate: bytes for each */                    \
    X(is_null, none)         /* (pointer) */                                                    \
    X(address, none)         /* (pointer): its low 32 bits */                                   \
    X(load, memory)          /* (pointer): one value, one for each lane, or a pointer */        \
    X(gather, memory)        /* (pointer, varying i32); immediate: bytes for each */            \
    X(store, memory)         /* (pointer, value) */                                             \
    X(store_first, memory)   /* (pointer, varying, count): at most `count` lanes */             \
    X(prefetch, memory)      /* (pointer, bytes past it): a hint, so it may be any address */   \
    X(stack, memory)         /* the routine's own memory, or one value; immediate: its bytes */ \
    X(variable, control)     /* (initial value) */                                              \
    X(read, control)         /* (variable) */                                                   \
    X(write, control)        /* (variable, value) */                                            \
    X(when, control)         /* (uniform bool); body, and other */                              \
    X(loop, control)         /* body, again and again */                                        \
    X(leave_unless, control) /* (uniform bool): ends the loop whose body this is directly in */ \
    X(return_value, control) /* (uniform value): ends the routine, with this result */          \
    X(call, memory)          /* (arguments); immediate: the routine */

enum class Code : std::uint8_t {
#define NOISEC_ENUMERATOR(name, effect) name,
    NOISEC_LOOP_INSTRUCTIONS(NOISEC_ENUMERATOR)
#undef NOISEC_ENUMERATOR
};

struct CodeInfo {
    std::string_view name;
    Effect effect;
};

inline constexpr std::array code_table{
#define NOISEC_ROW(name, effect) CodeInfo{#name, Effect::effect},
    NOISEC_LOOP_INSTRUCTIONS(NOISEC_ROW)
#undef NOISEC_ROW
};

constexpr std::string_view name_of(Code code) {
    return code_table.at(static_cast<std::size_t>(code)).name;
}

constexpr Effect effect_of(Code code) {
    return code_table.at(static_cast<std::size_t>(code)).effect;
}

struct Instruction {
    Code code = Code::constant;
    Type type = Type::i32;
    Shape shape = Shape::none;
    Bits immediate = 0;
    std::vector<Id> operands{};
    std::vector<Id> body{};
    std::vector<Id> other{};

    friend auto operator<=>(const Instruction&, const Instruction&) = default;
};

/// In SSA form. A value can be used from its instruction to the end of that instruction's block.
struct Routine {
    std::string name;
    std::vector<Instruction> instructions{};
    std::vector<Id> arguments{};
    std::vector<Id> body{};
    /// Those of the arguments, for people; one may be empty.
    std::vector<std::string> argument_names{};
    /// Whether it ends in a `return_value`.
    bool has_result = false;
    Type result_type = Type::i32;
};

class TargetMath;

/// What the code is shaped for.
struct Target {
    /// A power of two up to `max_lanes`. Source code leaves it open, for its compiler to choose.
    std::optional<int> lanes = 4;
    /// The longest table of f32 that a lookup reads in one step.
    std::size_t lookup_width = 16;
    /// The target's own forms of some operations, or null if it takes the usual ones.
    const TargetMath* math = nullptr;
};

struct Module {
    Target target;
    /// Each calls only earlier ones.
    std::vector<Routine> routines{};
    std::vector<Table> tables{};
    /// Lets all routines share one copy of each table.
    TableIndex table_index{};
    /// For the code of one sample, how to read each image or volume. `@0` to `@2` are the operands.
    std::vector<std::string> externals{};
    /// The most scratch that one routine takes for itself.
    std::size_t local_bytes = 0;
    std::size_t scratch_bytes = 0;
    /// How many have been recorded, counting those of routines that were dropped as duplicates.
    std::size_t instructions = 0;

    [[nodiscard]] std::string to_string() const;
};

[[nodiscard]] std::string_view name_of(Primitive primitive);

}  // namespace noisec::loops
