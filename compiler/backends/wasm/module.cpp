#include "compiler/backends/wasm/module.hpp"

#include "compiler/backends/wasm/function.hpp"
#include "compiler/backends/wasm/locals.hpp"

namespace noisec::wasm {
namespace {

enum class Section : std::uint8_t { types = 1, imports = 2, functions = 3, exports = 7, code = 10 };

constexpr std::uint8_t function_type = 0x60;
constexpr std::uint8_t a_function = 0;
constexpr std::uint8_t a_memory = 2;

/// `write_entry(content, i)` writes each of its `count` entries.
template <class WriteEntry>
void add_section(Bytes& module, Section section, std::size_t count, WriteEntry write_entry) {
    Bytes content;
    content.number(count);
    for (std::size_t i = 0; i < count; ++i) {
        write_entry(content, i);
    }
    module.byte(static_cast<std::uint8_t>(section));
    module.sized(content.all());
}

void write_signature(Bytes& out, const loops::Routine& routine) {
    Bytes parameters;
    for (const loops::Id id : routine.arguments) {
        const loops::Instruction& argument = routine.instructions[id];
        for (std::size_t part = 0; part < parts_of(argument); ++part) {
            parameters.kind(kind_of(argument.type, argument.shape));
        }
    }
    Bytes results;
    if (routine.has_result) {
        results.kind(kind_of(routine.result_type, loops::Shape::uniform));
    }
    out.byte(function_type);
    out.sized(parameters.all());
    out.sized(results.all());
}

}  // namespace

std::string write_module(const loops::Module& loops, KernelData& data) {
    const std::size_t count = loops.routines.size();
    Bytes module;
    module.append({"\0asm\1\0\0\0", 8});
    add_section(module, Section::types, count,
                [&](Bytes& out, std::size_t i) { write_signature(out, loops.routines[i]); });
    add_section(module, Section::imports, 1, [](Bytes& out, std::size_t /*i*/) {
        out.sized("host");
        out.sized("memory");
        out.byte(a_memory);
        out.fixed(0, 2);  // It has no maximum, and a minimum of no pages.
    });
    add_section(module, Section::functions, count,
                [](Bytes& out, std::size_t i) { out.number(i); });
    add_section(module, Section::exports, 1, [&](Bytes& out, std::size_t /*i*/) {
        out.sized("run");
        out.byte(a_function);
        out.number(count - 1);
    });
    add_section(module, Section::code, count, [&](Bytes& out, std::size_t i) {
        out.sized(function_body(loops.routines[i], loops, data).all());
    });
    return module.all();
}

}  // namespace noisec::wasm
