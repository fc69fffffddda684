#include <algorithm>
#include <sstream>

#include "compiler/backends/c/c_dialect.hpp"
#include "compiler/backends/c/self_test.hpp"
#include "compiler/backends/exporting/entries.hpp"
#include "compiler/backends/printer/printer.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/support/text.hpp"

namespace noisec {
namespace {

using exporting::Interface;
using exporting::list_of;

/// The operations that the kernel is written in, less the lines by which they include each other.
std::string operations(std::initializer_list<const char*> files) {
    std::string text;
    for (const std::string file : files) {
        std::istringstream lines{std::string(source::embedded_file("c/parts/" + file + ".h"))};
        lines.exceptions(std::ios::badbit);
        for (std::string line; std::getline(lines, line);) {
            if (!line.starts_with("#include \"") && line != "#pragma once") {
                text.append(line) += '\n';
            }
        }
    }
    return text;
}

void check_header_name(const std::string& name) {
    const auto is_plain = [](unsigned char letter) {
        return letter >= ' ' &&
               std::string_view("\"\\?*").find(static_cast<char>(letter)) == std::string_view::npos;
    };
    if (!std::ranges::all_of(name, is_plain)) {
        throw Error("C cannot include a header that is named " + quoted(name));
    }
}

}  // namespace

CKernel export_c(const Program& program, const KernelOptions& options,
                 const std::string& header_name) {
    const IeeeFloatMode mode;
    const Interface interface(program, options);
    check_header_name(header_name);
    // Tables of eight are read in one step with AVX2, which most players have.
    const exporting::Entries entries =
        trace_entries(interface, {.lanes = std::nullopt, .lookup_width = 8});
    const exporting::CDialect dialect(entries.module, interface.name());

    source::Blanks words = interface.blanks();
    words["header"] = header_name.empty() ? interface.name() + ".h" : header_name;
    words["operations"] = operations(
        {"exactness", "scalars", "one_lane", "instruction_sets", "vectors", "self_test"});
    // They have a guard of their own, since one file may also include a kernel of an older release.
    words["later_operations"] = operations({"memory"});
    words["tables"] = dialect.tables();
    for (const loops::Routine& routine : entries.module.routines) {
        words["routines"].append("\n").append(source::print(routine, dialect));
    }
    for (const auto& [name, routine] : entries.functions) {
        words[std::string(name)] = dialect.name_of(entries.module.routines[routine]);
    }
    const std::size_t outputs = interface.data().outputs.size();
    words["outputs"] = list_of(outputs, [&](std::size_t i) {
        return exporting::c_type_of(interface.data().outputs[i].type) + "* out_" +
               std::to_string(i);
    });
    words["passed"] =
        list_of(outputs, [](std::size_t i) { return "(char*)out_" + std::to_string(i); });
    words["point"] = interface.dims() == 2 ? "x, y" : "x, y, z";
    add_self_test(interface, words);
    words["functions"] = source::filled_in(
        source::embedded_file(interface.is_scatter() ? "c/parts/scatter_functions.c.in"
                                                     : "c/parts/field_functions.c.in"),
        words);

    const std::string self_test =
        "\n/* Call it once in your tests: a few compiler flags can change the bits unseen. */\n"
        "int32_t " +
        interface.name() + "_self_test(void* scratch);\n";
    return {
        interface.header(entries.module.scratch_bytes, "It goes with one C file.", self_test),
        source::wrapped(source::filled_in(source::embedded_file("c/parts/source.c.in"), words))};
}

}  // namespace noisec
